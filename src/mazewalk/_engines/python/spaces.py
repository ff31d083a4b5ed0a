"""Fewest turns and wall removal, each as a graph for Dijkstra's algorithm."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from math import inf

from ..._model.graph import Graph, Move
from ..._model.steps import LINK
from ..._model.tolerance import TOLERANCE
from ..._support.types import Cell


@dataclass(frozen=True)
class Heading:
    cell: Cell
    code: int | None = None  # of the move that leaves the cell
    waste: float = field(default=0, compare=False)  # what the path from here on costs above the cheapest


class Turns:
    """The cheapest paths, backwards from the goal, where a move costs 1 if it turns and otherwise nothing.

    A path may waste the tolerance. A node keeps the waste of the first path to reach it, since trying every trade of
    waste against turns would take far longer than the search.
    """

    def __init__(self, graph: Graph, totals: Mapping[Cell, float], goal: Cell) -> None:
        self.graph, self.totals, self.allowance = graph, totals, totals[goal] * TOLERANCE

    def moves(self, node: Heading) -> Iterator[tuple[Heading, float, int]]:
        for cell, cost, code in self.graph.moves_into(node.cell):
            waste = node.waste + max(self.totals.get(cell, inf) + cost - self.totals[node.cell], 0)
            if waste <= self.allowance:
                yield Heading(cell, code, waste), node.code not in (None, code), code


class WallRemoval:
    """Every cell, walls too, where a move costs the walls that it lands on or has to pass."""

    def __init__(self, graph: Graph, goals: Container[Cell], keeps_posts: bool) -> None:
        """With `keeps_posts`, a wall whose row and column are both even stays, unless it is a goal."""
        self.graph, self.goals, self.keeps_posts = graph, goals, keeps_posts

    def moves(self, cell: Cell) -> Iterator[Move]:
        space = self.graph.space
        for code, to in enumerate(space.landings(cell)):
            if space.contains(to) and not space.is_barred(cell, space.steps[code]) and not self._stays(to):
                yield to, len(self.walls_of(cell, code, to)), code
        for link in space.links_from.get(cell, ()):
            yield link[1], len(self.walls_of(cell, LINK, link[1])), LINK

    def walls_of(self, cell: Cell, code: int, to: Cell) -> list[Cell]:
        beside = [] if code == LINK else self.graph.walls_beside(cell, self.graph.space.steps[code])
        return beside if self.graph.is_open(to) else [*beside, to]

    def _stays(self, cell: Cell) -> bool:
        is_post = self.keeps_posts and cell[0] % 2 == cell[1] % 2 == 0
        return is_post and not self.graph.is_open(cell) and cell not in self.goals
