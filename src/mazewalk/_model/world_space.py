"""Any world as a space: a table of steps, with the world's wrapping, bars and links."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cached_property
from operator import add, neg
from typing import TYPE_CHECKING, TypeAlias

from .._support.types import Cell, Floats, Shape
from .cell_sets import CellMask
from .route import Route, WorldRoute
from .space import JUMP, OpenRows, SquareSpace
from .steps import Step
from .world import Link, World

if TYPE_CHECKING:
    from .._kernel import World as KernelWorld

MOST_STEPS = 250
LINK = 254  # a link's code. A step's is its place in the table


class WorldSpace:
    """It has the members of `SquareSpace`. `is_open` holds the layers one below another."""

    def __init__(self, shape: Shape, world: World, steps: tuple[Step, ...]) -> None:
        self.shape, self.world, self.steps = shape, world, steps
        self.key = steps
        self.kernel: KernelWorld | None = None  # the native engine's twin, made on first use
        self.link_length = min(world.pitch) if world.spacing else 1.0
        self.letters = {code: step.letters for code, step in enumerate(steps)} | {LINK: JUMP}
        self._legend = tuple((step.letters, step.distance, step.offsets[0]) for step in steps)
        self._wraps, self._stagger = world.wraps, world.stagger

    def landing(self, cell: Cell, step: Step) -> Cell | None:
        """Where the step leads, walls or not. None beyond the edge."""
        return self._inside(cell, self.offset(cell, step))

    def offset(self, cell: Cell, step: Step) -> Cell:
        return step.offsets[cell[self._stagger.axis] % 2 if self._stagger else 0]

    def is_open(self, is_open: OpenRows, cell: Cell | None) -> bool:
        if cell is None:
            return False
        return bool(is_open[cell[0] * self.shape[1] + cell[1] if len(cell) == 3 else cell[0]][cell[-1]])

    def is_barred(self, cell: Cell, step: Step) -> bool:
        return any(cell in cells and letters.issubset(step.heading) for letters, cells in self._bars)

    def walls_beside(self, is_open: OpenRows, cell: Cell, step: Step) -> list[Cell]:
        """The fewest that must go before the step may pass. Its landing must be inside the grid."""
        beside = [self.landing(cell, self.steps[side]) for side in step.sides]
        walls = [side for side in beside if side and not self.is_open(is_open, side)]
        return walls[: max(step.open_sides - len(beside) + len(walls), 0)]

    def allows(self, is_open: OpenRows, cell: Cell, step: Step) -> bool:
        """Apart from its landing."""
        return not (step.open_sides and self.walls_beside(is_open, cell, step)) and not self.is_barred(cell, step)

    def moves(self, is_open: OpenRows, costs: Floats | None, cell: Cell) -> Iterator[tuple[Cell, float, int]]:
        for code, step in enumerate(self.steps):
            if (to := self.landing(cell, step)) and self.is_open(is_open, to) and self.allows(is_open, cell, step):
                yield to, step.length * self._rate(costs, cell, to), code
        for _, to, *cost in self.links_from.get(cell, ()):
            if self.is_open(is_open, to):
                yield to, cost[0] if cost else self.link_length * self._rate(costs, cell, to), LINK

    def successors(self, is_open: OpenRows, cell: Cell) -> Iterator[Cell]:
        return (to for to, _, _ in self.moves(is_open, None, cell))

    def predecessors(self, is_open: OpenRows, cell: Cell) -> Iterator[Cell]:
        """Each once, however many moves lead from it."""
        found = [tail for tail in self._tails_of.get(cell, ()) if self.is_open(is_open, tail)]
        for step in self.steps:
            line = (cell[self._stagger.axis] + step.offsets[0][self._stagger.axis]) % 2 if self._stagger else 0
            tail = self._inside(cell, tuple(map(neg, step.offsets[line])))
            if tail and self.is_open(is_open, tail) and self.allows(is_open, tail, step):
                found.append(tail)
        return iter(dict.fromkeys(found))

    @cached_property
    def counts_steps(self) -> bool:
        lengths = {step.length for step in self.steps} | {(*link, self.link_length)[2] for link in self.world.links}
        return lengths == {1}

    @cached_property
    def is_symmetric(self) -> bool:
        offsets = {step.offsets[0] for step in self.steps}
        links = {link[:2] for link in self.world.links}
        has_reverse_steps = self._stagger or all(tuple(map(neg, offset)) in offsets for offset in offsets)
        return bool(has_reverse_steps) and not self.world.barred and all(link[::-1] in links for link in links)

    @property
    def connectivity(self) -> WorldSpace:
        """The same connected components with fewer steps, if there are any to spare."""
        return self._straight or self

    @cached_property
    def links_from(self) -> dict[Cell, list[Link]]:
        links = defaultdict(list)
        for link in self.world.links:
            links[link[0]].append(link)
        return links

    def route(self, cells: bytes, cost: float, codes: bytes) -> Route:
        return WorldRoute(cells, cost, True, codes, self._legend)

    @cached_property
    def _straight(self) -> WorldSpace | None:
        # A diagonal that needs an open side joins nothing that straight moves do not, unless one of those is barred.
        steps = tuple(step for step in self.steps if not step.open_sides)
        return None if self.world.barred or steps == self.steps else WorldSpace(self.shape, self.world, steps)

    @cached_property
    def _tails_of(self) -> dict[Cell, list[Cell]]:
        tails = defaultdict(list)
        for link in self.world.links:
            tails[link[1]].append(link[0])
        return tails

    @cached_property
    def _bars(self) -> list[tuple[set[str], Container[Cell]]]:
        return [(set(name), cells if isinstance(cells, CellMask) else set(cells)) for name, cells in self.world.barred]

    def _inside(self, cell: Cell, offset: Cell) -> Cell | None:
        moved = []
        for at, size, wraps in zip(map(add, cell, offset), self.shape, self._wraps, strict=True):
            if not wraps and not 0 <= at < size:
                return None
            moved.append(at % size)
        return tuple(moved)

    def _rate(self, costs: Floats | None, cell: Cell, to: Cell) -> float:
        """The cost of a unit of length."""
        if costs is None:
            return 1.0
        rate: float = costs.item(cell) / 2 + costs.item(to) / 2 if self.world.charge == "mean" else costs.item(to)
        return rate


Space: TypeAlias = SquareSpace | WorldSpace
