"""The arguments of a search, checked."""

import math
from numbers import Integral, Real
from typing import NamedTuple

from .._model.ends import NO_END, End
from .._model.maze import MazeLike, parts_of
from .._model.moves import MovesLike, as_space
from .._model.route import Route
from .._model.space import Space
from .._model.terrain import Terrain
from .._model.tolerance import HIGHEST_COST, TOLERANCE
from .._model.world import PLAIN, World
from .._support.errors import MazeError
from .._support.threads import core_count
from .._support.types import Floats
from .ends import choose_ends, choose_start


class Query(NamedTuple):
    terrain: Terrain
    space: Space
    start: End
    goal: End


def path_query(
    maze: MazeLike,
    start: object,
    goal: object,
    moves: MovesLike = None,
    *,
    goal_may_be_wall: bool = False,
    or_puzzle: bool = False,
) -> Query:
    parts = parts_of(maze)
    space = as_space(moves, parts.terrain, or_puzzle=or_puzzle)
    first, last = choose_ends(parts, start, goal, goal_may_be_wall=goal_may_be_wall)
    return Query(parts.terrain, space, first, last)


def map_query(maze: MazeLike, start: object, moves: MovesLike, *, or_puzzle: bool = False) -> Query:
    parts = parts_of(maze)
    space = as_space(moves, parts.terrain, or_puzzle=or_puzzle)
    return Query(parts.terrain, space, choose_start(parts, start), NO_END)


def require_plain(world: World, what: str) -> None:
    if world is not PLAIN:
        cause = f"a {world.grid} grid" if world.grid != "square" else " and ".join(world.keywords())
        raise MazeError(f"{what} is for plain square grids, and this maze has {cause}. Solve it without that.")


def as_limit(limit: object) -> float:
    if limit is None:
        return math.inf
    if isinstance(limit, bool) or not isinstance(limit, Real) or not float(limit) >= 0:
        raise MazeError(f"The limit is {limit!r}. Give a number, 0 or more.")
    return float(limit)


def whole_number(value: object, name: str, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise MazeError(f"The {name} is {value!r}. Give a whole number, {least} or more.")
    return int(value)


def as_thread_count(workers: object) -> int:
    if workers is None:
        return core_count()
    if isinstance(workers, bool) or not isinstance(workers, Integral) or int(workers) < 1:
        raise MazeError(f"workers is {workers!r}. Give a whole number, 1 or more.")
    return min(int(workers), core_count())


def refusing_overflow(route: Route | None) -> Route | None:
    if route is not None and route.cost >= HIGHEST_COST:
        raise cost_overflow()
    return route


def refusing_overflow_in(
    totals: Floats, terrain: Terrain, limit: float = math.inf, *, has_turns: bool = False
) -> Floats:
    has_prices = terrain.costs is not None or bool(terrain.world.links) or has_turns
    if has_prices and limit * (1 + TOLERANCE) >= HIGHEST_COST and (totals == HIGHEST_COST).any():
        raise cost_overflow()
    return totals


def cost_overflow() -> MazeError:
    return MazeError("The costs add up to more than a float can hold. Scale them down, and use inf for a wall.")
