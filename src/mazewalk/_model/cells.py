"""Reads the many ways to name cells."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeGuard

import numpy as np

from .._support.errors import MazeError
from .._support.types import Array, Cell, Cells, Shape
from .._support.wording import cell_text, count_text, first_index, shape_text


def is_plain_cell(value: object, shape: Shape) -> TypeGuard[Cell]:
    """Whether the value is a tuple of ints, within the shape: the usual case, which needs no NumPy."""
    if type(value) is not tuple or len(value) != len(shape):
        return False
    if len(shape) == 3:
        return all(type(at) is int and 0 <= at < size for at, size in zip(value, shape, strict=True))
    row, col = value
    return type(row) is type(col) is int and 0 <= row < shape[0] and 0 <= col < shape[1]


def cell_form(shape: Shape) -> str:
    return "(row, col)" if len(shape) == 2 else "(layer, row, col)"


def tuples(cells: Array) -> Cells:
    return tuple(zip(*cells.T.tolist(), strict=True))


def is_one_cell(value: object) -> bool:
    """Rather than a list of them, for a value that `as_cell_array` has taken."""
    if isinstance(value, np.ndarray):
        return value.ndim == 1 and value.size > 0
    return isinstance(value, Sequence) and len(value) > 0 and np.ndim(value[0]) == 0


def as_one_cell(value: object, shape: Shape, name: str) -> Cell:
    if is_plain_cell(value, shape):
        return value
    if len(cells := as_cell_array(value, shape, name)) != 1:
        raise MazeError(f"There are {len(cells):,} cells. Give one, as {cell_form(shape)}.")
    return tuples(cells)[0]


def paired(firsts: Array, lasts: Array, names: tuple[str, str]) -> list[Array]:
    """A single cell on either side is repeated."""
    if len(firsts) != len(lasts) and 1 not in (len(firsts), len(lasts)):
        counts = f"{count_text(len(firsts), names[0])} and {count_text(len(lasts), names[1])}"
        raise MazeError(f"{counts}. Give one {names[1]} for each {names[0]}, or a single one for all.")
    return [firsts, lasts] if len(firsts) == len(lasts) else list(np.broadcast_arrays(firsts, lasts))


def as_cell_array(value: object, shape: Shape, name: str, *, numbered: str = "") -> Array:
    """A row for each cell, in the order given. With a noun in `numbered`, an error gives that and the cell's index."""
    array, axes = _as_array(value, shape, name, numbered), len(shape)
    if array.dtype == bool:
        if array.shape != shape:
            raise MazeError(f"The {name} mask has shape {array.shape}. Give one of the maze's shape, {shape}.")
        return np.column_stack(np.unravel_index(np.flatnonzero(array), shape))  # several times quicker than argwhere
    if array.size == 0:
        return np.empty((0, axes), np.int64)
    if array.dtype.kind not in "iuf" or array.ndim not in (1, 2) or array.shape[-1] != axes:
        raise _not_cells(value, shape, name)
    cells = array.reshape(-1, axes)
    bad = (cells < 0) | (cells >= shape)
    if array.dtype.kind == "f":
        bad |= cells != np.floor(cells)
    if bad.any():
        index = int(bad.argmax()) // axes
        raise MazeError((f"{numbered} {index}: " if numbered else "") + _fault(cells[index].tolist(), shape, name))
    return cells.astype(np.int64)


def _as_array(value: object, shape: Shape, name: str, numbered: str) -> Array:
    if isinstance(value, tuple) and len(value) == len(shape) and all(getattr(part, "ndim", 0) == 1 for part in value):
        raise MazeError(
            f"The {name} is a tuple of {'two' if len(shape) == 2 else 'three'} arrays, as np.nonzero returns. "
            "Use np.argwhere, or the mask itself."
        )
    if isinstance(value, Iterable) and not isinstance(value, Sequence | Mapping) and not hasattr(value, "__array__"):
        value = list(value)
    try:
        array = np.asarray(value)
        # Integers beyond 64 bits arrive as objects.
        huge = array.dtype == object and all(isinstance(item, int) for item in array.flat)
        return array.astype(float) if huge else array
    except (ValueError, OverflowError):
        if numbered and isinstance(value, Iterable):
            for index, item in enumerate(value):
                if not hasattr(item, "__len__") or len(item) != len(shape):
                    raise MazeError(f"{numbered} {index}: {_not_cells(item, shape, name)}") from None
        raise _not_cells(value, shape, name) from None


def _not_cells(value: object, shape: Shape, name: str) -> MazeError:
    shown = f"an array of shape {value.shape}" if isinstance(value, np.ndarray) else repr(value)[:60]
    one = f"a {cell_form(shape)} {'pair' if len(shape) == 2 else 'triple'}"
    return MazeError(f"The {name} is {shown}. Give {one}, a list or (n, {len(shape)}) array of them, or a bool mask.")


def _fault(cell: list[float], shape: Shape, name: str) -> str:
    first = first_index()
    whole = all(float(part).is_integer() for part in cell)
    shown = cell_text([int(part) if float(part).is_integer() else part for part in cell])
    *layers, rows, cols = (f"from {first} to {size - 1 + first}" for size in shape)
    return (
        f"The {name} {shown} is {'outside' if whole else 'not a whole cell of'} the {shape_text(shape)} maze. "
        + (f"Layers run {layers[0]}, rows {rows}" if layers else f"Rows run {rows}")
        + f", and columns {cols}."
    )
