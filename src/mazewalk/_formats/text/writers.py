"""Writes the text formats. Each function returns its notes on what the file cannot hold."""

from collections import defaultdict
from typing import BinaryIO

import numpy as np

from ..._support.errors import MazeError
from ..._support.memory import bands
from ..._support.types import Cell
from ..._values.maze import Maze
from ..losses import costs_need_option, lost_costs, lost_ends
from ..rooms import maze_of_rooms

Marks = dict[Cell, str]


def _marks(maze: Maze, goal: str = "E") -> Marks | None:
    """None if letters cannot show the ends: one is on a wall, or a cell is both."""
    marks = dict.fromkeys(maze.starts, "S") | dict.fromkeys(maze.goals, goal)
    fit = len(marks) == len(maze.starts) + len(maze.goals) and all(map(maze._grid.is_open, marks))
    return marks if fit else None


def _write_cells(maze: Maze, stream: BinaryIO, floor_and_wall: bytes, separator: str, marks: Marks | None) -> None:
    by_row = defaultdict(list)
    for (row, col), letter in (marks or {}).items():
        by_row[row].append((col, letter))
    pitch, cols = 1 + len(separator), maze.shape[1]
    for band in bands(maze.shape):
        is_open = maze._grid.open_within(band)
        if separator and maze.costs is not None:
            for row, costs in enumerate(np.where(is_open, maze.costs[band], np.inf).tolist(), band.start):
                # A lone 12 would read back as the packed digits 1 and 2.
                fields = [repr(cost).removesuffix(".0" if cols > 1 else "") for cost in costs]
                for col, letter in by_row[row]:
                    fields[col] = letter
                stream.write((separator.join(fields) + "\n").encode())
            continue
        text = np.full((len(is_open), pitch * (cols - 1) + 2), ord(separator or "\n"), np.uint8)
        text[:, :-1:pitch] = np.where(is_open, *np.frombuffer(floor_and_wall, np.uint8))
        text[:, -1] = ord("\n")
        for row in by_row.keys() & range(band.start, band.stop):
            for col, letter in by_row[row]:
                text[row - band.start, pitch * col] = ord(letter)
        stream.write(text.tobytes())


def _write_numbers(maze: Maze, stream: BinaryIO, separator: str, *, with_size: bool) -> list[str]:
    """Ends go in the header where they can, so that the grid stays all numbers; else they are letters."""
    marks = _marks(maze)
    if marks and maze.costs is not None and any(maze.costs[cell] != 1 for cell in marks):
        marks = None  # a letter costs 1
    header = list(maze.shape)
    in_header = len(maze.starts) == len(maze.goals) == 1 and (with_size or marks is None)
    if in_header:
        header += [*maze.starts[0], *maze.goals[0]]
    # Without its size, the first row of so narrow a grid could be taken for one.
    if with_size or in_header or maze.shape[1] == 1 or (maze.costs is not None and maze.shape[1] in (2, 6)):
        stream.write((separator.join(map(str, header)) + "\n").encode())
    _write_cells(maze, stream, b"01", separator, None if in_header else marks)
    return ([] if in_header or marks is not None else lost_ends(maze)) + costs_need_option(maze)


def write_classic(maze: Maze, stream: BinaryIO) -> list[str]:
    return _write_numbers(maze, stream, " ", with_size=True)


def write_csv(maze: Maze, stream: BinaryIO) -> list[str]:
    return _write_numbers(maze, stream, ",", with_size=False)


def write_art(maze: Maze, stream: BinaryIO) -> list[str]:
    marks = _marks(maze)
    in_header = marks is None and len(maze.starts) == len(maze.goals) == 1
    if in_header:
        stream.write(" ".join(map(str, (*maze.shape, *maze.starts[0], *maze.goals[0]))).encode() + b"\n")
    _write_cells(maze, stream, b".#", "", marks)
    return (lost_ends(maze) if marks is None and not in_header else []) + lost_costs(maze)


def write_movingai(maze: Maze, stream: BinaryIO) -> list[str]:
    stream.write(f"type octile\nheight {maze.shape[0]}\nwidth {maze.shape[1]}\nmap\n".encode())
    _write_cells(maze, stream, b".@", "", None)
    return lost_ends(maze) + lost_costs(maze)


def write_thin(maze: Maze, stream: BinaryIO) -> list[str]:
    walls, (rows, cols) = maze.walls, maze.shape
    if rows % 2 == 0 or cols % 2 == 0 or min(rows, cols) < 3 or not walls[::2, ::2].all() or walls[1::2, 1::2].any():
        raise MazeError(
            "This maze has no thin-walled form, which needs odd sides, a wall wherever row and column are both "
            "even, and floor wherever both are odd. Save it as art (.txt) instead."
        )
    marks = _marks(maze, "G") or {}
    marks = marks if all(row % 2 == col % 2 == 1 for row, col in marks) else {}
    text = np.full((rows, 2 * cols), ord(" "), np.uint8)
    text[::2, :-1:4] = ord("+")
    text[1::2, :-1:4][walls[1::2, ::2]] = ord("|")
    for dash in (1, 2, 3):
        text[::2, dash:-1:4][walls[::2, 1::2]] = ord("-")
    for (row, col), letter in marks.items():
        text[row, 2 * col] = ord(letter)
    text[:, -1] = ord("\n")
    stream.write(text.tobytes())
    read_back = maze_of_rooms(walls, *(tuple(cell for cell in marks if marks[cell] == letter) for letter in "SG"))
    if (read_back.starts, read_back.goals) == (maze.starts, maze.goals):
        return lost_costs(maze)
    return (lost_ends(maze) or ["Read back, this maze will take its ends from its outline."]) + lost_costs(maze)
