"""Splits the lines of a number grid into values."""

import re
from collections.abc import Iterator

import numpy as np

from ..._support.types import Array
from .vocabulary import DIGITS, MARKS

_DELIMITERS = ",;|│"
_TO_SPACES = str.maketrans(_DELIMITERS + "\"'", " " * (len(_DELIMITERS) + 2))
_DECIMAL_COMMAS = r"\s*(?:[-\w.]+(?:,\d\w*(?:[-+]\d+)?)?[;\s]+)++(?:[-\w.]+(?:,\d\w*(?:[-+]\d+)?)?)?"
_LONGEST_NUMBER = 100  # characters; it keeps the pattern below quick on a long row


def _cleaned(text: str) -> str:
    """Without a comment or delimiters at the end. Every value keeps its place."""
    if "/" in text or "#" in text:
        text = re.split(r"//|\s#(?=[^#]*?[^\W\d]{2})", text, maxsplit=1)[0]
    text = text.replace("Unnamed: ", "Unnamed:_")  # pandas' name for an index that was saved twice
    text = text.replace('"', " ").replace("'", " ").rstrip(_DELIMITERS + " \t\n")
    if text.lstrip().startswith(("|", "│")):
        text = re.sub("[|│]", " ", text, count=1)
    if "," in text and len(text.replace(";", " ").split(None, 2)) > 1 and re.fullmatch(_DECIMAL_COMMAS, text):
        text = text.replace(",", ".")
    return text


def _is_packed(token: str) -> bool:
    """Whether a line's only value is really a row with no separators, perhaps with a slip in it."""
    digits = sum(map(token.count, DIGITS))
    if digits and set(token) <= set(DIGITS + MARKS):
        return True
    is_number_or_date = (
        re.fullmatch(r"[-+]?\d*\.?\d*([eE][-+]?\d+)?|\d+[-/:.]\d+[-/:.]\d+", token[:_LONGEST_NUMBER]) is not None
    )
    return 2 * digits > len(token) and not is_number_or_date


def _located(text: str) -> Iterator[tuple[int, str]]:
    for match in re.finditer(rf"[^\s{_DELIMITERS}]+|(?:^|(?<=[{_DELIMITERS}]))(?=\s*[{_DELIMITERS}])", text):
        yield match.start(), match[0]


def split_fields(text: str) -> list[str]:
    """An empty cell is an empty string."""
    text = _cleaned(text)
    if re.search(rf"[{_DELIMITERS}]\s*[{_DELIMITERS}]", "," + text):
        return [token for _, token in _located(text)]
    tokens = text.translate(_TO_SPACES).split()
    return list(tokens[0]) if len(tokens) == 1 and _is_packed(tokens[0]) else tokens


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
    found = list(_located(_cleaned(text)))
    return found[0][0] + index if len(found) == 1 else found[min(index, len(found) - 1)][0]


class Codebook(dict[str, int]):
    """Numbers each distinct value. A single ASCII character is its own number."""

    def __init__(self) -> None:
        self.names = list(map(chr, range(128)))
        super().__init__(zip(self.names, range(128), strict=True))

    def __missing__(self, name: str) -> int:
        self[name] = len(self.names)
        self.names.append(name)
        return self[name]

    def encode(self, tokens: list[str]) -> Array:
        codes = np.fromiter(map(self.__getitem__, tokens), np.uint32, len(tokens))
        return codes.astype(np.uint8) if len(self.names) <= 256 else codes
