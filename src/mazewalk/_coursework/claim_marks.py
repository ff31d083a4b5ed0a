"""Marks lengths, counts, and statements that there is a path or none."""

import math
from collections.abc import Iterator
from functools import cached_property

from .._search.check import Judge
from .._search.count_paths import count_paths
from .._support.wording import number_text
from .claims import Figure, Statement
from .marks import ROUNDING, Grade, Mark, grade_of, path_mark


class ClaimMarker:
    def __init__(self, judge: Judge) -> None:
        self._judge = judge

    def marks(self, figures: list[Figure], statements: list[Statement], others: list[Mark]) -> list[Mark]:
        """A claim that goes against a right one may have been misread. So may mere words that go against any part."""
        best = self._judge.best
        paths = (mark.points for mark in others if mark.grade is Grade.RIGHT and mark.points)
        steps = {len(path) - 1 for path in paths} | ({self._judge.frame.steps(best)} if best else set())
        counted, stated = list(self._of_figures(figures, steps)), list(map(self._of_statement, statements))
        has_claim, has_part = (
            any(mark.grade is Grade.RIGHT and mark.gives for mark in marks) for marks in (counted + stated, others)
        )
        return [mark.unless_sure(not has_claim) for mark in counted] + [
            mark.unless_sure(not has_claim and not has_part) for mark in stated
        ]

    def _of_figures(self, figures: list[Figure], steps: set[int]) -> Iterator[Mark]:
        for figure in figures:
            line, value, counts, is_plain = figure
            if not math.isfinite(value):
                yield Mark(line, Grade.BY_HAND)
            elif counts == "paths":
                yield Mark(
                    line,
                    Grade.RIGHT if not self._judge.query.space.walker and value == self._path_count else Grade.BY_HAND,
                )
            elif counts in ("length", "cost"):
                yield self._of_length(figure, steps).unless_sure(is_plain)
            elif (counts == "cells" and value - 1 in steps) or self._of_length(figure, steps).grade is Grade.RIGHT:
                yield Mark(line, Grade.RIGHT)
            elif value < math.prod(self._judge.frame.shape) and value % 1 == 0:  # or else it is no length
                yield Mark(line, Grade.BY_HAND)

    def _of_length(self, figure: Figure, steps: set[int]) -> Mark:
        judge, line, length = self._judge, figure.line, figure.value
        said = f"The length {number_text(length)} is"
        if length == -1:
            return self._of_statement(Statement(line, has_path=False))
        if judge.best is None:
            return Mark(line, Grade.WRONG, f"{said} wrong: there is no path.") if length else Mark(line, Grade.RIGHT)
        walker, cost = judge.query.space.walker, judge.best.cost / judge.frame.stride
        has_costs = judge.maze.costs is not None or bool(walker and walker.turn_cost)
        is_in_steps = length in steps and figure.counts != "cost"
        if abs(length - cost) <= ROUNDING * bool(cost % 1) or (is_in_steps and not has_costs):
            return Mark(line, Grade.RIGHT, f"{said} right.", ("length",))
        if is_in_steps:
            return Mark(line, Grade.RIGHT)
        slip = " Perhaps it counts cells instead of steps: the start is no step." * (length - 1 in steps)
        return Mark(line, Grade.WRONG, f"{said} wrong: it is {number_text(cost)}.{slip}", ("length",))

    def _of_statement(self, statement: Statement) -> Mark:
        if not statement.has_path:
            return path_mark(statement.line, self._judge.of_no_path(), None)._replace(gives=("path", "length"))
        is_right = self._judge.best is not None
        return Mark(
            statement.line, grade_of(is_right), "" if is_right else "It says that there is a path. There is none."
        )

    @cached_property
    def _path_count(self) -> int:
        judge = self._judge
        return count_paths(judge.maze, judge.query.start.cells, judge.query.goal.cells, moves=judge.moves)
