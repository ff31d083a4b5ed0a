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

    def length(self, route: Route) -> str:
        steps = f"{self.steps(route)} step{'s' * (self.steps(route) != 1)}"
        return steps if route.cost == route.steps else f"{steps}, cost {number_text(route.cost)}"

    def distances(self, values: Array) -> Array:
        """A step map or a cost map, with one value for each of the file's units."""
        return values[1::2, 1::2] // 2 if self.in_rooms else values
