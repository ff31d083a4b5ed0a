"""Finds the margin round a pictured maze, and the gaps in the maze's outline.

The outside is all that a disc, a few corridors wide, can sweep from the picture's edge. That follows
any outline, and cannot get in at a gap.
"""

from typing import NamedTuple

import numpy as np

from ..._support.discs import grow
from ..._support.types import Array, Cells, Mask
from ..._values.bitgrid import BitGrid
from ..._values.outline import find_gaps
from .ink import typical_run

Box = tuple[slice, slice]

_MOSTLY = 0.62
_MOST_DOORS = 8
_EIGHT_WAYS = np.ones((3, 3), bool)
_TOO_LARGE_FOR_DISCS = 16_000_000


class Outline(NamedTuple):
    outside: Mask
    gaps: Cells
    captions: Mask | None = None  # ink that is not the maze, such as an arrow that pokes in at a door


def find_outline(walls: Mask, *, insist: bool) -> Outline | None:
    """None if there is no margin, or if the outline is not mostly wall and the caller does not `insist`."""
    if not walls.any():
        return None
    sides = walls[0], walls[-1], walls[:, 0], walls[:, -1]
    walled_sides = sum(side.mean() > 0.5 for side in sides)
    # A walled edge is the maze's own, unless a clear strip shows it to be the page's.
    middle = walls[:, walls.shape[1] // 8 : walls.shape[1] * 7 // 8 + 1]
    if walled_sides >= 3 and all(side.any() for side in sides) and middle.any(axis=1).all():
        return None
    if walls.size > _TOO_LARGE_FOR_DISCS and (upright := _upright_outline(walls)):
        return upright
    drawing = _without_captions(walls)
    box = _bounds(drawing)
    if drawing[box].shape == walls.shape and walled_sides >= 3:
        return None
    if walls.size > _TOO_LARGE_FOR_DISCS and (upright := _upright_outline(drawing)):
        return upright
    if not insist and drawing.sum() < 0.35 * walls.sum():
        return None
    corridor = min(typical_run(~drawing[box]), min(drawing[box].shape))
    # A small disc follows the outline best, but it sinks into a wide door and splits it in two.
    close, loose = (_traced(drawing[box], corridor, widths * corridor + 1, insist) for widths in (1.5, 5))
    best = loose if loose and (close is None or 0 < len(loose.gaps) < len(close.gaps)) else close
    if best is None:
        return None
    outside = np.ones(walls.shape, bool)
    outside[box] = best.outside
    gaps = tuple((row + box[0].start, col + box[1].start) for row, col in best.gaps)
    return Outline(outside, gaps, walls & ~drawing)


def _traced(drawing: Mask, corridor: float, radius: float, insist: bool) -> Outline | None:
    radius = min(radius, max(drawing.shape) / 2 + 2)
    margin = int(radius) + 2
    solid = np.pad(drawing, margin)
    inner = np.s_[margin - 1 : 1 - margin, margin - 1 : 1 - margin]
    outside, solid = _swept(solid, radius)[inner], solid[inner]
    rim, floor = _beside(outside) & ~outside, ~outside & ~solid
    pockets, gaps = _ways_in(floor, rim, corridor)
    # The notches of a ragged or tilted outline lead nowhere, so they count as wall.
    walled = (rim & (solid | pockets)).sum() / rim.sum()
    is_roomy = corridor > min(drawing.shape) / 2.5  # as a lone obstacle or a cup is, and a very small maze
    is_maze = (floor & ~pockets).sum() > 0.15 * (~outside).sum() and (len(gaps) > 1 or not is_roomy)
    if not insist and not (is_maze and walled > (0.8 if is_roomy or len(gaps) > _MOST_DOORS else _MOSTLY)):
        return None
    return Outline((outside | pockets)[1:-1, 1:-1], tuple(sorted((row - 1, col - 1) for row, col in gaps.tolist())))


def _bounds(mask: Mask) -> Box:
    rows, cols = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(cols[0]), int(cols[-1]) + 1)


def _upright_outline(walls: Mask) -> Outline | None:
    """The quick way, for a plain rectangle."""
    down, across = box = _bounds(walls)
    gaps = find_gaps(BitGrid.from_walls(walls[box]))
    if gaps is None or (not gaps and walls[box].shape != walls.shape):
        return None
    outside = np.ones(walls.shape, bool)
    outside[box] = False
    return Outline(outside, tuple((gap.end[0] + down.start, gap.end[1] + across.start) for gap in gaps))


def _beside(mask: Mask) -> Mask:
    """The mask and its four neighbours."""
    grown = mask.copy()
    grown[1:] |= mask[:-1]
    grown[:-1] |= mask[1:]
    grown[:, 1:] |= mask[:, :-1]
    grown[:, :-1] |= mask[:, 1:]
    return grown


def _without_captions(walls: Mask) -> Mask:
    """The large pieces of wall, and the small ones that lie among them."""
    from scipy import ndimage
    from scipy.spatial import ConvexHull

    labels, count = ndimage.label(walls, _EIGHT_WAYS)
    boxes = ndimage.find_objects(labels)
    corners = np.array([(down.start, across.start, down.stop, across.stop) for down, across in boxes])
    areas = (corners[:, 2:] - corners[:, :2]).prod(axis=1)
    usable = ~_page_borders(labels, corners)
    areas[~usable] = 0
    large = areas >= 0.15 * areas.max()
    core = np.append(False, large)[labels]
    rows = np.flatnonzero(core.any(axis=1))
    firsts, lasts = core[rows].argmax(axis=1), core.shape[1] - core[rows, ::-1].argmax(axis=1)
    points = np.concatenate([np.column_stack([rows + down, cols]) for down in (0, 1) for cols in (firsts, lasts)])
    faces = ConvexHull(points).equations
    middles = (corners[:, :2] + corners[:, 2:]) / 2
    slack = min(typical_run(core), 0.02 * min(walls.shape)) / 2
    among = np.ones(count, bool)
    for face in faces:
        among &= middles @ face[:2] + face[2] <= slack
    kept: Mask = np.append(False, (large | among) & usable)[labels]
    return kept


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


def _swept(solid: Mask, radius: float) -> Mask:
    from scipy import ndimage

    labels, _ = ndimage.label(~grow(solid, radius))
    return grow(labels == labels[0, 0], radius)


def _ways_in(floor: Mask, rim: Mask, corridor: float) -> tuple[Mask, Array]:
    """The pockets along the outline that lead nowhere, and the middle of each opening that leads in."""
    from scipy import ndimage

    labels, _ = ndimage.label(floor)
    areas = np.bincount(labels.ravel(), minlength=2)
    leads_in = areas >= min(3 * corridor**2, areas[1:].max() / 2)
    leads_in[0] = False
    on_rim = np.zeros(len(leads_in), bool)
    on_rim[labels[rim & floor]] = True
    mouths, _ = ndimage.label(rim & leads_in[labels], _EIGHT_WAYS)
    openings: list[Array] = []
    for label, (down, across) in enumerate(ndimage.find_objects(mouths), 1):
        cells = np.argwhere(mouths[down, across] == label) + np.array([down.start, across.start])
        # An arrow in the doorway may split one opening in two.
        if openings and np.hypot(*(cells.mean(axis=0) - openings[-1].mean(axis=0))) < corridor:
            openings[-1] = max(openings[-1], cells, key=len)
        else:
            openings.append(cells)
    # A flaw in the wall is much narrower than a door.
    widest = max(map(len, openings), default=0)
    doors = [cells for cells in openings if len(cells) >= 0.3 * min(widest, corridor)]
    middles = [cells[np.hypot(*(cells - cells.mean(axis=0)).T).argmin()] for cells in doors]
    return (on_rim & ~leads_in)[labels], np.array(middles, int).reshape(-1, 2)
