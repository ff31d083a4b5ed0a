"""Lays a scene out as a picture: the grid, the path, the ends, the numbers and the legend."""

import math
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from .._model.cell_sets import CellSet
from .._support.discs import grow
from .._support.types import Array
from . import palette
from .canvas import Canvas
from .legend import Legend, marker
from .scene import Scene

if TYPE_CHECKING:
    from PIL.Image import Image

_LARGEST_CELL = 64
_NARROWEST = 460
_MOST_MARKERS = 300


class Layout:
    def __init__(self, scene: Scene, size: int = 900, most: int = 4096) -> None:
        """Aims at `size` pixels a side, and shrinks a grid with more than `most` cells a side."""
        self.scene = scene
        side = max(scene.maze.shape)
        self.on_picture = scene.parts.picture is not None
        self.block = 1 if self.on_picture and most >= 4096 else math.ceil(side / most)
        self.paints = scene.paints(self.block)
        self.shading = scene.shrunk_shading(self.block)
        self.thin = scene.frame.has_thin_walls and self.block == 1 and size // side >= 3
        self.cell = max(1, min(_LARGEST_CELL, size // max(self.paints.shape)))
        self.corridor = float(self.cell)
        if self.on_picture:
            from .._vision.ink import typical_run

            width = min(typical_run(self.paints != palette.WALL_PAINT), side / 8)
            self.cell = self.cell if width < 10 or side < 200 else 1
            self.corridor = max(width, 1) * self.cell
        elif self.thin:
            self.corridor = round(1.75 * min(self.cell, 40))
        xs, ys = (self._edges(count) for count in self.paints.shape[::-1])
        # A picture with only a path on it stays as it was, ready to print.
        self.bare = self.on_picture and self.shading is None and scene.reachable is None
        self.zoom = max(1.0, xs[-1] / 1000, ys[-1] / 1400)
        self.margin = 0 if self.bare else round(20 * self.zoom)
        self.width = int(xs[-1] if self.bare else max(xs[-1] + 2 * self.margin, _NARROWEST * self.zoom))
        self.xs, self.ys = xs + (self.width - xs[-1]) // 2, ys + self.margin
        self.legend = Legend(scene, self.width, self.zoom, lettered=not self._number_size)
        self.height = int(self.ys[-1] + self.margin + (0 if self.bare else self.legend.height))

    def _edges(self, count: int) -> Array:
        if self.thin:
            widths = np.where(np.arange(count) % 2, int(self.corridor), max(1, round(self.corridor / 9)))
            return np.append(0, np.cumsum(widths))
        return np.arange(count + 1) * self.cell

    def draw(self, canvas: Canvas, wave: float = math.inf, trail: float = 1) -> None:
        """For an animation: the distances up to `wave`, and the last `trail` share of the path."""
        paints = self.paints
        if self.shading is not None and wave < math.inf:
            ahead = (paints >= palette.FIRST_SHADE) & (self.shading > wave)
            paints = np.where(ahead, np.uint8(palette.FLOOR_PAINT), paints)
        if self.on_picture:
            canvas.picture(self._tinted_picture(paints), self.xs, self.ys)
        else:
            canvas.cells(paints, self.xs, self.ys)
            self._draw_lattice(canvas)
        self._draw_highlights(canvas)
        covered = self._draw_path(canvas, trail)
        numbered = self._number_size > 0
        for cells, letter in ((self.scene.starts, "S"), (self.scene.goals, "G")):
            size = max(0.78 * self.corridor, (13 if len(cells) < 20 else 4) * self.zoom)
            for centre in self._centres(cells[:: len(cells) // _MOST_MARKERS + 1]).tolist():
                marker(canvas, centre, size, letter, labelled=not numbered)
        if numbered:
            self._draw_numbers(canvas, paints, covered | {*self.scene.starts, *self.scene.goals})
        if not self.bare:
            self.legend.draw(canvas, self.ys[-1])

    def _centres(self, cells: Array | CellSet) -> Array:
        rows, cols = np.reshape(np.asarray(cells, int), (-1, 2)).T // self.block
        return np.column_stack([(self.xs[cols] + self.xs[cols + 1]) / 2, (self.ys[rows] + self.ys[rows + 1]) / 2])

    @cached_property
    def _picture(self) -> "Image":
        from .._formats.options import MAX_CELLS, NO_LIMIT, Options
        from .._formats.pictures.decoding import on_paper, picture_as_shown

        picture = self.scene.parts.picture
        assert picture is not None
        image = on_paper(picture_as_shown(picture.file, Options({MAX_CELLS: NO_LIMIT})), picture.paper).convert("RGB")
        return image.reduce(self.block) if self.block > 1 else image

    def _tinted_picture(self, paints: Array) -> "Image":
        from PIL import Image

        tinted = paints > palette.WALL_PAINT
        if not tinted.any():
            return self._picture
        colours = Image.fromarray(np.array(palette.PAINTS, np.uint8)[paints])
        return Image.composite(colours, self._picture, Image.fromarray(tinted))

    def _draw_lattice(self, canvas: Canvas) -> None:
        """Fine lines between the cells, where they are large enough to count."""
        if self.thin or self.cell < 36:
            return
        for x in self.xs[1:-1].tolist():
            canvas.box((x, self.ys[0]), (1, self.ys[-1] - self.ys[0]), palette.LATTICE)
        for y in self.ys[1:-1].tolist():
            canvas.box((self.xs[0], y), (self.xs[-1] - self.xs[0], 1), palette.LATTICE)

    def _draw_highlights(self, canvas: Canvas) -> None:
        """A few small cells would go unseen, so they get spots."""
        size = 9 * self.zoom
        if (self.cell < size or self.thin) and len(self.scene.highlight) <= _MOST_MARKERS:
            size = max(size, 0.4 * self.corridor)
            for x, y in self._centres(self.scene.highlight).tolist():
                canvas.box((x - size / 2, y - size / 2), (size, size), palette.HIGHLIGHT, size / 2)

    def _draw_path(self, canvas: Canvas, trail: float) -> set[tuple[int, int]]:
        """Returns the cells under it, if they are to be numbered."""
        if self.scene.route is None or trail <= 0:
            return set()
        cells = self.scene.route.cells
        cells = cells[-math.ceil(trail * len(cells)) :]
        points = self._centres(cells if self._off_walls is None else self._off_walls[-len(cells) :])
        points = points[np.append(True, (points[1:] != points[:-1]).any(axis=1))]
        moves = np.diff(points, axis=0)
        corners = np.ones(len(points), bool)
        corners[1:-1] = (moves[1:] != moves[:-1]).any(axis=1)
        share = 0.6 if self._number_size else 0.3 if self.corridor > 6 else 0.7
        canvas.line(points[corners], max(share * self.corridor, 2.5 * self.zoom), palette.PATH)
        return set(map(tuple, cells.tolist())) if self._number_size else set()

    @cached_property
    def _off_walls(self) -> Array | None:
        """In a picture the path hugs the walls, and a thick line would hide them. This moves it just clear."""
        is_wide = self.on_picture and self.cell == 1 and self.corridor >= 8
        if not is_wide or self.scene.route is None or self.paints.size > 4e7:
            return None
        from scipy.spatial import KDTree

        walls, cells = self.paints == palette.WALL_PAINT, self.scene.route.cells // self.block
        clear = ~grow(walls, 0.25 * self.corridor)
        edge = np.argwhere(clear & grow(~clear, 1))
        if len(edge) == 0:
            return None
        moves, nearest = KDTree(edge).query(cells)
        stays = clear[tuple(cells.T)] | (moves > 0.4 * self.corridor)
        return np.where(stays[:, None], cells, edge[nearest]) * self.block

    @cached_property
    def _number_size(self) -> float:
        """0 if the numbers would be too small to read."""
        if self.shading is None or self.on_picture or self.corridor < 18 or self.shading.size > 20_000:
            return 0
        values = np.unique(self.shading[self.paints >= palette.FIRST_SHADE])
        longest = max((len(self.scene.label(value)) for value in values.tolist()), default=1)
        size = self.corridor * min(0.42, 1.3 / longest)
        return size if size >= 8.5 else 0

    def _draw_numbers(self, canvas: Canvas, paints: Array, covered: set[tuple[int, int]]) -> None:
        assert self.shading is not None
        cells = np.argwhere((paints >= palette.FIRST_SHADE) | (paints == palette.HIGHLIGHT_PAINT))
        cells = cells[(cells % 2 == 1).all(axis=1)] if self.scene.frame.has_thin_walls else cells
        for (row, col), centre in zip(cells.tolist(), self._centres(cells).tolist(), strict=True):
            if 0 <= (value := self.shading[row, col].item()) < math.inf:
                colour = palette.PAPER if (row, col) in covered else palette.text_on(palette.PAINTS[paints[row, col]])
                canvas.text(centre, self.scene.label(value), self._number_size, colour)
