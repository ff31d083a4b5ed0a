"""Sets of cells: a tuple for a few, and one bit a cell for many."""

import math
from collections.abc import Iterator, Sequence
from typing import TypeAlias, overload

import numpy as np

from .._support.types import Cell, Cells, Shape
from .bitgrid import BitGrid, Region
from .cells import as_cell_array, is_plain_cell, tuples

# In row order, each once. Equal sets always have the same type, so they compare equal.
CellSet: TypeAlias = Sequence[Cell]

_MOST_ALWAYS_LISTED = 64  # so few are quicker one by one than through NumPy
_BITS_IN_A_LISTED_CELL = 1024  # a tuple of two ints takes about 128 bytes


class CellMask(Sequence[Cell]):
    """The open cells of `bits`. They are listed only if someone asks."""

    __slots__ = ("_count", "_listed", "bits")

    def __init__(self, bits: BitGrid, count: int) -> None:
        self.bits, self._count = bits, count
        self._listed: Cells | None = None

    def listed(self) -> Cells:
        if self._listed is None:
            self._listed = tuples(self.bits.cells())
        return self._listed

    def __len__(self) -> int:
        return self._count

    def __contains__(self, cell: object) -> bool:
        return is_plain_cell(cell, self.bits.shape) and self.bits.is_open(cell)

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.listed())

    @overload
    def __getitem__(self, index: int) -> Cell: ...
    @overload
    def __getitem__(self, index: slice) -> Cells: ...
    def __getitem__(self, index: int | slice) -> Cell | Cells:
        return self.listed()[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CellMask) and self.bits == other.bits

    def __hash__(self) -> int:
        return hash(self.bits)

    def __reduce__(self) -> tuple[object, ...]:
        return CellMask, (self.bits, self._count)


def as_cell_set(value: object, shape: Shape, name: str) -> CellSet:
    """From any way of naming cells. `name` is for the error."""
    if is_plain_cell(value, shape):
        return (value,)
    if type(value) is tuple and len(value) == 2 and all(isinstance(part, np.integer) for part in value):
        value = int(value[0]), int(value[1])
        if is_plain_cell(value, shape):
            return (value,)
    if isinstance(value, CellMask):
        return value
    if isinstance(value, np.ndarray) and value.dtype == bool and value.shape == shape:
        return _set_of(BitGrid.from_walls(~value), int(np.count_nonzero(value)))
    cells = as_cell_array(value, shape, name)
    if _are_many(len(cells), shape):
        bits = BitGrid.all_walls(shape).changed(cells, opened=True)
        return _set_of(bits, bits.count_open())
    return tuple(sorted(set(tuples(cells))))


def _are_many(count: int, shape: Shape) -> bool:
    return count > max(_MOST_ALWAYS_LISTED, math.prod(shape) // _BITS_IN_A_LISTED_CELL)


def _set_of(bits: BitGrid, count: int) -> CellSet:
    return CellMask(bits, count) if _are_many(count, bits.shape) else tuples(bits.cells())


def listed(cells: CellSet) -> Cells:
    return cells.listed() if isinstance(cells, CellMask) else tuple(cells)


def open_ones(cells: CellSet, grid: BitGrid) -> CellSet:
    if not isinstance(cells, CellMask):
        return tuple(filter(grid.is_open, cells))
    bits = grid._replace(data=(cells.bits.words() & grid.words()).tobytes())
    return _set_of(bits, bits.count_open())


def first_wall(cells: CellSet, grid: BitGrid) -> Cell | None:
    if type(cells) is CellMask:
        walls = cells.bits.words() & ~grid.words()
        cells = tuples(grid._replace(data=walls.tobytes()).cells()[:1]) if walls.any() else ()
    for cell in cells:
        if not grid.is_open(cell):
            return cell
    return None


def any_within(cells: CellSet, first: Cell, last: Cell) -> bool:
    """Whether any of the cells lies in the box with these corners, which are part of it."""
    (top, left), (bottom, right) = first, last
    if isinstance(cells, CellMask):
        return bool(cells.bits.open_within(slice(top, bottom + 1), slice(left, right + 1)).any())
    return any(top <= row <= bottom and left <= col <= right for row, col in cells)


def sides_of(cells: CellSet, region: Region, grid: BitGrid) -> set[bool]:
    """Holds True if any of the cells is inside the region, and False if any is outside."""
    if type(cells) is not CellMask:
        return {region.holds(grid, cell) for cell in cells}
    words, inside = cells.bits.words(), region.as_grid(grid).words()
    return {side for side, bits in ((True, inside), (False, ~inside)) if (words & bits).any()}
