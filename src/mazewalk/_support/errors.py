"""How faults and doubts reach the user."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from .messages import Message, Text


class _Worded(Exception):
    """Its argument is plain text, in the library's wording. The command words the parts for itself."""

    def __init__(self, *args: object) -> None:
        super().__init__(*(str(it) if isinstance(it, Message) else it for it in args))
        self._text = args[0] if args and isinstance(args[0], Message) else str(self)


class MazeError(_Worded, ValueError):
    """Bad input. The message names the cell, line or value, and what to do about it."""

    __module__ = "mazewalk"  # as a traceback should name it


class MazeWarning(_Worded, UserWarning):
    """A doubt about how a file was read, or a note on what a saved file cannot hold."""

    __module__ = "mazewalk"


class OutOfMemory(MazeError, MemoryError):
    """A result that the machine cannot hold."""


def message_of(error: MazeError | MazeWarning) -> Text:
    """Unlike `str`, this keeps a `Message` whole."""
    return error._text  # noqa: SLF001 (the one way in)


def reword(error: MazeError, text: Text) -> None:
    """In place, so that it keeps its type and its traceback."""
    _Worded.__init__(error, text)


@contextmanager
def prefixing_errors(prefix: str) -> Iterator[None]:
    try:
        yield
    except MazeError as error:
        reword(error, prefix + message_of(error))
        raise


def warn(message: Text) -> None:
    """Warns, blaming the first caller outside this package."""
    frame: FrameType | None = sys._getframe()  # noqa: SLF001 (documented, despite its name)
    level = 1
    while frame and frame.f_globals.get("__name__", "").startswith("mazewalk."):
        frame, level = frame.f_back, level + 1
    warnings.warn(MazeWarning(message), stacklevel=level)
