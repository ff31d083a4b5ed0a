"""The line that gives a maze's size, and perhaps its ends."""

import re
from typing import NamedTuple

from ..._model.ends import End
from ..._support.errors import MazeError
from ..._support.messages import cure
from ..._support.types import Shape
from ..._support.wording import pair_text, shape_text
from ..options import MAX_CELLS, Options
from ..reading import Reading
from .lines import Line

_LONGEST = 200  # characters; six numbers need far fewer, and a long row is then rejected at once


class Header(NamedTuple):
    line: Line
    numbers: list[int]  # one for a square; rows and columns; or those and the two ends

    @property
    def shape(self) -> Shape:
        return self.numbers[0], self.numbers[len(self.numbers) > 1]

    def fits(self, shape: Shape) -> bool:
        return shape in (self.shape, self.shape[::-1])

    def mismatch(self, found: str, options: Options) -> MazeError:
        oversized = self.shape[0] * self.shape[1] > options[MAX_CELLS]
        limit = f" It is also over the limit of {options[MAX_CELLS]:,} cells, " + cure("which {max_cells} raises.")
        return self.line.error(
            f"The header says {shape_text(self.shape)}, but the grid has {found}. Correct the header or remove it."
            + (limit if oversized else "")
        )

    def with_ends(self, reading: Reading) -> Reading:
        """Marks in the grid come first."""
        if len(self.numbers) < 6:
            return reading
        shape = reading.terrain.shape
        start, goal = (self.numbers[2], self.numbers[3]), (self.numbers[4], self.numbers[5])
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


def as_header(line: Line) -> Header | None:
    text = re.sub(r"\s(#|//).*", "", line.text).strip(" \t,;\"'")
    if len(text) > _LONGEST or not re.fullmatch(r"[0-9]+(?:\.0*)?(?:[\s,;x×*|\"']+[0-9]+(?:\.0*)?)*", text):
        return None
    numbers = [int(number) for number in re.findall(r"(?<![.\d])\d+", text)]
    if 0 in numbers[:2] or (len(numbers) == 1 and text.startswith("0")):
        return None
    return Header(line, numbers) if len(numbers) in (1, 2, 6) else None
