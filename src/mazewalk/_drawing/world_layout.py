"""Lays out a scene in a world: its panels side by side, and over them the path, the links and the bars."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from .._model.route import links_taken, offsets_taken
from .._model.steps import offset_of
from .._support.types import Array, Cell
from . import palette, signs
from .canvas import Canvas, Point
from .guides import draw_arrows
from .legend import Key, Legend, draw_ends, draw_spots
from .numbering import draw_numbers, number_size, path_width
from .panels import Panel, panels_of
from .puzzle_signs import Lanes, draw_keys_and_doors, legend_keys
from .scene import Scene

_LARGEST_CELL, _NARROWEST = 64, 460  # pixels
_MARGIN, _GAP, _TITLE = 24, 32, 26
_MOST_LINKS, _MOST_BARS = 300, 20_000  # more would hide the maze; the links on the path are always drawn
_SMALLEST_SIGN, _SMALLEST_KEY = 9, 18
_FEWEST_ACROSS = 3  # panels


class WorldLayout:
    def __init__(self, scene: Scene, size: int, most: int) -> None:
        """Aims at `size` pixels a side, and shrinks a grid with more than `most` cells a side."""
        self.scene, self.world = scene, scene.parts.terrain.world
        self.panels = panels_of(scene, size, most)
        slot = np.max([panel.extent for panel in self.panels], axis=0)
        count = len(self.panels)
        room = np.array([size * (1.35 if count > 1 else 1), size])

        def cell_in(columns: int) -> float:
            return min(float((room / slot / (columns, math.ceil(count / columns))).min()), _LARGEST_CELL)

        choices = range(count, min(count, _FEWEST_ACROSS) - 1, -1)
        columns = max(choices, key=lambda it: cell_in(it) * count / (it * math.ceil(count / it)))
        self.cell = max(int(cell_in(columns)), self.panels[0].smallest_cell)
        self.zoom = max(1.0, float(slot[0]) * self.cell * columns / 1200)
        self.title_height = round(_TITLE * self.zoom) * (count > 1 or self.world.axes == 3)
        self.width, bottom = self._place(columns)
        self.number_size = min(
            number_size(scene, it.values, it.paints, self.cell * (it.depth is None)) for it in self.panels
        ) * (not scene.doubles_back)
        self.sign_size = max(self.cell, _SMALLEST_SIGN * self.zoom)
        self.legend = Legend(scene, self.width, self.zoom, lettered=not self.number_size, more=list(self._keys()))
        self.legend_top = bottom + round(6 * self.zoom)
        self.height = int(self.legend_top + 20 * self.zoom + self.legend.height)

    def _place(self, columns: int) -> tuple[int, int]:
        """Returns the picture's width, and the bottom of the panels."""
        margin, gap = round(_MARGIN * self.zoom), round(_GAP * self.zoom)
        slot = math.ceil(max(max(panel.extent[0] for panel in self.panels) * self.cell, 2.6 * self.title_height))
        filled = columns * (slot + gap) - gap
        width, top = int(max(filled + 2 * margin, _NARROWEST * self.zoom)), margin
        for first in range(0, len(self.panels), columns):
            row = self.panels[first : first + columns]
            for index, panel in enumerate(row):
                left = (width - filled + slot - panel.extent[0] * self.cell) // 2 + index * (slot + gap)
                panel.corner, panel.cell = (int(left), top + self.title_height), self.cell
            top += self.title_height + math.ceil(max(panel.extent[1] for panel in row) * self.cell) + gap // 2
        return width, top - gap // 2

    def draw(self, canvas: Canvas, wave: float = math.inf, trail: float = 1) -> None:
        """For an animation: the distances up to `wave`, and the last `trail` share of the path."""
        scene = self.scene
        paints = [palette.up_to(wave, panel.paints, panel.values) for panel in self.panels]
        for panel, its_paints in zip(self.panels, paints, strict=True):
            panel.draw(canvas, its_paints)
            if panel.title:
                at = panel.corner[0] + panel.extent[0] * self.cell / 2, panel.corner[1] - 0.66 * self.title_height
                canvas.text(at, panel.title, 15 * self.zoom, palette.INK)
            self._draw_joined_edges(canvas, panel)
            self._draw_bars(canvas, panel)
            if not scene.is_projected:
                draw_arrows(canvas, scene, panel.centres, self.cell / panel.block, self.zoom, panel.prefix)
        if self.cell < _SMALLEST_SIGN * self.zoom or self.panels[0].depth is not None:
            draw_spots(canvas, self._centres(scene.highlight), _SMALLEST_SIGN * self.zoom)
        covered = {*scene.starts, *scene.goals} if self.number_size else set()
        covered |= self._draw_path(canvas, trail)
        draw_keys_and_doors(canvas, scene, self._centres, max(self.cell, _SMALLEST_KEY * self.zoom))
        within, labelled = (self.width, self.height), not self.number_size
        draw_ends(canvas, scene, self._centres, self.cell, self.zoom, within=within, labelled=labelled)
        for panel, its_paints in zip(self.panels, paints, strict=True) if self.number_size else ():
            here = {cell[-2:] for cell in covered if panel.layer in (None, cell[0])}
            draw_numbers(canvas, scene, panel.values, its_paints, panel.pixels, self.number_size, here, panel.prefix)
        self.legend.draw(canvas, self.legend_top)

    def _as_array(self, cells: object) -> Array:
        return np.asarray(cells, int).reshape(-1, self.world.axes)

    def _centres(self, cells: object) -> Array:
        """In every panel that shows them."""
        array = self._as_array(cells)
        return np.concatenate([panel.centres(array[panel.shows(array)]) for panel in self.panels])

    def _outline(self, panel: Panel) -> tuple[Array, Array]:
        """The corners of a box just around it."""
        return np.array(panel.corner) - 4 * self.zoom, panel.corner + panel.extent * self.cell + 4 * self.zoom

    def _draw_joined_edges(self, canvas: Canvas, panel: Panel) -> None:
        first, last = self._outline(panel)
        for along, axis in enumerate(panel.axes):
            for edge in (first, last) if self.world.wraps[axis] else ():
                ends = np.array([edge, edge])
                ends[:, along] = first[along], last[along]
                signs.dashes(canvas, ends, 2 * self.zoom, palette.JOINED)

    def _draw_bars(self, canvas: Canvas, panel: Panel) -> None:
        for name, cells in self.world.barred if self.cell >= _SMALLEST_SIGN and panel.depth is None else ():
            if len(cells) > _MOST_BARS:
                continue
            array, (*down, row, col) = self._as_array(cells), offset_of(name, self.world.axes)
            centres = panel.centres(array[panel.shows(array)])
            if any(down):
                for centre in centres + self.cell * np.array([0.28 * (col or 1), 0.26 * (row or down[0])]):
                    signs.triangle(canvas, centre, (0, down[0]), 0.18 * self.cell, palette.BAR)
            else:
                signs.bars(canvas, centres, self.cell, np.array([col, row]))

    def _draw_links(self, canvas: Canvas, links: set[tuple[Cell, Cell]], width: float, colour: palette.Colour) -> None:
        for link in sorted(links):
            for tail, head in zip(*(self._centres(cell) for cell in link), strict=True):
                signs.arc(canvas, tail, head, width, colour, 0.45 * self.sign_size, (self.width, self.legend_top))

    def _draw_path(self, canvas: Canvas, trail: float) -> set[Cell]:
        """And the links. Returns the cells under the path, if they are to be numbered."""
        route, thin = self.scene.route, float(np.clip(0.07 * self.cell, 1.6 * self.zoom, 3 * self.zoom))
        links = {link[:2] for link in self.world.links} if len(self.world.links) <= _MOST_LINKS else set()
        if route is None or trail <= 0:
            self._draw_links(canvas, links, thin, palette.LINK)
            return set()
        first = len(route.cells) - math.ceil(trail * len(route.cells))
        cells, is_link, offsets = route.cells[first:], links_taken(route)[first:], offsets_taken(route)[first:]
        taken = {(tuple(cells[at].tolist()), tuple(cells[at + 1].tolist())) for at in np.flatnonzero(is_link).tolist()}
        self._draw_links(canvas, links - taken, thin, palette.LINK)
        for panel in self.panels:
            self._draw_steps(canvas, panel, first, is_link, offsets)
        self._draw_links(canvas, taken, 1.5 * thin, palette.PATH)
        return set(map(tuple, cells.tolist())) if self.number_size else set()

    def _draw_steps(self, canvas: Canvas, panel: Panel, first: int, is_link: Array, offsets: Array) -> None:
        assert self.scene.route
        cells = self.scene.route.cells[first:]
        lanes = Lanes(self.scene, self.cell / panel.block, self.zoom) if self.scene.doubles_back else None
        width = path_width(self.cell, self.zoom, is_numbered=self.number_size > 0)
        geometry = self.world._replace(spacing=None)
        moves = (geometry.centres(offsets) - geometry.centres(0 * offsets))[:, panel.axes[::-1]]
        crosses = (
            ~np.isclose(moves, np.diff(geometry.centres(cells), axis=0)[:, panel.axes[::-1]]).all(axis=1) & ~is_link
        )
        leaves = (offsets[:, 0] != 0) & (panel.layer is not None)
        points, shown = panel.centres(cells), panel.shows(cells)
        breaks = np.flatnonzero(is_link | crosses | leaves) + 1
        for run, begin in zip(np.split(points, breaks), [0, *breaks.tolist()], strict=True):
            if shown[begin] and lanes:
                lanes.draw(canvas, run, first + begin)
            elif shown[begin]:
                canvas.line(signs.corners(run), width, palette.PATH)
        for at in np.flatnonzero(crosses & ~leaves & shown[1:]).tolist():
            for end, heading in ((points[at], moves[at]), (points[at + 1], -moves[at])):
                canvas.line(np.array([end, _to_edge(end, heading, *self._outline(panel))]), width, palette.PATH)
        lands = leaves | ((np.abs(offsets).max(axis=1) > 1) & (self.cell >= _SMALLEST_SIGN))
        for at in np.flatnonzero(lands & shown[1:]).tolist() if not self.number_size else ():
            signs.arrival(canvas, points[at + 1], self.sign_size)
        for at in np.flatnonzero(leaves & shown[:-1]).tolist():
            signs.layer_change(canvas, points[at], self.sign_size * (1.5 if self.number_size else 1), offsets[at, 0])

    def _keys(self) -> Iterator[Key]:
        def dashed(canvas: Canvas, centre: Point, size: float, *, is_link: bool) -> None:
            ends = np.array([(-size / 2, 0), (size / 2, 0)]) + centre
            if is_link:
                signs.arc(canvas, ends[0], ends[1], size / 12, palette.LINK)
            else:
                signs.dashes(canvas, ends, size / 10, palette.JOINED)

        def letters(canvas: Canvas, centre: Point, size: float) -> None:
            canvas.text(centre, "A B", 0.6 * size, palette.INK)

        def bar(canvas: Canvas, centre: Point, size: float) -> None:
            signs.bars(canvas, np.array([(centre[0], centre[1] + 0.5 * size)]), 1.2 * size, np.array([0, -1]))

        yield from legend_keys(self.scene)
        if self.world.links:
            yield partial(dashed, is_link=True), "link"
        if self.scene.field is not None and self.world.axes == 3 and not self.scene.is_projected:
            yield letters, "to a layer above, below"
        if self.world.wrap:
            yield partial(dashed, is_link=False), "joined edge"
        if self.world.barred and self.cell >= _SMALLEST_SIGN and self.panels[0].depth is None:
            yield bar, "barred"
        if self.scene.route is not None and self.panels[0].layer is not None:
            downs = set(np.sign(offsets_taken(self.scene.route)[:, 0]).tolist())
            for down in sorted(downs - {0}):
                yield partial(signs.layer_change, down=down), f"to a layer {'below' if down > 0 else 'above'}"


def _to_edge(point: Array, heading: Array, first: Array, last: Array) -> Array:
    moving = heading != 0
    reached: Array = point + heading * ((np.where(heading > 0, last, first) - point)[moving] / heading[moving]).min()
    return reached
