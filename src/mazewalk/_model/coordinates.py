"""`Frame`, which converts between cells and a file's own coordinates."""

from __future__ import annotations

from dataclasses import dataclass
from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from .._support.types import Array, Cell, Ints
from .frames import CellFrame


@dataclass(frozen=True)
class Frame:
    """Converts between grid cells and the units of the file that a maze came from.

    Rooms are `(row, col)`, and metres are `(x, y)`. Get one from `Maze.frame`; the constructor is not public.
    """

    _frame: CellFrame

    def __repr__(self) -> str:
        return f"<Frame in {self._frame.file_unit}s, scale {self.scale:g}>"

    @property
    def scale(self) -> float:
        """The length of one step, in the file's units."""
        return self._frame.scale

    @overload
    def to_cells(self, points: tuple[float, float]) -> Cell: ...  # type: ignore[overload-overlap]
    @overload
    def to_cells(self, points: ArrayLike) -> Ints: ...
    def to_cells(self, points: ArrayLike) -> Cell | Ints:
        """Finds the cells at the file's own positions.

        Returns:
            A `(row, col)` tuple for one point, or an (n, 2) int32 array for several.

        Raises:
            MazeError: A point is outside the maze.
        """
        cells = self._frame.to_cells(points).astype(np.int32)
        return tuple(cells[0].tolist()) if np.ndim(points) == 1 and len(cells) else cells

    @overload
    def from_cells(self, cells: Cell) -> tuple[float, float]: ...  # type: ignore[overload-overlap]
    @overload
    def from_cells(self, cells: ArrayLike) -> Array: ...
    def from_cells(self, cells: ArrayLike) -> tuple[float, float] | Array:
        """The reverse of `to_cells`. Metres are at a cell's centre.

        Returns:
            A tuple for one cell, or an (n, 2) array for several. Cells between rooms are left out of an array.

        Raises:
            MazeError: A cell is outside the maze, or a single cell lies between rooms.
        """
        points = self._frame.from_cells(cells)
        return tuple(points[0].tolist()) if np.ndim(cells) == 1 and len(points) else points
