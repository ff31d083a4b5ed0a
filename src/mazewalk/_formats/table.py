"""Every format: how to recognise it, and which module reads or writes it.

Modules are imported on demand, so a small text maze loads no picture or YAML library.
"""

from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from . import detection
from .source import Source

_SYMBOLS = ("wall", "start_mark", "goal_mark", "costs")


class Reader(NamedTuple):
    module: str  # has read(source) -> Maze
    noun: str
    fits: Callable[[Source], bool]
    options: tuple[str, ...] = ()


class Writer(NamedTuple):
    module: str
    function: str  # (maze, stream) -> the notes on what the file cannot hold
    extensions: tuple[str, ...]


# In the order that they are tried.
READERS = {
    "npy": Reader("npy", "a NumPy array", detection.is_npy, _SYMBOLS),
    "picture": Reader("pictures.picture", "a picture", detection.is_picture, ("invert", "threshold", "outside")),
    "maz": Reader("maz", "a .maz file", detection.is_maz),
    "movingai": Reader("text.movingai", "a Moving AI map", detection.is_movingai, ("wall",)),
    "ros": Reader("ros", "a ROS map", detection.is_ros, ("costs", "unknown")),
    "thin": Reader("text.thin", "a thin-walled drawing", detection.is_thin, ("start_mark", "goal_mark")),
    "art": Reader("text.art", "character art", detection.is_art, _SYMBOLS),
    "numbers": Reader("text.numbers", "a number grid", lambda _: True, _SYMBOLS),
}

WRITERS = {
    "numbers": Writer("text.writers", "write_classic", (".in", ".ini")),
    "csv": Writer("text.writers", "write_csv", (".csv",)),
    "art": Writer("text.writers", "write_art", (".txt",)),
    "thin": Writer("text.writers", "write_thin", (".thin",)),
    "picture": Writer("pictures.exact", "write", (".png",)),
    "movingai": Writer("text.writers", "write_movingai", (".map",)),
    "npy": Writer("npy", "write", (".npy",)),
}


def detect(source: Source) -> str:
    return next(name for name, reader in READERS.items() if reader.fits(source))


def module_of(entry: Reader | Writer) -> ModuleType:
    return import_module(f"{__package__}.{entry.module}")
