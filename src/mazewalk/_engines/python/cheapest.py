"""Dijkstra's algorithm, for costs and diagonals."""

import sys
from collections.abc import Collection
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from ..._support.types import Cell, Cells, Floats
from ..._values.moves import TOLERANCE, Rules
from .breadth_first import OpenCells, neighbours


class Terrain(NamedTuple):
    is_open: OpenCells
    costs: Floats | None
    rules: Rules

    def cost(self, cell: Cell, entered: Cell) -> float:
        length = 1.0 if cell[0] == entered[0] or cell[1] == entered[1] else self.rules.diagonal_cost
        return length if self.costs is None else length * self.costs.item(entered)


def spread(
    terrain: Terrain, starts: Cells, goals: Collection[Cell] = (), limit: float = inf
) -> tuple[dict[Cell, float], dict[Cell, Cell]]:
    """The cost and parent of every cell that costs no more than the closest goal, or than the limit."""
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
        if cell in goals:
            limit = min(limit, total)
        for neighbour in neighbours(terrain.is_open, cell, terrain.rules):
            if neighbour not in totals:
                # An infinite sum would read as a wall.
                further = min(total + terrain.cost(cell, neighbour), sys.float_info.max)
                heappush(heap, (further, neighbour, cell))
    return totals, parents


def walk_back(parents: dict[Cell, Cell], goal: Cell) -> list[Cell]:
    path = [goal]
    while parents[path[-1]] != path[-1]:
        path.append(parents[path[-1]])
    return path[::-1]
