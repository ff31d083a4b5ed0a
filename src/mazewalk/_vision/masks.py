"""Small operations on masks, which every step uses."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy import ndimage

from .._support.types import Array, Cell, Mask, Shape

Box: TypeAlias = tuple[slice, slice]

EIGHT_WAYS = np.ones((3, 3), bool)


class Patch(NamedTuple):
    """A small mask, and its place in a picture."""

    box: Box
    mask: Mask

    @staticmethod
    def at(cell: Cell) -> "Patch":
        return Patch((slice(cell[0], cell[0] + 1), slice(cell[1], cell[1] + 1)), np.ones((1, 1), bool))

    @property
    def area(self) -> int:
        return area_of(self.mask)

    @property
    def length(self) -> int:
        return int(max(self.mask.shape))

    @property
    def breadth(self) -> int:
        return int(min(self.mask.shape))

    @property
    def pixels(self) -> Array:
        pixels: Array = np.argwhere(self.mask) + np.array([self.box[0].start, self.box[1].start])
        return pixels

    @property
    def centre(self) -> Cell:
        row, col = np.rint(np.argwhere(self.mask).mean(axis=0)).astype(int).tolist()
        return self.box[0].start + row, self.box[1].start + col

    def is_within(self, reach: float, other: "Patch") -> bool:
        """Whether their boxes are."""
        pairs = zip(self.box, other.box, strict=True)
        return all(ours.start - reach <= theirs.stop and theirs.start - reach <= ours.stop for ours, theirs in pairs)

    def joined(self, other: "Patch") -> "Patch":
        pixels = np.concatenate([self.pixels, other.pixels])
        (top, left), (bottom, right) = pixels.min(axis=0).tolist(), (pixels.max(axis=0) + 1).tolist()
        mask = np.zeros((bottom - top, right - left), bool)
        mask[tuple((pixels - (top, left)).T)] = True
        return Patch((slice(top, bottom), slice(left, right)), mask)

    def tightened(self) -> "Patch":
        """The same pixels in the smallest box."""
        inner = bounds(self.mask)
        return Patch(shifted(inner, self.box), self.mask[inner])

    def widened(self, margin: int, shape: Shape) -> "Patch":
        """The same pixels in a larger box."""
        box = widened(self.box, margin, shape)
        sides = [(old.start - new.start, new.stop - old.stop) for old, new in zip(self.box, box, strict=True)]
        return Patch(box, np.pad(self.mask, sides))


def widened(box: Box, margin: int, shape: Shape) -> Box:
    down, across = box
    return (
        slice(max(down.start - margin, 0), min(down.stop + margin, shape[0])),
        slice(max(across.start - margin, 0), min(across.stop + margin, shape[1])),
    )


def shifted(inner: Box, outer: Box) -> Box:
    """From a box within another to its place in the whole."""
    (down, across), top, left = inner, outer[0].start, outer[1].start
    return slice(top + down.start, top + down.stop), slice(left + across.start, left + across.stop)


def area_of(mask: Mask) -> int:
    return int(np.count_nonzero(mask))


def bounds(mask: Mask) -> Box:
    rows, cols = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(cols[0]), int(cols[-1]) + 1)


def slices_of(labels: Array) -> list[tuple[slice, ...]]:
    """Around each label, from 1. No number may be skipped."""
    return [box for box in ndimage.find_objects(labels) if box]


def components(mask: Mask, *, diagonal: bool = True) -> tuple[Array, Array]:
    """Each pixel's label, from 1, and each component's top, left, bottom and right."""
    labels, _ = ndimage.label(mask, EIGHT_WAYS if diagonal else None)
    boxes = [(down.start, across.start, down.stop, across.stop) for down, across in slices_of(labels)]
    return labels, np.array(boxes, int).reshape(-1, 4)


def sizes_of(corners: Array) -> Array:
    sizes: Array = corners[:, 2:] - corners[:, :2]
    return sizes


def pixels_of(labels: Array, chosen: Mask) -> Mask:
    """The mask of the chosen components."""
    mask: Mask = np.append(False, chosen).take(labels)
    return mask


def patches(labels: Array, corners: Array, chosen: Mask | None = None) -> Iterator[Patch]:
    for index in range(len(corners)) if chosen is None else np.flatnonzero(chosen).tolist():
        top, left, bottom, right = corners[index].tolist()
        box = slice(top, bottom), slice(left, right)
        yield Patch(box, labels[box] == index + 1)


def running(values: Array, reach: int, extreme: np.ufunc, axes: tuple[int, ...] = (0, 1)) -> Array:
    """The maximum or minimum within `reach`. On bytes, doubling the window is much quicker than SciPy's filters."""
    for axis in axes if reach else ():
        sides = [(reach * (each == axis),) * 2 for each in range(values.ndim)]
        lines, width = np.pad(values, sides, "edge").swapaxes(0, axis), 1
        while step := min(width, 2 * reach + 1 - width):
            lines, width = extreme(lines[:-step], lines[step:]), width + step
        values = lines.swapaxes(0, axis)
    return values


def spread(values: Array, reach: int) -> Array:
    """Grown by a square."""
    return running(values, reach, np.maximum)


def shrunk(values: Array, reach: int) -> Array:
    return running(values, reach, np.minimum)


def closed(values: Array, reach: int) -> Array:
    """With its gaps filled, up to twice `reach` wide."""
    return shrunk(spread(values, reach), reach)


def pooled(mask: Mask, factor: int) -> Mask:
    """Smaller by the factor, and true where any of a square's pixels is."""
    padded = np.pad(mask, [(0, -side % factor) for side in mask.shape])
    rows = np.logical_or.reduce([padded[first::factor] for first in range(factor)])
    return np.asarray(np.logical_or.reduce([rows[:, first::factor] for first in range(factor)]))


def enlarged(values: Array, factor: int, shape: Shape) -> Array:
    return values.repeat(factor, axis=1).repeat(factor, axis=0)[: shape[0], : shape[1]]


def beside(mask: Mask) -> Mask:
    """The mask and its four neighbours."""
    grown = mask.copy()
    grown[1:] |= mask[:-1]
    grown[:-1] |= mask[1:]
    grown[:, 1:] |= mask[:, :-1]
    grown[:, :-1] |= mask[:, 1:]
    return grown


def depth(mask: Mask) -> Array:
    """Each pixel's distance to the nearest one outside the mask."""
    return np.asarray(ndimage.distance_transform_edt(mask))
