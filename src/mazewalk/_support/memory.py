"""Keeps large arrays within the machine's memory."""

import math
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from .errors import OutOfMemory
from .types import Array, Shape
from .wording import shape_text

_CACHE_LINE = 64
_WORTH_ALIGNING = 1 << 18  # bytes; a smaller array stays in the cache anyway
_WORTH_CHECKING = 256 << 20  # bytes; asking the system takes longer than filling a smaller array


def folded(shape: Shape) -> Shape:
    """Rows and columns, with any layers one below another."""
    return shape if len(shape) == 2 else (shape[0] * shape[1], shape[2])


def bands(shape: Shape, cells: int = 1 << 20) -> Iterator[slice]:
    """Runs of rows with about so many cells. Each is a whole number of tiles high, but for the last."""
    rows, cols = shape
    height = max(8, cells // cols // 8 * 8)
    return (slice(top, min(top + height, rows)) for top in range(0, rows, height))


def allocate(shape: Shape, dtype: type[np.generic], what: str) -> Array:
    """An unfilled array. Linux promises more than it has and then kills the process, so ask first."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    if size < _WORTH_ALIGNING:
        return np.empty(shape, dtype)
    if size < _WORTH_CHECKING or size <= _available():
        with suppress(MemoryError, ValueError):
            # Starting on a cache line keeps a tile's rows from straddling two.
            block = np.empty(size + _CACHE_LINE, np.uint8)
            return block[-block.ctypes.data % _CACHE_LINE :][:size].view(dtype).reshape(shape)
    raise OutOfMemory(
        f"{what} of {shape_text(shape)} cells needs {size / 1e9:,.1f} GB, which is more memory than is free. "
        "Work on a part of the maze, or on a larger machine."
    )


def _available() -> float:
    free = float("inf")
    with suppress(OSError, ValueError, KeyError):
        fields = dict(line.split()[:2] for line in Path("/proc/meminfo").read_text().splitlines())
        free = 1024 * (int(fields["MemAvailable:"]) + int(fields["SwapFree:"]))
        free = min(free, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return free
