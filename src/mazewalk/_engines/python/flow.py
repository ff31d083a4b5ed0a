"""A flow field: Dijkstra's algorithm backwards from the goals, which leaves each cell its next one."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..._model.cells import tuples
from ..._support.types import Array, Cell, Ints
from .cheapest import Graph, walk_back


class Backwards(Graph):
    def moves(self, cell: Cell) -> Iterator[tuple[Cell, float]]:
        return ((tail, self.cost(tail, cell)) for tail in self.space.predecessors(self.is_open, cell))


class PlainFlow:
    def __init__(self, graph: Graph, next_cells: dict[Cell, Cell], shape: tuple[int, ...]) -> None:
        self.graph, self.next_cells, self.shape = graph, next_cells, shape

    def advance(self, places: Array) -> Array | None:
        if ((places < 0) | (places >= self.shape)).any():
            return None
        return np.array([self.next_cells.get(cell, cell) for cell in tuples(places)], np.int64).reshape(places.shape)

    def path(self, start: Cell) -> tuple[bytes, bytes]:
        cells = walk_back(self.next_cells, start)[::-1]
        return np.array(cells, np.int32).tobytes(), bytes(self.graph.cheapest_move(*it)[1] for it in pairwise(cells))

    def spread_marks(self, marks: Ints) -> None:
        for cell, next_cell in self.next_cells.items():  # in order of cost, so the next cell has its mark
            marks[cell] = marks[next_cell]
