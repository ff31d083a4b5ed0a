"""A picture of a maze: one cell a pixel."""

from collections.abc import Iterator
from typing import BinaryIO

from ..._model.maze import Maze
from ..._support.messages import Text
from ..format import Format, Writer
from ..reading import Reading
from ..source import Source
from .kinds import kind_of, may_be_xml
from .options import CROP, INVERT, LATTICE, MARKS, OUTSIDE, THRESHOLD


def _read(source: Source) -> Iterator[Reading]:
    from .pages import readings

    return readings(source.read(), source.options)


def _write(maze: Maze, stream: BinaryIO) -> list[Text]:
    from . import exact

    return exact.write(maze, stream)


FORMAT = Format(
    "picture",
    "a picture",
    lambda source: kind_of(source.read() if may_be_xml(source.head) else source.head) is not None,
    _read,
    (INVERT, THRESHOLD, OUTSIDE, MARKS, CROP, LATTICE),
    (Writer("picture", (".png",), _write, is_text=False),),
)
