"""Distances from a set of cells, as for growing it by a disc or a ball."""

from collections.abc import Callable, Sequence

import numpy as np

from . import progress
from .memory import bands
from .types import Array, Mask

_SLACK = 1 + 1e-9


def grow(mask: Mask, radius: float) -> Mask:
    """Every cell within `radius` of the mask, inclusive."""
    return by_distance(mask, radius, (1, 1), lambda distances: distances <= radius * _SLACK)


def by_distance(mask: Mask, reach: float, pitch: Sequence[float], value_of: Callable[[Array], Array]) -> Array:
    """A value for each cell's distance from the mask. Beyond `reach`, all distances must have the same.

    It works in bands along the first axis, to bound the memory.
    """
    from scipy.ndimage import distance_transform_edt

    count, width = len(mask), mask[0].size
    lines, far = int(min(reach * _SLACK / pitch[0], count)), value_of(np.array(np.inf))
    values = np.full(mask.shape, far)
    for band in bands((count, width), max(1 << 22, 4 * lines * width)):
        top = max(band.start - lines, 0)
        part = mask[top : band.stop + lines]
        if part.any():
            distances = np.asarray(distance_transform_edt(~part, sampling=None if set(pitch) == {1} else pitch))
            values[band] = value_of(distances[band.start - top : band.stop - top])
        progress.report(band.stop * width)
    return values
