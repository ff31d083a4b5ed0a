"""Coloured dots that mark the ends."""

from typing import NamedTuple

import numpy as np

from .._support.memory import bands
from .._support.types import Array, Cell, Mask

# By how much a colour's own channel must exceed the other two.
_LEADS = {"red": 60, "green": 35, "blue": 45}
_MOST_DOTS = 64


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
        dark += int(np.count_nonzero(channels.sum(axis=0) < 384))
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
    if count > 10 * _MOST_DOTS:
        return []
    blobs, strokes = [], 0
    for label, box in enumerate(ndimage.find_objects(labels), 1):
        blob = labels[box] == label
        long, short, area = max(blob.shape), min(blob.shape), int(blob.sum())
        if long <= max(1, max(mask.shape) / 3) and long <= 4 * short and area >= 0.25 * blob.size:
            blobs.append((box, blob, area))
        else:
            strokes += area
    largest = max((area for *_, area in blobs), default=0)
    blobs = [found for found in blobs if found[2] >= largest / 20]  # JPEG scatters specks round a dot
    if strokes > 0.3 * dark or len(blobs) > _MOST_DOTS:
        return []  # this is the colour of the walls or of the paper
    centres = []
    for (down, across), blob, _ in blobs:
        row, col = np.rint(np.argwhere(blob).mean(axis=0)).astype(int).tolist()
        centres.append((down.start + row, across.start + col))
        # The rim of a dot is a blend that is still tinted, and may be dark.
        around = np.s_[max(down.start - 1, 0) : down.stop + 1, max(across.start - 1, 0) : across.stop + 1]
        tinted = (np.ptp(pixels[around], axis=2) > 40) & (pixels[around].max(axis=2) > 110)
        lost_in_wall = pixels[around].max(axis=2) < 0.55 * np.median(pixels[down, across][blob].max(axis=1))
        covered[around] |= (tinted | mask[around]) & ~lost_in_wall
        covered[centres[-1]] = True
    return centres
