"""Finds the margin round a pictured maze, and the gaps in the maze's outline.

The outside is all that a disc, a few corridors wide, can sweep from the picture's edge. That follows
any outline, and cannot get in at a gap.
"""

import math
from typing import NamedTuple

import numpy as np

from .._model.bitgrid import BitGrid
from .._model.outline import find_gaps
from .._support.discs import grow
from .._support.types import Array, Cells, Mask
from .ink import typical_run

Box = tuple[slice, slice]

_EIGHT_WAYS = np.ones((3, 3), bool)
_TOO_LARGE_FOR_DISCS = 16_000_000  # pixels; sweeping so many takes seconds, so a plain rectangle is tried first
_DISC_RADII = (1.5, 5)  # in corridors: one that follows the outline closely, and one that a wide door keeps out
_TIGHTER = 0.8  # a stray piece belongs to the maze if it shrinks the doorways to this share
_MOST_DOORS = 8  # more gaps suggest obstacles, not a wall
_ROOMY = 2.5  # corridors across; a lone obstacle or a cup has no more, and so has a very small maze
_CHUNKY = 25  # wall thicknesses across; heaped obstacles have fewer
# The share of the outline that may be open. The less a figure looks like a maze, the better it must be walled.
_MOST_OPEN, _MOST_OPEN_IF_UNUSUAL, _MOST_OPEN_IF_CHUNKY = 0.35, 0.2, 0.11
_LEAST_FLOOR = 0.15  # of the figure; with less it is a solid shape
_FLOOR_PER_POCKET = 4  # a maze has far more floor inside than in notches of its outline
_LEAST_ROOMS = 3  # corridors squared; a smaller area is a notch
_NARROWEST_DOOR = 0.3  # of the widest door, or of a corridor; a narrower opening is a flaw in the wall


class Outline(NamedTuple):
    outside: Mask
    gaps: Cells
    doorway: int = 0  # how many pixels of the outline are open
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
    from .captions import classify_ink

    drawing, with_strays, is_one_figure = classify_ink(walls)
    if (drawing[_bounds(drawing)].shape == walls.shape and walled_sides >= 3) or not (is_one_figure or insist):
        return None
    if walls.size > _TOO_LARGE_FOR_DISCS and (upright := _upright_outline(drawing)):
        return upright
    best = _best_trace(drawing, insist)
    other = None if with_strays is None else _best_trace(with_strays, insist)
    if with_strays is not None and other and 0 < len(other.gaps) <= 2:
        is_tighter = (
            best is None or len(best.gaps) != 2 or (len(other.gaps) == 2 and other.doorway < _TIGHTER * best.doorway)
        )
        best, drawing = (other, with_strays) if is_tighter else (best, drawing)
    return best and best._replace(captions=walls & ~drawing)


def _best_trace(drawing: Mask, insist: bool) -> Outline | None:
    box = _bounds(drawing)
    corridor = min(typical_run(~drawing[box]), min(drawing[box].shape))
    # A small disc follows the outline best, but it sinks into a wide door and splits it in two.
    close, loose = (_traced(drawing[box], corridor, widths * corridor + 1, insist) for widths in _DISC_RADII)
    best = loose if loose and (close is None or 1 < len(loose.gaps) < len(close.gaps)) else close
    if close and loose and len(close.gaps) == 2 and len(loose.gaps) == 1 and math.dist(*close.gaps) < loose.doorway:
        best = loose if close.doorway > loose.doorway else close
    if best is None:
        return None
    outside = np.ones(drawing.shape, bool)
    outside[box] = best.outside
    return best._replace(
        outside=outside, gaps=tuple((row + box[0].start, col + box[1].start) for row, col in best.gaps)
    )


def _traced(drawing: Mask, corridor: float, radius: float, insist: bool) -> Outline | None:
    radius = min(radius, max(drawing.shape) / 2 + 2)
    margin = int(radius) + 2
    solid = np.pad(drawing, margin)
    inner = np.s_[margin - 1 : 1 - margin, margin - 1 : 1 - margin]
    outside, solid = _swept(solid, radius)[inner], solid[inner]
    rim, floor = _beside(outside) & ~outside, ~outside & ~solid
    pockets, gaps = _ways_in(floor, rim, corridor)
    # The notches of a ragged or tilted outline lead nowhere, so they count as wall.
    doorway, inside = int((rim & floor & ~pockets).sum()), (floor & ~pockets).sum()
    is_roomy = corridor > min(drawing.shape) / _ROOMY
    is_chunky = 2 * solid.sum() / (_beside(solid) & ~solid).sum() > min(drawing.shape) / _CHUNKY
    is_unusual = is_roomy or len(gaps) > _MOST_DOORS
    most_open = _MOST_OPEN_IF_CHUNKY if is_chunky else _MOST_OPEN_IF_UNUSUAL if is_unusual else _MOST_OPEN
    is_walled = doorway < most_open * rim.sum()
    has_floor = inside > max(_LEAST_FLOOR * (~outside).sum(), _FLOOR_PER_POCKET * pockets.sum())
    is_maze = has_floor and (len(gaps) > 1 or not is_roomy)
    if not insist and not (is_walled and is_maze):
        return None
    places = tuple(sorted((row - 1, col - 1) for row, col in gaps.tolist()))
    return Outline((outside | pockets)[1:-1, 1:-1], places, doorway)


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
    from scipy import ndimage

    return np.asarray(ndimage.binary_dilation(mask))


def _swept(solid: Mask, radius: float) -> Mask:
    from scipy import ndimage

    labels, _ = ndimage.label(~grow(solid, radius))
    return grow(labels == labels[0, 0], radius)


def _ways_in(floor: Mask, rim: Mask, corridor: float) -> tuple[Mask, Array]:
    """The pockets along the outline that lead nowhere, and the middle of each opening that leads in."""
    from scipy import ndimage

    labels, _ = ndimage.label(floor)
    areas = np.bincount(labels.ravel(), minlength=2)
    leads_in = areas >= min(_LEAST_ROOMS * corridor**2, areas[1:].max() / 2)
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
    widest = max(map(len, openings), default=0)
    doors = [cells for cells in openings if len(cells) >= _NARROWEST_DOOR * min(widest, corridor)]
    middles = [cells[np.hypot(*(cells - cells.mean(axis=0)).T).argmin()] for cells in doors]
    return (on_rim & ~leads_in)[labels], np.array(middles, int).reshape(-1, 2)
