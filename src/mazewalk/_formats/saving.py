"""`save`."""

import os
from pathlib import Path
from typing import BinaryIO

from .._support.atomic import replacing
from .._support.errors import MazeError, warn
from .._support.wording import either, printable, quoted
from .._values.maze import Maze, MazeLike, as_maze
from .table import WRITERS, module_of


def save(maze: MazeLike, path: str | os.PathLike[str], format: str | None = None) -> None:
    """Writes a maze that `load` reads back equal, and warns of anything that the format cannot hold.

    The format is numbers (.in, .ini), csv, art (.txt), thin, picture (.png), movingai (.map) or npy; by
    default the extension decides. A failure leaves any old file whole.
    """
    grid, name = as_maze(maze), format_for(path, format)
    with replacing(path) as stream:
        notes = write(grid, stream, name)
    for note in notes:
        warn(f"{printable(os.fspath(path))}: {note}")


def write(maze: Maze, stream: BinaryIO, format: str) -> list[str]:
    """Returns the notes on what the format cannot hold."""
    writer = WRITERS[format]
    notes: list[str] = getattr(module_of(writer), writer.function)(maze, stream)
    return notes


def format_for(path: str | os.PathLike[str], format: str | None) -> str:
    wanted = Path(path).suffix.lower() if format is None else format
    for name, writer in WRITERS.items():
        if wanted == name or wanted in writer.extensions or f".{wanted}" in writer.extensions:
            return name
    if format is not None:
        raise MazeError(f"A maze cannot be written as {format!r}. Choose {either(WRITERS)}.")
    extensions = either(extension for writer in WRITERS.values() for extension in writer.extensions)
    raise MazeError(
        f"The name {quoted(Path(path).name)} does not tell the format. "
        f"End it in {extensions}, or give --to (format= in Python)."
    )
