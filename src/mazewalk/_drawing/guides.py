"""What is drawn over any layout to guide a walker: a field's arrows, waypoints and numbered stops."""

import math
from collections.abc import Callable

import numpy as np

from .._model.cells import tuples
from .._model.route import stops_of
from .._support.types import Array, Shape
from . import palette
from .canvas import Canvas, Point
from .scene import Scene

Centres = Callable[[Array], Array]

_CLOSEST_ARROWS = 18  # pixels
# Along the arrow and across it, for a length of 1.
_ARROW = np.array([(-0.5, 0.06), (0.1, 0.06), (0.1, 0.25), (0.5, 0), (0.1, -0.25), (0.1, -0.06), (-0.5, -0.06)])


def draw_arrows(canvas: Canvas, scene: Scene, centres: Centres, cell: float, zoom: float, layer: Shape = ()) -> None:
    """One for each cell, or for every few where cells are small. `cell` is in pixels."""
    if scene.field is None:
        return
    stride, shape = scene.frame.stride, scene.maze.shape
    every = stride * math.ceil(_CLOSEST_ARROWS * zoom / (cell * stride))
    rows, cols = (np.arange(min(every // 2 | stride - 1, size - 1), size, every) for size in shape[-2:])
    cells = np.stack(np.meshgrid(*layer, rows, cols, indexing="ij"), axis=-1).reshape(-1, len(shape))
    world = scene.parts.terrain.world._replace(spacing=None)
    landings, links = scene.field.advance(cells), {link[:2] for link in world.links}
    moves = world.centres(landings) - world.centres(cells)
    is_step = [move not in links for move in zip(tuples(cells), tuples(landings), strict=True)]
    laps = np.multiply(shape, world.pitch)
    moves -= laps * np.round(moves / laps) * np.outer(is_step, world.wraps)
    size, is_flat = min(0.62 * every * cell, 30 * zoom), moves[:, -2:].any(axis=1)
    along = moves[is_flat, :-3:-1] / np.hypot(*moves[is_flat, -2:].T)[:, None]
    across = along[:, ::-1] * (1, -1)
    outlines = along[:, None] * _ARROW[:, :1] + across[:, None] * _ARROW[:, 1:]
    canvas.polygons(centres(cells[is_flat])[:, None] + size * outlines, palette.INK)
    changes_layer = ~is_flat & moves.any(axis=1)
    for centre, down in zip(centres(cells[changes_layer]).tolist(), moves[changes_layer, 0] > 0, strict=True):
        canvas.text(centre, "B" if down else "A", 0.7 * size, palette.INK)


def draw_waypoints(canvas: Canvas, scene: Scene, centres: Centres, corridor: float, zoom: float) -> None:
    if len(scene.waypoints):
        points, width = centres(scene.waypoints), float(np.clip(0.12 * corridor, 2 * zoom, 5 * zoom))
        waypoint_line(canvas, points, width)


def waypoint_line(canvas: Canvas, points: Array, width: float) -> None:
    for extra, colour in ((2, palette.PAPER), (0, palette.WAYPOINT)):
        canvas.line(points, width + extra, colour)
    for x, y in points.tolist():
        canvas.box((x - 1.5 * width, y - 1.5 * width), (3 * width, 3 * width), palette.WAYPOINT, 1.5 * width)


def draw_stops(canvas: Canvas, scene: Scene, centres: Centres, corridor: float, zoom: float) -> None:
    """A cell that is visited twice shows its first number."""
    stops = () if scene.route is None else stops_of(scene.route)
    for number, stop in reversed(list(enumerate(stops, 1))):
        for centre in centres(np.array([stop])).tolist():
            stop_marker(canvas, centre, max(0.7 * corridor, 17 * zoom), str(number))


def stop_marker(canvas: Canvas, centre: Point, size: float, label: str = "1") -> None:
    for side, fill in ((size + 3, palette.PAPER), (size, palette.STOP)):
        canvas.box((centre[0] - side / 2, centre[1] - side / 2), (side, side), fill, side / 2)
    canvas.text(centre, label, size * min(0.66, 1.25 / len(label)), palette.PAPER)
