"""Lines of text that know where they stood in the user's file."""

from typing import NamedTuple

from ..._support.errors import MazeError
from ..._support.messages import Text

# One character for one, so that columns keep their numbers.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u3000\xa0\u2002\u2003\u2009\u202f、“”‘’−【】", "      ,\"\"''-[]"
)
_INVISIBLE = "\u200b\ufeff\ufe0e\ufe0f"
# Enough to tell the formats apart, at a cost that does not grow with the file. The step between the lines is odd,
# so that both kinds of line in a thin-walled drawing are seen.
_SAMPLE_LINES, _SAMPLE_WIDTH = 24, 80
_MOST_REMARKS, _REMARK = 16, 200  # lines at each end of the file, and characters at each end of a line


class Line(NamedTuple):
    number: int
    text: str
    column: int = 1  # of the first character
    columns: tuple[int, ...] | None = None  # of every character, where they were not side by side
    is_row: bool = False  # known to be a row of the grid, as in a literal

    def place(self, offset: int = 0) -> str:
        if self.columns:
            return f"line {self.number}, column {self.columns[min(offset, len(self.columns) - 1)]}"
        before = self.text[:offset]
        column = offset - before.rindex("\n") if "\n" in before else self.column + offset
        return f"line {self.number + before.count(chr(10))}, column {column}"

    def error(self, message: Text, offset: int | None = None) -> MazeError:
        return MazeError((f"line {self.number}" if offset is None else self.place(offset)) + ": " + message)

    def cut(self, start: int, stop: int | None = None) -> "Line":
        columns = self.columns and self.columns[start:stop]
        return Line(self.number, self.text[start:stop], self.column + start, columns, self.is_row)


def split_lines(text: str) -> list[str]:
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # str.split looks at one character at a time, and find leaps.
    lines, start = [], 0
    while (end := text.find("\n", start)) >= 0:
        lines.append(text[start:end])
        start = end + 1
    return [*lines, text[start:]]


def plain(text: str) -> str:
    """With full-width and typographic characters as their ASCII twins."""
    if text.isascii() or all(ord(char) not in _PLAIN and char not in _INVISIBLE for char in set(text)):
        return text
    return text.translate(_PLAIN | dict.fromkeys(map(ord, _INVISIBLE)))


def plain_lines(texts: list[str]) -> list[Line]:
    return [Line(number, plain(text)) for number, text in enumerate(texts, 1)]


def sample(lines: list[Line]) -> list[str]:
    """The beginnings of a few dozen lines from all over the text."""
    filled = [line.text for line in lines if line.text]
    return [text[:_SAMPLE_WIDTH].rstrip() for text in filled[:: len(filled) // _SAMPLE_LINES | 1]]


def remarks_in(lines: list[Line]) -> list[str]:
    """The parts of a text where something may be said about its grid."""
    outer = lines[:_MOST_REMARKS] + lines[_MOST_REMARKS:][-_MOST_REMARKS:]
    parts = (part for line in outer for part in (line.text[:_REMARK], line.text[_REMARK:][-_REMARK:]))
    return [part for part in parts if any(map(str.isalpha, set(part)))]
