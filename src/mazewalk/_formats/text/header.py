"""The line that gives a maze's size, and perhaps its ends."""

import re
from typing import NamedTuple

from ..._support.errors import MazeError, warn
from ..._support.types import Shape
from ..._support.wording import cell_text, shape_text
from ..._values.maze import Maze
from ..options import Options
from .lines import Line


class Header(NamedTuple):
    line: Line
    numbers: list[int]  # one for a square; rows and columns; or those and the two ends

    @property
    def shape(self) -> Shape:
        return self.numbers[0], self.numbers[len(self.numbers) > 1]

    def fits(self, shape: Shape) -> bool:
        return shape in (self.shape, self.shape[::-1])

    def mismatch(self, found: str, options: Options) -> MazeError:
        oversized = self.shape[0] * self.shape[1] > options.max_cells
        limit = f" It is also over the limit of {options.max_cells:,} cells, which --max-cells raises."
        return self.line.error(
            f"The header says {shape_text(self.shape)}, but the grid has {found}. Correct the header or remove it."
            + limit * oversized
        )

    def give_ends(self, maze: Maze) -> Maze:
        """Marks in the grid come first."""
        if len(self.numbers) < 6:
            return maze
        start, goal = (self.numbers[2], self.numbers[3]), (self.numbers[4], self.numbers[5])
        for name, (row, col) in (("start", start), ("goal", goal)):
            if row >= maze.shape[0] or col >= maze.shape[1]:
                raise self.line.error(
                    f"The header's {name} {cell_text((row, col))} is outside the {shape_text(maze.shape)} maze. "
                    "Count rows and columns from 0."
                )
        if maze.shape != self.shape:
            warn("The header gives columns before rows, but its ends are still read as row, then column.")
        if not maze.starts:
            maze._starts, maze._origin = (start,), maze._origin._replace(why_start="from the header")
        if not maze.goals:
            maze._goals, maze._origin = (goal,), maze._origin._replace(why_goal="from the header")
        return maze


def as_header(line: Line) -> Header | None:
    text = re.sub(r"\s(#|//).*", "", line.text).strip(" \t,;\"'")
    if len(text) > 200 or not re.fullmatch(r"[0-9]+(?:\.0*)?(?:[\s,;x×*|\"']+[0-9]+(?:\.0*)?)*", text):
        return None
    numbers = [int(number) for number in re.findall(r"(?<![.\d])\d+", text)]
    if 0 in numbers[:2] or (len(numbers) == 1 and text.startswith("0")):
        return None
    return Header(line, numbers) if len(numbers) in (1, 2, 6) else None
