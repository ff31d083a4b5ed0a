"""The maze."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from types import EllipsisType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, overload

from numpy.typing import ArrayLike

from .._support import notebook
from .._support.types import Cell, Cells, CellsLike, Ends, Floats, Ints, Mask, Shape
from .._support.wording import cell_text, shape_text
from .arrays import pack_walls
from .cell_sets import as_cell_set, listed
from .cells import as_cell_array, is_one_cell, tuples
from .coordinates import Frame, inner_frame
from .ends import NO_END, NO_HINTS, End, EndHints
from .frames import CellFrame
from .nearest import nearest_open
from .terrain import Terrain, terrain_of
from .world import PLAIN, Charge, Grid, Link, Named, World, Wrap, axes_of, changed_world

if TYPE_CHECKING:
    from .picture import Picture

_Links: TypeAlias = Iterable[Sequence[Any]] | ArrayLike | None
_Named: TypeAlias = Mapping[str, CellsLike] | None
_Spacing: TypeAlias = ArrayLike | None


class Parts(NamedTuple):
    """All that a `Maze` holds. The other modules work with this, so that the public class can stay small."""

    terrain: Terrain
    start: End
    goal: End
    frame: CellFrame
    hints: EndHints = NO_HINTS
    name: str = ""  # of its file
    picture: Picture | None = None


class Maze:
    """A grid of open cells and walls, with its ends and costs if it has any.

    A maze never changes and owns its data, so threads may share it. Two mazes are equal when their walls, their
    ends, the costs of their open cells and all their keywords but `frame` are.

    Args:
        walls: A 2-D array or nested list, or a 3-D one for a grid with layers. Nonzero is a wall.
        start, goal: A `(row, col)` cell, several cells, or a bool mask.
        costs: The cost of entering each cell. 0 or more; `inf` is a wall.
        grid: `"square"`; `"hex-odd-r"`, `"hex-even-r"`, `"hex-odd-q"` or `"hex-even-q"`; or, with cells of
            `(layer, row, col)`, `"cube"` or `"floors"`. Only links join floors.
        wrap: `"left-right"`, `"up-down"` or `"all"`: the edges that are joined.
        links: One-way moves of one step, each `(from, to)` or `(from, to, cost)`.
        barred: For a direction such as `"U"`, the cells that may not be left that way.
        spacing: A cell's size along each axis.
        charge: With `"mean"`, a move costs its length times the mean of its two cells' costs.
        keys, doors: For each name, its cells. Entering a key's cell takes the key, which opens the doors of that name.
        heights: Each cell's, for a `Walker` that may `climb` or `drop` only so far.
        frame: Its position in the world, from `Frame.from_origin` or `Frame.from_transform`.

    Raises:
        MazeError: The walls are not a grid of numbers, a cell is outside it, a cost is negative, or a keyword
            does not suit the grid.

    >>> Maze([[0, 1, 0], [0, 0, 0]], goal=(0, 2))
    <Maze 2x3, goal (0,2)>
    """

    __slots__ = ("__weakref__", "_parts")

    def __init__(
        self,
        walls: ArrayLike,
        start: Ends = None,
        goal: Ends = None,
        costs: ArrayLike | None = None,
        *,
        grid: Grid = "square",
        wrap: Wrap | None = None,
        links: _Links = None,
        barred: _Named = None,
        spacing: _Spacing = None,
        charge: Charge = "entry",
        frame: Frame | None = None,
        keys: _Named = None,
        doors: _Named = None,
        heights: ArrayLike | None = None,
    ) -> None:
        open_cells, world = pack_walls(walls, axes_of(grid)), PLAIN
        shape = open_cells.shape
        is_a_puzzle = not (keys is None and doors is None and heights is None)
        has_rules = wrap is not None or links is not None or barred is not None or spacing is not None or is_a_puzzle
        if has_rules or grid != "square" or charge is not PLAIN.charge:
            joins: dict[str, Any] = {"wrap": wrap, "links": links, "barred": barred, "spacing": spacing}
            world = changed_world(World(grid), shape, charge=charge, keys=keys, doors=doors, heights=heights, **joins)
        units = CellFrame(shape)
        if frame is not None:
            units, world = inner_frame(frame).fitted(shape, world, sets_spacing=True)
        terrain = terrain_of(open_cells, costs, None, world)
        self._parts = Parts(terrain, _end(start, units, "start"), _end(goal, units, "goal"), units)

    @property
    def shape(self) -> Shape:
        """Rows and columns, after the layers if there are any."""
        return self._parts.terrain.shape

    @property
    def walls(self) -> Mask:
        """A read-only bool array, unpacked on first use."""
        return self._parts.terrain.walls

    @property
    def starts(self) -> Cells:
        """A tuple of cells in row order, perhaps empty."""
        return listed(self._parts.start.cells)

    @property
    def goals(self) -> Cells:
        """A tuple of cells in row order, perhaps empty."""
        return listed(self._parts.goal.cells)

    @property
    def costs(self) -> Floats | None:
        """A read-only array of the cost of entering each cell, or None."""
        costs = self._parts.terrain.costs
        return None if costs is None else costs.view()

    @property
    def grid(self) -> Grid:
        """The kind of grid."""
        return self._parts.terrain.world.grid

    @property
    def wrap(self) -> Wrap | None:
        """The edges that are joined, or None."""
        return self._parts.terrain.world.wrap

    @property
    def links(self) -> tuple[Link, ...] | None:
        """A tuple of links in row order, or None."""
        return self._parts.terrain.world.links or None

    @property
    def barred(self) -> dict[str, Cells] | None:
        """For each barred direction a tuple of cells in row order, or None. The dict is a copy."""
        return _as_dict(self._parts.terrain.world.barred)

    @property
    def spacing(self) -> tuple[float, ...] | None:
        """A cell's size along each axis, or None."""
        return self._parts.terrain.world.spacing

    @property
    def charge(self) -> Charge:
        """Whether a move pays for the cell that it enters, or for the mean of its two cells."""
        return self._parts.terrain.world.charge

    @property
    def keys(self) -> dict[str, Cells] | None:
        """For each name a tuple of cells in row order, or None. The dict is a copy."""
        return _as_dict(self._parts.terrain.world.keys)

    @property
    def doors(self) -> dict[str, Cells] | None:
        """As `keys`."""
        return _as_dict(self._parts.terrain.world.doors)

    @property
    def heights(self) -> Floats | None:
        """A read-only array, or None."""
        return self._parts.terrain.world.heights_in(self.shape)

    @property
    def frame(self) -> Frame:
        """Converts cells to and from the file's rooms, or positions in the world."""
        return Frame(self._parts.frame)

    def replace(
        self,
        *,
        block: CellsLike | None = None,
        unblock: CellsLike | None = None,
        start: Ends | EllipsisType = ...,
        goal: Ends | EllipsisType = ...,
        costs: ArrayLike | EllipsisType | None = ...,
        wrap: Wrap | EllipsisType | None = ...,
        links: _Links | EllipsisType = ...,
        barred: _Named | EllipsisType = ...,
        spacing: _Spacing | EllipsisType = ...,
        charge: Charge | EllipsisType = ...,
        frame: Frame | EllipsisType | None = ...,
        keys: _Named | EllipsisType = ...,
        doors: _Named | EllipsisType = ...,
        heights: ArrayLike | EllipsisType | None = ...,
    ) -> Maze:
        """Makes a changed copy. None removes an end, the costs or a keyword.

        An opened cell whose cost was `inf` costs 1. After `inflate`, it changes the true walls and costs, and the
        room for the body follows.

        Returns:
            The copy. It shares what searches have prepared for this maze, as far as that still holds.

        Raises:
            MazeError: A cell is outside the maze or is both blocked and unblocked, a cost is negative, or a
                keyword does not suit the grid.

        >>> Maze([[0, 1, 0]]).replace(block=(0, 0), unblock=(0, 1)).walls.tolist()
        [[True, False, False]]
        """
        terrain, old_start, old_goal, units, hints, name, picture = self._parts
        shape, world = terrain.shape, terrain.world
        if frame is not ...:
            if frame is not None and spacing is ... and units.is_raster:
                spacing = None  # it was the old frame's
            units, picture = inner_frame(frame), None
        if not (wrap is links is barred is spacing is charge is keys is doors is heights is ...):
            keywords = {"wrap": wrap, "links": links, "barred": barred, "spacing": spacing, "charge": charge}
            world = changed_world(world, shape, units.indices, keys=keys, doors=doors, heights=heights, **keywords)
        if frame is not ... or spacing is not ...:
            units, world = units.fitted(shape, world, sets_spacing=frame is not ...)
        if block is not None or unblock is not None:
            closed = as_cell_array(
                () if block is None else units.indices(block, "cell to block"), shape, "cell to block"
            )
            opened = as_cell_array(
                () if unblock is None else units.indices(unblock, "cell to unblock"), shape, "cell to unblock"
            )
            if len(closed) or len(opened):
                terrain, picture = terrain.with_changed_walls(closed, opened), None  # it no longer shows the walls
        if costs is not ...:
            terrain = terrain.with_costs(costs)
        new_start = old_start if start is ... else _end(start, units, "start")
        new_goal = old_goal if goal is ... else _end(goal, units, "goal")
        return maze_of(Parts(terrain.in_world(world), new_start, new_goal, units, hints, name, picture))

    @overload
    def nearest_open(self, cells: Cell) -> Cell: ...  # type: ignore[overload-overlap]
    @overload
    def nearest_open(self, cells: CellsLike) -> Ints: ...
    def nearest_open(self, cells: CellsLike) -> Cell | Ints:
        """Finds the open cell that is closest in a straight line: the cell itself, or else the first in row order.

        Returns:
            A tuple for one cell, or an int32 array with a row for each.

        Raises:
            MazeError: A cell is outside the maze, or no cell is open.

        >>> Maze([[0, 1, 1, 0]]).nearest_open((0, 2))
        (0, 3)
        """
        found = nearest_open(
            self._parts.terrain, as_cell_array(self._parts.frame.indices(cells, "cell"), self.shape, "cell")
        )
        return tuples(found)[0] if is_one_cell(cells) else found

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        ours, theirs = self._parts, parts_of(other)
        same_ends = (ours.start.cells, ours.goal.cells) == (theirs.start.cells, theirs.goal.cells)
        return same_ends and ours.terrain.matches(theirs.terrain)

    def __hash__(self) -> int:
        return hash((self._parts.terrain.open_cells, self._parts.start.cells, self._parts.goal.cells))

    def __reduce__(self) -> tuple[object, ...]:
        return maze_of, (self._parts._replace(picture=None),)

    def __copy__(self) -> Maze:
        return maze_of(self._parts)  # unlike a pickle, with the picture

    def __deepcopy__(self, memo: object) -> Maze:
        return maze_of(self._parts)

    def __repr__(self) -> str:
        words = [shape_text(self.shape) + ("" if self.grid == "square" else f" {self.grid}")]
        for name, cells in (("start", self._parts.start.cells), ("goal", self._parts.goal.cells)):
            if cells:
                words.append(f"{name} {cell_text(cells[0])}" if len(cells) == 1 else f"{len(cells)} {name}s")
        extras = ["costs"] * (self.costs is not None) + self._parts.terrain.world.keywords(but=("grid",))
        return f"<Maze {', '.join(words)}{', with ' * bool(extras)}{', '.join(extras)}>"

    def _repr_png_(self) -> bytes:
        # Notebooks look for this on the value itself.
        return notebook.png_of(self)


MazeLike: TypeAlias = Maze | ArrayLike


def _as_dict(named: Named) -> dict[str, Cells] | None:
    return {name: listed(cells) for name, cells in named} or None


def _end(cells: object, frame: CellFrame, name: str) -> End:
    return NO_END if cells is None else End(as_cell_set(frame.indices(cells, name), frame.grid_shape, name))


def maze_of(parts: Parts) -> Maze:
    maze = Maze.__new__(Maze)
    maze._parts = parts  # noqa: SLF001 (the second constructor)
    return maze


def as_maze(maze: MazeLike) -> Maze:
    return maze if isinstance(maze, Maze) else Maze(maze)


def parts_of(maze: MazeLike) -> Parts:
    return as_maze(maze)._parts  # noqa: SLF001 (the one way in)
