"""The plain Python engine. Start reading at breadth_first.py; this file only fits it to the interface."""

import sys
from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from math import inf, prod

import numpy as np

from ..._model.bitgrid import BitGrid, Region
from ..._model.cell_sets import CellSet
from ..._model.cells import tuples
from ..._model.route import Route
from ..._model.space import FOUR_WAY, OpenRows, SquareSpace, open_rows
from ..._model.terrain import TOLERANCE, Terrain, terrain_of
from ..._model.world_space import Space, WorldSpace
from ..._support import native
from ..._support.errors import warn
from ..._support.types import Array, Cell, Cells, Floats, Ints, Mask
from . import breadth_first, cheapest, sight
from .breach import fewest_walls, fewest_walls_in_world
from .carving import carve
from .closest import closest_open
from .flow import Backwards, PlainFlow
from .turns import straightest_path

__all__ = [
    "array_route",
    "carve",
    "closest_open",
    "cost_map",
    "costs_at",
    "flow",
    "is_indexed",
    "make_index",
    "region",
    "route",
    "routes",
    "smooth",
    "stack_routes",
    "step_map",
    "visible",
    "walls_to_remove",
]

_LARGE = 250_000  # cells; searching so many takes a noticeable part of a second


@cache
def _warn_once() -> None:
    warn(f"This large search runs on the slow Python engine. For the fast one, {native.HOW_TO_BUILD}.")


def _open_rows(terrain: Terrain) -> OpenRows:
    if terrain.prepared.open_rows is None:
        if prod(terrain.shape) >= _LARGE and not native.in_use and not native.choice:
            _warn_once()
        terrain.prepared.open_rows = open_rows(terrain.open_cells)
    return terrain.prepared.open_rows


def _write(values: Mapping[Cell, float], out: Array, elsewhere: float) -> None:
    out.fill(elsewhere)
    for cell, value in values.items():
        out[cell] = value


def _cheapest_path(graph: cheapest.Graph, starts: CellSet, goals: CellSet, fewest_turns: bool) -> list[Cell] | None:
    totals, parents = cheapest.spread(graph, starts, set(goals))
    goal = next((goal for goal in goals if goal in totals), None)
    if goal is None:
        return None
    if fewest_turns and totals[goal] * (1 + TOLERANCE) <= sys.float_info.max:
        return straightest_path(graph, totals, goal)
    return cheapest.walk_back(parents, goal)


def route(terrain: Terrain, space: Space, starts: CellSet, goals: CellSet, fewest_turns: bool) -> Route | None:
    graph = cheapest.Graph(_open_rows(terrain), terrain.costs, space)
    if space == FOUR_WAY and terrain.costs is None and not fewest_turns:
        path = breadth_first.shortest_path(graph.is_open, space, starts, goals)
    else:
        path = _cheapest_path(graph, starts, goals, fewest_turns)
    if path is None:
        return None
    moves = [graph.cheapest_move(*pair) for pair in pairwise(path)]
    cells, cost = np.array(path, np.int32).tobytes(), sum((cost for cost, _ in moves), 0.0)
    if isinstance(space, WorldSpace):
        return space.route(cells, cost, bytes(code for _, code in moves))
    return Route(cells, cost)


def array_route(walls: Array, start: Cell, goal: Cell) -> Route | None:
    return route(terrain_of(BitGrid.from_walls(walls)), FOUR_WAY, (start,), (goal,), False)


def routes(terrain: Terrain, space: Space, starts: Cells, goals: Cells) -> list[Route | None]:
    return [route(terrain, space, (start,), (goal,), False) for start, goal in zip(starts, goals, strict=True)]


def stack_routes(walls: Array, costs: Floats | None, space: SquareSpace, ends: Ints) -> list[Route | None]:
    return [
        route(
            terrain_of(BitGrid.from_walls(walls[at]), None if costs is None else costs[at]),
            space,
            (start,),
            (goal,),
            False,
        )
        for at, (start, goal) in enumerate(map(tuples, ends))
    ]


def make_index(terrain: Terrain, space: Space) -> None:
    """An index changes no cost, so its twin is the plain search."""


def is_indexed(terrain: Terrain, space: Space) -> bool:
    return False


def step_map(terrain: Terrain, space: Space, starts: CellSet, limit: int | None, out: Ints) -> None:
    _write(breadth_first.spread(_open_rows(terrain), space, starts, (), inf if limit is None else limit), out, -1)


def cost_map(terrain: Terrain, space: Space, starts: CellSet, limit: float, out: Floats) -> None:
    totals, _ = cheapest.spread(cheapest.Graph(_open_rows(terrain), terrain.costs, space), starts, (), limit)
    _write(totals, out, inf)


def flow(terrain: Terrain, space: Space, goals: CellSet, limit: float, out: Floats) -> PlainFlow:
    graph = Backwards(_open_rows(terrain), terrain.costs, space)
    totals, next_cells = cheapest.spread(graph, goals, (), limit)
    _write(totals, out, inf)
    return PlainFlow(graph, next_cells | dict(zip(goals, goals, strict=True)), terrain.shape)


def costs_at(terrain: Terrain, space: Space, ends: CellSet, targets: Cells, backwards: bool) -> Floats:
    graph = (Backwards if backwards else cheapest.Graph)(_open_rows(terrain), terrain.costs, space)
    totals, _ = cheapest.spread(graph, ends, set(targets), wanted=len(set(targets)))
    return np.array([totals.get(target, inf) for target in targets])


def visible(terrain: Terrain, firsts: Array, lasts: Array) -> Mask:
    pairs = zip(tuples(firsts), tuples(lasts), strict=True)
    return np.array([sight.is_visible(_open_rows(terrain), *pair) for pair in pairs], bool)


def smooth(terrain: Terrain, path: Ints) -> Ints | None:
    if (path >= terrain.shape).any() or not terrain.open_cells.are_open(path).all():
        return None
    return np.array(sight.waypoints(_open_rows(terrain), terrain.costs, tuples(path), terrain.world.pitch), np.int32)


def region(terrain: Terrain, space: Space, starts: CellSet) -> Region:
    reached = breadth_first.spread(_open_rows(terrain), space, starts)
    walls = np.empty(terrain.shape, bool)
    _write(dict.fromkeys(reached, False), walls, True)
    return Region(0, BitGrid.from_walls(walls).data, len(reached))


def walls_to_remove(terrain: Terrain, space: Space, starts: CellSet, goals: CellSet, keep_posts: bool) -> Ints:
    is_open = _open_rows(terrain)
    if isinstance(space, WorldSpace):
        walls = fewest_walls_in_world(is_open, space, starts, set(goals))
    else:
        walls = fewest_walls(is_open, terrain.shape, starts, set(goals), space.joins_corners, keep_posts)
    return np.array(walls, np.int32).reshape(-1, len(terrain.shape))
