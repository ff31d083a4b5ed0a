"""Among the cheapest paths, one with the fewest turns."""

from collections import deque
from math import inf
from typing import NamedTuple

from ..._model.terrain import TOLERANCE
from ..._support.types import Cell
from .cheapest import Graph


class _Trail(NamedTuple):
    """The end of a path, from `cell` to the goal."""

    cell: Cell
    heading: Cell | None
    waste: float  # its cost above the cheapest
    rest: "_Trail | None"


def straightest_path(graph: Graph, totals: dict[Cell, float], goal: Cell) -> list[Cell]:
    """Searches back from the goal, trying every trail with n turns before any with n + 1.

    A trail may waste the tolerance. Each cell and heading keeps only the first trail that reaches it: trying every
    trade of waste against turns would take far longer than the search.
    """
    allowance = totals[goal] * TOLERANCE
    visited: set[tuple[Cell, Cell | None]] = set()
    queue = deque([_Trail(goal, None, 0.0, None)])
    while totals[(trail := queue.popleft()).cell] > 0:
        if (trail.cell, trail.heading) in visited:
            continue
        visited.add((trail.cell, trail.heading))
        for cell in graph.space.predecessors(graph.is_open, trail.cell):
            extra = totals.get(cell, inf) + graph.cost(cell, trail.cell) - totals[trail.cell]
            heading = (trail.cell[0] - cell[0], trail.cell[1] - cell[1])
            longer = _Trail(cell, heading, trail.waste + max(extra, 0), trail)
            if longer.waste > allowance:
                continue
            if heading == trail.heading:
                queue.appendleft(longer)
            else:
                queue.append(longer)
    path = [trail.cell]
    while trail.rest:
        trail = trail.rest
        path.append(trail.cell)
    return path
