"""A cost map for each maze of a stack."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .._engines import active
from .._model.bitgrid import BitGrid
from .._model.cells import as_cell_array, tuples
from .._model.maze import parts_of
from .._model.moves import MovesLike, as_space
from .._model.terrain import terrain_of
from .._support.errors import MazeError, prefixing_errors
from .._support.memory import allocate
from .._support.threads import map_on_threads
from .._support.types import Array, CellsLike
from .._support.wording import count_text
from .ends import wall_error
from .query import as_thread_count
from .stacks import checked_arrays, maze_in

_CELLS_A_SHARE = 1 << 17  # they stay in the cache
_INFINITY = np.float32(np.inf).view(np.uint32)


def cost_maps(
    stack: ArrayLike,
    starts: CellsLike,
    *,
    moves: MovesLike = None,
    costs: ArrayLike | None = None,
    workers: int | None = None,
) -> Array:
    """Finds what `cost_map` would for each maze, on threads: one a core, or at most `workers`.

    Args:
        stack: The walls, as an `(n, rows, cols)` array.
        starts: One cell for each maze, or a single one for all.
        costs: The cost of entering each cell, in the same shape.

    Returns:
        A float32 array of the stack's shape. Walls and cells out of reach are inf.

    Raises:
        MazeError: A start is outside its maze or on a wall, or the costs add up to more than float32 can hold.

    >>> cost_maps([[[0, 0, 0]], [[0, 1, 0]]], (0, 0)).tolist()
    [[[0.0, 1.0, 2.0]], [[0.0, inf, inf]]]
    """
    threads = as_thread_count(workers)
    if isinstance(stack, np.ndarray) and stack.ndim == 3 and not len(stack):
        return np.empty(stack.shape, np.float32)
    walls, prices = checked_arrays(stack, costs)
    cells = _checked_starts(starts, walls, prices)
    space = as_space(moves, parts_of(maze_in(walls, prices, 0)).terrain)
    gap = max(abs(step.offsets[0][0]) for step in space.steps)
    maps = allocate(walls.shape, np.float32, "A stack of cost maps")
    size = max(_CELLS_A_SHARE // ((walls.shape[1] + gap) * walls.shape[2]), 1)

    def fill(first: int) -> None:
        at = slice(first, first + size)
        if prices is not None or not space.is_classic or not active.small_step_maps(walls[at], cells[at], maps[at]):
            _fill(maps[at], walls[at], None if prices is None else prices[at], cells[at], moves, gap)

    map_on_threads(fill, range(0, len(walls), size), threads)
    return maps


def _checked_starts(starts: CellsLike, walls: Array, costs: Array | None) -> Array:
    cells = as_cell_array(starts, walls.shape[1:], "start", numbered="Pair")
    if len(cells) not in (1, len(walls)):
        raise MazeError(
            f"{count_text(len(walls), 'maze')} and {count_text(len(cells), 'start')}. "
            "Give one start for each maze, or a single one for all."
        )
    cells = np.broadcast_to(cells, (len(walls), 2))
    at = np.arange(len(walls)), *cells.T
    for index in np.flatnonzero((walls[at] != 0) | (costs is not None and np.isinf(costs[at])))[:1].tolist():
        maze = parts_of(maze_in(walls, costs, index))
        with prefixing_errors(f"Maze {index}: "):
            raise wall_error(maze, tuple(cells[index].tolist()), "start")
    return cells


def _fill(maps: Array, walls: Array, costs: Array | None, starts: Array, moves: MovesLike, gap: int) -> None:
    """One search serves all the mazes, one below another, with `gap` rows of wall between them."""
    count, rows, cols = walls.shape

    def as_one(stack: Array, dtype: type) -> Array:
        padded: Array = np.ones((count, rows + gap, cols), dtype)
        padded[:, :rows] = stack
        return padded.reshape(-1, cols)

    terrain = terrain_of(BitGrid.from_walls(as_one(walls, bool)), None if costs is None else as_one(costs, float))
    space, cells = as_space(moves, terrain), tuples(starts + np.arange(count)[:, None] * (rows + gap, 0))
    if costs is None and space.counts_steps:
        active.step_map(terrain, space, cells, None, steps := np.empty(terrain.shape, np.int32))
        maps[...] = steps.reshape(count, -1, cols)[:, :rows]
        np.minimum(bits := maps.view(np.uint32), _INFINITY, out=bits)  # as bits, -1 lies above infinity
        return
    active.cost_map(terrain, space, cells, np.inf, totals := np.empty(terrain.shape))
    try:
        with np.errstate(over="raise", under="raise"):
            maps[...] = totals.reshape(count, -1, cols)[:, :rows]
    except FloatingPointError:
        raise MazeError("The costs are beyond the range of float32. Scale them, or use cost_map.") from None
