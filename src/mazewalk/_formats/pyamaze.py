"""pyamaze's CSV: a row for each room, counted from 1, in which 1 is an open side."""

import re
from typing import BinaryIO

import numpy as np

from .._model.maze import Maze
from .format import Format, Writer
from .losses import lost_costs, lost_ends
from .options import ENCODING
from .reading import Reading
from .rooms import listed_rooms, reading_of_rooms, sides_of, walls_of_rooms
from .source import Source
from .text.lines import Line

_HEAD = r"\W*cell((?:\W+[EWNS]){4})\W*"


def _fits(source: Source) -> bool:
    return re.match(_HEAD, source.opening(3).strip().partition("\n")[0], re.IGNORECASE) is not None


def _read(source: Source) -> Reading:
    head, *lines = [line for line in source.plain_lines if line.text.strip(" ,;")] or [Line(1, "")]
    if not (names := re.fullmatch(_HEAD, head.text, re.IGNORECASE)):
        raise head.error("A pyamaze file begins with cell,E,W,N,S. Add that line, or leave out the format.")
    order = re.sub(r"\W", "", names[1].upper())
    if sorted(order) != sorted("NESW"):
        raise head.error("Each of E, W, N and S must head one column. Correct this line.")
    is_open = listed_rooms(lines, 1, 'a room such as "(1, 1)",1,0,0,0', source.options)
    walls = walls_of_rooms(~is_open[..., [order.index(side) for side in "NESW"]], lambda row, col: (row + 1, col + 1))
    return _with_usual_ends(reading_of_rooms(walls))


def _with_usual_ends(reading: Reading) -> Reading:
    rows, cols = reading.terrain.shape
    return reading._replace(
        start=reading.start._replace(cells=((rows - 2, cols - 2),), why="the bottom-right room, as in pyamaze"),
        goal=reading.goal._replace(cells=((1, 1),), why="the top-left room, as in pyamaze"),
    )


def _write(maze: Maze, stream: BinaryIO) -> list[str]:
    is_open = (~sides_of(maze)[..., [1, 3, 0, 2]]).astype(int)
    notes = ["pyamaze has no doors in the outer wall, so they were closed."]
    has_doors = is_open[:, -1, 0].any() or is_open[:, 0, 1].any() or is_open[0, :, 2].any() or is_open[-1, :, 3].any()
    is_open[:, -1, 0] = is_open[:, 0, 1] = is_open[0, :, 2] = is_open[-1, :, 3] = 0
    stream.write(b"  cell  ,E,W,N,S\n")
    for col, row in np.ndindex(is_open.shape[1::-1]):
        stream.write(f'"({row + 1}, {col + 1})",{",".join(map(str, is_open[row, col]))}\n'.encode())
    keeps_ends = (maze.starts, maze.goals) == (((maze.shape[0] - 2, maze.shape[1] - 2),), ((1, 1),))
    return notes * bool(has_doors) + ([] if keeps_ends else lost_ends(maze)) + lost_costs(maze)


FORMAT = Format("pyamaze", "a pyamaze table", _fits, _read, (ENCODING,), (Writer("pyamaze", (), _write),))
