"""Many paths: on one maze, or one on each of many mazes."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence, ValuesView
from contextlib import closing
from itertools import chain
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from .._model.maze import MazeLike, Parts, as_maze, parts_of
from .._model.moves import MovesLike, as_space
from .._model.route import Route
from .._support.cluster import Cluster
from .._support.errors import MazeError
from .._support.threads import map_on_threads
from .._support.types import Array, CellsLike
from .pairs import Options, as_pairs, solve_pairs, usable_pairs
from .query import as_thread_count
from .stacks import Stack, checked_several, is_several, solve_each

# Small shares keep the threads evenly busy, and let one failed search spare the later ones.
_SHARES_A_THREAD, _MOST_PAIRS = 8, 32
_MOST_CELLS = 1 << 18  # of a stack: a share and its paths then stay in the cache
_CLUSTER_GAIN = 16  # sending a share takes milliseconds, so there they are larger


def solve_many(
    maze: MazeLike | Sequence[MazeLike],
    starts: CellsLike,
    goals: CellsLike,
    *,
    moves: MovesLike = None,
    workers: int | None = None,
    fewest_turns: bool = False,
    nearest: bool = False,
    on_wall: Literal["raise", "none"] = "raise",
    costs: ArrayLike | None = None,
    cluster: Any = None,
) -> list[Route | None]:
    """Solves each start with the goal at the same index, on threads: one a core, or at most `workers`.

    Args:
        maze: One maze for every pair. Or one for each, as an `(n, rows, cols)` array or a sequence of mazes.
        starts, goals: As many of each, or a single one that serves every pair.
        fewest_turns, nearest: As in `solve`. With `nearest`, a goal may be on a wall.
        on_wall: With `"none"`, a pair with an end on a wall gives None instead of an error.
        costs: For an array of walls, the cost of entering each cell, in the same shape.
        cluster: A Dask `Client`, whose workers then search instead of the threads.

    Returns:
        What `solve` gives for each pair, in the order given.

    Raises:
        MazeError: The counts differ, or an end is outside the maze or on a wall. Every pair is checked before any
            is searched, and the message gives the pair's index.

    >>> [route and route.steps for route in solve_many([[0, 0, 1, 0]], (0, 0), [(0, 1), (0, 3)])]
    [1, None]
    >>> [route and route.steps for route in solve_many([[[0, 0, 0]], [[0, 1, 0]]], (0, 0), (0, 2))]
    [2, None]
    """
    if not isinstance(on_wall, str) or on_wall not in ("raise", "none"):
        raise MazeError(f"on_wall is {on_wall!r:.60}. Choose 'raise' or 'none'.")
    if cluster is not None and workers is not None:
        raise MazeError("workers counts this machine's threads, and a cluster has its own. Give only one of the two.")
    options = Options(moves, bool(fewest_turns), bool(nearest), on_wall == "none")
    if cluster is None or isinstance(cluster, Cluster):
        return _solve(maze, costs, starts, goals, options, cluster or as_thread_count(workers))
    with closing(Cluster(cluster)) as ours:
        return _solve(maze, costs, starts, goals, options, ours)


def _solve(
    maze: Any, costs: ArrayLike | None, starts: CellsLike, goals: CellsLike, options: Options, pool: Cluster | int
) -> list[Route | None]:
    if isinstance(maze, Iterator | ValuesView):
        maze = list(maze)
    if is_several(maze):
        mazes, usable = checked_several(maze, costs, starts, goals, options)
        most = _MOST_CELLS // math.prod(mazes.walls.shape[1:]) if isinstance(mazes, Stack) else _MOST_PAIRS
        return _in_shares(solve_each, None, mazes.part, usable, most, pool)
    parts = _with_costs(maze, costs)
    as_space(options.moves, parts.terrain, or_puzzle=True)
    pairs = as_pairs(parts.frame.indices(starts, "start"), parts.frame.indices(goals, "goal"), parts.terrain.shape)
    usable = usable_pairs(parts, pairs, options)
    return _in_shares(solve_pairs, parts.terrain, lambda at: (pairs[at], options), usable, _MOST_PAIRS, pool)


def _with_costs(given: MazeLike, costs: ArrayLike | None) -> Parts:
    maze = as_maze(given)
    if costs is not None and maze.costs is not None:
        raise MazeError("The maze has costs of its own. Leave out costs, or change them with replace.")
    return parts_of(maze if costs is None else maze.replace(costs=costs))


def _in_shares(
    work: Callable[[Any, Any], list[Route | None]],
    common: object,
    share_of: Callable[[Array], object],
    usable: Array,
    most: int,
    pool: Cluster | int,
) -> list[Route | None]:
    """Calls `work(common, share)` for runs of at most so many of the usable pairs. The others give None."""
    threads, most = (pool, most) if isinstance(pool, int) else (pool.threads, _CLUSTER_GAIN * most)
    chosen = np.flatnonzero(usable)
    size = max(1, min(most, len(chosen) // (_SHARES_A_THREAD * threads)))
    runs = [chosen[at : at + size] for at in range(0, len(chosen), size)]
    if isinstance(pool, int):
        found = chain.from_iterable(map_on_threads(lambda run: work(common, share_of(run)), runs, threads))
    else:
        found = chain.from_iterable(pool.map(work, common, map(share_of, runs)))
    return list(found) if usable.all() else [next(found) if is_usable else None for is_usable in usable.tolist()]
