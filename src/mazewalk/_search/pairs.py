"""Many pairs of ends on one terrain."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .._engines import active
from .._model.cells import as_cell_array, paired, tuples
from .._model.ends import End
from .._model.maze import Parts
from .._model.moves import MovesLike, as_space
from .._model.route import Route
from .._model.space import Space
from .._model.terrain import Terrain
from .._support.errors import MazeError, message_of
from .._support.types import Array, Cell, Cells, CellsLike, Mask, Shape
from .ends import wall_error
from .query import Query, refusing_overflow
from .regions import known_apart, known_regions, reachable
from .solve import nearest_route, route_for

END_NAMES = ("start", "goal")


class Options(NamedTuple):
    """The keywords of `solve_many` that each pair needs."""

    moves: MovesLike
    fewest_turns: bool
    nearest: bool
    skips_walls: bool


def as_pairs(starts: CellsLike, goals: CellsLike, shape: Shape) -> Array:
    """An (n, 2, axes) array."""
    firsts, lasts = (
        as_cell_array(it, shape, name, numbered="Pair") for it, name in zip((starts, goals), END_NAMES, strict=True)
    )
    return np.stack(paired(firsts, lasts, END_NAMES), axis=1)


def first_on_a_wall(are_walls: Mask, options: Options) -> tuple[Mask, tuple[int, int] | None]:
    """For an (n, 2) mask of the ends: which pairs can be searched, and the pair and side to complain of, if any."""
    blocked = are_walls & [True, not options.nearest]
    fault = divmod(int(blocked.argmax()), 2) if not options.skips_walls and blocked.any() else None
    return ~(blocked[:, 0] | blocked[:, 1]), fault


def pair_on_a_wall(maze: Parts, index: int, side: int, cell: Cell) -> MazeError:
    error = message_of(wall_error(maze, cell, END_NAMES[side]))
    return MazeError(f"Pair {index}: " + error + " With on_wall='none', such a pair gives None.")


def usable_pairs(maze: Parts, pairs: Array, options: Options) -> Mask:
    are_open = maze.terrain.open_cells.are_open(pairs.reshape(-1, pairs.shape[2])).reshape(-1, 2)
    usable, fault = first_on_a_wall(~are_open, options)
    if fault:
        raise pair_on_a_wall(maze, *fault, tuple(pairs[fault].tolist()))
    return usable


def solve_pairs(terrain: Terrain, share: tuple[Array, Options]) -> list[Route | None]:
    pairs, options = share
    space, starts, goals = as_space(options.moves, terrain, or_puzzle=True), tuples(pairs[:, 0]), tuples(pairs[:, 1])
    if not (options.fewest_turns or options.nearest or space.walker):
        return _plain_routes(terrain, space, starts, goals)
    queries = (Query(terrain, space, End((start,)), End((goal,))) for start, goal in zip(starts, goals, strict=True))
    return [(nearest_route if options.nearest else route_for)(query, options.fewest_turns) for query in queries]


def _plain_routes(terrain: Terrain, space: Space, starts: Cells, goals: Cells) -> list[Route | None]:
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
