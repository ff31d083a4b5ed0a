"""`Frame`, which converts between cells and a file's own coordinates."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from .._support.errors import MazeError
from .._support.types import Array, Cell, Ints
from .frames import NO_SHAPE, CellFrame


@dataclass(frozen=True)
class Frame:
    """Converts between grid cells and the units of the file that a maze came from.

    Rooms are `(row, col)`, and a position in the world is `(x, y)`. Get one from `Maze.frame`, `from_origin` or
    `from_transform`; the constructor is not public.
    """

    _frame: CellFrame

    @classmethod
    def from_origin(cls, resolution: float, x: float = 0, y: float = 0, yaw: float = 0) -> Frame:
        """Places a grid as a ROS OccupancyGrid message does: y grows with the row.

        Args:
            resolution: A cell's side, in metres.
            x, y: The outer corner of cell (0, 0).
            yaw: The turn about that corner, in radians and anticlockwise.

        Returns:
            A frame to give to `Maze`.

        Raises:
            MazeError: One of them is no number, or the resolution is not above 0.

        >>> Frame.from_origin(0.5, 10, 20).from_cells((1, 0))
        (10.25, 20.75)
        """
        from .metres import MetreFrame
        from .placement import at_origin

        return cls(MetreFrame(NO_SHAPE, at_origin(resolution, x, y, yaw)))

    @classmethod
    def from_transform(cls, transform: Any, crs: Any = None) -> Frame:
        """Places a grid as a raster. A maze with this frame gets its `spacing` in metres, unless it has one.

        Args:
            transform: Rasterio's `Affine`, or its six numbers in that order.
            crs: Any coordinate system that rasterio takes. With none, x and y are metres.

        Returns:
            A frame to give to `Maze`.

        Raises:
            MazeError: Either is not valid, or a `crs` is given and the `gis` extra is missing.

        >>> Frame.from_transform((30, 0, 500, 0, -30, 900)).to_cells((545, 885))
        (0, 1)
        """
        from .metres import MetreFrame
        from .placement import Placement, checked_transform, crs_text

        placement = Placement(checked_transform(transform), crs_text(crs) if crs else None, is_raster=True)
        return cls(MetreFrame(NO_SHAPE, placement))

    def __repr__(self) -> str:
        system = f"{self.crs:.40}" if self.crs else f"{self._frame.file_unit}s"
        return f"<Frame in {system}, scale {self.scale:g}>"

    @property
    def scale(self) -> float:
        """What turns a route's length into rooms, or into metres."""
        return self._frame.scale

    @property
    def crs(self) -> str | None:
        """The coordinate system of x and y, as text that rasterio accepts; or None."""
        return self._frame.crs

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
        """The reverse of `to_cells`. A position in the world is at a cell's centre.

        Returns:
            A tuple for one cell, or an (n, 2) array for several. Cells between rooms are left out of an array.

        Raises:
            MazeError: A cell is outside the maze, or a single cell lies between rooms.
        """
        points = self._frame.from_cells(cells)
        return tuple(points[0].tolist()) if np.ndim(cells) == 1 and len(points) else points


def inner_frame(frame: object) -> CellFrame:
    """Of a caller's value. None is plain cells."""
    if frame is None:
        return CellFrame(NO_SHAPE)
    if not isinstance(frame, Frame):
        raise MazeError(f"The frame is {frame!r:.60}. Give one from Frame.from_origin or Frame.from_transform.")
    return frame._frame  # noqa: SLF001 (the one way in)
