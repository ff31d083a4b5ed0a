"""The two lengths that all else is measured by."""

from typing import NamedTuple

import numpy as np

from .._support.types import Mask

_SHORTER_RUNS = 0.3  # a percentile; the longer runs go along a wall or corridor, not across it
_SAMPLE_LINES = 300
_ALIKE = 0.6


class Widths(NamedTuple):
    wall: float
    corridor: float

    @property
    def are_thin(self) -> bool:
        return self.wall <= _ALIKE * self.corridor

    @property
    def are_alike(self) -> bool:
        """As in a maze of whole cells."""
        return min(self) > _ALIKE * max(self)


def widths_of(ink: Mask) -> Widths:
    return Widths(typical_run(ink), typical_run(~ink))


def typical_run(mask: Mask) -> float:
    """The length of the shorter runs of true cells, across and down: a wall's thickness or a corridor's width."""
    lengths = []
    for lines in (mask, mask.T):
        sampled = lines[:: len(lines) // _SAMPLE_LINES | 1]
        row, edge = np.nonzero(sampled[:, 1:] != sampled[:, :-1])
        enclosed = (row[1:] == row[:-1]) & sampled[row[:-1], edge[:-1] + 1]
        lengths.append(np.diff(edge)[enclosed])
    runs = np.concatenate(lengths)
    return float(np.quantile(runs, _SHORTER_RUNS)) if len(runs) else float(max(mask.shape))
