"""The mark for one part of an answer."""

from enum import IntEnum
from typing import Literal, NamedTuple

from .._search.check import Verdict
from .._support.types import Cell

Part = Literal["path", "length", "map"]

ROUNDING = 0.05  # of a cost that is no whole number
REMEMBERED = 256  # marks of each kind; a class has few different paths and tables among its many layouts


class Grade(IntEnum):
    """The command's exit status."""

    RIGHT, WRONG, BY_HAND = range(3)

    def __str__(self) -> str:
        return ("right", "wrong", "look by hand")[self]


class Mark(NamedTuple):
    line: int
    grade: Grade
    message: str = ""  # for BY_HAND, why the line may be wrong, if that is known
    gives: tuple[Part, ...] = ()  # a mark that gives nothing is no answer by itself
    verdict: Verdict | None = None
    points: list[Cell] | None = None  # to draw

    def unless_sure(self, is_sure: bool) -> "Mark":
        """A part that seems wrong may have been misread."""
        return self if is_sure or self.grade is Grade.RIGHT else self._replace(grade=Grade.BY_HAND)


def grade_of(is_right: object) -> Grade:
    return Grade.RIGHT if is_right else Grade.WRONG


def path_mark(line: int, verdict: Verdict, points: list[Cell] | None) -> Mark:
    return Mark(line, grade_of(verdict), verdict.message, ("path",), verdict, points)
