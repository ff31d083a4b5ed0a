"""How cells are joined. The searches ask a space, and know no geometry of their own."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from .._support.types import Cell

# `is_open[row][col]` is true for an open cell. It has one extra row and column of wall, which serve
# both as index -1 and as the index past the end, so nothing checks bounds.
OpenRows: TypeAlias = Sequence[bytes]

# In the order that the search tries them.
STRAIGHT = ((-1, 0), (0, -1), (1, 0), (0, 1))
DIAGONAL = ((-1, -1), (1, -1), (1, 1), (-1, 1))
LETTERS = ("U", "L", "D", "R", "UL", "DL", "DR", "UR")


class Space(Protocol):
    def successors(self, is_open: OpenRows, cell: Cell) -> Iterator[Cell]:
        """The cells that one move from this cell leads to."""

    def predecessors(self, is_open: OpenRows, cell: Cell) -> Iterator[Cell]:
        """The cells from which one move leads to this cell."""

    def length(self, cell: Cell, successor: Cell) -> float:
        """The length of that move."""

    @property
    def is_symmetric(self) -> bool:
        """Whether every move can be made in reverse. Only then is "no path" remembered."""

    @property
    def connectivity(self) -> Hashable:
        """Equal for two spaces only if they have the same connected components. They then share that memory."""

    @property
    def joins_corners(self) -> bool:
        """Whether open cells that touch only at a corner are joined."""

    @property
    def kernel_rules(self) -> tuple[float, int]:
        """The space as the kernel takes it."""


class SquareSpace(NamedTuple):
    """A flat grid of squares."""

    diagonal_cost: float  # 0 for four moves
    open_sides: int  # how many of the two cells beside a diagonal must be open

    def successors(self, is_open: OpenRows, cell: Cell) -> Iterator[Cell]:
        """Up, left, down, right, and then the diagonals if there are any."""
        row, col = cell
        for down, right in STRAIGHT:
            if is_open[row + down][col + right]:
                yield row + down, col + right
        if self.diagonal_cost:
            for down, right in DIAGONAL:
                open_sides = is_open[row + down][col] + is_open[row][col + right]
                if is_open[row + down][col + right] and open_sides >= self.open_sides:
                    yield row + down, col + right

    def predecessors(self, is_open: OpenRows, cell: Cell) -> Iterator[Cell]:
        return self.successors(is_open, cell)

    def length(self, cell: Cell, successor: Cell) -> float:
        return 1.0 if cell[0] == successor[0] or cell[1] == successor[1] else self.diagonal_cost

    @property
    def is_symmetric(self) -> bool:
        return True

    @property
    def connectivity(self) -> Hashable:
        # A diagonal that needs an open side joins nothing that two straight moves do not.
        return "squares that share a corner" if self.joins_corners else "squares that share a side"

    @property
    def joins_corners(self) -> bool:
        return self.open_sides == 0

    @property
    def kernel_rules(self) -> tuple[float, int]:
        return self


FOUR_WAY: Space = SquareSpace(0.0, 2)
