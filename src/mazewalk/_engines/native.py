"""The engine over the compiled kernel."""

import math
from collections.abc import Iterable
from functools import partial

import numpy as np

from .._kernel import OpenIndex, Searcher, array_path, stack_paths
from .._kernel import carve as _carve
from .._kernel import closest_open as _closest_open
from .._kernel import make_index as _make_index
from .._kernel import smooth as _smooth
from .._kernel import unfold as _unfold
from .._kernel import visible as _visible
from .._model.bitgrid import BitGrid, Region, unfold
from .._model.cell_sets import CellSet
from .._model.cells import tuples
from .._model.moves import as_world_space
from .._model.route import FoldedRoute, Route
from .._model.space import SquareSpace
from .._model.terrain import PathIndex, Terrain
from .._model.world_space import Space, WorldSpace
from .._support.memory import allocate, folded
from .._support.progress import listener
from .._support.types import Array, Cell, Cells, Floats, Ints, Mask
from . import native_flow
from .native_world import folded_cell, folded_ends, kernel_world

_BYTES_A_CELL = 8
_WAYS_BACK = bytes(code ^ 2 for code in range(256))
_INDEX_VERSION = 1  # raise it with any change to what kernel/index writes
# A step map takes a small part of A*'s time a cell, so A* gets only this share of the cells.
_CELLS_PER_TRIAL = 32


def _searcher(terrain: Terrain) -> Searcher:
    prepared = terrain.prepared
    if prepared.searcher is None:
        rows, cols = folded(terrain.shape)
        costs = terrain.costs if terrain.costs is None else terrain.costs.reshape(rows, cols)
        prepared.searcher = Searcher(terrain.open_cells.data, rows, cols, costs, prepared.earlier_searcher)
        prepared.earlier_searcher = None
    return prepared.searcher


def _cell_array(data: bytes) -> Ints:
    return np.frombuffer(data, np.int32).reshape(-1, 2).copy()


def _world_routes(terrain: Terrain, space: WorldSpace, ends: Iterable[tuple[CellSet, CellSet]]) -> list[Route | None]:
    pairs = [(folded_ends(starts, space.shape), folded_ends(goals, space.shape)) for starts, goals in ends]
    found = kernel_world(space).paths(_searcher(terrain), pairs, len(space.shape), listener.get())
    return [path and space.route(*path) for path in found]


def make_index(terrain: Terrain, space: Space, needs_trial: bool = True) -> PathIndex | None:
    if len(terrain.shape) != 2:
        return None
    made = _make_index(kernel_world(as_world_space(space, terrain)), _searcher(terrain), needs_trial, listener.get())
    return made and PathIndex(space.key, _INDEX_VERSION, *made)


def is_indexed(terrain: Terrain, space: Space) -> bool:
    index = terrain.prepared.index
    return index is not None and index.moves == space.key and index.version == _INDEX_VERSION


def _indexed_routes(terrain: Terrain, space: Space, starts: Cells, goals: Cells) -> list[Route | None]:
    prepared = terrain.prepared
    if prepared.open_index is None:
        assert prepared.index
        world = kernel_world(as_world_space(space, terrain))
        prepared.open_index = OpenIndex(world, _searcher(terrain), prepared.index.kind, prepared.index.block)
    make = partial(_route_in_world, space) if isinstance(space, WorldSpace) else FoldedRoute
    return prepared.open_index.paths(starts, goals, make, listener.get())


def _route_in_world(space: WorldSpace, folded: bytes, cost: float) -> Route:
    return space.route(_unfold(folded), cost, folded[: _BYTES_A_CELL - 1 : -1].translate(_WAYS_BACK))


def route(terrain: Terrain, space: Space, starts: CellSet, goals: CellSet, fewest_turns: bool) -> Route | None:
    if is_indexed(terrain, space) and len(starts) == len(goals) == 1 and not fewest_turns:
        return _indexed_routes(terrain, space, (starts[0],), (goals[0],))[0]
    if isinstance(space, WorldSpace):
        return _world_routes(terrain, space, [(starts, goals)])[0]
    shape = terrain.open_cells.shape
    found = _searcher(terrain).path(
        folded_ends(starts, shape), folded_ends(goals, shape), space, fewest_turns, listener.get()
    )
    return None if found is None else Route(*found)


def array_route(walls: Array, start: Cell, goal: Cell) -> Route | None:
    cells = array_path(walls, start, goal, listener.get())
    return None if cells is None else Route(cells, len(cells) / _BYTES_A_CELL - 1)


def routes(terrain: Terrain, space: Space, starts: Cells, goals: Cells) -> list[Route | None]:
    if is_indexed(terrain, space):
        return _indexed_routes(terrain, space, starts, goals)
    if isinstance(space, WorldSpace):
        return _world_routes(terrain, space, zip(zip(starts), zip(goals), strict=True))
    return _searcher(terrain).paths(starts, goals, space, FoldedRoute, listener.get())


def stack_routes(walls: Array, costs: Floats | None, space: SquareSpace, ends: Ints) -> list[Route | None]:
    shape = folded(walls.shape)
    flat_costs = None if costs is None else costs.reshape(shape)
    return stack_paths(walls.reshape(shape), flat_costs, ends.reshape(-1, 4), space, FoldedRoute, listener.get())


def step_map(
    terrain: Terrain, space: Space, starts: CellSet, limit: int | None, out: Ints, *, backwards: bool = False
) -> None:
    searcher, ends = _searcher(terrain), folded_ends(starts, out.shape)
    if isinstance(space, WorldSpace):
        flat, is_reversed = out.reshape(folded(out.shape)), backwards and not space.is_symmetric
        kernel_world(space).step_map(searcher, ends, limit, flat, listener.get(), is_reversed)
    else:
        searcher.step_map(ends, space, limit, out, listener.get())


def cost_map(terrain: Terrain, space: Space, starts: CellSet, limit: float, out: Floats) -> None:
    searcher, ends = _searcher(terrain), folded_ends(starts, out.shape)
    if isinstance(space, WorldSpace):
        kernel_world(space).cost_map(searcher, ends, limit, out.reshape(folded(out.shape)), listener.get())
    else:
        searcher.cost_map(ends, space, limit, out, listener.get())


def flow(terrain: Terrain, space: Space, goals: CellSet, limit: float, out: Floats) -> native_flow.KernelFlow:
    return native_flow.KernelFlow(_searcher(terrain), terrain, space, goals, limit, out)


def costs_at(terrain: Terrain, space: Space, ends: CellSet, targets: Cells, backwards: bool) -> Floats:
    shape, world = terrain.shape, kernel_world(as_world_space(space, terrain))
    most = math.prod(shape) // _CELLS_PER_TRIAL if terrain.costs is None and space.counts_steps else None
    places = [folded_cell(cell, shape) for cell in targets]
    if costs := world.costs_at(_searcher(terrain), folded_ends(ends, shape), places, backwards, most, listener.get()):
        return np.frombuffer(costs)
    step_map(terrain, space, ends, None, steps := allocate(shape, np.int32, "A step map"), backwards=backwards)
    found = steps[tuple(np.transpose(targets))]
    return np.where(found < 0, np.inf, found)


def visible(terrain: Terrain, firsts: Array, lasts: Array) -> Mask:
    sides = firsts.astype(np.int32).tobytes(), lasts.astype(np.int32).tobytes()
    return np.frombuffer(_visible(_searcher(terrain), *sides, listener.get()), bool).copy()


def smooth(terrain: Terrain, path: Ints) -> Ints | None:
    found = _smooth(_searcher(terrain), path.tobytes(), terrain.world.spacing or (1.0, 1.0), listener.get())
    return None if found is None else _cell_array(found)


def region(terrain: Terrain, space: Space, starts: CellSet) -> Region:
    searcher, ends = _searcher(terrain), folded_ends(starts, terrain.shape)
    if isinstance(space, WorldSpace):
        tiles = kernel_world(space.connectivity).region(searcher, ends, listener.get())
        return Region(0, tiles, int.from_bytes(tiles).bit_count())
    return Region(*searcher.region(ends, space.joins_corners, listener.get()))


def walls_to_remove(terrain: Terrain, space: Space, starts: CellSet, goals: CellSet, keep_posts: bool) -> Ints:
    searcher, shape = _searcher(terrain), terrain.shape
    ends = folded_ends(starts, shape), folded_ends(goals, shape)
    if isinstance(space, WorldSpace):
        walls = unfold(_cell_array(kernel_world(space.connectivity).breach(searcher, *ends, listener.get())), shape)
        return np.array(list(dict.fromkeys(tuples(walls))), np.int32).reshape(-1, len(shape))
    return _cell_array(searcher.breach(*ends, space.joins_corners, keep_posts, listener.get()))


def closest_open(grid: BitGrid, targets: CellSet) -> Ints:
    rows, cols = grid.shape
    return _cell_array(_closest_open(grid.data, rows, cols, folded_ends(targets, grid.shape), listener.get()))


def carve(walls: Array, dice: bytes) -> None:
    _carve(walls, dice, listener.get())
