"""Splits a line into values, at spaces or delimiters."""

import re
from collections.abc import Iterator

import numpy as np

from ..._support.types import Array
from .vocabulary import DIGITS, MARKS, as_number, is_cell_word

DELIMITERS = ",;|│"
EMPTY = " "  # a field with nothing in it
_TO_SPACES = str.maketrans(DELIMITERS + "\"'", " " * (len(DELIMITERS) + 2))
_DECIMAL = r"(?>[-\w.]+(?:,\d\w*(?:[-+]\d+)?)?)"
_QUOTED_CHARACTER = r"""\s*+(?:"(.)"|'(.)')[\s,;]*+"""
_COMMENT = r"//|\s#(?=[^#]*?[^\W\d]{2})(?![A-Z/]+0?[!?]|N/A)"  # but not a spreadsheet's #DIV/0! or #N/A
_LONGEST_VALUE = 100  # characters


def without_comment(text: str) -> str:
    may_have_one = "//" in text or ("#" in text and any(map(str.isalpha, set(text))))
    return re.split(_COMMENT, text, maxsplit=1)[0] if may_have_one else text


def _cleaned(text: str) -> str:
    """Without a comment or delimiters at the end. Every value keeps its place."""
    text = without_comment(text).replace("Unnamed: ", "Unnamed:_")  # pandas' name for an index that was saved twice
    text = text.replace('"', " ").replace("'", " ").rstrip(DELIMITERS + " \t\n")
    if text.lstrip().startswith(("|", "│")):
        text = re.sub("[|│]", " ", text, count=1)
    if "," in text and re.fullmatch(rf"\s*{_DECIMAL}(?:[;|\s]+{_DECIMAL})+", text):
        text = text.replace(",", ".")
    return text


def is_packed(token: str) -> bool:
    """Whether a line's only value is really a row with no separators."""
    if not token.strip(DIGITS + MARKS) and re.search(r"\W", token) is None:
        return True
    return len(token) > _LONGEST_VALUE or (as_number(token) is None and not is_cell_word(token))


def _located(text: str) -> Iterator[tuple[int, str]]:
    if re.fullmatch(f"(?:{_QUOTED_CHARACTER})+", text):
        return ((it.start(it.lastindex or 0), it[1] or it[2]) for it in re.finditer(_QUOTED_CHARACTER, text))
    fields = re.finditer(rf"[^\s{DELIMITERS}]+|(?:^|(?<=[{DELIMITERS}]))(?=\s*[{DELIMITERS}])", _cleaned(text))
    return ((it.start(), it[0] or EMPTY) for it in fields)


def tokens_in(text: str) -> list[str]:
    cleaned = _cleaned(text)
    if "'" in text or '"' in text or re.search(rf"[{DELIMITERS}]\s*[{DELIMITERS}]", "," + cleaned):
        return [token for _, token in _located(text)]
    return cleaned.translate(_TO_SPACES).split()


def split_fields(text: str) -> list[str]:
    tokens = tokens_in(text)
    return list(tokens[0]) if len(tokens) == 1 and is_packed(tokens[0]) else tokens


def single_digits(text: str) -> Array | None:
    """The codes of a line that holds only evenly spaced digits, without making a string of each."""
    text = text.strip().rstrip(",;")
    if not (start := re.match(r"[0-9]([ \t]*[,;]?[ \t]*)[0-9]", text)):
        return None
    line, pitch = text.encode("ascii", "replace"), len(start[1]) + 1
    digits = line[::pitch]
    is_even = all(line[at::pitch] == line[at : at + 1] * (len(digits) - 1) for at in range(1, pitch))
    return np.frombuffer(digits, np.uint8) if is_even and digits.isdigit() else None


def offset_of_field(text: str, index: int) -> int:
    if len(found := list(_located(text))) == 1 and is_packed(found[0][1]):
        return found[0][0] + index
    return found[index][0] if index < len(found) else len(text)


class Codebook(dict[str, int]):
    """Numbers each distinct value. An ASCII character is its own number, and 1.0 and TRUE are both 1."""

    def __init__(self) -> None:
        self.names = list(map(chr, range(128)))
        self.has_empty = False
        super().__init__(zip(self.names, range(128), strict=True))

    def __missing__(self, token: str) -> int:
        name = token if (value := as_number(token)) is None else repr(value + 0).removesuffix(".0")
        if name not in self:
            self[name] = len(self.names)
            self.names.append(name)
        return self.setdefault(token, self[name])

    def encode(self, tokens: list[str]) -> Array:
        self.has_empty |= EMPTY in tokens
        codes = np.fromiter(map(self.__getitem__, tokens), np.uint32, len(tokens))
        return codes.astype(np.uint8) if len(self.names) <= 256 else codes
