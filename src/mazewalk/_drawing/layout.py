"""Lays a scene out as a picture: the grid, the path, the ends, the numbers and the legend."""

import math

import numpy as np

from .._model.cell_sets import CellSet
from .._model.route import has_jumps
from .._support.types import Array, Cell
from . import palette
from .canvas import Canvas, Figure
from .guides import draw_arrows
from .legend import Legend, draw_ends, draw_spots
from .numbering import draw_numbers, number_size, path_width
from .panels import rule
from .scene import Scene

_LARGEST_CELL = 64
_NARROWEST = 460
_SMALLEST_RULED = 36
_MOST_CELLS = 4096  # a side; a picture is drawn on at its own size


def lay_out(scene: Scene, size: int = 900, most: int | None = None) -> Figure:
    """Aims at `size` pixels a side, and keeps within about `most`."""
    if scene.plan is not None:
        from .agents import AgentsLayout

        return AgentsLayout(scene, scene.plan, size, most or _MOST_CELLS)
    has_offsets = scene.route is not None and has_jumps(scene.route)
    if has_offsets or scene.doubles_back or len(scene.broken) or scene.parts.terrain.world.odd_joins():
        from .world_layout import WorldLayout

        return WorldLayout(scene, size, most or _MOST_CELLS)
    if (picture := scene.parts.picture) is None:
        return Layout(scene, size, most or _MOST_CELLS)
    from .overlay import Overlay

    return Overlay(scene, picture, size, most)


class Layout:
    def __init__(self, scene: Scene, size: int, most: int) -> None:
        """Aims at `size` pixels a side, and shrinks a grid with more than `most` cells a side."""
        self.scene = scene
        side = max(scene.maze.shape)
        self.block = math.ceil(side / most)
        self.paints = scene.paints(self.block)
        self.shading = scene.shrunk_shading(self.block)
        self.thin = scene.frame.has_thin_walls and self.block == 1 and size // side >= 3
        self.cell = max(1, min(_LARGEST_CELL, size // max(self.paints.shape)))
        self.corridor = float(round(1.75 * min(self.cell, 40)) if self.thin else self.cell)
        xs, ys = (self._edges(count) for count in self.paints.shape[::-1])
        self.zoom = max(1.0, xs[-1] / 1000, ys[-1] / 1400)
        margin = round(20 * self.zoom)
        self.width = int(max(xs[-1] + 2 * margin, _NARROWEST * self.zoom))
        self.xs, self.ys = xs + (self.width - xs[-1]) // 2, ys + margin
        self._number_size = number_size(scene, self.shading, self.paints, self.corridor)
        self.legend = Legend(scene, self.width, self.zoom, lettered=not self._number_size)
        self.height = int(self.ys[-1] + margin + self.legend.height)

    def _edges(self, count: int) -> Array:
        if self.thin:
            widths = np.where(np.arange(count) % 2, int(self.corridor), max(1, round(self.corridor / 9)))
            return np.append(0, np.cumsum(widths))
        return np.arange(count + 1) * self.cell

    def draw(self, canvas: Canvas, wave: float = math.inf, trail: float = 1) -> None:
        """For an animation: the distances up to `wave`, and the last `trail` share of the path."""
        paints = palette.up_to(wave, self.paints, self.shading)
        canvas.cells(paints, self.xs, self.ys)
        if self.cell >= _SMALLEST_RULED and not self.thin:
            rule(canvas, self.xs, self.ys)
        if self.cell < 9 * self.zoom or self.thin:
            draw_spots(canvas, self._centres(self.scene.highlight), max(9 * self.zoom, 0.4 * self.corridor))
        pitch = (self.ys[-1] - self.ys[0]) / self.scene.maze.shape[0]
        draw_arrows(canvas, self.scene, self._centres, pitch, self.zoom)
        covered = self._draw_path(canvas, trail)
        numbered, within = self._number_size > 0, (self.width, self.height)
        draw_ends(canvas, self.scene, self._centres, self.corridor, self.zoom, within=within, labelled=not numbered)
        if numbered:
            covered |= {*self.scene.starts, *self.scene.goals}
            draw_numbers(canvas, self.scene, self.shading, paints, self._centres, self._number_size, covered)
        self.legend.draw(canvas, self.ys[-1])

    def _centres(self, cells: Array | CellSet) -> Array:
        rows, cols = np.reshape(np.asarray(cells, int), (-1, 2)).T // self.block
        return np.column_stack([(self.xs[cols] + self.xs[cols + 1]) / 2, (self.ys[rows] + self.ys[rows + 1]) / 2])

    def _draw_path(self, canvas: Canvas, trail: float) -> set[Cell]:
        """Returns the cells under it, if they are to be numbered."""
        if self.scene.route is None or trail <= 0:
            return set()
        cells = self.scene.route.cells
        cells = cells[-math.ceil(trail * len(cells)) :]
        points = self._centres(cells)
        points = points[np.append(True, (points[1:] != points[:-1]).any(axis=1))]
        moves = np.diff(points, axis=0)
        corners = np.ones(len(points), bool)
        corners[1:-1] = (moves[1:] != moves[:-1]).any(axis=1)
        canvas.line(
            points[corners], path_width(self.corridor, self.zoom, is_numbered=self._number_size > 0), palette.PATH
        )
        return set(map(tuple, cells.tolist())) if self._number_size else set()
