"""Separates the figures on a page."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from .._support.types import Mask
from .masks import Box, components, sizes_of, widened
from .widths import typical_run

_LARGE = 1 / 200  # of the page's area; a smaller piece is no half of a maze
_OVERLAP = 0.3  # of the smaller box; the two halves of one maze reach into each other
_BORDER_AREA, _BORDER_INK = 0.6, 0.3  # a border goes round much of the page, with little of its ink
_ABREAST, _ONE_CORRIDOR = 0.9, 1.15  # or they are as long as each other, with a straight corridor between
_MOST_PIECES = 200
_MARGIN = 3  # corridors; arrows and words stand within this


def figures(ink: Mask) -> list[tuple[Box, Mask]]:
    """Each figure's box, with its margin, and the ink there that is no other figure's. In reading order."""
    labels, corners = components(ink)
    areas = sizes_of(corners).prod(axis=1)
    is_large = areas > _LARGE * ink.size
    inks = np.bincount(labels[ink], minlength=len(corners) + 1)[1:]
    is_border = (areas > _BORDER_AREA * ink.size) & (inks < _BORDER_INK * inks.sum())
    large = np.flatnonzero(is_large & ~is_border)
    if not 0 < len(large) <= _MOST_PIECES:
        return []
    firsts, lasts = corners[large, :2], corners[large, 2:]
    overlaps = np.minimum(lasts[:, None], lasts) - np.maximum(firsts[:, None], firsts)
    interlock = overlaps.clip(0).prod(axis=2) > _OVERLAP * np.minimum(areas[large, None], areas[large])
    are_abreast = overlaps > _ABREAST * np.maximum((lasts - firsts)[:, None], lasts - firsts)
    are_close = overlaps > -_ONE_CORRIDOR * typical_run(~ink)
    count, groups = connected_components(interlock | (are_abreast & are_close[..., ::-1]).any(axis=2))
    found = []
    for group in range(count):
        (top, left), (bottom, right) = firsts[groups == group].min(axis=0), lasts[groups == group].max(axis=0)
        tight = slice(int(top), int(bottom)), slice(int(left), int(right))
        box = widened(tight, int(_MARGIN * min(typical_run(~ink[tight]), (bottom - top) / 4)), ink.shape)
        is_foreign = is_large.copy()
        is_foreign[large[groups == group]] = False
        found.append((tight, box, np.append(False, ~is_foreign)[labels[box]]))
    return [(box, own) for _, box, own in _in_reading_order(found)]


def _in_reading_order(found: list[tuple[Box, Box, Mask]]) -> list[tuple[Box, Box, Mask]]:
    """A figure that begins above the middle of the highest one is in the same row."""
    ordered, rest = [], sorted(found, key=lambda figure: figure[0][0].start)
    while rest:
        down = rest[0][0][0]
        count = sum(figure[0][0].start < (down.start + down.stop) / 2 for figure in rest)
        ordered += sorted(rest[:count], key=lambda figure: figure[0][1].start)
        rest = rest[count:]
    return ordered
