"""Room for an agent with a body."""

from __future__ import annotations

import math
from numbers import Real

import numpy as np

from .._model.bitgrid import BitGrid
from .._model.maze import Maze, MazeLike, maze_of, parts_of
from .._model.world import World
from .._support.discs import grow
from .._support.errors import MazeError
from .._support.messages import cure
from .._support.types import Mask


def inflate(maze: MazeLike, radius: float | None = None, *, radius_m: float | None = None) -> Maze:
    """Grows the walls by a radius, measured from centre to centre. The map's edge is not a wall.

    Give `radius` in cells, or `radius_m` in metres for a ROS map. With `spacing`, `radius` is in its units. Walls
    grow across a joined edge, but not from floor to floor.

    Returns:
        A copy in which every cell within the radius of a wall is a wall.

    Raises:
        MazeError: There is not exactly one radius, it is negative, or it is in metres and the maze has none.

    >>> inflate([[1, 0, 0, 0]], 2).walls.tolist()
    [[True, True, True, False]]
    """
    parts = parts_of(maze)
    cells = parts.frame.radius_in_cells(_one_radius(radius, radius_m), in_metres=radius_m is not None)
    open_cells = BitGrid.from_walls(_grown(parts.terrain.walls, parts.terrain.world, cells))
    return maze_of(parts._replace(terrain=parts.terrain.inflated(open_cells, cells)))


def _grown(walls: Mask, world: World, radius: float) -> Mask:
    pitch = list(world.pitch)
    if world.grid == "floors":
        return np.array([_grown(floor, World(wrap=world.wrap), radius) for floor in walls])
    if world.stagger:
        # On a grid of half cells, the centres of hexagons have whole indices.
        pitch[along := 1 - world.stagger.axis] /= 2
        places = tuple(np.rint(world.centres(np.argwhere(np.ones_like(walls))) / pitch).astype(int).T)
        halves = np.zeros_like(walls).repeat(2, along)
        halves[places] = walls.ravel()
        grown: Mask = _grown(halves, World(wrap=world.wrap, spacing=tuple(pitch)), radius)[places]
        return grown.reshape(walls.shape)
    margins = [
        int(min(radius / size + 1, cells // 2 + 1)) * wraps
        for size, cells, wraps in zip(pitch, walls.shape, world.wraps, strict=True)
    ]
    inner = tuple(slice(margin, margin + cells) for margin, cells in zip(margins, walls.shape, strict=True))
    return grow(np.pad(walls, np.transpose([margins, margins]), "wrap") if world.wrap else walls, radius, pitch)[inner]


def _one_radius(radius: object, radius_m: object) -> float:
    if (radius is None) == (radius_m is None):
        raise MazeError(cure("Give one radius: {radius} in cells or {radius_m} in metres."))
    given = radius if radius_m is None else radius_m
    if isinstance(given, bool) or not isinstance(given, Real) or not 0 <= float(given) < math.inf:
        raise MazeError(f"The radius is {given!r}. Give a number, 0 or more.")
    return float(given)
