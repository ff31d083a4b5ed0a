"""A mark that may be an end, and how to lift it off the maze without breaking a wall."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from .._support.types import Cell, Mask
from .masks import EIGHT_WAYS, Patch, beside, depth, running, shrunk
from .widths import Widths

_DOT_FILL, _DOT_ELONGATION = 0.6, 1.5
_DIRECTIONS = 24  # in half a turn, in which a wall is looked for
_PASSING_WALL = 1.5  # a straight run of ink so many times as long as a mark is a wall
_LONGER_THAN_A_CHORD = 1.1
_MOST_OF_A_ROOM = 0.7  # corridors
_STUB = 0.3  # corridors, and 2.5 wall thicknesses, that show which way a wall runs
_THIN_WALLS = 0.5  # of a corridor; a mark on thicker walls stands for whole cells
_OFF_CENTRE = 0.15  # of a mark; a wall that would pass closer to its centre is a door that the mark stands in
_LARGEST_RESTORED = 3  # corridors
_WHOLE_ROOM = 0.85  # of a corridor, and of its own box; the ink round such a mark is the room's walls
_THICKEST_OUTLINE = 0.5  # of the mark


class Mark(NamedTuple):
    patch: Patch
    colour: str = ""  # empty if it is in the walls' own ink

    @property
    def centre(self) -> Cell:
        return self.patch.centre

    @property
    def is_dot(self) -> bool:
        patch = self.patch
        return patch.area >= _DOT_FILL * patch.mask.size and patch.length <= _DOT_ELONGATION * patch.breadth

    @property
    def noun(self) -> str:
        return f"{self.colour} {'dot' if self.is_dot else 'mark'}".strip()


def restore_around(ink: Mask, paint: Patch, widths: Widths) -> None:
    """After a coloured mark was made floor: removes its outline, and draws again a thin wall that it hid. In place."""
    if (
        not paint.area
        or widths.wall >= _THIN_WALLS * widths.corridor
        or paint.length > _LARGEST_RESTORED * widths.corridor
    ):
        return
    box, covered = paint.widened(paint.length + int(_stub(widths)) + 6, ink.shape)
    around = ink[box]
    is_whole_room = paint.breadth >= _WHOLE_ROOM * widths.corridor and paint.area >= _WHOLE_ROOM * paint.mask.size
    if not is_whole_room:
        _remove_outline(around, covered, paint.length, widths)
    around |= _hidden_walls(around, covered, paint.length, widths)


def lift_ink(ink: Mask, blob: Patch, widths: Widths) -> None:
    """Makes a mark in the walls' own ink floor, in place, apart from the walls that it touches."""
    box, own = blob.widened(int(_PASSING_WALL * blob.length + widths.wall), ink.shape)
    around, distance = ink[box], depth(~own)
    covered = distance <= 1.5
    if not (around & beside(covered) & ~covered).any():
        around &= ~covered
        return
    rows, cols = np.ogrid[box]
    apart = np.hypot(rows - blob.centre[0], cols - blob.centre[1])
    in_room = apart <= widths.corridor / 2 + 0.5
    walls = _straight_runs(around, _PASSING_WALL * blob.length + widths.wall)
    # A short wall shows only along the rim, where it is longer than a round mark's own chords.
    rim = (depth(covered) <= widths.wall + 2.5) & (apart > blob.length / 2 - widths.wall - 1)
    chord = 2 * math.sqrt(blob.length * (widths.wall + 2.5))
    short_walls = rim & _straight_runs(around, _LONGER_THAN_A_CHORD * chord)
    # A mark that fills its room seems to include the room's walls, and a star's points reach beyond its blob.
    lifted = shrunk(in_room, 1) | covered & in_room if blob.length > _MOST_OF_A_ROOM * widths.corridor else covered
    walls &= rim  # one that points at the mark ends there
    careful = around & (~lifted | walls | short_walls)
    centre = apart == 0
    is_freed = not _is_shut_in(careful & ~centre, centre, distance > widths.wall + 2)
    around &= careful if is_freed else ~(covered | lifted) | walls


def _is_shut_in(ink: Mask, inner: Mask, beyond: Mask) -> bool:
    regions, _ = ndimage.label(~ink)
    return not np.isin(regions[beyond], regions[inner & ~ink]).any()


def _along_lines(mask: Mask, change: Callable[[Mask, float], Mask]) -> Iterator[Mask]:
    """For each direction: shears the mask so that it runs down the columns, changes that, and shears it back.

    `change` is also told how many rows make one pixel's length.
    """
    for is_turned in (False, True):
        upright = mask.T if is_turned else mask
        rows, cols = np.arange(len(upright))[:, None], np.arange(upright.shape[1])
        for turn in np.linspace(-math.pi / 4, math.pi / 4, _DIRECTIONS // 2 + 1):
            shifts = np.rint(rows * math.tan(turn)).astype(int)
            places = rows + 1, cols + shifts - shifts.min()
            sheared = np.zeros((len(upright) + 2, upright.shape[1] + np.ptp(shifts)), bool)
            sheared[places] = upright
            changed = change(sheared, math.cos(turn))[places]
            yield changed.T if is_turned else changed


def _long_columns(mask: Mask, length: float) -> Mask:
    reach = int(length / 2) + 1
    return running(running(mask, reach, np.minimum, (0,)), reach, np.maximum, (0,))


def _straight_runs(ink: Mask, length: float) -> Mask:
    return np.asarray(np.any(list(_along_lines(ink, lambda mask, scale: _long_columns(mask, length * scale))), axis=0))


def _remove_outline(ink: Mask, covered: Mask, length: float, widths: Widths) -> None:
    """Peels the ink that shuts the mark in, layer by layer, until it meets the floor."""
    distance = depth(~covered)
    thickest = int(max(_THICKEST_OUTLINE * length, widths.wall)) + 2
    pieces, _ = ndimage.label(ink | covered, EIGHT_WAYS)
    own = np.isin(pieces, pieces[covered])
    if distance[own].max() <= 2 * thickest:  # it touches no wall
        ink &= ~own
        return

    def first_opening(kept: Mask) -> int | None:
        layers = range(thickest + 1)
        return next(
            (n for n in layers if not _is_shut_in(ink & (kept | (distance > n)), covered, distance > n + 2)), None
        )

    if thickness := first_opening(np.zeros_like(ink)):
        passing = _straight_runs(ink, _PASSING_WALL * (length + 2 * thickness))
        if thickness := first_opening(passing):
            ink &= passing | (distance > 2 * thickness)


def _stub(widths: Widths) -> float:
    return max(_STUB * widths.corridor, 2.5 * widths.wall + 2)


def _hidden_walls(ink: Mask, covered: Mask, length: float, widths: Widths) -> Mask:
    """Joins two stubs of wall that point at each other across the mark."""
    hidden = np.zeros(ink.shape, bool)
    if not (ink & beside(covered)).any():
        return hidden
    centre, blurred = np.argwhere(covered).mean(axis=0), depth(~covered) <= 2

    def joined_stubs(mask: Mask, scale: float) -> Mask:
        stubs, reach = _long_columns(mask, _stub(widths) * scale), int(length / 2) + 3
        return running(running(stubs, reach, np.maximum, (0,)), reach, np.minimum, (0,))

    for joined in _along_lines(ink & ~blurred, joined_stubs):
        labels, count = ndimage.label(joined & blurred, EIGHT_WAYS)
        for label in range(1, count + 1):
            wall = labels == label
            is_hidden = not (wall & ~beside(covered) & ~ink).any()
            if is_hidden and np.hypot(*(np.argwhere(wall) - centre).T).min() > _OFF_CENTRE * length:
                hidden |= wall
    return hidden
