"""The open cells that lie closest to some targets, in a straight line."""

import numpy as np

from .._support import native, progress
from .._support.errors import MazeError
from .._support.types import Array, Cell, Ints
from .bitgrid import BitGrid
from .cell_sets import CellMask, CellSet
from .cells import tuples
from .terrain import Terrain
from .tolerance import TOLERANCE
from .world import World

_FIRST_REACH, _GROWTH = 3, 1.6


def nearest_open(terrain: Terrain, cells: Array) -> Ints:
    """For each cell."""
    found, on_walls = cells.astype(np.int32), ~terrain.open_cells.are_open(cells)
    walls = tuples(cells[on_walls])
    layers = {wall[0] for wall in walls} if terrain.world.grid == "floors" else ()
    floors = {layer: BitGrid.from_walls(terrain.walls[layer]) for layer in layers}
    nearest = {wall: _nearest_to(terrain, wall, floors.get(wall[0])) for wall in set(walls)}
    if any(len(each) == 0 for each in nearest.values()):
        advice = "Use a smaller body." if terrain.inflation else "Check that the walls were read as they were meant."
        raise MazeError(f"No cell is open. {advice}")
    found[on_walls] = np.reshape([nearest[wall] for wall in walls], (-1, cells.shape[1]))
    return found


def _nearest_to(terrain: Terrain, wall: Cell, floor: BitGrid | None) -> Array:
    """No row, or one. Nobody steps from floor to floor, so the wall's own comes first."""
    if floor and len(found := closest_open(floor, World(wrap=terrain.world.wrap), (wall[1:],))):
        return np.array([[wall[0], *found[0]]])
    return closest_open(terrain.open_cells, terrain.world, (wall,))[:1]


def closest_open(grid: BitGrid, world: World, targets: CellSet) -> Ints:
    """All that tie, in row order. The line may cross a joined edge, and floors are one cell apart."""
    if not native.in_use or world.grid != "square" or world.wrap or len(set(world.pitch)) > 1:
        return closest_open_plainly(grid, world, targets)
    from .._kernel import closest_open as in_the_kernel

    rows, cols = grid.shape
    cells = targets.bits.data if isinstance(targets, CellMask) else targets
    return np.frombuffer(in_the_kernel(grid.data, rows, cols, cells, progress.listener.get()), np.int32).reshape(-1, 2)


def closest_open_plainly(grid: BitGrid, world: World, targets: CellSet) -> Ints:
    """Looks in a window around the targets, which grows until the answer lies within it."""
    from scipy.spatial import KDTree

    cells = targets.bits.cells() if isinstance(targets, CellMask) else np.array(targets)
    pitch = np.array(world.pitch)
    tree = KDTree(world.centres(cells), boxsize=np.where(world.wraps, pitch * grid.shape, 0))
    reach = _FIRST_REACH * pitch.min()
    while True:
        margin = np.minimum(reach / pitch + 1, grid.shape).astype(int)
        first, end = cells.min(axis=0) - margin, cells.max(axis=0) + margin + 1
        crosses = ((first < 0) | (end > grid.shape)) & world.wraps
        first, end = np.where(crosses, 0, first.clip(0)), np.where(crosses, grid.shape, np.minimum(end, grid.shape))
        is_whole = tuple(end - first) == grid.shape
        found = _open_within(grid, first, end)
        distances = np.asarray(tree.query(world.centres(found), distance_upper_bound=np.inf if is_whole else reach)[0])
        if (least := distances.min(initial=np.inf)) * (1 + TOLERANCE) < reach or is_whole:
            winners: Ints = found[distances <= least * (1 + TOLERANCE)].astype(np.int32)
            return winners
        reach *= _GROWTH


def _open_within(grid: BitGrid, first: Array, end: Array) -> Array:
    rows, cols = grid.shape[-2], slice(first[-1], end[-1])
    layers = range(first[0], end[0]) if len(first) == 3 else [0]
    parts = [grid.open_within(slice(layer * rows + first[-2], layer * rows + end[-2]), cols) for layer in layers]
    cells: Array = np.argwhere(np.reshape(parts, end - first)) + first
    return cells
