"""The gaps in a framed maze's outer wall."""

from typing import NamedTuple

import numpy as np

from .._support.types import Cell
from .bitgrid import BitGrid


class Gap(NamedTuple):
    end: Cell
    first: Cell
    last: Cell


def find_gaps(grid: BitGrid, *, rooms: bool = False) -> list[Gap] | None:
    """In row order, or None if the maze is not framed. With `rooms`, a gap's end is the room inside it."""
    if len(grid.shape) == 3:
        return None
    rows, cols = grid.shape
    if any(grid.is_open((row, col)) for row in (0, rows - 1) for col in (0, cols - 1)):
        return None
    sides = [(slice(row, row + 1), slice(0, cols)) for row in {0, rows - 1}]
    sides += [(slice(0, rows), slice(col, col + 1)) for col in {0, cols - 1}]
    gaps = set()
    for down, across in sides:
        side = grid.open_within(down, across)
        if 2 * np.count_nonzero(side) >= side.size:
            return None
        for begin, end in np.flatnonzero(np.diff(side.ravel())).reshape(-1, 2).tolist():
            middle, first, last = (
                (down.start, at) if side.shape[0] == 1 else (at, across.start)
                for at in ((begin + 1 + end) // 2, begin + 1, end)
            )
            gaps.add(Gap(middle, first, last))
    if rooms:
        return [gap._replace(end=_inside(gap.end, rows, cols)) for gap in sorted(gaps)]
    return sorted(gaps)


def _inside(cell: Cell, rows: int, cols: int) -> Cell:
    return min(max(cell[0], 1), rows - 2), min(max(cell[1], 1), cols - 2)
