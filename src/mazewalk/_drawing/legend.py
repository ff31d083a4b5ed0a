"""The key and the colour scale under a picture, and the markers that they explain."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from .._model.cell_sets import CellSet
from .._model.route import stops_of
from .._support.types import Array
from . import palette
from .canvas import Canvas, Pen, Point
from .guides import draw_stops, draw_waypoints, stop_marker, waypoint_line
from .palette import INK, Colour
from .scene import Scene

Key = tuple[Callable[[Canvas, Point, float], None], str]  # draws a sample of a given size, and names it

_ROW_HEIGHT = 30
_MOST_MARKERS = 300


class Legend:
    def __init__(
        self,
        scene: Scene,
        width: int,
        zoom: float,
        *,
        lettered: bool,
        path_colour: Colour = palette.PATH,
        more: Sequence[Key] = (),
    ) -> None:
        self.scene, self.width, self.zoom = scene, width, zoom
        self.has_scale = scene.shading is not None and not scene.has_regions
        self.rows: list[list[Key]] = []
        for key in (*_keys(scene, lettered, path_colour), *more):
            if not self.rows or self._width_of([*self.rows[-1], key]) > width:
                self.rows.append([])
            self.rows[-1].append(key)
        self.height = (len(self.rows) + 1.5 * self.has_scale) * _ROW_HEIGHT * zoom

    def _width_of(self, keys: list[Key]) -> float:
        return sum(48 + 7.4 * len(name) for _, name in keys) * self.zoom

    def draw(self, canvas: Canvas, top: float) -> None:
        zoom, y = self.zoom, top + 27 * self.zoom
        for keys in self.rows:
            x = (self.width - self._width_of(keys)) / 2 + 12 * zoom
            for draw_sample, name in keys:
                draw_sample(canvas, (x + 10 * zoom, y), 20 * zoom)
                canvas.text((x + 27 * zoom, y), name, 15 * zoom, INK, "start")
                x += self._width_of([(draw_sample, name)])
            y += _ROW_HEIGHT * zoom
        if self.has_scale:
            self._draw_scale(canvas, y)

    def _draw_scale(self, canvas: Canvas, y: float) -> None:
        scene, zoom, step = self.scene, self.zoom, round(5 * self.zoom)
        left = round((self.width - step * palette.SHADES) / 2)
        for index, colour in enumerate(palette.SCALE):
            canvas.box((left + index * step, round(y - 7 * zoom)), (step, round(14 * zoom)), colour)
        canvas.text((left - 8 * zoom, y), scene.label(0), 15 * zoom, INK, "end")
        canvas.text(
            (self.width - left + 8 * zoom, y),
            scene.label(scene.farthest) + "+" * (scene.highest > scene.farthest),
            15 * zoom,
            INK,
            "start",
        )
        canvas.text((self.width / 2, y + 21 * zoom), scene.shading_name, 13 * zoom, INK)


def _keys(scene: Scene, lettered: bool, path_colour: Colour) -> Iterator[Key]:
    if scene.starts:
        yield partial(marker, letter="S", labelled=lettered), "start"
    if scene.goals:
        yield partial(marker, letter="G", labelled=lettered), "goal"
    if scene.route is not None:
        name = "path" if scene.route.reached else "closest approach"
        length = scene.frame.length_text(scene.route, has_costs=scene.maze.costs is not None)
        yield partial(_swatch, colour=path_colour, height=0.35), f"{name}: {length}"
    if scene.route is not None and stops_of(scene.route):
        yield stop_marker, "stop"
    if len(scene.waypoints):
        yield _waypoints, "waypoints"
    if scene.has_regions:
        yield partial(_swatch, colour=palette.REGIONS[0]), "a colour for each goal's cells"
    if scene.reachable is not None:
        yield partial(_swatch, colour=palette.REACHABLE), "reachable"
    if (inflation := scene.parts.terrain.inflation) and (inflation.radius or inflation.size):
        yield (
            partial(_swatch, colour=palette.CLEARANCE),
            "no room for the body" if inflation.size else "within the radius",
        )
    if len(scene.broken):
        yield partial(_swatch, colour=palette.RUBBLE), "broken wall"
    if len(scene.highlight):
        yield partial(_swatch, colour=palette.HIGHLIGHT), scene.highlight_name


def draw_ends(
    canvas: Canvas,
    scene: Scene,
    centres: Callable[[Array | CellSet], Array],
    corridor: float,
    zoom: float,
    *,
    within: Point,
    labelled: bool = True,
    markers: Callable[[Array | CellSet], Array] | None = None,  # where they stand, if not at the ends' centres
) -> None:
    """And any waypoints and stops. A marker at the edge moves in, until it is whole."""
    draw_waypoints(canvas, scene, centres, corridor, zoom)
    draw_stops(canvas, scene, centres, corridor, zoom)
    for cells, letter in ((scene.starts, "S"), (scene.goals, "G")):
        size = marker_size(corridor, zoom, len(cells))
        half = (size + _rim(size)) / 2
        shown = cells[:: len(cells) // _MOST_MARKERS + 1]
        for centre in (markers or centres)(shown).clip(half, np.subtract(within, half)).tolist():
            marker(canvas, centre, size, letter, labelled)


def marker_size(corridor: float, zoom: float, count: int = 1) -> float:
    return max(0.78 * corridor, (13 if count < 20 else 4) * zoom)


def draw_spots(canvas: Canvas, centres: Array, size: float) -> None:
    """For a few highlighted cells that would go unseen."""
    for x, y in centres.tolist() if len(centres) <= _MOST_MARKERS else ():
        canvas.box((x - size / 2, y - size / 2), (size, size), palette.HIGHLIGHT, size / 2)


def _rim(size: float) -> float:
    return max(2, size / 12)


def marker(canvas: Pen, centre: Point, size: float, letter: str, labelled: bool) -> None:
    colour, rounding = (palette.START, 0.5) if letter == "S" else (palette.GOAL, 0.16)
    for side, fill in ((size + _rim(size), palette.PAPER), (size, colour)):
        canvas.box((centre[0] - side / 2, centre[1] - side / 2), (side, side), fill, rounding * side)
    if labelled and size >= 12:
        canvas.text(centre, letter, 0.66 * size, palette.PAPER)


def _waypoints(canvas: Canvas, centre: Point, size: float) -> None:
    waypoint_line(canvas, np.array([(-0.4, 0), (0.4, 0)]) * size + centre, size / 9)


def _swatch(canvas: Canvas, centre: Point, size: float, colour: Colour, height: float = 0.85) -> None:
    canvas.box((centre[0] - size / 2, centre[1] - height * size / 2), (size, height * size), colour, 0.17 * size)
