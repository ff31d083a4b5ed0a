"""What a format's module declares."""

from collections.abc import Callable, Iterator
from typing import Any, BinaryIO, NamedTuple

from .._model.maze import Maze
from .._model.world import Grid
from .._support.messages import Text
from .options import ENCODING, Option
from .reading import Reading
from .source import Source


class Writer(NamedTuple):
    name: str
    extensions: tuple[str, ...]
    write: Callable[[Maze, BinaryIO], list[Text]]  # returns its notes on what the file cannot hold
    is_text: bool = True
    grids: tuple[Grid, ...] = ("square",)  # whose cells it can hold
    names_grid: Grid | None = None  # what a file with layers is read as, if it needs no option
    holds_world: bool = False
    holds_rooms: bool = False


class Format(NamedTuple):
    name: str
    noun: str  # for messages
    fits: Callable[[Source], bool]
    read: Callable[[Source], Reading | Iterator[Reading]]  # a file may hold several mazes
    options: tuple[Option[Any], ...] = ()  # any other is refused
    writers: tuple[Writer, ...] = ()
    names_itself: bool = False  # by a keyword, so that a text which fits it can be nothing else

    @property
    def is_text(self) -> bool:
        return ENCODING in self.options
