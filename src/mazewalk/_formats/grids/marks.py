"""Which symbols mark the start and the goal."""

import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from ..._support.errors import MazeError
from ..._support.messages import cure
from ..._support.types import Array, Mask
from ..._support.wording import quoted
from ..options import GOAL_MARK, START_MARK, Options
from ..text.lines import plain
from ..text.symbols import Symbols
from ..text.vocabulary import GOALS, GOALS_OF_S, STARTS, as_number, in_vocabulary, is_missing

_LOOKALIKES = {"0": "Oo", "1": "lI|"}
_NO_MARKS = {" ", "?", "inf", "-inf"}
_MOST_GUESSED_GOALS = 8


class Marks(NamedTuple):
    """If one symbol is in both, its first cell is the start and its second the goal."""

    starts: set[str]
    goals: set[str]

    @property
    def symbols(self) -> set[str]:
        return self.starts | self.goals

    def cells(self, symbols: Symbols) -> tuple[Array | None, Array | None]:
        starts, goals = symbols.cells(self.starts), symbols.cells(self.goals)
        return (starts[:1], starts[1:]) if starts is not None and self.starts == self.goals else (starts, goals)


def matching(symbol: str, present: Collection[str]) -> set[str]:
    """The spellings in the file of a symbol that the user named: 1 is also 1.0 and TRUE, and ██ is █."""
    symbol, value = plain(symbol), as_number(symbol)
    if value is None:
        return {name for name in present if symbol in (name, name * 2)}
    if math.isnan(value):
        return {name for name in present if math.isnan(as_number(name) or 0)}
    return {name for name in present if name == symbol or as_number(name) == value}


def missing_mark(mark: str) -> MazeError:
    return MazeError(f"No cell holds the mark {quoted(mark)}. " + cure("Check {start_mark} and {goal_mark}."))


def named_marks(symbols: Symbols, options: Options) -> Marks:
    def find(mark: str | None) -> set[str]:
        found = set() if mark is None else matching(mark, symbols.counts)
        if mark is not None and not found:
            raise missing_mark(mark)
        return found

    return Marks(find(options[START_MARK]), find(options[GOAL_MARK]))


def with_usual_letters(named: Marks, free: set[str], symbols: Symbols) -> Marks:
    """For any end that the options leave out. `free` are the symbols that have no meaning yet."""
    if "S" in free or not free.isdisjoint(GOALS_OF_S):
        start_letters, goal_letters = "S", GOALS_OF_S
    elif "s" in free and not free.isdisjoint("eg"):
        start_letters, goal_letters = "s", "eg"
    else:
        start_letters, goal_letters = "A", "B"
    if len(goals := named.goals or free.intersection(goal_letters)) > 1 and not named.goals:
        rivals = " and ".join(map(quoted, sorted(goals)))
        raise symbols.error(goals, lambda _: f"{rivals} may each be the goal. " + cure("Choose with {goal_mark}."))
    return Marks(named.starts or free.intersection(start_letters), goals)


def guessed_marks(named: Marks, odd: set[str], symbols: Symbols, walls: Mask | None = None) -> Marks | None:
    """A meaning for every one of the odd symbols, or None. Any other symbol could be a prize, a door or a slip."""
    counts, wanted = symbols.counts, (not named.starts) + (not named.goals)
    slips = {it for digit, alike in _LOOKALIKES.items() if digit in counts for it in alike}
    if len(odd) > wanted or any(map(is_missing, odd)) or (len(odd) == 1 and odd <= slips) or odd & _NO_MARKS:
        return None
    if not odd:
        return named
    if sum(counts[name] for name in odd) > 1 + _MOST_GUESSED_GOALS:
        return None
    cells = {name: np.argwhere(symbols.where({name})) for name in odd}

    def rank(name: str) -> tuple[object, ...]:
        """A start comes before a goal."""
        number = as_number(name) if all(as_number(it) is not None for it in odd) else 0
        return _leaning(name), counts[name], number, cells[name][0].tolist()

    first, last = sorted(odd, key=rank)[0], sorted(odd, key=rank)[-1]
    if len(odd) == 2:
        are_known = _leaning(first) < 0 < _leaning(last) and last.isalpha()
        return Marks({first}, {last}) if counts[first] == 1 and (counts[last] == 1 or are_known) else None
    if wanted == 1:
        is_mark = counts[first] == 1 or (first.isalpha() and _leaning(first) > 0 and not named.goals)
        return Marks(named.starts or odd, named.goals or odd) if is_mark else None
    return None if walls is None else _lone_mark(first, cells[first], walls)


def _leaning(name: str) -> int:
    """-1 for a known sign of a start, and 1 for one of a goal."""
    return (in_vocabulary(name) in GOALS) - (in_vocabulary(name) in STARTS)


def _lone_mark(name: str, cells: Array, walls: Mask) -> Marks | None:
    """One symbol, and no other mark. Only where it stands can tell it from a slip."""
    last, inner = np.array(walls.shape) - 1, walls[1:-1, 1:-1]
    outer_floor = int(np.count_nonzero(~walls) - np.count_nonzero(~inner))
    doors = outer_floor - int(((cells == 0) | (cells == last)).any(axis=1).sum())
    is_framed = inner.size > 1 and doors <= max(2, sum(walls.shape) // 8)
    if len(cells) == 2:
        in_corners = (cells == [(0, 0), last]).all()
        are_ends = in_corners or (is_framed and doors == 0 and abs(cells[0] - cells[1]).sum() > 1)
        return Marks({name}, {name}) if are_ends else None
    if len(cells) > 2 or not walls.any():
        return None
    if (cells == last).all() or (is_framed and doors == 1 and _leaning(name) >= 0):
        return Marks(set(), {name})
    is_start = (_leaning(name) < 0 and is_framed and doors > 0) or (not name.isdigit() and not cells.any())
    return Marks({name}, set()) if is_start else None
