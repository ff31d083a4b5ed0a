"""Grows a set of cells by a disc, or by a ball."""

from collections.abc import Sequence

import numpy as np

from . import progress
from .memory import bands
from .types import Mask


def grow(mask: Mask, radius: float, pitch: Sequence[float] = (1, 1)) -> Mask:
    """Every cell within `radius` of the mask, inclusive. Works in bands along the first axis, to bound the memory."""
    from scipy.ndimage import distance_transform_edt

    count, width = len(mask), mask[0].size
    radius *= 1 + 1e-9
    reach = int(min(radius / pitch[0], count))
    grown = np.zeros(mask.shape, bool)
    for band in bands((count, width), max(1 << 22, 4 * reach * width)):
        top = max(band.start - reach, 0)
        part = mask[top : band.stop + reach]
        if part.any():
            near = np.asarray(distance_transform_edt(~part, sampling=None if set(pitch) == {1} else pitch)) <= radius
            grown[band] = near[band.start - top : band.stop - top]
        progress.report(band.stop * width)
    return grown
