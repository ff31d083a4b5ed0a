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
from ..._support.messages import cure
from ..._support.types import Mask
from ..._vision.widths import widths_of
from ..options import Options
from ..reading import Reading
from . import exact
from .decoding import holds_measurements, on_paper, page_numbers, paper_for, picture_as_shown
from .options import CROP, INVERT, LATTICE, THRESHOLD, is_missed_by

_BLACK_AND_WHITE = {0, 255, (0, 0, 0), (255, 255, 255)}
_HUGE = 9_000_000  # pixels; with two doors, such a maze is not searched for marks
_WIDEST_PLAIN_CELL = 4  # pixels; no mark fits in it


def readings(data: bytes, options: Options) -> Iterator[Reading]:
    """Of several pages, those without a maze are left out: covers, and instructions."""
    numbers, found = page_numbers(data, options), 0
    doubts = [cure("This TIFF of floats is read as a picture. If they are costs, give {costs}.", costs=True)]
    doubts = doubts if holds_measurements(data, options) else []
    for number in numbers:
        for reading in _of_page(data, number, options, is_optional=len(numbers) > 1):
            found += 1
            yield reading._replace(doubts=[*doubts, *reading.doubts])
    if not found:
        yield from _of_page(data, 0, options, is_optional=False)


def _of_page(data: bytes, number: int, options: Options, *, is_optional: bool) -> list[Reading]:
    image = picture_as_shown(data, options, number)
    if is_optional and is_missed_by(options[CROP], (image.height, image.width)):
        return []
    if options.has_only(LATTICE) and (saved := exact.read(image)):
        is_in_cells = options[LATTICE] or saved.terrain.shape != image.size[::-1]
        return [saved if is_in_cells else saved._replace(frame=PixelFrame(saved.terrain.shape))]
    page = Page(data, "black" if options[INVERT] else "white" if options[THRESHOLD] else paper_for(image), number)
    image = on_paper(image, page.paper)
    if options.has_only() and (plain := _plain_bitmap(image, page)):
        return [plain]
    from .seeing import mazes_in

    return mazes_in(image, page, options, is_optional=is_optional)


def _plain_bitmap(image: Image, page: Page) -> Reading | None:
    """The fast path, for what a generator writes: black and white, with an upright frame, and fine or huge."""
    colours = image.getcolors(2)
    if not colours or not {colour for _, colour in colours} <= _BLACK_AND_WHITE:
        return None
    walls = np.asarray(image.convert("L")) == 0
    is_huge = walls.size > _HUGE
    top, left, bottom, right = box = _box_of(walls) if is_huge else (0, 0, image.height, image.width)
    within = walls[top:bottom, left:right]
    grid, widths = BitGrid.from_walls(within), widths_of(within)
    if (gaps := find_gaps(grid)) is None:
        return None
    has_margin = within.shape != walls.shape
    if (has_margin or max(widths) > _WIDEST_PLAIN_CELL) and not (len(gaps) == 2 and is_huge):
        return None
    if has_margin:
        margins = (top, walls.shape[0] - bottom), (left, walls.shape[1] - right)
        grid = BitGrid.from_walls(np.pad(within, margins, constant_values=True))
    doors = [(top + gap.end[0], left + gap.end[1]) for gap in gaps]
    picture = Picture(page, widths.corridor, box, tuple(Landmark(DOOR, door, 0, door) for door in doors))
    reading = Reading(terrain_of(grid), frame=PixelFrame(grid.shape), picture=picture)
    if len(gaps) != 2:
        return reading
    start, goal = (
        End((door,), f"the {which} gap in the outline") for door, which in zip(doors, ("first", "second"), strict=True)
    )
    return reading._replace(start=start, goal=goal)


def _box_of(walls: Mask) -> tuple[int, int, int, int]:
    lines = (np.asarray(walls.any(axis)) for axis in (1, 0))
    (top, bottom), (left, right) = ((ink.argmax(), len(ink) - ink[::-1].argmax()) for ink in lines)
    return int(top), int(left), int(bottom), int(right)
