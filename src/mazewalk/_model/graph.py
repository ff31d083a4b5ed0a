"""A space on a terrain: which moves there are, and what each costs. Searches in Python know no other geometry."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from .._support.types import Cell
from .space import Space
from .steps import LINK, Step
from .terrain import Terrain
from .world import Link

Move: TypeAlias = tuple[Cell, float, int]  # the cell at its other end, its cost and its code


class Graph:
    def __init__(self, terrain: Terrain, space: Space) -> None:
        self.space, self._costs, self._has_bars = space, terrain.costs, bool(space.world.barred)
        self._walls: Any = terrain.walls.data  # which is indexed several times as fast as the array

    def is_open(self, cell: Cell) -> bool:
        """The cell may lie outside the grid, where all is wall."""
        try:
            return not self._walls[cell] and min(cell) >= 0
        except IndexError:
            return False

    def moves(self, cell: Cell) -> Iterator[Move]:
        """In the order of the steps, and then the links."""
        for code, to in enumerate(self.space.landings(cell)):
            if self.is_open(to) and (cost := self._cost_of_step(cell, code, to)) is not None:
                yield to, cost, code
        for link in self.space.links_from.get(cell, ()):
            if self.is_open(link[1]):
                yield link[1], self._cost_of_link(link), LINK

    def moves_into(self, cell: Cell) -> Iterator[Move]:
        for code, origin in enumerate(self.space.origins(cell)):
            if self.is_open(origin) and (cost := self._cost_of_step(origin, code, cell)) is not None:
                yield origin, cost, code
        for link in self.space.links_to.get(cell, ()):
            if self.is_open(link[0]):
                yield link[0], self._cost_of_link(link), LINK

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [to for to, _, _ in self.moves(cell)]

    def walls_beside(self, cell: Cell, step: Step) -> list[Cell]:
        """The fewest that must go before the step may pass. Its landing must be inside the grid."""
        landings = self.space.landings(cell)
        walls = [landings[side] for side in step.sides if not self.is_open(landings[side])]
        return walls[: max(step.open_sides - len(step.sides) + len(walls), 0)]

    def _cost_of_step(self, cell: Cell, code: int, to: Cell) -> float | None:
        """None if it is not allowed."""
        step = self.space.steps[code]
        if (step.open_sides and self.walls_beside(cell, step)) or (self._has_bars and self.space.is_barred(cell, step)):
            return None
        return step.length if self._costs is None else step.length * self._rate(cell, to)

    def _cost_of_link(self, link: Link) -> float:
        return link[2] if len(link) == 3 else self.space.link_length * self._rate(*link)

    def _rate(self, cell: Cell, to: Cell) -> float:
        """The cost of a unit of length."""
        if (costs := self._costs) is None:
            return 1.0
        rate: float = costs.item(cell) / 2 + costs.item(to) / 2 if self.space.world.charge == "mean" else costs.item(to)
        return rate
