"""Squares up the rows of character art, in which a space can be floor, a separator or padding."""

from collections import Counter
from itertools import takewhile

import numpy as np

from ..._support.messages import Text
from ..options import COSTS, WALL, Options
from .body import Body
from .header import Header
from .lines import Line
from .symbols import Symbols
from .vocabulary import DIGITS, FLOORS, WALLS, has_word

_TINY_WIDTH = 4  # in so narrow a maze, a door beside a wall is as likely as a slip


def as_symbols(body: Body, header: Header | None, wall_symbols: str, options: Options, doubts: list[Text]) -> Symbols:
    if all(row.columns and row.is_row for row in body.rows) and len({len(row.text) for row in body.rows}) == 1:
        body.require_one_maze()
        return Symbols.of_characters(body.rows, len(body.rows[0].text), options)  # every cell has its own field
    if " " in wall_symbols:
        return _with_space_as_wall(body, options)
    body = _without_underlines(body)
    rows, texts = body.rows, [row.text.rstrip() for row in body.rows]
    indent = min((len(text) - len(text.lstrip()) for text in texts if text), default=0)
    width = max(*map(len, texts), indent + 1)
    spaced = _is_spaced(texts, indent, width, wall_symbols)
    inner = [text[indent :: 1 + spaced] for text in texts] if indent or spaced else texts
    other_floor = options[COSTS] or options[WALL] or any(floor in text for floor in FLOORS[1:] for text in inner)
    if not other_floor or any(" " in text.strip() for text in inner):
        rows, indent, width = _with_space_as_floor(body, header, wall_symbols, indent, width, doubts, spaced=spaced)
    else:
        if header is None:
            body.require_one_maze()
        _require_equal_rows(rows, texts)
    symbols = Symbols.of_characters([row.cut(indent) for row in rows] if indent else rows, width - indent, options)
    if spaced:
        return symbols.every_other_column()
    return _halved(symbols) if "█" in symbols.counts or any(len(wall) == 2 for wall in options[WALL]) else symbols


def _with_space_as_wall(body: Body, options: Options) -> Symbols:
    """Every space is a cell, so a line of spaces is a row."""
    if any(line.text.strip() for _, line in body.gaps):
        body.require_one_maze()
    above, below = (
        list(takewhile(lambda line: line.text.isspace(), lines)) for lines in (body.before[::-1], body.after)
    )
    rows = sorted([*above, *body.rows, *(line for _, line in body.gaps), *below], key=lambda line: line.number)
    return Symbols.of_characters(rows, max(len(row.text) for row in rows), options)


def _without_underlines(body: Body) -> Body:
    """A first or last line such as _____ is no row if the maze has another floor, or a title stands right above it."""
    titled = bool(body.before and has_word(body.before[-1].text))
    if len(body.rows) > 2 and _is_lone_floor(body.rows[0], body.rows[1:], titled=titled):
        body = body.without_first_row()
    if len(body.rows) > 2 and _is_lone_floor(body.rows[-1], body.rows[:-1], titled=False):
        gaps = [(index, line) for index, line in body.gaps if index < len(body.rows) - 1]
        body = Body(body.before, body.rows[:-1], gaps, [body.rows[-1], *body.after])
    return body


def _is_lone_floor(line: Line, others: list[Line], *, titled: bool) -> bool:
    symbols = set(line.text.strip())
    if len(symbols) != 1 or not symbols <= set("._") or any(symbols <= set(row.text) for row in others):
        return False
    return titled or any(floor in row.text.strip() for floor in FLOORS for row in others)


def _with_space_as_floor(
    body: Body, header: Header | None, wall_symbols: str, indent: int, width: int, doubts: list[Text], *, spaced: bool
) -> tuple[list[Line], int, int]:
    """The rows, and the columns where they begin and end. Editors strip floor from the end of a row, even all of it."""
    rows = body.rows

    def is_walled(column: int) -> bool:
        return 2 * sum(row.text[column : column + 1] in tuple(wall_symbols) for row in body.rows) > len(body.rows)

    is_open_left, is_open_right = not is_walled(indent), not is_walled(width - 1)
    blanks = [line for _, line in body.gaps]
    looks_double_spaced = body.is_double_spaced and len(rows) > 2 and any(len(line.text) < width for line in blanks)
    if is_open_left and not looks_double_spaced and not any(line.text.strip() for line in blanks):
        rows = sorted([*rows, *blanks], key=lambda line: line.number)
    elif header is None:
        body.require_one_maze()
    if spaced:
        return rows, indent, width

    for row in rows if not is_open_right else []:
        if len(text := row.text.rstrip()) == width - 1 and text[-1:] in tuple(wall_symbols) and width > _TINY_WIDTH:
            cause = f"Line {row.number} is one character short of the outer wall, so it ends in floor."
            doubts.append(f"{cause} Is one missing?")
            break
    # Outside a wall, spaces at the sides are padding. Otherwise they are floor if they look deliberate.
    lengths = {len(row.text) for row in body.rows}
    has_floor_at_right = is_open_right and len(lengths) == 1 and max(lengths) > width
    width = max(lengths) if has_floor_at_right else width
    if is_open_left:
        indent = 0 if indent == 1 or has_floor_at_right else indent
        rows = [*_floor_beside(body.before[::-1], width)[::-1], *rows, *_floor_beside(body.after, width)]
    if header and not header.fits((len(rows), width - indent)):
        last = rows[-1].number
        below = takewhile(lambda line: not line.text.strip(), (line for line in body.after[:-1] if line.number > last))
        rows = [*rows, *list(below)[: max(header.shape[0] - len(rows), 0)]]
        declared = header.shape[len(rows) == header.shape[0]]
        indent = 0 if width - indent < declared else indent
        width = max(width, min(indent + declared, 2 * width))
    return rows, indent, width


def _is_spaced(texts: list[str], indent: int, width: int, wall_symbols: str) -> bool:
    """Whether a space separates every cell from the next."""
    if width - indent < 3 or any(text[indent + 1 :: 2].strip() for text in texts):
        return False
    has_floor = any(symbol in text for symbol in FLOORS[1:] + DIGITS for text in texts)
    return has_floor or any(f"{wall} {wall} {wall}" in text for wall in wall_symbols for text in texts[:1])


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
