"""Coloured dots that mark the ends."""

from typing import NamedTuple

import numpy as np

from .._support.memory import bands
from .._support.types import Array, Cell, Mask

# By how much a colour's own channel must exceed the other two.
_LEADS = {"red": 60, "green": 35, "blue": 45}
_MOST_DOTS = 64
_MOST_PIECES = 10 * _MOST_DOTS  # with their specks; more are a pattern, and not worth measuring
_DARK_SUM = 3 * 128  # of the three channels
_LONGEST_DOT = 1 / 3  # of the picture
_MOST_ELONGATION, _LEAST_FILL = 4, 0.25  # of a dot's box; a wall is longer and thinner, or bent
_SPECK = 1 / 20  # of the largest dot's area; JPEG scatters such specks round a dot
_MOST_STROKES = 0.3  # of the dark area; more means that the walls or the paper have this colour
_LEAST_TINT, _LEAST_RIM_LEVEL = 40, 110  # a rim's spread between channels, and its brightest channel
_LOST_IN_WALL = 0.55  # of the dot's brightness; a darker pixel is more wall than dot


class Dots(NamedTuple):
    centres: dict[str, list[Cell]]
    covered: Mask | None

    def ends(self) -> tuple[str | None, str | None]:
        """The colours of the start and of the goal."""
        present = [colour for colour in ("green", "red", "blue") if colour in self.centres]
        if len(present) > 1:
            return present[0], present[1]
        return ("green", None) if present == ["green"] else (None, present[0] if present else None)


def find_dots(pixels: Array) -> Dots:
    shape = pixels.shape[0], pixels.shape[1]
    masks = np.zeros((3, *shape), bool)
    dark = 0
    for band in bands(shape):
        channels = np.moveaxis(pixels[band], 2, 0).astype(np.int16)
        dark += int(np.count_nonzero(channels.sum(axis=0) < _DARK_SUM))
        for index, lead in enumerate(_LEADS.values()):
            masks[index, band] = channels[index] - np.maximum(channels[index - 1], channels[index - 2]) > lead
    centres: dict[str, list[Cell]] = {}
    covered = np.zeros(shape, bool)
    for colour, mask in zip(_LEADS, masks, strict=True):
        if mask.any() and (found := _dots_in(mask, pixels, dark, covered)):
            centres[colour] = found
    return Dots(centres, covered if centres else None)


def _dots_in(mask: Mask, pixels: Array, dark: int, covered: Mask) -> list[Cell]:
    from scipy import ndimage

    labels, count = ndimage.label(mask, np.ones((3, 3)))
    if count > _MOST_PIECES:
        return []
    blobs, strokes = [], 0
    for label, box in enumerate(ndimage.find_objects(labels), 1):
        blob = labels[box] == label
        long, short, area = max(blob.shape), min(blob.shape), int(blob.sum())
        is_compact = long <= _MOST_ELONGATION * short and area >= _LEAST_FILL * blob.size
        if is_compact and long <= max(1, _LONGEST_DOT * max(mask.shape)):
            blobs.append((box, blob, area))
        else:
            strokes += area
    largest = max((area for *_, area in blobs), default=0)
    blobs = [found for found in blobs if found[2] >= _SPECK * largest]
    if strokes > _MOST_STROKES * dark or len(blobs) > _MOST_DOTS:
        return []
    centres = []
    for (down, across), blob, _ in blobs:
        row, col = np.rint(np.argwhere(blob).mean(axis=0)).astype(int).tolist()
        centres.append((down.start + row, across.start + col))
        # The rim of a dot is a blend that is still tinted, and may be dark.
        around = np.s_[max(down.start - 1, 0) : down.stop + 1, max(across.start - 1, 0) : across.stop + 1]
        tinted = (np.ptp(pixels[around], axis=2) > _LEAST_TINT) & (pixels[around].max(axis=2) > _LEAST_RIM_LEVEL)
        lost_in_wall = pixels[around].max(axis=2) < _LOST_IN_WALL * np.median(pixels[down, across][blob].max(axis=1))
        covered[around] |= (tinted | mask[around]) & ~lost_in_wall
        covered[centres[-1]] = True
    return centres
