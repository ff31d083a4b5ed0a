"""A step map or a cost map as aligned text."""

from collections.abc import Iterator

import numpy as np

from .._model.frames import CellFrame
from .._model.terrain import Terrain
from .._support.memory import bands
from .._support.types import Array
from .palette import is_reached

WALL, UNREACHED = "#", "."


def number_format(values: Array) -> str:
    if values.dtype.kind != "f":
        return "d"
    reached = values[is_reached(values)]
    if reached.max(initial=0) >= 1e15 or reached.min(where=reached > 0, initial=1) < 0.01:
        return ".2e"
    return ".0f" if (reached == np.rint(reached)).all() else ".2f"


def _widest_by_column(values: Array, style: str) -> list[int]:
    tops = [values[band].max(axis=0, where=is_reached(values[band]), initial=0) for band in bands(values.shape)]
    return [len(format(top, style)) for top in np.max(tops, axis=0).tolist()]


def plain_table(values: Array) -> Iterator[str]:
    """Numbers alone, with 0 for a wall and for a cell that was not reached."""
    style = number_format(values)
    line = " ".join(f"%{width}{style}" for width in _widest_by_column(values, style))
    for row in values:
        yield line % tuple(np.where(is_reached(row), row, 0).tolist())


def table(terrain: Terrain, frame: CellFrame, distances: Array) -> Iterator[str]:
    values = frame.distances(distances)
    style = number_format(values)
    width = max(_widest_by_column(values, style))
    # The last two use up a value without showing it.
    choices = np.array([f"%{width}{style}", UNREACHED.rjust(width) + "%.0s", WALL.rjust(width) + "%.0s"], object)
    for index, row in enumerate(values):
        walls = False if frame.has_thin_walls else ~terrain.open_cells.open_within(slice(index, index + 1))[0]
        yield " ".join(choices[np.where(walls, 2, ~is_reached(row))].tolist()) % tuple(row.tolist())
