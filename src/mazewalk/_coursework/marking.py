"""Marks what a student's program printed for one maze."""

from collections.abc import Collection
from typing import NamedTuple

from .._search.check import Judge
from .._support.wording import first_index
from .claim_marks import ClaimMarker
from .claims import figures, statements, take_asides
from .leftovers import first_crash, unread_lines
from .marks import Grade, Mark, Part, grade_of
from .page import Page, Task
from .path_marks import PathMarker
from .paths import take_paths
from .table_marks import TableMarker
from .tables import take_tables

_NO_ANSWER = (
    "No answer was found. Print the path as cells such as (1,0) or as letters such as DDRU; "
    "or print the step map, or the number of steps."
)
_NAMES = {"path": "path", "length": "length", "map": "step map"}


class Marking(NamedTuple):
    grade: Grade
    messages: list[str]
    marks: tuple[Mark, ...] = ()


class Marker:
    """Holds what is known of the maze, for a whole class."""

    def __init__(self, judge: Judge, required: Collection[Part] = ()) -> None:
        self.judge, self._required = judge, [part for part in _NAMES if part in required]
        self._tables, self._paths, self._claims = TableMarker(judge), PathMarker(judge), ClaimMarker(judge)
        ends = [tuple(at + first_index() for at in end) for end in judge.starts + judge.goals]
        space = judge.query.space
        has_diagonals = any(len(step.letters) > 1 for step in space.steps)
        self._task = Task(judge.frame.shape, ends[0], frozenset(ends), space.is_plain, has_diagonals)

    def mark(self, text: str) -> Marking:
        page = Page(text)
        if (crash := first_crash(page)) is not None:  # the other lines may quote the program, or be cut short
            return Marking(
                Grade.BY_HAND, [f"No answer was found that counts. The program failed: {page.quote(crash)}."]
            )
        marks = tuple(sorted(self._marks(page), key=lambda mark: mark.line))
        right, wrong, unsure = ([mark for mark in marks if mark.grade is grade] for grade in Grade)
        if wrong:
            return Marking(Grade.WRONG, _said(wrong + right), marks)
        for line, _, doubt, *_ in unsure[:1]:
            cause = f"The line {page.quote(line)} was not understood."
            return Marking(Grade.BY_HAND, [f"{cause} It may be wrong: {doubt}" if doubt else cause], marks)
        if not (given := {part for mark in right for part in mark.gives}):
            return Marking(Grade.BY_HAND, [_NO_ANSWER])
        lacking = [f"The answer has no {_NAMES[it]}, which is required." for it in self._required if it not in given]
        return Marking(grade_of(not lacking), lacking or _said(right), marks)

    def _marks(self, page: Page) -> list[Mark]:
        """Structure is read before words."""
        marks = self._tables.marks(list(take_tables(page, self._tables.walls)))
        marks += self._paths.marks(*take_paths(page, self._task))
        take_asides(page, self._task)
        numbers = list(figures(page, self._task))
        said = list(statements(page, {it.line for it in numbers if it.value > 0}))
        marks += self._claims.marks(numbers, said, marks)
        understood = {mark.line for mark in marks} | {it.line for it in numbers}
        has_length = any("length" in mark.gives for mark in marks)
        return marks + [Mark(line, Grade.BY_HAND) for line in unread_lines(page, understood, has_length=has_length)]


def _said(marks: list[Mark]) -> list[str]:
    return list(dict.fromkeys(mark.message for mark in marks if mark.message))
