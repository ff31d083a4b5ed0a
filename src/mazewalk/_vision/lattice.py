"""Finds a square maze's own grid, however it is tilted or seen at a slant."""

import itertools
import math
from typing import NamedTuple

import numpy as np
from scipy import ndimage
from scipy.spatial import ConvexHull

from .._model.picture import Lattice, warped
from .._support.types import Array, Mask
from .masks import beside, bounds, running
from .widths import widths_of

_SIDE_SLACK = math.radians(25)  # by which perspective may turn a side
_FOUR_SIDED = 0.9  # the maze fills so much of the space between its corners
_ON_A_SIDE = 2.5  # pixels
_SHIFTS = (0, -1, 1, -2, 2, -3, 3)  # pixels, by which a cropped or framed maze may end early or late
_MORE_ROWS = 1.35  # than the usual widths suggest
_JAGGED = 8  # pixels; narrower corridors are never tilted
_LEAST_FIT = 0.85  # of the ink's edges lie on the grid's lines
_FIT_SLACK = 0.03  # a finer or shifted grid must fit so much better
_OFF_LINE = 0.14  # of a cell, by which an edge may miss its line
_THIN_WALLS = 0.75  # of a corridor
_MIDDLE = np.linspace(-0.25, 0.25, 5)  # of a cell, where it is sampled
_THINNEST_CELL = 0.2  # of a corridor; thinner walls are lines between rooms
_EMPTY_ROOM, _MOST_FILLED = 0.1, 0.05  # a room's ink; and the share of rooms that may have more, as a mark
_UNCLEAR = 0.3, 0.7  # a cell with so much ink is neither wall nor floor
_MOST_UNCLEAR = 0.02  # of the cells


class Grid(NamedTuple):
    walls: Mask
    lattice: Lattice
    has_rooms: bool
    unclear: Array  # the cells that may be either


def find_grid(ink: Mask, figure: Mask) -> Grid | None:
    """`figure` is all within the maze's outline. None if there is no square lattice."""
    ink = ink & figure
    if not ink.any() or (flattened := _flattened(ink, figure)) is None:
        return None
    flat, warp = flattened
    wall, corridor = widths_of(flat)
    for has_rooms in (True, False) if wall < _THIN_WALLS * corridor else (False, True):
        widths = (wall, corridor) if has_rooms else (0, min(wall, corridor))
        if not has_rooms and wall < _THINNEST_CELL * corridor:
            continue
        rows, cols = _lines(flat, *widths), _lines(flat.T, *widths)
        if rows is None or cols is None:
            continue
        shares = _ink_in_cells(flat, rows, cols)
        if has_rooms and (shares[1::2, 1::2] > _EMPTY_ROOM).mean() > _MOST_FILLED:
            continue
        shares = _ink_between_rooms(flat, rows, cols) if has_rooms else shares
        unclear = np.argwhere((shares > _UNCLEAR[0]) & (shares < _UNCLEAR[1]))
        if len(unclear) <= _MOST_UNCLEAR * shares.size:
            return Grid(shares > 0.5, Lattice(warp, rows, cols), has_rooms, unclear)
    return None


def _flattened(ink: Mask, figure: Mask) -> tuple[Mask, Array] | None:
    """The maze as an upright rectangle, and the warp from that to the picture."""
    down, across = box = bounds(ink)
    sides = ink[box][0], ink[box][-1], ink[box][:, 0], ink[box][:, -1]
    if all(side.mean() > 0.5 for side in sides) or figure.all():
        return ink[box], np.array([[1.0, 0, down.start], [0, 1, across.start], [0, 0, 1]])
    if (corners := _corners(ink)) is None:
        return None
    lengths = np.hypot(*(corners - np.roll(corners, -1, axis=0)).T)
    height, width = round(max(lengths[1::2])), round(max(lengths[::2]))
    if not 2 < min(height, width) <= max(height, width) < 2 * max(ink.shape):
        return None
    warp = _warp_between(np.array([(0, 0), (0, width), (height, width), (height, 0)]), corners)
    places = warped(np.indices((height, width)).reshape(2, -1).T + 0.5, warp) - 0.5
    flat, inside = (ndimage.map_coordinates(mask, places.T, order=0, mode="nearest") for mask in (ink, figure))
    return (flat.reshape(height, width), warp) if inside.mean() > _FOUR_SIDED else None


def _corners(ink: Mask) -> Array | None:
    """Clockwise from the top-left: where the convex hull's best-inked edges meet, even at a door."""
    rim = np.argwhere(ink & beside(~np.pad(ink, 1))[1:-1, 1:-1])
    points = np.concatenate([rim + corner for corner in ((0.25, 0.25), (0.25, 0.75), (0.75, 0.25), (0.75, 0.75))])
    hull = ConvexHull(points)
    lengths = np.hypot(*np.diff(points[hull.simplices], axis=1)[:, 0].T)
    angles = np.arctan2(hull.equations[:, 1], -hull.equations[:, 0])  # of each normal, clockwise from up
    tilt = np.angle((lengths * np.exp(4j * angles)).sum()) / 4
    sides = []
    for quarter in range(4):
        is_there = np.abs(np.angle(np.exp(1j * (angles - tilt - quarter * math.pi / 2)))) < _SIDE_SLACK
        if not is_there.any():
            return None
        edges = hull.equations[is_there]
        sides.append(edges[(rim @ edges[:, :2].T + edges[:, 2] > -_ON_A_SIDE).sum(axis=0).argmax()])
    meetings = np.cross(np.roll(sides, 1, axis=0), sides)
    return np.asarray(meetings[:, :2] / meetings[:, 2:])


def _warp_between(flat: Array, corners: Array) -> Array:
    equations = []
    for (row, col), (down, across) in zip(flat, corners, strict=True):
        equations.append([row, col, 1, 0, 0, 0, -down * row, -down * col])
        equations.append([0, 0, 0, row, col, 1, -across * row, -across * col])
    return np.append(np.linalg.solve(equations, corners.ravel()), 1).reshape(3, 3)


def _lines(flat: Mask, wall: float, corridor: float) -> Array | None:
    """The edges of the grid's rows. `wall` is the thickness of a wall between rooms, or 0 if there are only cells."""
    # The jagged side of a tilted wall has edges too, but they are short.
    edges = running(flat[1:] != flat[:-1], int(corridor > _JAGGED), np.minimum, (1,)).sum(axis=1)
    places = np.flatnonzero(edges) + 1
    if len(places) == 0:
        return None
    weights, usual = edges[places - 1] / edges.sum(), (len(flat) - wall) / (corridor + wall)
    counts = np.arange(2, min(int(usual * _MORE_ROWS) + 2, len(flat) + 1))
    shifts = [shift for shift in _SHIFTS if abs(shift) < corridor]
    best, lines = _LEAST_FIT - _FIT_SLACK, None
    for first, last in sorted(itertools.product(shifts, shifts), key=lambda pair: abs(pair[0]) + abs(pair[1])):
        for count in counts if best < 1 - _FIT_SLACK else ():
            pitch = (len(flat) + last - first - wall) / count
            off = np.abs((places - first - wall / 2 + pitch / 2) % pitch - pitch / 2)
            if (
                fit := weights[np.abs(off - wall / 2) <= min(_OFF_LINE * pitch + 0.3, pitch / 4)].sum()
            ) > best + _FIT_SLACK:
                best, lines = fit, first + pitch * np.arange(count + 1)
    if lines is None:
        return None
    return (np.column_stack([lines, lines + wall]).ravel() if wall else lines).clip(0, len(flat))


def _samples(edges: Array) -> Array:
    """A few pixels in the middle of each cell."""
    return np.asarray((edges[:-1, None] + np.diff(edges)[:, None] * (0.5 + _MIDDLE)).astype(int))


def _ink_in_cells(flat: Mask, rows: Array, cols: Array) -> Array:
    return np.asarray(flat[_samples(rows)].mean(axis=1, dtype=np.float32)[:, _samples(cols)].mean(axis=2))


def _ink_between_rooms(flat: Mask, rows: Array, cols: Array) -> Array:
    """A wall may lie a little off its line."""
    shares = np.zeros((len(rows) - 1, len(cols) - 1))
    shares[::2, ::2] = 1
    for ink, view, down, across in ((flat, shares, rows, cols), (flat.T, shares.T, cols, rows)):
        slack = round(_OFF_LINE * (down[2] - down[0]) - 0.3)
        for row in range(0, len(view), 2):
            band = np.asarray(ink[max(round(down[row]) - slack, 0) : round(down[row + 1]) + slack].any(axis=0))
            view[row, 1::2] = band[_samples(across)[1::2]].mean(axis=1)
    return shares
