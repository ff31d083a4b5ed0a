"""How many cheapest paths there are."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterable
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush
from typing import Any, TypeAlias

from .._model.cell_sets import listed
from .._model.graph import Graph
from .._model.maze import MazeLike, as_maze
from .._model.moves import MovesLike
from .._model.tolerance import TOLERANCE
from .._support import progress
from .._support.errors import MazeError
from .._support.types import Cell, Ends, Floats
from .._support.wording import cell_text
from .cost_map import cost_map
from .query import Query, path_query
from .solve import route_for

# A cell's ways on to the goals, and the most that one of them wastes.
_Ways: TypeAlias = tuple[int, float]
_Origins: TypeAlias = dict[Cell, float]  # of the cheapest moves into a cell, with what each wastes


def count_paths(maze: MazeLike, start: Ends = None, goal: Ends = None, *, moves: MovesLike = None) -> int:
    """Counts the cheapest paths, which are the ones that `check` passes. A path is its cells.

    Returns:
        The exact number, or 0 if there is no path. With several ends, it covers every pair that is as close as any.

    Raises:
        MazeError: An end is outside the maze or on a wall, the maze has no default for it, or an argument is bad; or
            a cheapest path can go round a loop that costs nothing.

    >>> count_paths([[0, 0, 0], [0, 0, 0]])
    3
    """
    query = path_query(maze := as_maze(maze), start, goal, moves)
    if (best := route_for(query, False)) is None:
        return 0
    totals = cost_map(maze, query.start.cells, moves=moves, limit=best.cost)
    costs, allowance = query.terrain.costs, best.cost * TOLERANCE
    least_cost = 1 if costs is None else costs.min(where=~query.terrain.walls & (costs > 0), initial=math.inf)
    least_step = least_cost * min(step.length for step in query.space.steps)
    # If the tolerance covers whole steps, or many small differences add up to more than it, only exact ties count.
    for slack in (allowance, min(allowance, best.cost * sys.float_info.epsilon * len(best))):
        if slack < least_step and (count := _count(query, totals, best.cost, slack)) is not None:
            return count
    raise MazeError("The costs are too unequal, or too nearly equal, to tell ties. Round them, and use inf for a wall.")


def _count(query: Query, totals: Floats, best: float, slack: float) -> int | None:
    """From the goals back to the starts: each cell has as many ways on as its next cells have together.

    A move may cost `slack` more than the cheapest way into its cell. None if a whole path then exceeds the tolerance.
    """
    graph, starts, count, done = Graph(query.terrain, query.space), set(query.start.cells), 0, 0
    total_at: Any = totals.data  # which is indexed faster than the array
    waiting: dict[float, dict[Cell, _Ways]] = {}  # by total
    dearest_first: list[float] = []

    def level_of(cell: Cell) -> dict[Cell, _Ways]:
        if (level := waiting.get(total := total_at[cell])) is None:
            level = waiting[total] = {}
            heappush(dearest_first, -total)
        return level

    def origins_of(cell: Cell) -> _Origins:
        extras: _Origins = {}
        for origin, cost, _ in graph.moves_into(cell):
            if (extra := total_at[origin] + cost - total_at[cell]) <= slack:
                extras[origin] = min(extra, extras[origin]) if origin in extras else extra
        return extras

    for cell in listed(query.goal.cells):
        if total_at[cell] <= best + slack:
            level_of(cell)[cell] = 1, total_at[cell] - best
    while dearest_first:
        level = waiting.pop(total := -heappop(dearest_first))
        for cell, origins in _with_free_origins(level, origins_of, total_at, total):
            ways, waste = level[cell]
            if waste > best * TOLERANCE:
                return None
            count += ways if cell in starts else 0
            for origin, extra in origins.items():
                its_level = level if total_at[origin] >= total else level_of(origin)
                known = its_level.get(origin)
                its_level[origin] = (known[0] + ways, max(known[1], waste + extra)) if known else (ways, waste + extra)
        progress.report(done := done + len(level))
    return count


def _with_free_origins(
    cells: Iterable[Cell], origins_of: Callable[[Cell], _Origins], total_at: Any, total: float
) -> Iterable[tuple[Cell, _Origins]]:
    """Cells of one total, and all that lead to them for nothing. Each comes before its origins."""
    found = {cell: origins_of(cell) for cell in cells}
    free, queue = {}, list(found)
    for cell in queue:
        if origins := [origin for origin in found[cell] if total_at[origin] >= total]:
            free[cell] = origins
            queue += (fresh := [origin for origin in origins if origin not in found])
            found |= {origin: origins_of(origin) for origin in fresh}
    if not free:
        return found.items()
    try:
        order = list(TopologicalSorter({cell: free.get(cell, ()) for cell in found}).static_order())
    except CycleError as error:
        loop = f"a loop through {cell_text(error.args[1][0])} costs nothing"
        raise MazeError(f"There is no end to the cheapest paths: {loop}. Give it a cost.") from None
    return [(cell, found[cell]) for cell in reversed(order)]
