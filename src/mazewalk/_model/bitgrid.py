"""Open cells, one bit each, in the layout that the kernel searches.

A tile is 8x8 cells in eight bytes: a byte a row, with the first column in the lowest bit. Tiles run
in row order, inside a ring of wall tiles.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .._support import native, progress
from .._support.memory import allocate, bands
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
_pack = native.kernel.pack if native.in_use else pack_plainly


class BitGrid(NamedTuple):
    shape: Shape
    data: bytes

    @staticmethod
    def from_walls(walls: Array) -> "BitGrid":
        """From a 2-D array of one byte a cell, in which nonzero is a wall."""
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
        return BitGrid(shape, bytes(8 * _tiles_across(shape[0]) * _tiles_across(shape[1])))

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


class Region(NamedTuple):
    """A connected component, as a stretch of a grid's bytes."""

    offset: int
    data: bytes
    size: int

    def holds(self, grid: BitGrid, cell: Cell) -> bool:
        at = grid.byte_of(cell) - self.offset
        return 0 <= at < len(self.data) and self.data[at] >> (cell[1] & 7) & 1 == 1

    def as_grid(self, grid: BitGrid) -> BitGrid:
        after = len(grid.data) - self.offset - len(self.data)
        return BitGrid(grid.shape, b"".join([bytes(self.offset), self.data, bytes(after)]))
