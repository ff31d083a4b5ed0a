"""A path that a search found."""

import numpy as np

from .._support.types import Array, Ints
from .._support.wording import cell_text, count_text, number_text
from .space import DIAGONAL, LETTERS, STRAIGHT

# Indexed by 3 * row step + column step, which runs from -4 to 4.
_LETTERS = np.empty(9, object)
_LETTERS[[3 * row + col for row, col in STRAIGHT + DIAGONAL]] = LETTERS


class Route:
    """A path from a start to a goal. It compares by value, and is true even with 0 steps.

    Routes come from `solve` and `solve_many`; the constructor is not public.
    """

    __slots__ = ("_cost", "_data", "_reached")

    def __init__(self, _data: bytes, _cost: float, _reached: bool = True, /) -> None:
        self._data, self._cost, self._reached = _data, _cost, _reached

    @property
    def cells(self) -> Ints:
        """A read-only (n, 2) array of rows and columns, with both ends."""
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
    def reached(self) -> bool:
        """False if `nearest=True` had to stop short of the goal."""
        return self._reached

    @property
    def turns(self) -> int:
        """The number of changes of direction."""
        return int(np.count_nonzero(np.diff(self._move_codes())))

    @property
    def directions(self) -> tuple[str, ...]:
        """For each move, "U", "L", "D", "R", "UL", "DL", "DR" or "UR"."""
        return tuple(_LETTERS[self._move_codes()].tolist())

    def _move_codes(self) -> Array:
        moves = np.diff(self.cells, axis=0)
        codes: Array = 3 * moves[:, 0] + moves[:, 1]
        return codes

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        return self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self._data)

    def __reduce__(self) -> tuple[object, ...]:
        return Route, (self._data, self._cost, self._reached)

    def __repr__(self) -> str:
        start, end = map(cell_text, self.cells[[0, -1]].tolist())
        text = f"{start} to {end}, {count_text(self.steps, 'step')}, cost {number_text(self._cost)}"
        return f"<Route {text}{'' if self._reached else ', short of the goal'}>"
