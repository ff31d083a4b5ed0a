"""Marks an answer to a file of several mazes, case by case."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from .._formats.text.lines import plain, split_lines
from .marking import Marker, Marking
from .marks import Grade
from .words import meanings

_TITLE = re.compile(r"(\D{0,30}?)(\d{1,6})(?![\d,x×]|\.\d| ?[x×] ?\d)(?: ?(?:of|/) ?\d+)?(\D{0,6}?[.):](?!\d))?")


def mark_cases(markers: Sequence[Marker], text: str) -> Marking:
    if len(markers) == 1:
        return markers[0].mark(text)
    text = plain(text).strip("\r\n")
    lines = text.split() if re.fullmatch(r"[-\d ]+", text) else split_lines(text)
    ways = [titled] if (titled := _titled(lines)) else _untitled(lines)
    cuts = dict.fromkeys(tuple(cases) for cases in ways if len(cases) == len(markers))
    markings = [_together([it.mark(case) for it, case in zip(markers, cut, strict=True)]) for cut in cuts]
    cause = f"The answer could not be cut into {len(markers):,} cases. Begin each with 'Case 1:' and so on, in order."
    # It is surely wrong only if it is so in every cut.
    order = (Grade.RIGHT, Grade.BY_HAND, Grade.WRONG)
    return min(markings, key=lambda it: order.index(it.grade), default=Marking(Grade.BY_HAND, [cause]))


def _titled(lines: list[str]) -> list[str]:
    """The cases without their numbers, if lines number them. All is one case if those are out of order."""
    by_title: dict[str, dict[int, re.Match[str]]] = defaultdict(dict)
    for at, text in enumerate(lines):
        if (found := _TITLE.match(text)) and (found[1].strip() == "#" or "case" in meanings(found[0])):
            by_title[found[1]][at] = found
    titles = max(by_title.values(), key=len, default={})
    if len(titles) < 2:
        return []
    runs = [(number, next(run)) for number, run in groupby(titles, lambda at: int(titles[at][2]))]
    if runs[0][0] > 1 or any(later[0] - earlier[0] != 1 for earlier, later in pairwise(runs)):
        return ["\n".join(lines)]
    rest = [text[titles[at].end() :] if at in titles else text for at, text in enumerate(lines)]
    return _cut(rest, [at for _, at in runs])


def _untitled(lines: list[str]) -> Iterator[list[str]]:
    filled = [at for at, text in enumerate(lines) if text.strip()]
    yield _cut(lines, filled)
    yield _cut(lines, [at for at in filled if at == 0 or not re.search(r"[\w#*]", lines[at - 1])])
    outcomes = [at for at in filled if _gives_an_outcome(lines[at])]
    yield _cut(lines, outcomes)
    yield _cut(lines, [0, *(at + 1 for at in outcomes[:-1])])
    numbered = [re.fullmatch(rf"{number}[.):] (.*)", lines[at]) for number, at in enumerate(filled, 1)]
    yield [found[1] for found in numbered if found] if all(numbered) else []


def _cut(lines: list[str], starts: list[int]) -> list[str]:
    """What comes before the first case is a part of it."""
    return ["\n".join(lines[first:last]) for first, last in pairwise([0, *starts[1:], len(lines)])]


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
    return Marking(grade, [f"Passed {right:,} of {len(markings):,} cases.", *messages], marks)
