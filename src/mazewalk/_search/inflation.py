"""Room for an agent with a body."""

import math
from numbers import Real

from .._support.discs import grow
from .._support.errors import MazeError
from .._values.bitgrid import BitGrid
from .._values.maze import Maze, MazeLike, as_maze, assemble


def inflate(maze: MazeLike, radius: float | None = None, *, radius_m: float | None = None) -> Maze:
    """A copy in which every cell within the radius of a wall is a wall. The map's edge is not a wall.

    Give `radius` in cells, or `radius_m` in metres for a ROS map. Distances run from centre to centre.

    >>> inflate([[1, 0, 0, 0]], 2).walls.tolist()
    [[True, True, True, False]]
    """
    grid = as_maze(maze)
    cells = _in_cells(grid, radius, radius_m)
    origin = grid._origin
    origin = origin._replace(radius=origin.radius + cells, before_radius=origin.before_radius or grid._grid)
    return assemble(BitGrid.from_walls(grow(grid.walls, cells)), grid.starts, grid.goals, grid._costs, origin)


def _in_cells(maze: Maze, radius: object, radius_m: object) -> float:
    if (radius is None) == (radius_m is None):
        raise MazeError("Give one radius: --radius in cells or --radius-m in metres (radius= or radius_m=).")
    given = radius if radius_m is None else radius_m
    if isinstance(given, bool) or not isinstance(given, Real) or not 0 <= float(given) < math.inf:
        raise MazeError(f"The radius is {given!r}. Give a number, 0 or more.")
    has_metres = maze.frame._unit == "metre"
    if radius_m is not None:
        if not has_metres:
            raise MazeError("Only a ROS map has metres, for --radius-m (radius_m=). Give --radius in cells.")
        return float(given) / maze.frame.scale
    if has_metres and 0 < float(given) < 1:
        raise MazeError(f"A radius of {given} is less than one cell. For metres, use --radius-m (radius_m=).")
    return float(given)
