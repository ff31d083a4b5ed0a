"""The engine over the compiled kernel."""

from itertools import accumulate

import numpy as np

from .._kernel import Searcher, array_path
from .._kernel import carve as _carve
from .._kernel import closest_open as _closest_open
from .._model.bitgrid import BitGrid, Region
from .._model.cell_sets import CellMask, CellSet
from .._model.route import Route
from .._model.space import Space
from .._model.terrain import Terrain
from .._support.progress import listener
from .._support.types import Array, Cell, Cells, Floats, Ints

_BYTES_A_CELL = 8


def _searcher(terrain: Terrain) -> Searcher:
    prepared = terrain.prepared
    if prepared.searcher is None:
        prepared.searcher = Searcher(terrain.open_cells.data, *terrain.shape, terrain.costs, prepared.earlier_searcher)
        prepared.earlier_searcher = None
    return prepared.searcher


def _ends(cells: CellSet) -> bytes | CellSet:
    return cells.bits.data if type(cells) is CellMask else cells


def _cell_array(data: bytes) -> Ints:
    return np.frombuffer(data, np.int32).reshape(-1, 2).copy()


def route(terrain: Terrain, space: Space, starts: CellSet, goals: CellSet, fewest_turns: bool) -> Route | None:
    found = _searcher(terrain).path(_ends(starts), _ends(goals), space.kernel_rules, fewest_turns, listener.get())
    return None if found is None else Route(*found)


def array_route(walls: Array, start: Cell, goal: Cell) -> Route | None:
    cells = array_path(walls, start, goal, listener.get())
    return None if cells is None else Route(cells, len(cells) / _BYTES_A_CELL - 1)


def routes(terrain: Terrain, space: Space, starts: Cells, goals: Cells) -> list[Route | None]:
    cells, lengths, costs = _searcher(terrain).paths(starts, goals, space.kernel_rules, listener.get())
    return [
        Route(cells[_BYTES_A_CELL * (end - length) : _BYTES_A_CELL * end], cost) if length else None
        for length, end, cost in zip(lengths, accumulate(lengths), costs, strict=True)
    ]


def step_map(terrain: Terrain, space: Space, starts: CellSet, limit: int | None, out: Ints) -> None:
    _searcher(terrain).step_map(_ends(starts), space.kernel_rules, limit, out, listener.get())


def cost_map(terrain: Terrain, space: Space, starts: CellSet, limit: float, out: Floats) -> None:
    _searcher(terrain).cost_map(_ends(starts), space.kernel_rules, limit, out, listener.get())


def region(terrain: Terrain, space: Space, starts: CellSet) -> Region:
    return Region(*_searcher(terrain).region(_ends(starts), space.joins_corners, listener.get()))


def walls_to_remove(terrain: Terrain, space: Space, starts: CellSet, goals: CellSet, keep_posts: bool) -> Ints:
    walls = _searcher(terrain).breach(_ends(starts), _ends(goals), space.joins_corners, keep_posts, listener.get())
    return _cell_array(walls)


def closest_open(grid: BitGrid, targets: CellSet) -> Ints:
    return _cell_array(_closest_open(grid.data, *grid.shape, _ends(targets), listener.get()))


def carve(walls: Array, dice: bytes) -> None:
    _carve(walls, dice, listener.get())
