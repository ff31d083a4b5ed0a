"""Chooses the start and the goal: every door and mark gets points, and the pair with the most is taken."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import NamedTuple

from .._support.types import Cell, Cells
from .._support.wording import count_text
from .doubts import Doubt
from .floor import LEAST_REACH
from .marks import Mark

_USUAL_COLOURS = ("green", "red", "blue")
_TOWARDS_GOAL = {"green": -1, "": 0, "yellow": 1, "orange": 2, "cyan": 3, "purple": 4, "red": 5, "blue": 6}
_AT_A_DOOR = 1.2  # corridors beyond the mark itself
_BESIDE = 2  # corridors
_FULL_SIZE = 0.45  # corridors; a smaller mark has fewer points
_ALIKE, _UNLIKE = 1.6, 3.2  # the lengths of two marks differ by less than the first, or by more than the second
_COMPARABLE = 1.8  # in area
_MOST_MARKS, _MOST_PLACES = 8, 12  # more marks in ink are a texture

# The points of a place. If more than two are alike, they share those of two.
_USUAL_COLOUR, _DOOR, _OTHER_COLOUR, _INK_DOT, _INK_MARK, _CENTRE = 6, 4, 3.2, 2.5, 2, 1.2
_ONE_OF_TWO, _ALL_OF_A_COLOUR, _SHUT_IN = 0.58, 0.75, 0.4  # factors
_SIGN, _COLOURED_SIGN = 1.5, 2.5  # more for a door with a word or an arrow, or with a usual colour
# More for a pair that belongs together.
_TWO_COLOURS, _ONE_COLOUR, _TWO_IN_INK, _TWO_DOORS = 4, 2, 3.9, 0.5
_DOUBTFUL, _SURE, _CLEAR_LEAD, _TIE = 5, 16, 1, 0.1  # a pair's points, and its lead over the next
CONVINCING, _DOUBTED = 0.7, 0.4  # as values of `Ends.strength`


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
    reach: dict[Cell, float]  # the share of the floor that each door and mark leads to
    corridor: float
    centre: Callable[[Cell], Cell | None]  # if the maze leads there from this door

    def doors_clear_of(self, spot: Spot) -> Cells:
        reach = _AT_A_DOOR * self.corridor + max((mark.patch.length for mark in spot.marks), default=0) / 2
        return tuple(door for door in self.doors if all(math.dist(door, cell) > reach for cell in spot.cells))

    def leads_in(self, cell: Cell) -> bool:
        return self.reach.get(cell, 1) > LEAST_REACH


class Ends(NamedTuple):
    start: Spot = Spot()
    goal: Spot = Spot()
    doubt: Doubt | None = None
    is_inwards: bool = False  # from the only door to a place that may just as well be the start
    strength: float = 0  # from 0 to 1

    @property
    def settled(self) -> int:
        """How many of the two."""
        return bool(self.start.cells) + bool(self.goal.cells)


class _Place(NamedTuple):
    spot: Spot
    points: float
    colour: str = ""  # of its mark, or of its door's sign
    is_door: bool = False
    pointing: int = 0

    @property
    def order(self) -> tuple[object, ...]:
        """The start comes first. An arrow tells the direction better than a colour does."""
        return -self.pointing, _TOWARDS_GOAL[self.colour], not self.is_door, self.spot.cells


def choose_ends(clues: Clues) -> Ends:
    places = sorted(_places(clues), key=lambda place: -place.points)[:_MOST_PLACES]
    pairs = [
        (first.points + second.points + _together(first, second, clues.corridor), first, second)
        for first, second in combinations(places, 2)
        if set(first.spot.cells).isdisjoint(second.spot.cells)
    ]
    if not pairs:
        return _alone(places[0]) if places else Ends()
    (points, *pair), *others = sorted(pairs, key=lambda pair: -pair[0])
    lead = points - (others[0][0] if others else 0)
    if lead < _TIE and not any(place.colour for place in pair):
        return Ends()
    ends = _named(*sorted(pair, key=lambda place: place.order))
    if cause := _cause_for_doubt(ends, clues, is_clear=lead >= _CLEAR_LEAD and points > _DOUBTFUL):
        return ends._replace(doubt=cause, strength=_DOUBTED * min(points / _DOUBTFUL, 1))
    return ends._replace(strength=CONVINCING + (1 - CONVINCING) * min((points - _DOUBTFUL) / (_SURE - _DOUBTFUL), 1))


def _cause_for_doubt(ends: Ends, clues: Clues, *, is_clear: bool) -> Doubt | None:
    for name, spot in (("start", ends.start), ("goal", ends.goal)):
        if not any(map(clues.leads_in, spot.cells)):
            return Doubt(f"The {name} {{place}} is shut in a tiny space.", spot.cells[0], is_about_ends=True)
    if is_clear and len(ends.start.cells + ends.goal.cells) == 2:
        return None
    counts = count_text(len(clues.inner), "mark"), count_text(len(clues.doors), "door")
    return Doubt(f"The maze has {counts[0]} and {counts[1]}. The ends are a guess.", is_about_ends=True)


def _places(clues: Clues) -> list[_Place]:
    def weighed(place: _Place) -> _Place:
        return place._replace(points=place.points * (1 if any(map(clues.leads_in, place.spot.cells)) else _SHUT_IN))

    # A coloured mark at a door takes its place. One in ink is as likely to be its sign.
    coloured = list(map(weighed, _coloured(clues)))
    free = set(clues.doors).intersection(*(clues.doors_clear_of(place.spot) for place in coloured))
    doors = list(map(weighed, _doors(clues, sorted(free))))
    in_ink = list(map(weighed, _in_ink(clues)))
    if len(doors) > 1 or len(in_ink) < 2:
        in_ink = [place for place in in_ink if clues.doors_clear_of(place.spot) == clues.doors]
    ways_in = list(filter(clues.leads_in, clues.doors))
    centre = clues.centre(ways_in[0]) if len(ways_in) == 1 else None
    places = coloured + doors + in_ink
    if centre and all(math.dist(centre, place.spot.cells[0]) > _BESIDE * clues.corridor for place in places):
        places.append(_Place(Spot((centre,), "the centre"), _CENTRE))
    return places


def _coloured(clues: Clues) -> Iterator[_Place]:
    for colour in filter(None, _TOWARDS_GOAL):
        marks = {cell: mark for cell, mark in sorted(clues.inner.items()) if mark.colour == colour}
        size = max((mark.patch.length for mark in marks.values()), default=0) / (_FULL_SIZE * clues.corridor)
        points = (_USUAL_COLOUR if colour in _USUAL_COLOURS else _OTHER_COLOUR) * min(max(size, 0.5), 1)
        if len(marks) > 1:
            spot = Spot(tuple(marks), f"the {marks[min(marks)].noun}s", tuple(marks.values()))
            yield _Place(spot, points * _ALL_OF_A_COLOUR, colour)
        for cell, mark in marks.items() if len(marks) <= 2 else ():
            yield _Place(Spot((cell,), f"the {mark.noun}", (mark,)), points * _ONE_OF_TWO ** (len(marks) - 1), colour)


def _in_ink(clues: Clues) -> Iterator[_Place]:
    marks = {cell: mark for cell, mark in clues.inner.items() if not mark.colour}
    for cell, mark in marks.items():
        like = sum(it.patch.area * _COMPARABLE > mark.patch.area and it.is_dot >= mark.is_dot for it in marks.values())
        points = (_INK_DOT if mark.is_dot else _INK_MARK) * min(2 / like, _MOST_MARKS / len(marks), 1)
        yield _Place(Spot((cell,), f"the {mark.noun}", (mark,)), points)


def _doors(clues: Clues, doors: list[Cell]) -> Iterator[_Place]:
    share = 2 / max(sum(map(clues.leads_in, doors)), 2)
    for door in doors:
        signs = [sign for sign in clues.signs if sign.door == door]
        colour = next((sign.mark.colour for sign in signs if sign.mark.colour), "")
        pointing = next((sign.pointing for sign in signs if sign.pointing), 0)
        # Among many gaps, some will have a word or a stray line beside them.
        for_sign = _COLOURED_SIGN if colour in _USUAL_COLOURS else _SIGN * (1 if pointing else share**0.75)
        points = _DOOR * share + for_sign * bool(signs)
        yield _Place(Spot((door,)), points, colour, is_door=True, pointing=pointing)


def _together(first: _Place, second: _Place, corridor: float) -> float:
    if (
        not (first.colour and second.colour)
        and math.dist(first.spot.cells[0], second.spot.cells[0]) < _BESIDE * corridor
    ):
        return -_TWO_DOORS  # as are the letters of a word, and the two sides of something in a doorway
    if first.is_door and second.is_door:
        return _TWO_DOORS + _SIGN * (min(first.points, second.points) > _DOOR)
    if first.colour and second.colour:
        return _ONE_COLOUR if first.colour == second.colour else _TWO_COLOURS
    if first.colour or second.colour or not (first.spot.marks and second.spot.marks):
        return 0
    shorter, longer = sorted(place.spot.marks[0].patch.length for place in (first, second))
    is_crowded = min(first.points, second.points) < _INK_MARK
    return 0 if is_crowded or longer > _UNLIKE * shorter else _TWO_IN_INK if longer < _ALIKE * shorter else _CENTRE


def _alone(place: _Place) -> Ends:
    """The other end is then the user's to give."""
    if not place.colour or place.is_door:
        return Ends()
    start, goal = (place.spot, Spot())[:: 1 if place.colour == "green" else -1]
    return Ends(start, goal, strength=CONVINCING / 2)


def _named(start: _Place, goal: _Place) -> Ends:
    def spot(place: _Place, other: _Place, which: str, way: str) -> Spot:
        if not place.is_door:
            is_twin = place.spot.why == other.spot.why
            return place.spot._replace(why=place.spot.why.replace("the", f"the {which}", is_twin))
        if other.is_door and place.pointing != other.pointing:
            why = f"the way {way}, by the arrows"
        elif place.colour and place.colour != other.colour:
            why = f"the gap nearest the {place.colour} mark"
        else:
            why = f"the {which} gap in the outline" if other.is_door else "a gap in the outer wall"
        return place.spot._replace(why=why)

    is_inwards = start.is_door and not (goal.is_door or goal.colour or start.colour)
    return Ends(spot(start, goal, "first", "in"), spot(goal, start, "second", "out"), is_inwards=is_inwards)


def nearest(cells: Cells, place: Cell) -> Cell:
    return min(cells, key=partial(math.dist, place))
