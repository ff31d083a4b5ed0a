"""Finds the maze among a file's titles, comments and footers."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from ..._support.errors import MazeError
from ..._support.messages import cure
from .lines import Line

_DIVIDER = r"(?i)\s*(\W)\1{3,}\s*|\W*(maze|level|map|case|test)\W*\d+\W*"  # more than a comment
_SHORTEST_RULE = 3  # characters, as in Markdown


class Body(NamedTuple):
    before: list[Line]
    rows: list[Line]
    gaps: list[tuple[int, Line]]  # blank lines and prose among the rows, with the index of the row that follows
    after: list[Line]

    def without_first_row(self) -> "Body":
        gaps = [(index - 1, line) for index, line in self.gaps if index > 1]
        return Body([*self.before, self.rows[0]], self.rows[1:], gaps, self.after)

    @property
    def is_double_spaced(self) -> bool:
        """Whether a blank line follows every row."""
        blank = all(not line.text.strip(" \t,;") for _, line in self.gaps)
        return blank and len({index for index, _ in self.gaps}) == len(self.rows) - 1

    def require_one_maze(self) -> None:
        if self.gaps and not self.is_double_spaced:
            line = next((line for _, line in self.gaps if line.text.strip(" \t,;")), self.gaps[0][1])
            if line.text.strip(" \t,;"):
                cause = "This line does not read as a row, so there may be two mazes here. Correct or remove it"
            else:
                cause = "A blank line separates the rows, so there may be two mazes here. Remove it"
            layers = cure(" If they are layers, give {grid}.", grid="cube")
            raise line.error(f"{cause}; or begin each maze with a line of ROWS COLS." + layers)


def find_body(lines: list[Line], is_row: Callable[[Line], bool], comment: tuple[str, ...] = ("//",)) -> Body:
    at = [index for index, line in enumerate(lines) if line.is_row or is_row(line)]
    while len(at) > 2 and _is_banner(lines, at[0], at[1], at[2]):
        del at[0]
    while len(at) > 2 and _is_banner(lines, at[-1], at[-2], at[-3]):
        del at[-1]
    if not at:
        raise _no_maze(lines)
    gaps = [
        (number, line)
        for number, (above, below) in enumerate(pairwise(at), 1)
        for line in lines[above + 1 : below]
        if not line.text.lstrip().startswith(comment) or re.fullmatch(_DIVIDER, line.text)
    ]
    return Body(lines[: at[0]], [lines[index] for index in at], gaps, lines[at[-1] + 1 :])


def _is_banner(lines: list[Line], index: int, inner: int, next_inner: int) -> bool:
    """Whether the outermost row is only a rule, such as #######, that frames a title."""
    text = lines[index].text.strip()
    if abs(inner - index) == 1 or len(text) < _SHORTEST_RULE or len(set(text)) > 1 or text.isdigit():
        return False
    between = lines[min(index, inner) + 1 : max(index, inner)]
    if any(line.text.strip() for line in between):
        return True
    beyond = index - 1 if inner > index else index + 1
    has_title = 0 <= beyond < len(lines) and lines[beyond].text.strip() != ""
    return abs(next_inner - inner) == 1 and (has_title or len(text) != len(lines[inner].text.strip()))


def _no_maze(lines: list[Line]) -> MazeError:
    for line in lines:
        if line.text.strip():
            return line.error(
                "No maze begins here or below. Write rows of 0 (open) and 1 (wall), "
                + cure("or name the wall's symbol with {wall}, or the file's {format}.")
            )
    return MazeError("The file is empty but for blank lines. Write rows of 0 (open) and 1 (wall), from line 1.")
