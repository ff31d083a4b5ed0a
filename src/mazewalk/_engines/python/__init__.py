"""The plain Python engine. Start reading at breadth_first.py; this file only fits it to the interface."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import pairwise
from math import inf, prod

import numpy as np

from ..._model.bitgrid import BitGrid, Region
from ..._model.cell_sets import CellSet
from ..._model.cells import tuples
from ..._model.graph import Graph
from ..._model.moves import as_space
from ..._model.route import Route
from ..._model.space import Space
from ..._model.terrain import Terrain, terrain_of
from ..._model.tolerance import HIGHEST_COST, TOLERANCE
from ..._support import native
from ..._support.errors import warn
from ..._support.types import Array, Cell, Cells, Floats, Ints, Mask
from . import breadth_first, sight
from .agents import PlainPlanning
from .dijkstra import Moves, Search
from .puzzles import MOST_STATES as MOST_STATES
from .puzzles import puzzle_map as puzzle_map
from .puzzles import puzzle_route as puzzle_route
from .puzzles import puzzle_through as puzzle_through
from .spaces import Heading, Turns, WallRemoval
from .spanning_trees import carve as carve

_LARGE = 250_000  # cells; searching so many takes a noticeable part of a second


class PlainFlow:
    """A search backwards from the goals has left each cell its next one."""

    def __init__(self, search: Search[Cell], space: Space) -> None:
        self.search, self.space = search, space

    def advance(self, places: Array) -> Array | None:
        if ((places < 0) | (places >= self.space.shape)).any():
            return None
        moved = [self.search.ways_in.get(cell, [cell])[0] for cell in tuples(places)]
        return np.array(moved, np.int64).reshape(places.shape)

    def mended(self, before: Terrain, after: Terrain, limit: float, costs: Floats) -> None:
        """Mending changes no cost, so its twin is a new search."""

    def route(self, start: Cell, cost: float) -> Route:
        cells, codes = self.search.walk_back(start)
        return self.space.route(np.array(cells, np.int32).tobytes(), bytes(codes), cost)

    def spread_marks(self, marks: Ints) -> None:
        for cell, (next_cell, _) in self.search.ways_in.items():  # in order of cost, so the next cell has its mark
            marks[cell] = marks[next_cell]


@cache
def _warn_once() -> None:
    warn(f"This large search runs on the slow Python engine. For the fast one, {native.HOW_TO_BUILD}.")


def _graph(terrain: Terrain, space: Space) -> Graph:
    if prod(terrain.shape) >= _LARGE and not native.in_use and not native.choice:
        _warn_once()
    return Graph(terrain, space)


def _write(values: Mapping[Cell, float], out: Array, elsewhere: float) -> None:
    out.fill(elsewhere)
    for cell, value in values.items():
        out[cell] = value


def _searched(
    moves: Moves[Cell], starts: CellSet, limit: float = inf, goals: Collection[Cell] = (), wanted: int = 1
) -> Search[Cell]:
    """Every cell that costs no more than the limit, or than the `wanted` closest goals."""
    search = Search(moves, starts)
    for cell in search:
        if search.totals[cell] > limit * (1 + TOLERANCE):
            del search.totals[cell]
            search.ways_in.pop(cell)
            break
        if cell in goals and (wanted := wanted - 1) == 0:
            limit = search.totals[cell]
    return search


def _route_of(graph: Graph, cells: Sequence[Cell], codes: Sequence[int] | None = None) -> Route:
    """Without codes, each move is the cheapest between its two cells."""
    moves = [
        min((cost, code) for to, cost, code in graph.moves(cell) if to == entered and (not codes or code == codes[at]))
        for at, (cell, entered) in enumerate(pairwise(cells))
    ]
    cost = sum((cost for cost, _ in moves), 0.0)
    return graph.space.route(np.array(cells, np.int32).tobytes(), bytes(code for _, code in moves), cost)


def route(terrain: Terrain, space: Space, starts: CellSet, goals: CellSet, fewest_turns: bool) -> Route | None:
    graph = _graph(terrain, space)
    if space.is_classic and terrain.costs is None and not fewest_turns:
        path = breadth_first.shortest_path(graph.neighbours, starts, goals)
        return None if path is None else _route_of(graph, path)
    search = _searched(graph.moves, starts, goals=set(goals))
    if (goal := next((goal for goal in goals if goal in search.totals), None)) is None:
        return None
    if not fewest_turns or search.totals[goal] * (1 + TOLERANCE) > HIGHEST_COST:
        return _route_of(graph, search.walk_back(goal)[0][::-1])
    back, ends = Search(Turns(graph, search.totals, goal).moves, [Heading(goal)]), set(starts)
    nodes, codes = back.walk_back(next(node for node in back if node.cell in ends))
    return _route_of(graph, [node.cell for node in nodes], codes)


def array_route(walls: Array, start: Cell, goal: Cell) -> Route | None:
    terrain = terrain_of(BitGrid.from_walls(walls))
    return route(terrain, as_space(None, terrain), (start,), (goal,), False)


def routes(terrain: Terrain, space: Space, starts: Cells, goals: Cells) -> list[Route | None]:
    return [route(terrain, space, (start,), (goal,), False) for start, goal in zip(starts, goals, strict=True)]


def stack_routes(walls: Array, costs: Floats | None, space: Space, ends: Ints) -> list[Route | None]:
    terrains = (terrain_of(BitGrid.from_walls(it), None if costs is None else costs[at]) for at, it in enumerate(walls))
    pairs = zip(terrains, map(tuples, ends), strict=True)
    return [route(terrain, space, (start,), (goal,), False) for terrain, (start, goal) in pairs]


def make_index(terrain: Terrain, space: Space) -> None:
    """An index changes no cost, so its twin is the plain search."""


def is_indexed(terrain: Terrain, space: Space) -> bool:
    return False


def step_map(terrain: Terrain, space: Space, starts: CellSet, limit: int | None, out: Ints) -> None:
    _write(
        breadth_first.spread(_graph(terrain, space).neighbours, starts, (), inf if limit is None else limit), out, -1
    )


def small_step_maps(walls: Array, starts: Array, out: Array) -> bool:
    """It changes no answer, so its twin is `step_map`."""
    return False


def cost_map(
    terrain: Terrain, space: Space, starts: CellSet, limit: float, out: Floats, backwards: bool = False
) -> None:
    graph = _graph(terrain, space)
    _write(_searched(graph.moves_into if backwards else graph.moves, starts, limit).totals, out, inf)


def flow(terrain: Terrain, space: Space, goals: CellSet, limit: float, out: Floats) -> PlainFlow:
    search = _searched(_graph(terrain, space).moves_into, goals, limit)
    _write(search.totals, out, inf)
    return PlainFlow(search, space)


def costs_at(terrain: Terrain, space: Space, ends: CellSet, targets: Cells, backwards: bool) -> Floats:
    graph, goals = _graph(terrain, space), set(targets)
    totals = _searched(graph.moves_into if backwards else graph.moves, ends, inf, goals, len(goals)).totals
    return np.array([totals.get(target, inf) for target in targets])


def plan_together(terrain: Terrain, space: Space, starts: Cells, goals: Cells, seed: int) -> PlainPlanning | None:
    planning = PlainPlanning(_graph(terrain, space), starts, goals, seed)
    return planning if planning.find() else None


def visible(terrain: Terrain, firsts: Array, lasts: Array) -> Mask:
    pairs = zip(tuples(firsts), tuples(lasts), strict=True)
    return np.array([sight.is_visible(terrain.walls, *pair) for pair in pairs], bool)


def smooth(terrain: Terrain, path: Ints) -> Ints | None:
    if (path >= terrain.shape).any() or not terrain.open_cells.are_open(path).all():
        return None
    return np.array(sight.waypoints(terrain.walls, terrain.costs, tuples(path), terrain.world.pitch), np.int32)


def region(terrain: Terrain, space: Space, starts: CellSet) -> Region:
    reached = breadth_first.spread(_graph(terrain, space).neighbours, starts)
    walls = np.empty(terrain.shape, bool)
    _write(dict.fromkeys(reached, False), walls, True)
    return Region(0, BitGrid.from_walls(walls).data, len(reached))


def walls_to_remove(terrain: Terrain, space: Space, starts: CellSet, goals: CellSet, keep_posts: bool) -> Ints:
    removal = WallRemoval(_graph(terrain, space.fewest_steps), set(goals), keep_posts)
    search = Search(removal.moves, starts)
    cells, codes = search.walk_back(next((cell for cell in search if cell in removal.goals), starts[0]))
    moves = zip(cells[1:], codes, cells, strict=False)
    walls = dict.fromkeys(wall for move in reversed([*moves]) for wall in removal.walls_of(*move))
    return np.array([*walls], np.int32).reshape(-1, len(terrain.shape))
