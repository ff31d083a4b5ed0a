"""Grows a set of cells by a disc."""

import numpy as np

from . import progress
from .memory import bands
from .types import Mask


def grow(mask: Mask, radius: float) -> Mask:
    """Every cell within `radius` of the mask, inclusive. Works in bands, to bound the memory."""
    from scipy.ndimage import distance_transform_edt

    rows, cols = mask.shape
    radius = min(radius * (1 + 1e-9), rows + cols)
    reach = int(radius)
    grown = np.zeros(mask.shape, bool)
    for band in bands((rows, cols), max(1 << 22, 4 * reach * cols)):
        top = max(band.start - reach, 0)
        part = mask[top : band.stop + reach]
        if part.any():
            near = np.asarray(distance_transform_edt(~part)) <= radius
            grown[band] = near[band.start - top : band.stop - top]
        progress.report(band.stop * cols)
    return grown
