"""Many paths on one maze."""

from __future__ import annotations

from numbers import Integral

import numpy as np

from .._engines import active
from .._model.cells import as_cell_array, tuples
from .._model.maze import MazeLike, Parts, parts_of
from .._model.moves import MovesLike, as_space
from .._model.route import Route
from .._model.terrain import Terrain
from .._model.world_space import Space
from .._support.errors import MazeError, message_of
from .._support.threads import core_count, map_on_threads
from .._support.types import Cells, CellsLike
from .._support.wording import count_text
from .ends import wall_error
from .query import refusing_overflow
from .regions import known_apart, known_regions, reachable

# Small shares keep the threads evenly busy, and let one failed search spare the later ones.
_LARGEST_SHARE, _SHARES_A_THREAD = 32, 8


def solve_many(
    maze: MazeLike, starts: CellsLike, goals: CellsLike, *, moves: MovesLike = None, workers: int | None = None
) -> list[Route | None]:
    """Solves each start with the goal at the same index, on threads: one a core, or at most `workers`.

    Returns:
        What `solve` gives for each pair, in the order given.

    Raises:
        MazeError: The counts differ, or an end is outside the maze or on a wall. Every pair is checked before any
            is searched, and the message gives the pair's index.

    >>> [route and route.steps for route in solve_many([[0, 0, 1, 0]], [(0, 0), (0, 0)], [(0, 1), (0, 3)])]
    [1, None]
    """
    parts = parts_of(maze)
    space, threads = as_space(moves, parts.terrain), _thread_count(workers)
    firsts, lasts = _checked_pairs(parts, starts, goals)
    size = max(1, min(_LARGEST_SHARE, len(firsts) // (_SHARES_A_THREAD * threads)))

    def solve_share(at: int) -> list[Route | None]:
        return _solve_pairs(parts.terrain, space, firsts[at : at + size], lasts[at : at + size])

    return [route for routes in map_on_threads(solve_share, range(0, len(firsts), size), threads) for route in routes]


def _thread_count(workers: object) -> int:
    if workers is None:
        return core_count()
    if isinstance(workers, bool) or not isinstance(workers, Integral) or int(workers) < 1:
        raise MazeError(f"workers is {workers!r}. Give a whole number, 1 or more.")
    return min(int(workers), core_count())


def _checked_pairs(maze: Parts, starts: CellsLike, goals: CellsLike) -> tuple[Cells, Cells]:
    grid = maze.terrain.open_cells
    firsts = as_cell_array(starts, grid.shape, "start", numbered=True)
    lasts = as_cell_array(goals, grid.shape, "goal", numbered=True)
    if len(firsts) != len(lasts):
        raise MazeError(
            f"{count_text(len(firsts), 'start')} and {count_text(len(lasts), 'goal')}. Give one goal for each start."
        )
    blocked = ~np.column_stack([grid.are_open(firsts), grid.are_open(lasts)])
    if blocked.any():
        index, is_goal = divmod(int(blocked.argmax()), 2)
        cell = tuple((lasts if is_goal else firsts)[index].tolist())
        raise MazeError(f"Pair {index}: " + message_of(wall_error(maze, cell, "goal" if is_goal else "start")))
    return tuples(firsts), tuples(lasts)


def _solve_pairs(terrain: Terrain, space: Space, starts: Cells, goals: Cells) -> list[Route | None]:
    routes: list[Route | None] = [None] * len(starts)
    unknown = list(range(len(starts)))
    if known_regions(terrain, space):
        unknown = [at for at in unknown if not known_apart(terrain, space, (starts[at],), (goals[at],))]
        starts, goals = tuple(starts[at] for at in unknown), tuple(goals[at] for at in unknown)
    found = active.routes(terrain, space, starts, goals) if unknown else []
    for at, start, route in zip(unknown, starts, found, strict=True):
        routes[at] = refusing_overflow(route)
        if route is None and space.is_symmetric:
            reachable(terrain, space, (start,))
    return routes
