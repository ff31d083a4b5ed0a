"""Speaks a file's own language: rooms for a thin-walled maze, and otherwise cells or pixels."""

import numpy as np

from .._support.types import Array, Cell, Cells, Shape
from .._support.wording import cell_text, number_text
from .._values.maze import Maze
from .._values.route import Route


class Voice:
    def __init__(self, maze: Maze, *, rooms: bool = True) -> None:
        """Without `rooms`, a thin-walled maze is spoken of in cells, as the library does."""
        unit = maze.frame._unit
        self._scale, self._has_costs = maze.frame.scale, maze.costs is not None
        self.has_metres = unit == "metre"
        self.in_rooms = rooms and unit == "room"
        self.unit = unit if self.in_rooms or unit == "pixel" else "cell"
        self.stride = 2 if self.in_rooms else 1
        self.shape: Shape = (maze.shape[0] // self.stride, maze.shape[1] // self.stride)

    def point(self, cell: Cell) -> Cell:
        return cell[0] // self.stride, cell[1] // self.stride

    def points(self, cells: Cells | Array) -> list[list[int]]:
        points: list[list[int]] = (np.reshape(cells, (-1, 2)) // self.stride).tolist()
        return points

    def name(self, cell: Cell) -> str:
        return cell_text(self.point(cell))

    def wall_name(self, cell: Cell) -> str:
        if not self.in_rooms:
            return cell_text(cell)
        return f"{self.name((cell[0] - 1, cell[1] - 1))}-{self.name(cell)}"

    def path(self, route: Route) -> list[list[int]]:
        return self.points(route.cells[:: self.stride])

    def steps(self, route: Route) -> int:
        return route.steps // self.stride

    def metres(self, route: Route) -> float:
        diagonals = int(np.count_nonzero(np.diff(route.cells, axis=0).all(axis=1)))
        return round((route.steps + diagonals * (2**0.5 - 1)) * self._scale, 9)

    def length(self, route: Route) -> str:
        parts = [f"{self.steps(route)} step{'s' * (self.steps(route) != 1)}"]
        if self.has_metres:
            parts.append(f"{self.metres(route):.2f} m")
        if self._has_costs or (route.cost != route.steps and not self.has_metres):
            parts.append(f"cost {number_text(route.cost)}")
        return ", ".join(parts)

    def distances(self, values: Array) -> Array:
        """A step map or a cost map, with one value for each of the file's units."""
        return values[1::2, 1::2] // 2 if self.in_rooms else values
