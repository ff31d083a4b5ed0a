"""Takes the rows out of a program's array literal. Nothing is evaluated."""

import re
from bisect import bisect
from collections import defaultdict
from itertools import accumulate, chain
from typing import NamedTuple

from ..._support.messages import cure
from ..._support.wording import quoted
from ..options import DEEPEST_NESTING
from .lines import Line
from .vocabulary import DIGITS, FLOORS, WALLS, has_word, is_missing, is_prose

_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_COMMENT = r"//[^\n]*|/\*(?:[^*]|\*(?!/))*+(?:\*/)?|(?<![^\s,])[#%][ \t]*[\w(\[][^\n]*"
_CODE = r"[\[\](){}=:]|^\s*(//|# )"
_WORD = re.compile(r"(?<![=\w])\w+")
_SIZES = (
    r"\[(\d{1,9})\] ?\[(\d{1,9})\]",
    r"shape ?\(+(\d{1,9}), ?(\d{1,9})",
    r"(?s)\A(?=.*?(?:height|rows|nrow)\W{1,4}(\d{1,9}))(?=.*?(?:width|cols|ncol)\W{1,4}(\d{1,9}))",
)
_SIZE_WITHIN = 500  # characters from a flat list; its declaration is no further away
_SURELY_A_ROW = 500  # characters; so long a line in the middle of a file speaks for all its rows
_DEEPEST_INDENT = 20  # characters; looking further back would be slow in a file of one line
_SAMPLE_WIDTH = 40  # characters that show whether a group is a list of single symbols
_MOST_TITLE_LINES = 10  # above a printed matrix


class _Group(NamedTuple):
    """The inside of a pair of brackets that holds no others."""

    start: int
    end: int


def literal_rows(lines: list[Line]) -> list[Line] | None:
    """None if the text is not a literal."""
    middle = lines[len(lines) // 2].text
    candidates = [middle] if len(middle) > _SURELY_A_ROW and '"' not in middle else [line.text for line in lines]
    if not any(opener in text for text in candidates for opener in "[{("):
        return None
    if any(re.match(r"\s*\[,1\]", line.text) for line in lines[:_MOST_TITLE_LINES]):  # as R prints a matrix
        return [line._replace(text=re.sub(r"\[(,\d+|\d+,)\]", _blanked, line.text)) for line in lines]
    whole = Line(1, "\n".join(line.text for line in lines))
    text = _without_remarks(whole.text)
    families, unclosed = _innermost_groups(whole._replace(text=text))
    weights = {key: sum(_weight(text[start:end]) for start, end in groups) for key, groups in families.items()}
    if not weights:
        return None
    best = max(weights, key=weights.__getitem__)
    groups, starts = families[best], [0, *accumulate(len(line.text) + 1 for line in lines)]
    first, last = bisect(starts, groups[0].start) - 1, bisect(starts, groups[-1].end) - 1
    outside = [line for line in lines[:first] + lines[last + 1 :] if not re.search(_CODE, line.text)]
    bare = [line for line in outside if _weight(line.text) and not has_word(line.text)]
    drawn = [cells for line in outside if len(set(cells := line.text.replace(" ", ""))) > 1 and not is_prose(cells)]
    # The brackets may be in the title of another kind of maze.
    if weights[best] <= max(sum(_weight(line.text) for line in bare), sum(map(len, drawn)) * (len(drawn) > 2)):
        return None

    if best[0] in unclosed:
        raise whole.error("This bracket is never closed. Is the end of the file missing?", best[0])
    for key, others in families.items():
        if key != best and len(others) > 1 and _weight(text[others[0].start : others[0].end]) > 2:
            raise whole.error(
                cure(
                    "There is more than one grid in this file. Keep one maze a file; for layers, give {grid}.",
                    grid="cube",
                ),
                others[0].start,
            )

    def line_at(start: int, end: int) -> Line:
        index = bisect(starts, start) - 1
        return Line(index + 1, text[start:end], start - starts[index] + 1, is_row=True)

    first_bracket = min(text.find(opener) for opener in "[{(" if opener in text)
    spans = _row_spans(text, groups)
    _require_no_missing_row(whole._replace(text=text), spans, groups[0].start if len(groups) == 1 else best[0])
    rows = [line_at(*span) for span in spans]
    for row in rows:
        if (cut := re.search(r"(?<![^\s,])\.\.\.[,\s]", row.text)) and re.search(r"\d", row.text):
            raise row.error("The array was printed with values left out. Save it with numpy.savetxt.", cut.start())
    return [line for line in bare if starts[line.number] <= first_bracket] + _declared_size(text, groups, rows) + rows


def _blanked(match: re.Match[str]) -> str:
    return re.sub(".", " ", match[0])


def _without_remarks(text: str) -> str:
    """Comments and NumPy's wrappers become spaces, so that every value keeps its place."""
    if "np." in text:
        text = re.sub(
            r"np\.\w+\d\(([^()\[\]]*)\)|np\.(True|False)_", lambda it: (it[1] or it[2] or "").rjust(len(it[0])), text
        )
    if not any(mark in text for mark in "/#%"):
        return text
    return re.sub(f"({_STRING})|{_COMMENT}", lambda it: it[1] or _blanked(it), text)


def _innermost_groups(whole: Line) -> tuple[dict[tuple[int, str], list[_Group]], list[int]]:
    """By the position of the enclosing bracket and their own kind of bracket; and the brackets left open."""
    families: dict[tuple[int, str], list[_Group]] = defaultdict(list)
    opened, innermost = [-1], False
    for token in re.finditer(rf"[\[\](){{}}]|{_STRING}", whole.text):
        if token[0] in "[({":
            opened.append(token.start())
            innermost = True
            if len(opened) > DEEPEST_NESTING:
                raise whole.error("The brackets are nested too deeply. A grid is a list of rows.", token.start())
        elif token[0] in "])}" and len(opened) > 1:
            start = opened.pop()
            # In `maze[5][7]` and `[5][7]int`, the brackets hold a size.
            is_size = whole.text[start] == "[" and whole.text[start + 1 : token.start()].isalnum()
            around = whole.text[max(start - 1, 0) : start] + whole.text[token.end() : token.end() + 1]
            if innermost and not (is_size and re.search(r"\w|^\]|\[$", around)):
                # Outside any bracket, only rows that stand alone on their lines belong together.
                alone = (
                    opened[-1] >= 0 or not whole.text[max(start - _DEEPEST_INDENT, 0) : start].rsplit("\n")[-1].strip()
                )
                families[opened[-1] if alone else -2 - start, whole.text[start]].append(
                    _Group(start + 1, token.start())
                )
            innermost = False
    return families, opened[1:]


def _weight(text: str) -> int:
    """Roughly how many cells the text holds."""
    if usual := sum(map(text.count, [*DIGITS, *WALLS, *FLOORS[1:], "rue", "alse", "RUE", "ALSE", "' '"])):
        return usual
    if re.fullmatch(r"\s*(\W?\w\W?\s*,\s*)+\W?\w?\W?\s*", text[:_SAMPLE_WIDTH]):
        return text.count(",") + 1
    strings = re.findall(_STRING, text)
    is_art = len(strings) > 2 and len(set(map(len, strings))) == 1 and not is_prose(text)
    return is_art * sum(map(len, strings))


def _row_spans(text: str, groups: list[_Group]) -> list[tuple[int, int]]:
    strings = [list(re.compile(_STRING).finditer(text, *group)) for group in groups]
    if len(groups) == 1 or all(len(found) == 1 for found in strings):
        spans = [(string.start() + 1, string.end() - 1) for found in strings for string in found]
        if any(end - start > 1 for start, end in spans):
            return spans
    if len(groups) == 1:  # a flat list, whose rows end at line ends or, in MATLAB, at semicolons
        return [row.span() for row in re.compile(r"[^;\n]+").finditer(text, *groups[0]) if row[0].strip()]
    return list(groups)


def _require_no_missing_row(whole: Line, spans: list[tuple[int, int]], start: int) -> None:
    closer = re.compile(r"[\])}]|$").search(whole.text, spans[-1][1] + 1)
    assert closer
    edges = [start if start >= 0 else spans[0][0], *chain.from_iterable(spans), closer.start()]
    for gap in zip(edges[::2], edges[1::2], strict=True) if len(spans) > 1 else ():
        for word in _WORD.finditer(whole.text, *gap):
            if is_missing(word[0]):
                raise whole.error(f"{quoted(word[0])} stands among the rows. Fill that row in.", word.start())


def _declared_size(text: str, groups: list[_Group], rows: list[Line]) -> list[Line]:
    """A header for a flat list on one line."""
    if len(rows) == 1:
        for pattern in _SIZES:
            if size := re.search(
                pattern, text[: groups[0].start][-_SIZE_WITHIN:] + text[groups[0].end :][:_SIZE_WITHIN]
            ):
                return [Line(rows[0].number, f"{size[1]} {size[2]}")]
    return []
