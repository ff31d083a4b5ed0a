"""What a grid's symbols mean, from where they stand and how often."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..._support.messages import Text
from ..._support.types import Mask
from ..._support.wording import quoted
from ..options import GOAL_MARK, START_MARK, WALL, Options
from .legend import Legend, matching
from .symbols import Symbols
from .vocabulary import FLOORS, GOALS_OF_S, WALLS, as_number

_WALLS, _FLOORS = {*WALLS, "1", "墙", "wall"}, {*FLOORS, "0", "路", "空", "path", "floor", "open", "empty"}
_STARTS, _GOALS = {*"SsAPI@起入始", "start"}, {*GOALS_OF_S, *"egtfBX$终出終", "end", "goal", "exit"}
_FRAMED = 0.8  # of the outer cells, apart from marks
_FEWEST_OF_A_KIND, _RAREST_KIND = 2, 0.08  # cells, and their share
_MOST_DOORS = 2
_MOST_KINDS = 10  # of symbol; more are a table of something else
_JOINED, _LEAST_FLOOR = 0.8, 0.35  # of the floor, in its two largest pieces; and of the cells inside the frame


class Meaning(NamedTuple):
    legend: Legend
    said: list[Text]  # what was assumed


def meaning_of(symbols: Symbols, options: Options) -> Meaning | None:
    """None if some symbol could mean several things."""
    counts = symbols.counts
    walls = {name for symbol in options[WALL] for name in matching(symbol, counts)}
    starts, goals = (matching(mark, counts) if mark else set() for mark in (options[START_MARK], options[GOAL_MARK]))
    if any(not matching(symbol, counts) for symbol in options.named) or walls & (starts | goals):
        return None
    if not options.named and {*"1PE"} <= counts.keys() <= {*"01PEC"} and counts["P"] == 1:
        return Meaning(Legend({"1"}, {"P"}, {"E"}), ["so_long, from 'P' to 'E', without collecting each 'C'"])
    rest = sorted(
        counts.keys() - walls - starts - goals, key=lambda name: (-counts[name], name not in _WALLS | _FLOORS, name)
    )
    # A symbol that is neither usual nor frequent is a mark or a slip, never the wall or the floor.
    least = max(_FEWEST_OF_A_KIND, symbols.codes.size * _RAREST_KIND)
    common = [name for name in rest[: 2 - bool(walls)] if counts[name] >= least or name in {*"01#. ", "wall", "path"}]
    odd = [name for name in rest if name not in common]
    if not walls and common in (["0"], ["."]):
        walls = {"1", "#"}  # there are none
    if not walls:
        if len(common) < 2 or (wall := _wall_among(common, symbols)) is None:
            return None
        walls = {wall}
    elif options[WALL] and (any(counts[name] > 1 for name in odd) or len(odd) != 2):
        odd = [name for name in odd if name in {*"SAB", *GOALS_OF_S}]  # once the wall is named, all else is open
    if (ends := _ends_among(odd, starts, goals, symbols)) is None:
        return None
    roles = [
        ("the wall", walls & counts.keys() - set(options[WALL])),
        ("the floor", set() if options[WALL] else set(common) - walls),
    ]
    roles += [("the start", ends[0] - starts), ("the goal", ends[1] - goals)]
    said = ", ".join(f"{_named(min(names))} is {role}" for role, names in roles if names)
    return Meaning(Legend(walls, *ends), [said] * (bool(odd) or not set(common) <= {*"01#. "}))


def _named(name: str) -> str:
    return "a space" if name == " " else quoted(name)


def _wall_among(common: list[str], symbols: Symbols) -> str | None:
    first, second = (symbols.where({name}) for name in common)
    for name, other, own, others in ((common[0], common[1], first, second), (common[1], common[0], second, first)):
        if _is_frame(name, other, own, others):
            return name
    usual = [name for name, other in (common, common[::-1]) if name in _WALLS and other in _FLOORS]
    on_both_ends = [name for name, mask in zip(common, (first, second), strict=True) if mask[0, 0] and mask[-1, -1]]
    if usual or on_both_ends:
        return usual[0] if usual else common[on_both_ends[0] == common[0]]
    known = [
        name for name, other in (common, common[::-1]) if other not in _WALLS and (name in _WALLS or other in _FLOORS)
    ]
    return known[0] if len(known) == 1 else None


def _is_frame(name: str, other: str, own: Mask, others: Mask) -> bool:
    """Open ground with a few obstacles has a frame too. But obstacles lie scattered, where corridors are joined."""
    if min(own.shape) < 3 or not own[:: len(own) - 1, :: own.shape[1] - 1].all():
        return False
    outer, doors = (np.count_nonzero(mask) - np.count_nonzero(mask[1:-1, 1:-1]) for mask in (own, others))
    if name in _WALLS and other not in _WALLS:
        return bool(outer >= _FRAMED * (outer + doors))
    if doors > _MOST_DOORS or (name in _FLOORS - {"0"} and other in _WALLS):
        return False
    from scipy import ndimage

    areas = np.sort(np.bincount(ndimage.label(~own)[0].ravel())[1:])
    return bool(areas[-2:].sum() >= max(_JOINED * areas.sum(), _LEAST_FLOOR * (~own[1:-1, 1:-1]).size))


def _ends_among(
    odd: list[str], starts: set[str], goals: set[str], symbols: Symbols
) -> tuple[set[str], set[str]] | None:
    if any(symbols.counts[name] > 1 for name in odd) or len(odd) > 2 - bool(starts) - bool(goals):
        return None
    places = {name: tuple(np.argwhere(symbols.where({name}))[0].tolist()) for name in odd}
    if len(odd) == 2:
        numbers = [as_number(name) for name in odd]
        by_number = dict(zip(odd, numbers, strict=True)) if None not in numbers else dict.fromkeys(odd, 0.0)
        start, goal = sorted(
            odd, key=lambda name: ((name in _GOALS) - (name in _STARTS), by_number[name], places[name])
        )
        return {start}, {goal}
    for name in odd:
        last = symbols.codes.shape[0] - 1, symbols.codes.shape[1] - 1
        is_coded_goal = places[name] == last and name.isdigit() and {"0", "1"} <= symbols.counts.keys()
        if goals or (not starts and name in "SA起入"):
            return {name}, goals
        return (starts, {name}) if starts or name in f"{GOALS_OF_S}B终出" or is_coded_goal else None
    return starts, goals


def likely_options(symbols: Symbols, options: Options) -> Iterator[tuple[str, dict[str, object]]]:
    """Meanings that a person might intend, and the options for each."""
    counts = symbols.counts
    ranked = sorted(counts, key=lambda name: (-counts[name], name))
    if options[WALL] or not 2 <= len(ranked) <= _MOST_KINDS:
        return
    are_costs_with_walls = "inf" in counts and all((as_number(name) or 0) > 0 for name in counts.keys() - {"inf"})
    if are_costs_with_walls or all(name.isdecimal() and name not in ("0", "1") for name in counts):  # or wall bits
        yield "the numbers are costs", {"costs": True}
        return
    common, odd = (
        ranked[:2],
        [name for name in ranked[2:] if name not in options.named and name not in "SAB" + GOALS_OF_S],
    )
    usual = [name for name in counts if name in "1#"][:1]
    wall = _wall_among(common, symbols) or next(iter(usual), None)
    singles = [name for name in odd if counts[name] == 1]
    ends = _ends_among(singles, set(), set(), symbols) if len(singles) == 2 and not options.named else None
    marks: dict[str, object] = {"start_mark": min(ends[0]), "goal_mark": min(ends[1])} if ends else {}
    odd = [name for name in odd if name not in marks.values()]
    listed = " and ".join(map(_named, odd))
    for name in [wall] if wall else common:
        yield f"{_named(name)} is the only wall", {"wall": name, **marks}
        if len(singles) == 1 and not options[GOAL_MARK]:
            yield f"{_named(singles[0])} is the goal", {"wall": name, "goal_mark": singles[0]}
        if odd:
            yield f"{listed} {'is a wall' if len(odd) == 1 else 'are walls'} too", {"wall": [name, *odd], **marks}
    if len(odd) > 1 and all(as_number(name) is not None for name in counts):
        yield "the numbers are costs", {"costs": True, **({"wall": "0"} if "0" in counts else {})}
