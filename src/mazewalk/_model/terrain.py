"""Walls, costs and the world that joins them, and the tables that searches prepare from them."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .._support.errors import MazeError
from .._support.types import Array, Floats, Mask, Shape
from .._support.wording import cell_text
from .arrays import own_costs, read_only
from .bitgrid import BitGrid, Region
from .space import Space
from .steps import Step
from .world import PLAIN, World

if TYPE_CHECKING:
    from .._kernel import OpenIndex, Planner

TOLERANCE = 1e-9  # costs this close, relatively, are equal


class PathIndex(NamedTuple):
    """What `prepare` makes. Only the kernel can read it, and it ignores one of another version."""

    steps: tuple[Step, ...]
    version: int
    kind: int
    block: bytes


class Prepared:
    """What can be worked out again from a terrain, kept once it has been.

    Threads fill these without a lock: at worst, two of them do the same work.
    """

    __slots__ = ("earlier_planner", "index", "open_index", "planner", "regions", "spaces", "walls")

    def __init__(self, earlier_planner: Planner | None = None, spaces: dict[Hashable, Space] | None = None) -> None:
        self.spaces = {} if spaces is None else spaces  # by `moves`. They depend on the world, and not on the walls
        self.walls: Mask | None = None
        self.planner: Planner | None = None  # the kernel's
        self.earlier_planner = earlier_planner  # from before a change of walls: quicker to correct than to make
        self.index: PathIndex | None = None
        self.open_index: OpenIndex | None = None
        self.regions: dict[Hashable, list[Region]] = {}  # that failed searches were shut in, by `connectivity`


class Inflation(NamedTuple):
    radius: float  # in cells
    open_before: BitGrid
    size: Shape | None = None  # of a block


class Terrain(NamedTuple):
    """Shared by all the mazes that differ only in their ends. Make one with `terrain_of`."""

    open_cells: BitGrid
    costs: Floats | None
    inflation: Inflation | None
    prepared: Prepared
    world: World = PLAIN

    @property
    def shape(self) -> Shape:
        return self.open_cells.shape

    @property
    def walls(self) -> Mask:
        if self.prepared.walls is None:
            cells = self.open_cells.unpack()
            self.prepared.walls = read_only(np.logical_not(cells, out=cells))
        return self.prepared.walls.view()

    def matches(self, other: Terrain) -> bool:
        """Whether the world, the walls, and the costs of the open cells are the same."""
        if self.open_cells != other.open_cells or self.world != other.world:
            return False
        if self.costs is None or other.costs is None:
            return self.costs is other.costs
        return bool(((self.costs == other.costs) | self.walls).all())

    def with_changed_walls(self, closed: Array, opened: Array) -> Terrain:
        open_cells, costs, inflation = self.open_cells, self.costs, self.inflation
        if len(opened):
            open_cells = open_cells.changed(opened, opened=True)
            if costs is not None and (were_infinite := opened[np.isinf(costs[tuple(opened.T)])]).size:
                costs = costs.copy()
                costs[tuple(were_infinite.T)] = 1
                costs = read_only(costs)
        if len(closed):
            open_cells = open_cells.changed(closed, opened=False)
            if len(opened) and (both := opened[~open_cells.are_open(opened)]).size:
                raise MazeError(f"Cell {cell_text(both[0].tolist())} is in both block and unblock. Choose one.")
            if inflation:  # the radius is not to blame for the new walls
                inflation = inflation._replace(open_before=inflation.open_before.changed(closed, opened=False))
        prepared = Prepared(self.prepared.planner or self.prepared.earlier_planner, self.prepared.spaces)
        return Terrain(open_cells, costs, inflation, prepared, self.world)

    def in_world(self, world: World) -> Terrain:
        return self if world is self.world else self._replace(world=world, prepared=Prepared(self.prepared.planner))

    def in_layers(self, shape: Shape, world: World) -> Terrain:
        """From a flat terrain that holds the layers one below another."""
        costs = None if self.costs is None else self.costs.reshape(shape)
        return Terrain(self.open_cells.reshaped(shape), costs, None, Prepared(), world)

    def inflated(self, open_cells: BitGrid, costs: object, radius: float, size: Shape | None) -> Terrain:
        """With the cells that stay open when the walls grow by the radius and the block, and any new costs."""
        so_far = self.inflation or Inflation(0, self.open_cells)
        if size and so_far.size:
            size = tuple(one + other - 1 for one, other in zip(size, so_far.size, strict=True))
        inflation = Inflation(so_far.radius + radius, so_far.open_before, size or so_far.size)
        if costs is None:
            return Terrain(open_cells, self.costs, inflation, Prepared(), self.world)
        return terrain_of(open_cells, costs, inflation, self.world)

    def with_index(self, index: PathIndex) -> Terrain:
        prepared = Prepared(spaces=self.prepared.spaces)
        prepared.planner, prepared.index = self.prepared.planner, index
        return self._replace(prepared=prepared)

    def __reduce__(self) -> tuple[object, ...]:
        if index := self.prepared.index:
            return Terrain.with_index, (self._replace(prepared=Prepared()), index)
        return terrain_of, (self.open_cells, self.costs, self.inflation, self.world)


def terrain_of(
    open_cells: BitGrid, costs: object = None, inflation: Inflation | None = None, world: World = PLAIN
) -> Terrain:
    """Checks and copies the costs. A cell of infinite cost becomes a wall."""
    if world is not PLAIN and world == PLAIN:  # after a pickle; the searches ask by identity
        world = PLAIN
    if costs is None:
        return Terrain(open_cells, None, inflation, Prepared(), world)
    owned, open_cells = own_costs(costs, open_cells)
    return Terrain(open_cells, owned, inflation, Prepared(), world)
