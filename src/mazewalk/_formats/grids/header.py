"""The lines of numbers around a grid: its size, and perhaps its ends."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..._model.ends import End
from ..._support.errors import MazeError
from ..._support.messages import cure
from ..._support.types import Shape
from ..._support.wording import pair_text, shape_text
from ..options import MAX_CELLS, Options
from ..reading import Reading
from ..text.lines import Line

PAIR = r"(?<![\d.])(\d{1,9})(?:\s*,\s*|[ \t]+)(\d{1,9})(?![\d.]\d)"
_LONGEST = 200  # characters; six numbers need far fewer, and a long row is then rejected at once
_NUMBER = r"[0-9]++(?:\.0*+)?+"


class Header(NamedTuple):
    line: Line
    size: list[int]  # none, one side, or both
    rest: list[int]  # which may be ends
    rest_line: Line  # where those begin

    @property
    def shape(self) -> Shape:
        return self.size[0], self.size[-1]

    @property
    def names_ends(self) -> bool:
        """As mazewalk writes it: six numbers on one line, with rows before columns, from 0."""
        return (
            len(self.size) == 2
            and len(self.rest) == 4
            and self.rest_line is self.line
            and len(numbers_in(self.line)) == 6
        )

    def counts_from_one(self, shape: Shape) -> bool:
        """Whether an end lies just beyond the last row or column."""
        return min(self.rest) > 0 == min(side - it for side, it in zip(shape * 2, self.rest, strict=False))

    def fits(self, shape: Shape) -> bool:
        return bool(self.size) and shape in (self.shape, self.shape[::-1])

    def mismatch(self, found: str, options: Options) -> MazeError:
        oversized = self.shape[0] * self.shape[1] > options[MAX_CELLS]
        limit = f" It is also over the limit of {options[MAX_CELLS]:,} cells, " + cure("which {max_cells} raises.")
        return self.line.error(
            f"The header says {shape_text(self.shape)}, but the grid has {found}. Correct the header or remove it."
            + (limit if oversized else "")
        )

    def not_understood(self) -> MazeError:
        return self.rest_line.error(
            "This line of numbers is not the maze's size, and is not understood. "
            + cure("Remove it and give {start} and {goal}; or, if it is a row, use {costs}.", costs=True)
        )

    def with_ends(self, reading: Reading) -> Reading:
        """Marks in the grid come first."""
        if not self.names_ends:
            return reading
        shape = reading.terrain.shape
        start, goal = (self.rest[0], self.rest[1]), (self.rest[2], self.rest[3])
        for name, (row, col) in (("start", start), ("goal", goal)):
            if row >= shape[0] or col >= shape[1]:
                raise self.line.error(
                    f"The header's {name} {pair_text((row, col))} is outside the {shape_text(shape)} maze. "
                    "Count rows and columns from 0."
                )
        transposed = "The header gives columns before rows, but its ends are still read as row, then column."
        return reading._replace(
            start=reading.start if reading.start.cells else End((start,), "from the header"),
            goal=reading.goal if reading.goal.cells else End((goal,), "from the header"),
            doubts=reading.doubts if shape == self.shape else [*reading.doubts, transposed],
        )


def numbers_in(line: Line) -> list[int]:
    """None, unless the line has nothing else but perhaps a comment."""
    text = re.sub(r"\s(#|//).*[^\W\d]{2}.*", "", line.text[: 2 * _LONGEST]).strip(" \t,;\"'()[]")
    if len(text) > _LONGEST or not re.fullmatch(rf"{_NUMBER}(?:[\s,;xX×*|\"'()\[\]]++{_NUMBER})*", text):
        return []
    return [int(number) for number in re.findall(r"(?<![.\d])\d+", text)]


def as_header(line: Line) -> Header | None:
    """If it could be a whole header by itself."""
    found = next((it for it in headers_in([line], []) if it and it.size), None)
    return found if found and (not found.rest or found.names_ends) else None


def headers_in(before: list[Line], after: list[Line]) -> Iterator[Header | None]:
    """Each way to take their numbers. Only None, if there are none."""
    above, below = ([(line, it) for line in lines for it in numbers_in(line)] for lines in (before, after))
    if not (numbers := above + below):
        yield None
        return
    on_first_line = sum(line is numbers[0][0] for line, _ in above)
    is_counted = on_first_line == 1 < len(above) and above[0][1] == 1  # the count of mazes
    for first in range(1 + is_counted):
        for count in (2, 1, 0)[: 3 - first]:
            size, rest = above[first : first + count], numbers[first + count :]
            splits_a_line = size and rest and size[-1][0] is rest[0][0] and (count == 1 or size[0][0] is not size[1][0])
            is_a_row = count == 1 and size and size[0][0].text.strip().startswith("0")
            is_a_row = is_a_row or (size and size[-1][0] is not above[0][0] and all(it == 1 for _, it in size))
            if len(size) == count and all(it for _, it in size) and not splits_a_line and not is_a_row:
                line = (size or rest)[0][0]
                yield Header(line, [it for _, it in size], [it for _, it in rest], rest[0][0] if rest else line)
