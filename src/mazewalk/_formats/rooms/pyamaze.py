"""pyamaze's CSV: a row for each room, counted from 1, in which 1 is an open side."""

import re
from itertools import dropwhile
from typing import BinaryIO

import numpy as np

from ..._model.maze import Maze
from ..._support.errors import MazeError
from ..._support.messages import Text
from ..format import Format, Writer
from ..losses import lost_costs, lost_ends
from ..options import ENCODING
from ..reading import Reading
from ..source import Source
from ..text.lines import Line
from .sides import listed_rooms, reading_of_rooms, sides_of, walls_of_rooms

_COLUMNS = "cell", "n", "e", "s", "w"
_MOST_TITLES = 6  # lines


def _is_head(text: str) -> bool:
    return set(_COLUMNS) <= set(re.findall(r"\w+", text[:200].lower()))


def _fits(source: Source) -> bool:
    return any(map(_is_head, source.opening(_MOST_TITLES).split("\n")))


def _read(source: Source) -> Reading:
    lines = list(dropwhile(lambda line: not _is_head(line.text), source.plain_lines))
    if not lines:
        raise MazeError("A pyamaze file begins with cell,E,W,N,S. Add that line, or leave out the format.")
    names = [name.lower() for name in _fields(lines[0].text)]
    if not set(_COLUMNS) <= set(names):
        raise lines[0].error("Each of cell, E, W, N and S must head one column. Correct this line.")

    def in_order(line: Line) -> Line:
        values = dict(zip(names, _fields(line.text), strict=False))
        return line._replace(text=" ".join(values.get(name, "").removesuffix(".0") for name in _COLUMNS))

    rooms = [in_order(line) for line in lines[1:] if re.search(r"\w", line.text)]
    is_open = listed_rooms(rooms, 1, 'a room such as "(1, 1)",1,0,0,0', source.options)
    return _with_usual_ends(reading_of_rooms(walls_of_rooms(~is_open, lambda row, col: (row + 1, col + 1))))


def _fields(text: str) -> list[str]:
    """A room's own comma, in brackets, separates nothing."""
    return [field.strip(" \"'") for field in re.split(r"[,;\t|](?! ?\d{1,9}\))", text)]


def _with_usual_ends(reading: Reading) -> Reading:
    rows, cols = reading.terrain.shape
    return reading._replace(
        start=reading.start._replace(cells=((rows - 2, cols - 2),), why="the bottom-right room, as in pyamaze"),
        goal=reading.goal._replace(cells=((1, 1),), why="the top-left room, as in pyamaze"),
    )


def _write(maze: Maze, stream: BinaryIO) -> list[Text]:
    is_open = (~sides_of(maze)[..., [1, 3, 0, 2]]).astype(int)
    notes = ["pyamaze has no doors in the outer wall, so they were closed."]
    has_doors = is_open[:, -1, 0].any() or is_open[:, 0, 1].any() or is_open[0, :, 2].any() or is_open[-1, :, 3].any()
    is_open[:, -1, 0] = is_open[:, 0, 1] = is_open[0, :, 2] = is_open[-1, :, 3] = 0
    stream.write(b"  cell  ,E,W,N,S\n")
    for col, row in np.ndindex(is_open.shape[1::-1]):
        stream.write(f'"({row + 1}, {col + 1})",{",".join(map(str, is_open[row, col]))}\n'.encode())
    keeps_ends = (maze.starts, maze.goals) == (((maze.shape[0] - 2, maze.shape[1] - 2),), ((1, 1),))
    return notes * bool(has_doors) + ([] if keeps_ends else lost_ends(maze)) + lost_costs(maze)


FORMAT = Format(
    "pyamaze", "a pyamaze table", _fits, _read, (ENCODING,), (Writer("pyamaze", (), _write, holds_rooms=True),)
)
