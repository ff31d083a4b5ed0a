"""Squares up rows of fields, with or without a data frame's labels."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..._support.messages import Text, cure
from ..._support.types import Array, Shape
from ..._support.wording import count_text
from ..options import COSTS, WALL, Options
from ..text.fields import EMPTY, Codebook, offset_of_field, split_fields
from ..text.lines import Line
from ..text.symbols import Symbols
from ..text.vocabulary import as_number, counts_up
from . import oddness
from .bodies import Body
from .header import Header, as_header, numbers_in
from .layout import Layout

_MOST_LABELS_READ = 1000  # so many that count up are no coincidence
_SURE_LABELS = 4
_LAYERS = cure("The first row may be a size. If layers follow it, give {grid}.", grid="cube")


class _Fields(NamedTuple):
    line: Line
    codes: Array
    skipped: int = 0  # values before the first cell

    def cut(self, start: int, stop: int | None = None) -> "_Fields":
        return _Fields(self.line, self.codes[start:stop], self.skipped + start)


def tables_in(body: Body, header: Header | None, book: Codebook, options: Options) -> Iterator[Layout]:
    rows = [_Fields(row.line, row.codes) for row in body.rows if row.codes is not None]
    plain = Layout(body, header, doubts=[_LAYERS] * (not header and _begins_as_layers(rows)))
    has_empty = book.has_empty and any(ord(EMPTY) in row.codes for row in rows)
    if has_empty and not any(line.text.strip(" ,;") for _, line in body.gaps):
        # Empty cells may be the floor, and then so is a row of them.
        blanks = [_Fields(line, rows[0].codes[:0]) for _, line in body.gaps if line.text.strip()]
        with_blanks = sorted(rows + blanks, key=lambda row: row.line.number)
        if blanks:
            body = body._replace(gaps=[gap for gap in body.gaps if not gap[1].text.strip()])
            yield _squared(plain._replace(body=body), with_blanks, book, options)
    yield _squared(plain, rows, book, options)
    if len(rows) == 1:
        yield from _folded(plain, rows[0], book, options)
    elif not header:
        yield from _unlabelled(plain, rows, book, options)


def _begins_as_layers(rows: list[_Fields]) -> bool:
    size = numbers_in(rows[0].line)
    return size[2:] == [3] and size[0] > 1 and size[0] * size[1] == len(rows) - 1 and not rows[0].line.is_row


def _squared(layout: Layout, rows: list[_Fields], book: Codebook, options: Options) -> Layout:
    has_empty = book.has_empty and any(ord(EMPTY) in row.codes for row in rows)
    is_filled = [row.codes != ord(EMPTY) for row in rows] if has_empty else []
    if is_filled and not rows[0].line.is_row:  # as when a sheet's grid does not begin in column A
        margin = min((int(it.argmax()) for it in is_filled if it.any()), default=0)
        rows = [row.cut(margin) for row in rows]
    widths = Counter(len(row.codes) for row in rows)
    width, header = widths.most_common(1)[0][0], layout.header
    if (
        header
        and header.size
        and len(rows) in header.shape
        and (said := header.shape[len(rows) == header.shape[0]]) in widths
    ):
        width = said
    # Delimiters at the end of a line may stand for empty cells.
    if is_filled or len(widths) > 1:
        longest = max(widths)
        if all(len(it.codes) == longest or _room_in(it.line) - it.skipped >= longest for it in rows):
            width = longest
            rows = [it._replace(codes=np.pad(it.codes, (0, width - len(it.codes)), constant_values=32)) for it in rows]
    layout = layout._replace(shape=(len(rows), width))
    for row in rows:
        if len(row.codes) != width or width == 0:
            cause = f"This row has {count_text(len(row.codes), 'value')}, but the others have {width:,}."
            return layout._replace(slip=row.line.error(f"{cause} Make every row equally long."))
    options.require_size(len(rows), width)
    places = [(row.line, row.skipped) for row in rows]

    def place(row: int, col: int) -> str:
        line, skipped = places[row]
        return line.place(offset_of_field(line.text, skipped + col))

    codes = np.concatenate([row.codes for row in rows]).reshape(-1, width)
    return layout._replace(symbols=Symbols(codes, book.names.__getitem__, place, are_fields=True))


def _room_in(line: Line) -> int:
    return max(map(line.text.count, ",;|")) + 1


def _folded(layout: Layout, row: _Fields, book: Codebook, options: Options) -> Iterator[Layout]:
    """A whole maze on one line, perhaps with its header."""

    def in_rows(header: Header, row: _Fields) -> Layout:
        cols = header.shape[1]
        rows = [row.cut(at, at + cols) for at in range(0, len(row.codes), cols)]
        return _squared(layout._replace(header=header), rows, book, options)

    def holds(shape: Shape, count: int) -> bool:
        return shape[0] * shape[1] == count > 1

    if header := layout.header:
        yield from [in_rows(header, row)] if header.size and holds(header.shape, len(row.codes)) else []
        return
    names = [book.names[code] for code in row.codes[:6].tolist()]
    is_data = row.line.is_row or options[COSTS] or not names or names[0] in options.named
    if is_data or (names[0] in ("0", "1") and " " not in row.line.text.strip()):
        return
    for count in (2, 6, 1):
        if not (header := as_header(Line(row.line.number, " ".join(names[:count])))):
            continue
        if holds(header.shape, len(row.codes) - count):
            yield in_rows(header, row.cut(count))
        elif count == 2 and min(header.size) > 1:
            slip = header.mismatch(count_text(len(row.codes) - 2, "value"), options)
            yield layout._replace(slip=slip, oddness=-1)


def _unlabelled(layout: Layout, rows: list[_Fields], book: Codebook, options: Options) -> Iterator[Layout]:
    """A row of names, such as V1,V2, is a title already."""
    if min(len(row.codes) for row in rows) == 0:
        return
    top = [book.names[code] for code in rows[0].codes[:_MOST_LABELS_READ].tolist()]
    side = [book.names[row.codes[0]] for row in rows[:_MOST_LABELS_READ]]
    titles = split_fields(layout.body.before[-1].text) if layout.body.before else []
    shortfall = len(rows[1].codes) - len(rows[0].codes)

    def without(which: str, labels: list[str], kept: list[_Fields], *, is_sure: bool = False) -> Layout:
        doubts: list[Text] = []
        if len(labels) < _SURE_LABELS and not is_sure:
            cause = f"The first {which} counts up, so it is read as an index. If not, name its {labels[-1]} "
            doubts.append(cause + cure("with {goal_mark}."))
        is_explained = options[COSTS] or not options.named.isdisjoint(labels[2:]) or (options[WALL] and doubts)
        points = oddness.SHORT_LABELS if is_explained and not is_sure else oddness.LONG_LABELS
        said = [f"the first {which} {'are' if ' and ' in which else 'is'} labels"]
        return _squared(layout._replace(oddness=points, doubts=doubts, said=said), kept, book, options)

    both = [row.cut(1) for row in rows[1:]]
    if len(rows[1].codes) > 1:
        # As to_csv writes it, with an empty corner; as print shows it, with none; and with a name in the corner.
        if (top[0] == EMPTY and counts_up(top[1:]) and len(set(side)) == len(side)) or (
            shortfall == 1 and counts_up(top) and counts_up(side[1:])
        ):
            yield without("row and column", top, both, is_sure=True)
        elif shortfall == 0 and len(top) > 3 and counts_up(top[1:]) and counts_up(side[1:]) and len(side) > 2:
            yield without("row and column", top, both)
    if shortfall == 0 and len(top) > 2 and counts_up(top) and not counts_up(side[1:] * (len(side) > 3)):
        yield without("row", top, rows[1:])
    elif len(top) > 1 and len(set(side)) == len(side):
        is_under_names = titles[:1] == [EMPTY] != side[:1] and len(titles) == len(top)
        are_names = len(side) >= _SURE_LABELS and all(as_number(it) is None for it in side)
        if is_under_names or are_names or (len(side) > 2 and counts_up(side)):
            yield without("column", side, [row.cut(1) for row in rows], is_sure=is_under_names)
