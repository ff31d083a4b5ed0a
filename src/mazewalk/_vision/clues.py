"""Finds candidates for the start and the goal: marks inside the maze, signs beside its doors, and its centre."""

import math
from functools import partial

import numpy as np
from scipy import ndimage

from .._support.types import Array, Cell, Mask
from .arrows import pointing
from .blobs import ink_marks
from .ends import Clues, Sign, nearest
from .floor import Floor
from .ink import Kind
from .marks import Mark
from .masks import Patch, area_of, bounds, components, depth, patches, shifted, sizes_of, widened
from .outside import Outline, inwards
from .settings import Search, Settings
from .widths import Widths

_SIGN_REACH = 3  # corridors beyond the sign itself
_MOST_SIGNS = 200  # more pieces in the margin are a text or a texture
_MOST_ISLANDS = 8
_LETTER_GAP = 0.4  # of a letter
_SPECK = 1 / 20  # of the largest mark's area, or of a room's
_LEAST_MARK = 1 / 8  # of a corridor; a smaller mark counts only in a pair
_ROUNDNESS = 0.09  # the area by which a round or six-sided maze may differ from its ellipse
_CHAMBER = 0.9  # corridors from the middle of a central room to its walls
_SPIRAL = 0.65  # of the floor lies along the way to the centre
_ROOMY, _ROUND_A_ROOM, _LAST_TURN = 0.4, 1.2, 1.7  # corridors: from any wall, across a room, and from the centre
_CENTRE_REACH = 0.7  # corridors; the centre moves so far, to the middle of its room


def gather_clues(
    ink: Mask, paints: list[Mark], outline: Outline | None, widths: Widths, kind: Kind, settings: Settings
) -> Clues:
    """`paints` are the marks that have been lifted off the ink: the coloured ones, and any seals."""
    if outline is None:
        cells = _on_the_floor(_without_specks([mark for mark in paints if mark.colour], widths), ink)
        return Clues((), cells, [], dict.fromkeys(cells, 1), widths.corridor, lambda _: None)
    box, figure = bounds(~outline.outside), ~outline.outside
    inner = _without_specks([mark for mark in paints if mark.colour and figure[mark.centre]], widths)
    cells = _on_the_floor(inner, ink | outline.outside)
    in_margin = [mark for mark in paints if not figure[mark.centre]]
    if settings.marks and len({mark.colour for mark in cells.values()}) < 2:
        found = ink_marks(ink[box] & figure[box], widths, max(figure[box].shape))
        found = [Mark(Patch(shifted(mark.patch.box, box), mark.patch.mask)) for mark in found]
        found = [mark for mark in found if not any(mark.patch.is_within(2, other.patch) for other in inner)]
        if kind is not Kind.PHOTO and _has_islands(ink[box] & figure[box], widths):
            found = [mark for mark in found if mark.is_dot]
        cells |= _on_the_floor([mark for mark in found if _faces_the_floor(mark, ink, figure)], outline.outside)
    if settings.marks and outline.captions is not None:
        labels, corners = components(outline.captions)
        pieces = patches(labels, corners, sizes_of(corners).max(axis=1, initial=0) > 2 * widths.wall)
        in_margin += [Mark(piece) for piece in pieces] if len(corners) < _MOST_SIGNS else []
    signs = _signs(in_margin, outline, widths) if outline.gaps else []
    floor = Floor(ink, figure)
    reach = {door: floor.reach(door, Patch.at(door) if ink[door] else None) for door in outline.gaps}
    reach |= {cell: floor.reach(cell, None if mark.colour else mark.patch) for cell, mark in cells.items()}
    centre = partial(_centre, ink, figure, widths, settings.search)
    return Clues(outline.gaps, cells, signs, reach, widths.corridor, centre)


def _has_islands(ink: Mask, widths: Widths) -> bool:
    """Among many loose walls, one in the shape of a cross or a letter is no mark."""
    return area_of(sizes_of(components(ink)[1]).max(axis=1) > widths.corridor / 2) > _MOST_ISLANDS


def _faces_the_floor(mark: Mark, ink: Mask, figure: Mask) -> bool:
    """A sticker against the outside of the outer wall does not."""
    box, own = mark.patch.widened(mark.patch.length // 4 + 2, ink.shape)
    paper = ~ink[box] & ~own
    return bool(figure[mark.centre] and figure[box][paper].sum() > paper.sum() / 2)


def _without_specks(marks: list[Mark], widths: Widths) -> list[Mark]:
    largest = min(max((mark.patch.area for mark in marks), default=0), widths.corridor**2)
    marks = [mark for mark in marks if mark.patch.area >= _SPECK * largest]
    sizeable = [mark for mark in marks if mark.patch.length >= _LEAST_MARK * widths.corridor]
    return marks if len(marks) == 2 else sizeable


def _on_the_floor(marks: list[Mark], walls: Mask) -> dict[Cell, Mark]:
    """Each by its centre; or, if it is bent round a wall, by its own nearest pixel."""
    placed = {}
    for mark in marks:
        pixels = mark.patch.pixels
        pixels = pixels[~walls[tuple(pixels.T)]]
        if not walls[mark.centre]:
            placed[mark.centre] = mark
        elif len(pixels):
            placed[tuple(pixels[np.hypot(*(pixels - mark.centre).T).argmin()].tolist())] = mark
    return placed


def _signs(marks: list[Mark], outline: Outline, widths: Widths) -> list[Sign]:
    signs = []
    for mark in marks:
        door = nearest(outline.gaps, mark.centre)
        if math.dist(door, mark.centre) <= _SIGN_REACH * widths.corridor + mark.patch.length:
            is_letter = any(_are_in_a_word(mark.patch, other.patch) for other in marks if other is not mark)
            way = 0 if is_letter else _pointing(mark, door, inwards(door, outline.outside, widths.corridor), widths)
            signs.append(Sign(door, mark, way))
    return signs


def _are_in_a_word(first: Patch, second: Patch) -> bool:
    shorter, longer = sorted((first.length, second.length))
    return longer < 2 * shorter and first.is_within(_LETTER_GAP * longer, second)


def _pointing(mark: Mark, door: Cell, way_in: Array, widths: Widths) -> int:
    """Only a mark straight in front of the door is its arrow."""
    offset = np.subtract(mark.centre, door)
    is_in_front = abs(offset[0] * way_in[1] - offset[1] * way_in[0]) < widths.corridor / 2
    return pointing(mark.patch, way_in) if is_in_front else 0


def _centre(ink: Mask, figure: Mask, widths: Widths, search: Search, door: Cell) -> Cell | None:
    """None unless the maze is round, is a spiral, or has a large room there. Seen at a slant, it is an ellipse."""
    box = bounds(figure)
    step = max(1, max(figure[box].shape) // 200)
    sample = figure[box][::step, ::step]
    inside = np.argwhere(sample)
    if min(sample.shape) < 8:
        return None
    offsets = np.argwhere(np.ones_like(sample)) - inside.mean(axis=0)
    in_ellipse = (offsets @ np.linalg.pinv(np.cov(inside.T)) * offsets).sum(axis=1) <= 4
    is_round = 2 * np.count_nonzero(sample.ravel() & ~in_ellipse) < _ROUNDNESS * len(inside)
    row, col = (inside.mean(axis=0) * step + (box[0].start, box[1].start)).astype(int).tolist()
    around = widened(Patch.at((row, col)).box, int(3 * widths.corridor), ink.shape)
    pixels = Patch(around, np.ones_like(ink[around])).pixels
    apart, depths = np.hypot(*(pixels - (row, col)).T), depth(~ink[around]).ravel()
    room = np.where(apart <= _CENTRE_REACH * widths.corridor, depths - apart / 2, -np.inf)
    centre = tuple(pixels[room.argmax()].tolist())
    has_chamber = room.max() > _CHAMBER * widths.corridor + 1
    if is_round or has_chamber:
        return None if ink[centre] else centre
    walls = ink | ~figure
    path = None if walls[door] or walls[centre] else search(walls, door, centre)
    if path is None or len(path) * widths.corridor < _SPIRAL * area_of(~walls):
        return None
    # The spiral ends in the room nearby that has walls on three sides.
    walled = ndimage.uniform_filter(ink[around] * 1.0, int(_ROUND_A_ROOM * widths.corridor + 2 * widths.wall)).ravel()
    is_room = (apart < _LAST_TURN * widths.corridor) & (depths > _ROOMY * widths.corridor)
    return tuple(pixels[(walled * is_room).argmax()].tolist()) if is_room.any() else centre
