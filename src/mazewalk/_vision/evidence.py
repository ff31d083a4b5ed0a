"""How much a view looks like a maze."""

import math
from typing import NamedTuple

import numpy as np

from .._support.types import Array, Cell, Cells, Mask
from .ends import CONVINCING
from .floor import LEAST_REACH, Floor
from .masks import Patch, area_of, beside, components, shrunk, sizes_of, spread, widened
from .view import View

_OPEN_OUTLINE = 0.4  # the share of doors at which an outline is worth nothing
_LEAST_FLOOR = 0.4  # of the figure; walls are rarely much thicker than corridors
_WEIGHTS = {
    "walled": 2,
    "ends": 2.5,
    "given": 4,
    "joined": 3,
    "roomy": 4,
    "whole": 1.5,
    "even": 1.5,
    "attached": 1,
    "nested": 2.5,
    "cover": 1.5,
}
NO_OUTLINE = 0.25  # as a value of `walled`
_NEAR_THE_FLOOR = 0.5  # what a given end is worth if it is just off the floor
_MOST_OF = 0.8
_UNKNOWN = 0.5  # where there is nothing to measure
_LEAST_JOINED, _LEAST_WALLED, _LEAST_WHOLE, _LEAST_EVEN = 0.5, 0.6, 0.45, 0.65


class Evidence(NamedTuple):
    """Each is from 0 to 1, and more is better."""

    walled: float  # it has an outline that is mostly wall
    ends: float  # how plainly it shows a start and a goal
    given: float  # any ends that the user gave lie on its floor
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

    def is_as_good_as(self, other: "Evidence", slack: float) -> bool:
        """For another view of the same maze, and not of a part of it."""
        return self.is_a_maze and self.joined > other.joined - slack and self.cover > _MOST_OF * other.cover

    @property
    def convinces(self) -> bool:
        return self.is_a_maze and self.ends >= CONVINCING and self.given > 0


def weigh(view: View, picture_size: int, given_ends: Cells) -> Evidence:
    figure = np.ones_like(view.ink) if view.outline is None else ~view.outline.outside
    floor, ends = Floor(view.ink, figure), view.ends
    reached = {int(floor.regions[cell]) for cell in (*ends.start.cells[:1], *ends.goal.cells[:1])}
    joined = floor.shares[list(reached)].sum() if ends.settled == 2 else floor.shares.max()
    own, reach = view.ink & figure, int(view.widths.wall) + 1
    labels, corners = components(own)
    pieces = np.count_nonzero(sizes_of(corners).max(axis=1, initial=0) > view.widths.corridor / 3)
    area = np.count_nonzero(figure)
    is_bounded = view.outline is not None or ends.settled == 2  # between two marks, the picture's edge will do
    return Evidence(
        walled=NO_OUTLINE if view.outline is None else max(0, 1 - view.outline.open_share / _OPEN_OUTLINE),
        ends=ends.strength,
        given=float(np.mean([_agreement(view, floor, cell) for cell in given_ends] or [1])),
        joined=float(joined),
        roomy=min(1, np.count_nonzero(floor.regions) / area / _LEAST_FLOOR),
        whole=1 / (1 + math.log10(max(pieces / 2, 1))),
        even=1 - area_of(spread(shrunk(own, reach), reach)) / max(area_of(own), 1),
        attached=_attached(labels, figure) if is_bounded else _UNKNOWN,
        nested=_nested(view),
        cover=math.sqrt(area / picture_size) if is_bounded else _UNKNOWN,
    )


def _agreement(view: View, floor: Floor, given: Cell) -> float:
    """The nearer to much of the floor, the better. A mark counts as floor."""
    row, col = np.subtract(given, view.origin).tolist()
    at, corridor = Patch.at((row, col)), view.widths.corridor
    if any(mark.patch.is_within(0, at) for mark in view.marks.values()):
        return 1
    box = widened(at.box, int(corridor), view.ink.shape)
    if min(side.stop - side.start for side in box) <= 0:
        return 0
    near = Patch(box, floor.shares[floor.regions[box]] > LEAST_REACH).pixels
    apart = np.hypot(*(near - (row, col)).T).min(initial=corridor)
    is_at_door = any(math.dist(door, (row, col)) < corridor for door in view.doors)
    return 1 if apart == 0 or is_at_door else float(_NEAR_THE_FLOOR * (1 - apart / corridor))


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
