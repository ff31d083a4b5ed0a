"""Turns a shortest path, which hugs the walls, into a smooth line down the middle of the same corridors.

The path is an elastic band. Each round pushes its points away from the nearest wall and then tightens it. No point
moves as far as a wall, so the band can never cross one.
"""

import numpy as np
from scipy.spatial import KDTree

from .._support.types import Array, Mask
from .masks import beside

_ROUNDS = 40
_CLEARANCE = 0.47  # corridors; just short of the middle, or the line would bulge into each side passage
_SPACING = 0.14  # corridors between points, where there is room
_BOLDEST_STEP = 0.45  # of the distance to the nearest wall
_TENSION = 0.45
_HALF_A_PIXEL = 0.5**0.5  # from its centre to a corner


def centre_line(walls: Mask, path: Array, corridor: float) -> tuple[Array, Array]:
    """The line's points, and how far each is from any wall. A pixel's centre has whole coordinates."""
    faces = np.argwhere(np.pad(walls, 1, constant_values=True) & beside(np.pad(~walls, 1))) - 1
    tree, points = KDTree(faces, balanced_tree=False), path.astype(float)
    room = np.ones(len(points))
    for turn in range(_ROUNDS if len(path) > 2 else 0):
        points = _respaced(points, np.clip(room - _HALF_A_PIXEL, 0.7, max(_SPACING * corridor, 1)))
        room, nearest = map(np.asarray, tree.query(points))
        away = (points - faces[nearest]) / room[:, None]
        eagerness = min(1, 2 * (1 - turn / _ROUNDS))  # a narrow corridor would bounce it from side to side
        push = away * (eagerness * np.clip(_CLEARANCE * corridor + 0.5 - room, 0, None) / 2)[:, None]
        moves = _smoothed(points + push) - points
        moves *= np.minimum(1, _BOLDEST_STEP * (room - 0.5) / np.maximum(np.hypot(*moves.T), 1e-9))[:, None]
        points[1:-1] += moves[1:-1]
    return points, np.asarray(tree.query(points)[0]) - _HALF_A_PIXEL


def _smoothed(points: Array) -> Array:
    points[1:-1] += _TENSION * ((points[:-2] + points[2:]) / 2 - points[1:-1])
    return points


def _respaced(points: Array, spacing: Array) -> Array:
    counts = np.append(0, np.cumsum(np.hypot(*np.diff(points, axis=0).T) / np.minimum(spacing[1:], spacing[:-1])))
    wanted = np.linspace(0, counts[-1], int(counts[-1]) + 2)
    return np.column_stack([np.interp(wanted, counts, axis) for axis in points.T])
