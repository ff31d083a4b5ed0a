"""Walls, costs and the world that joins them, and the tables that searches prepare from them."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .._support.errors import MazeError
from .._support.types import Array, Floats, Mask, Shape
from .._support.wording import cell_text
from .arrays import own_costs, read_only
from .bitgrid import BitGrid, Region
from .body import Body, grown, windows_around
from .space import Space
from .steps import Step
from .world import PLAIN, World

if TYPE_CHECKING:
    from .._kernel import OpenIndex, Planner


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
    """The bodies that a terrain has room for, and what it was without them."""

    bodies: tuple[Body, ...]
    open_before: BitGrid
    costs_before: Floats | None = None  # only if there is a margin

    @property
    def radius(self) -> float:
        return sum(body.radius for body in self.bodies)

    @property
    def size(self) -> Shape | None:
        sizes = [body.size for body in self.bodies if body.size]
        return tuple(sum(sides) - len(sides) + 1 for sides in zip(*sizes, strict=True)) or None

    @property
    def has_margin(self) -> bool:
        return any(body.margin for body in self.bodies)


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

    @property
    def bare(self) -> Terrain:
        """With the true walls and costs, before any body."""
        if (inflation := self.inflation) is None:
            return self
        costs = inflation.costs_before if inflation.has_margin else self.costs
        return Terrain(inflation.open_before, costs, None, Prepared(), self.world)

    def inflated(self, bodies: Sequence[Body]) -> Terrain:
        if self.world.keys or self.world.doors:
            raise MazeError("Keys and doors are for a walker of one cell. Leave out either them or the body.")
        walls, costs = grown(self.walls, self.costs, self.world, bodies)
        earlier = self.inflation.bodies if self.inflation else ()
        return self.bare.with_room((*earlier, *bodies), BitGrid.from_walls(walls), costs, Prepared())

    def with_room(
        self, bodies: tuple[Body, ...], open_cells: BitGrid, costs: Floats | None, prepared: Prepared
    ) -> Terrain:
        """From a bare terrain, and what the bodies make of it."""
        inflation = Inflation(bodies, self.open_cells)
        if not inflation.has_margin or costs is None:
            return Terrain(open_cells, self.costs, inflation, prepared, self.world)
        costs = read_only(np.ascontiguousarray(costs))
        return Terrain(open_cells, costs, inflation._replace(costs_before=self.costs), prepared, self.world)

    def with_changed_walls(self, closed: Array, opened: Array) -> Terrain:
        open_cells, costs = self.open_cells, self.costs
        prepared = Prepared(self.prepared.planner or self.prepared.earlier_planner, self.prepared.spaces)
        if self.inflation:
            bare = self.bare.with_changed_walls(closed, opened)
            return self._regrown(bare, self.inflation, np.vstack([closed, opened]), prepared)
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
        return Terrain(open_cells, costs, None, prepared, self.world)

    def _regrown(self, bare: Terrain, inflation: Inflation, changed: Array, prepared: Prepared) -> Terrain:
        """Only around the cells in which the true walls have changed."""
        if (windows := windows_around(changed, self.shape, self.world, inflation.bodies)) is None:
            return bare.inflated(inflation.bodies)
        costs = self.costs.copy() if inflation.has_margin and self.costs is not None else None
        closed, opened = [], []
        for cells, is_affected in windows:
            true_walls = ~bare.open_cells.are_open(cells.reshape(-1, len(self.shape))).reshape(is_affected.shape)
            true_costs = None if bare.costs is None else bare.costs[tuple(np.moveaxis(cells, -1, 0))]
            walls, near_costs = grown(true_walls, true_costs, World(self.world.grid), inflation.bodies)
            closed.append(cells[is_affected & walls])
            opened.append(cells[is_affected & ~walls])
            if costs is not None and near_costs is not None:
                costs[tuple(cells[is_affected].T)] = near_costs[is_affected]
        open_cells = self.open_cells.changed(np.vstack(closed), opened=False).changed(np.vstack(opened), opened=True)
        return bare.with_room(inflation.bodies, open_cells, costs, prepared)

    def with_costs(self, costs: object) -> Terrain:
        bare = terrain_of(self.bare.open_cells, costs, None, self.world)
        if (inflation := self.inflation) is None:
            return bare
        if inflation.has_margin or bare.open_cells != inflation.open_before:
            return bare.inflated(inflation.bodies)
        return bare.with_room(inflation.bodies, self.open_cells, None, Prepared())

    def in_world(self, world: World) -> Terrain:
        if self.inflation and (world.wrap != self.world.wrap or world.keys or world.doors):
            return self.bare.in_world(world).inflated(self.inflation.bodies)
        return self if world is self.world else self._replace(world=world, prepared=Prepared(self.prepared.planner))

    def in_layers(self, shape: Shape, world: World) -> Terrain:
        """From a flat terrain that holds the layers one below another."""
        costs = None if self.costs is None else self.costs.reshape(shape)
        return Terrain(self.open_cells.reshaped(shape), costs, None, Prepared(), world)

    def with_index(self, index: PathIndex) -> Terrain:
        prepared = Prepared(spaces=self.prepared.spaces)
        prepared.planner, prepared.index = self.prepared.planner, index
        return self._replace(prepared=prepared)

    def __reduce__(self) -> tuple[object, ...]:
        if index := self.prepared.index:
            return Terrain.with_index, (self._replace(prepared=Prepared()), index)
        return terrain_of, (self.open_cells, self.costs, self.inflation, self.world, True)


def terrain_of(
    open_cells: BitGrid,
    costs: object = None,
    inflation: Inflation | None = None,
    world: World = PLAIN,
    is_stored: bool = False,
) -> Terrain:
    """Checks and copies the costs. A cell of infinite cost becomes a wall."""
    if world is not PLAIN and world == PLAIN:  # after a pickle; the searches ask by identity
        world = PLAIN
    if costs is None:
        return Terrain(open_cells, None, inflation, Prepared(), world)
    owned, open_cells = own_costs(costs, open_cells, is_stored)
    return Terrain(open_cells, owned, inflation, Prepared(), world)
