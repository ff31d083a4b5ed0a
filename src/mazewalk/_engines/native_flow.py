"""A flow field from the kernel, which treats a plain square grid as a world too."""

import numpy as np

from .._kernel import Searcher
from .._kernel import flow as _flow
from .._model.cell_sets import CellSet
from .._model.moves import as_world_space
from .._model.terrain import Terrain
from .._model.world_space import Space
from .._support.memory import folded
from .._support.progress import listener
from .._support.types import Array, Cell, Floats, Ints
from .native_world import folded_cell, folded_ends, kernel_world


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
