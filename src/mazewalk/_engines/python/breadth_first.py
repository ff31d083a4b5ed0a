"""Breadth-first search: the specification that the kernel is tested against.

`is_open[row][col]` says whether a cell is open. The space says which cells are one move apart; in the classic
job those are the open cells up, left, down and right, in that order.
"""

from collections import deque
from collections.abc import Collection, Mapping, Sequence
from math import inf

from ..._model.space import OpenRows
from ..._model.world_space import Space
from ..._support.types import Cell


def spread(
    is_open: OpenRows, space: Space, starts: Sequence[Cell], goals: Collection[Cell] = (), limit: float = inf
) -> dict[Cell, int]:
    """The steps to every cell that is no further away than the closest goal, or than the limit."""
    steps = dict.fromkeys(starts, 0)
    queue = deque(starts)
    while queue:
        cell = queue.popleft()
        further = steps[cell] + 1
        if cell in goals or further > limit:
            break
        for neighbour in space.successors(is_open, cell):
            if neighbour not in steps:
                steps[neighbour] = further
                queue.append(neighbour)
    return steps


def walk_back(is_open: OpenRows, space: Space, steps: Mapping[Cell, int], goal: Cell) -> list[Cell]:
    """The canonical path: from the goal, always take the first neighbour that is one step closer."""
    path = [goal]
    for closer in reversed(range(steps[goal])):
        for neighbour in space.predecessors(is_open, path[-1]):
            if steps.get(neighbour) == closer:
                path.append(neighbour)
                break
    return path[::-1]


def shortest_path(is_open: OpenRows, space: Space, starts: Sequence[Cell], goals: Sequence[Cell]) -> list[Cell] | None:
    steps = spread(is_open, space, starts, set(goals))
    reached = [goal for goal in goals if goal in steps]
    if not reached:
        return None
    closest = min(reached, key=lambda goal: steps[goal])
    return walk_back(is_open, space, steps, closest)
