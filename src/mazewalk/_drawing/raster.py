"""Draws a layout in pixels, for PNG and GIF."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import BinaryIO, TypeVar

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .._support.types import Array
from . import palette
from .agents import AgentsLayout
from .canvas import Anchor, Figure, Point
from .layout import lay_out
from .palette import Colour
from .scene import Scene

_Moment = TypeVar("_Moment")

_WAVE_FRAMES, _TRAIL_FRAMES, _MOST_FRAMES = 40, 20, 400
_PILLOW_ANCHORS = {"start": "lm", "middle": "mm", "end": "rm"}


@lru_cache(16)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


class _Pixels:
    def __init__(self, width: int, height: int) -> None:
        # Pillow does not smooth edges, so small pictures are drawn larger and reduced.
        self.scale = 2 if width * height < 1_500_000 else 1
        self.image = Image.new("RGB", (width * self.scale, height * self.scale), palette.PAPER)
        self.pen = ImageDraw.Draw(self.image)

    def finished(self) -> Image.Image:
        return self.image.reduce(self.scale) if self.scale > 1 else self.image

    def cells(self, paints: Array, xs: Array, ys: Array) -> None:
        pixels = paints.repeat(np.diff(xs) * self.scale, axis=1).repeat(np.diff(ys) * self.scale, axis=0)
        grid = Image.fromarray(pixels)
        grid.putpalette([channel for colour in palette.PAINTS for channel in colour])
        self.image.paste(grid.convert("RGB"), (int(xs[0]) * self.scale, int(ys[0]) * self.scale))

    def picture(self, image: Image.Image, xs: Array, ys: Array) -> None:
        left, right, top, bottom = (int(edge) * self.scale for edge in (xs[0], xs[-1], ys[0], ys[-1]))
        self.image.paste(image.resize((right - left, bottom - top), Image.Resampling.NEAREST), (left, top))

    def line(self, points: Array, width: float, colour: Colour) -> None:
        thickness, scaled = round(width * self.scale), points * self.scale - 0.5
        self.pen.line(scaled.ravel().tolist(), colour, thickness)
        if thickness > 4:
            radius = (thickness - 1) / 2
            for x, y in scaled.tolist():
                self.pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)

    def polygons(self, corners: Array, colour: Colour) -> None:
        for polygon in np.rint(corners * self.scale - 0.5).tolist():
            self.pen.polygon(list(map(tuple, polygon)), colour)

    def box(self, corner: Point, size: Point, colour: Colour, rounding: float = 0) -> None:
        left, top, width, height = (round(value * self.scale) for value in (*corner, *size))
        bounds = left, top, left + max(width, 1) - 1, top + max(height, 1) - 1
        if 2 * rounding >= max(size):
            self.pen.ellipse(bounds, colour)
        else:
            self.pen.rounded_rectangle(
                bounds, min(int(rounding * self.scale), max(min(width, height) // 2 - 2, 0)), colour
            )

    def text(self, at: Point, text: str, size: float, colour: Colour, anchor: Anchor = "middle") -> None:
        place = at[0] * self.scale, at[1] * self.scale
        self.pen.text(place, text, colour, _font(round(size * self.scale)), _PILLOW_ANCHORS[anchor])


def rendered(layout: Figure, wave: float = math.inf, trail: float = 1) -> Image.Image:
    canvas = _Pixels(layout.width, layout.height)
    layout.draw(canvas, wave, trail)
    return canvas.finished()


def write_still(figure: Figure, kind: str, stream: BinaryIO) -> None:
    image = rendered(figure)
    image.save(stream, kind, compress_level=6 if image.width * image.height < 1_500_000 else 1)


def write_gif(scene: Scene, stream: BinaryIO) -> None:
    """The wave spreads as far as the goal, and then the path is walked back."""
    layout = lay_out(scene, size=640, most=800)
    last, trails = scene.farthest, []
    if scene.route is not None and scene.distances is not None:
        end = float(scene.distances[tuple(scene.route.cells.T)].max())
        last = end if 0 <= end < math.inf and scene.route.reached else last
        count = min(_TRAIL_FRAMES, scene.frame.steps(scene.route) + 1)
        trails = [(number + 1) / count for number in range(count)]
    waves = np.linspace(0, last, min(_WAVE_FRAMES, max(math.ceil(last / scene.frame.stride), 1) + 1)).tolist()
    moments = [(wave, 0.0) for wave in waves] + [(last, trail) for trail in trails]

    pace = min(260, max(80, 4500 // len(moments)))
    _write_frames(lambda moment: rendered(layout, *moment), moments, pace, stream)


def write_moving_agents(scene: Scene, stream: BinaryIO) -> None:
    assert scene.plan
    layout = AgentsLayout(scene, scene.plan, size=900, most=1000)
    background = _Pixels(layout.width, layout.height)
    layout.draw_map(background)

    def frame(time: float) -> Image.Image:
        canvas = _Pixels(layout.width, layout.height)
        canvas.image.paste(background.image)
        layout.draw_moment(canvas, time)
        return canvas.finished()

    # A short plan has frames between its time steps, and a long one leaves some out.
    step = math.ceil(layout.last / _MOST_FRAMES) if layout.last > _MOST_FRAMES else 1
    between = min(max(_MOST_FRAMES // 2 // max(layout.last, 1), 1), 6)
    times = [*(at / between for at in range(0, layout.last * between, step)), layout.last]
    _write_frames(frame, times, 80, stream)


def _write_frames(
    frame: Callable[[_Moment], Image.Image], moments: Sequence[_Moment], pace: int, stream: BinaryIO
) -> None:
    """`pace` is in milliseconds."""
    # One table of colours for all the frames keeps them from flickering.
    sample = Image.fromarray(np.vstack([np.asarray(frame(moments[at])) for at in (0, -1)]))
    table = sample.quantize(255, Image.Quantize.MEDIANCUT)
    first, *rest = (frame(moment).quantize(palette=table, dither=Image.Dither.NONE) for moment in moments)
    first.save(stream, "GIF", save_all=True, append_images=rest, duration=[pace] * len(rest) + [2500], loop=0)
