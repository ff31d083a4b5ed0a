"""mazewalk convert"""

import sys
from typing import Any

import click

from .._formats.saving import format_for, save, write
from .._support.errors import warn
from .._values.maze import Maze
from . import flags as shared
from .console import leaving_no_temporary_file
from .request import open_maze
from .waiting import waiting


@click.command("convert")
@click.argument("source", metavar="IN", type=shared.FILE)
@click.argument("target", metavar="OUT", type=shared.FILE)
@shared.written_format
@shared.ends
@shared.body
@shared.reading
def command(source: str, target: str, to: str | None, **flags: Any) -> None:
    """Write a maze in another format.

    The extension picks it: .in for the classic file, .csv, .txt for art, .thin, .png, .map or .npy.

    \b
    Examples:
      mazewalk convert maze.png maze.in
      mazewalk convert maze.in walls.txt --to thin
    """
    to = "numbers" if target == "-" and to is None else format_for(target, to)
    put(open_maze(source, flags, target), target, to)


def put(maze: Maze, target: str, to: str) -> None:
    if target != "-":
        with waiting(f"Writing {target}"), leaving_no_temporary_file():
            save(maze, target, to)
    elif to in ("picture", "npy") and sys.stdout.isatty():
        raise click.UsageError("That format is not text. Name a file to write it to.")
    else:
        for note in write(maze, sys.stdout.buffer, to):
            warn(note)
