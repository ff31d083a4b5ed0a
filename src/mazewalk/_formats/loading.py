"""`load` and `parse`."""

import io
import os
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO, Literal

from .._support.errors import MazeError
from .._support.wording import either, printable
from .._values.maze import Maze
from .options import Options, checked_options
from .source import Source
from .table import READERS, detect, module_of
from .text import bulk

Symbol = str | float


def load(
    file: str | os.PathLike[str] | BinaryIO,
    *,
    format: str | None = None,
    wall: Symbol | Iterable[Symbol] | None = None,
    start_mark: Symbol | None = None,
    goal_mark: Symbol | None = None,
    costs: bool = False,
    invert: bool = False,
    threshold: float | None = None,
    outside: Literal["auto", "open", "wall"] = "auto",
    unknown: Literal["wall", "open"] = "wall",
    max_cells: int | None = None,
) -> Maze:
    """Reads a maze from a path or a binary file object. The format is told by the content.

    Args:
        format: numbers, art, thin, maz, picture, movingai, ros or npy.
        wall: The symbol or value of a wall, or a list of them. All others are then open.
        start_mark, goal_mark: The symbol or value that marks that end.
        costs: Read the numbers as the costs of entering.
        invert: In a picture, light is wall.
        threshold: In a picture, the grey level, 1 to 255, that parts dark from light.
        outside: Whether a picture's margin may be walked on.
        unknown: What the unknown cells of a ROS map are.
        max_cells: Replaces the limit on size.
    """
    options = checked_options(
        wall=wall,
        start_mark=start_mark,
        goal_mark=goal_mark,
        costs=costs,
        invert=invert,
        threshold=threshold,
        outside=outside,
        unknown=unknown,
        max_cells=max_cells,
    )
    if isinstance(file, str) and "\n" in file.strip() and not os.path.exists(file):
        raise MazeError("load takes a file's name, and this looks like a maze. Use mazewalk.parse for a string.")
    if isinstance(file, str | os.PathLike):
        with Path(file).open("rb") as stream:
            return _read_stream(stream, os.fspath(file), format, options)
    if not hasattr(file, "read"):
        raise MazeError(f"load takes a path or a binary file, not {type(file).__name__}. For an array, use Maze.")
    name = getattr(file, "name", "")
    return _read_stream(file, name if isinstance(name, str) else "", format, options)


def parse(
    text: str,
    *,
    format: str | None = None,
    wall: Symbol | Iterable[Symbol] | None = None,
    start_mark: Symbol | None = None,
    goal_mark: Symbol | None = None,
    costs: bool = False,
    invert: bool = False,
    threshold: float | None = None,
    outside: Literal["auto", "open", "wall"] = "auto",
    unknown: Literal["wall", "open"] = "wall",
    max_cells: int | None = None,
) -> Maze:
    """Reads a maze from a string, with the options of `load`.

    >>> parse("S.#\\n..E")
    <Maze 2x3, start (0,0), goal (1,2)>
    """
    keywords = dict(locals())
    if not isinstance(keywords.pop("text"), str):
        raise MazeError(f"parse takes a string, not {type(text).__name__}. For bytes, use load(io.BytesIO(...)).")
    return load(io.BytesIO(text.encode("utf-8", "replace")), **keywords)


def _read_stream(stream: BinaryIO, name: str, format: str | None, options: Options) -> Maze:
    if format is not None and format not in READERS:
        raise MazeError(f"The format is {format!r}. Choose {either(READERS)}.")
    rewinds = not isinstance(stream, io.TextIOBase) and hasattr(stream, "seekable") and stream.seekable()
    if not rewinds or stream.tell() != 0:
        content: bytes | str = stream.read()
        stream = io.BytesIO(content.encode("utf-8", "replace") if isinstance(content, str) else content)
    try:
        maze = _read(Source(stream, options, Path(name).parent), format)
    except MazeError as error:
        if name:
            error.args = (f"{printable(name)}: {error}",)
        raise
    maze._origin = maze._origin._replace(name=Path(name).name)
    return maze


def _read(source: Source, format: str | None) -> Maze:
    if source.size == 0:
        raise MazeError("The file is empty. Put a maze in it, such as rows of 0 (open) and 1 (wall), from line 1.")
    if format is None and (quick := bulk.read(source)):
        return quick
    format = format or detect(source)
    reader = READERS[format]
    for option in sorted(source.options.given() - {*reader.options, "max_cells"}):
        flag = "--" + option.replace("_", "-")
        raise MazeError(f"This is {reader.noun}, to which {flag} does not apply. Leave it out, or give --format.")
    maze: Maze = module_of(reader).read(source)
    maze._origin = maze._origin._replace(format=format)
    return maze
