"""`generate`."""

from __future__ import annotations

from numbers import Integral, Real
from typing import Literal, get_args

import numpy as np

from .._engines import active
from .._model.maze import Maze, parts_of
from .._model.moves import as_space
from .._model.world import Grid, World, axes_of
from .._support.errors import MazeError
from .._support.memory import allocate, bands
from .._support.messages import cure
from .._support.types import Mask, Shape
from .._support.wording import either
from .corridors import lay_corridors
from .hexagons import lay_hexagons

Kind = Literal["perfect", "braid", "rooms", "scatter"]

_DENSITY = 0.3
_WIDEST_ROOM = 32
_DOOR_CHANCE = 0.8


def generate(
    rows: int,
    cols: int,
    *,
    kind: Kind = "perfect",
    seed: int | None = None,
    density: float | None = None,
    solvable: bool = True,
    grid: Grid = "square",
    layers: int | None = None,
) -> Maze:
    """Makes a random maze.

    Args:
        kind: `"perfect"` has one way between any two cells, `"braid"` has loops instead of dead ends,
            `"rooms"` has doors in a lattice of walls, and `"scatter"` has walls at random.
        seed: The same seed gives the same maze, within one release.
        density: The share of walls, for `"scatter"` only. 0.3 by default.
        solvable: Remove the fewest walls that open a way, if chance left none.
        grid: `"square"`, a hex layout or `"cube"`. Only square grids have the kind `"rooms"`.
        layers: For a cube. By default the smaller of `rows` and `cols`.

    Returns:
        A maze of exactly `rows` by `cols` cells, with its ends at opposite corners.

    Raises:
        MazeError: An argument is out of range, or the maze would not fit in memory.

    >>> generate(5, 8, seed=1)
    <Maze 5x8, start (1,1), goal (3,6)>
    """
    shape, world = shape_for(rows, cols, grid, layers), World(grid)
    if kind not in get_args(Kind):
        raise MazeError(f"The kind is {kind!r}. Choose {either(map(repr, get_args(Kind)))}.")
    if grid == "floors":
        raise MazeError("Floors are joined by links of your own. For a maze with layers, choose the grid 'cube'.")
    if kind == "rooms" and grid != "square":
        raise MazeError(f"The kind 'rooms' is for square grids, not {grid}. Choose 'perfect', 'braid' or 'scatter'.")
    random = np.random.default_rng(None if seed is None else _whole(seed, "seed", 0))
    share = _share_of_walls(density, kind)
    walls = allocate(shape, np.bool_, "A maze")
    start, goal = (0,) * len(shape), tuple(size - 1 for size in shape)
    if kind == "scatter":
        for band in bands((len(walls), walls[0].size)):
            walls[band] = random.random(walls[band].shape, np.float32) < share
    elif kind == "rooms":
        _lay_rooms(walls, random)
    elif world.stagger:
        start, goal = lay_hexagons(walls, world.stagger, random, loops=kind == "braid")
    else:
        start, goal = lay_corridors(walls, random, loops=kind == "braid")
    walls[start] = walls[goal] = False
    maze = Maze(walls, start, goal, grid=grid)
    if solvable and kind in ("scatter", "rooms"):
        terrain = parts_of(maze).terrain
        in_the_way = active.walls_to_remove(terrain, as_space(None, terrain), (start,), (goal,), False)
        maze = maze.replace(unblock=in_the_way)
    return maze


def shape_for(rows: int, cols: int, grid: Grid, layers: int | None) -> Shape:
    flat = _whole(rows, "number of rows", 1), _whole(cols, "number of columns", 1)
    if axes_of(grid) == 3:
        return min(flat) if layers is None else _whole(layers, "number of layers", 1), *flat
    if layers is not None:
        raise MazeError(f"A {grid} grid has no layers. " + cure("Give {grid}, or leave them out.", grid="cube"))
    return flat


def _whole(value: object, name: str, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise MazeError(f"The {name} is {value!r}. Give a whole number, {least} or more.")
    return int(value)


def _share_of_walls(density: object, kind: Kind) -> float:
    if density is None:
        return _DENSITY
    if kind != "scatter":
        raise MazeError(f"A density applies only to the kind 'scatter', not to {kind!r}. Leave it out.")
    if isinstance(density, bool) or not isinstance(density, Real) or not 0 <= float(density) <= 1:
        raise MazeError(f"The density is {density!r}. Give a number from 0 to 1.")
    return float(density)


def _lay_rooms(walls: Mask, random: np.random.Generator) -> None:
    period = max(4, min(_WIDEST_ROOM, min(walls.shape) // 4))
    walls[...] = False
    walls[period:-1:period] = walls[:, period:-1:period] = True
    for view in (walls, walls.T):
        lines = np.arange(period, view.shape[0] - 1, period)
        edges = np.array([-1, *range(period, view.shape[1] - 1, period), view.shape[1]])
        doors = random.integers(edges[:-1] + 1, edges[1:], (len(lines), len(edges) - 1))
        view[lines[:, None], doors] = random.random(doors.shape) >= _DOOR_CHANCE
