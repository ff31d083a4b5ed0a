"""The pieces of a view's floor."""

import numpy as np
from scipy import ndimage

from .._support.types import Cell, Mask
from .masks import Patch, beside, spread

LEAST_REACH = 0.04  # of the floor; a notch or a closed ring leads to less


class Floor:
    def __init__(self, ink: Mask, figure: Mask) -> None:
        is_floor = figure & ~ink
        self.regions, count = ndimage.label(is_floor)
        # By length of wall and not by area, so that one large closed space does not count for much.
        lengths = np.bincount(self.regions[beside(ink) & is_floor], minlength=count + 1)
        self.shares = lengths / max(int(lengths.sum()), 1)

    def reach(self, cell: Cell, patch: Patch | None = None) -> float:
        """The share of the floor that can be reached from a cell, or from beside a mark that may still be ink."""
        if patch is None:
            return float(self.shares[self.regions[cell]])
        box, own = patch.widened(2, self.regions.shape)
        return float(self.shares[self.regions[box][spread(own, 2)]].max())
