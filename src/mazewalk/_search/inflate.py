"""Room for an agent with a body."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from .._model.bitgrid import BitGrid
from .._model.frames import CellFrame
from .._model.maze import Maze, MazeLike, maze_of, parts_of
from .._model.terrain import TOLERANCE, Terrain
from .._model.world import World
from .._support.discs import by_distance
from .._support.errors import MazeError
from .._support.messages import cure
from .._support.types import Array, Mask, Shape
from .query import HIGHEST_COST

_DEAREST = 10  # the margin's factor at the radius


def inflate(
    maze: MazeLike,
    radius: float | None = None,
    *,
    radius_m: float | None = None,
    size: Sequence[int] | int | None = None,
    margin: float | None = None,
    margin_m: float | None = None,
) -> Maze:
    """Makes room for a body. Distances run from centre to centre, across joined edges but not from floor to floor.

    Args:
        radius: Cells within it of a wall become walls. The map's edge is not a wall. With `spacing`, it is in those
            units.
        size: Only cells where a block of so many rows and columns fits inside the map stay open. The cell is the
            block's top-left. In a cube, layers come first.
        margin: Multiplies the costs beyond the radius: by 10 at it, and falling evenly to 1 so much further on.
        radius_m, margin_m: The same in metres, for a ROS map.

    Returns:
        The changed copy.

    Raises:
        MazeError: None of these is given, one is out of range, or one is in metres and the maze has none.

    >>> inflate([[1, 0, 0, 0]], 2).walls.tolist()
    [[True, True, True, False]]
    >>> inflate([[1, 0, 0, 0]], margin=3).costs[0, 1:].round().tolist()
    [7.0, 4.0, 1.0]
    """
    parts = parts_of(maze)
    terrain, world = parts.terrain, parts.terrain.world
    if radius is radius_m is size is margin is margin_m is None:
        raise MazeError(cure("Give one radius, {radius} in cells or {radius_m} in metres; or a {size} or a {margin}."))
    if world.spacing and not (radius_m is margin_m is None):
        raise MazeError(cure("With spacing, lengths are in its units. Give {radius} and {margin}."))
    frame = CellFrame(terrain.shape) if world.spacing else parts.frame
    inner, width = _length("radius", radius, radius_m, frame), _length("margin", margin, margin_m, frame)
    block = None if size is None else _block(size, world)
    near = terrain.walls if block is None else _under_block(terrain.walls, world, block)
    walls = _by_distance(near, world, inner, lambda apart: apart <= inner * (1 + TOLERANCE)) if inner else near
    costs = _with_margin(terrain, near, inner, width) if width else None
    for axis, side in enumerate(block or (), -len(block or ())):
        if not world.wraps[axis]:
            walls.swapaxes(0, axis)[max(walls.shape[axis] - side + 1, 0) :] = True
    return maze_of(parts._replace(terrain=terrain.inflated(BitGrid.from_walls(walls), costs, inner, block)))


def _with_margin(terrain: Terrain, walls: Mask, radius: float, margin: float) -> Array:
    def factor(apart: Array) -> Array:
        return np.asarray(np.interp(apart - radius, (0, margin), (_DEAREST, 1)))

    costs = _by_distance(walls, terrain.world, radius + margin, factor)
    if terrain.costs is not None:
        with np.errstate(over="ignore"):
            costs = np.minimum(costs * terrain.costs, HIGHEST_COST)  # or it would become a wall
        costs[terrain.costs == np.inf] = np.inf
    return costs


def _length(name: str, in_cells: object, in_metres: object, frame: CellFrame) -> float:
    if in_cells is not None and in_metres is not None:
        raise MazeError(cure(f"Give one {name}: {{{name}}} in cells or {{{name}_m}} in metres."))
    if (given := in_cells if in_metres is None else in_metres) is None:
        return 0
    if isinstance(given, bool) or not isinstance(given, Real) or not 0 <= float(given) < math.inf:
        raise MazeError(f"The {name} is {given!r}. Give a number, 0 or more.")
    return frame.radius_in_cells(float(given), name, in_metres=in_metres is not None)


def _block(size: Any, world: World) -> Shape:
    if world.stagger:
        raise MazeError(cure("A block of rows and columns does not fit hexagons. Give a {radius} instead."))
    axes = 3 if world.grid == "cube" else 2
    sides = list(size) if isinstance(size, tuple | list) or np.ndim(size) else [size] * axes
    if len(sides) != axes or not all(
        isinstance(it, Integral) and not isinstance(it, bool) and int(it) > 0 for it in sides
    ):
        form = "(layers, rows, cols)" if axes == 3 else "(rows, cols)"
        raise MazeError(f"The size is {size!r:.60}. Give {form} as whole numbers, 1 or more.")
    return tuple(map(int, sides))


def _under_block(walls: Mask, world: World, block: Shape) -> Mask:
    """The cells at which the block would cover a wall. A new array."""
    from scipy.ndimage import maximum_filter1d

    for axis, side in enumerate(block, -len(block)):
        length = min(side, walls.shape[axis])
        walls = maximum_filter1d(
            walls, length, axis, mode="wrap" if world.wraps[axis] else "constant", origin=-(length // 2)
        )
    return walls


def _by_distance(walls: Mask, world: World, reach: float, value_of: Callable[[Array], Array]) -> Array:
    pitch = list(world.pitch)
    if world.grid == "floors":
        return np.array([_by_distance(floor, World(wrap=world.wrap), reach, value_of) for floor in walls])
    if world.stagger:
        # On a grid of half cells, the centres of hexagons have whole indices.
        pitch[along := 1 - world.stagger.axis] /= 2
        places = tuple(np.rint(world.centres(np.argwhere(np.ones_like(walls))) / pitch).astype(int).T)
        halves = np.zeros_like(walls).repeat(2, along)
        halves[places] = walls.ravel()
        values: Array = _by_distance(halves, World(wrap=world.wrap, spacing=tuple(pitch)), reach, value_of)[places]
        return values.reshape(walls.shape)
    margins = [
        int(min(reach / size + 1, cells // 2 + 1)) * wraps
        for size, cells, wraps in zip(pitch, walls.shape, world.wraps, strict=True)
    ]
    inner = tuple(slice(margin, margin + cells) for margin, cells in zip(margins, walls.shape, strict=True))
    padded = np.pad(walls, np.transpose([margins, margins]), "wrap") if world.wrap else walls
    return by_distance(padded, reach, pitch, value_of)[inner]
