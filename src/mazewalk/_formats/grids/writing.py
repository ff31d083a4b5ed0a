"""Writes a maze's cells as rows of text."""

from collections import defaultdict
from typing import BinaryIO

import numpy as np

from ..._model.maze import Maze, parts_of
from ..._support.memory import bands
from ..._support.types import Cell

Marks = dict[Cell, str]


def end_letters(maze: Maze, goal: str = "E") -> Marks | None:
    """None if letters cannot show the ends: one is on a wall, or a cell is both."""
    marks = dict.fromkeys(maze.starts, "S") | dict.fromkeys(maze.goals, goal)
    fit = len(marks) == len(maze.starts) + len(maze.goals) and all(
        map(parts_of(maze).terrain.open_cells.is_open, marks)
    )
    return marks if fit else None


def write_cells(maze: Maze, stream: BinaryIO, floor_and_wall: bytes, separator: str, marks: Marks | None) -> None:
    by_row = defaultdict(list)
    for (row, col), letter in (marks or {}).items():
        by_row[row].append((col, letter))
    pitch, cols = 1 + len(separator), maze.shape[1]
    for band in bands(maze.shape):
        is_open = parts_of(maze).terrain.open_cells.open_within(band)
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


def write_layers(maze: Maze, stream: BinaryIO, floor_and_wall: bytes, separator: str, marks: Marks | None) -> None:
    """With the size above them, and below them the 0 0 0 that tells one layer from a flat grid."""
    (layers, rows, _), gap = maze.shape, separator or " "
    by_layer: dict[int, Marks] = defaultdict(dict)
    for cell, letter in (marks or {}).items():
        by_layer[cell[0]][cell[1:]] = letter
    stream.write(f"{gap.join(map(str, maze.shape))}\n".encode())
    for layer in range(layers):
        walls = ~parts_of(maze).terrain.open_cells.open_within(slice(layer * rows, (layer + 1) * rows))
        flat = Maze(walls, costs=None if maze.costs is None else maze.costs[layer])
        write_cells(flat, stream, floor_and_wall, separator, by_layer[layer])
        stream.write(b"\n")
    stream.write(f"{gap.join('000')}\n".encode())
