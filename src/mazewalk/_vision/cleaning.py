"""Removes what is no part of a maze: specks, cracks, grid lines and a screenshot's edge."""

import numpy as np
from scipy import ndimage

from .._support.types import Array, Mask
from .masks import Box, bounds, closed, components, pixels_of, shifted, sizes_of, spread
from .widths import Widths, typical_run

_LONG_PIECE = 1 / 12  # of the picture's side; such pieces are enough to measure a wall by
_SPECK = 1.5  # wall thicknesses

_MOST_PINHOLES = 0.25  # of the ink; more are the corridors of a very fine maze

_WIDEST_CRACK = 1 / 4  # of a corridor
_FACING, _ROUGHLY_FACING = -0.93, -0.6  # the cosine between the ways to the two sides of a crack, and of a tiny one

_BENDS = (-0.25, 0.15, 0.55)  # the slopes at which a wall may go on from a gap

_FEWEST_TILES, _SMALLEST_TILE = 12, 4
_TILE_SLACK, _TILE_SHARE = 0.15, 0.7  # so many of the pieces are this close to the usual size
_WIDEST_GRID_LINE = 0.3  # of a tile

_WIDEST_EDGE = 4  # pixels
_WALLED_LINE = 0.7  # the share of a line that is ink, behind an edge that hides a door
_OTHER_SHADE = 12  # grey levels between an edge and the walls


def without_specks(ink: Mask) -> Mask:
    labels, corners = components(ink)
    lengths = sizes_of(corners).max(axis=1, initial=0)
    long = lengths > _LONG_PIECE * max(ink.shape)
    if not long.any():
        return ink
    return pixels_of(labels, long | (lengths > max(_SPECK * typical_run(pixels_of(labels, long)), 3)))


def without_pinholes(ink: Mask) -> Mask:
    """A dry pen leaves streaks of paper in its line, which would pass for narrow corridors."""
    filled = closed(ink, 1)
    is_harmless = np.count_nonzero(filled) < (1 + _MOST_PINHOLES) * np.count_nonzero(ink)
    return filled if is_harmless else ink


def cracks(ink: Mask, widths: Widths) -> Mask:
    """The pixels that would close each gap far narrower than a corridor, as where two pen strokes nearly meet."""
    reach = int(_WIDEST_CRACK * widths.corridor / 2 + 0.5)
    filled = np.zeros(ink.shape, bool)
    if reach < 1 or not ink.any():
        return filled
    nearest = np.asarray(ndimage.distance_transform_edt(~ink, return_distances=False, return_indices=True))
    here = np.argwhere((spread(ink, reach) & ~ink)[1:-1, 1:-1]) + 1
    near_ink = spread(ink, int(widths.wall / 2) + 1)
    one_side = nearest[:, here[:, 0], here[:, 1]].T
    for step in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        other_side = nearest[:, here[:, 0] + step[0], here[:, 1] + step[1]].T
        there, back = one_side - here, other_side - here
        lengths = np.hypot(*there.T), np.hypot(*back.T)
        is_crack = (there * back).sum(axis=1) < np.where(lengths[0] > 2, _FACING, _ROUGHLY_FACING) * lengths[
            0
        ] * lengths[1]
        is_crack &= lengths[0] + lengths[1] - 1 <= _WIDEST_CRACK * widths.corridor
        first, last = one_side[is_crack], other_side[is_crack]
        is_passage = _passes(near_ink, first, last, widths) & _passes(near_ink, last, first, widths)
        first, last = first[~is_passage], last[~is_passage]
        for share in np.linspace(0, 1, 4 * reach + 3):
            filled[tuple(np.rint(first + share * (last - first)).astype(int).T)] = True
    return filled & ~ink


def _passes(near_ink: Mask, sides: Array, others: Array, widths: Widths) -> Mask:
    """Whether the wall on this side of a gap goes on both ways. A narrow passage has two such; a crack is at a tip."""
    gaps = np.hypot(*(sides - others).T)[:, None]
    away = (sides - others) / gaps
    length, goes_on = np.maximum(gaps, 2 * widths.wall + 2), gaps[:, 0] > widths.wall + 1
    for along in (away[:, ::-1] * (1, -1), away[:, ::-1] * (-1, 1)):
        places = np.rint([sides + length * (along + bend * away) for bend in _BENDS]).astype(int)
        goes_on &= near_ink[tuple(places.clip(0, np.subtract(near_ink.shape, 1)).T)].any(axis=1)
    return np.asarray(goes_on)


def without_grid_lines(ink: Mask) -> Mask | None:
    """A game draws cells as tiles with lines between them, which may be dark or light. None if there are none."""
    for tiles in (~ink, ink):
        labels, corners = components(tiles, diagonal=False)
        sizes = sizes_of(corners)
        is_sizeable = sizes.min(axis=1, initial=ink.size) >= _SMALLEST_TILE
        if is_sizeable.sum() < max(_FEWEST_TILES, len(sizes) / 3):
            continue
        usual = np.median(sizes[is_sizeable], axis=0)
        is_tile = (np.abs(sizes - usual) <= _TILE_SLACK * usual + 1).all(axis=1)
        line = typical_run(~tiles)
        if is_tile[is_sizeable].mean() > _TILE_SHARE and line <= _WIDEST_GRID_LINE * usual.min():
            reach = int(line + 2) // 2
            joined = closed(pixels_of(labels, is_tile), reach) | tiles
            return joined if tiles is ink else ~joined
    return None


def within_edge(ink: Mask, grey: Array, widths: Widths) -> Box | None:
    """The maze without the thin lines round it that seal its doors: a screenshot's edge, or a chart's axes."""
    down, across = ink.sum(axis=1), ink.sum(axis=0)
    long_lines = (down >= _WALLED_LINE * down.max())[:, None] & (across >= _WALLED_LINE * across.max())
    boxes = (slice(0, ink.shape[0]), slice(0, ink.shape[1])), bounds(long_lines)
    return next((shifted(inner, box) for box in boxes if (inner := _peeled(ink[box], grey[box], widths))), None)


def _peeled(ink: Mask, grey: Array, widths: Widths) -> Box | None:
    if min(ink.shape) <= 4 * _WIDEST_EDGE or not ink.any():
        return None
    wall_shade, counts = np.median(grey[ink]), []
    for turns in range(4):
        lines, shades = (np.rot90(each, turns)[: _WIDEST_EDGE + 1, _WIDEST_EDGE:-_WIDEST_EDGE] for each in (ink, grey))
        count = int(lines.all(axis=1).argmin())
        is_no_wall = count < widths.wall or abs(np.median(shades[0]) - wall_shade) > _OTHER_SHADE
        hides_a_door_or_margin = lines[count].mean() > _WALLED_LINE or not lines[count].any()
        counts.append(count if is_no_wall and hides_a_door_or_margin else 0)
    top, right, bottom, left = counts
    return (slice(top, ink.shape[0] - bottom), slice(left, ink.shape[1] - right)) if any(counts) else None
