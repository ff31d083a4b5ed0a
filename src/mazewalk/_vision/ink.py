"""Tells ink from paper."""

import numpy as np
from PIL import Image

from .._support.memory import bands
from .._support.types import Array, Mask

_LEAST_CONTRAST = 40


def find_ink(grey: Array) -> Mask:
    counts = _histogram(grey)
    if np.count_nonzero(counts) > 16:
        grey = _evenly_lit(grey, _split(counts))
        counts = _histogram(grey)
    threshold = _split(counts)
    ink: Mask = grey < threshold
    if np.count_nonzero(counts) > 2 and ink.any() and not ink.all() and typical_run(ink) <= 2:
        # Shrinking fades a thin wall that falls between two pixels. It is still darker than both its sides.
        from scipy.ndimage import grey_closing

        contrast = int(np.argmax(counts[threshold:])) + threshold - _percentile(counts[:threshold], 0.1)
        ink |= grey_closing(grey, size=(3, 3)) - grey > max(0.22 * contrast, 25)
    return ink


def typical_run(mask: Mask, share: float = 0.3) -> float:
    """The length of the shorter runs of true cells, across and down: a wall's thickness or a corridor's width."""
    lengths = []
    for lines in (mask, mask.T):
        sampled = lines[:: len(lines) // 300 | 1]
        row, edge = np.nonzero(sampled[:, 1:] != sampled[:, :-1])
        enclosed = (row[1:] == row[:-1]) & sampled[row[:-1], edge[:-1] + 1]
        lengths.append(np.diff(edge)[enclosed])
    runs = np.concatenate(lengths)
    return float(np.quantile(runs, share)) if len(runs) else float(max(mask.shape))


def _histogram(grey: Array) -> Array:
    return np.array(Image.fromarray(grey).histogram(), float)


def _percentile(counts: Array, share: float) -> int:
    return int(np.searchsorted(np.cumsum(counts), share * counts.sum()))


def _split(counts: Array) -> int:
    """The first level that is paper, by Otsu's method."""
    levels = np.arange(len(counts))
    dark, dark_sum = np.cumsum(counts)[:-1], np.cumsum(counts * levels)[:-1]
    light, light_sum = counts.sum() - dark, (counts * levels).sum() - dark_sum
    apart = light_sum / np.maximum(light, 1) - dark_sum / np.maximum(dark, 1)
    score = dark * light * apart**2
    ties = np.flatnonzero(score >= score.max() * (1 - 1e-9))
    best = int(ties[len(ties) // 2])
    if score[best] == 0 or apart[best] < _LEAST_CONTRAST:
        return 128
    # A pale tint that covers more than the real ink does is a second kind of paper.
    if _percentile(counts[: best + 1], 0.5) > 170 and counts[:100].sum() > 0.1 * dark[best]:
        return _split(counts[: best + 1])
    return best + 1


def _evenly_lit(grey: Array, threshold: int) -> Array:
    """Divides out the slow change in the paper's brightness that a scanner or a lamp leaves."""
    rows, cols = grey.shape
    if min(rows, cols) < 96:
        return grey
    blocks = grey[: rows // 12 * 12, : cols // 12 * 12].reshape(12, rows // 12, 12, cols // 12)
    step = max(1, min(rows, cols) // 600)
    paper = np.quantile(blocks[:, ::step, :, ::step], 0.9, axis=(1, 3)).ravel()
    down, across = (axis.ravel() for axis in (np.mgrid[:12, :12] + 0.5) / 12)
    lit = paper > 0.6 * threshold
    if lit.sum() < 100 or np.ptp(paper[lit]) < 30:
        return grey

    def terms(y: Array, x: Array) -> list[Array]:
        return [np.ones_like(y), y, x, y * y, x * y, x * x]

    known = np.column_stack(terms(down, across))[lit]
    weights = np.linalg.lstsq(known, paper[lit], rcond=None)[0]
    if np.std(known @ weights - paper[lit]) > 0.15 * np.ptp(paper[lit]):
        return grey  # not a smooth change, so it is part of the drawing
    even = np.empty_like(grey)
    for band in bands((rows, cols)):
        places = terms(np.arange(band.start, band.stop)[:, None] / rows, np.arange(cols) / cols)
        brightness = sum(weight * term for weight, term in zip(weights, places, strict=True))
        even[band] = np.clip(grey[band] * (245 / np.maximum(brightness, 40)), 0, 255)
    return even
