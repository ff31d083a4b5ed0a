"""Chooses the start and the goal among the marks and the doors."""

import math
from functools import partial
from typing import NamedTuple

from .._support.types import Cell, Cells
from .._support.wording import count_text
from .doubts import Doubt
from .marks import Mark

_USUAL_COLOURS = ("green", "red", "blue")  # these are taken first
_START_TO_GOAL = ("green", "yellow", "orange", "cyan", "purple", "red", "blue")
_AT_A_DOOR = 1.2  # corridors beyond the mark itself
_ALIKE, _UNLIKE = 1.6, 3.2  # two marks that differ less in size are a pair, and two that differ more may not be
_LARGER = 1.8  # than any third, in area, if the two largest are to be the pair


class Spot(NamedTuple):
    cells: Cells = ()
    why: str = ""
    marks: tuple[Mark, ...] = ()  # that stand there


class Sign(NamedTuple):
    """A mark in the margin, beside a door."""

    door: Cell
    mark: Mark
    pointing: int  # 1 into the maze, -1 out of it, or 0


class Clues(NamedTuple):
    doors: Cells
    inner: dict[Cell, Mark]  # by the floor pixel that stands for it
    signs: list[Sign]
    centre: Cell | None  # of a round maze
    corridor: float
    is_freehand: bool = False  # so that a gap in the outer wall may be an accident

    def doors_clear_of(self, spot: Spot) -> Cells:
        reach = _AT_A_DOOR * self.corridor + max((mark.patch.length for mark in spot.marks), default=0) / 2
        return tuple(door for door in self.doors if all(math.dist(door, cell) > reach for cell in spot.cells))


class Ends(NamedTuple):
    start: Spot = Spot()
    goal: Spot = Spot()
    doubt: Doubt | None = None
    is_inwards: bool = False  # from the only door to a place that may just as well be the start

    @property
    def settled(self) -> int:
        """How many of the two."""
        return bool(self.start.cells) + bool(self.goal.cells)


def choose_ends(clues: Clues) -> Ends:
    return _by_colour(clues) or _by_ink(clues) or _by_doors(clues) or Ends()


def _by_colour(clues: Clues) -> Ends | None:
    spots = _coloured_spots(clues)
    if len(clues.doors) == 2 and not spots.keys() & set(_USUAL_COLOURS) and len(spots) != 2:
        return None  # they are prizes or ornaments
    chosen = sorted(list(spots)[:2], key=_START_TO_GOAL.index)
    if len(chosen) == 1:
        return _from_one_colour(clues, spots[chosen[0]], is_start=chosen == ["green"])
    if not chosen:
        return None
    start, goal = spots[chosen[0]], spots[chosen[1]]
    count = sum(len(spot.marks) for spot in spots.values())
    is_crowded = count > len(start.marks) + len(goal.marks) or len(start.cells) + len(goal.cells) > 2
    return Ends(start, goal, _doubt(f"The maze has {count} coloured marks.") if is_crowded else None)


def _coloured_spots(clues: Clues) -> dict[str, Spot]:
    """By colour, with the likeliest first. A mark inside the maze counts for more than one in the margin."""
    colours = sorted(_START_TO_GOAL, key=lambda colour: (*_USUAL_COLOURS, colour).index(colour))
    spots = {}
    for colour in colours:
        if marks := {cell: mark for cell, mark in sorted(clues.inner.items()) if mark.colour == colour}:
            noun = next(iter(marks.values())).noun
            spots[colour] = Spot(tuple(marks), f"the {noun}{'s' * (len(marks) > 1)}", tuple(marks.values()))
    for colour in colours:
        free = set(clues.doors).intersection(*map(clues.doors_clear_of, spots.values()))
        doors = {sign.door for sign in clues.signs if sign.mark.colour == colour}
        is_arrowed = len(clues.doors) == 2 and colour not in _USUAL_COLOURS
        if colour not in spots and len(spots) < 2 and len(doors) == 1 and doors <= free and not is_arrowed:
            spots[colour] = Spot(tuple(doors), f"the gap nearest the {colour} mark")
    if not any(spot.marks for spot in spots.values()) and any(sign.pointing for sign in clues.signs):
        return {}  # an arrow tells the direction better than a colour does
    return spots


def _from_one_colour(clues: Clues, spot: Spot, *, is_start: bool) -> Ends:
    free, in_ink, doubt = clues.doors_clear_of(spot), _in_ink(clues), None
    if len(spot.cells) == 2 and len(free) != 1:
        return _pair(dict(zip(spot.cells, spot.marks, strict=True)), clues)
    if free:
        other = Spot(free, f"{'a gap' if len(free) == 1 else 'gaps'} in the outer wall")
    else:
        other = _inner_end(clues, in_ink)
    if len(free) > 1 or len(spot.cells) > 1:
        counts = count_text(len(spot.marks), "coloured mark"), count_text(len(clues.doors), "door")
        doubt = _doubt(f"The maze has {counts[0]} and {counts[1]}.")
    return Ends(spot, other, doubt) if is_start else Ends(other, spot, doubt)


def _by_ink(clues: Clues) -> Ends | None:
    marks = _in_ink(clues)
    if len(marks) != 2:
        return None
    ends = _pair(marks, clues)
    lengths = sorted(mark.patch.length for mark in marks.values())
    are_dots = all(mark.is_dot for mark in marks.values())
    are_alike = lengths[1] < _ALIKE * lengths[0]
    if len(clues.doors) != 2:
        is_odd = lengths[1] > _UNLIKE * lengths[0]
        return ends._replace(doubt=_doubt("The maze's two marks are not alike.")) if is_odd else ends
    stand_at_doors = not set(clues.doors_clear_of(ends.start)) & set(clues.doors_clear_of(ends.goal))
    if stand_at_doors or not are_alike:
        return None
    by_doors = _by_doors(clues)
    return ends if are_dots or clues.is_freehand or by_doors is None else by_doors._replace(doubt=ends.doubt)


def _in_ink(clues: Clues) -> dict[Cell, Mark]:
    """All of them; or the two that are by far the largest, or the only two dots."""
    ranked = sorted((item for item in clues.inner.items() if not item[1].colour), key=lambda item: -item[1].patch.area)
    if len(ranked) > 2 and ranked[1][1].patch.area > _LARGER * ranked[2][1].patch.area:
        return dict(ranked[:2])
    dots = [item for item in ranked if item[1].is_dot]
    return dict(dots if len(dots) == 2 else ranked)


def _pair(marks: dict[Cell, Mark], clues: Clues) -> Ends:
    start, goal = (
        Spot((cell,), f"the {which} {marks[cell].noun}", (marks[cell],))
        for cell, which in zip(sorted(marks), ("first", "second"), strict=True)
    )
    free = set(clues.doors_clear_of(start)) & set(clues.doors_clear_of(goal))
    return Ends(start, goal, _doubt("The maze has two marks, and also two doors.") if len(free) == 2 else None)


def _by_doors(clues: Clues) -> Ends | None:
    pointing = {sign.door: sign.pointing for sign in clues.signs if sign.pointing}
    coloured = {sign.door for sign in clues.signs if sign.mark.colour}
    if len(clues.doors) == 1:
        door, inner = Spot(clues.doors, "the gap in the outline"), _inner_end(clues, _in_ink(clues))
        if not inner.cells or not clues.doors_clear_of(inner):
            return None
        return Ends(inner, door) if pointing.get(clues.doors[0], 0) < 0 else Ends(door, inner, is_inwards=True)
    doors = next((sorted(each) for each in (clues.doors, pointing, coloured) if len(each) == 2), None)
    if doors is None:
        return None
    first, second = (pointing.get(door, 0) for door in doors)
    if first == second:
        return Ends(
            Spot((doors[0],), "the first gap in the outline"), Spot((doors[1],), "the second gap in the outline")
        )
    start, goal = doors if first > second else doors[::-1]
    return Ends(Spot((start,), "the way in, by the arrows"), Spot((goal,), "the way out, by the arrows"))


def _inner_end(clues: Clues, in_ink: dict[Cell, Mark]) -> Spot:
    if len(in_ink) == 1:
        ((cell, mark),) = in_ink.items()
        if clues.doors_clear_of(spot := Spot((cell,), f"the {mark.noun}", (mark,))) == clues.doors:
            return spot
    return Spot((clues.centre,), "the centre") if clues.centre and len(clues.doors) == 1 else Spot()


def _doubt(cause: str) -> Doubt:
    return Doubt(f"{cause} The ends are a guess.", is_about_ends=True)


def nearest(cells: Cells, place: Cell) -> Cell:
    return min(cells, key=partial(math.dist, place))
