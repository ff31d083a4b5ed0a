"""A picture file's mazes, page by page."""

from collections.abc import Iterator

import numpy as np
from PIL.Image import Image

from ..._model.bitgrid import BitGrid
from ..._model.ends import End
from ..._model.frames import PixelFrame
from ..._model.outline import find_gaps
from ..._model.picture import DOOR, Landmark, Page, Picture
from ..._model.terrain import terrain_of
from ..._vision.widths import widths_of
from ..options import Options
from ..reading import Reading
from . import exact
from .decoding import on_paper, page_count, paper_for, picture_as_shown
from .options import INVERT, LATTICE, THRESHOLD

_BLACK_AND_WHITE = {0, 255, (0, 0, 0), (255, 255, 255)}
_WIDEST_PLAIN_CELL = 4  # pixels; no mark fits in it


def readings(data: bytes, options: Options) -> Iterator[Reading]:
    """Of several pages, those without a maze are left out: covers, and instructions."""
    count, found = page_count(data), 0
    for number in range(count):
        for reading in _of_page(data, number, options, is_optional=count > 1):
            found += 1
            yield reading
    if not found:
        yield from _of_page(data, 0, options, is_optional=False)


def _of_page(data: bytes, number: int, options: Options, *, is_optional: bool) -> list[Reading]:
    image = picture_as_shown(data, options, number)
    if options.has_only(LATTICE) and (saved := exact.read(image)):
        return [saved if options[LATTICE] else saved._replace(frame=PixelFrame(saved.terrain.shape))]
    page = Page(data, "black" if options[INVERT] else "white" if options[THRESHOLD] else paper_for(image), number)
    image = on_paper(image, page.paper)
    if options.has_only() and (plain := _plain_bitmap(image, page)):
        return [plain]
    from .seeing import mazes_in

    return mazes_in(image, page, options, is_optional=is_optional)


def _plain_bitmap(image: Image, page: Page) -> Reading | None:
    """The fast path, for what a generator writes: black and white, a pixel or two a cell, and a wall round the edge."""
    colours = image.getcolors(2)
    if not colours or not {colour for _, colour in colours} <= _BLACK_AND_WHITE:
        return None
    walls = np.asarray(image.convert("L")) == 0
    grid, widths = BitGrid.from_walls(walls), widths_of(walls)
    if (gaps := find_gaps(grid)) is None or max(widths) > _WIDEST_PLAIN_CELL:
        return None
    picture = Picture(
        page, widths.corridor, (0, 0, *grid.shape), tuple(Landmark(DOOR, gap.end, 0, gap.end) for gap in gaps)
    )
    reading = Reading(terrain_of(grid), frame=PixelFrame(grid.shape), picture=picture)
    if len(gaps) != 2:
        return reading
    start, goal = (
        End((gap.end,), f"the {which} gap in the outline") for gap, which in zip(gaps, ("first", "second"), strict=True)
    )
    return reading._replace(start=start, goal=goal)
