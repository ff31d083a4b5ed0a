"""The search, one cell at a time, for watching."""

from collections import deque
from collections.abc import Iterator
from typing import Literal, NamedTuple

from .._support.errors import MazeError
from .._support.types import Cell, Cells, CellsLike
from .._values.maze import Maze, MazeLike, as_maze
from .._values.moves import STRAIGHT
from .ends import choose_ends

Method = Literal["bfs", "dfs"]
Verdict = Literal["added", "wall", "outside", "seen"]


class Event(NamedTuple):
    """One cell taken from the queue or stack."""

    cell: Cell
    parent: Cell | None
    depth: int
    added: Cells


class Step(NamedTuple):
    """An event, with what an explanation says about it."""

    event: Event
    looks: list[tuple[Cell, Verdict]]  # up, left, down and right; none at the goal
    waiting: deque[Cell]  # the live queue or stack
    at_goal: bool


def trace(
    maze: MazeLike, start: CellsLike | None = None, goal: CellsLike | None = None, *, method: Method = "bfs"
) -> Iterator[Event]:
    """One event for each cell that a four-way search takes, up to and including the goal.

    `"bfs"` takes the oldest waiting cell, and `"dfs"` the newest. Like `step_map`, both count moves, not costs.

    >>> [event.cell for event in trace([[0, 0], [0, 0]])]
    [(0, 0), (1, 0), (0, 1), (1, 1)]
    """
    grid = as_maze(maze)
    require_method(method)
    starts, goals = choose_ends(grid, start, goal)
    return (step.event for step in steps(grid, starts.cells, goals.cells, method))


def require_method(method: object) -> None:
    if method not in ("bfs", "dfs"):
        raise MazeError(f"The method is {method!r}. Choose 'bfs' or 'dfs'.")


def steps(maze: Maze, starts: Cells, goals: Cells, method: Method, stride: int = 1) -> Iterator[Step]:
    """A stride of 2 goes from room to room in a thin-walled maze."""
    (rows, cols), is_open = maze.shape, maze._grid.is_open
    found: dict[Cell, tuple[Cell | None, int]] = dict.fromkeys(starts, (None, 0))
    waiting = deque(starts)
    targets = set(goals)
    while waiting:
        cell = waiting.popleft() if method == "bfs" else waiting.pop()
        parent, depth = found[cell]
        if cell in targets and method == "bfs":
            # Among equally close goals the first in row order wins, as in `solve`.
            targets = {min(goal for goal in targets if goal in found and found[goal][1] == depth)}
        if cell in targets:
            yield Step(Event(cell, parent, depth, ()), [], waiting, True)
            return
        looks: list[tuple[Cell, Verdict]] = []
        for down, right in STRAIGHT:
            row, col = neighbour = cell[0] + down * stride, cell[1] + right * stride
            if not (0 <= row < rows and 0 <= col < cols):
                looks.append((neighbour, "outside"))
            elif not is_open((cell[0] + down, cell[1] + right)) or not is_open(neighbour):
                looks.append((neighbour, "wall"))
            elif neighbour in found:
                looks.append((neighbour, "seen"))
            else:
                looks.append((neighbour, "added"))
                found[neighbour] = cell, depth + 1
                waiting.append(neighbour)
        added = tuple(neighbour for neighbour, verdict in looks if verdict == "added")
        yield Step(Event(cell, parent, depth, added), looks, waiting, False)
