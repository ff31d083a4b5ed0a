"""How faults and doubts reach the user."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType


class MazeError(ValueError):
    """Bad input. The message names the cell, line or value, and what to do about it."""

    __module__ = "mazewalk"  # as a traceback should name it


class MazeWarning(UserWarning):
    """A doubt about how a file was read, or a note on what a saved file cannot hold."""

    __module__ = "mazewalk"


class OutOfMemory(MazeError, MemoryError):
    """A result that the machine cannot hold."""


def message_of(error: MazeError | MazeWarning) -> str:
    """Unlike `str`, this keeps a `Message` whole."""
    message: str = error.args[0]
    return message


@contextmanager
def prefixing_errors(prefix: str) -> Iterator[None]:
    try:
        yield
    except MazeError as error:
        error.args = (prefix + message_of(error),)
        raise


def warn(message: str) -> None:
    """Warns, blaming the first caller outside this package."""
    frame: FrameType | None = sys._getframe()  # noqa: SLF001 (documented, despite its name)
    level = 1
    while frame and frame.f_globals.get("__name__", "").startswith("mazewalk."):
        frame, level = frame.f_back, level + 1
    warnings.warn(MazeWarning(message), stacklevel=level)
