"""`load` and `parse`."""

from __future__ import annotations

import inspect
import io
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from .._model.frames import CellFrame
from .._model.maze import Maze
from .._model.world import LAYERED, Grid, axes_of, changed_world
from .._support.errors import MazeError, message_of, prefixing_errors, reword, warn
from .._support.messages import NEW_LINE, Advice, Cure, Message, cure, parts_in
from .._support.types import Cells
from .._support.wording import either, printable, shape_text
from .format import Format
from .grids.plain_grid import read_quickly
from .options import FOR_EVERY_FORMAT, GRID, HEIGHTS, INDEX, KEYS, SPACING, Options
from .reading import Reading, past_the_last
from .registry import FORMATS, GRIDS_IN_TEXT, NEVER_BEGIN_A_BINARY_FILE, OPTIONS, every_format, format_named
from .second_look import NO_PATH_BY_A_GUESS, has_no_path, with_doubt_on_ones
from .source import Folder, Source, on_disk

_Function = TypeVar("_Function", bound=Callable[..., object])


def _with_every_option(function: _Function) -> _Function:
    """Shows `**options` as the keywords that the formats declare, in the signature and the docstring."""
    signature = inspect.signature(function)
    *named, _ = signature.parameters.values()
    named += [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=it.default) for name, it in OPTIONS.items()
    ]
    vars(function)["__signature__"] = signature.replace(parameters=named)
    lines = [f"format: {either(FORMATS)}.", *(f"{name}: {option.help}" for name, option in OPTIONS.items())]
    function.__doc__ = inspect.cleandoc(function.__doc__ or "").replace("OPTIONS", "\n    ".join(lines))
    return function


@_with_every_option
def load(file: str | os.PathLike[str] | BinaryIO, *, format: str | None = None, **options: Any) -> Maze:
    """Reads a maze from a path or a binary file object. The format is recognised by the content.

    Args:
        OPTIONS

    Returns:
        The maze, with any ends that the file gives. A doubt about the reading is a `MazeWarning`.

    Raises:
        MazeError: The file cannot be read as a maze, or an option does not apply to it.
        OSError: The file cannot be opened.
    """
    return _maze_of(only(read_file(file, format, options)))


@_with_every_option
def load_all(file: str | os.PathLike[str] | BinaryIO, *, format: str | None = None, **options: Any) -> list[Maze]:
    """Reads every maze in a file, with the options of `load`.

    Returns:
        The mazes in the file's order: one or more. A doubt about a reading is a `MazeWarning`.

    Raises:
        MazeError: The file cannot be read as mazes, or an option does not apply to it.
        OSError: The file cannot be opened.
    """
    return [_maze_of(reading) for reading in read_file(file, format, options)]


@_with_every_option
def parse(text: str, *, format: str | None = None, **options: Any) -> Maze:
    """Reads a maze from a string, with the options of `load`. A string needs no `encoding`.

    Returns:
        The maze, with any ends that the text gives. A doubt about the reading is a `MazeWarning`.

    Raises:
        MazeError: The text cannot be read as a maze, or an option does not apply to it.

    >>> parse("S.#\\n..E")
    <Maze 2x3, start (0,0), goal (1,2)>
    """
    if not isinstance(text, str):
        raise MazeError(f"parse takes a string, not {type(text).__name__}. For bytes, use load(io.BytesIO(...)).")
    return _maze_of(only(_read_text(text, "", format, _checked(format, options), on_disk(Path()))))


def only(readings: list[Reading]) -> Reading:
    if len(readings) > 1:
        choose = cure(f"The file holds {len(readings):,} mazes. Choose one with {{index}}, from 0")
        raise MazeError(Message(choose, Advice(", or use load_all.", ".")))
    return readings[0]


def _maze_of(reading: Reading) -> Maze:
    maze = reading.as_maze()
    for doubt in (
        *reading.doubts,
        *reading.doubts_about_ends,
        *[NO_PATH_BY_A_GUESS] * (reading.is_guess and has_no_path(maze)),
    ):
        warn(doubt if reading.index_in_file is None else f"Maze {reading.index_in_file}: " + doubt)
    return maze


def _checked(format: str | None, keywords: Mapping[str, object], ends: Cells = ()) -> Options:
    if unknown := sorted(keywords.keys() - OPTIONS):
        raise TypeError(f"There is no option named {unknown[0]!r}. Choose {either(['format', *OPTIONS])}.")
    options = Options({OPTIONS[name]: value for name, value in keywords.items()}, ends)
    if format is not None and format not in FORMATS:
        raise MazeError(f"The format is {format!r}. Choose {either(FORMATS)}.")
    return options


def read_file(
    file: Any, format: str | None, keywords: Mapping[str, object], ends: Cells = (), folder: Folder | None = None
) -> list[Reading]:
    """Reads a path or a file object: all of its mazes, or the one that `index` names.

    A `folder` takes the place of the disk, for any other file that this one leads to.
    """
    options = _checked(format, keywords, ends)
    if isinstance(file, str) and "\n" in file.strip() and not os.path.exists(file):
        raise MazeError("load takes a file's name, and this looks like a maze. Use mazewalk.parse for a string.")
    if isinstance(file, str | os.PathLike):
        with Path(file).open("rb") as stream:
            return _read_stream(stream, os.fspath(file), format, options, folder)
    if not hasattr(file, "read"):
        raise MazeError(f"load takes a path or a binary file, not {type(file).__name__}. For an array, use Maze.")
    name = getattr(file, "name", "")
    return _read_stream(file, name if isinstance(name, str) else "", format, options, folder)


def _read_stream(
    stream: BinaryIO, name: str, format: str | None, options: Options, folder: Folder | None
) -> list[Reading]:
    folder = folder or on_disk(Path(name).parent)
    rewinds = (
        not isinstance(stream, io.TextIOBase)
        and hasattr(stream, "seekable")
        and hasattr(stream, "readline")
        and stream.seekable()
    )
    if not rewinds or stream.tell() != 0:
        content: bytes | str = stream.read()
        if isinstance(content, str):
            return _read_text(content, name, format, options, folder)
        stream = io.BytesIO(content)
    return _read_source(Source(stream, options, Path(name), folder=folder), name, format)


def _read_text(text: str, name: str, format: str | None, options: Options, folder: Folder) -> list[Reading]:
    stream = io.BytesIO(text.encode("utf-8", "replace"))
    return _read_source(Source(stream, options, Path(name), "utf-8", folder=folder), name, format)


def _read_source(source: Source, name: str, format: str | None) -> list[Reading]:
    with prefixing_errors(f"{printable(name)}: " if name else ""):
        try:
            readings = _chosen(_read(source, None if format is None else format_named(format)), source.options[INDEX])
            readings = [
                _with_spacing(_on_grid(reading, source.options[GRID]), source.options[SPACING]) for reading in readings
            ]
        except MazeError as error:
            if source.guessed_encoding:
                gap = NEW_LINE if NEW_LINE in parts_in(message_of(error)) else " "
                note = f"The file was read as {source.guessed_encoding}. " + cure(
                    "If that is wrong, name its {encoding}."
                )
                reword(error, Message(message_of(error), gap, note))
            raise
    said = [f"the encoding is {source.guessed_encoding}"] * bool(source.guessed_encoding)
    return [
        with_doubt_on_ones(it)._replace(name=Path(name).name, assumptions=[*said, *it.assumptions]) for it in readings
    ]


def _on_grid(reading: Reading, grid: Grid | None) -> Reading:
    terrain = reading.terrain
    if grid is None or grid == terrain.world.grid:
        return reading
    if axes_of(grid) != terrain.world.axes:
        cause = f"The file holds a {'flat maze' if grid in LAYERED else 'maze in layers'}, {shape_text(terrain.shape)}"
    elif terrain.world.stagger:
        cause = f"The file says that it is {terrain.world.grid}"
    elif reading.frame and type(reading.frame) is not CellFrame:
        cause = f"The file is made of square {reading.frame.unit}s"
    else:
        return reading._replace(terrain=terrain.in_world(terrain.world._replace(grid=grid)))
    raise MazeError(f"{cause}, which is no {grid} grid. " + cure("Leave out {grid}."))


def _with_spacing(reading: Reading, spacing: object) -> Reading:
    terrain, frame = reading.terrain, reading.frame
    if spacing is None:
        return reading
    world = changed_world(terrain.world, terrain.shape, spacing=spacing)
    frame, world = frame.fitted(terrain.shape, world, sets_spacing=False) if frame else (None, world)
    return reading._replace(terrain=terrain.in_world(world), frame=frame)


def _chosen(readings: Iterator[Reading], index: int | None) -> list[Reading]:
    """Reads no further than the index, since a page of a PDF takes time."""
    found = list(islice(readings, None if index is None else min(index + 1, sys.maxsize)))
    if index is None:
        return [each._replace(index_in_file=at) for at, each in enumerate(found)] if len(found) > 1 else found
    if found and found[0].index_in_file == index:  # the reader went straight to it
        return found[:1]
    if index >= len(found):
        raise past_the_last(len(found))
    return [found[index]._replace(index_in_file=index)]


def _read(source: Source, format: Format | None) -> Iterator[Reading]:
    if source.size == 0:
        raise MazeError("The file is empty. Put a maze in it, such as rows of 0 (open) and 1 (wall), from line 1.")
    read_in_full = partial(_read_in_full, format=format)
    is_grid = format.name in GRIDS_IN_TEXT if format else source.head[0] in NEVER_BEGIN_A_BINARY_FILE
    if not (format or is_grid):
        format = next((each for each in every_format() if not each.is_text and each.fits(source)), None)
    reading = read_quickly(source, read_in_full) if is_grid or not format else None
    return iter([reading]) if reading else _read_in_full(source, format)


def _read_in_full(source: Source, format: Format | None) -> Iterator[Reading]:
    # Letters that are said to be keys or heights are no codes of some other format.
    puzzle = source.options.given.keys() & {KEYS, HEIGHTS}
    format = format or next(
        it
        for it in every_format()
        if (puzzle <= {*it.options} or it.names_itself or not it.is_text) and it.fits(source)
    )
    for option in sorted(source.options.given.keys() - {*format.options, *FOR_EVERY_FORMAT}, key=lambda it: it.name):
        named = Cure(option.name, False if option.default is True else None)
        cause = Message(f"This is {format.noun}, to which ", named, " does not apply. ")
        raise MazeError(cause + cure("Leave it out, or give {format}."))
    found = format.read(source)
    return iter([found]) if isinstance(found, Reading) else found
