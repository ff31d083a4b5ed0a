"""The rules of movement."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Literal, NamedTuple

from .._support.errors import MazeError
from .._support.wording import either

# In the order that the search tries them.
STRAIGHT = ((-1, 0), (0, -1), (1, 0), (0, 1))
DIAGONAL = ((-1, -1), (1, -1), (1, 1), (-1, 1))
LETTERS = ("U", "L", "D", "R", "UL", "DL", "DR", "UR")
TOLERANCE = 1e-9  # costs this close, relatively, are equal

OPEN_SIDES = {"never": 2, "one-wall": 1, "always": 0}


@dataclass(frozen=True)
class Moves:
    """Rules for eight-way movement.

    Args:
        diagonal_cost: The length of a diagonal move, from 1 to 2.
        cut_corners: Whether a diagonal may pass no wall (`"never"`), one (`"one-wall"`) or two (`"always"`).
    """

    __module__ = "mazewalk"

    diagonal_cost: float = math.sqrt(2)
    cut_corners: Literal["never", "one-wall", "always"] = "never"

    def __post_init__(self) -> None:
        cost: object = self.diagonal_cost
        if isinstance(cost, bool) or not isinstance(cost, Real) or not 1 <= float(cost) <= 2:
            raise MazeError(f"The diagonal cost is {cost!r}. Give a number from 1 to 2.")
        if not isinstance(self.cut_corners, str) or self.cut_corners not in OPEN_SIDES:
            raise MazeError(f"cut_corners is {self.cut_corners!r}. Choose {either(map(repr, OPEN_SIDES))}.")


class Rules(NamedTuple):
    """`moves`, as the engines take it."""

    diagonal_cost: float  # 0 for four moves
    open_sides: int  # how many of the two cells beside a diagonal must be open

    @property
    def squeezes(self) -> bool:
        """Whether cells that touch only at a corner are joined. No other rule changes what is reachable."""
        return self.open_sides == 0


FOUR = Rules(0.0, 2)
_BY_COUNT = {4: FOUR, 8: Rules(math.sqrt(2), 2)}


def as_rules(moves: int | Moves) -> Rules:
    if isinstance(moves, Moves):
        return Rules(float(moves.diagonal_cost), OPEN_SIDES[moves.cut_corners])
    try:
        return _BY_COUNT[moves]
    except (KeyError, TypeError):
        raise MazeError(f"moves is {moves!r}. Give 4, 8 or a mazewalk.Moves.") from None
