"""Checks the arrays that a maze is made from."""

import numpy as np

from .._support.errors import MazeError
from .._support.memory import allocate, bands
from .._support.types import Array, Cell, Floats, Mask
from .._support.wording import cell_text, shape_text
from .bitgrid import BitGrid


def as_numbers(values: object, name: str, axes: int = 2) -> Array:
    """An array of numbers with at least one cell; not a copy, if it can be helped."""
    if type(values) is np.ndarray and values.ndim == axes and values.size and values.dtype.kind in "biufc":
        return values
    advice = f"Give a {axes}-D array or nested list of numbers"
    if type(values) is np.ndarray:
        array = values
    elif isinstance(values, str | bytes) or hasattr(values, "__fspath__"):
        raise MazeError(f"The {name} cannot be text. {advice}; mazewalk.load reads a file, and parse a string.")
    elif isinstance(values, np.ndarray) and np.any(getattr(values, "mask", False)):
        raise MazeError(f"The {name} have masked cells. Say what they are with .filled(value).")
    else:
        try:
            array = np.asarray(values)
        except ValueError:
            raise MazeError(f"The rows of the {name} differ in length{_odd_row(values)}. {advice}.") from None
    if array.dtype.kind == "O" and all(isinstance(item, int | float | np.number) for item in array.flat):
        array = array.astype(float)
    if array.dtype.kind not in "biufc":
        held = "strings (mazewalk.parse reads text)" if array.dtype.kind in "SUT" else f"{array.dtype} values"
        raise MazeError(f"The {name} hold {held}. {advice}.")
    if array.size == 0:
        raise MazeError(f"The {name} are empty, with shape {array.shape}. {advice}, with at least one cell.")
    if array.ndim != axes:
        layers = " For layers, give grid='cube' or grid='floors'." * (array.ndim == 3 and name == "walls")
        raise MazeError(f"The {name} are {array.ndim}-D, with shape {array.shape}. {advice}.{layers}")
    return array


def _odd_row(rows: object) -> str:
    if isinstance(rows, list | tuple):
        lengths = [len(row) if hasattr(row, "__len__") else 1 for row in rows]
        for index, length in enumerate(lengths):
            if length != lengths[0]:
                return f": row {index} has {length} values, and row 0 has {lengths[0]}"
    return ""


def first_cell(mask: Mask, top: int = 0) -> Cell:
    first, *rest = map(int, np.unravel_index(mask.argmax(), mask.shape))
    return top + first, *rest


def as_bytes(walls: Array) -> Array:
    """Contiguous uint8, nonzero for a wall; not a copy, if it can be helped."""
    return np.ascontiguousarray(walls, None if walls.itemsize == 1 else bool).view(np.uint8)


def pack_walls(walls: object, axes: int = 2) -> BitGrid:
    array = as_numbers(walls, "walls", axes)
    if array.itemsize == 1 and array.flags.c_contiguous:
        return BitGrid.from_walls(array)
    if array.size <= 1 << 20 or axes == 3:
        return BitGrid.from_walls(_nonzero(array, 0))
    return BitGrid.from_bands(array.shape, (_nonzero(array[band], band.start) for band in bands(array.shape)))


def _nonzero(part: Array, top: int) -> Mask:
    if part.dtype.kind in "fc" and (unknown := np.isnan(part)).any():
        raise MazeError(f"Cell {cell_text(first_cell(unknown, top))} is NaN. Use 0 for open and 1 for a wall.")
    return part.astype(bool)


def own_costs(costs: object, grid: BitGrid, is_stored: bool) -> tuple[Floats, BitGrid]:
    """A read-only copy of the costs, and the grid with a wall wherever they are infinite.

    A wall is never entered, so Maze(terrain == 0, costs=terrain) is fine. Only in a stored maze is its 0 a true cost.
    """
    given = as_numbers(costs, "costs", len(grid.shape))
    if given.shape != grid.shape:
        raise MazeError(
            f"The costs have shape {given.shape}, but the maze has shape {grid.shape}. "
            f"Give one cost for each of its {shape_text(grid.shape)} cells."
        )
    if given.dtype.kind == "c":
        raise MazeError("The costs are complex numbers. Give real costs, 0 or more.")
    owned = allocate(grid.shape, np.float64, "A table of costs")
    owned[...] = given
    if not given.min() > 0:
        unusable, is_open = ~(owned >= 0), grid.unpack()
        if (bad := unusable & is_open).any():
            cell = first_cell(bad)
            raise MazeError(
                f"The cost of cell {cell_text(cell)} is {owned[cell]:g}. Costs must be 0 or more; inf is a wall."
            )
        owned[unusable if is_stored else ~(owned > 0) & ~is_open] = np.inf
        owned += 0.0  # which replaces -0.0
    if given.dtype.kind == "f" and not float(given.max()) < np.inf:
        grid = BitGrid.from_walls(np.isinf(owned) | ~grid.unpack())
    return read_only(owned), grid


def read_only(array: Array) -> Array:
    """A view whose flag cannot be switched back."""
    array.flags.writeable = False
    if isinstance(array.base, np.ndarray):
        array.base.flags.writeable = False
    return array.view()
