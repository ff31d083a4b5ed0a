"""Doubts that take a search to find."""

import numpy as np

from .._model.maze import Maze
from .._model.world import PLAIN
from .._search.solve import solve
from .._support.errors import MazeError
from .._support.messages import Message, Retry, cure
from .reading import ONE_MAY_BE_OPEN, Reading

NO_PATH_BY_A_GUESS = "There is no path as read, but what the symbols mean was guessed. " + cure(
    "To be sure, name them with {wall}, {start_mark} and {goal_mark}."
)
PATH_IF_ONE_IS_OPEN = Message("There is no path as read, but there is one if 1 is open: ", Retry({"wall": 0}))
_LARGEST_SECOND_LOOK = 1 << 16  # cells; a search of so few adds nothing to the time of loading
_SMALLEST_FRAMED = 5  # cells a side


def has_no_path(maze: Maze) -> bool:
    """Between its own ends, if it has any."""
    try:
        return solve(maze) is None
    except MazeError:
        return False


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
    framed = Message("The grid has a frame of 0s, and a path if 1 is open: ", Retry({"wall": 0}))
    return reading._replace(doubts=[*reading.doubts, framed if is_framed_by_zeros else PATH_IF_ONE_IS_OPEN])
