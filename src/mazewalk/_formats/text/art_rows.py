"""Tells the rows of character art from the text around them."""

import re
from collections import Counter
from collections.abc import Callable

from ..options import Options
from .header import as_header
from .lines import Line, plain
from .vocabulary import DIGITS, FLOORS, MARKS, WALLS, has_word

_FIELD = r""" *+(?:"(.)"|'(.)'|([^\s,;]))? *+"""


def without_delimiters(lines: list[Line]) -> list[Line]:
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


def row_test(lines: list[Line], options: Options) -> Callable[[Line], bool]:
    named = "".join(map(plain, options.named))
    solid = set(WALLS + FLOORS + named) - {" "}
    is_drawn = re.compile(f"[{re.escape(named or ''.join(solid))}]").search
    with_walls = [line.text for line in lines if is_drawn(line.text)]
    usual = Counter(map(len, with_walls)).most_common(1)[0][0] if with_walls else 0
    alphabet = solid | set(MARKS + (DIGITS if options.costs else ""))
    if "%" in "".join(with_walls[:1]):
        alphabet |= set("Po" + DIGITS)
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
