"""Reads a text as one grid, one drawing or several."""

from collections.abc import Callable

import numpy as np

from .._model.maze import Maze
from .._model.outline import find_gaps
from .._model.world import PLAIN
from .._search.solve import solve
from .._support.errors import MazeError
from .._support.messages import Message, Retry
from .reading import ONE_MAY_BE_OPEN, Reading
from .source import Source
from .text.lines import Line
from .text.several import has_both_marks, separate_blocks, sized_blocks

_LARGEST_SECOND_LOOK = 1 << 16  # cells; a search of so few adds nothing to the time of loading
_SMALLEST_FRAMED = 5  # cells a side


def one_or_several(source: Source, read: Callable[[Source], Reading]) -> list[Reading]:
    """Blocks between blank lines are mazes only if each has its own marks or frame: a blank row may be a slip."""

    def read_each(blocks: list[list[Line]]) -> list[Reading]:
        return [read(source.with_lines(block)) for block in blocks]

    try:
        whole = read(source)
    except MazeError as refusal:
        if blocks := sized_blocks(source.lines):
            return read_each(blocks)
        try:
            readings = read_each(separate_blocks(source.lines))
        except MazeError:
            raise refusal from None
        if not readings or not all(map(_stands_alone, readings)):
            raise
        return readings
    # Where spaces are floor, a blank line between two mazes reads as a row of it.
    if len(whole.start.cells) > 1 and (blocks := separate_blocks(source.lines)) and all(map(has_both_marks, blocks)):
        return read_each(blocks)
    return [whole]


def _stands_alone(reading: Reading) -> bool:
    gaps = find_gaps(reading.terrain.open_cells)
    return bool(reading.start.cells and reading.goal.cells) or (
        gaps is not None and len(gaps) <= 2 < min(reading.terrain.shape)
    )


def with_doubt_on_ones(reading: Reading) -> Reading:
    """For 0s and 1s that have a path if 1 is open, and as read have none, or only one round a frame of 0s."""
    if reading.hints != ONE_MAY_BE_OPEN or reading.terrain.world is not PLAIN:
        return reading
    rows, cols = reading.terrain.shape
    if rows * cols > _LARGEST_SECOND_LOOK:
        return reading
    maze = reading.as_maze()
    walls = ~maze.walls
    for cell in maze.starts + maze.goals:
        walls[cell] = False
    zeros = np.count_nonzero(walls) - np.count_nonzero(walls[1:-1, 1:-1])
    is_framed_by_zeros = min(rows, cols) >= _SMALLEST_FRAMED and zeros >= 2 * (rows + cols) - 4 - 2
    try:
        # A closed frame of 1s always has a path, round itself.
        is_suspect = is_framed_by_zeros or (zeros > 0 and solve(maze) is None)
        if not is_suspect or not solve(Maze(walls, maze.starts or None, maze.goals or None)):
            return reading
    except MazeError:
        return reading
    cause = (
        "The grid has a frame of 0s, and a path" if is_framed_by_zeros else "There is no path as read, but there is one"
    )
    return reading._replace(doubts=[*reading.doubts, Message(f"{cause} if 1 is open: ", Retry({"wall": 0}))])
