"""A step map or a cost map as aligned text."""

from collections.abc import Iterator

import numpy as np

from .._model.frames import CellFrame
from .._model.terrain import Terrain
from .._model.world import World
from .._support.memory import bands, folded
from .._support.types import Array
from .._support.wording import first_index
from .palette import is_reached

WALL, UNREACHED = "#", "."


def layer_title(world: World, layer: int) -> str:
    return f"{'Floor' if world.grid == 'floors' else 'Layer'} {layer + first_index()}"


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
    rows = values.reshape(folded(values.shape))
    line = " ".join(f"%{width}{style}" for width in _widest_by_column(rows, style))
    for index, row in enumerate(rows):
        if index and index % values.shape[-2] == 0:
            yield ""
        yield line % tuple(np.where(is_reached(row), row, 0).tolist())


def table(terrain: Terrain, frame: CellFrame, distances: Array) -> Iterator[str]:
    values = frame.distances(distances).reshape(folded(frame.shape))
    style = number_format(values)
    width = max(_widest_by_column(values, style))
    # The last two use up a value without showing it.
    choices = np.array([f"%{width}{style}", UNREACHED.rjust(width) + "%.0s", WALL.rjust(width) + "%.0s"], object)
    for index, row in enumerate(values):
        if len(frame.shape) == 3 and index % frame.shape[1] == 0:
            yield "\n" * (index > 0) + layer_title(terrain.world, index // frame.shape[1])
        walls = False if frame.has_thin_walls else ~terrain.open_cells.open_within(slice(index, index + 1))[0]
        yield " ".join(choices[np.where(is_reached(row), 0, 1 + walls)].tolist()) % tuple(row.tolist())
