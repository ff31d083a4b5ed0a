"""How the cells of a plain square grid are joined. The searches ask a space, and know no geometry of their own."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from .._support.types import Cell, Floats
from .bitgrid import BitGrid

# `is_open[row][col]` is true for an open cell. It has one extra row and column of wall, which serve
# both as index -1 and as the index past the end, so nothing checks bounds.
OpenRows: TypeAlias = Sequence[bytes]

# In the order that the search tries them.
STRAIGHT = ((-1, 0), (0, -1), (1, 0), (0, 1))
DIAGONAL = ((-1, -1), (1, -1), (1, 1), (-1, 1))
LETTERS = ("U", "L", "D", "R", "UL", "DL", "DR", "UR")
JUMP = "J"  # a link, or a custom offset
_CODES = {offset: code for code, offset in enumerate(STRAIGHT + DIAGONAL)}


def open_rows(grid: BitGrid) -> OpenRows:
    return [row.tobytes() for row in np.pad(grid.flat.unpack(), (0, 1))]


class SquareSpace(NamedTuple):
    """A plain, flat grid of squares. The kernel takes it as the pair that it is."""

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
        """The cells from which one move leads to this cell."""
        return self.successors(is_open, cell)

    def moves(self, is_open: OpenRows, costs: Floats | None, cell: Cell) -> Iterator[tuple[Cell, float, int]]:
        """Each successor, with the cost of the move to it and that move's code."""
        for to in self.successors(is_open, cell):
            code = _CODES[to[0] - cell[0], to[1] - cell[1]]
            length = 1.0 if code < len(STRAIGHT) else self.diagonal_cost
            yield to, length if costs is None else length * costs.item(to), code

    @property
    def key(self) -> Hashable:
        """Equal for two spaces of one world only if they have the same moves. It can be pickled."""
        return self

    @property
    def counts_steps(self) -> bool:
        """Whether, without costs, every move costs 1."""
        return not self.diagonal_cost

    @property
    def is_symmetric(self) -> bool:
        """Whether every move can be made in reverse. Only then is "no path" remembered."""
        return True

    @property
    def connectivity(self) -> Hashable:
        """Equal for two spaces only if they have the same connected components. They then share that memory."""
        # A diagonal that needs an open side joins nothing that two straight moves do not.
        return "squares that share a corner" if self.joins_corners else "squares that share a side"

    @property
    def joins_corners(self) -> bool:
        """Whether open cells that touch only at a corner are joined."""
        return self.open_sides == 0


FOUR_WAY = SquareSpace(0.0, 2)
