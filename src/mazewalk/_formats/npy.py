"""NumPy's .npy files, read and written in bands so that a billion cells never lie unpacked in memory."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy

from .._model.arrays import first_cell
from .._model.bitgrid import BitGrid
from .._model.ends import NO_HINTS
from .._model.maze import Maze, parts_of
from .._model.terrain import terrain_of
from .._support.errors import MazeError
from .._support.memory import allocate, bands
from .._support.messages import cure
from .._support.types import Array, Cell, Mask, Shape
from .._support.wording import cell_text, quoted
from .format import Format, Writer
from .losses import costs_need_option, lost_ends
from .options import COSTS, GOAL_MARK, START_MARK, SYMBOL_OPTIONS, WALL
from .reading import ONE_MAY_BE_OPEN, Reading, end_at
from .source import Source
from .text.legend import missing_mark, missing_wall
from .text.vocabulary import as_number


def _fits(source: Source) -> bool:
    return source.head.startswith(b"\x93NUMPY")


def read(source: Source) -> Reading:
    shape, by_column, dtype = _header(source)
    stored = (shape[1], shape[0]) if by_column else shape
    values = _Values(source, stored, by_column)

    def parts() -> Iterator[Mask]:
        for band in bands(stored):
            data = source.stream.read((band.stop - band.start) * stored[1] * dtype.itemsize)
            yield values.walls_in(np.frombuffer(data, dtype).reshape(-1, stored[1]), band)

    grid = BitGrid.from_bands(stored, parts())
    if by_column:
        grid = BitGrid.from_bands(shape, (~grid.open_within(slice(None), band).T for band in bands(shape)))
    for mark, cells in values.marks.items():
        if not cells:
            raise missing_mark(mark)
    start, goal = (end_at(values.marks.get(mark or ""), shape, "marked in the file") for mark in values.ends)
    costs = values.costs.T if by_column and values.costs is not None else values.costs
    doubts = [missing_wall(values.walls[0])] if values.walls and not values.has_named_wall else []
    hints = ONE_MAY_BE_OPEN if costs is None else NO_HINTS
    return Reading(terrain_of(grid, costs), start, goal, hints=hints, doubts=doubts)


def is_grid(source: Source) -> bool:
    """Rather than a list, a number or a pair."""
    with suppress(MazeError):
        return math.prod(_header(source)[0]) > 2
    return False


def _header(source: Source) -> tuple[Shape, bool, np.dtype[Any]]:
    source.stream.seek(0)
    try:
        reader = npy.read_array_header_1_0 if npy.read_magic(source.stream) == (1, 0) else npy.read_array_header_2_0
        shape, by_column, dtype = reader(source.stream)
    except Exception:  # NumPy passes on whatever Python's own parser raises
        raise MazeError("The .npy header is damaged. Save the array again with numpy.save.") from None
    if dtype.kind not in "biuf":
        held = "Python objects, which are pickles and are never loaded" if dtype.hasobject else f"{dtype} values"
        raise MazeError(f"The array holds {quoted(held) if dtype.names else held}. Save an array of numbers.")
    if len(shape) != 2 or min(shape) < 1:
        raise MazeError(f"The array has shape {shape}. Save a 2-D array with at least one cell.")
    rows, cols = map(int, shape)
    source.options.require_size(rows, cols)
    if rows * cols * dtype.itemsize > source.size - source.stream.tell():
        raise MazeError(f"The file ends before its {rows}x{cols} array does. Copy or save it again.")
    return (rows, cols), by_column, dtype


class _Values:
    """Gives the array's values their meaning, band by band."""

    def __init__(self, source: Source, stored: Shape, by_column: bool) -> None:
        options = source.options
        self.by_column = by_column
        for symbol in sorted(options.named):
            if as_number(symbol) is None:
                raise MazeError(
                    f"An array holds numbers, and {quoted(symbol)} is not one. Name the wall or mark by value."
                )
        self.walls = options[WALL]
        self.ends = options[START_MARK], options[GOAL_MARK]
        self.marks: dict[str, list[Cell]] = {mark: [] for mark in self.ends if mark is not None}
        self.costs = allocate(stored, np.float64, "A table of costs") if options[COSTS] else None
        self.only_wall: Any = None
        self.has_named_wall = False

    def walls_in(self, part: Array, band: slice) -> Mask:
        marked, named = _holding(part, self.marks), _holding(part, self.walls)
        self.has_named_wall = self.has_named_wall or bool(self.walls and named.any())
        for mark, cells in self.marks.items():
            found = np.argwhere(_holding(part, [mark])).tolist()
            cells.extend(self._cell((band.start + row, col)) for row, col in found)
        if self.costs is not None:
            self.costs[band] = np.where(named, np.inf, part)
            self.costs[band][marked] = 1
            advice = cure("Costs must be above 0. If it is a wall, name it with {wall}.")
            self._refuse(~(self.costs[band] > 0), part, band, advice)
            return named
        if part.dtype.kind == "f":
            advice = cure("Use 0 for open and 1 for a wall, or name it with {wall}.", wall=math.nan)
            self._refuse(np.isnan(part) & ~named & ~marked, part, band, advice)
        if self.walls:
            return named
        walls: Mask = part.astype(bool, copy=False)
        if self.marks:
            walls = walls & ~marked
        # One value besides 0 can only be the wall, be it 1 or 255.
        if part.dtype != bool and walls.any():
            self.only_wall = self.only_wall or (1 if (part == 1).any() else part[first_cell(walls)])
            advice = cure("Say what it means with {start_mark}, {goal_mark}, {wall} or {costs}.", costs=True)
            self._refuse(walls & (part != self.only_wall), part, band, advice)
        return walls

    def _cell(self, stored: Cell) -> Cell:
        return (stored[1], stored[0]) if self.by_column else stored

    def _refuse(self, bad: Mask, part: Array, band: slice, advice: str) -> None:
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


def _write(maze: Maze, stream: BinaryIO) -> list[str]:
    header = {"descr": "|u1" if maze.costs is None else "<f8", "fortran_order": False, "shape": maze.shape}
    npy.write_array_header_1_0(stream, header)
    for band in bands(maze.shape):
        walls = ~parts_of(maze).terrain.open_cells.open_within(band)
        stream.write((walls if maze.costs is None else np.where(walls, np.inf, maze.costs[band])).tobytes())
    return lost_ends(maze) + costs_need_option(maze)


FORMAT = Format("npy", "a NumPy array", _fits, read, SYMBOL_OPTIONS, (Writer("npy", (".npy",), _write, is_text=False),))
