"""Tells a maze's own ink from the captions, arrows and page borders around it."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage
from scipy.spatial import ConvexHull

from .._support.types import Array, Mask
from .ink import typical_run


class Sorted(NamedTuple):
    drawing: Mask
    with_strays: Mask | None  # also the long pieces just outside it: arrows, or the wall between two close doors
    is_one_figure: bool  # rather than a scatter of obstacles


def sort_ink(ink: Mask) -> Sorted:
    """The drawing is the large pieces of ink, and the small ones that lie among them."""
    labels, _ = ndimage.label(ink, np.ones((3, 3)))
    corners = np.array(
        [(down.start, across.start, down.stop, across.stop) for down, across in ndimage.find_objects(labels)]
    )
    sizes, middles = corners[:, 2:] - corners[:, :2], (corners[:, :2] + corners[:, 2:]) / 2
    usable = ~_page_borders(labels, corners)
    areas = sizes.prod(axis=1) * usable
    large = areas >= 0.15 * areas.max()
    core = np.append(False, large)[labels]
    thickness, corridor = min(typical_run(core), 0.05 * min(ink.shape)), typical_run(~core)
    among = usable & (large | _within_hull(core, middles, thickness / 2))

    first, last = corners[large, :2].min(axis=0), corners[large, 2:].max(axis=0)
    reach = 1.1 * corridor + thickness
    close = ((corners[:, :2] >= first - reach) & (corners[:, 2:] <= last + reach)).all(axis=1)
    strays = usable & ~among & close & (sizes.max(axis=1) >= min(corridor, 2 * thickness + 8))

    drawing = np.append(False, among)[labels]
    other_ink = np.count_nonzero(np.append(False, usable & ~among & ~strays)[labels])
    is_one_figure = areas.max() > 0.35 * (last - first).prod() and other_ink < 0.7 * np.count_nonzero(drawing)
    return Sorted(drawing, np.append(False, among | strays)[labels] if strays.any() else None, bool(is_one_figure))


def _within_hull(mask: Mask, points: Array, slack: float) -> Mask:
    rows = np.flatnonzero(mask.any(axis=1))
    firsts, lasts = mask[rows].argmax(axis=1), mask.shape[1] - mask[rows, ::-1].argmax(axis=1)
    rim = np.concatenate([np.column_stack([rows + down, cols]) for down in (0, 1) for cols in (firsts, lasts)])
    within = np.ones(len(points), bool)
    for face in ConvexHull(rim).equations:
        within &= points @ face[:2] + face[2] <= slack
    return within


def _page_borders(labels: Array, corners: Array) -> Mask:
    """Which pieces run along the page's edges, well clear of a drawing that fills much of it."""
    sizes, page = corners[:, 2:] - corners[:, :2], np.array(labels.shape)
    by_an_edge = ((corners[:, :2] <= page // 20) | (corners[:, 2:] >= page - page // 20)).any(axis=1)
    borders = by_an_edge & (sizes > 0.85 * page).any(axis=1)
    inner = corners[~borders & (sizes > 0.25 * page).all(axis=1)]
    if borders.any() and len(inner):
        (top, left), (bottom, right) = inner[:, :2].min(axis=0), inner[:, 2:].max(axis=0)
        clear = int(1.3 * typical_run(labels[top:bottom, left:right] == 0)) + 1
        near = labels[max(top - clear, 0) : bottom + clear, max(left - clear, 0) : right + clear]
        if not np.append(False, borders)[near].any():
            return np.asarray(borders)
    return np.zeros(len(corners), bool)
