"""Breadth-first search: the specification that the kernel is tested against.

`neighbours(node)` gives the nodes that are one move away. In the classic job a node is a cell, and its neighbours are
the open cells up, left, down and right, in that order.
"""

from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from math import inf
from typing import TypeAlias, TypeVar

Node = TypeVar("Node", bound=Hashable)
Neighbours: TypeAlias = Callable[[Node], Iterable[Node]]


def spread(
    neighbours: Neighbours[Node], starts: Sequence[Node], goals: Collection[Node] = (), limit: float = inf
) -> dict[Node, int]:
    """The steps to every node that is no further away than the closest goal, or than the limit."""
    steps = dict.fromkeys(starts, 0)
    queue = deque(starts)
    while queue:
        node = queue.popleft()
        further = steps[node] + 1
        if node in goals or further > limit:
            break
        for neighbour in neighbours(node):
            if neighbour not in steps:
                steps[neighbour] = further
                queue.append(neighbour)
    return steps


def walk_back(neighbours: Neighbours[Node], steps: Mapping[Node, int], goal: Node) -> list[Node]:
    """The canonical path: from the goal, always take the first neighbour that is one step closer."""
    path = [goal]
    for closer in reversed(range(steps[goal])):
        path.append(next(node for node in neighbours(path[-1]) if steps.get(node) == closer))
    return path[::-1]


def shortest_path(neighbours: Neighbours[Node], starts: Sequence[Node], goals: Sequence[Node]) -> list[Node] | None:
    """Where every move can also be made in reverse."""
    steps = spread(neighbours, starts, set(goals))
    reached = [goal for goal in goals if goal in steps]
    if not reached:
        return None
    closest = min(reached, key=lambda goal: steps[goal])
    return walk_back(neighbours, steps, closest)
