"""Tells a maze's own ink from the captions, arrows and page borders around it."""

from typing import NamedTuple

import numpy as np
from scipy.spatial import ConvexHull

from .._support.types import Array, Mask
from .arrows import is_arrow
from .masks import area_of, beside, components, patches, pixels_of, sizes_of, spread
from .widths import Widths, typical_run

_LARGE = 0.15  # of the largest piece's box; a letter or an arrow is smaller
_THICKEST_WALL = 0.05  # of the picture's side
_STRAY_REACH = 1.1  # corridors; the next wall out from the drawing lies within this
_STRAY_EXTRA_LENGTH = 8  # pixels beyond two wall thicknesses; a shorter piece is a speck or a letter
_MOST_FURTHER_WALLS = 50  # more lie within the drawing anyway
_ALIKE, _ALONGSIDE = 1.5, 2  # such a part's widths are within this factor, and it runs along for so many corridors
_ONE_FIGURE = 0.35  # of the drawing's box, that its largest piece must span
_MOST_OTHER_INK = 0.7  # beside the drawing's; more is a scatter of obstacles
_EDGE_ZONES = 20  # a page border lies in the outermost of so many strips
_BORDER_LENGTH, _INNER_SIZE = 0.85, 0.25  # of the page: a border runs most of its side, and a drawing fills some of it
_SURROUND = 4  # a border so many times thicker than the drawing is a table or a title bar
_BORDER_CLEARANCE = 1.3  # corridors; an outer wall would be one corridor from the next


class InkPieces(NamedTuple):
    drawing: Mask
    with_strays: Mask | None  # also the long pieces just outside it: arrows, or the wall between two close doors
    is_one_figure: bool  # rather than a scatter of obstacles


def classify_ink(ink: Mask) -> InkPieces:
    """The drawing is the large pieces of ink, and the small ones that lie among them."""
    labels, corners = components(ink)
    sizes, middles = sizes_of(corners), (corners[:, :2] + corners[:, 2:]) / 2
    usable = ~_page_borders(labels, corners)
    areas = sizes.prod(axis=1) * usable
    large = areas >= _LARGE * areas.max()
    core = pixels_of(labels, large)
    thickness, corridor = min(typical_run(core), _THICKEST_WALL * min(ink.shape)), typical_run(~core)
    large |= _further_walls(labels, corners, usable & ~large, core, Widths(thickness, corridor))
    core = pixels_of(labels, large)
    among = usable & (large | _within_hull(core, middles, thickness / 2))

    first, last = corners[large, :2].min(axis=0), corners[large, 2:].max(axis=0)
    reach = _STRAY_REACH * corridor + thickness
    close = ((corners[:, :2] >= first - reach) & (corners[:, 2:] <= last + reach)).all(axis=1)
    strays = usable & ~among & close & (sizes.max(axis=1) >= min(corridor, 2 * thickness + _STRAY_EXTRA_LENGTH))
    for index, piece in zip(np.flatnonzero(strays), patches(labels, corners, strays.copy()), strict=True):
        strays[index] = not is_arrow(piece)

    drawing = pixels_of(labels, among)
    other_ink = np.count_nonzero(pixels_of(labels, usable & ~among & ~strays))
    spans_the_drawing = areas.max() > _ONE_FIGURE * (last - first).prod()
    is_one_figure = spans_the_drawing and other_ink < _MOST_OTHER_INK * np.count_nonzero(drawing)
    return InkPieces(drawing, pixels_of(labels, among | strays) if strays.any() else None, bool(is_one_figure))


def _further_walls(labels: Array, corners: Array, others: Mask, core: Mask, widths: Widths) -> Mask:
    """A way between two doors cuts the walls in two, and one part may be small. It runs along the other part."""
    others = np.asarray(others & (sizes_of(corners).min(axis=1) > widths.corridor))
    if not others.any() or np.count_nonzero(others) > _MOST_FURTHER_WALLS:
        return np.zeros(len(others), bool)
    near = spread(core, int(_STRAY_REACH * widths.corridor + widths.wall))
    for index, (box, piece) in zip(np.flatnonzero(others), patches(labels, corners, others), strict=True):
        padded = np.pad(piece, 1)
        is_alike = 1 / _ALIKE < typical_run(padded) / widths.wall < _ALIKE
        is_roomy = typical_run(~padded) > widths.corridor / _ALIKE
        others[index] = is_alike and is_roomy and (piece & near[box]).sum() > _ALONGSIDE * widths.wall * widths.corridor
    return others


def _within_hull(mask: Mask, points: Array, slack: float) -> Mask:
    rows = np.flatnonzero(mask.any(axis=1))
    firsts, lasts = mask[rows].argmax(axis=1), mask.shape[1] - mask[rows, ::-1].argmax(axis=1)
    rim = np.concatenate([np.column_stack([rows + down, cols]) for down in (0, 1) for cols in (firsts, lasts)])
    within = np.ones(len(points), bool)
    for face in ConvexHull(rim).equations:
        within &= points @ face[:2] + face[2] <= slack
    return within


def _page_borders(labels: Array, corners: Array) -> Mask:
    """Which pieces run along the page's edges, round a drawing that fills much of it."""
    sizes, page = sizes_of(corners), np.array(labels.shape)
    zone = page // _EDGE_ZONES
    by_an_edge = ((corners[:, :2] <= zone) | (corners[:, 2:] >= page - zone)).any(axis=1)
    borders = by_an_edge & (sizes > _BORDER_LENGTH * page).any(axis=1)
    inner = corners[~borders & (sizes > _INNER_SIZE * page).all(axis=1)]
    if borders.any() and len(inner):
        (top, left), (bottom, right) = inner[:, :2].min(axis=0), inner[:, 2:].max(axis=0)
        clear = int(_BORDER_CLEARANCE * typical_run(labels[top:bottom, left:right] == 0)) + 1
        near = labels[max(top - clear, 0) : bottom + clear, max(left - clear, 0) : right + clear]
        is_surround = _thickness(pixels_of(labels, borders)) > _SURROUND * _thickness(pixels_of(labels, ~borders))
        if is_surround or not pixels_of(near, borders).any():
            return np.asarray(borders)
    return np.zeros(len(corners), bool)


def _thickness(ink: Mask) -> float:
    return 2 * area_of(ink) / max(area_of(beside(ink) & ~ink), 1)
