"""The engine over the compiled kernel."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, get_args

import numpy as np

from .._kernel import Flow, OpenIndex, Planner, array_path, stack_paths
from .._kernel import carve as _carve
from .._kernel import small_step_maps as _small_step_maps
from .._kernel import smooth as _smooth
from .._kernel import visible as _visible
from .._model.arrays import as_bytes
from .._model.bitgrid import Region, unfold
from .._model.cell_sets import CellSet
from .._model.cells import tuples
from .._model.route import Route
from .._model.space import Space
from .._model.steps import FOUR_WAY
from .._model.terrain import PathIndex, Terrain
from .._support.memory import folded
from .._support.progress import listener
from .._support.types import Algorithm, Array, Cell, Cells, Floats, Ints, Mask
from .native_world import folded_cell, folded_ends, kernel_puzzle, kernel_world

if TYPE_CHECKING:
    from .._model.key_bound import KeyBound
    from .native_agents import KernelPlanning

MOST_STATES = 100_000_000  # of a puzzle, at 12 bytes each
_INDEX_VERSION = 2  # raise it with any change to what kernel/index writes
_classic_route = partial(Route, FOUR_WAY)


class KernelFlow:
    def __init__(self, kernel: Flow, space: Space) -> None:
        self.kernel, self.space = kernel, space

    def advance(self, places: Array) -> Array | None:
        moved = np.empty(places.shape, np.int64)
        return moved if self.kernel.advance(np.require(places, np.int64, ("C", "A")), moved) else None

    def mended(self, before: Terrain, after: Terrain, limit: float, costs: Floats) -> KernelFlow | None:
        planners = _planner(before), _planner(after)
        kernel = self.kernel.mended(kernel_world(self.space), *planners, limit, _flat(costs), listener.get())
        return None if kernel is None else KernelFlow(kernel, self.space)

    def route(self, start: Cell, cost: float) -> Route:
        return self.kernel.route(folded_cell(start, self.space.shape), cost, self.space.route, listener.get())

    def spread_marks(self, marks: Ints) -> None:
        self.kernel.spread_marks(_flat(marks), listener.get())


def _flat(array: Array) -> Array:
    return array.reshape(folded(array.shape))


def _cell_array(data: bytes) -> Ints:
    return np.frombuffer(data, np.int32).reshape(-1, 2).copy()


def _planner(terrain: Terrain) -> Planner:
    prepared = terrain.prepared
    if prepared.planner is None:
        rows, cols = folded(terrain.shape)
        costs = None if terrain.costs is None else _flat(terrain.costs)
        prepared.planner = Planner(terrain.open_cells.data, rows, cols, costs, prepared.earlier_planner)
        prepared.earlier_planner = None
    return prepared.planner


def make_index(terrain: Terrain, space: Space, needs_trial: bool = True) -> PathIndex | None:
    made = _planner(terrain).make_index(kernel_world(space), needs_trial, listener.get())
    return made and PathIndex(space.steps, _INDEX_VERSION, *made)


def is_indexed(terrain: Terrain, space: Space) -> bool:
    return _index(terrain, space) is not None


def _index(terrain: Terrain, space: Space) -> OpenIndex | None:
    prepared = terrain.prepared
    if (index := prepared.index) is None or index.steps != space.steps or index.version != _INDEX_VERSION:
        return None
    if prepared.open_index is None:
        prepared.open_index = OpenIndex(_planner(terrain), kernel_world(space), index.kind, index.block)
    return prepared.open_index


def route(terrain: Terrain, space: Space, starts: CellSet, goals: CellSet, fewest_turns: bool) -> Route | None:
    first, last, index = folded_ends(starts, space.shape), folded_ends(goals, space.shape), _index(terrain, space)
    return _planner(terrain).path(kernel_world(space), first, last, fewest_turns, index, space.route, listener.get())


def array_route(walls: Array, start: Cell, goal: Cell) -> Route | None:
    return array_path(walls, start, goal, _classic_route, listener.get())


def routes(terrain: Terrain, space: Space, starts: Cells, goals: Cells) -> list[Route | None]:
    first, last, index = folded_ends(starts, space.shape), folded_ends(goals, space.shape), _index(terrain, space)
    return _planner(terrain).paths(kernel_world(space), first, last, index, space.route, listener.get())


def stack_routes(walls: Array, costs: Floats | None, space: Space, ends: Ints) -> list[Route | None]:
    flat_costs = None if costs is None else _flat(costs)
    return stack_paths(kernel_world(space), _flat(walls), flat_costs, ends.reshape(-1, 4), space.route, listener.get())


def small_step_maps(walls: Array, starts: Array, out: Array) -> bool:
    return _small_step_maps(_flat(as_bytes(walls)), walls.shape[1], np.ascontiguousarray(starts, np.int32), _flat(out))


def step_map(terrain: Terrain, space: Space, starts: CellSet, limit: int | None, out: Ints) -> None:
    _planner(terrain).step_map(kernel_world(space), folded_ends(starts, out.shape), limit, _flat(out), listener.get())


def cost_map(
    terrain: Terrain, space: Space, starts: CellSet, limit: float, out: Floats, backwards: bool = False
) -> None:
    ends = folded_ends(starts, out.shape)
    _planner(terrain).cost_map(kernel_world(space), ends, limit, backwards, False, _flat(out), listener.get())


def flow(terrain: Terrain, space: Space, goals: CellSet, limit: float, out: Floats) -> KernelFlow:
    ends = folded_ends(goals, out.shape)
    found = _planner(terrain).cost_map(kernel_world(space), ends, limit, True, True, _flat(out), listener.get())
    assert found is not None
    return KernelFlow(found, space)


def costs_at(terrain: Terrain, space: Space, ends: CellSet, targets: Cells, backwards: bool) -> Floats:
    first, last = folded_ends(ends, space.shape), folded_ends(targets, space.shape)
    return np.frombuffer(_planner(terrain).costs_at(kernel_world(space), first, last, backwards, listener.get()))


def plan_together(terrain: Terrain, space: Space, starts: Cells, goals: Cells, seed: int) -> KernelPlanning | None:
    from .native_agents import KernelPlanning

    planning = KernelPlanning(_planner(terrain), space, terrain.open_cells.count_open(), starts, goals)
    return planning if planning.kernel.find(seed % 2**64, listener.get()) else None


def visible(terrain: Terrain, firsts: Array, lasts: Array) -> Mask:
    sides = firsts.astype(np.int32).tobytes(), lasts.astype(np.int32).tobytes()
    return np.frombuffer(_visible(_planner(terrain), *sides, listener.get()), bool).copy()


def smooth(terrain: Terrain, path: Ints) -> Ints | None:
    found = _smooth(_planner(terrain), path.tobytes(), terrain.world.spacing or (1.0, 1.0), listener.get())
    return None if found is None else _cell_array(found)


def region(terrain: Terrain, space: Space, starts: CellSet) -> Region:
    world = kernel_world(space.fewest_steps)
    return Region(*_planner(terrain).region(world, folded_ends(starts, space.shape), listener.get()))


def walls_to_remove(terrain: Terrain, space: Space, starts: CellSet, goals: CellSet, keep_posts: bool) -> Ints:
    world, shape = kernel_world(space.fewest_steps), space.shape
    first, last = folded_ends(starts, shape), folded_ends(goals, shape)
    walls = unfold(
        _cell_array(_planner(terrain).walls_to_remove(world, first, last, keep_posts, listener.get())), shape
    )
    return np.array(list(dict.fromkeys(tuples(walls))), np.int32).reshape(-1, len(shape))


def puzzle_route(
    terrain: Terrain, space: Space, starts: CellSet, goals: CellSet, bound: KeyBound | None
) -> Route | None:
    first, last = folded_ends(starts, space.shape), folded_ends(goals, space.shape)
    puzzle = kernel_puzzle(space, True, MOST_STATES)
    return puzzle.path(_planner(terrain), first, last, bound and tuple(bound), space.route, listener.get())


def puzzle_map(terrain: Terrain, space: Space, starts: CellSet, limit: float, out: Floats) -> None:
    ends, puzzle = folded_ends(starts, space.shape), kernel_puzzle(space, False, MOST_STATES)
    puzzle.cost_map(_planner(terrain), ends, limit, _flat(out), listener.get())


def puzzle_through(terrain: Terrain, space: Space, starts: CellSet, goals: CellSet, out: Floats) -> None:
    first, last = folded_ends(starts, space.shape), folded_ends(goals, space.shape)
    kernel_puzzle(space, True, MOST_STATES).costs_through(_planner(terrain), first, last, _flat(out), listener.get())


def carve(lattices: Array, algorithm: Algorithm, dice: Array) -> None:
    number = get_args(Algorithm).index(algorithm)
    _carve(lattices.reshape(len(lattices), -1), lattices.shape[1:], number, dice, listener.get())
