"""Many paths on one maze."""

from __future__ import annotations

from itertools import chain
from typing import Literal

import numpy as np

from .._engines import active
from .._model.cells import as_cell_array, paired, tuples
from .._model.ends import End
from .._model.maze import MazeLike, Parts, parts_of
from .._model.moves import MovesLike, as_space
from .._model.route import Route
from .._model.terrain import Terrain
from .._model.world_space import Space
from .._support.errors import MazeError, message_of
from .._support.threads import map_on_threads
from .._support.types import Array, Cells, CellsLike
from .ends import wall_error
from .query import Query, as_thread_count, refusing_overflow, require_plain
from .regions import known_apart, known_regions, reachable
from .solve import nearest_route, route_for

# Small shares keep the threads evenly busy, and let one failed search spare the later ones.
_LARGEST_SHARE, _SHARES_A_THREAD = 32, 8


def solve_many(
    maze: MazeLike,
    starts: CellsLike,
    goals: CellsLike,
    *,
    moves: MovesLike = None,
    workers: int | None = None,
    fewest_turns: bool = False,
    nearest: bool = False,
    on_wall: Literal["raise", "none"] = "raise",
) -> list[Route | None]:
    """Solves each start with the goal at the same index, on threads: one a core, or at most `workers`.

    Args:
        starts, goals: As many of each, or a single one that serves every pair.
        fewest_turns, nearest: As in `solve`. With `nearest`, a goal may be on a wall.
        on_wall: With `"none"`, a pair with an end on a wall gives None instead of an error.

    Returns:
        What `solve` gives for each pair, in the order given.

    Raises:
        MazeError: The counts differ, or an end is outside the maze or on a wall. Every pair is checked before any
            is searched, and the message gives the pair's index.

    >>> [route and route.steps for route in solve_many([[0, 0, 1, 0]], (0, 0), [(0, 1), (0, 3)])]
    [1, None]
    """
    parts = parts_of(maze)
    terrain, space, threads = parts.terrain, as_space(moves, parts.terrain), as_thread_count(workers)
    if fewest_turns:
        require_plain(space, "fewest_turns")
    pairs, usable = _checked_pairs(parts, starts, goals, on_wall, goal_may_be_wall=nearest)
    firsts, lasts = (tuples(cells[usable]) for cells in pairs)
    size = max(1, min(_LARGEST_SHARE, len(firsts) // (_SHARES_A_THREAD * threads)))

    def solve_share(at: int) -> list[Route | None]:
        share = firsts[at : at + size], lasts[at : at + size]
        if not fewest_turns and not nearest:
            return _solve_pairs(terrain, space, *share)
        queries = (Query(terrain, space, End((start,)), End((goal,))) for start, goal in zip(*share, strict=True))
        return [(nearest_route if nearest else route_for)(query, bool(fewest_turns)) for query in queries]

    found = chain.from_iterable(map_on_threads(solve_share, range(0, len(firsts), size), threads))
    return list(found) if usable.all() else [next(found) if is_usable else None for is_usable in usable.tolist()]


def _checked_pairs(
    maze: Parts, starts: CellsLike, goals: CellsLike, on_wall: object, *, goal_may_be_wall: bool
) -> tuple[list[Array], Array]:
    """The starts and the goals, and for each pair whether it can be searched."""
    if not isinstance(on_wall, str) or on_wall not in ("raise", "none"):
        raise MazeError(f"on_wall is {on_wall!r:.60}. Choose 'raise' or 'none'.")
    grid, names = maze.terrain.open_cells, ("start", "goal")
    firsts, lasts = (
        as_cell_array(it, grid.shape, name, numbered=True) for it, name in zip((starts, goals), names, strict=True)
    )
    pairs = paired(firsts, lasts, names)
    blocked = ~np.column_stack([grid.are_open(pairs[0]), grid.are_open(pairs[1]) | bool(goal_may_be_wall)])
    if on_wall == "raise" and blocked.any():
        index, side = divmod(int(blocked.argmax()), 2)
        error = message_of(wall_error(maze, tuple(pairs[side][index].tolist()), names[side]))
        raise MazeError(f"Pair {index}: " + error + " With on_wall='none', such a pair gives None.")
    return pairs, ~(blocked[:, 0] | blocked[:, 1])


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
