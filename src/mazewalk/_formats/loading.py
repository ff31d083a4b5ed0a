"""`load` and `parse`."""

from __future__ import annotations

import inspect
import io
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from .._model.maze import Maze
from .._support.errors import MazeError, message_of, prefixing_errors, warn
from .._support.messages import Cure, Message, cure
from .._support.wording import either, printable
from . import plain_grid
from .format import Format
from .options import MAX_CELLS, Options
from .reading import Reading
from .registry import FORMATS, OPTIONS
from .source import Source
from .text.row_kinds import first_strange_row

_Function = TypeVar("_Function", bound=Callable[..., Maze])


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
    return read_file(file, format, options).as_maze()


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
    return _read_text(text, "", format, _checked(format, options)).as_maze()


def _checked(format: str | None, keywords: Mapping[str, object]) -> Options:
    if unknown := sorted(keywords.keys() - OPTIONS):
        raise TypeError(f"There is no option named {unknown[0]!r}. Choose {either(['format', *OPTIONS])}.")
    options = Options({OPTIONS[name]: value for name, value in keywords.items()})
    if format is not None and format not in FORMATS:
        raise MazeError(f"The format is {format!r}. Choose {either(FORMATS)}.")
    return options


def read_file(file: Any, format: str | None, keywords: Mapping[str, object]) -> Reading:
    """Reads a path or a file object, and warns of the reading's doubts."""
    options = _checked(format, keywords)
    if isinstance(file, str) and "\n" in file.strip() and not os.path.exists(file):
        raise MazeError("load takes a file's name, and this looks like a maze. Use mazewalk.parse for a string.")
    if isinstance(file, str | os.PathLike):
        with Path(file).open("rb") as stream:
            return _read_stream(stream, os.fspath(file), format, options)
    if not hasattr(file, "read"):
        raise MazeError(f"load takes a path or a binary file, not {type(file).__name__}. For an array, use Maze.")
    name = getattr(file, "name", "")
    return _read_stream(file, name if isinstance(name, str) else "", format, options)


def _read_stream(stream: BinaryIO, name: str, format: str | None, options: Options) -> Reading:
    rewinds = (
        not isinstance(stream, io.TextIOBase)
        and hasattr(stream, "seekable")
        and hasattr(stream, "readline")
        and stream.seekable()
    )
    if not rewinds or stream.tell() != 0:
        content: bytes | str = stream.read()
        if isinstance(content, str):
            return _read_text(content, name, format, options)
        stream = io.BytesIO(content)
    return _read_source(Source(stream, options, Path(name).parent), name, format)


def _read_text(text: str, name: str, format: str | None, options: Options) -> Reading:
    stream = io.BytesIO(text.encode("utf-8", "replace"))
    return _read_source(Source(stream, options, Path(name).parent, "utf-8"), name, format)


def _read_source(source: Source, name: str, format: str | None) -> Reading:
    with prefixing_errors(f"{printable(name)}: " if name else ""):
        try:
            reading = _read(source, None if format is None else FORMATS[format])
        except MazeError as error:
            if source.note_on_encoding:
                error.args = (message_of(error) + " " + source.note_on_encoding,)
            raise
    for doubt in reading.doubts:
        warn(doubt)
    if source.note_on_encoding and (strange := first_strange_row(source.lines)):
        warn(f"Line {strange.number} has symbols that mazes do not use. " + source.note_on_encoding)
    return reading._replace(name=Path(name).name)


def _read(source: Source, format: Format | None) -> Reading:
    if source.size == 0:
        raise MazeError("The file is empty. Put a maze in it, such as rows of 0 (open) and 1 (wall), from line 1.")
    format = format or next((each for each in FORMATS.values() if not each.is_text and each.fits(source)), None)
    if (format is None or format.is_text) and (reading := plain_grid.read(source, format, _read_in_full)):
        return reading
    return _read_in_full(source, format)


def _read_in_full(source: Source, format: Format | None) -> Reading:
    format = format or next(each for each in FORMATS.values() if each.fits(source))
    for name in sorted(option.name for option in source.options.given.keys() - {*format.options, MAX_CELLS}):
        cause = Message(f"This is {format.noun}, to which ", Cure(name), " does not apply. ")
        raise MazeError(cause + cure("Leave it out, or give {format}."))
    reading = format.read(source)
    return reading._replace(doubts=[*source.text_doubts, *reading.doubts])
