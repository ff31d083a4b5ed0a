"""Two matrices, as in School 21: the size, each room's right-hand wall, and then each room's bottom wall."""

import re

import numpy as np

from ..._support.errors import MazeError
from ..._support.types import Mask
from ..format import Format
from ..options import ENCODING
from ..reading import Reading
from ..source import Source
from .sides import reading_of_rooms


def _matrices(source: Source) -> tuple[Mask, Mask] | None:
    if not (size := re.match(r"\s*(\d{1,9})[ \t]+(\d{1,9})[ \t]*\n", source.opening(3))):
        return None
    rows, cols = int(size[1]), int(size[2])
    lines = [line for line in source.plain_lines if line.text.strip()][1:]
    if len(lines) != 2 * rows or rows * cols == 0:
        return None
    texts = ["".join(line.text.split()) for line in lines]
    if any(len(text) != cols or text.strip("01") for text in texts):
        return None
    right, bottom = np.frombuffer("".join(texts).encode(), np.uint8).reshape(2, rows, cols) == ord("1")
    return right, bottom


def _fits(source: Source) -> bool:
    """Two plain grids of one size have no outer wall on just these two sides."""
    found = None if source.options.named else _matrices(source)
    if found is None:
        return False
    right, bottom = found
    return bool(np.count_nonzero(~np.append(right[:, -1], bottom[-1])) <= (right.size > 4))


def _read(source: Source) -> Reading:
    if (found := _matrices(source)) is None:
        raise MazeError("The file is not ROWS COLS and then two matrices of 0s and 1s of that size. Correct it.")
    right, bottom = found
    shape = 2 * right.shape[0] + 1, 2 * right.shape[1] + 1
    source.options.require_size(*shape)
    walls = np.ones(shape, bool)
    walls[1::2, 1::2], walls[1::2, 2::2], walls[2::2, 1::2] = False, right, bottom
    return reading_of_rooms(walls)._replace(assumptions=["two matrices, of the rooms' right-hand and bottom walls"])


FORMAT = Format("matrices", "two matrices of walls", _fits, _read, (ENCODING,))
