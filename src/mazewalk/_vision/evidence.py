"""How much a view looks like a maze."""

import math
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from .._support.types import Array, Cell, Mask
from .masks import area_of, beside, components, shrunk, sizes_of, spread
from .view import View

_OPEN_OUTLINE = 0.4  # the share of doors at which an outline is worth nothing
_LEAST_FLOOR = 0.4  # of the figure; walls are rarely much thicker than corridors
_WEIGHTS = {
    "walled": 2,
    "ends": 2,
    "joined": 3,
    "roomy": 4,
    "whole": 1.5,
    "even": 1.5,
    "attached": 1,
    "nested": 2.5,
    "cover": 1.5,
}
NO_OUTLINE = 0.25  # as a value of `walled`
_DOUBTED = 0.6
_TINY_REGION = 2  # rooms
_UNKNOWN = 0.5  # where there is nothing to measure
_LEAST_JOINED, _LEAST_WALLED, _LEAST_WHOLE, _LEAST_EVEN = 0.5, 0.6, 0.45, 0.65


class Evidence(NamedTuple):
    """Each is from 0 to 1, and more is better."""

    walled: float  # it has an outline that is mostly wall
    ends: float  # it has a start and a goal, beyond doubt
    joined: float  # the share of the walls that can be reached from an end
    roomy: float  # it has enough floor
    whole: float  # the walls are in few pieces, as they are when none has been lost
    even: float  # the walls are of one thickness, with no blots
    attached: float  # the share of the walls that join the outer wall
    nested: float  # among walls as thick as the corridors, the marks have walls round them
    cover: float  # the share of the picture's side that it spans

    @property
    def score(self) -> float:
        return sum(weight * getattr(self, name) for name, weight in _WEIGHTS.items())

    @property
    def is_a_maze(self) -> bool:
        return self.walled > _LEAST_WALLED and self.joined > _LEAST_JOINED

    @property
    def is_clean(self) -> bool:
        return self.walled > _LEAST_WALLED and self.whole > _LEAST_WHOLE and self.even > _LEAST_EVEN

    @property
    def convinces(self) -> bool:
        return self.is_a_maze and self.ends == 1


def weigh(view: View, picture_size: int) -> Evidence:
    floor, ends = ~view.walls, view.ends
    figure = np.ones_like(floor) if view.outline is None else ~view.outline.outside
    regions, _ = ndimage.label(floor)
    # By length of wall and not by area, so that one large closed space does not count for much.
    lengths = np.bincount(regions[beside(view.ink) & floor], minlength=int(regions.max()) + 1)
    reached = {int(regions[cell]) for cell in (*ends.start.cells[:1], *ends.goal.cells[:1])}
    in_one_piece = int(lengths[list(reached)].sum() if ends.settled == 2 else lengths.max())
    joined = in_one_piece / max(int(lengths.sum()), 1)
    own, reach = view.ink & figure, int(view.widths.wall) + 1
    labels, corners = components(own)
    pieces = np.count_nonzero(sizes_of(corners).max(axis=1, initial=0) > view.widths.corridor / 3)
    area = np.count_nonzero(figure)
    return Evidence(
        walled=NO_OUTLINE if view.outline is None else max(0, 1 - view.outline.open_share / _OPEN_OUTLINE),
        ends=ends.settled / 2 * (_DOUBTED if ends.doubt or shut_in(view, regions) else 1),
        joined=float(joined),
        roomy=min(1, np.count_nonzero(floor) / area / _LEAST_FLOOR),
        whole=1 / (1 + math.log10(max(pieces / 2, 1))),
        even=1 - area_of(spread(shrunk(own, reach), reach)) / max(area_of(own), 1),
        attached=_UNKNOWN if view.outline is None else _attached(labels, figure),
        nested=_nested(view),
        cover=_UNKNOWN if view.outline is None else math.sqrt(area / picture_size),
    )


def shut_in(view: View, regions: Array) -> dict[str, Cell]:
    """The ends, by name, that lie apart from the other in a tiny region."""
    ends = {name: end.cells[0] for name, end in (("start", view.ends.start), ("goal", view.ends.goal)) if end.cells}
    if len({regions[cell] for cell in ends.values()}) < 2:
        return {}
    tiny = _TINY_REGION * view.widths.corridor**2
    return {name: cell for name, cell in ends.items() if area_of(regions == regions[cell]) < tiny}


def _attached(labels: Array, figure: Mask) -> float:
    rim = beside(~np.pad(figure, 1))[1:-1, 1:-1]
    areas = np.bincount(labels.ravel())[1:]
    return float(areas[np.unique(labels[rim & (labels > 0)]) - 1].sum() / max(areas.sum(), 1))


def _nested(view: View) -> float:
    """If walls and floor were mistaken for each other, a mark would stand at the tip of a wall."""
    marks = (*view.ends.start.marks, *view.ends.goal.marks)
    if not marks or not view.widths.are_alike:
        return _UNKNOWN
    cell, walls, shares = int(min(view.widths)), view.walls, []
    for mark in marks:
        box, own = mark.patch.widened(cell, walls.shape)
        shares.append(walls[box][~own].mean() if not own.all() else _UNKNOWN)
    return float(np.mean(shares))
