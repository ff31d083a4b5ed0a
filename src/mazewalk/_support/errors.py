"""How faults and doubts reach the user."""

import sys
import warnings
from types import FrameType


class MazeError(ValueError):
    """Bad input. The message names the cell, line or value, and what to do about it."""

    __module__ = "mazewalk"


class OutOfMemory(MazeError, MemoryError):
    """A result that the machine cannot hold."""


def warn(message: str) -> None:
    """Warn, blaming the first caller outside this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").startswith("mazewalk."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
