"""The signs for a world's moves: links, bars, joined edges and changes of layer."""

import math
from itertools import pairwise

import numpy as np

from .._support.types import Array
from . import palette
from .canvas import Canvas, Point
from .palette import Colour

_BENDS = (0.11, 0.07, 0.04, 0.02, 0)  # of an arc's chord: the first that keeps it in the picture
_MOST_DASHES = 120


def dashes(canvas: Canvas, points: Array, width: float, colour: Colour, rim: float = 0) -> None:
    along = np.append(0, np.cumsum(np.hypot(*np.diff(points, axis=0).T)))
    count = int(np.clip(along[-1] / (4.5 * width), 1, _MOST_DASHES))
    for begin, end in pairwise(np.linspace(0, along[-1], count + 1)):
        at = np.linspace(begin, begin + 0.5 * (end - begin), 3)
        canvas.line(np.column_stack([np.interp(at, along, part) for part in points.T]), width + rim, colour)


def arc(
    canvas: Canvas, tail: Array, head: Array, width: float, colour: Colour, gap: float = 0, within: Point | None = None
) -> None:
    """A dashed arrow that stops `gap` short of its head. It bends to its left, so the way back does not cover it."""
    chord = head - tail
    if (length := math.hypot(*chord)) < 1:
        return
    shares = np.linspace(0, 1 - min(gap / length, 0.4), 40)[:, None]
    bow = 4 * shares * (1 - shares) * np.array([chord[1], -chord[0]])
    for bend in _BENDS:
        points = tail + shares * chord + bend * bow
        if within is None or ((points > width) & (points < within)).all():
            break
    dashes(canvas, points, width, palette.PAPER, 1.5)  # so that it shows on any paint
    dashes(canvas, points, width, colour)
    triangle(canvas, points[-1], points[-1] - points[-2], 2.4 * width, colour)


def triangle(canvas: Canvas, centre: Array | Point, pointing: Array | Point, radius: float, colour: Colour) -> None:
    angles = math.atan2(pointing[1], pointing[0]) + np.radians([0, 120, 240])
    canvas.polygons((np.column_stack([np.cos(angles), np.sin(angles)]) * radius + centre)[None], colour)


def layer_change(canvas: Canvas, centre: Array | Point, size: float, down: int) -> None:
    for radius, fill in ((0.42 * size + 2, palette.PAPER), (0.42 * size - 1, palette.PATH)):
        triangle(canvas, centre, (0, down), radius, fill)


def arrival(canvas: Canvas, centre: Array | Point, size: float) -> None:
    for side, fill in ((0.5 * size, palette.PATH), (0.26 * size, palette.PAPER)):
        canvas.box((centre[0] - side / 2, centre[1] - side / 2), (side, side), fill, side / 2)


def bars(canvas: Canvas, centres: Array, size: float, heading: Array) -> None:
    """Across the side that the cells may not be left by. `heading` is x and y."""
    out = heading / math.hypot(*heading) * size
    across = np.array([out[1], -out[0]]) * (0.25 if heading.all() else 0.42)
    canvas.polygons(
        centres[:, None] + [out * 0.48 + across, out * 0.48 - across, out * 0.34 - across, out * 0.34 + across],
        palette.BAR,
    )


def corners(points: Array) -> Array:
    """The same line through fewer points. One point becomes two, to show as a dot."""
    is_corner = np.ones(len(points), bool)
    is_corner[1:-1] = (np.abs(np.diff(points, 2, axis=0)) > 1e-6).any(axis=1)
    return points[is_corner] if len(points) > 1 else points[[0, 0]]
