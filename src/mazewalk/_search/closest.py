"""The open cells closest to a target, in a straight line."""

import numpy as np

from .._support.memory import bands
from .._support.types import Array, Cell, Cells
from .._values.bitgrid import BitGrid
from .._values.cells import tuples


def closest_open(grid: BitGrid, targets: Cells) -> Cells:
    """All the cells that tie for closest, in row order. None if nothing is open."""
    points = np.array(targets)
    reach = 8
    while True:
        top, left = np.maximum(points.min(axis=0) - reach, 0).tolist()
        bottom, right = np.minimum(points.max(axis=0) + reach + 1, grid.shape).tolist()
        least = np.inf
        winners: list[Cell] = []
        for band in bands((bottom - top, right - left)):
            window = grid.open_within(slice(top + band.start, top + band.stop), slice(left, right))
            if window.any():
                cells = np.argwhere(window) + np.array([top + band.start, left])
                squares = _squared_distances(cells, points)
                if squares.min() < least:
                    least, winners = squares.min(), []
                winners.extend(tuples(cells[squares == least]))
        if least <= reach**2 or (bottom - top, right - left) == grid.shape:
            return tuple(winners)
        reach = 2 * reach if least == np.inf else int(least**0.5) + 1


def _squared_distances(cells: Array, targets: Array) -> Array:
    if len(targets) > 8:
        from scipy.spatial import KDTree

        choices = [targets[KDTree(targets).query(cells)[1]].T]
    else:
        choices = list(targets)
    squares: Array = np.min([(cells[:, 0] - row) ** 2 + (cells[:, 1] - col) ** 2 for row, col in choices], axis=0)
    return squares
