"""Which symbols are walls, ends and costs."""

import math
from collections.abc import Collection
from typing import NamedTuple

from ..._model.bitgrid import BitGrid
from ..._model.terrain import terrain_of
from ..._support.errors import MazeError
from ..._support.messages import Advice, Message, cure
from ..._support.wording import quoted
from ..options import COSTS, GOAL_MARK, START_MARK, WALL, Options
from ..reading import Reading, end_at
from .lines import plain
from .symbols import Symbols
from .vocabulary import GOALS_OF_S, as_number


class Legend(NamedTuple):
    walls: set[str]
    starts: set[str]
    goals: set[str]

    @property
    def explained(self) -> set[str]:
        return self.walls | self.starts | self.goals


def matching(symbol: str, present: Collection[str]) -> set[str]:
    """The spellings in the file of a symbol that the user named: 1 is also 1.0 and TRUE, and ██ is █."""
    symbol, value = plain(symbol), as_number(symbol)
    if value is None:
        return {name for name in present if symbol in (name, name * 2)}
    if math.isnan(value):
        return {name for name in present if math.isnan(as_number(name) or 0)}
    return {name for name in present if name == symbol or as_number(name) == value}


def named_legend(symbols: Symbols, options: Options) -> Legend:
    """What the options say, and the usual letters for any end that they leave out."""
    present = symbols.counts
    walls = {name for symbol in options[WALL] for name in matching(symbol, present)}
    starts, goals = (_named_mark(mark, present) for mark in (options[START_MARK], options[GOAL_MARK]))
    if both := walls & (starts | goals):
        raise MazeError(f"{quoted(both.pop())} is named both as a wall and as a mark. Choose one.")
    free = {name for name in present if name.isalpha()} - walls - starts - goals
    if "S" in free or not free.isdisjoint(GOALS_OF_S):
        start_letters, goal_letters = "S", GOALS_OF_S
    elif "s" in free and not free.isdisjoint("eg"):
        start_letters, goal_letters = "s", "eg"
    else:
        start_letters, goal_letters = "A", "B"
    if not goals and len(goals := free.intersection(goal_letters)) > 1:
        rivals = " and ".join(map(quoted, sorted(goals)))
        raise symbols.error(goals, lambda _: f"{rivals} may each be the goal. " + cure("Choose with {goal_mark}."))
    return Legend(walls, starts or free.intersection(start_letters), goals)


def _named_mark(mark: str | None, present: Collection[str]) -> set[str]:
    found = set() if mark is None else matching(mark, present)
    if mark is not None and not found:
        raise missing_mark(mark)
    return found


def missing_mark(mark: str) -> MazeError:
    return MazeError(f"No cell holds the mark {quoted(mark)}. " + cure("Check {start_mark} and {goal_mark}."))


def missing_wall(symbol: str) -> str:
    return f"No cell holds the wall symbol {quoted(symbol)}, so every cell is open."


def refuse_unexplained(symbols: Symbols, names: Collection[str], what: str) -> None:
    advice = Message(
        cure("Correct it, or say what it means with {start_mark}, {goal_mark}, {wall} "),
        Advice("(a list for several)", "(once for each)"),
        cure(" or {costs}.", costs=True),
    )
    if names:
        raise symbols.error(names, lambda name: f"{quoted(name) if name else 'An empty cell'} is {what}. " + advice)


def build(symbols: Symbols, legend: Legend, options: Options) -> Reading:
    """Every symbol that the legend leaves out is open."""
    costs = None
    if options[COSTS]:
        numbers = {name: as_number(name) for name in symbols.counts.keys() - legend.explained}
        prices = {name: number for name, number in numbers.items() if number is not None}
        if bad := {name for name, price in prices.items() if not price > 0}:
            advice = "Costs must be above 0; if it is a wall, use {wall}."
            raise symbols.error(bad, lambda name: f"A cell costs {quoted(name)}. " + cure(advice, wall=name))
        costs = symbols.mapped(lambda name: math.inf if name in legend.walls else prices.get(name, 1))
    terrain = terrain_of(BitGrid.from_walls(symbols.where(legend.walls)), costs)
    start, goal = (
        end_at(symbols.cells(names), terrain.shape, f"marked {quoted(min(names, default=''))}")
        for names in (legend.starts, legend.goals)
    )
    doubts = [missing_wall(options[WALL][0])] if options[WALL] and not legend.walls else []
    return Reading(terrain, start, goal, doubts=doubts)
