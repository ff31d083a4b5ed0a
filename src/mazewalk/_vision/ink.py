"""Tells ink from paper by one grey level, which suits a drawing or a scan."""

from enum import Enum

import numpy as np
from PIL import Image
from scipy.ndimage import binary_fill_holes, grey_closing

from .._support.memory import bands
from .._support.types import Array, Mask
from .masks import bounds, closed, components, spread
from .widths import typical_run

# Grey levels run from 0 to 255.
_LEAST_CONTRAST = 40  # between ink and paper; less is noise on one colour
_MIDDLE_GREY = 128
_MOST_FLAT_COLOURS = 16  # more levels mean a scan or a photo, whose light may be uneven
_ONE_SHADE = 0.3  # of a drawing's pixels lie within three levels
_PALE, _DARK = 170, 100  # no ink is paler than the first, and no paper darker than the second
_SOME_DARK = 0.1  # of the supposed ink; so much that is truly dark is the real ink
_DARKEST_INK = 0.1  # the percentile that stands for the ink's own level

_THIN_WALL = 2  # pixels; shrinking a picture fades walls of this thickness
_FADED_SHARE, _FADED_LEVELS = 0.22, 25  # what a faded wall keeps of the contrast, which is more than JPEG's ringing

_MOST_LIGHT_GROUND, _THICKEST_WALL = 0.4, 1.6  # of the picture's edge; of the usual wall

_BLOCKS = 12  # a side, in which the paper's brightness is measured
_SMALLEST_BLOCK, _SAMPLES_A_SIDE = 8, 600  # pixels
_PAPER_PERCENTILE = 0.9  # of a block; any block with some paper has paper there
_LEAST_LIT = 0.6  # of the threshold; a darker block is all ink
_LEAST_LIT_BLOCKS = 100  # of 144; fewer do not cover the page
_VISIBLE_SHADE = 30  # levels; light that varies less does no harm
_MOST_MISFIT = 0.15  # of the variation; a lamp's light fits a quadratic better than this
_EVEN_PAPER, _DIMMEST_PAPER = 245, 40  # the second keeps noise in a shadow from being amplified


class Kind(Enum):
    FLAT = "it has few colours, as a program draws them"
    DRAWN = "it has smooth edges or JPEG's ringing, but its paper is of one shade"
    PHOTO = "its paper is never of one shade"


def kind_of(grey: Array) -> Kind:
    counts = histogram(grey)
    if np.count_nonzero(counts) <= _MOST_FLAT_COLOURS:
        return Kind.FLAT
    return Kind.PHOTO if np.convolve(counts, np.ones(3)).max() < _ONE_SHADE * counts.sum() else Kind.DRAWN


def darker_of_two(pixels: Array) -> Mask | None:
    """Where a drawing is more like the darker of its two commonest colours. None if it has only one."""
    step = max(1, max(pixels.shape) // _SAMPLES_A_SIDE) | 1
    samples = pixels[::step, ::step].reshape(-1, pixels.shape[2]).astype(int)
    colours = []
    for _ in range(2):
        if len(samples) == 0:
            return None
        bins = (samples >> 3) @ 32 ** np.arange(samples.shape[1])
        colours.append(samples[bins == np.bincount(bins).argmax()].mean(axis=0))
        samples = samples[np.abs(samples - colours[-1]).max(axis=1) > _LEAST_CONTRAST]
    dark, light = sorted(colours, key=np.sum)
    axis, middle = (light - dark).astype(np.float32), (dark + light) @ (light - dark) / 2
    return np.concatenate([pixels[band] @ axis < middle for band in bands(pixels.shape[:2])])


def dark_ink(grey: Array) -> Mask:
    counts = histogram(grey)
    if np.count_nonzero(counts) > _MOST_FLAT_COLOURS:
        grey = _evenly_lit(grey, otsu_threshold(counts))
        counts = histogram(grey)
    threshold = otsu_threshold(counts)
    ink: Mask = grey < threshold
    if np.count_nonzero(counts) > 2 and ink.any() and not ink.all() and typical_run(ink) <= _THIN_WALL:
        # Shrinking fades a thin wall that falls between two pixels. It is still darker than both its sides.
        contrast = int(np.argmax(counts[threshold:])) + threshold - _percentile(counts[:threshold], _DARKEST_INK)
        ink |= grey_closing(grey, size=(3, 3)) - grey > max(_FADED_SHARE * contrast, _FADED_LEVELS)
    return ink


def ink_on_a_card(grey: Array) -> list[Mask]:
    """For a light floor on a ground as dark as its walls. The ground is left out, but for a rim."""
    is_light = grey >= otsu_threshold(histogram(grey))
    if np.concatenate([is_light[[0, -1]].ravel(), is_light[:, [0, -1]].ravel()]).mean() > _MOST_LIGHT_GROUND:
        return []
    if not is_light.any() or (wall := typical_run(~is_light[bounds(_largest(is_light))])) > min(grey.shape) / 8:
        return []
    card = np.asarray(binary_fill_holes(_largest(closed(is_light, int(_THICKEST_WALL * wall / 2) + 1))))
    margins = [
        gap for side, size in zip(bounds(card), card.shape, strict=True) for gap in (side.start, size - side.stop)
    ]
    is_on_ground = sorted(margins)[1] > _THICKEST_WALL * wall  # rather than inside its own outer wall
    return [spread(card, int(wall / 2) + 1) & ~is_light] * is_on_ground


def _largest(mask: Mask) -> Mask:
    labels, _ = components(mask)
    return np.asarray(labels == np.bincount(labels[mask]).argmax())


def histogram(grey: Array) -> Array:
    return np.array(Image.fromarray(grey).histogram(), float)


def _percentile(counts: Array, share: float) -> int:
    return int(np.searchsorted(np.cumsum(counts), share * counts.sum()))


def otsu_threshold(counts: Array, least_contrast: int = _LEAST_CONTRAST) -> int:
    """The first level that is paper, by Otsu's method."""
    levels = np.arange(len(counts))
    dark, dark_sum = np.cumsum(counts)[:-1], np.cumsum(counts * levels)[:-1]
    light, light_sum = counts.sum() - dark, (counts * levels).sum() - dark_sum
    apart = light_sum / np.maximum(light, 1) - dark_sum / np.maximum(dark, 1)
    score = dark * light * apart**2
    ties = np.flatnonzero(score >= score.max() * (1 - 1e-9))
    best = int(ties[len(ties) // 2])
    if score[best] == 0 or apart[best] < least_contrast:
        return _MIDDLE_GREY
    # A pale tint that covers more than the real ink does is a second kind of paper.
    if _percentile(counts[: best + 1], 0.5) > _PALE and counts[:_DARK].sum() > _SOME_DARK * dark[best]:
        return otsu_threshold(counts[: best + 1])
    return best + 1


def _evenly_lit(grey: Array, threshold: int) -> Array:
    """Divides out the slow change in the paper's brightness that a scanner or a lamp leaves."""
    rows, cols = grey.shape
    if min(rows, cols) < _BLOCKS * _SMALLEST_BLOCK:
        return grey
    height, width = rows // _BLOCKS, cols // _BLOCKS
    blocks = grey[: height * _BLOCKS, : width * _BLOCKS].reshape(_BLOCKS, height, _BLOCKS, width)
    step = max(1, min(rows, cols) // _SAMPLES_A_SIDE)
    paper = np.quantile(blocks[:, ::step, :, ::step], _PAPER_PERCENTILE, axis=(1, 3)).ravel()
    down, across = (axis.ravel() for axis in (np.mgrid[:_BLOCKS, :_BLOCKS] + 0.5) / _BLOCKS)
    lit = paper > _LEAST_LIT * threshold
    if lit.sum() < _LEAST_LIT_BLOCKS or np.ptp(paper[lit]) < _VISIBLE_SHADE:
        return grey

    def terms(y: Array, x: Array) -> list[Array]:
        return [np.ones_like(y), y, x, y * y, x * y, x * x]

    known = np.column_stack(terms(down, across))[lit]
    weights = np.linalg.lstsq(known, paper[lit], rcond=None)[0]
    if np.std(known @ weights - paper[lit]) > _MOST_MISFIT * np.ptp(paper[lit]):
        return grey  # not a smooth change, so it is part of the drawing
    even = np.empty_like(grey)
    for band in bands((rows, cols)):
        places = terms(np.arange(band.start, band.stop)[:, None] / rows, np.arange(cols) / cols)
        brightness = sum(weight * term for weight, term in zip(weights, places, strict=True))
        even[band] = np.clip(grey[band] * (_EVEN_PAPER / np.maximum(brightness, _DIMMEST_PAPER)), 0, 255)
    return even
