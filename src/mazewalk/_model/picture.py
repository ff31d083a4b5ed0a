"""The picture that a maze was read from, to draw its path over and to find places in."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .._support.types import Array, Cell, Mask, Shape

DOOR = "the door"


class Page(NamedTuple):
    """Enough to decode the picture again."""

    file: bytes
    paper: str  # the colour that shows where it is transparent
    number: int = 0  # in a PDF, from 0


class Landmark(NamedTuple):
    """A door or a mark, in pixels."""

    name: str
    centre: Cell
    radius: float
    cell: Cell  # the floor that it stands for


class Lattice(NamedTuple):
    """Where a grid's cells lie in a picture that may be tilted, or seen at a slant."""

    warp: Array  # 3x3, from (row, col) on the flattened maze to the same in the picture
    rows: Array  # the edges of the cells on the flattened maze
    cols: Array

    def pixels_of(self, cells: Array) -> Array:
        """The cells' centres, where (0, 0) is the picture's corner."""
        middles = [(edges[at] + edges[at + 1]) / 2 for edges, at in zip((self.rows, self.cols), cells.T, strict=True)]
        return warped(np.column_stack(middles), self.warp)

    def cells_at(self, pixels: Array) -> Array:
        """A pixel beyond the maze gives -1, or one more than the last cell."""
        down, across = warped(pixels + 0.5, np.linalg.inv(self.warp)).T
        return np.column_stack([np.searchsorted(self.rows, down) - 1, np.searchsorted(self.cols, across) - 1])


class Picture(NamedTuple):
    page: Page
    corridor: float  # its usual width, in pixels
    box: tuple[int, int, int, int]  # the maze's top, left, bottom and right
    landmarks: tuple[Landmark, ...] = ()
    lattice: Lattice | None = None  # if the maze's cells are not the pixels
    outside: Callable[[], Mask] | None = None  # makes a mask of what lies beyond the maze's outline

    def outside_mask(self, shape: Shape) -> Mask:
        mask = self.outside() if self.outside else np.zeros(shape, bool)
        top, left, bottom, right = self.box
        mask[:top] = mask[bottom:] = mask[:, :left] = mask[:, right:] = True
        return mask


def warped(points: Array, warp: Array) -> Array:
    moved = points @ warp[:, :2].T + warp[:, 2]
    return np.asarray(moved[:, :2] / moved[:, 2:])
