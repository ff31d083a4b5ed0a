"""From what `_vision` finds, in a cropped and reduced copy, to a reading in the picture's own pixels."""

import math
from typing import NamedTuple

import numpy as np
from PIL.Image import Image, Resampling

from ..._engines import active
from ..._model.bitgrid import BitGrid
from ..._model.ends import NO_END, End, EndHints
from ..._model.frames import PixelFrame
from ..._model.picture import DOOR, Landmark, Page, Picture
from ..._model.terrain import terrain_of
from ..._support.messages import Advice, Aside, Message, Text, cure
from ..._support.types import Array, Cell, Cells, Mask, Shape
from ..._support.wording import cell_text
from ..._vision.doubts import Doubt
from ..._vision.ends import Spot
from ..._vision.ink import Kind, kind_of
from ..._vision.masks import bounds, enlarged
from ..._vision.reader import Finding, find_mazes
from ..._vision.settings import Settings
from ..._vision.view import View
from ..options import Options
from ..reading import Reading
from .options import CROP, INVERT, LATTICE, MARKS, OUTSIDE, THRESHOLD, cropped

_PHOTO_PIXELS, _DRAWING_PIXELS = 1_400_000, 9_000_000  # a larger picture is judged on a copy of about this size
_UNREDUCED = 2_500_000  # pixels
_SAMPLE_SIDE = 500
_FLAT_COLOURS = 16  # a picture with no more is read exactly, whatever its size
_NARROWEST_REDUCED, _ROOMY_REDUCED = 9, 14  # corridors, in pixels: the copy is too small, and a better one
_LOOK_AT_IT = Message(
    " Check it in a drawing: ", Advice("mazewalk.draw", "-o or mazewalk view"), " shows what was read."
)


class _Copy(NamedTuple):
    """Where a view's pixels lie in the picture."""

    shape: Shape  # of the picture
    corner: Cell
    factor: int

    def pixel(self, cell: Cell) -> Cell:
        row, col = (
            min(first + at * self.factor + self.factor // 2, side - 1)
            for first, at, side in zip(self.corner, cell, self.shape, strict=True)
        )
        return row, col

    def walls(self, walls: Mask) -> Mask:
        """All else is wall too."""
        if walls.shape == self.shape:
            return walls
        whole = np.ones(self.shape, bool)
        part = whole[self.corner[0] :, self.corner[1] :][: len(walls) * self.factor, : walls.shape[1] * self.factor]
        part[...] = enlarged(walls, self.factor, part.shape)
        return whole

    def end(self, spot: Spot) -> End:
        return End(tuple(sorted(map(self.pixel, spot.cells))), spot.why) if spot.cells else NO_END


def mazes_in(image: Image, page: Page, options: Options, *, is_optional: bool) -> list[Reading]:
    """With `is_optional`, a page that shows no maze gives none.

    Given ends count only if they are not floor already. So ends that are picked on a reading never change it.
    """
    plain, ends = _mazes_in(image, page, options, (), is_optional), () if options[LATTICE] else options.ends
    is_inside = all(0 <= row < image.height and 0 <= col < image.width for row, col in ends)
    if not is_inside or not ends or any(all(map(it.terrain.open_cells.is_open, ends)) for it in plain):
        return plain
    known = [it.terrain.open_cells for it in plain]
    said = "the view that suits the given ends"
    weighed = _mazes_in(image, page, options, ends, is_optional)
    if all(it.terrain.open_cells in known for it in weighed):
        return plain
    return [it._replace(assumptions=[said, *it.assumptions]) for it in weighed]


def _mazes_in(image: Image, page: Page, options: Options, given_ends: Cells, is_optional: bool) -> list[Reading]:
    shape = image.height, image.width
    top, left, bottom, right = cropped(options[CROP], shape)
    if options[CROP]:  # Pillow's crop would apply its own limit on pixels
        image = image.resize((right - left, bottom - top), Resampling.NEAREST, (left, top, right, bottom))

    def findings_at(factor: int) -> list[Finding]:
        ends = tuple(((row - top) // factor, (col - left) // factor) for row, col in given_ends)
        told = options[INVERT], options[THRESHOLD], options[OUTSIDE], options[MARKS], ends
        return find_mazes(_pixels(image, factor), Settings(_search, *told))

    factor, finest = _reductions(image)
    findings = findings_at(factor)
    if factor > finest and (corridor := min(each.view.widths.corridor for each in findings)) < _NARROWEST_REDUCED:
        factor = max(finest, int(factor * corridor / _ROOMY_REDUCED))
        findings = findings_at(factor)
    readings = []
    for finding in findings:
        if finding.is_a_maze or not is_optional:
            down, across = finding.view.origin
            copy = _Copy(shape, (top + down * factor, left + across * factor), factor)
            readings.append(_reading(finding, copy, page, options))
    return readings


def _search(walls: Mask, start: Cell, goal: Cell) -> Array | None:
    route = active.array_route(np.ascontiguousarray(walls).view(np.uint8), start, goal)
    return None if route is None else route.cells


def _reductions(image: Image) -> tuple[int, int]:
    """The factor to try first, and the least that a maze of narrow corridors may ask for."""
    size = image.width * image.height
    if size <= _UNREDUCED or image.getcolors(_FLAT_COLOURS):
        return 1, 1
    as_photo, as_drawing = (math.ceil(math.sqrt(size / most)) for most in (_PHOTO_PIXELS, _DRAWING_PIXELS))
    sample = np.asarray(image.resize((_SAMPLE_SIDE, _SAMPLE_SIDE), Resampling.NEAREST).convert("L"))
    return (as_photo, as_drawing) if kind_of(sample) is Kind.PHOTO else (as_drawing, 1)


def _pixels(image: Image, factor: int) -> Array:
    image = image.convert("L") if image.mode == "1" else image
    return np.atleast_3d(np.asarray(image.reduce(factor) if factor > 1 else image))


def _reading(finding: Finding, copy: _Copy, page: Page, options: Options) -> Reading:
    view = finding.view
    down, across = bounds(~view.outline.outside) if view.outline else map(slice, (0, 0), view.ink.shape)
    (top, left), (bottom, right) = copy.pixel((down.start, across.start)), copy.pixel((down.stop - 1, across.stop - 1))
    box = top, left, bottom + 1, right + 1
    picture = Picture(page, view.widths.corridor * copy.factor, box, _landmarks(view, copy))
    if view.outline:
        inside = BitGrid.from_walls(view.outline.outside)
        picture = picture._replace(outside=lambda: copy.walls(~inside.unpack()))
    start, goal = copy.end(view.ends.start), copy.end(view.ends.goal)
    is_at_edge = view.outline is None or not (view.outline.outside.any() or view.ink.shape != copy.shape)
    hints = EndHints(
        gaps=None if is_at_edge and not view.doors else tuple(map(copy.pixel, view.doors)), cure=finding.cure
    )
    if view.ends.is_inwards:
        start, goal, hints = NO_END, NO_END, hints._replace(inner=goal)
    if view.outline is None and not finding.is_a_grid:
        hints = hints._replace(why_no_default="No outer wall was found, so the picture has no {} of its own.")
    doubts = [(doubt.is_about_ends, _worded(doubt, finding, copy)) for doubt in finding.doubts]
    reading = Reading(
        terrain_of(BitGrid.from_walls(copy.walls(view.ink if options[OUTSIDE] == "open" else view.walls))),
        start,
        goal,
        PixelFrame(copy.shape),
        hints,
        [text for is_about_ends, text in doubts if not is_about_ends],
        picture,
        doubts_about_ends=[text for is_about_ends, text in doubts if is_about_ends],
        assumptions=view.remarks,
    )
    if not options[LATTICE]:
        return reading
    from .on_lattice import on_lattice

    return on_lattice(reading, view, copy.corner, copy.factor)


def _landmarks(view: View, copy: _Copy) -> tuple[Landmark, ...]:
    corridor, pixel = view.widths.corridor * copy.factor, copy.pixel
    marks = [
        Landmark(f"the {mark.noun}", pixel(mark.centre), mark.patch.length * copy.factor * 0.7, pixel(cell))
        for cell, mark in view.marks.items()
    ]
    signs = [
        Landmark(DOOR, pixel(sign.mark.centre), sign.mark.patch.length * copy.factor * 0.7, pixel(sign.door))
        for sign in view.signs
    ]
    return (*marks, *(Landmark(DOOR, pixel(door), corridor, pixel(door)) for door in view.doors), *signs)


def _worded(doubt: Doubt, finding: Finding, copy: _Copy) -> Text:
    cause = doubt.cause.format(place=doubt.place and cell_text(copy.pixel(doubt.place)))
    give_ends = cure("If they are wrong, give {start} and {goal}.")
    if finding.cure or doubt.is_about_ends:
        return f"{cause} " + (finding.cure or give_ends)
    return Message(cause, Aside(_LOOK_AT_IT))
