"""A hex digit for each room, as in 42's A-Maze-ing. Then the entry and the exit as x,y, and a path."""

import io
import re
from itertools import takewhile
from pathlib import Path
from typing import BinaryIO

import numpy as np

from ..._model.maze import Maze
from ..._search.solve import solve
from ..._support.errors import MazeError
from ..._support.messages import Text, cure
from ..._support.types import Cell, Mask
from ..format import Format, Writer
from ..losses import lost_costs, lost_ends
from ..options import ENCODING, Options
from ..reading import Reading
from ..source import Source
from ..text.lines import Line
from .sides import reading_of_rooms, sides_of, walls_of_rooms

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
    if source.options.named or not re.match(rf"\s*{_ROW}\s*(\n|$)", source.opening(2)):
        return False
    rows, rest = _parts(source)
    has_ends = len(rest) > 1 and all(re.fullmatch(_PAIR, line.text) for line in rest[:2])
    is_even = len({len(row.text) for row in rows}) == 1
    if rows and rows[0].text[0] in "89ABCDEFabcdef" and any(re.search("[A-Fa-f]", row.text) for row in rows):
        return has_ends or (is_even and len(rows) > 1 and _is_walled(rows))
    # A door in the first room, or too few rooms for a letter: then the path must stand there too.
    has_path = has_ends and len(rest) == 3 and re.fullmatch("[NESW]+", rest[2].text) is not None
    return has_path and is_even and any(row.text.strip("01") for row in rows)


def _is_walled(rows: list[Line]) -> bool:
    sides = _sides(rows)
    outer = np.concatenate([sides[0, :, 0], sides[:, -1, 1], sides[-1, :, 2], sides[:, 0, 3]])
    has_few_doors = np.count_nonzero(~outer) <= min(_MOST_DOORS, len(outer) // 6)
    return bool(has_few_doors) and any(row.text.strip("01ABE") for row in rows)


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


def _write(maze: Maze, stream: BinaryIO) -> list[Text]:
    lines = [row.tobytes().decode() for row in np.frombuffer(_DIGITS, np.uint8)[sides_of(maze) @ _BITS]]
    ends, notes = maze.starts + maze.goals, lost_costs(maze)
    if len(maze.starts) == len(maze.goals) == 1 and all(row % 2 == col % 2 == 1 for row, col in ends):
        route = solve(maze.walls, *ends)
        path = "".join(route.directions[::2]).translate(_COMPASS) if route else ""
        lines += ["", *(f"{col // 2},{row // 2}" for row, col in ends), path]
    else:
        notes = lost_ends(maze) + notes
    stream.write(data := "".join(line + "\n" for line in lines).encode())
    if not _fits(Source(io.BytesIO(data), Options({}), Path(), "ascii")):
        notes.append(
            cure("These digits could be another kind of maze. Read the file back with {format}.", format="hex")
        )
    return notes


FORMAT = Format(
    "hex", "a table of hex digits", _fits, _read, (ENCODING,), (Writer("hex", (), _write, holds_rooms=True),)
)
