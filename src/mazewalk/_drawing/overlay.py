"""Lays a scene out over the picture that its maze came from."""

import math
from dataclasses import replace
from functools import cached_property
from itertools import groupby, product

import numpy as np
from PIL import Image

from .._formats.pictures.decoding import page_as_shown
from .._model.cell_sets import CellSet
from .._model.picture import DOOR, Picture
from .._model.route import legs_of
from .._support.memory import bands
from .._support.types import Array
from .._vision.centre_line import centre_line
from . import palette
from .canvas import Canvas
from .guides import draw_arrows
from .legend import Legend, draw_ends, draw_spots, marker_size
from .palette import Colour
from .scene import Scene

_LARGEST_PIXEL = 64
_NARROWEST, _SHEET_SIZE = 460, 1800
_ROOMY, _SMALL_PICTURE = 10, 200  # pixels; narrower corridors, or a smaller picture, are drawn enlarged
_LINE, _FINE_LINE = 0.36, 0.7  # of a corridor; the second where the first would be too thin to print
_PRINTABLE = 1 / 180  # of the picture's side: a millimetre on a page
_CASED = 1.5  # times the line's width
_MARK_ITSELF = 0.8  # of a landmark's radius
_LARGEST_CENTRED = 60_000_000  # pixels
_PATH_COLOURS: tuple[Colour, ...] = (palette.PATH, (0, 80, 230), (255, 225, 0), (220, 0, 160), (0, 220, 255))
_STANDS_OUT = 150  # the distance between two colours


class Overlay:
    def __init__(
        self, scene: Scene, picture: Picture, size: int, most: int | None, like: "Overlay | None" = None
    ) -> None:
        """Enlarges a small picture to about `size` pixels a side, and reduces one of more than `most`.

        `like` is an overlay of the same picture, whose size this one takes.
        """
        self.scene, self.picture = scene, picture
        image = like.image if like else page_as_shown(picture.page)
        side = max(image.size)
        self.block = math.ceil(side / most) if most else 1
        self.image: Image.Image = image.reduce(self.block) if self.block > 1 else image
        is_fine = picture.corridor < _ROOMY or side < _SMALL_PICTURE
        self.pixel: int = max(1, min(_LARGEST_PIXEL, size // max(self.image.size))) if is_fine else 1
        self.pixel = like.pixel if like else self.pixel
        self.scale = self.pixel / self.block
        self.corridor = max(min(picture.corridor, side / 8), 1) * self.scale
        xs, ys = (np.arange(count + 1) * self.pixel for count in self.image.size)
        # A picture with only a path on it stays as it was, ready to print.
        self.is_bare = scene.shading is None and scene.reachable is None
        self.zoom = max(1.0, xs[-1] / 1000, ys[-1] / 1400)
        margin = 0 if self.is_bare else round(20 * self.zoom)
        self.width = int(xs[-1] if self.is_bare else max(xs[-1] + 2 * margin, _NARROWEST * self.zoom))
        self.xs, self.ys = xs + (self.width - xs[-1]) // 2, ys + margin
        self.legend = Legend(scene, self.width, self.zoom, lettered=True, path_colour=self._path_colour)
        self.height = int(self.ys[-1] + margin + (0 if self.is_bare else self.legend.height))

    def draw(self, canvas: Canvas, wave: float = math.inf, trail: float = 1) -> None:
        """For an animation: the distances up to `wave`, and the last `trail` share of the path."""
        canvas.picture(self.image if self.is_bare else self._tinted(wave), self.xs, self.ys)
        pitch = self.picture.corridor / self.scene.frame.stride if self.picture.lattice else 1
        draw_arrows(canvas, self.scene, self._centres, pitch * self.scale, self.zoom)
        self.draw_marks(canvas, trail)
        if not self.is_bare:
            self.legend.draw(canvas, self.ys[-1])

    def draw_marks(self, canvas: Canvas, trail: float = 1) -> None:
        draw_spots(canvas, self._centres(self.scene.highlight), max(9 * self.zoom, 0.4 * self.corridor))
        if self.scene.route is not None and trail > 0:
            points, widths = self._line
            first = len(widths) - math.ceil(trail * len(widths))
            runs = [(width, list(run)) for width, run in groupby(range(first, len(widths)), widths.__getitem__)]
            # In a picture so colourful that no colour stands out by itself, the line has a casing.
            casing = [(_CASED, palette.text_on(self._path_colour))] * bool(self._apart.max() < _STANDS_OUT)
            for (factor, colour), (width, steps) in product([*casing, (1, self._path_colour)], runs):
                canvas.line(points[steps[0] : steps[-1] + 2], float(width * factor), colour)
        page = self.width, self.height
        draw_ends(canvas, self.scene, self._centres, self.corridor, self.zoom, within=page, markers=self._beside_marks)

    def _beside_marks(self, cells: Array | CellSet) -> Array:
        """A marker stands on the line, just clear of the picture's own mark. With no line, it stands above it."""
        centres = self._centres(cells)
        for at, centre in enumerate(centres if len(centres) <= 2 else ()):
            if radius := self._mark_radius(centre):
                clear = radius + marker_size(self.corridor, self.zoom) / 2
                line = np.zeros((0, 2)) if self.scene.route is None else self._whole_line[0]
                line = line[::-1] if len(line) and math.dist(line[-1], centre) < math.dist(line[0], centre) else line
                centres[at] = next((it for it in line if math.dist(it, centre) >= clear), centre - (0, clear))
        return centres

    def _mark_radius(self, point: Array) -> float:
        """0 if the picture has no mark there."""
        marks = [it for it in self.picture.landmarks if it.name != DOOR] * (self.picture.lattice is None)
        radii = [(self._centres(np.array(it.centre))[0], it.radius * self.scale * _MARK_ITSELF) for it in marks]
        return max((radius for centre, radius in radii if math.dist(centre, point) <= radius), default=0)

    def _centres(self, cells: Array | CellSet) -> Array:
        listed = np.reshape(np.asarray(cells, int), (-1, 2))
        return self._placed(self.picture.lattice.pixels_of(listed) if self.picture.lattice else listed + 0.5)

    def _placed(self, pixels: Array) -> Array:
        return np.asarray(pixels[:, ::-1] * self.scale + (self.xs[0], self.ys[0]))

    @cached_property
    def _line(self) -> tuple[Array, Array]:
        """Without the parts that would cover the marks at its ends."""
        points, widths = self._whole_line
        reaches = [
            (end, radius + widths.max(initial=0) / 2) for end in points[[0, -1]] if (radius := self._mark_radius(end))
        ]
        shown = np.flatnonzero(np.all([np.hypot(*(points - end).T) >= reach for end, reach in reaches], axis=0))
        return (points[shown[0] : shown[-1] + 1], widths[shown[0] : shown[-1]]) if len(shown) > 1 else (points, widths)

    @cached_property
    def _whole_line(self) -> tuple[Array, Array]:
        """Its points, and the width of each stretch between two."""
        assert self.scene.route is not None
        cells, maze = self.scene.route.cells, self.scene.maze
        printable = _PRINTABLE * max(self.width, self.height)
        width = max(_LINE * self.corridor, min(printable, _FINE_LINE * self.corridor), 1)
        if self.picture.lattice or self.picture.corridor < 3 or math.prod(maze.shape) > _LARGEST_CENTRED:
            is_corner = np.r_[True, np.diff(cells, 2, axis=0).any(axis=1), True][: len(cells)]
            return self._centres(cells[is_corner]), np.full(is_corner.sum() - 1, width)
        # Leg by leg, or a visit to a dead end would be smoothed away.
        legs = [centre_line(maze.walls, leg, self.picture.corridor) for leg in legs_of(self.scene.route)]
        points, room = (np.concatenate(part) for part in zip(*legs, strict=True))
        # At a door the nearest "wall" is the outside, which the line may cover.
        by_an_end = np.minimum(*(np.hypot(*(points - end).T) for end in cells[[0, -1]])) < self.picture.corridor / 3
        room = np.where(by_an_end, np.inf, room * self.scale)
        fitting = np.floor(2 * np.minimum(room[1:], room[:-1]) - 1)
        return self._placed(points + 0.5), np.clip(fitting, max(width / 2, 1), width)

    @cached_property
    def _apart(self) -> Array:
        """How far each of the path's colours is from nearly all of the maze's own."""
        top, left, bottom, right = (edge // self.block for edge in self.picture.box)
        box = left, top, min(right + 1, self.image.width), min(bottom + 1, self.image.height)
        pixels = np.asarray(self.image.resize((99, 99), Image.Resampling.NEAREST, box), int).reshape(-1, 3)
        return np.array([np.quantile(np.linalg.norm(pixels - colour, axis=1), 0.03) for colour in _PATH_COLOURS])

    @property
    def _path_colour(self) -> Colour:
        """The usual one, unless the paper or the walls are much like it."""
        return _PATH_COLOURS[int(np.argmax(np.minimum(self._apart, _STANDS_OUT)))]

    @cached_property
    def _paints(self) -> tuple[Array, Array | None]:
        """A paint and a distance for each pixel."""
        if (lattice := self.picture.lattice) is None:
            return self.scene.paints(self.block), self.scene.shrunk_shading(self.block)
        shape, cols = (self.image.height, self.image.width), self.scene.maze.shape[1]
        places = np.empty(shape, np.int32)  # in the grid with a ring of walls round it
        for band in bands(shape):
            pixels = np.moveaxis(np.mgrid[band, : shape[1]], 0, 2).reshape(-1, 2) * self.block
            places[band] = ((lattice.cells_at(pixels) + 1) @ (cols + 2, 1)).reshape(-1, shape[1])
        paints = np.pad(self.scene.paints(), 1, constant_values=palette.WALL_PAINT).take(places)
        return paints, None if self.scene.shading is None else np.pad(self.scene.shading, 1).take(places)

    def _tinted(self, wave: float) -> Image.Image:
        paints, shading = self._paints
        colours = Image.fromarray(paints)
        colours.putpalette([channel for colour in palette.PAINTS for channel in colour])
        is_tinted = palette.up_to(wave, paints, shading) > palette.WALL_PAINT
        return Image.composite(colours.convert("RGB"), self.image, Image.fromarray(is_tinted))


class SheetOverlay:
    """The paths of several mazes, on the one picture that they share."""

    def __init__(self, scenes: list[tuple[Scene, Picture]]) -> None:
        bare = [(replace(scene, reachable=None, highlight=scene.highlight[:0]), picture) for scene, picture in scenes]
        self.first = Overlay(*bare[0], _SHEET_SIZE, None)
        self.others = [Overlay(*each, _SHEET_SIZE, None, self.first) for each in bare[1:]]
        self.width, self.height = self.first.width, self.first.height

    def draw(self, canvas: Canvas, wave: float = math.inf, trail: float = 1) -> None:
        self.first.draw(canvas)
        for other in self.others:
            other.draw_marks(canvas)
