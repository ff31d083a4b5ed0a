"""A picture of a maze: one cell a pixel, and dark is wall."""

from __future__ import annotations

import math
import re
from functools import partial
from numbers import Real
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from .._model.bitgrid import BitGrid
from .._model.ends import NO_END, End, EndHints
from .._model.frames import PixelFrame
from .._model.maze import Maze, Picture
from .._model.outline import find_gaps
from .._model.terrain import terrain_of
from .._support.errors import MazeError
from .._support.messages import cure
from .._support.types import Mask
from .format import Format, Writer
from .options import Option, Options, choice, switch
from .reading import Reading, end_at
from .source import Source

if TYPE_CHECKING:
    from PIL.Image import Image

    from .._vision.dots import Dots
    from .._vision.outside import Outline

_SIGNATURES = rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|II[*+]\0|MM\0[*+]|RIFF....WEBP|P[1-6]\s+[#\d]"
_MAY_BE_INVERTED = cure("If the walls are the light parts, use {invert}.", invert=True)


def _grey_level(value: object) -> float | None:
    if value is not None and not (isinstance(value, Real) and 1 <= float(value) <= 255):
        raise MazeError(f"The threshold is {value!r}. Give a grey level from 1 to 255.")
    return None if value is None else float(value)


INVERT = switch("invert", "In a picture, light is wall.")
THRESHOLD = Option(
    "threshold", "In a picture, the grey level (1-255) that separates dark from light.", _grey_level, flag_type=float
)
OUTSIDE = choice("outside", "Whether a picture's margin may be walked on.", "auto", "open", "wall")


def _fits(source: Source) -> bool:
    return re.match(_SIGNATURES, source.head, re.DOTALL) is not None


def _read(source: Source) -> Reading:
    from .._vision.outside import find_outline
    from .pictures import exact
    from .pictures.decoding import on_paper, picture_as_shown

    options = source.options
    picture = Picture(source.read(), "black" if options[INVERT] else "white")
    image = picture_as_shown(picture.file, options)
    frame = PixelFrame((image.height, image.width))
    if options.has_only() and (saved := exact.read(image)):
        return saved._replace(frame=frame, hints=EndHints(cure=_MAY_BE_INVERTED))

    walls, dots = _walls_and_dots(on_paper(image, picture.paper), options)
    del image
    no_walls = cure("The picture has no dark walls. If they are light, use {invert} or {threshold}.", invert=True)
    doubts = [] if walls.any() else [no_walls]
    outline = find_outline(walls, insist=options[OUTSIDE] == "wall")
    if outline and outline.captions is not None:
        walls &= ~outline.captions | outline.outside
    if outline and options[OUTSIDE] != "open":
        walls |= outline.outside
    grid = BitGrid.from_walls(walls)
    gaps = outline.gaps if outline else tuple(gap.end for gap in find_gaps(grid) or ())

    start, goal = (_marked(dots, colour, outline, walls) for colour in dots.ends())
    if len(gaps) == 2 and start.cells == goal.cells:
        start, goal = End(gaps[:1], "the first gap in the outline"), End(gaps[1:], "the second gap in the outline")
    hints = EndHints(gaps=gaps if outline else None, cure="" if outline and gaps else _MAY_BE_INVERTED)
    return Reading(terrain_of(grid), start, goal, frame, hints, doubts, picture)


def _walls_and_dots(image: Image, options: Options) -> tuple[Mask, Dots]:
    from .._vision.dots import Dots, find_dots
    from .._vision.ink import find_ink

    dots = find_dots(np.asarray(image)) if image.mode == "RGB" else Dots({}, None)
    grey = np.array(image if image.mode == "L" else image.convert("L"))
    if options[INVERT]:
        np.invert(grey, out=grey)
    if dots.covered is not None:
        grey[dots.covered] = grey.max()
    if (threshold := options[THRESHOLD]) is None:
        walls = find_ink(grey)
    else:
        walls = grey <= 255 - threshold if options[INVERT] else grey < threshold
    if dots.covered is not None:
        walls &= ~dots.covered
    return walls, dots


def _marked(dots: Dots, colour: str | None, outline: Outline | None, walls: Mask) -> End:
    if colour is None:
        return NO_END
    centres = dots.centres[colour]
    inside = [cell for cell in centres if not walls[cell]]
    if inside or not outline or not outline.gaps:
        return end_at(inside, walls.shape, f"the {colour} dot{'s' * (len(inside) > 1)}")
    # An arrow or a word in the margin points at a door.
    doors = {min(outline.gaps, key=partial(math.dist, cell)) for cell in centres}
    return End(tuple(doors), f"the gap nearest the {colour} mark") if len(doors) == 1 else NO_END


def _write(maze: Maze, stream: BinaryIO) -> list[str]:
    from .pictures import exact

    return exact.write(maze, stream)


FORMAT = Format(
    "picture",
    "a picture",
    _fits,
    _read,
    (INVERT, THRESHOLD, OUTSIDE),
    (Writer("picture", (".png",), _write, is_text=False),),
)
