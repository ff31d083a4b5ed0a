"""NumPy's .npy files."""

import io
import math
from contextlib import suppress
from typing import IO, Any, BinaryIO

import numpy as np
from numpy.lib import format as npy

from ..._model.bitgrid import BitGrid
from ..._model.maze import Maze, parts_of
from ..._model.world import GRIDS, LAYERED
from ..._support.errors import MazeError
from ..._support.memory import bands, folded
from ..._support.messages import Text, cure
from ..._support.types import Array, Floats, Shape
from ..._support.wording import quoted, shape_text
from ..format import Format, Writer
from ..losses import costs_need_option, lost_ends
from ..options import GRID, SYMBOL_OPTIONS
from ..reading import Reading
from ..source import Source
from .values import read_array

_LONGEST_HEADER = 1 << 14


def _fits(source: Source) -> bool:
    return source.head.startswith(b"\x93NUMPY")


def read(source: Source) -> Reading:
    shape, by_column, dtype = _grid_header(source)
    width = shape[0 if by_column else -1]

    def rows_in(band: slice) -> Array:
        data = source.stream.read((band.stop - band.start) * width * dtype.itemsize)
        return np.frombuffer(data, dtype).reshape(-1, width)

    return read_array(shape, rows_in, source.options, by_column=by_column)


def whole(source: Source, most_values: int, widest: int = 8) -> Array:
    """Any array that is no pickle, and has at most so many values of so many bytes."""
    shape, by_column, dtype = _header(source)
    if (count := math.prod(shape)) > most_values or dtype.itemsize > widest:
        raise MazeError(f"An array of shape {shape} and type {dtype.str} is too large for this maze. Save it again.")
    _require_all_there(source, shape, dtype)
    data = source.stream.read(count * dtype.itemsize)
    return np.frombuffer(data, dtype, count).reshape(shape, order="F" if by_column else "C")


def is_grid(source: Source) -> bool:
    """Rather than a list, a number or a pair."""
    with suppress(MazeError):
        return math.prod(_grid_header(source)[0]) > 2
    return False


def _header(source: Source) -> tuple[Shape, bool, np.dtype[Any]]:
    stream = io.BytesIO(source.read(_LONGEST_HEADER))  # NumPy would first read as much as the header claims
    try:
        reader = npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
        shape, by_column, dtype = reader(stream)
    except Exception:  # NumPy passes on whatever Python's own parser raises
        raise MazeError("The .npy header is damaged. Save the array again with numpy.save.") from None
    source.stream.seek(stream.tell())
    return tuple(map(int, shape)), by_column, dtype


def _grid_header(source: Source) -> tuple[Shape, bool, np.dtype[Any]]:
    shape, _, dtype = header = _header(source)
    if dtype.kind not in "biuf":
        held = "Python objects, which are pickles and are never loaded" if dtype.hasobject else f"{dtype} values"
        raise MazeError(f"The array holds {quoted(held) if dtype.names else held}. Save an array of numbers.")
    axes = 3 if source.options[GRID] in LAYERED else 2
    if len(shape) != axes or min(shape) < 1:
        layers = cure(" If its first axis is layers, give {grid}", grid="cube") + cure(" or {grid}.", grid="floors")
        advice = f"Save a {axes}-D array with at least one cell." + (layers if len(shape) == 3 > axes else "")
        raise MazeError(f"The array has shape {shape}. " + advice)
    source.options.require_size(*shape)
    _require_all_there(source, shape, dtype)
    return header


def _require_all_there(source: Source, shape: Shape, dtype: np.dtype[Any]) -> None:
    if math.prod(shape) * dtype.itemsize > source.size - source.stream.tell():
        raise MazeError(f"The file ends before its {shape_text(shape)} array does. Copy or save it again.")


def write_grid(open_cells: BitGrid, costs: Floats | None, stream: IO[bytes]) -> None:
    header = {"descr": "|u1" if costs is None else "<f8", "fortran_order": False, "shape": open_cells.shape}
    npy.write_array_header_1_0(stream, header)
    for band in bands(flat := folded(open_cells.shape)):
        walls = ~open_cells.open_within(band)
        stream.write((walls if costs is None else np.where(walls, np.inf, costs.reshape(flat)[band])).tobytes())


def _write(maze: Maze, stream: BinaryIO) -> list[Text]:
    write_grid(parts_of(maze).terrain.open_cells, maze.costs, stream)
    return lost_ends(maze) + costs_need_option(maze)


_WRITER = Writer("npy", (".npy",), _write, is_text=False, grids=GRIDS)
FORMAT = Format("npy", "a NumPy array", _fits, read, SYMBOL_OPTIONS, (_WRITER,))
