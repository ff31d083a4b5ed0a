"""Tells ink from the paper around it, which suits a photo: shadows, faint pen and walls of any colour."""

import numpy as np
from scipy import ndimage

from .._support.types import Array, Mask
from .cleaning import without_specks
from .ink import otsu_threshold
from .masks import EIGHT_WAYS, closed, components, enlarged, patches, pixels_of, shrunk, sizes_of, spread
from .widths import typical_run

# Contrast is the share of the paper's light that a pixel lacks, from 0 to 255.
_WIDEST_INK = 1 / 10  # of the picture's side; a wider dark area is a shadow or the table
_DIMMEST_PAPER = 60  # keeps the noise in a dark place from being amplified
_WIDEST_LINE = 3  # typical thicknesses; a faint stripe that is wider is the gap between two reflections
_WEAK, _STRONG = 3, 8  # times the noise: weak ink counts only where it joins strong ink
_LEAST_WEAK, _LEAST_STRONG = 9, 20
_STRONG_SHARE, _SOLID_SHARE = 0.3, 0.8  # of the ink's usual contrast
_MOST_INK = 0.7  # of the picture; more is the paper
_TABLE, _EDGE = 0.62, 0.8  # of the sheet's brightness; of the lighter side of an edge
_GROUND_SAMPLES = 250  # a side
_LEAST_LIT, _MAIN_PIECE = 0.25, 0.3  # of a piece's ink; of the largest piece's span
_SPARSEST = 1.3  # a piece with less ink than so many lines down and across its box is an edge, not a maze
_SHARP = 0.55  # of a mark's contrast, that is gained within a line's thickness
_EDGE_SHARE = 0.4  # of a line's own peak; beyond that is its blur


def inks_by_contrast(pixels: Array, grey: Array) -> list[Mask]:
    """The bold ink, and the same with the faint lines. `pixels` has a last axis of colours, and dark is ink."""
    channels = [np.ascontiguousarray(pixels[..., index]) for index in range(pixels.shape[2])]
    papers = [_paper(channel, int(_WIDEST_INK * max(pixels.shape))) for channel in channels]
    contrast, beyond = _contrast(channels, papers), _beyond_the_sheet(papers)
    counts = np.bincount(contrast[~beyond], minlength=256)
    bold = _on_the_sheet(contrast >= otsu_threshold(counts, least_contrast=_LEAST_STRONG), beyond)
    if not 0 < bold.mean() < _MOST_INK:
        return []
    thickness, usual = typical_run(bold), float(np.median(contrast[bold]))
    shadows = _narrow_shadows(bold, contrast, thickness)
    if shadows.any() and (bold & ~shadows).any():
        bold &= ~shadows
        thickness, usual = typical_run(bold), float(np.median(contrast[bold]))
    # JPEG keeps brightness far better than colour.
    fine = _contrast([grey], [_paper(grey, int(_WIDEST_LINE * thickness) + 2)])
    lines = _lines(fine, thickness, float(np.median(fine[bold])))
    return [bold | lines & shadows, _on_the_sheet(lines | (contrast > _SOLID_SHARE * usual) & bold, beyond)]


def _narrow_shadows(ink: Mask, contrast: Array, thickness: float) -> Mask:
    """A finger's shadow is thicker than a line, like a dot, but its edge is soft."""
    reach = int(thickness) + 1
    thick = spread(shrunk(ink, reach), reach)
    labels, corners = components(thick)
    shadows = np.zeros(ink.shape, bool)
    for piece in patches(labels, corners):
        box, own = piece.widened(2 * reach, ink.shape)
        steps = spread(contrast[box], reach // 2 + 1) - shrunk(contrast[box], reach // 2 + 1)
        if np.median(steps[own & ~shrunk(np.pad(own, 1), 1)[1:-1, 1:-1]]) < _SHARP * np.quantile(
            contrast[box][own], 0.8
        ):
            shadows[box] |= spread(own, 2 * reach)
    return shadows


def _paper(channel: Array, window: int) -> Array:
    """A closing removes what is dark and narrow, and keeps the edge of a shadow where it is."""
    reach = max(window // 2, 2)
    # Otherwise a strip of the table along the picture's edge would be narrow.
    return closed(np.pad(channel, reach, "edge"), reach)[reach:-reach, reach:-reach]


def _contrast(channels: list[Array], papers: list[Array]) -> Array:
    contrast = np.zeros(channels[0].shape, np.float32)
    for channel, paper in zip(channels, papers, strict=True):
        np.maximum(contrast, (paper - channel) / np.maximum(paper, _DIMMEST_PAPER).astype(np.float32), out=contrast)
    return (255 * contrast).astype(np.uint8)


def _beyond_the_sheet(papers: list[Array]) -> Mask:
    """The table, a deep shadow, and wherever the ground changes abruptly, as at the sheet's edge."""
    step = max(1, max(papers[0].shape) // _GROUND_SAMPLES)
    ground = np.stack([paper[::step, ::step] for paper in papers], axis=2)
    lightest, darkest = spread(ground, 3), shrunk(ground, 3)
    brightness = ground.mean(axis=2)
    beyond = (brightness < _TABLE * np.quantile(brightness, 0.8)) | (darkest < _EDGE * lightest).any(axis=2)
    return enlarged(beyond, step, papers[0].shape)


def _on_the_sheet(ink: Mask, beyond: Mask) -> Mask:
    """Without specks, or the grain of the table. Ink in a shadow stays, if it lies among the rest."""
    labels, corners = components(ink)
    if len(corners) == 0:
        return ink
    areas = np.bincount(labels[ink], minlength=len(corners) + 1)[1:]
    is_lit = np.bincount(labels[ink & ~beyond], minlength=len(corners) + 1)[1:] > _LEAST_LIT * areas
    is_at_edge = ((corners[:, :2] == 0) | (corners[:, 2:] == ink.shape)).any(axis=1)
    # A maze is large both ways, where a grain is not; and it may lie wholly in the shadow.
    spans = sizes_of(corners).min(axis=1) * (is_lit | ~is_at_edge)
    is_on_edge = (~is_lit) & (areas < _SPARSEST * sizes_of(corners).sum(axis=1) * typical_run(ink))
    spans = spans * ~is_on_edge
    main = corners[spans >= _MAIN_PIECE * spans.max()]
    is_among = ((corners[:, :2] >= main[:, :2].min(axis=0)) & (corners[:, 2:] <= main[:, 2:].max(axis=0))).all(axis=1)
    return without_specks(pixels_of(labels, is_lit | is_among))


def _lines(contrast: Array, thickness: float, usual: float) -> Mask:
    if thickness > 2:
        contrast = ndimage.uniform_filter(contrast, 3)
    low, middle = np.quantile(contrast[::3, ::3], (0.16, 0.5))
    noise = middle - low
    weak = contrast > int(middle + max(_WEAK * noise, _LEAST_WEAK))
    edge_of_peak = (middle + _EDGE_SHARE * (np.arange(256) - middle)).astype(np.uint8)
    weak &= contrast > edge_of_peak.take(spread(contrast, int(thickness + 1) // 2))
    strong = contrast > middle + max(_STRONG * noise, _LEAST_STRONG, _STRONG_SHARE * usual)
    labels, count = ndimage.label(weak, EIGHT_WAYS)
    is_ink = np.zeros(count + 1, bool)
    is_ink[labels[strong & weak]] = True
    lines: Mask = is_ink[labels]
    return lines
