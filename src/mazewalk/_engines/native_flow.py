"""Flow fields and costs between cells, from the kernel. Both treat a plain square grid as a world too."""

import math

import numpy as np

from .._kernel import Searcher
from .._kernel import flow as _flow
from .._model.cell_sets import CellSet
from .._model.moves import as_world_space
from .._model.space import FOUR_WAY
from .._model.terrain import TOLERANCE, Terrain
from .._model.world_space import Space, WorldSpace
from .._support.memory import allocate, folded, steps_as_costs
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
        world, ends = kernel_world(as_world_space(space, terrain)), folded_ends(goals, shape)
        totals, codes = out.reshape(folded(shape)), None
        if terrain.costs is None and space.counts_steps:
            steps_as_costs(_steps(searcher, terrain, space, goals, limit, backwards=True), out)
        elif not (space == FOUR_WAY and limit == math.inf and searcher.costs_to_goals(ends, totals, listener.get())):
            codes = allocate(totals.shape, np.int32, "A flow field")
            codes = codes if world.costs_to_goals(searcher, ends, limit, totals, codes, listener.get()) else None
        self.kernel = _flow(world, searcher, totals, codes)

    def advance(self, places: Array) -> bool:
        return self.kernel.advance(places)

    def path(self, start: Cell) -> tuple[bytes, bytes]:
        return self.kernel.path(folded_cell(start, self.shape), len(self.shape), listener.get())

    def spread_marks(self, marks: Ints) -> None:
        self.kernel.spread_marks(marks.reshape(folded(self.shape)), listener.get())


def _steps(
    searcher: Searcher, terrain: Terrain, space: Space, ends: CellSet, limit: float, *, backwards: bool
) -> Array:
    steps = allocate(folded(terrain.shape), np.int32, "A step map")
    most, starts = int(limit * (1 + TOLERANCE)) if limit < steps.size else None, folded_ends(ends, terrain.shape)
    if isinstance(space, WorldSpace):
        kernel_world(space).step_map(
            searcher, starts, most, steps, listener.get(), backwards and not space.is_symmetric
        )
    else:
        searcher.step_map(starts, space, most, steps, listener.get())
    return steps.reshape(terrain.shape)


def costs_at(
    searcher: Searcher, terrain: Terrain, space: Space, ends: CellSet, targets: Cells, backwards: bool
) -> Floats:
    shape, world = terrain.shape, kernel_world(as_world_space(space, terrain))
    most = math.prod(shape) // _CELLS_PER_TRIAL if terrain.costs is None and space.counts_steps else None
    places = [folded_cell(cell, shape) for cell in targets]
    if costs := world.costs_at(searcher, folded_ends(ends, shape), places, backwards, most, listener.get()):
        return np.frombuffer(costs)
    steps = _steps(searcher, terrain, space, ends, math.inf, backwards=backwards)[tuple(np.transpose(targets))]
    return np.where(steps < 0, np.inf, steps)
