"""What a line of text looks like, for telling the text formats apart."""

import re
from typing import Literal

from .vocabulary import FLOORS, WALLS, has_word, is_post_row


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
