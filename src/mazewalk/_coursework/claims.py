"""Finds what the words and figures of an answer claim, once its tables and lists are off the page."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from .._formats.text.vocabulary import as_number
from .page import TAKEN, Page, Task, is_about_the_search
from .words import WORD, meanings

_NUMBER = re.compile(  # not one in a name, such as maze2 or lab-3
    r"(?<![\d.a-zA-Z_+])(?<![a-zA-Z]-)((?:(?<![-\w])-)?\d++(?:[.,]\d++)*+(?:e[-+]?\d++)?)(?!\.[a-z]{2})"
)
_CLAUSE_END = re.compile(r"[,;!|()。]|\.(?!\w)|\s-+\s|\s{3,}")
_LABEL_END = re.compile(rf"{_CLAUSE_END.pattern}|[:=?]\s*(?=[^\W\d])")
_NEXT_LABEL = re.compile(r"(?:\s+[^\W\d]+){1,2}\s*[:=]\s*$")
_UNIT = re.compile(r" *\(?(?:[^\W\d]+ ?){1,3}")
_LENGTHS = {"length", "cost"}
_NO_FIGURES = re.compile(  # dates, shares, lines of the program, and files
    r"(?<!\d)\d++(?:(?:[-/:.]\d++){2,}|(?:\.\d++)? ?%)|(?<=[a-z]):\d+:\d*|(?<!\S)\S{0,80}[/\\]\S{0,80}\.[a-z]\w{0,3}\b"
)
_LEGEND = re.compile(
    rf"(?<![^\s(\[,;:])['\"]?(?:-1|[^\s{TAKEN}])['\"]? ?(?:=|-(?= )|(?:is|was)(?= )|为|是) ?[^\W\d][^,;)=\d]*+(?!\d)"
)
_NO_SYMBOL = re.compile(r"\d\d|[3-9]")  # a number that a legend would not explain
_NOTHING = re.compile(r"(?<=[:=]) *(?:\[ *\]|N/A|∞|-+|0)\W*$")
_MOST_LABEL = 200  # characters before a number that may tell what it is


class Figure(NamedTuple):
    line: int
    value: float
    counts: Literal["length", "cost", "cells", "paths", "something"]
    is_plain: bool = False  # its words leave no doubt of what it counts


class Statement(NamedTuple):
    line: int
    has_path: bool


def take_asides(page: Page, task: Task) -> None:
    """Legends, conditions, and the maze's own size and ends."""
    known = [task.shape, task.shape[::-1], *task.ends]
    pairs = "|".join(r"(?:\s*[x×*,]\s*|\s+|\s*[^\W\d]+\s*)".join(map(str, it)) for it in known[:2])
    pairs += "".join("|" + "[ ,]+".join(map(str, it)) for it in known[2:50])
    for line, text in enumerate(page.lines):
        if re.search(r"\d", text):
            text = _NO_FIGURES.sub(" ", re.sub(rf"(?<![\d.-])(?:{pairs})(?!\.?\d)", TAKEN, text))
        if WORD.search(text):
            text = _LEGEND.sub(" ", text)
        if "if" in meanings(text):
            pieces = re.split(r"(\([^()]*\)|[.;!] )", text)
            text = "".join(" " if "if" in meanings(it) and not _NO_SYMBOL.search(it) else it for it in pieces)
        page.lines[line] = text


def figures(page: Page, task: Task) -> Iterator[Figure]:
    """Every number that could be an answer."""
    by_label: dict[str, list[tuple[int, float, str]]] = defaultdict(list)
    for line, text in enumerate(page.lines):
        pieces = _NUMBER.split(text)
        if len(pieces) > 1 and not WORD.search(pieces[0]) and TAKEN not in text:
            pieces[0] = page.heading(line) + "\n"
        for at in range(1, len(pieces), 2):
            before, number, after = pieces[at - 1 : at + 2]
            if at + 2 < len(pieces):
                after = _NEXT_LABEL.sub("", after[:_MOST_LABEL])
            if at > 1:
                before = re.sub(f"^{_UNIT.pattern}[,;.)]", "", before)  # the last number's
            label = re.sub(f"{TAKEN}+", TAKEN, before[-_MOST_LABEL:]).lstrip()
            by_label[label].append((line, _value(number), after[:_MOST_LABEL]))
    counters = set[tuple[int, float]]()  # that number the lines of a list
    for uses in by_label.values():
        listed = {(line, value) for line, value, _ in uses if TAKEN in page.lines[line]}
        if len(dict(listed)) > (1 if len({value for _, value in listed}) > 1 else 2):
            line, value = min(listed)
            counters |= {*listed, (line - 1, value - 1)}  # the first may follow a prompt
    for before, uses in by_label.items():
        varies = len({value for _, value, _ in uses}) > 1
        for line, value, after in uses:
            is_counter = (line, value) in counters and TAKEN in page.lines[line]
            if not is_counter and (figure := _figure(line, value, before, after, task)):
                yield figure._replace(is_plain=figure.is_plain and not varies)


def _value(text: str) -> float:
    """nan for several numbers with commas between them."""
    is_grouped = re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+", text)
    value = as_number(text.replace(",", "" if is_grouped else "."))
    return math.nan if value is None else value


def _figure(line: int, value: float, before: str, after: str, task: Task) -> Figure | None:
    """By the nearest words before the number that mean anything, and the few words after it."""
    clauses = _LABEL_END.split(re.sub(r"\(([^()]*)\)", r" \1 ", before))
    label_text = next((clause for clause in reversed(clauses) if meanings(clause)), before)
    label, unit = meanings(label_text), meanings(found[0] if (found := _UNIT.match(after)) else "")
    words, is_alone = label | unit, not WORD.search(after)
    is_plain = not words & {"method", "not", "unreachable", "size", "search", "retreat", "unit", "if"}
    is_plain &= not (words & {"prompt", "case"} and value in task.shape)
    numbers_a_case = "case" in label and not re.search(r"[:=\n]\s*$", before) and not words & {"path", *_LENGTHS}
    if "unit" in unit or numbers_a_case:
        return None
    if words & {"search", "retreat", "unit"}:
        # "Queue length" is the search's own, but "the shortest time" or "visited in 12 steps" may be the answer.
        is_only_work = len(WORD.findall(label_text)) <= 4 and not words & {"path", "result"} and not unit & _LENGTHS
        if (is_only_work and is_about_the_search(label)) or not words & {"result", *_LENGTHS}:
            return None
        if not words & _LENGTHS:
            return None if words & {"cells", "path", "unit"} or "total" in label else Figure(line, value, "something")
    if "cells" in words and not unit & _LENGTHS:
        is_of_the_maze = not words & {"path", *_LENGTHS} and words & {"reach", "unreachable", "total", "size", "case"}
        return None if is_of_the_maze else Figure(line, value, "cells")
    if words & _LENGTHS:
        return Figure(line, value, "cost" if "cost" in label and "length" not in unit else "length", is_plain)
    if "paths" in words:
        return Figure(line, value, "paths")
    if words & {"size", "prompt", "row", "column"} and value in task.shape:
        return None if words & {"size", "row", "column"} else Figure(line, value, "something")
    is_unlabelled = not WORD.search(before) or (before.endswith("\n") and not before.rstrip().endswith(":"))
    if label & {"path", "result", "total", "prompt", "case"} or (is_alone and is_unlabelled):
        return Figure(line, value, "length", is_plain and is_alone)
    return Figure(line, value, "something")


def statements(page: Page, counted: set[int]) -> Iterator[Statement]:
    """That there is a path, or none. `counted` has the lines that give a length."""
    for line, text in enumerate(page.lines):
        if not WORD.search(text) or "retreat" in meanings(text):
            continue
        following = page.lines[line + 1 : line + 2]
        if text.rstrip().endswith((":", "?")) and following and meanings(following[0]) <= {"not", "false", "yes"}:
            text += " " + following[0]
        clauses = list(filter(WORD.search, _CLAUSE_END.split(_NOTHING.sub(" none", text))))
        said = (_says(clause, is_alone=len(clauses) == 1, is_counted=line in counted) for clause in clauses)
        yield from (Statement(line, has_path) for has_path in said if has_path is not None)


def _says(clause: str, *, is_alone: bool, is_counted: bool) -> bool | None:
    words = meanings(clause)
    is_denied = bool(words & {"not", "unreachable"}) != ("false" in words)
    if words & {"prompt", "if"} or (words & {"cells", "search"} and not words & {"path", "end"}):
        return None
    if words & {"path", "paths", "reach", "unreachable"} or words >= {"found", "end"}:
        if is_denied:
            return False
        return True if words & {"found", "reach", "yes"} and not words & {"cells", "search"} else None
    if is_denied and not is_counted and words & {*_LENGTHS, "result", "end"}:
        return False
    is_one_word = is_alone and len(WORD.findall(clause)) <= 1 + bool(words & {"found", "yes"})
    return not is_denied if is_one_word and words and words <= {"not", "yes", "false", "found"} else None
