"""What a line of text looks like, for telling the text formats apart."""

import re
from typing import Literal

from .lines import Line
from .vocabulary import FLOORS, WALLS, has_word, is_post_row

_PLAIN_BOXES = "─│┌┐└┘├┤┬┴┼═║╔╗╚╝╠╣╦╩╬"  # not those that mix single and double lines
_MOST_TITLES = 3  # lines; more than that in strange letters are more likely to be rows


def row_kind(text: str, named: set[str]) -> Literal["numbers", "art", "mixed", "rule", "other"]:
    values = re.sub(r"(?i)\b(true|false|inf)\b|(?<=\d)\.\d*(e[-+]?\d+)?(?=$|[\s,;])|(?<=\d) ?x ?(?=\d+$)", "0", text)
    values = re.sub(r"(?<=\d)\s+(#|//).*[^\W\d]{2}.*", "", values)
    bare = re.sub(r"[\s,;\"']", "", values)
    digits = sum(map(str.isdigit, bare))
    symbols = sum(char in WALLS or char in FLOORS or char in named for char in bare)
    is_prose = has_word(values) and 2 * (digits + symbols) <= len(bare) and not named.intersection(bare)
    if is_prose or (is_post_row(text) and not set(text).isdisjoint("+-")):
        return "other"
    if digits:
        return "mixed" if symbols and not re.search(r"\d[\s,;]+\d", values) else "numbers"
    if len(set(bare)) == 1 and symbols and " " not in text:
        return "rule"
    return "art" if symbols else "other"


def first_strange_row(lines: list[Line]) -> Line | None:
    """A line with a symbol that is neither ASCII nor used in mazes, unless all such lines are a few titles.

    A wrong encoding makes such lines. They would be read with too many cells, or skipped as prose.
    """
    usual = set(WALLS + FLOORS + _PLAIN_BOXES)
    strange = [line for line in lines if not line.text.isascii() and not "".join(set(line.text) - usual).isascii()]
    are_few = len(strange) <= _MOST_TITLES and 2 * len(strange) < sum(bool(line.text.strip()) for line in lines)
    for line in strange:
        if not (are_few and has_word(line.text) and row_kind(line.text.strip(), set()) == "other"):
            return line
    return None
