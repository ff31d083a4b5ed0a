"""Many paths on one maze."""

import os
import threading
from numbers import Integral

import numpy as np

from .._engines import active
from .._support import progress
from .._support.errors import MazeError
from .._support.types import Cells, CellsLike
from .._support.wording import count_text
from .._values.cells import as_cell_array, tuples
from .._values.maze import Maze, MazeLike, as_maze
from .._values.moves import Moves, Rules, as_rules
from .._values.route import Route
from .ends import wall_error
from .regions import known_apart, reachable
from .solving import checked

_LARGEST_SHARE = 32


class _Abandoned(Exception):
    """Ends a worker's search once nobody waits for it."""


def solve_many(
    maze: MazeLike, starts: CellsLike, goals: CellsLike, *, moves: int | Moves = 4, workers: int | None = None
) -> list[Route | None]:
    """What `solve` gives for each start and the goal at the same index.

    Every pair is checked before any is searched. `workers` is the number of threads: by default, one a core.

    >>> [route and route.steps for route in solve_many([[0, 0, 1, 0]], [(0, 0), (0, 0)], [(0, 1), (0, 3)])]
    [1, None]
    """
    grid, rules, threads = as_maze(maze), as_rules(moves), _thread_count(workers)
    firsts, lasts = _checked_pairs(grid, starts, goals)
    size = max(1, min(_LARGEST_SHARE, len(firsts) // (8 * threads)))
    shares = [(firsts[at : at + size], lasts[at : at + size]) for at in range(0, len(firsts), size)]
    if threads == 1 or len(shares) < 2:
        return [route for share in shares for route in _solve_share(grid, *share, rules)]

    from concurrent.futures import ThreadPoolExecutor

    abandoned = threading.Event()

    def stop_if_abandoned(_: int) -> None:
        if abandoned.is_set():
            raise _Abandoned

    def work(share: tuple[Cells, Cells]) -> list[Route | None]:
        with progress.listening(stop_if_abandoned):
            return _solve_share(grid, *share, rules)

    pool = ThreadPoolExecutor(min(threads, len(shares)))
    try:
        return [route for routes in pool.map(work, shares) for route in routes]
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)


def _thread_count(workers: object) -> int:
    if workers is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if isinstance(workers, bool) or not isinstance(workers, Integral) or int(workers) < 1:
        raise MazeError(f"workers is {workers!r}. Give a whole number, 1 or more.")
    return int(workers)


def _checked_pairs(maze: Maze, starts: CellsLike, goals: CellsLike) -> tuple[Cells, Cells]:
    firsts = as_cell_array(starts, maze.shape, "start", numbered=True)
    lasts = as_cell_array(goals, maze.shape, "goal", numbered=True)
    if len(firsts) != len(lasts):
        raise MazeError(
            f"{count_text(len(firsts), 'start')} and {count_text(len(lasts), 'goal')}. Give one goal for each start."
        )
    blocked = ~np.column_stack([maze._grid.are_open(firsts), maze._grid.are_open(lasts)])
    if blocked.any():
        index, is_goal = divmod(int(blocked.argmax()), 2)
        row, col = (lasts if is_goal else firsts)[index].tolist()
        raise MazeError(f"Pair {index}: {wall_error(maze, (row, col), 'goal' if is_goal else 'start')}")
    return tuples(firsts), tuples(lasts)


def _solve_share(maze: Maze, starts: Cells, goals: Cells, rules: Rules) -> list[Route | None]:
    routes: list[Route | None] = [None] * len(starts)
    hopeful = [at for at in range(len(starts)) if not known_apart(maze, (starts[at],), (goals[at],), rules)]
    if hopeful:
        found = active.routes(maze, tuple(starts[at] for at in hopeful), tuple(goals[at] for at in hopeful), rules)
        for at, route in zip(hopeful, found, strict=True):
            routes[at] = checked(route)
            if route is None:
                reachable(maze, (starts[at],), rules)
    return routes
