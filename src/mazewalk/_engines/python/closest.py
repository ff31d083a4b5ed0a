"""The open cells that are closest to any target, in a straight line."""

import numpy as np

from ..._model.bitgrid import BitGrid
from ..._model.cell_sets import CellSet
from ..._support.types import Ints


def closest_open(grid: BitGrid, targets: CellSet) -> Ints:
    """Looks in a window around the targets, which grows until the answer lies within it."""
    from scipy.ndimage import distance_transform_edt

    points = np.array(targets)
    reach = 8
    while True:
        first = np.maximum(points.min(axis=0) - reach, 0)
        is_open = grid.open_within(*map(slice, first, points.max(axis=0) + reach + 1))
        is_target = np.zeros(is_open.shape, bool)
        is_target[tuple((points - first).T)] = True
        distances = np.where(is_open, np.asarray(distance_transform_edt(~is_target)), np.inf)
        if distances.min() <= reach or is_open.shape == grid.shape:
            winners: Ints = (np.argwhere(is_open & (distances == distances.min())) + first).astype(np.int32)
            return winners
        reach *= 4
