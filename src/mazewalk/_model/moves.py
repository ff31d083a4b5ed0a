"""The `moves` argument."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Literal

from .._support.errors import MazeError
from .._support.wording import either
from .space import FOUR_WAY, Space, SquareSpace

OPEN_SIDES = {"never": 2, "one-wall": 1, "always": 0}


@dataclass(frozen=True)
class Moves:
    """Rules for eight-way movement.

    Args:
        diagonal_cost: The length of a diagonal move, from 1 to 2.
        cut_corners: Whether a diagonal may pass no wall (`"never"`), one (`"one-wall"`) or two (`"always"`).

    Raises:
        MazeError: Either is out of range.
    """

    diagonal_cost: float = math.sqrt(2)
    cut_corners: Literal["never", "one-wall", "always"] = "never"

    def __post_init__(self) -> None:
        cost: object = self.diagonal_cost
        if isinstance(cost, bool) or not isinstance(cost, Real) or not 1 <= float(cost) <= 2:
            raise MazeError(f"The diagonal cost is {cost!r}. Give a number from 1 to 2.")
        if not isinstance(self.cut_corners, str) or self.cut_corners not in OPEN_SIDES:
            raise MazeError(f"cut_corners is {self.cut_corners!r}. Choose {either(map(repr, OPEN_SIDES))}.")


_BY_COUNT = {4: FOUR_WAY, 8: SquareSpace(math.sqrt(2), OPEN_SIDES["never"])}


def as_space(moves: int | Moves) -> Space:
    if isinstance(moves, Moves):
        return SquareSpace(float(moves.diagonal_cost), OPEN_SIDES[moves.cut_corners])
    try:
        return _BY_COUNT[moves]
    except (KeyError, TypeError):
        raise MazeError(f"moves is {moves!r}. Give 4, 8 or a mazewalk.Moves.") from None
