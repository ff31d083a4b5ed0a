"""Finds ink that seals a door without being a wall: a guide line, a cap, an arrow or the ring round a label.

Each function gives the pixels to clear. Whether the maze then makes more sense is left to the evidence.
"""

import math
from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from .._support.discs import grow
from .._support.types import Array, Mask
from .arrows import is_arrow
from .floor import LEAST_REACH, Floor
from .masks import (
    Patch,
    area_of,
    beside,
    bounds,
    closed,
    components,
    enlarged,
    patches,
    pixels_of,
    pooled,
    shrunk,
    sizes_of,
    spread,
)
from .outside import Outline, inwards
from .widths import Widths

_THIN = 0.35  # of a wall, to each side of a line's middle
_COARSE_CORRIDORS, _COARSE_SIDE = (8, 24), 350  # pixels that the outline's coarser copy keeps
_WIDEST_PORCH, _WIDEST_SHARE = 7, 0.5  # in corridors, and of the maze's shorter side
_SHALLOWEST_PORCH = 0.07  # corridors, to each side of its middle
_LARGEST_PORCH = 0.12  # of the maze's area
_SQUARE = 0.3  # how well the walls must agree on two directions, from 0 to 1
_LEAST_AREA = 0.03  # corridors squared, of a porch and of the hollows beside it
_LARGEST_THING = 3  # corridors
_DEEPEST_PLUG, _HALF_A_DOOR = 0.9, 0.3  # corridors


def thin_lines(ink: Mask, outline: Outline, widths: Widths) -> Mask:
    """Along the outline, those that are far thinner than the walls."""
    reach = int(_THIN * (widths.wall - 1))
    thin: Mask = ink & ~spread(shrunk(ink, reach), reach) & spread(outline.outside, int(widths.wall) + 1)
    labels, corners = components(thin)
    # The rough edge of a wall is thin too, but has no floor behind it.
    is_seal = np.zeros(len(corners) + 1, bool)
    is_seal[labels[beside(~ink & ~outline.outside)]] = True
    return is_seal[labels] & thin


def things_in_doorways(ink: Mask, outline: Outline, widths: Widths) -> Mask:
    """Small pieces that stand free in the outline, and so split one door in two."""
    labels, corners = components(ink)
    is_between = np.zeros((2, len(corners) + 1), bool)
    for side, region in zip(is_between, (outline.outside, ~outline.outside), strict=True):
        side[labels[beside(region & ~ink)]] = True
    is_small = sizes_of(corners).max(axis=1, initial=0) < _LARGEST_THING * widths.corridor
    return pixels_of(labels, is_between[0, 1:] & is_between[1, 1:] & is_small)


def porches(ink: Mask, outline: Outline, widths: Widths) -> Mask:
    """Whatever sticks out from an otherwise plain outline in one or two places, with the plug behind it."""
    floor, cleared = Floor(ink, ~outline.outside), np.zeros(ink.shape, bool)
    is_notch = np.zeros(len(floor.shares), bool)
    is_notch[floor.regions[beside(outline.outside)]] = True
    is_notch &= floor.shares < LEAST_REACH
    figure = ~outline.outside & ~(is_notch[floor.regions] & ~ink)
    found = list(_bulges(figure, ink, widths.corridor))
    if not 0 < len(found) <= 2:
        return cleared
    for box, mask in found:
        cleared[box] |= mask
    is_floor, beyond = floor.shares[floor.regions] > LEAST_REACH, ~figure | cleared
    for porch in found:
        box, own = porch.widened(1, ink.shape)
        base = Patch(box, beside(own) & ~beyond[box])
        if base.area and area_of(base.mask & is_floor[box]) < _HALF_A_DOOR * widths.corridor:
            cleared[tuple(_plug(base, is_arrow(porch), ink, is_floor, beyond, widths).T)] = True
    return cleared


def _bulges(figure: Mask, ink: Mask, corridor: float) -> Iterator[Patch]:
    """What a large square or disc cannot reach from inside."""
    box, (fewest, most) = bounds(figure), _COARSE_CORRIDORS
    factor = max(int(np.clip(max(figure[box].shape) / _COARSE_SIDE, corridor / most, corridor / fewest)), 1)
    coarse, unit = pooled(figure[box], factor), corridor / factor
    reach = int(min(_WIDEST_PORCH * unit, _WIDEST_SHARE * min(coarse.shape)) / 2)
    margin, slight = reach + 2, max(int(_SHALLOWEST_PORCH * unit), 1)
    coarse = np.pad(coarse, margin)
    core = _core(coarse, reach, _tilt(pooled(ink[box] & figure[box], factor)))
    rest, is_deep = coarse & ~core, coarse & ~spread(core, 2 * slight)
    if not is_deep.any():
        return
    hollows = _hollows(coarse, reach)
    # In a shaped outline, a bulge with a hollow on one side only is a tip of the maze itself.
    fewest_flanks = 1 if area_of(_hollows(core, reach)) < unit**2 / 2 else 2
    for piece in patches(*components(spread(shrunk(rest, slight), slight + 1) & rest | is_deep)):
        near, own = piece.widened(int(unit) + 1, coarse.shape)
        is_sizeable = _LEAST_AREA * unit**2 < piece.area < _LARGEST_PORCH * area_of(coarse)
        if is_sizeable and is_deep[near][own].any() and _flanks(own, core[near], hollows[near], unit) >= fewest_flanks:
            whole = np.zeros(coarse.shape, bool)
            whole[near] = own
            mask = enlarged(whole[margin:-margin, margin:-margin], factor, figure[box].shape) & figure[box]
            yield from [Patch(box, mask).tightened()] if mask.any() else []


def _hollows(figure: Mask, reach: int) -> Mask:
    return spread(shrunk(~grow(~grow(figure, reach), reach) & ~figure, 1), 1)


def _flanks(bulge: Mask, core: Mask, hollows: Mask, corridor: float) -> int:
    """On how many sides of its base it has a hollow. A corner has none."""
    if not (base := spread(bulge, 2) & core).any():
        return 0
    middle = np.argwhere(base).mean(axis=0)
    down, across = np.argwhere(bulge).mean(axis=0) - middle
    sides = (np.argwhere(hollows & spread(base, int(corridor))) - middle) @ (-across, down)
    return sum(area_of(side) > _LEAST_AREA * corridor**2 for side in (sides > 0, sides < 0))


def _tilt(ink: Mask) -> float | None:
    """In degrees. None unless most walls are at right angles to each other."""
    down, across = np.gradient(ndimage.gaussian_filter(np.pad(ink, 3).astype(np.float32), 1.5))
    edges = (across + 1j * down).ravel()[::3]
    direction = np.sum(np.abs(edges) * np.exp(4j * np.angle(edges))) / np.abs(edges).sum()  # the same for all four
    return round(math.degrees(np.angle(direction)) / 4 * 2) / 2 if abs(direction) > _SQUARE else None


def _core(figure: Mask, reach: int, tilt: float | None) -> Mask:
    figure = closed(figure, reach // 3)  # it dips at each door, which would keep the shape from the wall beside it
    if tilt is None:
        return grow(~grow(~figure, reach), reach)
    upright = closed(ndimage.rotate(figure, tilt, order=0, reshape=False), reach // 3)
    return ndimage.rotate(spread(shrunk(upright, reach), reach), -tilt, order=0, reshape=False)


def _plug(base: Patch, is_solid: bool, ink: Mask, is_floor: Mask, beyond: Mask, widths: Widths) -> Array:
    """The pixels straight in from a porch to the floor. None, if a whole wall lies across, as behind an ornament."""
    way = inwards(base.centre, beyond, widths.corridor)
    along = np.arange(-2, _DEEPEST_PLUG * widths.corridor + widths.wall, 0.5)
    across = np.arange(-_HALF_A_DOOR * widths.corridor, _HALF_A_DOOR * widths.corridor + 0.5, 0.5)
    lane = base.centre + along[:, None, None] * way + across[:, None] * (-way[1], way[0])
    lane = np.rint(lane).astype(int).clip(0, np.subtract(ink.shape, 1))
    middle = tuple(lane[:, len(across) // 2].T)
    is_broken = not ink[middle][(along > 0) & (along < widths.wall)].all()
    length = is_floor[middle].argmax() if is_broken or is_solid else 0
    return np.asarray(lane[: length and length + 1].reshape(-1, 2))
