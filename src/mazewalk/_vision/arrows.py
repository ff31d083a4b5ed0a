"""Which way an arrow beside a door points."""

import numpy as np

from .._support.types import Array
from .masks import Patch

_SMALLEST = 5  # pixels
_MOST_LOPSIDED = 0.14  # how far the middles of its cross-sections may stray, as a share of its breadth
_SHARPER = 1.8  # the back of a head is so much more abrupt than any step towards the tip
_LEAST_AIM = 0.5  # the cosine between the arrow and the way to or from the door


def is_arrow(piece: Patch) -> bool:
    return any(pointing(piece, way) for way in np.eye(2))


def pointing(piece: Patch, inwards: Array) -> int:
    """1 for an arrow into the maze, -1 for one out of it, and 0 for any other shape."""
    if piece.length < _SMALLEST or piece.breadth < 3:
        return 0
    pixels = piece.pixels - piece.pixels.mean(axis=0)
    _, axes = np.linalg.eigh(np.cov(pixels.T))
    for axis in (axes[:, 1], axes[:, 0], inwards):
        if abs(aim := float(axis @ inwards)) > _LEAST_AIM and (sense := _sense(pixels, axis)):
            return sense if aim > 0 else -sense
    return 0


def _sense(pixels: Array, axis: Array) -> int:
    """An arrow is symmetric. Towards its tip it widens at once, and then narrows slowly."""
    along, across = pixels @ axis, pixels @ np.array([-axis[1], axis[0]])
    slices = np.rint(along - along.min()).astype(int)
    highs, lows = np.full(slices.max() + 1, -np.inf), np.full(slices.max() + 1, np.inf)
    np.maximum.at(highs, slices, across)
    np.minimum.at(lows, slices, across)
    highs, lows = highs[np.isfinite(highs)], lows[np.isfinite(lows)]
    if np.abs(highs + lows).mean() / 2 > _MOST_LOPSIDED * np.ptp(across):
        return 0
    span = max(1, len(highs) // 8)
    breadths = np.pad(highs - lows + 1, span)
    steps = breadths[span:] - breadths[:-span]
    return int(steps.max() > -_SHARPER * steps.min()) - int(-steps.min() > _SHARPER * steps.max())
