"""A path that a search found."""

# ruff: noqa: SLF001 (the functions at the end are the rest of the package's way in)

import copy
import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from .._support import native
from .._support.types import Array, Cell, Cells, Ints, Mask
from .._support.wording import cell_text, count_text, number_text
from .cells import tuples
from .steps import DIAGONAL, JUMP, LINK, STRAIGHT, Step

_ONE_CELL = 8  # bytes, on a flat grid
_ROW_OF_BYTES = {4 * axes: np.dtype((np.int32, axes)) for axes in (2, 3)}  # quicker than reshaping


def unfold_plainly(goal: bytes, codes: bytes) -> bytes:
    """The twin of the kernel's `unfold`: the cells of a path on a flat grid."""
    moves_back = -np.array(STRAIGHT + DIAGONAL, np.int32)[np.frombuffer(codes, np.uint8)[::-1]]
    return np.vstack([np.frombuffer(goal, np.int32), moves_back]).cumsum(axis=0, dtype=np.int32)[::-1].tobytes()


if native.in_use:
    from .._kernel import unfold as _unfold
else:
    _unfold = unfold_plainly


class Route:
    """A path from a start to a goal. It compares by value, and is true even with 0 steps.

    `len` counts its cells, both ends included, and iterating gives them as tuples.

    Routes come from `solve` and `solve_many`; the constructor is not public.
    """

    __slots__ = ("_codes", "_cost", "_data", "_puzzle", "_reached", "_stops", "_table")

    def __init__(self, _table: tuple[Step, ...], _data: bytes, _codes: bytes, _cost: float, /) -> None:
        # The cells alone do not tell the moves: a link may run beside a step, and a step may cross the edge.
        self._table, self._codes = _table, _codes
        # On a flat grid the data may be only the goal, since writing every cell takes as long as a small search.
        self._data, self._cost, self._reached = _data, _cost, True
        self._stops: tuple[int, ...] = ()  # their indices in `cells`
        self._puzzle: tuple[object, tuple[int, ...]] | None = None  # the walker, and the indices of the walls entered

    @property
    def cells(self) -> Ints:
        """A read-only array with a row for each cell, both ends included."""
        if len(data := self._data) == _ONE_CELL:
            data = self._data = _unfold(data, self._codes)
        return np.frombuffer(data, _ROW_OF_BYTES[len(data) // (len(self._codes) + 1)])

    @property
    def steps(self) -> int:
        """The number of moves."""
        return len(self._codes)

    @property
    def cost(self) -> float:
        """The sum of each move's length times the cost of the cell that it enters, and of any turns' costs."""
        return self._cost

    @property
    def length(self) -> float:
        """The distance travelled, whatever the costs. A link adds none."""
        return math.fsum(self._codes.count(code) * step.distance for code, step in enumerate(self._table))

    @property
    def reached(self) -> bool:
        """False if `nearest=True` had to stop short of the goal."""
        return self._reached

    @property
    def broken(self) -> Ints:
        """The walls that it enters, in order, as rows of an array. Only a `Walker` with `break_walls` has any."""
        broken: Ints = self.cells[list(self._puzzle[1] if self._puzzle else ())]
        return broken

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
        letters = np.full(LINK + 1, JUMP, object)
        letters[: len(self._table)] = [step.letters for step in self._table]
        return tuple(letters[self._move_codes()].tolist())

    def _move_codes(self) -> Array:
        return np.frombuffer(self._codes, np.uint8)

    def __len__(self) -> int:
        return len(self._codes) + 1

    def __iter__(self) -> Iterator[Cell]:
        return iter(tuples(self.cells))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        return self._value() == other._value()

    def __hash__(self) -> int:
        return hash(self.cells.tobytes())

    def __reduce__(self) -> tuple[object, ...]:
        extras = {"_reached": self._reached, "_stops": self._stops, "_puzzle": self._puzzle}
        state = None if self._reached and not self._stops and not self._puzzle else (None, extras)
        return Route, (self._table, self._data, self._codes, self._cost), state

    def _value(self) -> tuple[object, ...]:
        return self.cells.tobytes(), self._cost, self._reached, self.directions, self.length

    def __repr__(self) -> str:
        start, end = map(cell_text, self.cells[[0, -1]].tolist())
        text = f"{start} to {end}, {count_text(self.steps, 'step')}, cost {number_text(self._cost)}"
        return f"<Route {text}{'' if self._reached else ', short of the goal'}>"


def short_of_the_goal(route: Route) -> Route:
    short = copy.copy(route)
    short._reached = False
    return short


def joined(legs: Sequence[Route]) -> Route:
    """Each leg begins where the last one ends."""
    first, *rest = legs
    route = copy.copy(first)
    route._data = b"".join([first.cells.tobytes(), *(leg.cells[1:].tobytes() for leg in rest)])
    route._cost = sum(leg.cost for leg in legs)
    route._stops = tuple(accumulate(leg.steps for leg in legs[:-1]))
    route._codes = b"".join(leg._codes for leg in legs)
    return route


def of_a_puzzle(route: Route, walker: object, is_open: Mask) -> Route:
    """`is_open` is for each of its cells. The legs between keys are no stops."""
    route = copy.copy(route)
    route._stops, route._puzzle = (), (walker, tuple(np.flatnonzero(~is_open).tolist()))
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
    is_link: Mask = route._move_codes() == LINK
    return is_link


def has_jumps(route: Route) -> bool:
    """Whether any move is a link or a custom offset."""
    return LINK in route._codes or (route.steps > 0 and route._table[0].letters == JUMP)


def offsets_taken(route: Route) -> Array:
    """For each move, its offset before any wrapping, from an even line of hexagons. A link's is all zeros."""
    offsets = [step.offsets[0] for step in route._table]
    table = np.array([*offsets, (0,) * len(offsets[0])])
    taken: Array = table[route._move_codes().clip(max=len(offsets))]
    return taken


def moves_used(route: Route) -> Any:
    """The `moves` that found it, as far as a count or a list of offsets can tell."""
    table = route._table
    if route._puzzle:
        return route._puzzle[0]
    return tuple(step.offsets[0] for step in table) if table[0].letters == JUMP else len(table)
