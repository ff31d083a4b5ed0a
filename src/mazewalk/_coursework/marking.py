"""Marks what a student's program printed for one maze."""

import math
from collections.abc import Collection, Iterator
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from .._search.check import Judge
from .._search.count_paths import count_paths
from .._support.errors import MazeError
from .._support.types import Cell
from .._support.wording import first_index, number_text, printable
from . import claims
from .marks import Grade, Mark, Part, grade_of, path_mark
from .page import Page, Task, is_about_the_search
from .paths import Cells, Listing, take_cells, take_moves
from .table_marks import ROUNDING, TableMarker
from .tables import take_tables

NO_ANSWER = (
    "No answer was found. Print the path as cells such as (1,0) or as letters such as DDRU; "
    "or print the step map, or the number of steps."
)
_NAMES = {"path": "path", "length": "length", "map": "step map"}
_LONGEST_QUOTED = 70


class Marking(NamedTuple):
    grade: Grade
    messages: list[str]
    marks: tuple[Mark, ...] = ()


class Marker:
    """Holds what is known of the maze, for a whole class."""

    def __init__(self, judge: Judge, required: Collection[Part] = ()) -> None:
        self.judge, self._required, self._tables = judge, required, TableMarker(judge)
        ends = [tuple(at + first_index() for at in end) for end in judge.starts + judge.goals]
        self._task = Task(judge.frame.shape, ends[0], frozenset(ends), judge.query.space.is_plain)
        self.cell_count = self._tables.walls.size
        # A class has few different paths and tables among its many layouts.
        self._of_table, self._of_cells = cache(self._tables.mark), cache(self._judged_cells)
        self._of_letters = cache(self._judged_letters)

    def mark(self, text: str) -> Marking:
        page = Page(text)
        crash = claims.first_crash(page)
        if crash is not None:  # the other lines may quote the program, or be cut short
            return Marking(
                Grade.BY_HAND, [f"No answer was found that counts: the program failed with {_quoted(page, crash)}."]
            )
        marks = sorted(self._marks(page), key=lambda mark: mark.line)
        given = {part for mark in marks if mark.grade is not Grade.BY_HAND for part in mark.gives}
        wrong, unsure = ([it for it in marks if it.grade is grade] for grade in (Grade.WRONG, Grade.BY_HAND))
        if wrong:
            return Marking(Grade.WRONG, _said([it for it in marks if it not in unsure]), tuple(marks))
        if unsure:
            first = unsure[0]
            cause = f"The line {_quoted(page, first.line)} was not understood."
            return Marking(
                Grade.BY_HAND, [cause + f" It may be wrong: {first.message}" * bool(first.message)], tuple(marks)
            )
        if not given:
            return Marking(Grade.BY_HAND, [NO_ANSWER])
        lacking = [
            f"The answer has no {_NAMES[part]}, which is required."
            for part in _NAMES
            if part in self._required and part not in given
        ]
        return Marking(grade_of(not lacking), lacking or _said(marks), tuple(marks))

    def _marks(self, page: Page) -> list[Mark]:
        marks = list(self._table_marks(page))
        lists = take_cells(page, self._task)
        marks += [self._moves_mark(*moves) for moves in take_moves(page, self._task)]
        marks += self._cell_marks(list(lists()))
        claims.take_asides(page, self._task)
        figures = list(claims.figures(page, self._task))
        marks += self._figure_marks(figures, marks)
        statements = list(claims.statements(page, {it.line for it in figures if it.value > 0}))
        marks += self._statement_marks(statements, marks)
        understood = {mark.line for mark in marks} | {it.line for it in figures}
        return marks + [Mark(line, Grade.BY_HAND) for line in claims.unread_lines(page, understood)]

    def _table_marks(self, page: Page) -> Iterator[Mark]:
        for table in take_tables(page, self._tables.walls):
            mark = self._of_table(table.cells)
            is_aside = is_about_the_search(table.label) and not table.label & {"path", "length", "cost"}
            if mark is None:
                if page.is_coloured(table.line):
                    yield Mark(table.line, Grade.BY_HAND, "It may show a path by its colours alone.")
            elif mark.grade is Grade.RIGHT or not is_aside or mark.gives == ("map",):
                yield mark._replace(line=table.line).unless_sure(not is_aside)

    def _moves_mark(self, moves: Listing[str], is_prose: bool) -> Mark:
        mark = self._of_letters(tuple(moves.items))._replace(line=moves.line)
        if mark.grade is not Grade.RIGHT and is_about_the_search(moves.label) and "path" not in moves.label:
            return Mark(moves.line, Grade.RIGHT)
        return mark.unless_sure(not is_prose and not is_about_the_search(moves.label))

    def _judged_letters(self, words: tuple[str, ...]) -> Mark:
        """DR is one move or two."""
        judge, marks = self.judge, []
        for letters in (judge.split(" ".join(words)), *[list(words)] * (not judge.query.space.is_classic)):
            try:
                marks.append(path_mark(0, judge.of_letters(letters), next(judge.walks(letters))))
            except MazeError as error:
                marks.append(Mark(0, Grade.BY_HAND, str(error)))
        return min(marks, key=lambda mark: mark.grade)

    def _cell_marks(self, lists: list[Cells]) -> Iterator[Mark]:
        for (line, cells, label, _), names_x in lists:
            mark = self._of_cells(tuple(cells), names_x)._replace(line=line)
            is_aside = is_about_the_search(label)
            is_named = "path" in label and not (is_aside and len(cells) <= 2)
            if mark.grade is Grade.RIGHT or is_named or not is_aside:
                jumps = sum(math.dist(*move) > 1.5 for move in pairwise(cells))
                is_a_walk = len(cells) > 1 and (3 * jumps < len(cells) or not self._task.is_plain)
                yield mark.unless_sure(not is_aside and (is_named or (is_a_walk and "method" not in label)))

    def _judged_cells(self, cells: tuple[Cell, ...], names_x: bool) -> Mark:
        """Programs differ on whether x is the row."""
        points = [tuple(at - first_index() for at in cell) for cell in cells]
        readings = [points, *[[point[::-1] for point in points]] * names_x]
        marks = (path_mark(0, self.judge.of_points(each), each) for each in readings)
        return max(marks, key=lambda mark: (mark.verdict.legal, mark.verdict.fault or 0) if mark.verdict else ())

    def _figure_marks(self, figures: list[claims.Figure], others: list[Mark]) -> Iterator[Mark]:
        best = self.judge.best
        paths = (mark.points for mark in others if mark.grade is Grade.RIGHT and mark.points)
        steps = {len(path) - 1 for path in paths} | ({self.judge.frame.steps(best)} if best else set())
        lengths = [it for it in figures if it.counts in ("length", "cost")]
        for figure in figures:
            line, value = figure.line, figure.value
            if not math.isfinite(value):
                yield Mark(line, Grade.BY_HAND)
            elif figure.counts == "paths":
                yield Mark(line, Grade.RIGHT if value == self._path_count else Grade.BY_HAND)
            elif figure.counts == "cells" and value - 1 in steps:
                yield Mark(line, Grade.RIGHT)
            elif (mark := self._of_length(figure, steps)).grade is Grade.RIGHT:
                yield mark if figure in lengths else Mark(line, Grade.RIGHT)
            elif figure in lengths:
                yield mark.unless_sure(figure.is_plain and (len(lengths) == 1 or not figure.is_bare))
            elif value < self.cell_count and value % 1 == 0:  # or else it is no length
                yield Mark(line, Grade.BY_HAND)

    def _of_length(self, figure: claims.Figure, steps: set[int]) -> Mark:
        judge, line, length = self.judge, figure.line, figure.value
        said = f"The length {number_text(length)} is"
        if length == -1:
            return self._no_path(line)
        if judge.best is None:
            return Mark(line, grade_of(length == 0), f"{said} wrong: there is no path." * (length != 0))
        cost, has_costs = judge.best.cost / judge.frame.stride, judge.maze.costs is not None
        is_in_steps = length in steps and figure.counts != "cost"
        if abs(length - cost) <= ROUNDING * bool(cost % 1) or (is_in_steps and not has_costs):
            return Mark(line, Grade.RIGHT, f"{said} right.", ("length",))
        if is_in_steps:
            return Mark(line, Grade.RIGHT)
        slip = " That counts cells instead of steps: the start is no step." * (length - 1 in steps)
        return Mark(line, Grade.WRONG, f"{said} wrong: it is {number_text(cost)}.{slip}", ("length",))

    @cached_property
    def _path_count(self) -> int:
        judge = self.judge
        return count_paths(judge.maze, judge.query.start.cells, judge.query.goal.cells, moves=judge.moves)

    def _statement_marks(self, statements: list[claims.Statement], others: list[Mark]) -> Iterator[Mark]:
        """Words that go against a right part may have been misread."""
        has_path = self.judge.best is not None
        is_contradicted = any(mark.grade is Grade.RIGHT and mark.gives for mark in others)
        is_contradicted |= not has_path and any(not it.has_path for it in statements)
        for line, says_path in statements:
            if says_path:
                mark = Mark(
                    line, grade_of(has_path), "It says that there is a path, and there is none." * (not has_path)
                )
            yield (mark if says_path else self._no_path(line)).unless_sure(not is_contradicted)

    def _no_path(self, line: int) -> Mark:
        return path_mark(line, self.judge.of_no_path(), None)._replace(gives=("path", "length"))


def _said(marks: list[Mark]) -> list[str]:
    return list(dict.fromkeys(mark.message for mark in marks if mark.message))


def _quoted(page: Page, line: int) -> str:
    text = page.printed[line].strip()
    return f"'{printable(text if len(text) <= _LONGEST_QUOTED else text[: _LONGEST_QUOTED - 3] + '...')}'"
