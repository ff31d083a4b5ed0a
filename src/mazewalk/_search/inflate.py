"""Room for an agent with a body."""

from __future__ import annotations

import math
from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from .._model.body import Body
from .._model.maze import Maze, MazeLike, Parts, maze_of, parts_of
from .._model.world import World
from .._support.errors import MazeError
from .._support.messages import cure
from .._support.types import Shape


def inflate(
    maze: MazeLike,
    radius: float | None = None,
    *,
    radius_m: float | None = None,
    size: Sequence[int] | int | None = None,
    margin: float | None = None,
    margin_m: float | None = None,
) -> Maze:
    """Makes room for a body. Distances run across joined edges, but not from floor to floor.

    The maze keeps the body: `replace` changes the true walls and costs, and the room around them follows.

    Args:
        radius: Cells within it of a wall, centre to centre, become walls. The map's edge is not a wall. With
            `spacing`, it is in those units.
        size: Only cells where a block of so many rows and columns fits inside the map stay open. The cell is the
            block's top-left. In a cube, layers come first.
        margin: Multiplies the costs beyond the radius: by 10 at it, and falling evenly to 1 so much further on.
        radius_m: On a map in metres, a cell stays open only if a disc of so many metres at its centre overlaps no
            wall's square, and stays on the map.
        margin_m: The margin in metres.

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
    if world.spacing and parts.frame.file_unit != "metre" and not (radius_m is margin_m is None):
        raise MazeError(cure("With spacing, lengths are in its units. Give {radius} and {margin}."))
    inner, width = _length("radius", radius, radius_m, parts), _length("margin", margin, margin_m, parts)
    block = None if size is None else _block(size, world)
    body = Body(inner, block, width, radius_m is not None, world.spacing)
    return maze_of(parts._replace(terrain=terrain.inflated([body])))


def _length(name: str, in_cells: object, in_metres: object, maze: Parts) -> float:
    if in_cells is not None and in_metres is not None:
        raise MazeError(cure(f"Give one {name}: {{{name}}} in cells or {{{name}_m}} in metres."))
    if (given := in_cells if in_metres is None else in_metres) is None:
        return 0
    if isinstance(given, bool) or not isinstance(given, Real) or not 0 <= float(given) < math.inf:
        raise MazeError(f"The {name} is {given!r}. Give a number, 0 or more.")
    if maze.terrain.world.spacing and in_metres is None:
        return float(given)
    return maze.frame.radius_in_cells(float(given), name, in_metres=in_metres is not None)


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
