"""Dijkstra's algorithm, over any node.

Except between a puzzle's keys, it uses no lower bound on the cost that is left.
So it is an independent check on the kernel's A*.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Generic, TypeAlias, TypeVar

from ..._model.tolerance import HIGHEST_COST

Node = TypeVar("Node", bound=Hashable)
Moves: TypeAlias = Callable[[Node], Iterable[tuple[Node, float, int]]]  # each next node, with the move's cost and code


class Search(Generic[Node]):
    """Iterating gives each node that can be reached, in order of cost. Among equals, the first found comes first."""

    def __init__(
        self, moves: Moves[Node], starts: Iterable[Node], estimate: Callable[[Node], float] | None = None
    ) -> None:
        """With an estimate, the order is by cost plus that, as in A*. No move may lower it by more than its cost."""
        self.moves, self.starts, self.estimate = moves, starts, estimate
        self.totals: dict[Node, float] = {}  # of the nodes given so far
        self.ways_in: dict[Node, tuple[Node, int]] = {}  # the node before, and the move's code. A start has none

    def __iter__(self) -> Iterator[Node]:
        order, estimate = count(), self.estimate
        heap: list[tuple[float, int, float, Node, tuple[Node, int] | None]] = sorted(
            (estimate(it) if estimate else 0.0, next(order), 0.0, it, None) for it in self.starts
        )
        while heap:
            _, _, total, node, way_in = heappop(heap)
            if node in self.totals:
                continue
            self.totals[node] = total
            if way_in:
                self.ways_in[node] = way_in
            yield node
            for neighbour, cost, code in self.moves(node):
                if neighbour not in self.totals:
                    further = min(total + cost, HIGHEST_COST)
                    key = further + estimate(neighbour) if estimate else further
                    heappush(heap, (key, next(order), further, neighbour, (node, code)))

    def walk_back(self, node: Node) -> tuple[list[Node], list[int]]:
        """The nodes from this one back to a start, and the codes of the moves between them."""
        nodes, codes = [node], []
        while way_in := self.ways_in.get(nodes[-1]):
            nodes.append(way_in[0])
            codes.append(way_in[1])
        return nodes, codes
