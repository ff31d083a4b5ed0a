"""Room for an agent with a body."""

from __future__ import annotations

import math
from numbers import Real

from .._model.bitgrid import BitGrid
from .._model.maze import Maze, MazeLike, maze_of, parts_of
from .._support.discs import grow
from .._support.errors import MazeError
from .._support.messages import cure


def inflate(maze: MazeLike, radius: float | None = None, *, radius_m: float | None = None) -> Maze:
    """Grows the walls by a radius, measured from centre to centre. The map's edge is not a wall.

    Give `radius` in cells, or `radius_m` in metres for a ROS map.

    Returns:
        A copy in which every cell within the radius of a wall is a wall.

    Raises:
        MazeError: There is not exactly one radius, it is negative, or it is in metres and the maze has none.

    >>> inflate([[1, 0, 0, 0]], 2).walls.tolist()
    [[True, True, True, False]]
    """
    parts = parts_of(maze)
    cells = parts.frame.radius_in_cells(_one_radius(radius, radius_m), in_metres=radius_m is not None)
    open_cells = BitGrid.from_walls(grow(parts.terrain.walls, cells))
    return maze_of(parts._replace(terrain=parts.terrain.inflated(open_cells, cells)))


def _one_radius(radius: object, radius_m: object) -> float:
    if (radius is None) == (radius_m is None):
        raise MazeError(cure("Give one radius: {radius} in cells or {radius_m} in metres."))
    given = radius if radius_m is None else radius_m
    if isinstance(given, bool) or not isinstance(given, Real) or not 0 <= float(given) < math.inf:
        raise MazeError(f"The radius is {given!r}. Give a number, 0 or more.")
    return float(given)
