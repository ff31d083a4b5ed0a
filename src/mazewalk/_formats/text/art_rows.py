"""Tells the rows of character art from the text around them."""

import re
from collections import Counter
from collections.abc import Callable

from ..options import COSTS, WALL, Options
from .lines import Line, plain
from .vocabulary import DIGITS, FLOORS, MARKS, WALLS, has_word

_TRIPLE = '"""'
_FIELD = r""" *+(?:"(.)"|'(.)'|([^\s,;]))? *+"""
_SURELY_A_ROW = 200  # characters; no title is so long and also exactly as long as the rows
_SAMPLE_ROWS, _SAMPLE_WIDTH = 50, 1000  # enough to meet every common symbol


def without_delimiters(lines: list[Line]) -> list[Line]:
    """Art from a spreadsheet or a program: quoted rows, or one character a field."""
    lines = [_without_triple_quotes(line) if _TRIPLE in line.text else line for line in lines]
    middle = [line.text for line in lines if line.text][len(lines) // 4 :][:3] or [line.text for line in lines]
    if not any(mark in text for text in middle for mark in ",;\t\"'"):
        return lines
    joined = [_joined(line) for line in lines]
    fielded = [line for line in joined if line.columns]
    count = sum(new is not old for new, old in zip(joined, lines, strict=True))
    if 2 * count < sum(line.text.strip() != "" and not has_word(line.text) for line in lines):
        return lines
    if any(floor in line.text for floor in FLOORS[1:] for line in fielded) or _is_framed(fielded):
        return joined
    # Empty cells are this sheet's floor, so its empty rows and columns count too.
    return [line._replace(is_row=True) if line.columns else line for line in joined]


def _without_triple_quotes(line: Line) -> Line:
    """Python's, on the same line as the first or last row."""
    before, _, after = line.text.partition(_TRIPLE)
    if "=" in before or not before.strip():
        return line.cut(len(before) + len(_TRIPLE)) if after.strip("\\ );") else line._replace(text="")
    return line.cut(0, len(before))


def _is_framed(lines: list[Line]) -> bool:
    """Whether over three quarters of the first and last rows are filled, in a grid of at least three by three."""
    texts = [line.text.strip() for line in lines if line.text.strip()]
    return len(texts) > 2 and all(
        4 * len(text.replace(" ", "")) > 3 * max(map(len, texts)) > 6 for text in (texts[0], texts[-1])
    )


def _joined(line: Line) -> Line:
    if not line.is_row and re.fullmatch(r"\s*[2-9]\d*([ ,;\t]\d+)+[,;\s]*|\s*\d\d+[ ,;\t].*", line.text):
        return line  # a header
    if quoted := re.fullmatch(r"""\s*(["'])([^"']{2,})\1[,;]?\s*""", line.text):
        return line.cut(*quoted.span(2))
    if re.fullmatch(r"(?:\s*'.')+\s*", line.text):  # as NumPy prints characters
        cells = [(match.start(1), match[1]) for match in re.finditer("'(.)'", line.text)]
    elif re.fullmatch(rf"(?>{_FIELD}[,;\t]\n?)++{_FIELD}", line.text) and line.text.strip():
        fields = re.finditer(rf"\n?{_FIELD}[,;\t]", line.text.rstrip(", \n" * line.is_row) + ",")
        cells = [
            (field.start(field.lastindex or 0), field[field.lastindex] if field.lastindex else " ") for field in fields
        ]
    else:
        return line
    return line._replace(text="".join(char for _, char in cells), columns=tuple(line.column + at for at, _ in cells))


def row_test(lines: list[Line], options: Options) -> Callable[[Line], bool]:
    named = "".join(map(plain, options.named))
    solid = set(WALLS + FLOORS + named) - {" "}
    is_drawn = re.compile(f"[{re.escape(named or ''.join(solid))}]").search
    with_walls = [line.text for line in lines if is_drawn(line.text)]
    # With no wall or floor anywhere, every cell may be an end.
    is_all_ends = not with_walls and not any(line.text.strip(MARKS) for line in lines)
    models = [line.text for line in lines if line.text] if is_all_ends else with_walls
    usual = Counter(map(len, models)).most_common(1)[0][0] if models else 0
    alphabet = solid | set(MARKS + (DIGITS if options[COSTS] else ""))
    if "%" in "".join(with_walls[:1]):
        alphabet |= set("Po" + DIGITS)
    if options[WALL]:
        alphabet.update(*(text[:_SAMPLE_WIDTH] for text in with_walls[:_SAMPLE_ROWS] if len(text) == usual))

    def is_row(line: Line) -> bool:
        if len(line.text) == usual > _SURELY_A_ROW and not line.text.isspace():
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
