"""Tells the rows of a number grid from its titles and comments."""

import re
from collections import Counter
from typing import NamedTuple

from ..._support.types import Array
from ..options import Options
from .body import Body, find_body
from .fields import Codebook, single_digits, split_fields
from .header import as_header
from .lines import Line
from .vocabulary import GOALS_OF_S, as_number, has_word

_COMMENTS = ("#", "//", "%", "--", "/*", "*")
_SHEET_ERROR = r"#(DIV/0!|N/A|[A-Z]{3,6}[!?])"
_MOST_MATLAB_LINES = 10  # rows that end at semicolons share a line, so such a file is short
_MOSTLY = 0.5  # the share of a line's values that must be numbers or marks


class Row(NamedTuple):
    line: Line
    codes: Array
    skipped: int = 0  # values before the first cell

    def without_first(self, count: int) -> "Row":
        return Row(self.line, self.codes[count:], self.skipped + count)


def find_rows(lines: list[Line], book: Codebook, options: Options) -> tuple[Body, list[Row]]:
    if len(lines) < _MOST_MATLAB_LINES:
        lines = [part for line in lines for part in _cut_at_semicolons(line)]
    codes: dict[int, Array] = {}  # by the line's `id`
    comments = tuple(mark for mark in _COMMENTS if mark not in options.named)
    known = {*options.named, "S", *GOALS_OF_S}
    labelled = {}  # lines of mostly numbers that begin with a word: titles, unless they are as wide as the grid
    hashed = {}  # numbers after a #, which is then a wall if the line is as wide as the grid
    for line in lines:
        if (digits := single_digits(line.text)) is not None:
            codes[id(line)] = digits
            continue
        is_comment = line.text.lstrip().startswith(comments) and not re.match(_SHEET_ERROR, line.text)
        tokens = split_fields(line.text)
        if is_comment and not line.is_row:
            if tokens[:1] == ["#"] and len(tokens) > 1 and None not in map(as_number, tokens[1:]):
                hashed[id(line)] = book.encode(tokens)
            continue
        filled = Counter(filter(None, tokens))
        values = {token for token in filled if token in known or as_number(token) is not None}
        share = sum(filled[token] for token in values) / max(filled.total(), 1)
        wordy = any(map(has_word, filled.keys() - values))
        if (
            line.is_row
            or as_header(line)
            or (share >= _MOSTLY and not wordy)
            or (share > _MOSTLY and tokens[0] in values)
        ):
            codes[id(line)] = book.encode(tokens)
        elif share > _MOSTLY:
            labelled[id(line)] = book.encode(tokens)
    widths = Counter(map(len, (codes or labelled).values()))
    width = max(widths, key=widths.__getitem__, default=0)
    codes |= {key: row for key, row in labelled.items() if len(row) == width or len(row) > width > 3}
    codes |= {key: row for key, row in hashed.items() if len(row) == width}
    body = find_body(lines, lambda line: id(line) in codes, comments)
    return body, [Row(line, codes[id(line)]) for line in body.rows]


def _cut_at_semicolons(line: Line) -> list[Line]:
    """MATLAB's rows, as in `0 1; 0 0`."""
    parts = [part for part in re.finditer("[^;]+", line.text) if part[0].strip()] if not line.is_row else []
    widths = {len(part[0].split()) for part in parts}
    if len(parts) < 2 or len(widths) > 1 or widths == {1} or has_word(line.text):
        return [line]
    return [line.cut(*part.span())._replace(is_row=True) for part in parts]
