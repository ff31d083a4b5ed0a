"""What a student's program printed. Each reader takes its parts off the page, so what is left was not understood."""

import re
from typing import NamedTuple

from .._formats.text.lines import plain, split_lines
from .._support.types import Cell, Shape
from .._support.wording import quoted
from .words import WORD, Meanings, meanings

TAKEN = "\ue000"  # stands where a part was
_LONGEST_QUOTED = 70
_COLOUR = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]")
_TYPED_NUMBER = re.compile(r"\bn(?:um)?py?\.\w+\((-?[\d.]+)\)")
_SMALL_OBJECT = re.compile(r"[\[{]\r?\n[^\[\]{}]{1,80}[\]}]")  # as in indented JSON


class Task(NamedTuple):
    """What a reader may know of the maze. Cells are counted as the student counts them."""

    shape: Shape
    start: Cell
    ends: frozenset[Cell]
    is_plain: bool  # a square grid with no links or wrapping
    has_diagonals: bool


class Page:
    def __init__(self, text: str) -> None:
        self._raw = split_lines(_SMALL_OBJECT.sub(lambda found: " ".join(found[0].split()), plain(text)))
        text = _TYPED_NUMBER.sub(r"\1", _COLOUR.sub("", "\n".join(self._raw)))
        self.printed = text.replace(TAKEN, "?").expandtabs().split("\n")
        self.lines = list(self.printed)

    def take(self, line: int, spans: list[tuple[int, int]]) -> None:
        """Everything else keeps its place."""
        characters = list(self.lines[line])
        for start, stop in spans:
            characters[start:stop] = TAKEN * (stop - start)
        self.lines[line] = "".join(characters)

    def is_coloured(self, line: int) -> bool:
        return "\x1b" in self._raw[line]

    def quote(self, line: int) -> str:
        return quoted(self.printed[line].strip(), _LONGEST_QUOTED)

    def heading(self, line: int) -> str:
        """The words just above the line, unless they have their own value."""
        above = next(
            (text for text in reversed(self.lines[max(line - 3, 0) : line]) if re.search(f"[\\w{TAKEN}]", text)), ""
        )
        is_open = above.rstrip().endswith((":", "=", "?")) or not re.search(f"[\\d{TAKEN}]", above)
        return above if is_open and WORD.search(above) else ""

    def label(self, line: int) -> Meanings:
        """What the line calls itself, or else what its heading calls it."""
        text = self.lines[line] if WORD.search(self.lines[line]) else self.heading(line)
        if "prompt" in meanings(text):  # nothing ends its line when the input is piped
            text = next(filter(WORD.search, reversed(re.split("[:?]", text))))
        return meanings(text) if "prompt" not in meanings(text) else frozenset()


def is_about_the_search(label: Meanings) -> bool:
    return bool(label & {"search", "retreat"})
