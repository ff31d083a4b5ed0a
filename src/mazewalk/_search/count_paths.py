"""How many shortest paths there are."""

from __future__ import annotations

import math
from collections import Counter

from .._model.cell_sets import listed
from .._model.maze import MazeLike
from .._model.moves import MovesLike
from .._model.space import open_rows
from .._support import progress
from .._support.types import Cell, Ends
from .query import path_query
from .step_map import count_steps


def count_paths(maze: MazeLike, start: Ends = None, goal: Ends = None, *, moves: MovesLike = None) -> int:
    """Counts the paths that have the fewest steps. Costs are ignored, and a path is its cells.

    Returns:
        The exact number, or 0 if there is no path. With several ends, it covers every pair that is as close as any.

    Raises:
        MazeError: An end is outside the maze or on a wall, the maze has no default for it, or an argument is bad.

    >>> count_paths([[0, 0, 0], [0, 0, 0]])
    3
    """
    query = path_query(maze, start, goal, moves)
    steps = count_steps(query, math.inf)
    reached = {cell: depth for cell in listed(query.goal.cells) if (depth := steps.item(cell)) >= 0}
    fewest = min(reached.values(), default=0)
    is_open = open_rows(query.terrain.open_cells)
    # From the goals back to the starts: each cell has as many ways on as its next cells have together.
    ways: dict[Cell, int] = {cell: 1 for cell, depth in reached.items() if depth == fewest}
    done = 0
    for depth in reversed(range(fewest)):
        earlier: Counter[Cell] = Counter()
        for cell, count in ways.items():
            for other in query.space.predecessors(is_open, cell):
                if steps.item(other) == depth:
                    earlier[other] += count
        ways = earlier
        progress.report(done := done + len(ways))
    return sum(ways.values())
