"""Breadth-first search: the specification that the kernel is tested against.

`is_open[row][col]` is true for an open cell. It has one extra row and column of wall, which serve
both as index -1 and as the index past the end, so nothing here checks bounds.
"""

from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from math import inf

from ..._support.types import Cell, Cells
from ..._values.moves import DIAGONAL, FOUR, STRAIGHT, Rules

OpenCells = Sequence[bytes]


def neighbours(is_open: OpenCells, cell: Cell, rules: Rules = FOUR) -> Iterator[Cell]:
    """The cells one move away: up, left, down, right, and then the diagonals if the rules have them."""
    row, col = cell
    for down, right in STRAIGHT:
        if is_open[row + down][col + right]:
            yield row + down, col + right
    if rules.diagonal_cost:
        for down, right in DIAGONAL:
            open_sides = is_open[row + down][col] + is_open[row][col + right]
            if is_open[row + down][col + right] and open_sides >= rules.open_sides:
                yield row + down, col + right


def spread(
    is_open: OpenCells, starts: Cells, goals: Collection[Cell] = (), rules: Rules = FOUR, limit: float = inf
) -> dict[Cell, int]:
    """The steps to every cell that is no further away than the closest goal, or than the limit."""
    steps = dict.fromkeys(starts, 0)
    queue = deque(starts)
    while queue:
        cell = queue.popleft()
        further = steps[cell] + 1
        if cell in goals or further > limit:
            break
        for neighbour in neighbours(is_open, cell, rules):
            if neighbour not in steps:
                steps[neighbour] = further
                queue.append(neighbour)
    return steps


def walk_back(is_open: OpenCells, steps: Mapping[Cell, int], goal: Cell) -> list[Cell]:
    """The canonical path: from the goal, always take the first neighbour that is one step closer."""
    path = [goal]
    for closer in reversed(range(steps[goal])):
        path.append(next(cell for cell in neighbours(is_open, path[-1]) if steps.get(cell) == closer))
    return path[::-1]


def shortest_path(is_open: OpenCells, starts: Cells, goals: Cells) -> list[Cell] | None:
    steps = spread(is_open, starts, set(goals))
    reached = [goal for goal in goals if goal in steps]
    return walk_back(is_open, steps, min(reached, key=steps.__getitem__)) if reached else None
