"""Which lines are the grid's rows. A line that could be a row is left out only if it has another explanation."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..._support.errors import MazeError
from ..._support.messages import cure
from ..options import COSTS, Options
from ..text.lines import Line, plain
from ..text.vocabulary import (
    FLOORS,
    GOAL_WORDS,
    MARKS,
    START_WORDS,
    WALLS,
    as_number,
    counts_up,
    has_word,
    is_cell_word,
    is_missing,
    is_prose,
    is_table_rule,
    wallness,
)
from . import oddness
from .header import numbers_in
from .legends import RAREST_KIND
from .splits import HEAD, Row, most_like_rows

_COMMENT = r"\s*(//|/\*|--|[#%*;])"
_DIVIDER = r"(?i)\s*(\W)\1{3,}\s*|\W*(maze|level|map|case|test)\W*\d+\W*"  # more than a comment
_LABEL = rf"(?i)[:=]|{START_WORDS}|{GOAL_WORDS}|size|row|col|width|height|maze|level|map|case|test"
_UNDERLINES = "-=_~."
_MOST_OUTER_LINES = 4  # at each end, that could be rows but are not
_MODELS = 60  # lines; enough to meet every common symbol


class Body(NamedTuple):
    before: list[Line]
    rows: list[Row]
    gaps: list[tuple[int, Line]]  # blank lines and prose among the rows, with the index of the row that follows
    after: list[Line]
    oddness: float = 0

    @property
    def is_double_spaced(self) -> bool:
        """Whether a blank line, or a table's rule, follows every row."""
        blank = all(_is_blank(line) or is_table_rule(line.text) for _, line in self.gaps)
        return blank and len({index for index, _ in self.gaps}) == len(self.rows) - 1

    def require_one_maze(self) -> None:
        if self.gaps and not self.is_double_spaced:
            line = next((line for _, line in self.gaps if not _is_blank(line)), self.gaps[0][1])
            if _is_blank(line):
                cause = "A blank line separates the rows, so there may be two mazes here. Remove it"
            else:
                cause = "This line does not read as a row, so there may be two mazes here. Correct or remove it"
            layers = cure(" If they are layers, give {grid}.", grid="cube")
            raise line.error(f"{cause}; or begin each maze with a line of ROWS COLS." + layers)


def _is_blank(line: Line) -> bool:
    return not line.text.strip(' \t,;"')


def bodies_in(rows: list[Row], options: Options) -> Iterator[Body]:
    """One for each way to treat the doubtful lines at the top and the bottom."""
    model = _Model(rows, options)
    at = [index for index, row in enumerate(rows) if model.may_be_row(row)]
    gaps = [
        (number, row.line)
        for number, (above, below) in enumerate(pairwise(at), 1)
        for row in rows[above + 1 : below]
        if not model.is_comment(row)
    ]
    lines = [row.line for row in rows]
    for top, above in enumerate(model.oddness_without(rows, at)):
        for bottom, below in enumerate(model.oddness_without(rows, at[::-1])):
            if kept := at[top : len(at) - bottom]:
                inner = [(number - top, line) for number, line in gaps if 0 < number - top < len(kept)]
                yield Body(lines[: kept[0]], [rows[it] for it in kept], inner, lines[kept[-1] + 1 :], above + below)


def no_maze(lines: list[Line]) -> MazeError:
    for line in lines:
        if line.text.strip():
            return line.error(
                "No maze begins here or below. Write rows of 0 (open) and 1 (wall), "
                + cure("or name the wall's symbol with {wall}, or the file's {format}.")
            )
    return MazeError("The file is empty but for blank lines. Write rows of 0 (open) and 1 (wall), from line 1.")


def _rule_in(row: Row) -> str:
    """The symbol, if the line is only a run of it."""
    text = row.line.text.strip()
    return text[0] if text and not text[0].isdigit() and not text.strip(text[0]) else ""


class _Model:
    """What a row of this text looks like, by the lines that are most like rows."""

    def __init__(self, rows: list[Row], options: Options) -> None:
        filled = [row for row in rows if not row.is_blank]
        filled = [row for row in filled if row.line.is_row] or filled
        filled = filled[:: len(filled) // _MODELS | 1]
        models = [filled[at] for at in most_like_rows([row.line.text for row in filled])]
        self.has_given_rows = any(row.line.is_row for row in models)
        widths: Counter[int] = Counter()
        for row in models:
            widths[row.width] += len(row.head)
        self.width = max(widths, key=widths.__getitem__, default=0)
        self.named = set(map(plain, options.named))
        varied = [row for row in models if not _rule_in(row)] or models
        counts = Counter(cell for row in varied for cell in row.head if cell != " " and cell not in tuple(MARKS))
        self.common = {cell for cell, count in counts.most_common(2) if count >= RAREST_KIND * counts.total()}
        self.common |= self.named
        self.seen = {cell for row in varied if row.width == self.width for cell in row.head} | self.common
        self.has_costs = options[COSTS]
        self.has_numbers = any(as_number(cell) is not None for cell in self.common)
        self.has_floor = any(wallness(cell) < 0 for cell in self.seen)

    def _is_familiar(self, cell: str, fits: bool) -> bool:
        is_usual = cell in MARKS + (WALLS + FLOORS) * fits if len(cell) == 1 else fits and is_cell_word(cell)
        may_be_number = self.has_costs or (self.has_numbers and (fits or cell in self.seen or cell in "01"))
        return is_usual or cell in self.common or is_missing(cell) or (may_be_number and as_number(cell) is not None)

    def may_be_row(self, row: Row) -> bool:
        if self.has_given_rows or row.is_blank:
            return row.line.is_row
        text, fits, kinds = row.line.text[: 2 * HEAD], row.width == self.width, set(row.head) - {" "}
        if row.codes is not None and row.width == self.width - 1 > 2 and counts_up(row.head):
            return True  # the labels of the columns
        if fits and kinds <= self.common:
            return True
        if rule := _rule_in(row):
            return fits or self._is_familiar(rule, rule in WALLS and len(text.strip()) > 1) or len(text.strip()) == 1
        strange = {cell for cell in kinds if not self._is_familiar(cell, fits)}
        count = len(row.head) - row.head.count(" ")
        share = 1 - sum(map(row.head.count, strange)) / count
        repeats = fits and 2 * len(kinds) <= count
        if not fits and (
            self._has_marker(text) or (re.fullmatch(rf"\s*[{MARKS}]{{3,}}\s*", text) and not kinds & self.common)
        ):
            return False  # a comment, or a word such as TEST
        letters = set("".join(strange))
        if not any(len(letters.intersection(word)) > 1 for word in re.findall(r"[^\W\d_]{2,}", text)):
            are_marks = sum(map(row.head.count, strange)) <= 2 and row.width <= self.width
            return share > 0.5 or repeats or (fits and share == 0.5) or are_marks
        if re.search(_LABEL, text) or self._has_marker(text):
            return repeats and not is_prose(text) and share >= 0.5
        return repeats or (fits and share >= 0.5) or (row.codes is not None and share > 2 / 3)

    def _has_marker(self, text: str) -> bool:
        marker = re.match(_COMMENT, text)
        return marker is not None and marker[1][0] not in self.seen and not is_missing(re.split(r"[\s,;]", text)[0])

    def is_comment(self, row: Row) -> bool:
        """For a line among the rows."""
        text = row.line.text
        if not (marker := re.match(_COMMENT, text)) or re.fullmatch(_DIVIDER, text):
            return False
        rest = text[marker.end() :].strip()
        is_row_left_out = self._has_marker(text) and self.width in (len(rest), len(re.split(r"[\s,;]+", rest)))
        return marker[1] == "//" or is_row_left_out or (is_prose(text) and row.width != self.width)

    def oddness_without(self, rows: list[Row], at: list[int]) -> Iterator[float]:
        """With none of the outermost lines left out, with one, and so on. The header's points come later."""
        total, may_be_size = 0, at[:1] < at[-1:]
        yield total
        for index, inner in pairwise(at[: _MOST_OUTER_LINES + 1]):
            row = rows[index]
            if row.line.is_row:
                return
            if numbers_in(row.line):
                points = 0 if may_be_size or row.width != self.width else None
                may_be_size = False
            else:
                points = self._oddness_as_decoration(rows, index, inner)
            if points is None:
                return
            yield (total := total + points)

    def _oddness_as_decoration(self, rows: list[Row], index: int, inner: int) -> int | None:
        """Of an outer line, whose neighbour in the grid is `inner`. None if it cannot be one."""
        row, between = rows[index], rows[min(index, inner) + 1 : max(index, inner)]
        rule = _rule_in(row) or (row.head[0] if len(row.head) <= 2 and row.codes is None else "")
        touches_grid = all(it.line.text.lstrip().startswith("//") for it in between)
        if not rule or (touches_grid and (rule in self.seen or rule in MARKS)):
            return None
        if row.width == self.width and rule in self.seen and not _frames_a_title(rows, index):
            return None
        neighbours = rows[max(index - 1, 0) : index + 2]
        is_titled = any(not (it.is_blank or self.may_be_row(it) or numbers_in(it.line)) for it in neighbours)
        if touches_grid:
            is_underline = rule in _UNDERLINES and (is_titled or self.has_floor)
            return oddness.DECORATION if is_underline else oddness.ROW_AS_REMARK
        if is_titled or rule not in self.seen:
            return oddness.DECORATION
        return oddness.ROW_AS_REMARK if 2 * abs(row.width - self.width) < self.width else oddness.GUESS


def _frames_a_title(rows: list[Row], index: int) -> bool:
    """Whether the same line stands on the other side of one."""
    return any(
        rows[index + 2 * step].line.text == rows[index].line.text and has_word(rows[index + step].line.text)
        for step in (-1, 1)
        if 0 <= index + 2 * step < len(rows)
    )
