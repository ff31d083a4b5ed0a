"""The maze."""

from __future__ import annotations

from types import EllipsisType
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .._support.errors import MazeError
from .._support.types import Cells, CellsLike, Floats, Mask, Shape
from .._support.wording import cell_text, shape_text
from .arrays import own_costs, pack_walls, read_only
from .bitgrid import BitGrid
from .cells import as_cell_array, as_cells
from .frame import Frame
from .origin import NOWHERE, Origin


class Maze:
    """A grid of open cells and walls, with its ends and costs if it has any.

    A maze never changes and owns its data, so threads may share it.

    Args:
        walls: A 2-D array or nested list. Nonzero is a wall.
        start, goal: A `(row, col)` cell, several cells, or a bool mask.
        costs: The cost of entering each cell. Positive; `inf` is a wall.

    >>> Maze([[0, 1, 0], [0, 0, 0]], goal=(0, 2))
    <Maze 2x3, goal (0,2)>
    """

    __module__ = "mazewalk"
    __slots__ = ("__weakref__", "_cache", "_costs", "_goals", "_grid", "_origin", "_starts")

    def __init__(
        self,
        walls: ArrayLike,
        start: CellsLike | None = None,
        goal: CellsLike | None = None,
        costs: ArrayLike | None = None,
    ) -> None:
        self._fill(pack_walls(walls), start, goal, costs, NOWHERE)

    def _fill(self, grid: BitGrid, start: object, goal: object, costs: object, origin: Origin) -> None:
        self._costs: Floats | None = None
        if costs is not None:
            self._costs, grid = own_costs(costs, grid)
        self._grid = grid
        self._starts = () if start is None else as_cells(start, grid.shape, "start")
        self._goals = () if goal is None else as_cells(goal, grid.shape, "goal")
        self._origin = origin
        # Whatever can be worked out again from the fields above.
        self._cache: dict[str, Any] = {}

    @property
    def shape(self) -> Shape:
        """Rows and columns."""
        return self._grid.shape

    @property
    def walls(self) -> Mask:
        """A read-only bool array, unpacked on first use."""
        if "walls" not in self._cache:
            cells = self._grid.unpack()
            self._cache["walls"] = read_only(np.logical_not(cells, out=cells))
        walls: Mask = self._cache["walls"].view()
        return walls

    @property
    def starts(self) -> Cells:
        """In row order; perhaps none."""
        return self._starts

    @property
    def goals(self) -> Cells:
        """In row order; perhaps none."""
        return self._goals

    @property
    def costs(self) -> Floats | None:
        """A read-only array of the cost of entering each cell, or None."""
        return None if self._costs is None else self._costs.view()

    @property
    def frame(self) -> Frame:
        """Converts cells to and from the file's rooms or metres."""
        return self._origin.frame or Frame(self.shape)

    def replace(
        self,
        *,
        block: CellsLike | None = None,
        unblock: CellsLike | None = None,
        start: CellsLike | EllipsisType | None = ...,
        goal: CellsLike | EllipsisType | None = ...,
        costs: ArrayLike | EllipsisType | None = ...,
    ) -> Maze:
        """A changed copy. None removes an end or the costs. An opened cell whose cost was `inf` costs 1.

        >>> Maze([[0, 1, 0]]).replace(block=(0, 0), unblock=(0, 1)).walls.tolist()
        [[True, False, False]]
        """
        grid, origin, kept_costs = self._grid, self._origin, self._costs
        closed = as_cell_array(() if block is None else block, self.shape, "cell to block")
        opened = as_cell_array(() if unblock is None else unblock, self.shape, "cell to unblock")
        if len(opened):
            grid = grid.changed(opened, opened=True)
            if kept_costs is not None and (priceless := opened[np.isinf(kept_costs[tuple(opened.T)])]).size:
                kept_costs = kept_costs.copy()
                kept_costs[tuple(priceless.T)] = 1
                kept_costs = read_only(kept_costs)
        if len(closed):
            grid = grid.changed(closed, opened=False)
            if (both := opened[~grid.are_open(opened)]).size:
                raise MazeError(f"Cell {cell_text(both[0].tolist())} is in both block and unblock. Choose one.")
        if grid is not self._grid:
            # The picture no longer shows the walls, and the radius is not to blame for new ones.
            before = origin.before_radius and origin.before_radius.changed(closed, opened=False)
            origin = origin._replace(picture=None, before_radius=before)
        copy = assemble(
            grid,
            self._starts if start is ... else start,
            self._goals if goal is ... else goal,
            None if costs is ... else costs,
            origin._replace(
                why_start=origin.why_start if start is ... else NOWHERE.why_start,
                why_goal=origin.why_goal if goal is ... else NOWHERE.why_goal,
            ),
        )
        if costs is ...:
            copy._costs = kept_costs
        return copy

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        if (self._grid, self._starts, self._goals) != (other._grid, other._starts, other._goals):
            return False
        if self._costs is None or other._costs is None:
            return self._costs is other._costs
        return bool(((self._costs == other._costs) | self.walls).all())

    def __hash__(self) -> int:
        return hash((self._grid, self._starts, self._goals))

    def __reduce__(self) -> tuple[object, ...]:
        return assemble, (self._grid, self._starts, self._goals, self._costs, self._origin)

    def __repr__(self) -> str:
        parts = [shape_text(self.shape)]
        for name, cells in (("start", self._starts), ("goal", self._goals)):
            if cells:
                parts.append(f"{name} {cell_text(cells[0])}" if len(cells) == 1 else f"{len(cells)} {name}s")
        return f"<Maze {', '.join(parts)}{'' if self._costs is None else ', with costs'}>"

    def _repr_png_(self) -> bytes:
        # Jupyter looks for this on the value itself: the one place where a lower layer calls a higher.
        from .._drawing.drawing import draw

        return draw(self)._repr_png_()


MazeLike: TypeAlias = Maze | ArrayLike


def assemble(grid: BitGrid, start: object, goal: object, costs: object, origin: Origin) -> Maze:
    """A maze from walls that are packed already."""
    maze = Maze.__new__(Maze)
    maze._fill(grid, start, goal, costs, origin)
    return maze


def as_maze(maze: MazeLike) -> Maze:
    return maze if isinstance(maze, Maze) else Maze(maze)
