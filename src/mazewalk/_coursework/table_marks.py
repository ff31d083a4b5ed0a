"""Marks a table: a step map, a drawing of the path, or only the maze again."""

from collections import Counter
from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from .._formats.text.vocabulary import as_number
from .._model.cells import tuples
from .._model.steps import heading_of
from .._search.check import Judge, Verdict
from .._search.cost_map import cost_map
from .._search.step_map import count_steps
from .._support.types import Array, Cell, Mask
from .._support.wording import cell_text, count_text
from .marks import REMEMBERED, ROUNDING, Grade, Mark, path_mark
from .page import is_about_the_search
from .paths import ARROWS
from .tables import Table

_UNREACHED_FROM = 99  # a value so large, and beyond any step, stands for infinity
_FLOORS, _ENDS = (*" 0.·_□⬜-", ".."), set("SEGFT")  # the likeliest floor first
_POINTING = ARROWS | {letter: letter for letter in "UDLR"}
_OTHER_MAZE = "It shows other walls or ends than the maze has."
_MOST_SYMBOLS = 6  # that are tried as the path
_FRAMES = 4  # so many tables may be an animation
_MOST_FAULTS = 0.4  # of the reached cells; a table with more may show something else


class TableMarker:
    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self.walls: Mask = judge.frame.at_points(judge.maze.walls)
        self._is_end = np.zeros(self.walls.shape, bool)
        self._is_end[tuple(np.transpose(judge.starts + judge.goals))] = True
        self._of_cells = lru_cache(REMEMBERED)(self._judged)

    def marks(self, tables: list[Table]) -> list[Mark]:
        marks = []
        for line, cells, label, promises_more in tables:
            mark = self._of_cells(cells)
            is_aside = is_about_the_search(label) and not label & {"path", "length", "cost"}
            if mark is None and promises_more and self._judge.best is not None:
                marks.append(Mark(line, Grade.BY_HAND, "It shows no path and no steps."))
            elif mark is not None and (mark.grade is Grade.RIGHT or not is_aside or mark.gives == ("map",)):
                marks.append(mark._replace(line=line).unless_sure(not is_aside))
        return [mark.unless_sure(len(marks) < _FRAMES) for mark in marks]

    def _judged(self, cells: tuple[str, ...]) -> Mark | None:
        """None if it is only the maze."""
        judge, table = self._judge, np.reshape(cells, self.walls.shape)
        values = {name: np.nan if (it := as_number(name)) is None else it for name in set(cells)}
        numbers = np.reshape([values[name] for name in cells], table.shape)
        wall_symbol = _commonest(table[self.walls])
        if judge.maze.costs is not None and np.allclose(numbers[~self.walls], judge.maze.costs[~self.walls]):
            return None
        if judge.query.space.walker:  # a drawing does not show the order of a path that doubles back
            is_right = np.isfinite(numbers).any() and not self._faults(numbers, self._costs).any()
            return Mark(0, Grade.RIGHT, "The cost map is right.", ("map",)) if is_right else Mark(0, Grade.BY_HAND)
        if len(set(numbers[(numbers > 0) & ~self.walls].tolist())) > min(2, self._furthest - 1):
            return self._of_numbers(table, np.where(self.walls & (table == wall_symbol), np.nan, numbers))
        return self._of_symbols(table, wall_symbol)

    @cached_property
    def _steps(self) -> Array:
        """inf where not reached."""
        steps = self._judge.frame.at_points(count_steps(self._judge.query, np.inf))
        return np.where(steps < 0, np.inf, steps // self._judge.frame.stride)

    @cached_property
    def _furthest(self) -> float:
        """That a step map must go."""
        best = self._judge.best
        return max(self._judge.frame.steps(best) if best else float(self._steps[self._steps < np.inf].max()), 1)

    @cached_property
    def _costs(self) -> Array:
        judge = self._judge
        totals = cost_map(judge.maze, judge.query.start.cells, moves=judge.moves)
        return judge.frame.at_points(totals) / judge.frame.stride

    def _of_numbers(self, table: Array, numbers: Array) -> Mark:
        steps, wrong = self._steps, self._faults(numbers, self._steps)
        if not wrong.any() or not self._faults(numbers, self._costs).any():
            return Mark(0, Grade.RIGHT, "The step map is right.", ("map",))
        is_numbered = (numbers > 0) & (numbers < np.inf)
        if (numbers == steps)[is_numbered].all() and (path := self._of_drawing(is_numbered)).grade is Grade.RIGHT:
            return path  # only the path is numbered
        cell = min(tuples(np.argwhere(wrong)), key=lambda cell: steps[cell])
        truth = "a wall" if self.walls[cell] else "out of reach"
        truth = f"{count_text(int(steps[cell]), 'step')} from the start" if steps[cell] < np.inf else truth
        message = f"The step map has {table[cell]} at {cell_text(cell)}, which is {truth}."
        if not self._faults(numbers, steps + 1).any():
            message += " Every number is 1 too high: it counts cells instead of steps."
        elif np.count_nonzero(wrong) > max(_MOST_FAULTS * np.count_nonzero(steps < np.inf), 1):
            return Mark(0, Grade.BY_HAND, message)
        return Mark(0, Grade.WRONG, message, ("map",))

    def _faults(self, numbers: Array, truth: Array) -> Mask:
        """The search may have stopped at the goal, so a cell that is as far or further may be blank."""
        judge, is_reached = self._judge, truth < np.inf
        may_be_blank = ~is_reached
        if judge.best is not None:
            goal = judge.point(tuple(judge.best.cells[-1].tolist()))
            may_be_blank |= truth >= truth[goal]
            may_be_blank[goal] = any(numbers[each] > 0 for each in judge.goals)
        is_blank = ~(numbers > 0) | (numbers >= max(_UNREACHED_FROM, truth[is_reached].max() + 2))
        is_lettered = self._is_end & np.isnan(numbers) & (truth == truth.min())
        is_equal = np.abs(numbers - np.where(is_reached, truth, np.nan)) <= ROUNDING
        return np.asarray(~(is_equal | (is_blank & may_be_blank) | is_lettered))

    def _of_symbols(self, table: Array, wall_symbol: str | None) -> Mark | None:
        is_floor = ~self.walls & ~self._is_end
        on_floor = Counter(table[is_floor].tolist())
        symbols = on_floor.keys() - {wall_symbol}
        if len(symbols) > 1 and (mark := self._right_alone(table, symbols)) and not self._is_odd(table, wall_symbol):
            return mark
        floor = set([name for name in _FLOORS if name in symbols][:1])
        if not floor and wall_symbol not in on_floor and (len(symbols) > 1 or symbols <= {"1", "true", "True"}):
            floor = {name for name, _ in on_floor.most_common(1)}
        marks = set(table[~self._is_end].tolist()) - floor - {wall_symbol}
        has_other_walls = (floor and wall_symbol in on_floor) or floor & set(table[self.walls].tolist())
        if not marks:
            return Mark(0, Grade.BY_HAND, _OTHER_MAZE) if has_other_walls else None
        mark = self._of_drawing(np.isin(table, list(marks)), table)
        if mark.grade is Grade.RIGHT and self._is_odd(table, wall_symbol):
            return Mark(0, Grade.BY_HAND, _OTHER_MAZE)
        is_one_line = len(marks) == 1 or marks <= _POINTING.keys()
        may_show_the_search = self._judge.best is None or not is_one_line or marks <= {"1"}
        is_broken = mark.verdict is not None and not mark.verdict.legal and self._judge.best is not None
        return mark.unless_sure(is_broken or not may_show_the_search)

    def _is_odd(self, table: Array, wall_symbol: str | None) -> bool:
        """Whether walls or ends are shown where the maze has none. A table of the path alone shows no walls."""
        on_floor = set(table[~self.walls & ~self._is_end].tolist())
        is_path_alone = (
            len(on_floor - _POINTING.keys()) <= 2
            and (table[self.walls] == wall_symbol).all()
            and wall_symbol in _FLOORS
        )
        is_misplaced = (table == wall_symbol)[~self._is_end] != self.walls[~self._is_end]
        return bool(on_floor & _ENDS) or (bool(is_misplaced.any()) and not is_path_alone)

    def _right_alone(self, table: Array, symbols: set[str]) -> Mark | None:
        """Other symbols may show the cells that were visited."""
        choices = [[name] for name in sorted(symbols - set(_FLOORS[:2]))[:_MOST_SYMBOLS]] + [list(_POINTING)]
        drawings = (np.isin(table, choice) for choice in choices)
        marks = (self._of_drawing(drawn, table) for drawn in drawings if drawn.any())
        return next((mark for mark in marks if mark.grade is Grade.RIGHT), None)

    def _of_drawing(self, drawn: Mask, table: Array | None = None) -> Mark:
        """A drawing has no order, so it is right if its cells hold a shortest path and nothing else."""
        judge, points = self._judge, list(tuples(np.argwhere(drawn | self._is_end)))
        within = judge.within(points)
        if within is None:
            return path_mark(
                0, Verdict(False, False, None, None, "The drawn path is broken, or goes through a wall."), points
            )
        verdict = judge.of_points(within)
        if verdict and (spare := len(set(points) - {*within, *judge.starts, *judge.goals})):
            message = f"The drawing marks {count_text(spare, judge.frame.unit)} more than a shortest path has."
            verdict = replace(verdict, shortest=False, extra=float(spare * judge.frame.stride), message=message)
        if verdict and table is not None and not _arrows_follow(table, within):
            return Mark(0, Grade.BY_HAND, "Its arrows do not follow the path.")
        return path_mark(0, verdict, points)


def _commonest(symbols: Array) -> str | None:
    return next((name for name, _ in Counter(symbols.tolist()).most_common(1)), None)


def _arrows_follow(table: Array, path: list[Cell]) -> bool:
    """Each may show the move out of its cell or into it, along the path or back."""
    shown = [_POINTING.get(str(table[cell])) for cell in path[1:-1]]
    if None in shown or not shown:
        return not any(shown)
    for way in (1, -1):
        moves = [heading_of(tuple(offset)) for offset in np.sign(way * np.diff(path, axis=0)).tolist()]
        if shown in (moves[1:], moves[:-1]):
            return True
    return False
