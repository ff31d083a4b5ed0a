"""How the cells of a grid are joined: a table of steps, with wrapping, bars and links. It knows no walls."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container
from functools import cached_property, partial
from operator import add, neg
from typing import TYPE_CHECKING

from .._support.types import Cell, Shape
from .cell_sets import CellMask
from .route import Route
from .steps import FOUR_WAY, JUMP, LINK, Step
from .walker import Walker
from .world import PLAIN, Link, World

if TYPE_CHECKING:
    from .._kernel import World as KernelWorld


class Space:
    """A plain square grid is a world with no keywords."""

    def __init__(self, shape: Shape, world: World, steps: tuple[Step, ...], walker: Walker | None = None) -> None:
        self.shape, self.world, self.steps = shape, world, steps
        self.walker = walker  # if it is a puzzle, whose rules the methods here do not know
        self.route = partial(Route, steps)
        self.kernel: KernelWorld | None = None  # the native engine's twin, made on first use
        self.link_length = min(world.spacing) if world.spacing else 1.0
        self._stagger = world.stagger

    # Moving

    def landings(self, cell: Cell) -> list[Cell]:
        """Where each step leads, walls or not. It may be beyond an edge that is not joined."""
        return self._moved(cell, self._offsets[cell[self._stagger.axis] % 2 if self._stagger else 0])

    def origins(self, cell: Cell) -> list[Cell]:
        """Where each step comes from."""
        return self._moved(cell, self._offsets_back[cell[self._stagger.axis] % 2 if self._stagger else 0])

    def contains(self, cell: Cell) -> bool:
        return all(0 <= at < size for at, size in zip(cell, self.shape, strict=True))

    def is_barred(self, cell: Cell, step: Step) -> bool:
        return any(cell in cells and letters.issubset(step.heading) for letters, cells in self._bars)

    def letters_of(self, code: int) -> str:
        return JUMP if code == LINK else self.steps[code].letters

    @cached_property
    def links_from(self) -> dict[Cell, list[Link]]:
        return self._links_by_end(0)

    @cached_property
    def links_to(self) -> dict[Cell, list[Link]]:
        return self._links_by_end(1)

    # Kinds

    @cached_property
    def is_plain(self) -> bool:
        """Whether it is a square grid with no keywords but a puzzle's, and no custom offsets."""
        return self.world._replace(keys=(), doors=(), heights=None) == PLAIN and self.steps[0].letters != JUMP

    @property
    def is_classic(self) -> bool:
        return self.world == PLAIN and self.steps == FOUR_WAY and not self.walker

    @cached_property
    def counts_steps(self) -> bool:
        """Whether, without costs, every move costs 1."""
        lengths = {step.length for step in self.steps} | {(*link, self.link_length)[2] for link in self.world.links}
        return lengths == {1} and not (self.walker and self.walker.turn_cost)

    @cached_property
    def is_symmetric(self) -> bool:
        """Whether every move can be made in reverse. Only then is "no path" remembered."""
        links = {link[:2] for link in self.world.links}
        has_reverse_steps = set(self._offsets[0]) == set(self._offsets_back[0])
        return (
            has_reverse_steps and not (self.world.barred or self.walker) and all(link[::-1] in links for link in links)
        )

    @property
    def fewest_steps(self) -> Space:
        """The same connected components with fewer steps, if there are any to spare."""
        return self._straight or self

    @cached_property
    def connectivity(self) -> frozenset[Cell]:
        """Equal for two symmetric spaces of one world only if they have the same connected components."""
        return frozenset(step.offsets[0] for step in self.fewest_steps.steps)

    @cached_property
    def _straight(self) -> Space | None:
        # A diagonal that needs an open side joins nothing that straight moves do not, unless one of those is barred.
        steps = tuple(step for step in self.steps if not step.open_sides)
        return None if self.world.barred or steps == self.steps else Space(self.shape, self.world, steps)

    @cached_property
    def _offsets(self) -> list[list[Cell]]:
        """From an even line and from an odd one."""
        return [[step.offsets[line] for step in self.steps] for line in (0, 1)]

    @cached_property
    def _offsets_back(self) -> list[list[Cell]]:
        axis = self._stagger.axis if self._stagger else 0
        return [
            [tuple(map(neg, step.offsets[(line + step.offsets[0][axis]) % 2])) for step in self.steps]
            for line in (0, 1)
        ]

    @cached_property
    def _bars(self) -> list[tuple[set[str], Container[Cell]]]:
        return [(set(name), cells if isinstance(cells, CellMask) else set(cells)) for name, cells in self.world.barred]

    def _links_by_end(self, end: int) -> dict[Cell, list[Link]]:
        links = defaultdict(list)
        for link in self.world.links:
            links[link[:2][end]].append(link)
        return links

    def _moved(self, cell: Cell, offsets: list[Cell]) -> list[Cell]:
        if len(cell) == 2 and not self.world.wrap:  # the same, three times as fast
            row, col = cell
            return [(row + down, col + right) for down, right in offsets]
        axes = list(zip(self.shape, self.world.wraps, strict=True))
        return [
            tuple(at % size if wraps else at for at, (size, wraps) in zip(map(add, cell, offset), axes, strict=True))
            for offset in offsets
        ]
