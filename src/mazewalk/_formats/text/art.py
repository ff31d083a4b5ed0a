"""Character art: one character a cell."""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np

from ..._support.wording import shape_text
from ..._values.maze import Maze
from ..options import Options
from ..source import Source
from .body import Body, find_body
from .header import Header, as_header
from .legend import Legend, build, named_legend, refuse_unexplained
from .lines import Line, plain
from .symbols import Symbols
from .vocabulary import FLOORS, MARKS, WALLS, has_word

_DIGITS = "0123456789"
_FIELD = r""" *+(?:"(.)"|'(.)'|([^\s,;]))? *+"""


def read(source: Source) -> Maze:
    options = source.options
    lines = _without_delimiters(source.lines)
    wall_symbols = "".join(map(plain, options.wall)) or WALLS
    body = find_body(lines, _row_test(lines, options))
    if options.costs and len(body.rows) > 1 and " " in body.rows[0].text.strip() and as_header(body.rows[0]):
        body = body.without_first_row()
    header = _header(body)
    symbols = _as_symbols(body, header, wall_symbols, options)
    if header and not header.fits(symbols.codes.shape):
        raise header.mismatch(shape_text(symbols.codes.shape), options)
    maze = build(symbols, _legend(symbols, options), options)
    return header.give_ends(maze) if header else maze


def _without_delimiters(lines: list[Line]) -> list[Line]:
    """Art from a spreadsheet or a program: quoted rows, or one character a field."""
    middle = [line.text for line in lines if line.text][len(lines) // 4 :][:3] or [line.text for line in lines]
    if not any(mark in text for text in middle for mark in ",;\t\"'"):
        return lines
    joined = [_joined(line) for line in lines]
    count = sum(new is not old for new, old in zip(joined, lines, strict=True))
    return joined if 2 * count >= sum(line.text.strip() != "" and not has_word(line.text) for line in lines) else lines


def _joined(line: Line) -> Line:
    if as_header(line) and not line.is_row and len(line.text) < 12:
        return line
    if quoted := re.fullmatch(r"""\s*(["'])([^"']{2,})\1[,;]?\s*""", line.text):
        return line.cut(*quoted.span(2))
    if re.fullmatch(r"(?:\s*'.')+\s*", line.text):  # as NumPy prints characters
        cells = [(match.start(1), match[1]) for match in re.finditer("'(.)'", line.text)]
    elif re.fullmatch(rf"(?>{_FIELD}[,;\t]\n?)++{_FIELD}", line.text) and line.text.strip():
        text = line.text.rstrip(" ")
        matches = [match for match in re.finditer(rf"\n?{_FIELD}(?:[,;\t]|$)", text) if match[0]]
        cells = [
            (match.start(match.lastindex or 0), match[match.lastindex] if match.lastindex else " ") for match in matches
        ]
    else:
        return line
    return line._replace(text="".join(char for _, char in cells), columns=tuple(line.column + at for at, _ in cells))


def _row_test(lines: list[Line], options: Options) -> Callable[[Line], bool]:
    named = "".join(map(plain, options.named))
    solid = set(WALLS + FLOORS + named) - {" "}
    is_drawn = re.compile(f"[{re.escape(named or ''.join(solid))}]").search
    with_walls = [line.text for line in lines if is_drawn(line.text)]
    usual = Counter(map(len, with_walls)).most_common(1)[0][0] if with_walls else 0
    alphabet = solid | set(MARKS + (_DIGITS if options.costs else ""))
    if "%" in "".join(with_walls[:1]):
        alphabet |= set("Po" + _DIGITS)
    if options.wall:
        alphabet.update(*(text[:1000] for text in with_walls[:50] if len(text) == usual))

    def is_row(line: Line) -> bool:
        if len(line.text) == usual > 200 and not line.text.isspace():
            return True
        text = "".join(line.text.split())
        foreign = sum(text.count(char) for char in set(text) - alphabet)
        has_solid, fits = not solid.isdisjoint(text), len(line.text) == usual
        if not foreign:
            # A word such as TEST is all marks.
            return has_solid or (text != "" and (fits or len(text) < 3 or not text.isalpha()))
        if 2 * foreign < len(text):
            return fits or not has_word(line.text)
        return fits and has_solid and text == line.text.strip() and (text[0] in solid or not has_word(text))

    return is_row


def _header(body: Body) -> Header | None:
    numbers = [line for line in (*body.before, *body.after) if re.fullmatch(r"[\s,;]*\d[\d\s,;x]*", line.text)]
    header = as_header(numbers[0]) if numbers and numbers[0] in body.before else None
    for line in numbers[header is not None :]:
        raise line.error(
            "This line of numbers is not the maze's size, and is not understood. Remove it and give --start and "
            "--goal; or, if it is a row, use --costs."
        )
    return header


def _as_symbols(body: Body, header: Header | None, wall_symbols: str, options: Options) -> Symbols:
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
        # Spaces at the sides are floor where every row has them, unless they lie outside a wall.
        lengths = {len(row.text) for row in body.rows}
        if len(lengths) == 1 and not is_walled(width - 1):
            width = lengths.pop()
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
    has_floor = any(symbol in text for symbol in FLOORS[1:] + _DIGITS for text in texts)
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


def _legend(symbols: Symbols, options: Options) -> Legend:
    counts, floors = symbols.counts, set(FLOORS + (_DIGITS if options.costs else ""))
    usual_walls = {name for name in counts if name in WALLS} - set(map(plain, options.named))
    commonest = set() if options.wall else set(sorted(usual_walls, key=lambda name: (-counts[name], name))[:1])
    if "P" in counts and (commonest == {"%"} or options.wall == ("%",)):
        floors |= set("oG" + _DIGITS)
        dots = "." if "." in counts else None
        options = options._replace(start_mark=options.start_mark or "P", goal_mark=options.goal_mark or dots)
        legend = named_legend(symbols, options)
        legend = legend if options.goal_mark else legend._replace(goals=set())
    else:
        legend = named_legend(symbols, options)
    legend.walls.update(commonest)
    if not options.wall:
        refuse_unexplained(symbols, counts.keys() - legend.explained - floors, "not this file's wall, floor or mark")
    return legend
