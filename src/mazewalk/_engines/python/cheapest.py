"""Dijkstra's algorithm, for costs and diagonals.

It uses no lower bound on the distance left, so it is an independent check on the kernel's A*.
"""

import sys
from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from ..._model.space import OpenRows
from ..._model.terrain import TOLERANCE
from ..._model.world_space import Space
from ..._support.types import Cell, Floats


class Graph(NamedTuple):
    """A terrain and a space together: which moves there are, and what each costs."""

    is_open: OpenRows
    costs: Floats | None
    space: Space

    def moves(self, cell: Cell) -> Iterator[tuple[Cell, float]]:
        return ((to, cost) for to, cost, _ in self.space.moves(self.is_open, self.costs, cell))

    def cost(self, cell: Cell, entered: Cell) -> float:
        return self.cheapest_move(cell, entered)[0]

    def cheapest_move(self, cell: Cell, entered: Cell) -> tuple[float, int]:
        """Its cost and its code."""
        return min((cost, code) for to, cost, code in self.space.moves(self.is_open, self.costs, cell) if to == entered)


def spread(
    graph: Graph, starts: Sequence[Cell], goals: Collection[Cell] = (), limit: float = inf, wanted: int = 1
) -> tuple[dict[Cell, float], dict[Cell, Cell]]:
    """The cost and parent of every cell that costs no more than the `wanted` closest goals, or than the limit."""
    totals: dict[Cell, float] = {}
    parents: dict[Cell, Cell] = {}
    heap = sorted((0.0, start, start) for start in starts)
    while heap:
        total, cell, parent = heappop(heap)
        if total > limit * (1 + TOLERANCE):
            break
        if cell in totals:
            continue
        totals[cell], parents[cell] = total, parent
        if cell in goals and (wanted := wanted - 1) == 0:
            limit = min(limit, total)
        for neighbour, cost in graph.moves(cell):
            if neighbour not in totals:
                # An infinite sum would read as a wall.
                further = min(total + cost, sys.float_info.max)
                heappush(heap, (further, neighbour, cell))
    return totals, parents


def walk_back(parents: dict[Cell, Cell], goal: Cell) -> list[Cell]:
    path = [goal]
    while parents[path[-1]] != path[-1]:
        path.append(parents[path[-1]])
    return path[::-1]
