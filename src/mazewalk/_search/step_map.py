"""The number of moves to every cell."""

from __future__ import annotations

import numpy as np

from .._engines import active
from .._model.maze import MazeLike
from .._model.moves import MovesLike
from .._support.errors import MazeError
from .._support.memory import allocate
from .._support.types import Ends, Ints
from .query import Query, as_limit, map_query


def step_map(maze: MazeLike, start: Ends = None, *, moves: MovesLike = None, limit: float | None = None) -> Ints:
    """Counts the moves from the closest start to each cell. Costs are ignored.

    Returns:
        An int32 array of the maze's shape. Walls, cells out of reach and cells more than `limit` moves away are -1.

    Raises:
        MazeError: A start is outside the maze or on a wall, the array would not fit in memory, or an argument is bad.

    >>> step_map([[0, 1, 0], [0, 0, 0]]).tolist()
    [[0, -1, 4], [1, 2, 3]]
    """
    return count_steps(map_query(maze, start, moves), as_limit(limit))


def count_steps(query: Query, limit: float) -> Ints:
    steps = allocate(query.terrain.shape, np.int32, "A step map")
    most = int(limit) if limit < steps.size else None
    try:
        active.step_map(query.terrain, query.space, query.start.cells, most, steps)
    except OverflowError:
        raise MazeError("A cell is more steps away than int32 can hold. Give a limit, or use solve.") from None
    return steps
