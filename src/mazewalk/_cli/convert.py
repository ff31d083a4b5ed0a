"""mazewalk convert"""

import sys
from typing import Any

import click

from .._formats.format import Writer
from .._formats.saving import save, write, writer_for
from .._model.maze import Maze
from .._support.errors import warn
from . import flags as shared
from .console import leaving_no_temporary_file
from .progress_bar import showing_progress
from .request import open_maze


@click.command("convert", cls=shared.Command)
@click.argument("source", metavar="IN", type=shared.FILE)
@click.argument("target", metavar="OUT", type=shared.FILE)
@shared.written_format
@shared.ends
@shared.world
@shared.body
@shared.reading
def command(source: str, target: str, to: str | None, **flags: Any) -> None:
    """Write a maze in another format.

    The extension picks it: .in for the classic file, .csv, .txt for art, .thin, .png, .map, .3dmap or
    .npy; or .npz, which holds everything.

    \b
    Examples:
      mazewalk convert maze.png maze.in
      mazewalk convert maze.in walls.txt --to thin
    """
    writer = writer_for(target, "numbers" if target == "-" and to is None else to)
    put(open_maze(source, flags, target), target, writer)


def put(maze: Maze, target: str, writer: Writer) -> None:
    require_a_file(target, writer)
    if target != "-":
        with showing_progress(f"Writing {target}"), leaving_no_temporary_file():
            save(maze, target, writer.name)
    else:
        for note in write(maze, sys.stdout.buffer, writer):
            warn(note)


def require_a_file(target: str, writer: Writer) -> None:
    if target == "-" and not writer.is_text and sys.stdout.isatty():
        raise click.UsageError("That format is not text. Name a file to write it to.")
