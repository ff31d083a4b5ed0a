"""The search, one cell at a time, for watching."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import Literal, NamedTuple

from .._model.maze import MazeLike
from .._model.space import STRAIGHT
from .._support.errors import MazeError
from .._support.types import Cell, Cells, Ends
from .query import Query, path_query, require_plain

Method = Literal["bfs", "dfs"]
Finding = Literal["added", "wall", "outside", "seen"]


class Event(NamedTuple):
    """One cell taken from the queue or stack.

    Attributes:
        cell: The cell.
        parent: The cell that added it, or None for a start.
        depth: The number of moves by which it was reached.
        added: The cells that it added in turn.
    """

    cell: Cell
    parent: Cell | None
    depth: int
    added: Cells


class Turn(NamedTuple):
    """An event, with what an explanation says about it."""

    event: Event
    looks: list[tuple[Cell, Finding]]  # up, left, down and right; none at the goal
    waiting: deque[Cell]  # the live queue or stack
    at_goal: bool


def trace(maze: MazeLike, start: Ends = None, goal: Ends = None, *, method: Method = "bfs") -> Iterator[Event]:
    """Follows a four-way search one cell at a time.

    `"bfs"` takes the oldest waiting cell, and `"dfs"` the newest. Like `step_map`, both count moves, not costs.

    Returns:
        A lazy iterator with one event for each cell taken, up to and including the goal.

    Raises:
        MazeError: At once, if an end is outside the maze or on a wall, or the method is unknown.

    >>> [event.cell for event in trace([[0, 0], [0, 0]])]
    [(0, 0), (1, 0), (0, 1), (1, 1)]
    """
    require_method(method)
    query = path_query(maze, start, goal)
    require_plain(query.space, "trace")
    return (turn.event for turn in turns(query, method))


def require_method(method: object) -> None:
    if method not in ("bfs", "dfs"):
        raise MazeError(f"The method is {method!r}. Choose 'bfs' or 'dfs'.")


def turns(query: Query, method: Method, stride: int = 1) -> Iterator[Turn]:
    """A stride of 2 goes from room to room in a thin-walled maze."""
    (rows, cols), is_open = query.terrain.shape, query.terrain.open_cells.is_open
    found: dict[Cell, tuple[Cell | None, int]] = dict.fromkeys(query.start.cells, (None, 0))
    waiting = deque(query.start.cells)
    targets = set(query.goal.cells)
    while waiting:
        cell = waiting.popleft() if method == "bfs" else waiting.pop()
        parent, depth = found[cell]
        if cell in targets and method == "bfs":
            # Among equally close goals the first in row order wins, as in `solve`.
            targets = {min(goal for goal in targets if goal in found and found[goal][1] == depth)}
        if cell in targets:
            yield Turn(Event(cell, parent, depth, ()), [], waiting, True)
            return
        looks: list[tuple[Cell, Finding]] = []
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
        added = tuple(neighbour for neighbour, finding in looks if finding == "added")
        yield Turn(Event(cell, parent, depth, added), looks, waiting, False)
