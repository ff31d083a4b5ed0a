"""Squares up the rows of character art, in which a space can be floor, a separator or padding."""

from collections import Counter

import numpy as np

from ..options import Options
from .body import Body
from .header import Header
from .lines import Line
from .symbols import Symbols
from .vocabulary import DIGITS, FLOORS, WALLS


def as_symbols(body: Body, header: Header | None, wall_symbols: str, options: Options) -> Symbols:
    rows = body.rows
    texts = [row.text.rstrip() for row in rows]
    indent = min((len(text) - len(text.lstrip()) for text in texts if text), default=0)
    width = max(*map(len, texts), indent + 1)

    def is_walled(column: int) -> bool:
        return 2 * sum(text[column : column + 1] in tuple(wall_symbols) for text in texts) > len(texts)

    spaced = _is_spaced(texts, indent, width, wall_symbols)
    inner = [text[indent :: 1 + spaced] for text in texts] if indent or spaced else texts
    other_floor = any(floor in text for floor in FLOORS[1:] for text in inner)
    space_is_floor = " " not in wall_symbols and (
        any(" " in text.strip() for text in inner) or not (other_floor or options.costs or options.wall)
    )
    if space_is_floor and not is_walled(indent) and body.gaps and not body.is_double_spaced:
        rows = _with_blank_rows(body)
    elif header is None:
        body.require_one_maze()
    if (space_is_floor or " " in wall_symbols) and not spaced:
        # Outside a wall, spaces at the sides are padding. Otherwise they are floor if they look deliberate.
        lengths = {len(row.text) for row in body.rows}
        has_floor_at_right = len(lengths) == 1 and max(lengths) > width and not is_walled(width - 1)
        width = max(lengths) if has_floor_at_right else width
        if not is_walled(indent) and (indent == 1 or has_floor_at_right):
            indent = 0
        if header and len(rows) in header.shape:
            declared = header.shape[len(rows) == header.shape[0]]
            indent = 0 if width - indent < declared else indent
            width = max(width, min(indent + declared, 2 * width))
        if not is_walled(indent):
            rows = [*_floor_beside(body.before[::-1], width)[::-1], *rows, *_floor_beside(body.after, width)]
    else:
        _require_equal_rows(rows, texts)

    symbols = Symbols.of_characters([row.cut(indent) for row in rows] if indent else rows, width - indent, options)
    if spaced:
        return symbols.every_other_column()
    return _halved(symbols) if "█" in symbols.counts or any(len(wall) == 2 for wall in options.wall) else symbols


def _is_spaced(texts: list[str], indent: int, width: int, wall_symbols: str) -> bool:
    """Whether a space parts every cell from the next."""
    if width - indent < 3 or any(text[indent + 1 :: 2].strip() for text in texts):
        return False
    has_floor = any(symbol in text for symbol in FLOORS[1:] + DIGITS for text in texts)
    return has_floor or any(f"{wall} {wall} {wall}" in text for wall in wall_symbols for text in texts[:1])


def _with_blank_rows(body: Body) -> list[Line]:
    """Editors strip a row that is all floor down to nothing."""
    if any(line.text.strip() for _, line in body.gaps):
        body.require_one_maze()
    return sorted([*body.rows, *(line for _, line in body.gaps)], key=lambda line: line.number)


def _floor_beside(lines: list[Line], width: int) -> list[Line]:
    count = next((index for index, line in enumerate(lines) if line.text != " " * width), len(lines))
    return lines[:count]


def _require_equal_rows(rows: list[Line], texts: list[str]) -> None:
    usual = Counter(map(len, texts)).most_common(1)[0][0]
    for row, text in zip(rows, texts, strict=True):
        if len(text) != usual:
            raise row.error(
                f"This row has {len(text)} characters, but the others have {usual}. Make them equally long."
            )


def _halved(symbols: Symbols) -> Symbols:
    """Cells two characters wide, if that is how every wall is drawn."""
    codes = np.pad(symbols.codes, ((0, 0), (0, symbols.codes.shape[1] % 2)), constant_values=ord(" "))
    left, right = codes[:, ::2], codes[:, 1::2]
    is_wall = np.isin(codes, list(map(ord, WALLS)))
    if (is_wall[:, ::2] != is_wall[:, 1::2]).any():
        return symbols
    floors = list(map(ord, FLOORS))
    on_right = np.isin(left, floors) & ~np.isin(right, floors)
    if ((left != right) & ~on_right & ~np.isin(right, floors)).any():
        return symbols
    return Symbols(
        np.where(on_right, right, left), chr, lambda row, col: symbols.place(row, 2 * col + int(on_right[row, col]))
    )
