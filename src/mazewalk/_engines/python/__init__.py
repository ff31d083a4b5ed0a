"""The plain Python engine. Start reading at breadth_first.py; this file only fits it to the interface."""

import sys
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from math import inf

import numpy as np

from ..._support import native
from ..._support.errors import warn
from ..._support.types import Array, Cell, Cells, Floats, Ints
from ..._values.bitgrid import BitGrid, Region
from ..._values.maze import Maze
from ..._values.moves import FOUR, TOLERANCE, Rules
from ..._values.route import Route
from . import breadth_first, cheapest
from .breach import fewest_walls
from .carving import carve
from .turns import straightest_path

__all__ = ["array_route", "carve", "cost_map", "region", "route", "routes", "step_map", "walls_to_remove"]

_LARGE = 250_000


@cache
def _warn_once() -> None:
    warn(f"This large search runs on the slow Python engine. For the fast one, {native.HOW_TO_BUILD}.")


def _open_cells(maze: Maze) -> breadth_first.OpenCells:
    if "rows" not in maze._cache:
        if maze.shape[0] * maze.shape[1] >= _LARGE and not native.in_use and not native.choice:
            _warn_once()
        maze._cache["rows"] = [row.tobytes() for row in np.pad(maze._grid.unpack(), (0, 1))]
    rows: list[bytes] = maze._cache["rows"]
    return rows


def _write(values: Mapping[Cell, float], out: Array, elsewhere: float) -> None:
    out.fill(elsewhere)
    for cell, value in values.items():
        out[cell] = value


def _cheapest_path(terrain: cheapest.Terrain, starts: Cells, goals: Cells, straight: bool) -> list[Cell] | None:
    totals, parents = cheapest.spread(terrain, starts, set(goals))
    goal = next((goal for goal in goals if goal in totals), None)
    if goal is None:
        return None
    if straight and totals[goal] * (1 + TOLERANCE) <= sys.float_info.max:
        return straightest_path(terrain, totals, goal)
    return cheapest.walk_back(parents, goal)


def route(maze: Maze, starts: Cells, goals: Cells, rules: Rules, fewest_turns: bool) -> Route | None:
    terrain = cheapest.Terrain(_open_cells(maze), maze._costs, rules)
    if rules == FOUR and terrain.costs is None and not fewest_turns:
        path = breadth_first.shortest_path(terrain.is_open, starts, goals)
    else:
        path = _cheapest_path(terrain, starts, goals, fewest_turns)
    if path is None:
        return None
    cost = sum((terrain.cost(*move) for move in pairwise(path)), 0.0)
    return Route(np.array(path, np.int32).tobytes(), cost)


def array_route(walls: Array, start: Cell, goal: Cell) -> Route | None:
    return route(Maze(walls), (start,), (goal,), FOUR, False)


def routes(maze: Maze, starts: Cells, goals: Cells, rules: Rules) -> list[Route | None]:
    return [route(maze, (start,), (goal,), rules, False) for start, goal in zip(starts, goals, strict=True)]


def step_map(maze: Maze, starts: Cells, rules: Rules, limit: int | None, out: Ints) -> None:
    _write(breadth_first.spread(_open_cells(maze), starts, (), rules, inf if limit is None else limit), out, -1)


def cost_map(maze: Maze, starts: Cells, rules: Rules, limit: float, out: Floats) -> None:
    totals, _ = cheapest.spread(cheapest.Terrain(_open_cells(maze), maze._costs, rules), starts, (), limit)
    _write(totals, out, inf)


def region(maze: Maze, starts: Cells, rules: Rules) -> Region:
    reached = breadth_first.spread(_open_cells(maze), starts, (), rules)
    walls = np.empty(maze.shape, bool)
    _write(dict.fromkeys(reached, False), walls, True)
    return Region(0, BitGrid.from_walls(walls).data, len(reached))


def walls_to_remove(maze: Maze, starts: Cells, goals: Cells, rules: Rules, keep_posts: bool) -> Sequence[Cell]:
    return fewest_walls(_open_cells(maze), maze.shape, starts, set(goals), rules.squeezes, keep_posts)
