"""Squares up rows of characters, in which a space can be floor, a separator or padding."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from ..options import WALL, Options
from ..text.lines import Line
from ..text.symbols import Symbols
from ..text.vocabulary import FLOORS, MARKS, WALLS, wallness
from . import oddness
from .bodies import Body
from .header import Header
from .layout import Layout
from .splits import HEAD, Split

_TINY_WIDTH = 4  # in so narrow a maze, a door beside a wall is as likely as a slip


def drawings_in(body: Body, header: Header | None, split: Split, options: Options) -> Iterator[Layout]:
    plain, texts = Layout(body, header), [row.line.text.rstrip() for row in body.rows]
    if " " in options[WALL]:
        yield _with_space_as_wall(plain, options)
        return
    indent = min((len(text) - len(text.lstrip()) for text in texts if text), default=0)
    width = max(map(len, texts)) - indent
    blanks = 0 if any(text[indent + 1 :: 2].strip() for text in texts) else len(texts) * ((width - 1) // 2)
    points = min(blanks * oddness.BLANK_BETWEEN, oddness.SLIP)
    yield _squared(plain._replace(oddness=points), texts, indent, 1, options)
    if blanks:
        yield _squared(plain._replace(oddness=oddness.SECOND_SPLIT - split.oddness), texts, indent, 2, options)


def _squared(layout: Layout, texts: list[str], indent: int, pitch: int, options: Options) -> Layout:
    rows, width = [row.line for row in layout.body.rows], max(*map(len, texts), indent + 1)
    counts = Counter(cell for row in layout.body.rows[:HEAD] for cell in row.head if cell not in MARKS + " ")
    has_other_floor = any(wallness(cell) < 0 or cell.isdigit() for cell in counts)
    has_other_floor |= len([count for count in counts.values() if count > 2]) > 1
    if not has_other_floor or any(" " in text[indent::pitch].strip() for text in texts):
        wall = max(counts, key=counts.__getitem__, default="#")
        layout, rows, indent, width = _with_space_as_floor(layout, wall, indent, width, pitch)
    elif len(widths := Counter(map(len, texts))) > 1:
        usual = widths.most_common(1)[0][0]
        row, text = next(it for it in zip(rows, texts, strict=True) if len(it[1]) != usual)
        slip = row.error(f"This row has {len(text)} characters, but the others have {usual}. Make them equally long.")
        return layout._replace(shape=(len(rows), (usual - indent + pitch - 1) // pitch), slip=slip)
    symbols = Symbols.of_characters([row.cut(indent) for row in rows] if indent else rows, width - indent, options)
    if pitch == 2:
        symbols = symbols.every_other_column()
    elif "█" in symbols.counts or any(len(wall) == 2 for wall in options[WALL]):
        symbols = _halved(symbols)
    elif not options[WALL] and (half := _halved(symbols)) is not symbols and _is_only_wide(half):
        symbols, layout = half, layout._replace(said=["a cell is two characters wide"])
    return layout._replace(shape=symbols.codes.shape, symbols=symbols)


def _with_space_as_wall(layout: Layout, options: Options) -> Layout:
    """Every space is a cell, so a line of spaces is a row."""
    body = layout.body
    above, below = (list(takewhile(lambda it: it.text.isspace(), lines)) for lines in (body.before[::-1], body.after))
    layout, rows = _with_blank_rows(layout)
    rows = [*above[::-1], *rows, *below]
    symbols = Symbols.of_characters(rows, max(len(row.text) for row in rows), options)
    return layout._replace(shape=symbols.codes.shape, symbols=symbols)


def _with_blank_rows(layout: Layout) -> tuple[Layout, list[Line]]:
    body = layout.body
    blanks = [line for _, line in body.gaps if not line.text.strip()]
    rows = sorted([*(row.line for row in body.rows), *blanks], key=lambda line: line.number)
    return layout._replace(body=body._replace(gaps=[gap for gap in body.gaps if gap[1].text.strip()])), rows


def _with_space_as_floor(
    layout: Layout, wall: str, indent: int, width: int, pitch: int
) -> tuple[Layout, list[Line], int, int]:
    """The rows, and the columns where they begin and end. Editors strip floor from the end of a row, even all of it."""
    body, header = layout.body, layout.header
    rows = drawn = [row.line for row in body.rows]
    is_open_left, is_open_right = (
        2 * sum(row.text[at : at + 1] == wall for row in rows) <= len(rows) for at in (indent, width - 1)
    )
    is_double_spaced = body.is_double_spaced and len(rows) > 2 and any(len(it.text) < width for _, it in body.gaps)
    if is_open_left and not is_double_spaced:
        layout, rows = _with_blank_rows(layout)
    if pitch == 2:
        return layout, rows, indent, width

    short = (row for row in rows if len(text := row.text.rstrip()) == width - 1 and text[-1:] == wall)
    if not is_open_right and width > _TINY_WIDTH and (row := next(short, None)):
        cause = f"Line {row.number} is one character short of the outer wall, so it ends in floor."
        layout = layout._replace(doubts=[f"{cause} Is one missing?"])
    # Outside a wall, spaces at the sides are padding. Otherwise they are floor if they look deliberate.
    lengths = {len(row.text) for row in drawn}
    has_floor_at_right = is_open_right and len(lengths) == 1 and max(lengths) > width
    width = max(lengths) if has_floor_at_right else width
    if is_open_left:
        indent = 0 if indent == 1 or has_floor_at_right else indent
        rows = [*_floor_beside(body.before[::-1], width)[::-1], *rows, *_floor_beside(body.after, width)]
    if header and header.size and not header.fits((len(rows), width - indent)):
        last = rows[-1].number
        below = takewhile(lambda line: not line.text.strip(), (line for line in body.after[:-1] if line.number > last))
        rows = [*rows, *list(below)[: max(header.shape[0] - len(rows), 0) * is_open_left]]
        declared = header.shape[len(rows) == header.shape[0]]
        indent = 0 if is_open_left and width - indent < declared else indent
        width = max(width, min(indent + declared, 2 * width) * is_open_right)
    return layout, rows, indent, width


def _floor_beside(lines: list[Line], width: int) -> list[Line]:
    return list(takewhile(lambda line: line.text == " " * width, lines))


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


def _is_only_wide(half: Symbols) -> bool:
    """Whether it was drawn wide to look square. It is then no small drawing, nor one that is doubled both ways."""
    codes, walls = half.codes, max(half.counts.get(wall, 0) for wall in WALLS)
    is_large = min(codes.shape) > _TINY_WIDTH and walls >= sum(codes.shape)
    return " " in half.counts and is_large and not np.array_equal(codes[:-1:2], codes[1::2])
