"""A hex digit for each room, as in 42's A-Maze-ing. Then the entry and the exit as x,y, and a path."""

import re
from itertools import takewhile
from typing import BinaryIO

import numpy as np

from .._model.maze import Maze
from .._search.solve import solve
from .._support.errors import MazeError
from .._support.types import Cell, Mask
from .format import Format, Writer
from .losses import lost_costs, lost_ends
from .options import ENCODING
from .reading import Reading
from .rooms import reading_of_rooms, sides_of, walls_of_rooms
from .source import Source
from .text.lines import Line

_BITS = np.array([1, 2, 4, 8], np.uint8)  # north, east, south, west
_DIGITS = b"0123456789ABCDEF"
_ROW, _PAIR = r"[0-9A-Fa-f]+", r"\(?(\d{1,9}) ?, ?(\d{1,9})\)?"
_COMPASS = str.maketrans("UDLR", "NSWE")
_MOST_DOORS = 2


def _parts(source: Source) -> tuple[list[Line], list[Line]]:
    lines = [line._replace(text=line.text.strip()) for line in source.plain_lines if line.text.strip()]
    rows = list(takewhile(lambda line: re.fullmatch(_ROW, line.text), lines))
    return rows, lines[len(rows) :]


def _sides(rows: list[Line]) -> Mask:
    codes = np.frombuffer("".join(row.text for row in rows).upper().encode(), np.uint8).reshape(len(rows), -1)
    return np.asarray(np.searchsorted(np.frombuffer(_DIGITS, np.uint8), codes).astype(np.uint8)[..., None] & _BITS != 0)


def _fits(source: Source) -> bool:
    """Digits alone are costs or walls, and letters may be marks. So the outer wall must show, or the two ends."""
    if source.options.named or not re.match(rf"\s*[89A-Fa-f]({_ROW})?\s*(\n|$)", source.opening(2)):
        return False
    rows, rest = _parts(source)
    if not rows or not any(re.search("[A-Fa-f]", row.text) for row in rows):
        return False
    if len(rest) > 1 and all(re.fullmatch(_PAIR, line.text) for line in rest[:2]):
        return True
    if len({len(row.text) for row in rows}) > 1 or len(rows) < 2 or not any(row.text.strip("01ABE") for row in rows):
        return False
    sides = _sides(rows)
    outer = np.concatenate([sides[0, :, 0], sides[:, -1, 1], sides[-1, :, 2], sides[:, 0, 3]])
    return bool(np.count_nonzero(~outer) <= min(_MOST_DOORS, len(outer) // 6))


def _read(source: Source) -> Reading:
    rows, rest = _parts(source)
    if not rows:
        raise MazeError("The file does not begin with rows of hex digits. Leave out the format.")
    for row in rows:
        if len(row.text) != len(rows[0].text):
            raise row.error(f"This row has {len(row.text)} rooms, but the first has {len(rows[0].text)}. Correct it.")
    shape = len(rows), len(rows[0].text)
    source.options.require_size(2 * shape[0] + 1, 2 * shape[1] + 1)

    def room_at(line: Line) -> Cell:
        if not (pair := re.fullmatch(_PAIR, line.text)) or int(pair[1]) >= shape[1] or int(pair[2]) >= shape[0]:
            raise line.error(
                f"This is no room as x,y, from 0,0 to {shape[1] - 1},{shape[0] - 1}. Correct or remove it."
            )
        return 2 * int(pair[2]) + 1, 2 * int(pair[1]) + 1

    ends = [(room_at(line),) for line in rest[:2]]
    return reading_of_rooms(walls_of_rooms(_sides(rows), lambda row, col: (col, row)), *ends, why="named in the file")


def _write(maze: Maze, stream: BinaryIO) -> list[str]:
    for row in np.frombuffer(_DIGITS, np.uint8)[sides_of(maze) @ _BITS]:
        stream.write(row.tobytes() + b"\n")
    ends = maze.starts + maze.goals
    if not len(maze.starts) == len(maze.goals) == 1 or not all(row % 2 == col % 2 == 1 for row, col in ends):
        return lost_ends(maze) + lost_costs(maze)
    route = solve(maze.replace(costs=None))
    path = "".join(route.directions[::2]).translate(_COMPASS) if route else ""
    stream.write("".join(["\n", *(f"{col // 2},{row // 2}\n" for row, col in ends), path, "\n"]).encode())
    return lost_costs(maze)


FORMAT = Format("hex", "a table of hex digits", _fits, _read, (ENCODING,), (Writer("hex", (), _write),))
