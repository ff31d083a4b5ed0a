"""Shows what was read in a picture that could not be solved, with rulers to find its ends by."""

import math
from collections.abc import Iterator

import numpy as np
from PIL import Image

from .._formats.pictures.decoding import page_as_shown
from .._model.maze import Parts
from .._model.picture import Picture
from .._support.wording import first_index
from . import palette
from .canvas import Canvas

_SIDE = 1000  # pixels
_RULER, _BORDER, _KEY = 56, 24, 44
_TICKS = 14  # at most, on the longer side
_TINT = 0.45


class Inspection:
    def __init__(self, maze: Parts, picture: Picture) -> None:
        image = page_as_shown(picture.page)
        self.picture, self.shape, self.scale = picture, (image.height, image.width), _SIDE / max(image.size)
        size = max(1, round(image.width * self.scale)), max(1, round(image.height * self.scale))
        method = Image.Resampling.NEAREST if self.scale > 1 else Image.Resampling.BOX
        self.image = image.resize(size, method)
        if picture.lattice is None:
            floor = Image.fromarray(maze.terrain.open_cells.unpack() * np.uint8(255 * _TINT)).resize(size, method)
            self.image.paste(palette.FLOOR_AS_READ, mask=floor)
        self.width, self.height = max(size[0], 560) + _RULER + _BORDER, size[1] + _RULER + _KEY

    def draw(self, canvas: Canvas, wave: float = math.inf, trail: float = 1) -> None:
        width, height = self.image.size
        canvas.picture(self.image, np.array([0, width]) + _RULER, np.array([0, height]) + _RULER)
        for label, at in self._ticks(self.shape[1]):
            canvas.box((at, _RULER - 10), (1, 10), palette.INK)
            canvas.text((at, _RULER - 20), label, 13, palette.INK)
        for label, at in self._ticks(self.shape[0]):
            canvas.box((_RULER - 10, at), (10, 1), palette.INK)
            canvas.text((_RULER - 13, at), label, 13, palette.INK, "end")
        canvas.text((_RULER + width / 2, 13), "column", 14, palette.INK)
        canvas.text((8, _RULER - 24), "row", 14, palette.INK, "start")
        for landmark in self.picture.landmarks:
            y, x = (_RULER + (at + 0.5) * self.scale for at in landmark.cell)
            _spot(canvas, x, y)
        y = _RULER + height + _KEY / 2
        canvas.box((_RULER, y - 8), (18, 16), palette.FLOOR_AS_READ)
        canvas.text((_RULER + 26, y), "floor", 15, palette.INK, "start")
        _spot(canvas, _RULER + 100, y)
        canvas.text((_RULER + 116, y), "a door or a mark.   Give each end as ROW,COL.", 15, palette.INK, "start")

    def _ticks(self, length: int) -> Iterator[tuple[str, float]]:
        first = first_index()
        steps = (base * 10**power for power in range(10) for base in (1, 2, 5))
        step = next(step for step in steps if step * _TICKS >= max(self.shape))
        return ((str(at), _RULER + (at - first + 0.5) * self.scale) for at in range(first * step, length, step))


def _spot(canvas: Canvas, x: float, y: float) -> None:
    for size, colour in ((18, palette.PAPER), (14, palette.HIGHLIGHT)):
        canvas.box((x - size / 2, y - size / 2), (size, size), colour, size / 2)
