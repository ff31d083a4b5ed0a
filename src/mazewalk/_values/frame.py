"""A file's own coordinates."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._support.errors import MazeError
from .._support.types import Array, Shape
from .._support.wording import cell_text, shape_text
from .cells import as_cell_array


@dataclass(frozen=True)
class Frame:
    """Converts between grid cells and the units of the file that a maze came from."""

    _shape: Shape
    _unit: str = "cell"  # or pixel, room, metre
    scale: float = 1.0
    """The length of one step, in the file's units."""
    _origin: tuple[float, float, float] = (0.0, 0.0, 0.0)  # x, y and yaw of the bottom-left corner

    def __repr__(self) -> str:
        return f"<Frame in {self._unit}s, scale {self.scale:g}>"

    def to_cells(self, points: ArrayLike) -> Any:
        """The cell at one point, as a tuple, or the cells at an (n, 2) array of points.

        Rooms are (row, col), and metres are (x, y).
        """
        if self._unit == "metre":
            cells = self._metres_to_cells(points)
        elif self._unit == "room":
            cells = 2 * as_cell_array(points, (self._shape[0] // 2, self._shape[1] // 2), "room") + 1
        else:
            cells = as_cell_array(points, self._shape, self._unit)
        return _shaped_like(points, cells.astype(np.int32))

    def from_cells(self, cells: ArrayLike) -> Any:
        """The reverse of `to_cells`. Metres are at a cell's centre; cells between rooms are left out."""
        points = as_cell_array(cells, self._shape, "cell").astype(np.int32)
        if self._unit == "metre":
            x, y, yaw = self._origin
            local = np.column_stack([points[:, 1] + 0.5, self._shape[0] - points[:, 0] - 0.5]) * self.scale
            return _shaped_like(cells, _turned(local, yaw) + np.array([x, y]))
        if self._unit == "room":
            rooms = points[(points % 2 == 1).all(axis=1)] // 2
            if np.shape(cells) == (2,) and len(rooms) == 0:
                raise MazeError(f"Cell {cell_text(points[0].tolist())} lies between rooms. A room's are both odd.")
            return _shaped_like(cells, rooms)
        return _shaped_like(cells, points)

    def _metres_to_cells(self, points: ArrayLike) -> Array:
        try:
            world = np.asarray(points, float)
        except (TypeError, ValueError):
            world = np.array(np.nan)
        if world.shape[-1:] != (2,) or world.ndim > 2 or not np.isfinite(world).all():
            raise MazeError(f"{points!r:.60} is not a point. Give (x, y) in metres, or an (n, 2) array.")
        world = world.reshape(-1, 2)
        x, y, yaw = self._origin
        # The nudge puts a point on a boundary in the higher cell, however the division rounds.
        local = np.floor(_turned(world - (x, y), -yaw) / self.scale + 1e-9)
        cells = np.column_stack([self._shape[0] - 1 - local[:, 1], local[:, 0]])
        if (outside := ((cells < 0) | (cells >= self._shape)).any(axis=1)).any():
            size = shape_text(self._shape)
            raise MazeError(
                f"The point {cell_text(world[outside][0].tolist())} is outside the {size} map. Choose one within "
                f"{self._shape[1] * self.scale:g} m by {self._shape[0] * self.scale:g} m of its corner, ({x:g},{y:g})."
            )
        return cells


def _turned(points: Array, angle: float) -> Array:
    cos, sin = math.cos(angle), math.sin(angle)
    turned: Array = points @ np.array([[cos, sin], [-sin, cos]])
    return turned


def _shaped_like(given: ArrayLike, result: Array) -> Any:
    return tuple(result[0].tolist()) if np.shape(given) == (2,) else result
