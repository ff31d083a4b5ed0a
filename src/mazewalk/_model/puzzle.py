"""A puzzle as a graph of states, one step at a time. It also says why a move is not allowed."""

import math
from collections.abc import Container, Iterator
from typing import NamedTuple, TypeAlias

from .._support.types import Cell
from .._support.wording import count_text, number_text, quoted
from .cell_sets import CellMask
from .cells import tuples
from .route import Route
from .space import Space
from .steps import LETTERS, LINK
from .terrain import Terrain
from .tolerance import TOLERANCE
from .walker import Walker
from .world import Named, World

_EIGHTHS = (0, 2, 4, 6, 1, 3, 5, 7)  # of a circle, for each of LETTERS


class State(NamedTuple):
    cell: Cell
    keys: frozenset[str]
    heading: int | None = None  # a step's code, if any rule asks
    run: int = 0  # the moves so far in that direction, as far as any rule counts them
    broken: int = 0


Move: TypeAlias = tuple[State, float, int]  # with its cost and its code


def keys_that_matter(world: World, collects: bool) -> Named:
    return tuple(key for key in world.keys if collects or key[0] in dict(world.doors))


def height_limits(walker: Walker) -> tuple[float, float]:
    """Up and down, with room for rounding."""
    climb, drop = (math.inf if it is None else float(it) * (1 + TOLERANCE) for it in (walker.climb, walker.drop))
    return climb, drop


def keys_taken(world: World, route: Route) -> dict[str, int]:
    """In order, each with the index of the cell where it is taken."""
    keys, taken = _Places(world.keys), dict[str, int]()
    for index, cell in enumerate(tuples(route.cells) if world.keys else ()):
        taken |= {name: index for name in sorted(keys.at(cell)) if name not in taken}
    return taken


class _Places:
    def __init__(self, named: Named) -> None:
        self._sets: list[tuple[str, Container[Cell]]] = [
            (name, it if isinstance(it, CellMask) else set(it)) for name, it in named
        ]

    def at(self, cell: Cell) -> frozenset[str]:
        return frozenset(name for name, cells in self._sets if cell in cells)


class PuzzleGraph:
    def __init__(self, terrain: Terrain, space: Space, *, has_goal: bool = True) -> None:
        assert space.walker
        self.space, self.walker, self._terrain = space, space.walker, terrain
        keys = keys_that_matter(space.world, space.walker.collect and has_goal)
        self._keys, self._doors = _Places(keys), _Places(space.world.doors)
        self._wanted = frozenset(dict(keys) if space.walker.collect else ())
        self._heights, self._limits = space.world.heights_in(space.shape), height_limits(space.walker)
        self._least, self._most = space.walker.run or (1, None)

    def start(self, cell: Cell) -> State:
        heading = self.walker.heading and self.walker.turn_cost
        return State(cell, self._keys.at(cell), LETTERS.index(str(self.walker.heading)) if heading else None)

    def moves(self, state: State) -> Iterator[Move]:
        return (move for _, _, move in self.attempts(state) if not isinstance(move, str))

    def attempts(self, state: State) -> Iterator[tuple[Cell, int, Move | str]]:
        """Each step's and link's landing and code, with the move or the reason against it."""
        is_sliding = self.is_sliding(state)
        for code, to in enumerate(self.space.landings(state.cell)):
            if is_sliding and code != state.heading:
                yield to, code, "turns in the middle of a slide"
            else:
                fault = self._obstacle(state, code, to, self.walker.break_walls) or self._against_runs(state, code)
                yield to, code, fault or self._moved(state, code, to, self.space.steps[code].length)
        for _, to, *fee in self.space.links_from.get(state.cell, ()):
            length = 0 if fee else self.space.link_length
            yield (
                to,
                LINK,
                self._obstacle(state, LINK, to, self.walker.break_walls) or self._moved(state, LINK, to, length, *fee),
            )

    def against_ending(self, state: State) -> str:
        """Empty if a route may end so."""
        if self.is_sliding(state):
            return "in the middle of a slide"
        if 0 < state.run < self._least:
            return f"after a run of {count_text(state.run, 'move')}, and the least run is {self._least:,}"
        lacking = self._wanted - state.keys
        return f"without the key {quoted(min(lacking))}, and it must collect them all" if lacking else ""

    def is_too_steep(self, cell: Cell, to: Cell) -> str:
        rise = 0 if self._heights is None else self._heights.item(to) - self._heights.item(cell)
        for change, most, name in ((rise, self._limits[0], "climb"), (-rise, self._limits[1], "drop")):
            if change > most:
                limit = number_text(getattr(self.walker, name))
                return f"{name}s by {number_text(change)}, and the most {name} is {limit}"
        return ""

    def is_sliding(self, state: State) -> bool:
        if not (self.walker.slide and state.run) or state.heading is None:
            return False
        return not self._obstacle(state, state.heading, self.space.landings(state.cell)[state.heading], 0)

    def _is_open(self, cell: Cell) -> bool:
        return self._terrain.open_cells.is_open(cell)

    def _obstacle(self, state: State, code: int, to: Cell, breaks: int) -> str:
        space = self.space
        if not space.contains(to):
            return "leaves the maze"
        if not self._is_open(to) and state.broken >= breaks:
            return "goes into a wall" + f", and it may break only {breaks:,}" * bool(breaks)
        if shut := self._doors.at(to) - state.keys:
            return f"enters the door {quoted(min(shut))} without its key"
        if code != LINK and space.is_barred(state.cell, step := space.steps[code]):
            return "is barred"
        if code != LINK and step.open_sides:
            landings = space.landings(state.cell)
            floors = [landings[side] for side in step.sides if self._is_open(landings[side])]
            if sum(self._doors.at(cell) <= state.keys for cell in floors) < step.open_sides:
                return f"cuts the corner of a {'wall' if len(floors) < step.open_sides else 'shut door'}"
        return self.is_too_steep(state.cell, to)

    def _against_runs(self, state: State, code: int) -> str:
        if not (self.walker.run and state.run):
            return ""
        if code == state.heading:
            return f"goes straight on, and the longest run is {state.run:,}" * (state.run == self._most)
        if self._turn(state, code) == 4:
            return "turns back, and no run may reverse the one before"
        return f"turns after a run of {count_text(state.run, 'move')}, and the least run is {self._least:,}" * (
            state.run < self._least
        )

    def _turn(self, state: State, code: int) -> int:
        """In eighths of a circle."""
        return 0 if state.heading is None else 4 - abs(abs(_EIGHTHS[state.heading] - _EIGHTHS[code]) - 4)

    def _moved(self, state: State, code: int, to: Cell, length: float, fee: float = 0) -> Move:
        walker, rate = self.walker, self._cost_of(to)
        rate = rate / 2 + self._cost_of(state.cell) / 2 if self.space.world.charge == "mean" else rate
        after = State(to, state.keys | self._keys.at(to), broken=state.broken + (not self._is_open(to)))
        if walker.turn_cost or walker.run or walker.slide:
            after = after._replace(
                heading=code, run=min(state.run * (code == state.heading) + 1, self._most or self._least)
            )
        return after, self._turn(state, code) * (walker.turn_cost / 2) + length * rate + fee, code

    def _cost_of(self, cell: Cell) -> float:
        costs = self._terrain.costs
        return 1.0 if costs is None or not self._is_open(cell) else float(costs.item(cell))
