"""The arguments of a search, checked."""

import math
import sys
from numbers import Real
from typing import NamedTuple

from .._model.ends import NO_END, End
from .._model.maze import MazeLike, parts_of
from .._model.moves import Moves, as_space
from .._model.route import Route
from .._model.space import Space
from .._model.terrain import Terrain
from .._support.errors import MazeError
from .ends import choose_ends, choose_start

# The engines stop adding here, since an infinite sum would read as a wall.
HIGHEST_COST = sys.float_info.max


class Query(NamedTuple):
    terrain: Terrain
    space: Space
    start: End
    goal: End


def path_query(
    maze: MazeLike, start: object, goal: object, moves: int | Moves = 4, *, goal_may_be_wall: bool = False
) -> Query:
    parts, space = parts_of(maze), as_space(moves)
    first, last = choose_ends(parts, start, goal, goal_may_be_wall=goal_may_be_wall)
    return Query(parts.terrain, space, first, last)


def map_query(maze: MazeLike, start: object, moves: int | Moves) -> Query:
    parts, space = parts_of(maze), as_space(moves)
    return Query(parts.terrain, space, choose_start(parts, start), NO_END)


def as_limit(limit: object) -> float:
    if limit is None:
        return math.inf
    if isinstance(limit, bool) or not isinstance(limit, Real) or not float(limit) >= 0:
        raise MazeError(f"The limit is {limit!r}. Give a number, 0 or more.")
    return float(limit)


def refusing_overflow(route: Route | None) -> Route | None:
    if route is not None and route.cost >= HIGHEST_COST:
        raise cost_overflow()
    return route


def cost_overflow() -> MazeError:
    return MazeError("The costs add up to more than a float can hold. Scale them down, and use inf for a wall.")
