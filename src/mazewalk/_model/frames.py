"""A file's own coordinates: one class for each unit, which words its own positions and lengths.

A cell is an index into the grid. A point is a position as the command prints it: a cell, a pixel or a room.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Final

import numpy as np
from numpy.typing import ArrayLike

from .._support.errors import MazeError
from .._support.messages import Advice, Message, cure
from .._support.types import Array, Cell, Shape
from .._support.wording import cell_text, first_index, number_text, pair_text, shape_text
from .cells import as_cell_array, cell_form
from .route import Route

_Pair = tuple[float, ...]


class CellFrame:
    """Plain cells. The other frames say how they differ from this one."""

    unit: ClassVar[str] = "cell"  # what a point is called
    file_unit: ClassVar[str] = "cell"  # what `to_cells` takes
    stride: ClassVar[int] = 1  # cells from one point to the next
    has_thin_walls: ClassVar[bool] = False

    def __init__(self, grid_shape: Shape) -> None:
        self.grid_shape: Final = grid_shape

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.grid_shape)

    @property
    def scale(self) -> float:
        return 1.0

    @property
    def shape(self) -> Shape:
        """In points."""
        return tuple(size // self.stride for size in self.grid_shape)

    def for_the_library(self) -> "CellFrame":
        """The frame whose points are the cells themselves."""
        return self

    # Converting

    def to_cells(self, positions: ArrayLike) -> Array:
        return self.cells_at(as_cell_array(positions, self.shape, self.unit))

    def from_cells(self, cells: ArrayLike) -> Array:
        return as_cell_array(self.indices(cells, "cell"), self.grid_shape, "cell").astype(np.int32)

    def indices(self, value: Any, name: str) -> Any:
        """A caller's cells, before any other check. A frame may refuse what looks like its own positions."""
        return value

    def cells_at(self, points: Array) -> Array:
        """Does not check the points."""
        cells: Array = points * self.stride + self.stride // 2
        return cells

    def end_cells(self, name: str, points: Sequence[_Pair], metres: Sequence[_Pair] = ()) -> Sequence[_Pair]:
        """The cells of an end that the user gave as points or in metres. The maze checks them further."""
        if metres:
            raise MazeError(cure(f"Only a ROS map has metres, for {{{name}_xy}}. Give {{{name}}} ROW,COL."))
        return points

    def radius_in_cells(self, radius: float, name: str, *, in_metres: bool) -> float:
        if in_metres:
            raise MazeError(cure(f"Only a ROS map has metres, for {{{name}_m}}. Give {{{name}}} in cells."))
        return radius

    def points(self, cells: Sequence[Cell] | Array) -> list[list[int]]:
        """As they are printed."""
        points: list[list[int]] = (
            np.reshape(cells, (-1, len(self.grid_shape))) // self.stride + first_index()
        ).tolist()
        return points

    def path(self, route: Route) -> list[list[int]]:
        return self.points(route.cells[:: self.stride])

    def steps(self, route: Route) -> int:
        return route.steps // self.stride

    def at_points(self, values: Array) -> Array:
        """From one value a cell to one a point."""
        return values[..., self.stride // 2 :: self.stride, self.stride // 2 :: self.stride]

    def distances(self, values: Array) -> Array:
        """A step map or a cost map, counted in points."""
        return values

    def in_metres(self, cells: Array) -> list[list[float]] | None:
        return None

    def json_fields(self, route: Route | None) -> dict[str, object]:
        """The keys that only this frame has."""
        return {}

    # Wording

    def name(self, cell: Cell) -> str:
        return cell_text([at // self.stride for at in cell])

    def place(self, cell: Cell) -> str:
        """The name, with anything else that helps to find it."""
        return self.name(cell)

    def place_in_errors(self, cell: Cell) -> str:
        """For readers who may be counting in cells or in points."""
        return self.place(cell)

    def wall_name(self, cell: Cell) -> str:
        return cell_text(cell)

    def length_text(self, route: Route, *, has_costs: bool) -> str:
        steps = self._steps_text(route)
        return f"{steps}, cost {number_text(route.cost)}" if has_costs or route.cost != route.steps else steps

    def radius_text(self, radius: float) -> str:
        return f"{number_text(radius)} cell{'s' * (radius != 1)}"

    def how_to_give_ends(self) -> Message:
        form = cell_form(self.grid_shape)
        return cure("Give {start} and {goal} as ") + Message(Advice(form, form.upper().strip("()").replace(" ", "")))

    def _steps_text(self, route: Route) -> str:
        return f"{self.steps(route)} step{'s' * (self.steps(route) != 1)}"


class PixelFrame(CellFrame):
    unit = file_unit = "pixel"

    def how_to_give_ends(self) -> Message:
        unmeasured = (
            ", as 10%,50%, or as a place such as top-left; or click on them in mazewalk view. "
            "To see what was read, add -o read.png"
        )
        return Message(super().how_to_give_ends(), Advice("", unmeasured))


class RoomFrame(CellFrame):
    """A thin-walled maze. Rooms are the cells whose row and column are both odd; walls and posts lie between them."""

    unit = file_unit = "room"
    stride = 2
    has_thin_walls = True

    @property
    def scale(self) -> float:
        return 0.5

    def for_the_library(self) -> CellFrame:
        return CellFrame(self.grid_shape)

    def from_cells(self, cells: ArrayLike) -> Array:
        checked = super().from_cells(cells)
        rooms: Array = checked[(checked % 2 == 1).all(axis=1)] // 2
        if np.shape(cells) == (2,) and len(rooms) == 0:
            raise MazeError(f"Cell {cell_text(checked[0].tolist())} lies between rooms. A room's are both odd.")
        return rooms

    def end_cells(self, name: str, points: Sequence[_Pair], metres: Sequence[_Pair] = ()) -> Sequence[_Pair]:
        return [tuple(cell) for cell in self.to_cells(super().end_cells(name, points, metres)).tolist()]

    def distances(self, values: Array) -> Array:
        return self.at_points(values) // 2

    def place_in_errors(self, cell: Cell) -> str:
        return f"room {self.name(cell)}" if cell[0] % 2 == cell[1] % 2 == 1 else cell_text(cell)

    def wall_name(self, cell: Cell) -> str:
        return f"{self.name((cell[0] - 1, cell[1] - 1))}-{self.name(cell)}"


class MetreFrame(CellFrame):
    """A robot's map. Its points are cells, and each also has a position in metres."""

    file_unit = "metre"

    def __init__(self, grid_shape: Shape, resolution: float, corner: _Pair, yaw: float) -> None:
        """`corner` is x and y of the bottom-left corner."""
        super().__init__(grid_shape)
        self.resolution: Final = resolution
        self.corner: Final = corner
        self.yaw: Final = yaw

    @property
    def scale(self) -> float:
        return self.resolution

    def to_cells(self, positions: ArrayLike) -> Array:
        try:
            world = np.asarray(positions, float)
        except (TypeError, ValueError):
            world = np.array(np.nan)
        if world.shape[-1:] != (2,) or world.ndim > 2 or not np.isfinite(world).all():
            raise MazeError(f"{positions!r:.60} is not a point. Give (x, y) in metres, or an (n, 2) array.")
        world, (rows, cols), (x, y) = world.reshape(-1, 2), self.shape, self.corner
        # The nudge puts a point on a boundary in the higher cell, however the division rounds.
        local = np.floor(_turned(world - self.corner, -self.yaw) / self.scale + 1e-9)
        cells = np.column_stack([rows - 1 - local[:, 1], local[:, 0]])
        if (outside := ((cells < 0) | (cells >= self.shape)).any(axis=1)).any():
            raise MazeError(
                f"The point {pair_text(world[outside][0].tolist())} is outside the {shape_text(self.shape)} map. "
                f"Choose one within {cols * self.scale:g} m by {rows * self.scale:g} m of its corner, ({x:g},{y:g})."
            )
        return cells

    def indices(self, value: Any, name: str) -> Any:
        value = list(value) if isinstance(value, Iterator) else value
        if _has_floats(value):
            raise MazeError(
                f"The {name} is given in floats, on a map in metres. For metres, give maze.frame.to_cells((x, y)). "
                "For a row and a column, give integers."
            )
        return value

    def from_cells(self, cells: ArrayLike) -> Array:
        rows, cols = super().from_cells(cells).T
        local = np.column_stack([cols + 0.5, self.shape[0] - rows - 0.5]) * self.scale
        world: Array = _turned(local, self.yaw) + np.array(self.corner)
        return world

    def end_cells(self, name: str, points: Sequence[_Pair], metres: Sequence[_Pair] = ()) -> Sequence[_Pair]:
        if any(isinstance(part, float) for point in points for part in point):
            in_metres = f" For metres, use {{{name}_xy}} X,Y." * (name != "via")
            raise MazeError(cure(f"{{{name}}} takes a whole row and column.{in_metres}"))
        return [*points, *(tuple(self.to_cells(position)[0].astype(int).tolist()) for position in metres)]

    def radius_in_cells(self, radius: float, name: str, *, in_metres: bool) -> float:
        if not in_metres and 0 < radius < 1:
            raise MazeError(f"A {name} of {radius} is less than one cell. " + cure(f"For metres, use {{{name}_m}}."))
        return radius / self.scale if in_metres else radius

    def in_metres(self, cells: Array) -> list[list[float]]:
        positions: list[list[float]] = (self.from_cells(cells).round(9) + 0.0).tolist()  # 0.0 replaces -0.0
        return positions

    def json_fields(self, route: Route | None) -> dict[str, object]:
        return {"path_xy": route and self.in_metres(route.cells), "length_m": route and self._metres(route)}

    def place(self, cell: Cell) -> str:
        return f"{self.place_in_errors(cell)} m"

    def place_in_errors(self, cell: Cell) -> str:
        x, y = self.from_cells(cell)[0]
        return f"{self.name(cell)} at x={x:.6g} y={y:.6g}"

    def length_text(self, route: Route, *, has_costs: bool) -> str:
        return (
            f"{self._steps_text(route)}, {self._metres(route):.2f} m" + f", cost {number_text(route.cost)}" * has_costs
        )

    def radius_text(self, radius: float) -> str:
        return f"{super().radius_text(radius)} ({radius * self.scale:.6g} m)"

    def how_to_give_ends(self) -> Message:
        in_metres = Advice("; frame.to_cells converts metres", ", or --start-xy and --goal-xy in metres")
        return Message(super().how_to_give_ends(), in_metres)

    def _metres(self, route: Route) -> float:
        return round(route.length * self.scale, 9)


def _has_floats(value: object) -> bool:
    if isinstance(value, list | tuple | set | frozenset):
        return any(map(_has_floats, value))
    array = np.asarray(value if hasattr(value, "__array__") or isinstance(value, float) else 0)
    return array.dtype.kind == "f" and array.size > 0


def _turned(positions: Array, angle: float) -> Array:
    cos, sin = math.cos(angle), math.sin(angle)
    turned: Array = positions @ np.array([[cos, sin], [-sin, cos]])
    return turned
