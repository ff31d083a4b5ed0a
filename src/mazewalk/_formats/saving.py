"""`save`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import BinaryIO

from .._model.maze import Maze, MazeLike, as_maze
from .._support.atomic import replacing
from .._support.errors import MazeError, warn
from .._support.messages import Advice, Message, Text
from .._support.wording import either, printable, quoted
from .format import Writer
from .losses import lost_world
from .registry import writers


def save(maze: MazeLike, path: str | os.PathLike[str], format: str | None = None) -> None:
    """Writes a maze that `load` reads back equal.

    The format is numbers (.in, .ini), csv, art (.txt), thin, picture (.png), movingai (.map), voxels
    (.3dmap), npy or npz; by default the extension decides. The formats hex and pyamaze have none, and must be
    named. Only npz holds everything.

    Returns:
        None. Anything that the format cannot hold is a `MazeWarning`.

    Raises:
        MazeError: The format is unknown, or the maze has no form in it.
        OSError: The file cannot be written. Any old file is left whole.
    """
    checked, writer = as_maze(maze), writer_for(path, format)
    with replacing(path) as stream:
        notes = write(checked, stream, writer)
    for note in notes:
        warn(f"{printable(os.fspath(path))}: " + note)


def write(maze: Maze, stream: BinaryIO, writer: Writer) -> list[Text]:
    """Returns notes on what the file cannot hold."""
    if maze.grid not in writer.grids:
        fitting = either(
            each.extensions[0] for each in writers().values() if maze.grid in each.grids and each.extensions
        )
        raise MazeError(f"The format {writer.name} cannot hold a {maze.grid} grid. Save it as {fitting}.")
    return writer.write(maze, stream) + (
        [] if writer.holds_world else lost_world(maze, writer.names_grid, writer.holds_rooms)
    )


def writer_for(path: str | os.PathLike[str], format: str | None) -> Writer:
    wanted = Path(path).suffix.lower() if format is None else format
    for writer in writers().values():
        if wanted == writer.name or wanted in writer.extensions or f".{wanted}" in writer.extensions:
            return writer
    if format is not None:
        raise MazeError(f"A maze cannot be written as {format!r}. Choose {either(writers())}.")
    extensions = either(extension for writer in writers().values() for extension in writer.extensions)
    cause = f"The name {quoted(Path(path).name)} does not tell the format."
    raise MazeError(Message(f"{cause} End it in {extensions}, or give ", Advice("format=", "--to"), "."))
