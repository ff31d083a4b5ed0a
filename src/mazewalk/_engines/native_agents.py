"""Many agents, on the kernel's threads."""

import numpy as np

from .._kernel import Planner
from .._kernel import Planning as Kernel
from .._model.space import Space
from .._support import progress
from .._support.memory import allocate
from .._support.threads import core_count, map_on_threads
from .._support.types import Cells, Ints
from .native_world import folded_cell, kernel_world

_MOST_IMPROVERS = 8  # each has its own copy of the plan, and must follow the others' changes
_CELLS_A_SHARE = 1 << 20  # of the step maps
_NARROW = 0xFFFF  # open cells, below which two bytes hold any count of steps


class KernelPlanning:
    def __init__(self, planner: Planner, space: Space, open_cells: int, starts: Cells, goals: Cells) -> None:
        table = allocate(
            (len(starts), open_cells), np.uint16 if open_cells < _NARROW else np.int32, "A step map for each agent"
        )
        self.threads = min(core_count(), _MOST_IMPROVERS)
        firsts, lasts = ([folded_cell(cell, space.shape) for cell in ends] for ends in (starts, goals))
        listener = progress.listener.get()
        self.kernel = Kernel(planner, kernel_world(space), firsts, lasts, table, self.threads, listener)
        share = max(1, _CELLS_A_SHARE // open_cells)

        def measure(first: int) -> None:
            self.kernel.measure(first, min(first + share, len(starts)), progress.listener.get())
            if listener:
                listener(first * open_cells)

        map_on_threads(measure, range(0, len(starts), share), core_count())

    def improve(self, seconds: float) -> None:
        def work(thread: int) -> None:
            self.kernel.improve(thread, seconds, progress.listener.get())

        map_on_threads(work, range(self.threads), self.threads)

    def arrivals(self) -> list[int]:
        return self.kernel.arrivals()

    def write(self, cells: Ints) -> None:
        self.kernel.write(cells.reshape(len(cells), -1))
