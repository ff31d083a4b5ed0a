"""The cells of a puzzle's text. Its rows may look like words, which the usual readings take for remarks."""

import re
from collections import Counter

import numpy as np

from ..._support.wording import count_text, shape_text
from ..options import KEYS, Options
from ..text.fields import DELIMITERS, Codebook, offset_of_field, tokens_in
from ..text.lines import Line
from ..text.symbols import Symbols
from ..text.vocabulary import WALLS, is_prose
from .bodies import no_maze
from .header import Header, headers_in, numbers_in

_WORD = r"[^\W\d_][^\W\d_A-Z]{3,}\d*:?|[A-Z]{4,}\d*:?"


def header_and_symbols(lines: list[Line], options: Options) -> tuple[Header | None, Symbols]:
    if (given := [line for line in lines if line.is_row]) and any(line.text.strip() for line in given):
        return None, _symbols(given, options)
    first, *rest = rows = _without_remarks(lines, options)
    header = next((it for it in headers_in([first], []) if it and it.size), None)
    if header is None or not any(line.text.strip() for line in rest):
        return None, _symbols(rows, options)
    symbols = _symbols(rest, options)
    shape, cells = symbols.codes.shape, tokens_in(first.text)
    is_like_a_row = shape[1] == (len(cells) if symbols.are_fields else len(cells[0]) * (len(cells) == 1))
    if is_like_a_row and (len(header.size) < 2 or not header.fits(shape)):
        return None, _symbols(rows, options)
    if is_like_a_row and header.rest:
        raise first.error("This may be a row, or the size and more. Put ROWS COLS in its place, or above it.")
    if not header.fits(shape) and header.size != [len(rest)]:
        raise header.mismatch(shape_text(shape), options)
    return header, symbols


def _without_remarks(lines: list[Line], options: Options) -> list[Line]:
    def is_remark(text: str) -> bool:
        return not text or (" " in text and is_prose(text) and text[-1] not in WALLS.replace("x", "") + "|")

    kept = [at for at, line in enumerate(lines) if not is_remark(line.text.strip()[:200])]
    # Among keys, a row is mostly wall and floor.
    words = {at for at in kept if options[KEYS] and re.fullmatch(_WORD, lines[at].text.strip())}
    if not (kept := [at for at in kept if at not in words] or kept):
        raise no_maze(lines)
    first, last, width = kept[0], kept[-1], max(len(lines[at].text.rstrip()) for at in kept)
    has_size = len(size := numbers_in(lines[first])) > 1 and " " in lines[first].text.strip()
    if has_size and last - first < size[0] and first + size[0] in words:
        last = first + size[0]
    for at in {first - 1, last + 1} & words:
        if len(lines[at].text.rstrip()) == width and not has_size:
            raise lines[at].error("This may be a remark, or a row of keys. Remove it, or put ROWS COLS above the rows.")
    while first > 0 and lines[first - 1].text == " " * width:
        first -= 1
    while last + 1 < len(lines) and lines[last + 1].text == " " * width:
        last += 1
    return lines[first : last + 1]


def _symbols(rows: list[Line], options: Options) -> Symbols:
    def is_spread(text: str) -> bool:
        tokens = tokens_in(text)
        is_even = " ".join(tokens) == text.strip() and max(map(len, tokens), default=0) == 1
        return len(tokens) > 1 and (is_even or bool(re.search(rf"[{DELIMITERS}\t\d]", text)))

    are_fields = all(is_spread(row.text) for row in rows if row.text.strip())
    indent = min(len(row.text) - len(row.text.lstrip()) for row in rows if row.text.strip())
    has_spaces = not are_fields and any(" " in (row.text[indent:].rstrip() or row.text) for row in rows)
    cells = [tokens_in(row.text) if are_fields else row.text[indent:].rstrip() for row in rows]
    widths = Counter(map(len, cells))
    width = max(widths) if has_spaces else widths.most_common(1)[0][0]
    for row, its_cells in zip(rows, cells, strict=True):
        if not row.text or (len(its_cells) != width and not has_spaces):  # an editor strips floor from a row's end
            raise row.error(
                f"This row has {count_text(len(its_cells), 'cell')}, but the others have {width:,}. Correct it."
            )
    if not are_fields:
        return Symbols.of_characters([row.cut(indent) for row in rows], width, options)
    options.require_size(len(rows), width)
    book = Codebook()
    codes = np.array([book.encode(list(it)) for it in cells])
    return Symbols(
        codes,
        book.names.__getitem__,
        lambda row, col: rows[row].place(offset_of_field(rows[row].text, col)),
        are_fields=True,
    )
