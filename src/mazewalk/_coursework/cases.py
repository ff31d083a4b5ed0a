"""Marks an answer to a file of several mazes, case by case."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .._formats.text.lines import plain, split_lines
from .marking import Marker, Marking
from .marks import Grade
from .words import meanings

_NUMBER_OF_A_CASE = re.compile(r"(\D{1,30}?)(\d{1,6})(?![\d,x×]|\.\d| ?[x×] ?\d)")


def mark_cases(markers: Sequence[Marker], text: str) -> Marking:
    if len(markers) == 1:
        return markers[0].mark(text)
    lines = split_lines(plain(text).strip("\r\n"))
    cuts = dict.fromkeys((0, *starts[1:], len(lines)) for starts in _starts(lines) if len(starts) == len(markers))
    markings = [
        _together([it.mark("\n".join(lines[slice(*span)])) for it, span in zip(markers, pairwise(cut), strict=True)])
        for cut in cuts
    ]
    cause = f"The answer could not be cut into {len(markers):,} cases. Begin each with a line such as 'Case 1:'."
    # It is surely wrong only if it is so in every cut.
    order = (Grade.RIGHT, Grade.BY_HAND, Grade.WRONG)
    return min(markings, key=lambda it: order.index(it.grade), default=Marking(Grade.BY_HAND, [cause]))


def _starts(lines: list[str]) -> Iterator[list[int]]:
    """For each way to cut the answer, the first line of each case."""
    titles = [(at, found) for at, text in enumerate(lines) if (found := _NUMBER_OF_A_CASE.match(text))]
    for title in {found[1] for _, found in titles if "case" in meanings(found[1]) or found[1].strip() == "#"}:
        numbered = [(at, int(found[2])) for at, found in titles if found[1] == title]
        firsts = [numbered[0], *(later for earlier, later in pairwise(numbered) if later[1] != earlier[1])]
        if len(firsts) > 1 and all(later[1] - earlier[1] == 1 for earlier, later in pairwise(firsts)):
            yield [at for at, _ in firsts]
            return
    filled = [at for at, text in enumerate(lines) if text.strip()]
    yield filled
    yield [at for at in filled if at == 0 or not re.search(r"[\w#*]", lines[at - 1])]
    outcomes = [at for at in filled if _gives_an_outcome(lines[at])]
    yield outcomes
    yield [0, *(at + 1 for at in outcomes[:-1])]


def _gives_an_outcome(text: str) -> bool:
    """A length, or that there is no path."""
    words = meanings(text)
    has_length = (
        re.search(r"(?<![\d(,])-?\d+(?![\d,)])", text) and "length" in words and not re.search(r"\d, ?\d", text)
    )
    is_denial = bool(words & {"not", "unreachable"})
    return "search" not in words and bool(has_length or is_denial or re.fullmatch(r"\s*(-1|0|[1-9]\d{0,3})\s*", text))


def _together(markings: list[Marking]) -> Marking:
    grades = {marking.grade for marking in markings}
    grade = Grade.WRONG if Grade.WRONG in grades else max(grades)
    right = sum(marking.grade is Grade.RIGHT for marking in markings)
    messages = [
        f"Case {number}: {marking.grade}. {' '.join(marking.messages)}"
        for number, marking in enumerate(markings, 1)
        if marking.grade is not Grade.RIGHT
    ]
    marks = tuple(mark for marking in markings for mark in marking.marks)
    return Marking(grade, [f"{right:,} of {len(markings):,} cases are right.", *messages], marks)
