"""The least cost of reaching every cell."""

from __future__ import annotations

import numpy as np

from .._engines import active
from .._model.maze import MazeLike
from .._model.moves import MovesLike
from .._support.memory import allocate
from .._support.types import Ends, Floats
from .query import as_limit, map_query, refusing_overflow_in


def cost_map(maze: MazeLike, start: Ends = None, *, moves: MovesLike = None, limit: float | None = None) -> Floats:
    """Finds the least cost from the closest start to each cell. In a puzzle, that is in any state.

    Returns:
        A float64 array of the maze's shape. Walls, cells out of reach and cells that cost more than `limit` are inf.

    Raises:
        MazeError: As `step_map` does, and if the costs add up to more than a float can hold.

    >>> cost_map([[0, 1], [0, 0]], moves=8).tolist()
    [[0.0, inf], [1.0, 2.0]]
    """
    query, most = map_query(maze, start, moves, or_puzzle=True), as_limit(limit)
    terrain = query.terrain
    totals = allocate(terrain.shape, np.float64, "A cost map")
    if not query.space.walker:
        active.cost_map(terrain, query.space, query.start.cells, most, totals)
        return refusing_overflow_in(totals, terrain, most)
    from .puzzles import within_the_limit

    with within_the_limit():
        active.puzzle_map(terrain, query.space, query.start.cells, most, totals)
    return refusing_overflow_in(totals, terrain, most, has_turns=True)
