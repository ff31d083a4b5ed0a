"""Number grids: 0 is open and 1 is a wall."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from ..._support.errors import warn
from ..._support.types import Array
from ..._support.wording import count_text
from ..._values.maze import Maze
from ..options import Options
from ..source import Source
from .body import Body, find_body
from .fields import Codebook, offset_of_field, regular_rows, split_fields
from .header import Header, as_header
from .legend import build, matching, named_legend, refuse_unexplained
from .lines import Line
from .symbols import Symbols
from .vocabulary import GOALS_OF_S, as_number, has_word

_COMMENTS = ("#", "//", "%", "--", "/*", "*")
_SHEET_ERROR = r"#(DIV/0!|N/A|[A-Z]{3,6}[!?])"


class _Row(NamedTuple):
    line: Line
    codes: Array
    skipped: int = 0  # values before the first cell

    def without_first(self, count: int) -> "_Row":
        return _Row(self.line, self.codes[count:], self.skipped + count)


def read(source: Source) -> Maze:
    options, book = source.options, Codebook()
    body, rows = _find_rows(source.lines, book, options)
    for line in (*body.before, *body.after):
        if re.match(r"(?i)\W*(start|goal|end)\W{1,4}\d+\W{1,3}\d", line.text):
            warn(f"Line {line.number} names an end, but titles and footers are not read. Give --start and --goal.")
    if labelled := _without_labels(body, rows, book, options):
        (body, rows), header = labelled, None
    else:
        header, body, rows = _take_header(body, rows, book, options)
    symbols = _as_symbols(rows, header, book, options)
    if header is None:
        body.require_one_maze()
    del rows

    legend = named_legend(symbols, options)
    if not options.wall:
        values = {name: as_number(name) for name in symbols.counts.keys() - legend.explained}
        strays = {name for name, value in values.items() if value is None or not (options.costs or value in (0, 1))}
        refuse_unexplained(symbols, strays, "not a cost" if options.costs else "not 0 (open) or 1 (wall)")
        legend.walls.update(name for name, value in values.items() if value == 1 and not options.costs)
    maze = build(symbols, legend, options)
    return header.give_ends(maze) if header else maze


def _find_rows(lines: list[Line], book: Codebook, options: Options) -> tuple[Body, list[_Row]]:
    codes = regular_rows(lines)
    comments = tuple(mark for mark in _COMMENTS if mark not in options.named)
    known = {*options.named, "S", *GOALS_OF_S}
    labelled = {}  # lines of mostly numbers that begin with a word: titles, unless they are as wide as the grid
    for line in lines:
        is_comment = line.text.lstrip().startswith(comments) and not re.match(_SHEET_ERROR, line.text)
        if id(line) in codes or (is_comment and not line.is_row):
            continue
        tokens = split_fields(line.text)
        filled = Counter(filter(None, tokens))
        values = {token for token in filled if token in known or as_number(token) is not None}
        share = sum(filled[token] for token in values) / max(filled.total(), 1)
        wordy = any(map(has_word, filled.keys() - values))
        if line.is_row or as_header(line) or (share >= 0.5 and not wordy) or (share > 0.5 and tokens[0] in values):
            codes[id(line)] = book.encode(tokens)
        elif share > 0.5:
            labelled[id(line)] = book.encode(tokens)
    widths = Counter(map(len, (codes or labelled).values()))
    width = max(widths, key=widths.__getitem__, default=0)
    codes |= {key: row for key, row in labelled.items() if len(row) == width or len(row) > width > 3}
    body = find_body(lines, lambda line: id(line) in codes, comments)
    return body, [_Row(line, codes[id(line)]) for line in body.rows]


def _counts_up(names: list[str], firsts: tuple[int, ...]) -> bool:
    values = [as_number(name) for name in names]
    return values[0] in firsts and values == [(values[0] or 0) + step for step in range(len(values))]


def _without_labels(body: Body, rows: list[_Row], book: Codebook, options: Options) -> tuple[Body, list[_Row]] | None:
    """The grid without a data frame's index row and column, if it has either."""
    if min(len(row.codes) for row in rows) == 0 or len(rows) * len(rows[0].codes) == 1:
        return None
    top = [book.names[code] for code in rows[0].codes[:1000].tolist()]
    side = [book.names[row.codes[0]] for row in rows[:1000]]
    if len(rows) > 1:
        corner = top[0] == "" and len(top) > 1 and _counts_up(top[1:], (0, 1) if len(top) > 2 else (0,))
        printed = len(rows[0].codes) == len(rows[1].codes) - 1 and _counts_up(top, (0,))
        if (corner and len(set(side)) == len(side)) or (printed and _counts_up(side[1:], (0,))):
            return body.without_first_row(), [row.without_first(1) for row in rows[1:]]
    above = split_fields(body.before[-1].text) if body.before else []
    named_corner = above[:1] == [""] and side[0] != "" and len(above) == len(rows[0].codes)

    # Counting up to 2 cannot be walls and floor, but it could be costs or marks.
    def is_index(names: list[str]) -> bool:
        explained = options.costs or any(matching(symbol, names[2:]) for symbol in options.named)
        return len(names) > 2 and not explained and _counts_up(names, (0, 1))

    if len(rows) > 1 and len(rows[0].codes) == len(rows[1].codes) and (is_index(top) or is_index(top[1:])):
        has_side = len(top) > 1 and (is_index(side[1:]) or not is_index(top))
        if not has_side or _counts_up(side[1:], (0, 1)):
            return body.without_first_row(), [row.without_first(int(has_side)) for row in rows[1:]]
    if len(top) > 1 and (named_corner or is_index(side)):
        return body, [row.without_first(1) for row in rows]
    return None


def _take_header(
    body: Body, rows: list[_Row], book: Codebook, options: Options
) -> tuple[Header | None, Body, list[_Row]]:
    if len(rows) == 1:
        return _take_header_from_row(body, rows[0], book, options)
    first, rest = rows[0], rows[1:]
    header = None if first.line.is_row else as_header(first.line)
    if header is None:
        return None, body, rows
    width = Counter(len(row.codes) for row in rest).most_common(1)[0][0]
    margin = _empty_columns(rest, book)
    if header.fits((len(rest), width - margin)):
        return header, body.without_first_row(), rest
    if len(rest) == 1 and width == header.shape[0] * header.shape[1] and header.shape[0] > 1:
        return header, body.without_first_row(), _folded(rest[0], header)
    if header.shape[0] * header.shape[1] > options.max_cells and len(header.numbers) > 1 and not options.costs:
        raise header.mismatch(f"{len(rest)}x{width - margin}", options)
    if "" in book and options.wall and first.line.text.count(",") == rest[0].line.text.count(","):
        return None, body, rows
    if len(first.codes) == width or (len(header.numbers) == 1 and not first.line.text.strip().strip("01")):
        return None, body, rows
    if any(len(row.codes) != width for row in rest):
        if len(rest) in header.shape and any(len(row.codes) in header.shape for row in rest):
            return header, body.without_first_row(), rest
        (body if len(first.codes) == width else body.without_first_row()).require_one_maze()
        _require_width(rest, width)
    raise header.mismatch(f"{len(rest)}x{width - margin}", options)


def _take_header_from_row(
    body: Body, row: _Row, book: Codebook, options: Options
) -> tuple[Header | None, Body, list[_Row]]:
    """A whole maze on one line."""
    names = [book.names[code] for code in row.codes[:6].tolist()]
    could_be_data = row.line.is_row or options.costs or matching(names[0], options.named) if names else True
    if could_be_data or (names[0] in ("0", "1") and " " not in row.line.text.strip()):
        return None, body, [row]
    headers = [as_header(Line(row.line.number, " ".join(names[:count]))) for count in (2, 6, 1)]
    for header in filter(None, headers):
        if header.shape[0] * header.shape[1] == len(row.codes) - len(header.numbers) > 0 and header.shape != (1, 1):
            return header, body, _folded(row.without_first(len(header.numbers)), header)
    if headers[0] and min(headers[0].numbers) > 1:
        raise headers[0].mismatch(count_text(len(row.codes) - 2, "value"), options)
    return None, body, [row]


def _folded(row: _Row, header: Header) -> list[_Row]:
    cols = header.shape[1]
    return [_Row(row.line, row.codes[at : at + cols], row.skipped + at) for at in range(0, len(row.codes), cols)]


def _empty_columns(rows: list[_Row], book: Codebook) -> int:
    """On the left, as when a spreadsheet's grid does not begin in column A."""
    if "" not in book:
        return 0
    return min(int(np.argmax(np.append(row.codes != book[""], True))) for row in rows)


def _require_width(rows: list[_Row], width: int) -> None:
    for row in rows:
        if len(row.codes) != width or width == 0:
            raise row.line.error(
                f"This row has {count_text(len(row.codes), 'value')}, but the others have {width:,}. "
                "Make every row equally long."
            )


def _as_symbols(rows: list[_Row], header: Header | None, book: Codebook, options: Options) -> Symbols:
    if margin := _empty_columns(rows, book):
        rows = [row.without_first(margin) for row in rows]
    widths = Counter(len(row.codes) for row in rows)
    width = widths.most_common(1)[0][0]
    if header:
        width = header.shape[len(rows) == header.shape[0]]
    elif options.wall and "" in book and len(rows) * max(widths) <= 1 << 24:
        # A sheet whose floor is left blank loses the floor at the end of each row.
        width = max(widths)
        rows = [
            row._replace(codes=np.append(row.codes, [book[""]] * (width - len(row.codes))).astype(int)) for row in rows
        ]
    _require_width(rows, width)
    options.require_size(len(rows), width)
    places = [(row.line, row.skipped) for row in rows]

    def place(row: int, col: int) -> str:
        line, skipped = places[row]
        return line.place(offset_of_field(line.text, skipped + col))

    return Symbols(np.concatenate([row.codes for row in rows]).reshape(-1, width), book.names.__getitem__, place)
