"""Finds the margin round a pictured maze, and the gaps in the maze's outline.

The outside is all that a disc, a few corridors wide, can sweep from the picture's edge. That follows
any outline, and cannot get in at a gap.
"""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from .._model.bitgrid import BitGrid
from .._model.outline import find_gaps
from .._support.discs import grow
from .._support.types import Array, Cell, Cells, Mask
from .captions import classify_ink
from .cleaning import cracks
from .masks import EIGHT_WAYS, Patch, beside, bounds, enlarged, pooled, slices_of, spread, widened
from .widths import Widths, typical_run

_TOO_LARGE_FOR_DISCS = 16_000_000  # pixels; sweeping so many takes seconds, so a plain rectangle is tried first
_NARROWEST_ON_A_PAGE = 5  # pixels; a maze of narrower corridors was saved as it is, with no page round it
_COARSE_CORRIDOR, _COARSE_SIDE = 16, 300  # pixels that a photo's coarser copy keeps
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
    open_share: float = 0  # the same, as a share of its length
    captions: Mask | None = None  # ink that is not the maze, such as an arrow that pokes in at a door


def find_outline(walls: Mask, *, insist: bool, is_photo: bool = False) -> Outline | None:
    """None if there is no margin, or if the outline is not mostly wall and the caller does not `insist`."""
    if not walls.any():
        return None
    sides = walls[0], walls[-1], walls[:, 0], walls[:, -1]
    walled_sides = sum(side.mean() > 0.5 for side in sides)
    # A walled edge is the maze's own, unless a clear strip shows it to be the page's.
    middle = walls[:, walls.shape[1] // 8 : walls.shape[1] * 7 // 8 + 1]
    is_framed = walled_sides >= 3 and all(side.any() for side in sides) and middle.any(axis=1).all()
    if is_framed and (walls.size > _TOO_LARGE_FOR_DISCS or typical_run(~walls) < _NARROWEST_ON_A_PAGE):
        return None
    if walls.size > _TOO_LARGE_FOR_DISCS and (upright := _upright_outline(walls)):
        return upright
    drawing, with_strays, is_one_figure = classify_ink(walls)
    is_at_edge = drawing[bounds(drawing)].shape == walls.shape and walled_sides >= 3
    if is_at_edge or not (is_one_figure or insist):
        return None
    if walls.size > _TOO_LARGE_FOR_DISCS and (upright := _upright_outline(drawing)):
        return upright
    best = _best_trace(drawing, insist, is_photo)
    other = None if with_strays is None else _best_trace(with_strays, insist, is_photo)
    if with_strays is not None and other and 0 < len(other.gaps) <= 2:
        is_tighter = (
            best is None or len(best.gaps) != 2 or (len(other.gaps) == 2 and other.doorway < _TIGHTER * best.doorway)
        )
        best, drawing = (other, with_strays) if is_tighter else (best, drawing)
    return best and best._replace(captions=walls & ~drawing)


def outline_in_photo(walls: Mask) -> Outline | None:
    """As `find_outline`, on a coarser copy. The outside then moves up to the walls themselves.

    Nobody photographs a map of obstacles, so this takes any outline, and leaves it to be weighed.
    """
    factor = int(min(typical_run(~walls) / _COARSE_CORRIDOR, max(walls.shape) / _COARSE_SIDE))
    if factor < 2:
        return find_outline(walls, insist=True, is_photo=True)
    if (coarse := find_outline(pooled(walls, factor), insist=True, is_photo=True)) is None:
        return None
    outside = enlarged(coarse.outside, factor, walls.shape)
    captions = walls & enlarged(coarse.captions, factor, walls.shape) if coarse.captions is not None else None
    drawing = walls if captions is None else walls & ~captions
    doors = [np.minimum(np.multiply(gap, factor) + factor // 2, np.subtract(walls.shape, 1)) for gap in coarse.gaps]
    may_join = spread(drawing, factor) & ~drawing
    for row, col in doors:
        may_join[max(row - factor, 0) : row + factor + 1, max(col - factor, 0) : col + factor + 1] = False
    for _ in range(factor):
        outside = outside | beside(outside) & may_join
    gaps = tuple((int(row), int(col)) for row, col in doors)
    return Outline(outside, gaps, coarse.doorway * factor, coarse.open_share, captions)


def outline_at_edge(walls: Mask) -> Outline | None:
    """For a maze whose outer wall is the picture's edge."""
    rows, cols = walls.shape
    down, across = np.arange(rows - 1), np.arange(cols - 1)
    ring = np.column_stack(
        [
            np.r_[0 * across, down, 0 * across + rows - 1, rows - 1 - down],
            np.r_[across, 0 * down + cols - 1, cols - 1 - across, 0 * down],
        ]
    )
    if len(ring) == 0:
        return None
    is_open = ~walls[tuple(ring.T)]
    if (gaps := find_gaps(BitGrid.from_walls(walls))) is not None:
        doors = [gap.end for gap in gaps]
    elif is_open.mean() < _MOST_OPEN_IF_CHUNKY:  # it has a door in a corner
        first_wall = int(is_open.argmin())
        ring, is_open = np.roll(ring, -first_wall, axis=0), np.roll(is_open, -first_wall)
        runs = [list(map(tuple, ring[run].tolist())) for (run,) in slices_of(ndimage.label(is_open)[0])]
        corners = {(row, col) for row in (0, rows - 1) for col in (0, cols - 1)}
        runs = [run for run in runs if len(run) >= _NARROWEST_DOOR * min(max(map(len, runs)), typical_run(~walls))]
        doors = sorted(min(corners.intersection(run), default=run[len(run) // 2]) for run in runs)
    else:
        return None
    return Outline(np.zeros(walls.shape, bool), tuple(doors), int(is_open.sum()), float(is_open.mean()))


def inwards(door: Cell, outside: Mask, corridor: float) -> Array:
    """A unit vector."""
    box = widened(Patch.at(door).box, int(corridor / 2) + 2, outside.shape)
    way = Patch(box, ~outside[box]).pixels.mean(axis=0) - door
    return np.asarray(way / max(np.hypot(*way), 1e-9))


def round_marks(outline: Outline, marks: list[Patch], corridor: float) -> Outline:
    """A mark within the maze's box, just beyond a gap, stands in a room whose outer walls are left out."""
    box, outside, closed_gaps = bounds(~outline.outside), outline.outside.copy(), set()
    for mark in marks if outline.gaps else ():
        door = min(outline.gaps, key=partial(math.dist, mark.centre))
        is_in_box = all(side.start < at < side.stop for side, at in zip(box, mark.centre, strict=True))
        if is_in_box and outside[mark.centre] and (apart := math.dist(door, mark.centre)) < corridor:
            rows, cols = np.ogrid[box]
            outside[box] &= np.hypot(rows - mark.centre[0], cols - mark.centre[1]) > apart + 2
            closed_gaps.add(door)
    share = outline.open_share * (1 - len(closed_gaps) / max(len(outline.gaps), 1))
    return outline._replace(outside=outside, open_share=share)


def _best_trace(drawing: Mask, insist: bool, is_photo: bool) -> Outline | None:
    box = bounds(drawing)
    corridor = min(typical_run(~drawing[box]), min(drawing[box].shape))
    own = drawing[box]
    if is_photo:  # a crack in a pen's line is no door
        own = own | cracks(own, Widths(typical_run(own), corridor))
    # A small disc follows the outline best, but it sinks into a wide door and splits it in two.
    small, large = (widths * corridor + 1 for widths in _DISC_RADII)
    best = close = _traced(own, corridor, small, insist)
    may_be_split = close is None or len(close.gaps) > 2 or (len(close.gaps) == 2 and math.dist(*close.gaps) < 2 * large)
    loose = _traced(own, corridor, large, insist) if may_be_split else None
    if loose and (close is None or _joins_split_doors(loose, close)):
        best = loose
    if best is None:
        return None
    outside = np.ones(drawing.shape, bool)
    outside[box] = best.outside
    return best._replace(
        outside=outside, gaps=tuple((row + box[0].start, col + box[1].start) for row, col in best.gaps)
    )


def _joins_split_doors(loose: Outline, close: Outline) -> bool:
    if len(close.gaps) == 2 and len(loose.gaps) == 1:
        return math.dist(*close.gaps) < loose.doorway < close.doorway
    return 1 < len(loose.gaps) < len(close.gaps)


def _traced(drawing: Mask, corridor: float, radius: float, insist: bool) -> Outline | None:
    radius = min(radius, max(drawing.shape) / 2 + 2)
    margin = int(radius) + 2
    solid = np.pad(drawing, margin)
    inner = np.s_[margin - 1 : 1 - margin, margin - 1 : 1 - margin]
    outside, solid = _swept(solid, radius)[inner], solid[inner]
    rim, floor = beside(outside) & ~outside, ~outside & ~solid
    pockets, gaps = _ways_in(floor, rim, corridor)
    # The notches of a ragged or tilted outline lead nowhere, so they count as wall.
    doorway, inside = int((rim & floor & ~pockets).sum()), (floor & ~pockets).sum()
    is_roomy = corridor > min(drawing.shape) / _ROOMY
    is_chunky = 2 * solid.sum() / (beside(solid) & ~solid).sum() > min(drawing.shape) / _CHUNKY
    is_unusual = is_roomy or len(gaps) > _MOST_DOORS
    most_open = _MOST_OPEN_IF_CHUNKY if is_chunky else _MOST_OPEN_IF_UNUSUAL if is_unusual else _MOST_OPEN
    is_walled = doorway < most_open * rim.sum()
    has_floor = inside > max(_LEAST_FLOOR * (~outside).sum(), _FLOOR_PER_POCKET * pockets.sum())
    is_maze = has_floor and (len(gaps) > 1 or not is_roomy)
    if not insist and not (is_walled and is_maze):
        return None
    places = tuple(sorted((row - 1, col - 1) for row, col in gaps.tolist()))
    return Outline((outside | pockets)[1:-1, 1:-1], places, doorway, doorway / rim.sum())


def _upright_outline(walls: Mask) -> Outline | None:
    """The quick way, for a plain rectangle."""
    down, across = box = bounds(walls)
    gaps = find_gaps(BitGrid.from_walls(walls[box]))
    if gaps is None or (not gaps and walls[box].shape != walls.shape):
        return None
    outside = np.ones(walls.shape, bool)
    outside[box] = False
    return Outline(outside, tuple((gap.end[0] + down.start, gap.end[1] + across.start) for gap in gaps))


def _swept(solid: Mask, radius: float) -> Mask:
    labels, _ = ndimage.label(~grow(solid, radius))
    return grow(labels == labels[0, 0], radius)


def _ways_in(floor: Mask, rim: Mask, corridor: float) -> tuple[Mask, Array]:
    """The pockets along the outline that lead nowhere, and the middle of each opening that leads in."""
    labels, _ = ndimage.label(floor)
    areas = np.bincount(labels.ravel(), minlength=2)
    leads_in = areas >= min(_LEAST_ROOMS * corridor**2, areas[1:].max() / 2)
    leads_in[0] = False
    on_rim = np.zeros(len(leads_in), bool)
    on_rim[labels[rim & floor]] = True
    mouths, _ = ndimage.label(rim & leads_in[labels], EIGHT_WAYS)
    openings: list[Array] = []
    for label, (down, across) in enumerate(slices_of(mouths), 1):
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
