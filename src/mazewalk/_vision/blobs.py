"""Marks in the walls' own ink: dots, rings, badges, letters and arrows."""

from functools import reduce

import numpy as np
from scipy import ndimage

from .._support.types import Mask
from .marks import Mark
from .masks import Patch, closed, components, depth, patches, pixels_of, shrunk, sizes_of, spread
from .widths import Widths, typical_run

_NARROWEST_CORRIDOR = 5  # pixels; no mark can be told from a wall in less
_THICKEST_WALLS = 0.45  # of a corridor; among thicker walls a junction is as thick as a dot
_SMALLEST_ROUND, _ROUND_FILL = 8, 0.85  # pixels; of its box
_LARGEST_MARK = 1 / 5  # of the maze's longer side
_LARGEST_HOLE = 0.95  # corridors; a larger one is a closed room
_LEAST_STROKES = 1.6  # a cross, a ring or a letter has more line than so many times its length
_SMALLEST_DOT, _SHORTEST_LOOSE, _LONGEST_LOOSE = 0.06, 0.15, 1.05  # corridors; a loose wall is longer
_BROADER_THAN_A_WALL, _LONGEST_LETTER = 1.6, 3.2  # the second is in its own breadths
_WIDEST_LETTERING, _LETTER_GAP = 0.25, 0.2  # corridors: the strokes on a badge, and the gaps in a word
_THICKER_THAN_A_JUNCTION = 2.1  # wall thicknesses
_THINNEST_BLOB, _LARGEST_BLOB = 0.3, 3  # corridors
_CORE = 0.7  # of a blob's greatest depth; the walls that touch it are shallower
_MOST_ELONGATION, _LEAST_FILL = 1.7, 0.55
_MOST_MARKS = 40  # more are a texture


def ink_marks(ink: Mask, widths: Widths, side: int) -> list[Mark]:
    """`side` is the maze's longer side."""
    if widths.corridor < _NARROWEST_CORRIDOR:
        return []
    if widths.wall > _THICKEST_WALLS * widths.corridor:
        return [Mark(piece) for piece in _among_thick_walls(ink, widths)]
    loose = _loose_pieces(_filled(ink, widths), widths)
    rest = ink.copy()
    for box, mask in loose:
        rest[box] &= ~mask
    reach = int(min(widths.wall / 2 + 1, _WIDEST_LETTERING * widths.corridor / 2))
    blobs = _blobs(_filled(rest, widths), widths, widths.wall)
    lettered = _blobs(_filled(closed(rest, reach), widths), widths, widths.wall + reach)
    blobs += [blob for blob in lettered if not any(blob.is_within(0, other) for other in blobs)]
    found = [piece for piece in _grouped(loose + blobs, widths) if piece.length <= _LARGEST_MARK * side]
    return [Mark(piece) for piece in found]


def _among_thick_walls(ink: Mask, widths: Widths) -> list[Patch]:
    """There a mark is no broader than a post. But it is round and stands free, or it is drawn with a finer line."""
    reach, least = int(widths.wall / 4), max(_SMALLEST_ROUND, _THINNEST_BLOB * widths.corridor)
    pieces: list[Patch] = []
    for mask in (ink, ink & ~spread(shrunk(ink, reach), reach)):
        labels, corners = components(mask)
        fits = (sizes_of(corners).min(axis=1) >= least) & (sizes_of(corners).max(axis=1) < widths.corridor)
        found = [piece for piece in patches(labels, corners, fits) if piece.area < _ROUND_FILL * piece.mask.size]
        pieces += [piece for piece in found[:_MOST_MARKS] if not any(piece.is_within(0, other) for other in pieces)]
    return [Patch(box, np.asarray(ndimage.binary_fill_holes(mask))) for box, mask in pieces]


def _filled(ink: Mask, widths: Widths) -> Mask:
    labels, corners = components(~ink, diagonal=False)
    return ink | pixels_of(labels, sizes_of(corners).max(axis=1, initial=0) < _LARGEST_HOLE * widths.corridor)


def _grouped(pieces: list[Patch], widths: Widths) -> list[Patch]:
    """The letters of a word are one mark, and so are a sticker and its caption."""
    groups: list[Patch] = []
    for piece in pieces if len(pieces) <= _MOST_MARKS else []:
        near = [group for group in groups if piece.is_within(_LETTER_GAP * widths.corridor, group)]
        groups = [group for group in groups if not any(group is other for other in near)]
        groups.append(reduce(Patch.joined, near, piece))
    return groups


def _loose_pieces(solid: Mask, widths: Widths) -> list[Patch]:
    """They stand free, and are too broad for a post and too short for a wall."""
    labels, corners = components(solid)
    lengths, breadths = sizes_of(corners).max(axis=1), sizes_of(corners).min(axis=1)
    fits = (lengths > _SMALLEST_DOT * widths.corridor) & (lengths < _LONGEST_LOOSE * widths.corridor)
    pieces = list(patches(labels, corners, fits & (breadths > _BROADER_THAN_A_WALL * widths.wall)))
    return [piece for piece in pieces if _is_a_figure(piece, widths)]


def _is_a_figure(piece: Patch, widths: Widths) -> bool:
    """Rather than a speck, or a piece of wall that is straight or bent once."""
    if piece.length <= _SHORTEST_LOOSE * widths.corridor:
        return Mark(piece).is_dot and piece.breadth > max(_THICKER_THAN_A_JUNCTION * widths.wall, 4)
    if Mark(piece).is_dot and piece.area < _ROUND_FILL * piece.mask.size:
        return True
    if piece.area < _LEAST_STROKES * piece.length * min(widths.wall, typical_run(np.pad(piece.mask, 1))):
        return False
    pixels = piece.pixels
    _, axes = np.linalg.eigh(np.cov(pixels.T))
    breadth, length = np.ptp(pixels @ axes, axis=0) + 1
    return bool(breadth > _BROADER_THAN_A_WALL * widths.wall and length < _LONGEST_LETTER * breadth)


def _blobs(solid: Mask, widths: Widths, junction: float) -> list[Patch]:
    """Round or square places that are thicker than the walls, which they may touch."""
    least = max(_THICKER_THAN_A_JUNCTION * junction + 1, _THINNEST_BLOB * widths.corridor)
    # A square that fits the least disc finds the few places that are worth measuring.
    seeds = shrunk(solid, int(least / 2**0.5 - 1) // 2)
    labels, corners = components(seeds)
    blobs: list[Patch] = []
    for seed in patches(labels, corners, sizes_of(corners).max(axis=1) < _LARGEST_BLOB * widths.corridor):
        box, seeded = seed.widened(int(least) + 2, solid.shape)
        depths = depth(np.pad(solid[box], 1))[1:-1, 1:-1]
        radius = depths[seeded].max()
        if 2 * radius - 1 < least:
            continue
        cores, _ = ndimage.label(depths >= _CORE * radius)
        core = cores == cores[seeded][depths[seeded].argmax()]
        blob = Patch(box, (depth(~core) <= _CORE * radius + 0.5) & solid[box]).tightened()
        is_compact = blob.length <= _MOST_ELONGATION * 2 * radius and blob.area >= _LEAST_FILL * blob.mask.size
        if is_compact and all(other.box != blob.box for other in blobs):
            blobs.append(blob)
    return blobs
