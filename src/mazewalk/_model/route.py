"""A path that a search found."""

# ruff: noqa: SLF001 (the functions at the end are the rest of the package's way in)

import copy
import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from .._support import native
from .._support.types import Array, Cell, Cells, Ints, Mask
from .._support.wording import cell_text, count_text, number_text
from .space import DIAGONAL, JUMP, LETTERS, STRAIGHT

# Indexed by 3 * row step + column step, which runs from -4 to 4.
_LETTERS = np.empty(9, object)
_LETTERS[[3 * row + col for row, col in STRAIGHT + DIAGONAL]] = LETTERS


class Route:
    """A path from a start to a goal. It compares by value, and is true even with 0 steps.

    Routes come from `solve` and `solve_many`; the constructor is not public.
    """

    __slots__ = ("_cost", "_data", "_reached", "_stops")

    def __init__(self, _data: bytes, _cost: float, _reached: bool = True, /) -> None:
        self._data, self._cost, self._reached = _data, _cost, _reached
        self._stops: tuple[int, ...] = ()  # their indices in `cells`

    @property
    def cells(self) -> Ints:
        """A read-only array with a row for each cell, both ends included."""
        return np.frombuffer(self._data, np.int32).reshape(-1, 2)

    @property
    def steps(self) -> int:
        """The number of moves."""
        return len(self._data) // 8 - 1

    @property
    def cost(self) -> float:
        """The sum, over the moves, of each one's length times the cost of the cell that it enters."""
        return self._cost

    @property
    def length(self) -> float:
        """The distance travelled, whatever the costs. A link adds none."""
        return self.steps + int(np.count_nonzero(np.diff(self.cells, axis=0).all(axis=1))) * (math.sqrt(2) - 1)

    @property
    def reached(self) -> bool:
        """False if `nearest=True` had to stop short of the goal."""
        return self._reached

    @property
    def turns(self) -> int:
        """The number of changes of direction."""
        return int(np.count_nonzero(np.diff(self._move_codes())))

    @property
    def corners(self) -> Ints:
        """Both ends, each cell where the direction changes, and the ends of each link, as rows of an array."""
        is_corner = np.ones(self.steps + 1, bool)
        is_corner[1:-1] = (np.diff(self._move_codes()) != 0) | links_taken(self)[1:]
        corners: Ints = self.cells[is_corner]
        return corners

    @property
    def directions(self) -> tuple[str, ...]:
        """For each move, "U", "L", "D", "R", "UL", "DL", "DR" or "UR".

        In a cube "A" (above) or "B" (below) may go in front. A link or a custom offset is "J".
        """
        return tuple(_LETTERS[self._move_codes()].tolist())

    def _move_codes(self) -> Array:
        moves = np.diff(self.cells, axis=0)
        codes: Array = 3 * moves[:, 0] + moves[:, 1]
        return codes

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        return self._value() == other._value()

    def __hash__(self) -> int:
        return hash(self._data)

    def __reduce__(self) -> tuple[object, ...]:
        state = [(None, {"_stops": self._stops})] if self._stops else []
        return type(self), self._value(), *state

    def _value(self) -> tuple[object, ...]:
        return self._data, self._cost, self._reached

    def __repr__(self) -> str:
        start, end = map(cell_text, self.cells[[0, -1]].tolist())
        text = f"{start} to {end}, {count_text(self.steps, 'step')}, cost {number_text(self._cost)}"
        return f"<Route {text}{'' if self._reached else ', short of the goal'}>"


class FoldedRoute(Route):
    """At one byte a move until its cells are wanted: writing those takes as long as a small search.

    It holds the goal as two int32, and then the code of each move back from there.
    """

    __slots__ = ("_folded",)
    _reached, _stops = True, ()

    def __init__(self, _folded: bytes, _cost: float, /) -> None:
        self._folded, self._cost = _folded, _cost

    def __getattr__(self, name: str) -> bytes:
        if name != "_data":
            raise AttributeError(f"'Route' object has no attribute {name!r}")
        self._data = (native.kernel.unfold if native.in_use else unfold_plainly)(self._folded)
        return self._data

    @property
    def steps(self) -> int:
        return len(self._folded) - 8

    def __reduce__(self) -> tuple[object, ...]:
        return FoldedRoute, (self._folded, self._cost)


def unfold_plainly(folded: bytes) -> bytes:
    moves = np.array(STRAIGHT + DIAGONAL, np.int32)[np.frombuffer(folded, np.uint8)[8:]]
    return np.vstack([np.frombuffer(folded, np.int32, 2), moves]).cumsum(axis=0, dtype=np.int32)[::-1].tobytes()


class WorldRoute(Route):
    """In a world the cells do not tell the moves: a link may run beside a step, and a step may cross the edge."""

    __slots__ = ("_codes", "_legend")

    def __init__(
        self, _data: bytes, _cost: float, _reached: bool, _codes: bytes, _legend: tuple[tuple[str, float, Cell], ...], /
    ) -> None:
        """The legend has each code's letters, distance and offset from an even line. Any higher code is a link."""
        super().__init__(_data, _cost, _reached)
        self._codes, self._legend = _codes, _legend

    @property
    def cells(self) -> Ints:
        return np.frombuffer(self._data, np.int32).reshape(self.steps + 1, -1)

    @property
    def steps(self) -> int:
        return len(self._codes)

    @property
    def length(self) -> float:
        return math.fsum(self._codes.count(code) * length for code, (_, length, _) in enumerate(self._legend))

    @property
    def directions(self) -> tuple[str, ...]:
        return tuple(self._legend[code][0] if code < len(self._legend) else JUMP for code in self._codes)

    def _move_codes(self) -> Array:
        return np.frombuffer(self._codes, np.uint8)

    def _value(self) -> tuple[object, ...]:
        return self._data, self._cost, self._reached, self._codes, self._legend


def short_of_the_goal(route: Route) -> Route:
    short = copy.copy(route)
    short._reached = False
    return short


def joined(legs: Sequence[Route]) -> Route:
    """Each leg begins where the last one ends."""
    first, *rest = legs
    route = copy.copy(first)
    route._data = b"".join([first._data, *(leg.cells[1:].tobytes() for leg in rest)])
    route._cost = sum(leg.cost for leg in legs)
    route._stops = tuple(accumulate(leg.steps for leg in legs[:-1]))
    if isinstance(route, WorldRoute):
        route._codes = b"".join(leg._move_codes().tobytes() for leg in legs)
    return route


def stops_of(route: Route) -> Cells:
    """In the order visited."""
    return tuple(tuple(route.cells[at].tolist()) for at in route._stops)


def legs_of(route: Route) -> list[Ints]:
    """The cells from each stop to the next."""
    if not route._stops:
        return [route.cells]
    return [route.cells[first : last + 1] for first, last in pairwise([0, *route._stops, route.steps])]


def links_taken(route: Route) -> Mask:
    """For each move, whether it is a link."""
    if not isinstance(route, WorldRoute):
        return np.zeros(route.steps, bool)
    return route._move_codes() >= len(route._legend)


def offsets_taken(route: Route) -> Array:
    """For each move, its offset before any wrapping, from an even line of hexagons. A link's is all zeros."""
    if not isinstance(route, WorldRoute):
        return np.diff(route.cells, axis=0)
    offsets = [offset for _, _, offset in route._legend]
    table = np.array([*offsets, (0,) * len(offsets[0])])
    taken: Array = table[route._move_codes().clip(max=len(offsets))]
    return taken


def moves_used(route: Route) -> int | Cells:
    """The `moves` that found it, as far as the route tells."""
    if not isinstance(route, WorldRoute):
        return 8 if np.diff(route.cells, axis=0).all(axis=1).any() else 4
    legend = route._legend
    return tuple(offset for _, _, offset in legend) if legend[0][0] == JUMP else len(legend)
