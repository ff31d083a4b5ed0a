"""The way to the closest goal from every cell."""

from __future__ import annotations

import copy
import math
from typing import overload

import numpy as np

from .._engines import Flow, active
from .._model.arrays import read_only
from .._model.cell_sets import listed
from .._model.cells import as_cell_array, as_one_cell, is_one_cell, tuples
from .._model.maze import Maze, MazeLike, as_maze, parts_of
from .._model.moves import MovesLike, as_space
from .._model.route import Route
from .._model.terrain import Terrain
from .._support.errors import MazeError
from .._support.memory import allocate
from .._support.types import Array, Cell, Cells, CellsLike, Ends, Floats, Ints
from .._support.wording import count_text, shape_text
from .ends import choose_goal
from .query import as_limit, refusing_overflow_in


class Field:
    """For every cell, the cost to its closest goal and the move that leads there. Threads may share it.

    Fields come from `flow_field`; the constructor is not public.
    """

    def __init__(
        self, _maze: Maze, _goal: object, _moves: MovesLike, _limit: float, _earlier: Field | None = None, /
    ) -> None:
        terrain, self._frame = parts_of(_maze).terrain, parts_of(_maze).frame
        space = as_space(_moves, terrain)
        self._goals = choose_goal(parts_of(_maze), _goal).cells
        self._arguments = _maze, self._goals, copy.deepcopy(_moves), _limit
        costs = allocate(terrain.shape, np.float64, "A flow field")
        flow = None if _earlier is None else _earlier._mended(terrain, costs)  # noqa: SLF001 (another field)
        if flow is None:
            flow = active.flow(terrain, space, self._goals, _limit, costs)
            refusing_overflow_in(costs, terrain, _limit)
        self._flow: Flow = flow
        self._costs = read_only(costs)
        self._closest: Ints | None = None

    def _mended(self, terrain: Terrain, costs: Floats) -> Flow | None:
        maze, _, _, limit = self._arguments
        before = parts_of(maze).terrain
        if before.world != terrain.world:
            return None
        costs[...] = self._costs
        return self._flow.mended(before, terrain, limit, costs)

    @property
    def costs(self) -> Floats:
        """A read-only array of the cost from each cell to its closest goal; inf for a wall or unreached."""
        return self._costs.view()

    @property
    def goals(self) -> Cells:
        """A tuple of cells in row order."""
        return listed(self._goals)

    @property
    def closest(self) -> Ints:
        """A read-only array of the index in `goals` that each cell leads to, or -1. It is made on first use."""
        if self._closest is None:
            marks = allocate(self._costs.shape, np.int32, "A table of closest goals")
            if len(self._goals) == 1:
                np.subtract(self._costs < math.inf, 1, out=marks, dtype=np.int32)
            else:
                marks.fill(-1)
                marks[tuple(np.transpose(self.goals))] = np.arange(len(self._goals))
                self._flow.spread_marks(marks)
            self._closest = read_only(marks)
        return self._closest.view()

    @overload
    def advance(self, cells: Cell) -> Cell: ...  # type: ignore[overload-overlap]
    @overload
    def advance(self, cells: CellsLike) -> Array: ...
    def advance(self, cells: CellsLike) -> Cell | Array:
        """Moves each cell one step. One at a goal, on a wall or unreached stays where it is.

        Returns:
            A tuple for one cell, or a new array with a row for each.

        Raises:
            MazeError: A cell is outside the maze.
        """
        shape = self._costs.shape
        table = cells if type(cells) is np.ndarray and cells.dtype.kind == "i" else None  # which the engine checks
        if table is not None and table.shape[1:] == (len(shape),) and (moved := self._flow.advance(table)) is not None:
            return moved
        moved = self._flow.advance(as_cell_array(self._frame.indices(cells, "cell"), shape, "cell"))
        assert moved is not None
        return tuples(moved)[0] if is_one_cell(cells) else moved

    def route(self, cell: Cell) -> Route | None:
        """Follows the field from a cell to its goal.

        Returns:
            The route, or None for a cell that is on a wall or unreached.

        Raises:
            MazeError: The cell is outside the maze.
        """
        start = as_one_cell(self._frame.indices(cell, "cell"), self._costs.shape, "cell")
        if (cost := self._costs.item(start)) == math.inf:
            return None
        return self._flow.route(start, cost)

    def update(self, maze: MazeLike) -> Field:
        """The field for a changed maze, with the same goals, moves and limit. This one stays as it is.

        Where a few walls or costs have changed, it searches only the cells whose way changes.

        Returns:
            A field with the costs that `flow_field` would give. Among equally cheap moves, it may have another.

        Raises:
            MazeError: The maze has another shape, or a goal is now on a wall.

        >>> flow_field([[0, 0, 0], [0, 0, 0]], (0, 2)).update([[0, 1, 0], [0, 0, 0]]).costs.tolist()
        [[4.0, inf, 0.0], [3.0, 2.0, 1.0]]
        """
        maze = as_maze(maze)
        if maze.shape != self._costs.shape:
            raise MazeError(
                f"The field is for {shape_text(self._costs.shape)} cells, but the maze has {shape_text(maze.shape)}. "
                "Make a new field with flow_field."
            )
        return Field(maze, *self._arguments[1:], self)

    def __reduce__(self) -> tuple[object, ...]:
        return Field, self._arguments

    def __repr__(self) -> str:
        return f"<Field {shape_text(self._costs.shape)}, {count_text(len(self._goals), 'goal')}>"


def flow_field(maze: MazeLike, goal: Ends = None, *, moves: MovesLike = None, limit: float | None = None) -> Field:
    """Searches backwards from the goals, so that any number of units can follow one result.

    Unlike a `cost_map` from the goal, it is right with costs and one-way moves.

    Returns:
        The field. Cells from which the goals cost more than `limit` are unreached.

    Raises:
        MazeError: A goal is outside the maze or on a wall, the maze has no default for it, or an argument is bad.

    >>> field = flow_field([[0, 1, 0], [0, 0, 0]], (0, 2))
    >>> field.costs.tolist(), field.advance((0, 0))
    ([[4.0, inf, 0.0], [3.0, 2.0, 1.0]], (1, 0))
    """
    return Field(as_maze(maze), goal, moves, as_limit(limit))
