"""Looks for the signs of a misreading, and mends cracks in the walls."""

import math
from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from .._support.types import Array, Cell
from .cleaning import cracks
from .doubts import Doubt
from .evidence import Evidence
from .masks import widened
from .settings import Search
from .view import View

_OTHER_LENGTH = 0.15  # two paths that differ by more take different corridors
_SAME_END = 2  # corridors
_LARGEST_CHECKED = 9_000_000  # pixels
_MOSTLY_JOINED = 0.75
_SHORTEST_PATH = 4  # corridors
NO_PATH = Doubt("There is no path between the ends that were guessed from the picture.", is_about_ends=True)


def checked(
    view: View, evidence: Evidence, rivals: list[View], search: Search, *, may_mend: bool
) -> tuple[View, list[Doubt]]:
    doubts = [view.ends.doubt] if view.ends.doubt else []
    if view.outline is None or view.ink.size > _LARGEST_CHECKED:
        return view, doubts + [NO_PATH] * (view.ends.settled == 2 and not has_path(view, search))
    mended = _mended(view)
    if view.ends.settled < 2:
        return mended if may_mend else view, doubts
    path = _path(view, search)
    mended_path = _path(mended, search) if path is not None and mended.ink[tuple(path.T)].any() else path
    if path is not None and not _agree(path, mended_path) and (mended_path is None or not may_mend):
        # In a drawing, several narrow gaps are the doors between wide rooms.
        if (places := list(_squeezes(path, mended))) and (may_mend or len(places) == 1):
            doubts.append(
                Doubt("The path squeezes through a gap at {place} that is far narrower than the corridors.", places[0])
            )
        may_mend = False
    if may_mend:
        view, path = mended, mended_path
    if path is None:
        doubts.append(_of_no_path(evidence))
    elif len(path) < _SHORTEST_PATH * view.widths.corridor < max(view.ink.shape) / 4:
        doubts.append(Doubt("The start and the goal are side by side.", is_about_ends=True))
    if may_mend and all(doubt.is_about_ends for doubt in doubts) and not evidence.is_clean:
        doubts.append(Doubt("The walls that were found are broken or blotted."))
    if not doubts and any(_disagrees(rival, view, path, search) for rival in rivals):
        doubts.append(Doubt("Some lines are so faint that they may or may not be walls, and that changes the answer."))
    return view, doubts


def _squeezes(path: Array, mended: View) -> Iterator[Cell]:
    """Where a path goes through a crack that it could not simply have gone round."""
    walls = mended.walls
    open_at = np.flatnonzero(~walls[tuple(path.T)])
    jumps = np.flatnonzero(np.diff(open_at) > 1)
    for before, after in zip(open_at[jumps].tolist(), open_at[jumps + 1].tolist(), strict=True):
        crossing = path[before : after + 1]
        (top, left), (bottom, right) = crossing.min(axis=0), crossing.max(axis=0) + 1
        box = widened((slice(top, bottom), slice(left, right)), int(mended.widths.corridor / 3), walls.shape)
        regions, _ = ndimage.label(~walls[box])
        first, last = regions[tuple((crossing[[0, -1]] - (box[0].start, box[1].start)).T)]
        if first != last:
            row, col = crossing[len(crossing) // 2].tolist()
            yield row, col


def has_path(view: View, search: Search) -> bool:
    return _path(view, search) is not None


def _mended(view: View) -> View:
    """What is left of a mark's outline has cracks too, and they stay open."""
    filled = cracks(view.ink, view.widths)
    for end in (view.ends.start, view.ends.goal):
        for mark in end.marks:
            filled[widened(mark.patch.box, max(int(view.widths.wall) + 2, mark.patch.length // 2), filled.shape)] = (
                False
            )
        for cell in end.cells:
            filled[cell] = False
    return view._replace(ink=view.ink | filled)


def _path(view: View, search: Search) -> Array | None:
    walls, start, goal = view.walls, view.ends.start.cells[0], view.ends.goal.cells[0]
    return None if walls[start] or walls[goal] else search(walls, start, goal)


def _agree(first: Array | None, second: Array | None) -> bool:
    if first is None or second is None:
        return first is second
    return abs(len(first) - len(second)) <= _OTHER_LENGTH * len(first)


def _of_no_path(evidence: Evidence) -> Doubt:
    if evidence.joined < _MOSTLY_JOINED:
        return Doubt("Much of the floor is cut off from both ends, so lines may have been taken for walls.")
    return NO_PATH


def _disagrees(rival: View, view: View, path: Array | None, search: Search) -> bool:
    """Each view lifts the marks in its own way, so round them ours is used."""
    ours, theirs = (
        sorted(np.add(end.cells[0], each.origin).tolist() for end in (each.ends.start, each.ends.goal))
        for each in (view, rival)
    )
    if min(max(map(math.dist, ours, order)) for order in (theirs, theirs[::-1])) > _SAME_END * view.widths.corridor:
        return True
    if rival.ink.shape == view.ink.shape:
        ink = _mended(rival).ink
        for mark in (*view.ends.start.marks, *view.ends.goal.marks):
            box = widened(mark.patch.box, mark.patch.length // 2, ink.shape)
            ink[box] = view.ink[box]
        rival = view._replace(ink=ink)
    return not _agree(path, _path(rival, search))
