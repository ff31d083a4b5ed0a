"""The search, one cell at a time, for watching."""

from __future__ import annotations

import math
from bisect import insort
from collections import deque
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple, get_args

import numpy as np

from .._model.cell_sets import listed
from .._model.maze import MazeLike
from .._model.steps import STRAIGHT
from .._support.errors import MazeError
from .._support.types import Cell, Cells, Ends
from .._support.wording import either
from .query import Query, path_query, require_plain

Method = Literal["bfs", "dfs", "dijkstra", "astar"]
METHODS: tuple[Method, ...] = get_args(Method)
BY_COST = ("dijkstra", "astar")
Finding = Literal["added", "cheaper", "wall", "outside", "seen"]


class Event(NamedTuple):
    """One cell taken from the queue or stack.

    Attributes:
        cell: The cell.
        parent: The cell that added it, or None for a start.
        depth: The number of moves by which it was reached.
        added: The cells that it added in turn. A* adds a waiting cell again if it finds a cheaper way there.
    """

    cell: Cell
    parent: Cell | None
    depth: int
    added: Cells


class Visit(NamedTuple):
    """The best way to a cell so far."""

    parent: Cell | None
    depth: int
    total: float  # its cost, or its steps for a method that ignores costs
    to_go: float  # A*'s estimate; otherwise 0


class Turn(NamedTuple):
    """An event, with what an explanation says about it."""

    event: Event
    looks: list[tuple[Cell, Finding]]  # up, left, down and right; none at the goal
    waiting: deque[Cell]  # the live queue or stack
    found: dict[Cell, Visit]  # live too
    at_goal: bool


def trace(maze: MazeLike, start: Ends = None, goal: Ends = None, *, method: Method = "bfs") -> Iterator[Event]:
    """Follows a four-way search one cell at a time.

    `"bfs"` takes the oldest waiting cell, and `"dfs"` the newest. Like `step_map`, both count moves, not costs.
    `"dijkstra"` takes the cheapest. `"astar"` adds an estimate of the cost that is left: the moves to the closest
    goal if there were no walls, times the least cost of a cell.

    Returns:
        A lazy iterator with one event for each cell taken, up to and including the goal.

    Raises:
        MazeError: At once, if an end is outside the maze or on a wall, or the method is unknown.

    >>> [event.cell for event in trace([[0, 0], [0, 0]])]
    [(0, 0), (1, 0), (0, 1), (1, 1)]
    """
    require_method(method)
    query = path_query(maze, start, goal)
    require_plain(query.terrain.world, "trace")
    return (turn.event for turn in turns(query, method))


def require_method(method: object) -> None:
    if method not in METHODS:
        raise MazeError(f"The method is {method!r}. Choose {either(map(repr, METHODS))}.")


def looks_from(query: Query, cell: Cell, stride: int) -> Iterator[tuple[Cell, Finding | None]]:
    """Up, left, down and right, with what is in the way. A stride of 2 goes from room to room."""
    (rows, cols), is_open = query.terrain.shape, query.terrain.open_cells.is_open
    for down, right in STRAIGHT:
        row, col = neighbour = cell[0] + down * stride, cell[1] + right * stride
        if not (0 <= row < rows and 0 <= col < cols):
            yield neighbour, "outside"
        else:
            yield neighbour, None if is_open((cell[0] + down, cell[1] + right)) and is_open(neighbour) else "wall"


def _estimator(query: Query, stride: int) -> Callable[[Cell], float]:
    terrain, goals = query.terrain, np.array(listed(query.goal.cells))
    least = 1.0 if terrain.costs is None else float(terrain.costs.min(where=~terrain.walls, initial=math.inf))
    return lambda cell: int(np.abs(goals - cell).sum(axis=1).min()) / stride * least


def turns(query: Query, method: Method, stride: int = 1) -> Iterator[Turn]:
    is_by_cost, targets = method in BY_COST, set(query.goal.cells)
    costs = query.terrain.costs if is_by_cost else None
    estimate = _estimator(query, stride) if method == "astar" else lambda _: 0.0
    found = {start: Visit(None, 0, 0, estimate(start)) for start in query.start.cells}
    # Of several goals, all that tie must be found before one is taken.
    goals_tie = math.inf if method == "astar" and len(targets) > 1 else 0

    def rank(cell: Cell) -> tuple[float, float]:
        return found[cell].total + found[cell].to_go, found[cell].to_go or goals_tie

    waiting, taken = deque(sorted(found, key=rank)), set()
    while waiting:
        taken.add(cell := waiting.pop() if method == "dfs" else waiting.popleft())
        parent, depth, total, _ = found[cell]
        if cell in targets and method != "dfs":
            # Among equally close goals the first in row order wins, as in `solve`.
            targets = {min(goal for goal in targets if goal in found and found[goal].total == total)}
        if cell in targets:
            yield Turn(Event(cell, parent, depth, ()), [], waiting, found, True)
            return
        looks: list[tuple[Cell, Finding]] = []
        for neighbour, obstacle in looks_from(query, cell, stride):
            further = total + (1 if costs is None or obstacle else costs.item(neighbour))
            known = found.get(neighbour)
            if obstacle or (known and (not is_by_cost or neighbour in taken or further >= known.total)):
                looks.append((neighbour, obstacle or "seen"))
                continue
            looks.append((neighbour, "cheaper" if known else "added"))
            if known:
                waiting.remove(neighbour)
            found[neighbour] = Visit(cell, depth + 1, further, estimate(neighbour))
            if is_by_cost:
                insort(waiting, neighbour, key=rank)
            else:
                waiting.append(neighbour)
        added = tuple(neighbour for neighbour, finding in looks if finding in ("added", "cheaper"))
        yield Turn(Event(cell, parent, depth, added), looks, waiting, found, False)
