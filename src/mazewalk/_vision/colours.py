"""Marks in a colour that is neither the paper's nor the walls'."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .._support.memory import bands
from .._support.types import Array, Mask
from .ink import Kind
from .marks import Mark
from .masks import Patch, beside, components, depth, patches, spread
from .widths import Widths

_NAMES = {18: "red", 45: "orange", 70: "yellow", 170: "green", 195: "cyan", 262: "blue", 330: "purple", 360: "red"}
_HUES, _SAME_HUE = 36, 2  # round the colour wheel; and how many of them to each side count as one colour
_NO_HUE = 255
_LEAST_TINT = 40  # in levels of 255, on white paper
_DIMMEST_LIGHT = 0.55  # a dim photo's colours are weaker, but its noise is not
# Paper and walls may be so much more strongly coloured than their medians. A thin line loses most of its colour.
_STRONGER_PAPER, _STRONGER_WALLS = 1.5, 3
_SAMPLES = 40_000

_MOST_DOTS, _MOST_OTHER_MARKS = 64, 6  # of one colour; more are a pattern
_MOST_PIECES = 10 * _MOST_DOTS  # with their specks
_LONGEST_MARK = 1 / 3  # of the picture
_LONGEST_STROKE = 2.5  # corridors; a longer piece is a mark only if it is compact
_MOST_ELONGATION, _LEAST_FILL = 4, 0.25  # of a compact piece's box; a wall is longer and thinner, or bent
_SPECK = 1 / 20  # of the largest piece's area; JPEG scatters such specks round a dot
_PART_OF = 0.1  # of a mark's length; a smaller piece so close to it belongs to it
_VIVID = 2.2  # times the least tint; no stain is so strong
_LEAST_INK = 0.3  # of a mark in a photo
_FRINGE, _BLUR = 9, 2  # pixels: the area of a fringe, and how far a mark's ink reaches beyond its colour
_LETTER_GAP = 0.2  # corridors
_MOST_STROKES = 0.3  # of the ink; more means that the walls have many colours
_THICKER_THAN_WALLS = 2  # as a mark must be if it is among such walls, or is not vivid


class _Palette(NamedTuple):
    """The tints of a picture's paper and walls."""

    paper: complex
    walls: complex
    least: float  # that a mark's tint must differ from theirs

    def strength(self, colours: Array) -> Array:
        """Above 1 for a colour that no blend of paper, walls and shadow gives."""
        blends = (0, _STRONGER_PAPER * self.paper), (0, _STRONGER_WALLS * self.walls), (self.paper, self.walls)
        return np.asarray(np.min([_distance(_tint(colours), *blend) for blend in blends], axis=0) / self.least)


def coloured_marks(pixels: Array, ink: Mask, widths: Widths, kind: Kind) -> list[Mark]:
    if pixels.shape[2] == 1 or ink.all():
        return []
    palette = _palette(pixels, ink)
    hues = _hues(pixels, palette)
    counts = np.bincount(hues[hues != _NO_HUE], minlength=_HUES)
    in_ink = np.bincount(hues[ink], minlength=_HUES)[:_HUES]
    marks: list[Mark] = []
    stroke_area = 0
    while counts.any():
        hue = int(counts.argmax())
        near = np.zeros(256, bool)
        near[np.arange(hue - _SAME_HUE, hue + _SAME_HUE + 1) % _HUES] = True
        near[:_HUES] &= counts > 0
        found = list(_pieces(near[hues], widths))
        if kind is not Kind.FLAT:
            strengths = [float(np.quantile(palette.strength(pixels[box][mask]), 0.8)) for box, mask in found]
            found = [
                it
                for it, strength in zip(found, strengths, strict=True)
                if not _is_a_stain(it, strength, ink, widths, kind)
            ]
        if len(found) > (_MOST_DOTS if _are_dots(found) else _MOST_OTHER_MARKS):
            found = []
        name = next(name for limit, name in _NAMES.items() if (hue + 0.5) * 360 / _HUES < limit)
        marks += [Mark(piece, name) for piece in found]
        stroke_area += int(in_ink[near[:_HUES]].sum()) - sum(int(ink[box][mask].sum()) for box, mask in found)
        counts[near[:_HUES]] = 0
    if stroke_area > _MOST_STROKES * np.count_nonzero(ink):
        thickness = _THICKER_THAN_WALLS * min(widths.wall, widths.corridor / 3)
        marks = [mark for mark in marks if _thickness(mark.patch) >= thickness]
    return _merged(marks)


def _merged(marks: list[Mark]) -> list[Mark]:
    """A mark of several colours takes the one that it has most of. Equal marks side by side stay two."""
    merged: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: -mark.patch.area):
        for index, larger in enumerate(merged):
            if mark.patch.area < larger.patch.area and mark.patch.is_within(
                _PART_OF * larger.patch.length, larger.patch
            ):
                merged[index] = larger._replace(patch=larger.patch.joined(mark.patch))
                break
        else:
            merged.append(mark)
    return merged


def with_its_rim(mark: Mark, pixels: Array) -> Patch:
    """The rim of a mark is a blend with the paper, and may be dark enough to pass for a wall."""
    box, mask = mark.patch.widened(1, pixels.shape[:2])
    around = pixels[box].astype(int)
    colour = np.median(around[mask], axis=0)
    is_tinted = (around - around.mean(axis=2, keepdims=True)) @ (colour - colour.mean()) > 0.15 * colour.var() * 3
    is_bright = around.max(axis=2) > 0.55 * colour.max()
    return Patch(box, (mask | beside(mask) & is_tinted) & is_bright)


def _palette(pixels: Array, ink: Mask) -> _Palette:
    step = max(1, int((ink.size / _SAMPLES) ** 0.5)) | 1
    samples, is_ink = pixels[::step, ::step], ink[::step, ::step]
    paper, walls = (np.median(samples[part] if part.any() else samples[:, 0], axis=0) for part in (~is_ink, is_ink))
    light = max(paper.max() / 255, walls.max() / 255, _DIMMEST_LIGHT)
    return _Palette(complex(_tint(paper)), complex(_tint(walls)), _LEAST_TINT * light)


def _hues(pixels: Array, palette: _Palette) -> Array:
    """Each pixel's place on the colour wheel, from a table of every colour at five bits a channel."""
    colours = np.mgrid[4:256:8, 4:256:8, 4:256:8].reshape(3, -1).T
    hues = np.angle(_tint(colours) - palette.paper / 2) / (2 * np.pi) * _HUES // 1 % _HUES
    table = np.where(palette.strength(colours) > 1, hues, _NO_HUE).astype(np.uint8)
    result = np.empty(pixels.shape[:2], np.uint8)
    for band in bands(pixels.shape[:2]):
        red, green, blue = np.moveaxis(pixels[band] >> 3, 2, 0).astype(np.uint16)
        result[band] = table.take(red << 10 | green << 5 | blue)
    return result


def _is_a_stain(piece: Patch, strength: float, ink: Mask, widths: Widths, kind: Kind) -> bool:
    """JPEG's coloured fringes, a patch of sunlight, or a wall that lies in one."""
    if piece.area < min(_FRINGE, max(widths) ** 2 / 2):
        return True
    if strength >= _VIVID:
        return False
    if kind is Kind.PHOTO and ink[piece.box][piece.mask].mean() < _LEAST_INK:
        return True
    box, own = piece.widened(_BLUR + 1, ink.shape)
    touches_a_wall = (ink[box] & spread(own, _BLUR + 1) & ~spread(own, _BLUR)).any()
    is_thin = _thickness(piece) < _THICKER_THAN_WALLS * min(widths.wall, widths.corridor / 4)
    return is_thin and bool(touches_a_wall or not ink[box][own].any())


def _thickness(piece: Patch) -> float:
    return float(2 * depth(np.pad(piece.mask, 1)).max() - 1)


def _tint(colours: Array) -> Array:
    """A complex number whose angle is the hue. Every grey is 0."""
    tints: Array = colours @ np.exp(2j * np.pi * np.arange(3) / 3)
    return tints


def _distance(points: Array, first: complex, last: complex) -> Array:
    along = np.clip(((points - first) * np.conj(last - first)).real / max(abs(last - first) ** 2, 1), 0, 1)
    return np.asarray(np.abs(points - first - along * (last - first)))


def _pieces(mask: Mask, widths: Widths) -> Iterator[Patch]:
    """Those that may be marks. The letters of a word are one piece."""
    labels, corners = components(spread(mask, int(_LETTER_GAP * min(widths.corridor, max(mask.shape) / 20))))
    if len(corners) > _MOST_PIECES:
        return
    pieces = [Patch(box, near & mask[box]).tightened() for box, near in patches(labels, corners)]
    pieces = [piece for piece in pieces if _may_be_a_mark(piece, widths, max(mask.shape))]
    largest = max((piece.area for piece in pieces), default=0)
    yield from (piece for piece in pieces if piece.area >= _SPECK * min(largest, widths.corridor**2))


def _may_be_a_mark(piece: Patch, widths: Widths, side: int) -> bool:
    is_compact = piece.length <= _MOST_ELONGATION * piece.breadth and piece.area >= _LEAST_FILL * piece.mask.size
    is_short = piece.length <= _LONGEST_STROKE * widths.corridor
    return (is_compact or is_short) and piece.length <= max(1, _LONGEST_MARK * side)


def _are_dots(pieces: list[Patch]) -> bool:
    return all(Mark(piece).is_dot for piece in pieces)
