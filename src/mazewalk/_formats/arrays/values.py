"""The meaning of an array's values, worked out in bands so that a billion cells never lie unpacked in memory."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from ..._model.arrays import first_cell, read_only
from ..._model.bitgrid import BitGrid
from ..._model.ends import NO_HINTS
from ..._model.terrain import Prepared, Terrain
from ..._model.world import PLAIN, World
from ..._support.errors import MazeError
from ..._support.memory import allocate, bands, folded
from ..._support.messages import Text, cure
from ..._support.types import Array, Cell, Mask, Shape
from ..._support.wording import cell_text, quoted
from ..grids.legends import missing_wall
from ..grids.marks import missing_mark
from ..options import COSTS, GOAL_MARK, START_MARK, WALL, Options, advice_on_cost
from ..reading import ONE_MAY_BE_OPEN, Reading, end_at
from ..text.vocabulary import as_number


def read_array(
    shape: Shape,
    rows_in: Callable[[slice], Array],
    options: Options,
    *,
    by_column: bool = False,
    takes_zeros: bool = False,
) -> Reading:
    """`rows_in` is asked for each band in turn, with any layers one below another. `by_column` reverses the axes.

    A masked cell is a wall. A cost of 0 may be meant as one, so it needs `takes_zeros`, or a wall that is named.
    """
    stored = shape[::-1] if by_column else shape
    values = _Values(options, stored, by_column, takes_zeros or bool(options[WALL]))
    parts = (values.walls_in(rows_in(band), band) for band in bands(folded(stored)))
    grid = BitGrid.from_bands(folded(stored), parts).reshaped(stored)
    for mark, cells in values.marks.items():
        if not cells:
            raise missing_mark(mark)
    start, goal = (end_at(values.marks.get(mark or ""), shape, "marked in the file") for mark in values.ends)
    costs = None if values.costs is None else values.costs.reshape(stored)
    if by_column:
        grid, costs = _transposed(grid), None if costs is None else np.ascontiguousarray(costs.T)
    doubts = [] if values.has_named_wall else missing_wall(options)
    # The costs are checked and ours already, and a copy would double the memory.
    world = PLAIN if len(shape) == 2 else World("cube")
    terrain = Terrain(grid, None if costs is None else read_only(costs), None, Prepared(), world)
    return Reading(
        terrain, start, goal, hints=ONE_MAY_BE_OPEN if costs is None and not values.walls else NO_HINTS, doubts=doubts
    )


def _transposed(grid: BitGrid) -> BitGrid:
    if len(shape := grid.shape[::-1]) == 3:
        return BitGrid.from_walls(~grid.unpack().T)
    return BitGrid.from_bands(shape, (~grid.open_within(slice(None), band).T for band in bands(shape)))


class _Values:
    """Gives the array's values their meaning, band by band."""

    def __init__(self, options: Options, stored: Shape, by_column: bool, takes_zeros: bool) -> None:
        self.stored, self.by_column, self.takes_zeros = stored, by_column, takes_zeros
        for symbol in sorted(options.named):
            if as_number(symbol) is None:
                raise MazeError(
                    f"An array holds numbers, and {quoted(symbol)} is not one. Name the wall or mark by value."
                )
        self.walls = options[WALL]
        self.ends = options[START_MARK], options[GOAL_MARK]
        self.marks: dict[str, list[Cell]] = {mark: [] for mark in self.ends if mark is not None}
        self.costs = allocate(folded(stored), np.float64, "A table of costs") if options[COSTS] else None
        self.only_wall: Any = None
        self.has_named_wall = False

    def walls_in(self, part: Array, band: slice) -> Mask:
        if (mask := getattr(part, "mask", None)) is None:
            return self._walls_in(part, np.zeros(part.shape, bool), band)
        return self._walls_in(np.asarray(part), mask, band)

    def _walls_in(self, part: Array, missing: Mask, band: slice) -> Mask:
        marked, named = _holding(part, self.marks) & ~missing, _holding(part, self.walls)
        self.has_named_wall = self.has_named_wall or bool(self.walls and named.any())
        named |= missing
        for mark, cells in self.marks.items():
            found = np.argwhere(_holding(part, [mark]) & marked).tolist()
            cells.extend(self._cell((band.start + row, col)) for row, col in found)
        if self.costs is not None:
            costs = np.add(part, 0.0, out=self.costs[band])  # which replaces -0.0
            costs[named], costs[marked] = np.inf, 1
            if not (least := costs.min()) > 0 and not (least == 0 and self.takes_zeros):
                bad = ~(costs >= 0 if self.takes_zeros else costs > 0)
                value = part[first_cell(bad)]
                self._refuse(bad, part, band, advice_on_cost(str(value), value))
            return np.isinf(costs)
        if part.dtype.kind == "f":
            advice = cure("Use 0 for open and 1 for a wall, or name it with {wall}.", wall=math.nan)
            self._refuse(np.isnan(part) & ~named & ~marked, part, band, advice)
        if self.walls:
            return named
        walls: Mask = part.astype(bool, copy=False)
        if self.marks or missing.any():
            walls = walls & ~marked & ~missing
        # One value besides 0 can only be the wall, be it 1 or 255.
        if part.dtype != bool and walls.any():
            self.only_wall = self.only_wall or (1 if (part == 1).any() else part[first_cell(walls)])
            advice = cure("Say what it means with {start_mark}, {goal_mark}, {wall} or {costs}.", costs=True)
            self._refuse(walls & (part != self.only_wall), part, band, advice)
        return walls | missing

    def _cell(self, flat: Cell) -> Cell:
        stored = flat if len(self.stored) == 2 else (*divmod(flat[0], self.stored[1]), flat[1])
        return stored[::-1] if self.by_column else stored

    def _refuse(self, bad: Mask, part: Array, band: slice, advice: Text) -> None:
        if bad.any():
            cell = self._cell(first_cell(bad, band.start))
            raise MazeError(f"Cell {cell_text(cell)} holds {float(part[first_cell(bad)]):g}. " + advice)


def _holding(part: Array, symbols: Iterable[str]) -> Mask:
    """The cells that hold any of the numbers, each as the array's own type would store it."""
    found = np.zeros(part.shape, bool)
    for symbol in symbols:
        number = as_number(symbol) or 0.0
        if part.dtype.kind != "f":
            # A float cannot hold every 64-bit integer.
            found |= part == (int(symbol) if symbol.removeprefix("-").isdecimal() and abs(number) <= 2**64 else number)
        elif math.isnan(number):
            found |= np.isnan(part)
        else:
            with np.errstate(over="ignore"):
                stored = part.dtype.type(number)
            if np.isinf(stored) == math.isinf(number) and (stored == 0) == (number == 0):
                found |= part == stored
    return found
