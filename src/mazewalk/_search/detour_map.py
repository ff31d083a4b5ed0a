"""What it costs to go by way of each cell."""

from __future__ import annotations

import math

import numpy as np

from .._engines import active
from .._model.maze import MazeLike
from .._model.moves import MovesLike
from .._model.tolerance import HIGHEST_COST, TOLERANCE
from .._support.memory import allocate
from .._support.types import Ends, Floats
from .puzzles import within_the_limit
from .query import path_query, refusing_overflow_in


def detour_map(maze: MazeLike, start: Ends = None, goal: Ends = None, *, moves: MovesLike = None) -> Floats:
    """Finds the cost of the cheapest route through each cell, less that of the cheapest route.

    `detour_map(...) <= 50` is what GIS tools call a corridor.

    Returns:
        A float64 array of the maze's shape. It is exactly 0 on every cheapest route, and inf where no route passes.

    Raises:
        MazeError: As `solve` does, and if the costs add up to more than a float can hold.

    >>> detour_map([[0, 0], [0, 0], [1, 0]], (0, 0), (1, 0)).tolist()
    [[0.0, 2.0], [0.0, 2.0], [inf, 4.0]]
    """
    terrain, space, first, last = path_query(maze, start, goal, moves, or_puzzle=True)
    through = allocate(terrain.shape, np.float64, "A detour map")
    if space.walker:
        with within_the_limit():
            active.puzzle_through(terrain, space, first.cells, last.cells, through)
    else:
        onward = allocate(terrain.shape, np.float64, "A detour map")
        active.cost_map(terrain, space, first.cells, math.inf, through)
        active.cost_map(terrain, space, last.cells, math.inf, onward, backwards=True)
        is_passed = np.isfinite(through) & np.isfinite(onward)
        with np.errstate(over="ignore"):
            through += onward
        np.minimum(through, HIGHEST_COST, out=through, where=is_passed)
    if (best := refusing_overflow_in(through, terrain, has_turns=bool(space.walker)).min()) < math.inf:
        through -= best
        through[through <= best * TOLERANCE] = 0
    return through
