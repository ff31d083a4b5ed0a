"""A file's own coordinates: one class for each unit, which words its own positions and lengths.

A cell is an index into the grid. A point is a position as the command prints it: a cell, a pixel or a room.
Metres are in metres.py.
"""

from collections.abc import Sequence
from typing import Any, ClassVar, Final

import numpy as np
from numpy.typing import ArrayLike

from .._support.errors import MazeError
from .._support.messages import Advice, Message, cure
from .._support.types import Array, Cell, Shape
from .._support.wording import cell_text, first_index, number_text, shape_text
from .cells import as_cell_array, cell_form
from .route import Route
from .world import World

_Pair = tuple[float, ...]
_NOWHERE = "Only a ROS map or a georeferenced raster has metres"

NO_SHAPE = (2**31 - 1, 2**31 - 1)  # of a frame that is not yet a maze's


class CellFrame:
    """Plain cells. The other frames say how they differ from this one."""

    unit: ClassVar[str] = "cell"  # what a point is called
    file_unit: ClassVar[str] = "cell"  # what `to_cells` takes
    stride: ClassVar[int] = 1  # cells from one point to the next
    has_thin_walls: ClassVar[bool] = False
    crs: str | None = None
    is_raster = False  # whose lengths are in its spacing, and on which the command takes eight moves
    positions_name = ""  # for what `positions` gives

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

    def fitted(self, shape: Shape, world: World, *, sets_spacing: bool) -> "tuple[CellFrame, World]":
        """For a maze. With `sets_spacing`, a world that has none may get the frame's."""
        if type(self) is CellFrame:
            return CellFrame(shape), world
        if shape != self.grid_shape or world.grid != "square":
            raise MazeError(f"The frame is for {shape_text(self.grid_shape)} square cells. Leave it out.")
        return self, world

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
            raise MazeError(cure(f"{_NOWHERE}, for {{{name}_xy}}. Give {{{name}}} ROW,COL."))
        return points

    def radius_in_cells(self, radius: float, name: str, *, in_metres: bool) -> float:
        """Or with spacing, in its units."""
        if in_metres:
            raise MazeError(cure(f"{_NOWHERE}, for {{{name}_m}}. Give {{{name}}} in cells."))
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

    def positions(self, cells: Array) -> list[list[float]] | None:
        """In the world, as they are printed."""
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
        rooms = self.at_points(values)
        return rooms / 2 if rooms.dtype.kind == "f" else rooms // 2

    def place_in_errors(self, cell: Cell) -> str:
        return f"room {self.name(cell)}" if cell[0] % 2 == cell[1] % 2 == 1 else cell_text(cell)

    def wall_name(self, cell: Cell) -> str:
        return f"{self.name((cell[0] - 1, cell[1] - 1))}-{self.name(cell)}"
