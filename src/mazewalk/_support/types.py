"""Names for the types that travel between layers."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

Cell: TypeAlias = tuple[int, ...]  # (row, col), or (layer, row, col)
Cells: TypeAlias = tuple[Cell, ...]
Shape: TypeAlias = tuple[int, ...]
Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Mask: TypeAlias = np.ndarray[Any, np.dtype[np.bool_]]
Ints: TypeAlias = np.ndarray[Any, np.dtype[np.int32]]
Floats: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
CellsLike: TypeAlias = ArrayLike | Iterable[Cell]
Ends: TypeAlias = CellsLike | None  # None leaves the choice to the maze

Algorithm = Literal["backtracker", "wilson", "kruskal", "prim", "division"]  # in the kernel's order
