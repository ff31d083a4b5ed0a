"""Flow fields and costs between cells, from the kernel. Both treat a plain square grid as a world too."""

import math

import numpy as np

from .._kernel import Searcher
from .._kernel import flow as _flow
from .._model.cell_sets import CellSet
from .._model.moves import as_world_space
from .._model.terrain import Terrain
from .._model.world_space import Space, WorldSpace
from .._support.memory import allocate, folded
from .._support.progress import listener
from .._support.types import Array, Cell, Cells, Floats, Ints
from .native_world import folded_cell, folded_ends, kernel_world

# A step map takes a small part of A*'s time a cell, so A* gets only this share of the cells.
_CELLS_PER_TRIAL = 32


class KernelFlow:
    def __init__(
        self, searcher: Searcher, terrain: Terrain, space: Space, goals: CellSet, limit: float, out: Floats
    ) -> None:
        """Fills `out`."""
        self.shape = shape = terrain.shape
        world, totals = kernel_world(as_world_space(space, terrain)), out.reshape(folded(shape))
        self.kernel = _flow(world, searcher, folded_ends(goals, shape), limit, totals, listener.get())

    def advance(self, places: Array) -> Array | None:
        moved = np.empty(places.shape, np.int64)
        return moved if self.kernel.advance(np.require(places, np.int64, ("C", "A")), moved) else None

    def path(self, start: Cell) -> tuple[bytes, bytes]:
        return self.kernel.path(folded_cell(start, self.shape), len(self.shape), listener.get())

    def spread_marks(self, marks: Ints) -> None:
        self.kernel.spread_marks(marks.reshape(folded(self.shape)), listener.get())


def costs_at(
    searcher: Searcher, terrain: Terrain, space: Space, ends: CellSet, targets: Cells, backwards: bool
) -> Floats:
    shape, world = terrain.shape, kernel_world(as_world_space(space, terrain))
    most = math.prod(shape) // _CELLS_PER_TRIAL if terrain.costs is None and space.counts_steps else None
    places = [folded_cell(cell, shape) for cell in targets]
    if costs := world.costs_at(searcher, folded_ends(ends, shape), places, backwards, most, listener.get()):
        return np.frombuffer(costs)
    steps, starts = allocate(folded(shape), np.int32, "A step map"), folded_ends(ends, shape)
    if isinstance(space, WorldSpace):
        world.step_map(searcher, starts, None, steps, listener.get(), backwards and not space.is_symmetric)
    else:
        searcher.step_map(starts, space, None, steps, listener.get())
    found = steps[tuple(np.transpose(places))]
    return np.where(found < 0, np.inf, found)
