"""Open cells, one bit each, in the layout that the kernel searches.

A tile is 8x8 cells in eight bytes: a byte a row, with the first column in the lowest bit. Tiles run
in row order, inside a ring of wall tiles. A volume is stored folded, with its layers one below another.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .._support import native, progress
from .._support.memory import allocate, bands, folded
from .._support.types import Array, Cell, Mask, Shape


def _tiles_across(cells: int) -> int:
    return (cells + 7) // 8 + 2


def pack_plainly(walls: Array) -> bytes:
    """The twin of the kernel's `pack`."""
    rows, cols = walls.shape
    lines = np.zeros((8 * _tiles_across(rows), _tiles_across(cols)), np.uint8)
    lines[8 : 8 + rows, 1:-1] = np.packbits(walls == 0, axis=1, bitorder="little")
    return lines.reshape(-1, 8, _tiles_across(cols)).transpose(0, 2, 1).tobytes()


_BYTE = np.dtype(np.uint8)
if native.in_use:
    from .._kernel import pack as _pack
else:
    _pack = pack_plainly


class BitGrid(NamedTuple):
    shape: Shape
    data: bytes

    @staticmethod
    def from_walls(walls: Array) -> "BitGrid":
        """From an array of one byte a cell, in which nonzero is a wall."""
        if walls.ndim == 3:
            return BitGrid.from_walls(walls.reshape(folded(walls.shape))).reshaped(walls.shape)
        return BitGrid(walls.shape, _pack(np.ascontiguousarray(walls).view(_BYTE)))

    @staticmethod
    def from_bands(shape: Shape, parts: Iterable[Mask]) -> "BitGrid":
        """From the walls in runs of rows, as `bands` cuts them, never holding more than one."""
        ring = bytes(8 * _tiles_across(shape[1]))
        pieces: list[bytes | memoryview] = [ring]
        cells = 0
        for part in parts:
            pieces.append(memoryview(BitGrid.from_walls(part).data)[len(ring) : -len(ring)])
            progress.report(cells := cells + part.size)
        return BitGrid(shape, b"".join([*pieces, ring]))

    @staticmethod
    def all_walls(shape: Shape) -> "BitGrid":
        rows, cols = folded(shape)
        return BitGrid((rows, cols), bytes(8 * _tiles_across(rows) * _tiles_across(cols))).reshaped(shape)

    def reshaped(self, shape: Shape) -> "BitGrid":
        """Folds or unfolds the same cells."""
        return (BitGrid if len(shape) == 2 else Volume)(shape, self.data)

    @property
    def flat(self) -> "BitGrid":
        return self.reshaped(folded(self.shape))

    def byte_of(self, cell: Cell) -> int:
        row, col = cell
        return ((row >> 3) + 1) * 8 * ((self.shape[1] + 23) >> 3) + (col | 7) + 1 + (row & 7)

    def is_open(self, cell: Cell) -> bool:
        """The cell may also lie just outside the grid, where all is wall."""
        return self.data[self.byte_of(cell)] >> (cell[1] & 7) & 1 == 1

    def are_open(self, cells: Array) -> Mask:
        rows, cols = cells.T
        bits: Array = self._tiles()[(rows >> 3) + 1, (cols >> 3) + 1, rows & 7] >> (cols & 7)
        return (bits & 1).astype(bool)

    def open_within(self, rows: slice, cols: slice = slice(None)) -> Mask:
        """Unpacks a rectangle."""
        top, bottom, _ = rows.indices(self.shape[0])
        left, right, _ = cols.indices(self.shape[1])
        tiles = self._tiles()[top // 8 + 1 : (bottom + 15) // 8, left // 8 + 1 : (right + 15) // 8]
        lines = tiles.transpose(0, 2, 1).reshape(8 * tiles.shape[0], tiles.shape[1])
        cells = np.unpackbits(lines[top % 8 :][: bottom - top], axis=1, bitorder="little")
        return cells[:, left % 8 :][:, : right - left].view(bool)

    def unpack(self) -> Mask:
        """True where open."""
        cells = allocate(self.shape, np.bool_, "A mask")
        for band in bands(self.shape):
            cells[band] = self.open_within(band)
        return cells

    def cells(self) -> Array:
        """The open cells in row order, as an (n, 2) array. It unpacks only the tiles that have any."""
        tiles = np.flatnonzero(self.words() != 0)
        bits = np.flatnonzero(np.unpackbits(self.words()[tiles].view(np.uint8), bitorder="little").view(bool))
        down, across = np.divmod(tiles[bits >> 6], _tiles_across(self.shape[1]))
        flat = (8 * down - 8 + (bits >> 3 & 7)) * self.shape[1] + 8 * across - 8 + (bits & 7)
        return np.column_stack(np.divmod(np.sort(flat), self.shape[1]))

    def count_open(self) -> int:
        return int.from_bytes(self.data).bit_count()

    def words(self) -> Array:
        """One number a tile."""
        return np.frombuffer(self.data, np.uint64)

    def changed(self, cells: Array, *, opened: bool) -> "BitGrid":
        tiles = self._tiles().copy()
        rows, cols = cells.T
        where, bits = ((rows >> 3) + 1, (cols >> 3) + 1, rows & 7), (1 << (cols & 7)).astype(np.uint8)
        if opened:
            np.bitwise_or.at(tiles, where, bits)
        else:
            np.bitwise_and.at(tiles, where, ~bits)
        return BitGrid(self.shape, tiles.tobytes())

    def _tiles(self) -> Array:
        return np.frombuffer(self.data, np.uint8).reshape(-1, _tiles_across(self.shape[1]), 8)


class Volume(BitGrid):
    """Takes and gives cells of three indices. `open_within` alone counts the folded rows."""

    __slots__ = ()

    def byte_of(self, cell: Cell) -> int:
        return self.flat.byte_of((cell[0] * self.shape[1] + cell[1], cell[2]))

    def is_open(self, cell: Cell) -> bool:
        return self.data[self.byte_of(cell)] >> (cell[2] & 7) & 1 == 1

    def are_open(self, cells: Array) -> Mask:
        return self.flat.are_open(fold(cells, self.shape))

    def open_within(self, rows: slice, cols: slice = slice(None)) -> Mask:
        return self.flat.open_within(rows, cols)

    def unpack(self) -> Mask:
        return self.flat.unpack().reshape(self.shape)

    def cells(self) -> Array:
        return unfold(self.flat.cells(), self.shape)

    def changed(self, cells: Array, *, opened: bool) -> BitGrid:
        return self.flat.changed(fold(cells, self.shape), opened=opened).reshaped(self.shape)


def fold(cells: Array, shape: Shape) -> Array:
    return cells if len(shape) == 2 else np.column_stack([cells[:, 0] * shape[1] + cells[:, 1], cells[:, 2]])


def unfold(cells: Array, shape: Shape) -> Array:
    return cells if len(shape) == 2 else np.column_stack([*np.divmod(cells[:, 0], shape[1]), cells[:, 1]])


class Region(NamedTuple):
    """A connected component, as a stretch of a grid's bytes."""

    offset: int
    data: bytes
    size: int

    def holds(self, grid: BitGrid, cell: Cell) -> bool:
        at = grid.byte_of(cell) - self.offset
        return 0 <= at < len(self.data) and self.data[at] >> (cell[-1] & 7) & 1 == 1

    def as_grid(self, grid: BitGrid) -> BitGrid:
        after = len(grid.data) - self.offset - len(self.data)
        return grid._replace(data=b"".join([bytes(self.offset), self.data, bytes(after)]))
