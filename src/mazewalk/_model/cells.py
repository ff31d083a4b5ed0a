"""Reads the many ways to name cells."""

from collections.abc import Iterable, Iterator, Set
from typing import TypeGuard

import numpy as np

from .._support.errors import MazeError
from .._support.types import Array, Cell, Cells, Shape
from .._support.wording import cell_text, first_index, shape_text


def is_plain_cell(value: object, shape: Shape) -> TypeGuard[Cell]:
    """Whether the value is a tuple of two ints, within the shape: the usual case, which needs no NumPy."""
    if type(value) is not tuple or len(value) != 2:
        return False
    row, col = value
    return type(row) is type(col) is int and 0 <= row < shape[0] and 0 <= col < shape[1]


def tuples(cells: Array) -> Cells:
    return tuple(zip(*cells.T.tolist(), strict=True))


def as_cell_array(value: object, shape: Shape, name: str, *, numbered: bool = False) -> Array:
    """An (n, 2) array in the order given. With `numbered`, an error gives the index of its pair."""
    array = _as_array(value, name, numbered)
    if array.dtype == bool:
        if array.shape != shape:
            raise MazeError(f"The {name} mask has shape {array.shape}. Give one of the maze's shape, {shape}.")
        return np.column_stack(np.divmod(np.flatnonzero(array), shape[1]))  # several times quicker than argwhere
    if array.size == 0:
        return np.empty((0, 2), np.int64)
    if array.dtype.kind not in "iuf" or array.ndim not in (1, 2) or array.shape[-1] != 2:
        raise _not_cells(value, name)
    cells = array.reshape(-1, 2)
    bad = (cells < 0) | (cells >= shape)
    if array.dtype.kind == "f":
        bad |= cells != np.floor(cells)
    if bad.any():
        index = int(bad.argmax()) // 2
        raise MazeError((f"Pair {index}: " if numbered else "") + _fault(cells[index].tolist(), shape, name))
    return cells.astype(np.int64)


def _as_array(value: object, name: str, numbered: bool) -> Array:
    if isinstance(value, tuple) and len(value) == 2 and all(getattr(part, "ndim", 0) == 1 for part in value):
        raise MazeError(
            f"The {name} is a tuple of two arrays, as np.nonzero returns. Use np.argwhere, or the mask itself."
        )
    if isinstance(value, Set | Iterator):
        value = list(value)
    try:
        array = np.asarray(value)
        # Integers beyond 64 bits arrive as objects.
        huge = array.dtype == object and all(isinstance(item, int) for item in array.flat)
        return array.astype(float) if huge else array
    except (ValueError, OverflowError):
        if numbered and isinstance(value, Iterable):
            for index, item in enumerate(value):
                if not hasattr(item, "__len__") or len(item) != 2:
                    raise MazeError(f"Pair {index}: {_not_cells(item, name)}") from None
        raise _not_cells(value, name) from None


def _not_cells(value: object, name: str) -> MazeError:
    shown = f"an array of shape {value.shape}" if isinstance(value, np.ndarray) else repr(value)[:60]
    return MazeError(f"The {name} is {shown}. Give a (row, col) pair, a list or (n, 2) array of them, or a bool mask.")


def _fault(cell: list[float], shape: Shape, name: str) -> str:
    first = first_index()
    whole = all(float(part).is_integer() for part in cell)
    shown = cell_text([int(part) if float(part).is_integer() else part for part in cell])
    return (
        f"The {name} {shown} is {'outside' if whole else 'not a whole cell of'} the {shape_text(shape)} maze. "
        f"Rows run from {first} to {shape[0] - 1 + first}, and columns from {first} to {shape[1] - 1 + first}."
    )
