"""A picture of a maze: one cell a pixel, and dark is wall."""

import math
from functools import partial

import numpy as np
from PIL import Image

from ..._support.errors import warn
from ..._support.types import Cells, Mask
from ..._values.bitgrid import BitGrid
from ..._values.frame import Frame
from ..._values.maze import Maze, assemble
from ..._values.origin import Origin
from ..._values.outline import find_gaps
from ..options import Options
from ..source import Source
from . import exact
from .decoding import on_paper, picture_as_shown
from .dots import Dots, find_dots
from .ink import find_ink
from .outside import Outline, find_outline


def read(source: Source) -> Maze:
    data, options = source.read(), source.options
    image = picture_as_shown(data, options)
    frame = Frame((image.height, image.width), "pixel")
    if options.given() <= {"max_cells"} and (saved := exact.read(image)):
        saved._origin = saved._origin._replace(frame=frame)
        return saved

    walls, dots = _walls_and_dots(on_paper(image, "black" if options.invert else "white"), options)
    del image
    outline = find_outline(walls, insist=options.outside == "wall")
    if outline and outline.captions is not None:
        walls &= ~outline.captions | outline.outside
    if outline and options.outside != "open":
        walls |= outline.outside
    grid = BitGrid.from_walls(walls)
    gaps = outline.gaps if outline else tuple(gap.end for gap in find_gaps(grid) or ())

    (starts, why_start), (goals, why_goal) = (_marked(dots, colour, outline, walls) for colour in dots.ends())
    if len(gaps) == 2 and ((not starts and not goals) or starts == goals):
        starts, why_start = gaps[:1], "the first gap in the outline"
        goals, why_goal = gaps[1:], "the second gap in the outline"
    origin = Origin(
        frame=frame,
        why_start=why_start,
        why_goal=why_goal,
        gaps=gaps if outline else None,
        picture=data,
        light_walls=options.invert,
    )
    return assemble(grid, starts, goals, None, origin)


def _walls_and_dots(image: Image.Image, options: Options) -> tuple[Mask, Dots]:
    dots = find_dots(np.asarray(image)) if image.mode == "RGB" else Dots({}, None)
    grey = np.array(image if image.mode == "L" else image.convert("L"))
    if options.invert:
        np.invert(grey, out=grey)
    if dots.covered is not None:
        grey[dots.covered] = grey.max()
    if options.threshold is None:
        walls = find_ink(grey)
    else:
        walls = grey <= 255 - options.threshold if options.invert else grey < options.threshold
    if dots.covered is not None:
        walls &= ~dots.covered
    if not walls.any():
        warn("The picture has no dark walls. If they are light, use --invert or --threshold.")
    return walls, dots


def _marked(dots: Dots, colour: str | None, outline: Outline | None, walls: Mask) -> tuple[Cells, str]:
    if colour is None:
        return (), ""
    centres = dots.centres[colour]
    inside = tuple(cell for cell in centres if not walls[cell])
    if inside or not outline or not outline.gaps:
        return inside, f"the {colour} dot{'s' * (len(inside) > 1)}"
    # An arrow or a word in the margin points at a door.
    doors = {min(outline.gaps, key=partial(math.dist, cell)) for cell in centres}
    return (tuple(doors), f"the gap nearest the {colour} mark") if len(doors) == 1 else ((), "")
