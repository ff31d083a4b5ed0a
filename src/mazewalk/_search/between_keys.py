"""A search from key to key, for puzzles whose only state is the keys.

The starts, keys and doors are *places*. Plain searches find the cost of each *leg* between two, with the other doors
shut. The places then make a tiny maze with a link for each leg, which is solved as any puzzle is.
"""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from .._engines import active
from .._model.bitgrid import BitGrid
from .._model.cell_sets import CellSet, listed, open_ones
from .._model.graph import Graph
from .._model.key_bound import KeyBound, key_bound
from .._model.moves import as_space
from .._model.puzzle import PuzzleGraph, keys_that_matter
from .._model.route import Route, joined
from .._model.space import Space
from .._model.terrain import Terrain, terrain_of
from .._model.walker import Walker
from .._model.world import Named, World
from .._support.memory import allocate
from .._support.types import Array, Cell, Floats

_MOST_PLACES = 256
_CELLS_A_LEG, _GAIN = 20_000, 4  # a plain search takes as long as so many states, and one for every so many cells
_DEAREST = 1e100  # of a cell or a link; sums of dearer ones might overflow
_ROUNDING = 1e-13


def suits(terrain: Terrain, space: Space, starts: CellSet) -> bool:
    walker, world, cells = space.walker, space.world, math.prod(space.shape)
    assert walker
    if walker.turn_cost or walker.run or walker.slide or walker.break_walls:
        return False
    keys = keys_that_matter(world, walker.collect)
    places = len(starts) + sum(len(it) for _, it in keys + world.doors)
    if not keys or places > _MOST_PLACES or cells << len(keys) < places * (cells / _GAIN + _CELLS_A_LEG):
        return False
    dearest = 1 if terrain.costs is None else terrain.costs.max(where=~terrain.walls, initial=0)
    return max([dearest, *(link[2] for link in world.links if len(link) == 3)]) < _DEAREST and not _passes_a_door(
        terrain, space
    )


def _passes_a_door(terrain: Terrain, space: Space) -> bool:
    """Whether any diagonal does, so that it needs a key though it enters no door."""
    graph = Graph(terrain, space)
    for door in (cell for _, cells in space.world.doors for cell in cells if graph.is_open(cell)):
        for origin in filter(graph.is_open, space.origins(door)):
            landings = space.landings(origin)
            steps = (space.steps[code] for _, _, code in graph.moves(origin) if code < len(space.steps))
            if any(landings[side] == door for step in steps if step.open_sides for side in step.sides):
                return True
    return False


class BetweenKeys:
    def __init__(self, terrain: Terrain, space: Space, starts: CellSet, goals: CellSet) -> None:
        walker, world, floor = space.walker, space.world, terrain.open_cells
        assert walker
        self._space, self._walker, self._starts, self._goals = space, walker, listed(starts), goals
        self._rules, self._graph = PuzzleGraph(terrain, space), Graph(terrain, space)
        self._keys = {name: set(open_ones(it, floor)) for name, it in keys_that_matter(world, walker.collect)}
        self._doors = {name: set(open_ones(it, floor)) for name, it in world.doors}
        self._door_cells: set[Cell] = set().union(*self._doors.values())
        self._places = sorted(self._door_cells.union(starts, *self._keys.values()))
        plain = terrain.in_world(world._replace(keys=(), doors=()))
        self._shut = plain.with_changed_walls(self._array(self._door_cells), self._array(()))
        self._plain = as_space(replace(walker, collect=False), plain, or_puzzle=True)
        self._legs: dict[int, Floats] = {}

    def route(self) -> Route | None:
        if not self._outcome("")[1]:
            return None
        places = sorted(self._legs)  # those that may be reached
        legs = np.full((len(places) + 1,) * 2, np.inf)
        legs[:-1] = [self._legs[place][[*places, -1]] for place in places]
        numbers = {self._places[place]: number for number, place in enumerate(places)}
        keys, doors = (_renumbered(named, numbers) for named in (self._keys, self._doors))
        is_free = [cell not in self._door_cells for cell in numbers]
        links = tuple(((0, tail), (0, head), legs.item(tail, head)) for tail, head in _direct_legs(legs, is_free))
        # Its one step leads nowhere.
        tiny = terrain_of(
            BitGrid.from_walls(np.zeros((1, len(legs)), bool)), world=World(links=links, keys=keys, doors=doors)
        )
        space = Space(
            tiny.shape,
            tiny.world,
            as_space([(1, 0)], terrain_of(tiny.open_cells)).steps,
            Walker(collect=self._walker.collect),
        )
        starts = tuple((0, numbers[cell]) for cell in self._starts)
        found = active.puzzle_route(
            tiny, space, starts, ((0, len(places)),), self._bound(legs, World(keys=keys, doors=doors))
        )
        if found is None:
            return None
        stops = [(self._places[places[number]],) for number in found.cells[:-1, 1].tolist()]
        return joined([self._leg(first[0], last) for first, last in pairwise([*stops, self._goals])])

    def _bound(self, legs: Floats, tiny: World) -> KeyBound:
        """By the keys that lie in one place, and that no route can do without."""
        keys = {bit: key for bit, key in enumerate(keys_that_matter(tiny, self._walker.collect)) if len(key[1]) == 1}
        outcomes = {bit: self._outcome(name) for bit, (name, _) in keys.items()}
        places = {bit: keys[bit][1][0][1] for bit, (_, is_solved) in outcomes.items() if not is_solved}
        before = {
            bit: sum(1 << it for it in places if it != bit and keys[bit][0] not in outcomes[it][0]) for bit in places
        }
        return key_bound(legs, places, before)

    def _outcome(self, without: str) -> tuple[set[str], bool]:
        """The keys that can be had without that one, and whether the puzzle is then solved.

        It supposes that a place can always be reached again. One-way moves may forbid that, and then the search fails.
        """
        reached = {self._places.index(cell) for cell in self._starts}
        while True:
            cells = {self._places[place] for place in reached}
            held = {name for name, its_cells in self._keys.items() if its_cells & cells} - {without}
            shut: set[Cell] = set().union(*(its_cells for name, its_cells in self._doors.items() if name not in held))
            *is_near, has_goal = np.min([self._legs_from(place) for place in reached], axis=0) < np.inf
            more = {place for place, cell in enumerate(self._places) if is_near[place] and cell not in shut} - reached
            if not more:
                return held, bool(has_goal) and not (self._walker.collect and len(held) < len(self._keys))
            reached |= more

    def _legs_from(self, place: int) -> Floats:
        """To each place, and then to the closest goal."""
        if place not in self._legs:
            terrain, totals = (
                self._opened(cell := self._places[place]),
                allocate(self._space.shape, np.float64, "A cost map"),
            )
            (active.puzzle_map if self._plain.walker else active.cost_map)(
                terrain, self._plain, (cell,), math.inf, totals
            )
            self._legs[place] = np.array(
                [*(self._cost_into(it, totals) for it in self._places), totals[*self._array(self._goals).T].min()]
            )
        return self._legs[place]

    def _cost_into(self, cell: Cell, totals: Floats) -> float:
        moves = self._graph.moves_into(cell) if cell in self._door_cells else ()
        into_a_door = (totals[origin] + cost for origin, cost, _ in moves if not self._rules.is_too_steep(origin, cell))
        return float(min([totals[cell], *into_a_door]))

    def _leg(self, first: Cell, lasts: CellSet) -> Route:
        terrain = self._opened(first, *(() if lasts is self._goals else lasts))
        ends = (first,), open_ones(lasts, terrain.open_cells)
        plain = self._plain
        route = (
            active.puzzle_route(terrain, plain, *ends, None)
            if plain.walker
            else active.route(terrain, plain, *ends, False)
        )
        assert route
        return route

    def _opened(self, *cells: Cell) -> Terrain:
        doors = self._door_cells.intersection(cells)
        return self._shut.with_changed_walls(self._array(()), self._array(doors)) if doors else self._shut

    def _array(self, cells: Iterable[Cell]) -> Array:
        return np.array(list(cells), int).reshape(-1, len(self._space.shape))


def _renumbered(named: dict[str, set[Cell]], numbers: dict[Cell, int]) -> Named:
    sets = {name: tuple((0, numbers[cell]) for cell in sorted(cells & numbers.keys())) for name, cells in named.items()}
    return tuple((name, cells) for name, cells in sets.items() if cells)


def _direct_legs(legs: Floats, is_free: list[bool]) -> list[list[int]]:
    """Without those that are no cheaper than going by a place that needs no key. So no key is passed and left."""
    is_direct = (legs < np.inf) & ~np.eye(len(legs), dtype=bool)
    for place in np.flatnonzero(is_free):
        into, onward = legs[:, place, None], legs[place]
        is_direct &= ~((into + onward <= legs * (1 + _ROUNDING)) & (into < legs) & (onward < legs))
    direct: list[list[int]] = np.argwhere(is_direct).tolist()
    return direct
