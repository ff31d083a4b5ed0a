"""The distance to every cell."""

import math
import sys
from numbers import Real

import numpy as np

from .._engines import active
from .._support.errors import MazeError
from .._support.memory import allocate, bands
from .._support.types import CellsLike, Floats, Ints
from .._values.maze import MazeLike, as_maze
from .._values.moves import FOUR, TOLERANCE, Moves, as_rules
from .ends import choose_start
from .solving import cost_overflow


def step_map(
    maze: MazeLike, start: CellsLike | None = None, *, moves: int | Moves = 4, limit: float | None = None
) -> Ints:
    """The number of moves from the closest start to each cell, as int32. Costs are ignored.

    Walls, cells out of reach and cells more than `limit` moves away are -1.

    >>> step_map([[0, 1, 0], [0, 0, 0]]).tolist()
    [[0, -1, 4], [1, 2, 3]]
    """
    grid, rules, most = as_maze(maze), as_rules(moves), _as_limit(limit)
    starts = choose_start(grid, start).cells
    steps = allocate(grid.shape, np.int32, "A step map")
    try:
        active.step_map(grid, starts, rules, int(most) if most < steps.size else None, steps)
    except OverflowError:
        raise MazeError("A cell is more steps away than int32 can hold. Give a limit, or use solve.") from None
    return steps


def cost_map(
    maze: MazeLike, start: CellsLike | None = None, *, moves: int | Moves = 4, limit: float | None = None
) -> Floats:
    """The least cost from the closest start to each cell, as float64.

    Walls, cells out of reach and cells that cost more than `limit` are inf.

    >>> cost_map([[0, 1], [0, 0]], moves=8).tolist()
    [[0.0, inf], [1.0, 2.0]]
    """
    grid, rules, most = as_maze(maze), as_rules(moves), _as_limit(limit)
    starts = choose_start(grid, start).cells
    totals = allocate(grid.shape, np.float64, "A cost map")
    if grid._costs is None and rules == FOUR and limit is None:
        steps = step_map(grid, starts)
        for band in bands(grid.shape, 1 << 16):
            totals[band] = np.where(steps[band] < 0, np.inf, steps[band])
        return totals
    active.cost_map(grid, starts, rules, most, totals)
    could_overflow = grid._costs is not None and most * (1 + TOLERANCE) >= sys.float_info.max
    if could_overflow and (totals == sys.float_info.max).any():
        raise cost_overflow()
    return totals


def _as_limit(limit: object) -> float:
    if limit is None:
        return math.inf
    if isinstance(limit, bool) or not isinstance(limit, Real) or not float(limit) >= 0:
        raise MazeError(f"The limit is {limit!r}. Give a number, 0 or more.")
    return float(limit)
