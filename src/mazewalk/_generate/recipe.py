"""What kind of maze to make, checked, and how to make it."""

from numbers import Real
from typing import Literal, NamedTuple, get_args

import numpy as np

from .._engines import active
from .._model.maze import Maze, parts_of
from .._model.moves import as_space
from .._model.world import Grid, World, axes_of
from .._search.query import whole_number
from .._support.errors import MazeError
from .._support.memory import bands
from .._support.messages import cure
from .._support.types import Algorithm, Cell, Mask, Shape
from .._support.wording import either
from .corridors import lay_corridors
from .hexagons import lay_hexagons

Kind = Literal["perfect", "braid", "rooms", "scatter"]

_DENSITY = 0.3
_WIDEST_ROOM = 32
_DOOR_CHANCE = 0.8


class Recipe(NamedTuple):
    shape: Shape
    kind: Kind
    algorithm: Algorithm
    density: float
    solvable: bool
    grid: Grid

    def fill(self, stack: Mask, random: np.random.Generator) -> list[tuple[Cell, Cell]]:
        """Returns each maze's start and goal."""
        if self.kind in ("scatter", "rooms"):
            return [self._fill_from_corner_to_corner(walls, random) for walls in stack]
        if stagger := World(self.grid).stagger:
            return [lay_hexagons(walls, stagger, random, loops=self.kind == "braid") for walls in stack]
        return [lay_corridors(stack, self.algorithm, random, loops=self.kind == "braid")] * len(stack)

    def _fill_from_corner_to_corner(self, walls: Mask, random: np.random.Generator) -> tuple[Cell, Cell]:
        if self.kind == "rooms":
            _lay_rooms(walls, random)
        else:
            for band in bands((len(walls), walls[0].size)):
                walls[band] = random.random(walls[band].shape, np.float32) < self.density
        start, goal = (0,) * walls.ndim, tuple(size - 1 for size in walls.shape)
        walls[start] = walls[goal] = False
        if self.solvable:
            terrain = parts_of(Maze(walls, grid=self.grid)).terrain
            walls[*active.walls_to_remove(terrain, as_space(None, terrain), (start,), (goal,), False).T] = False
        return start, goal


def recipe_for(
    rows: int,
    cols: int,
    kind: Kind,
    algorithm: Algorithm,
    density: float | None,
    *,
    solvable: bool = True,
    grid: Grid = "square",
    layers: int | None = None,
) -> Recipe:
    shape = _shape_for(rows, cols, grid, layers)
    for name, value, choices in (("kind", kind, get_args(Kind)), ("algorithm", algorithm, get_args(Algorithm))):
        if not isinstance(value, str) or value not in choices:
            raise MazeError(f"The {name} is {value!r}. Choose {either(map(repr, choices))}.")
    if grid == "floors":
        raise MazeError("Floors are joined by links of your own. For a maze with layers, choose the grid 'cube'.")
    if kind == "rooms" and grid != "square":
        raise MazeError(f"The kind 'rooms' is for square grids, not {grid}. Choose 'perfect', 'braid' or 'scatter'.")
    if algorithm != "backtracker" and (kind not in ("perfect", "braid") or World(grid).stagger):
        raise MazeError(
            f"The algorithm {algorithm!r} is for the kinds 'perfect' and 'braid', on squares or cubes. Leave it out."
        )
    return Recipe(shape, kind, algorithm, _share_of_walls(density, kind), solvable, grid)


def _shape_for(rows: int, cols: int, grid: Grid, layers: int | None) -> Shape:
    flat = whole_number(rows, "number of rows", 1), whole_number(cols, "number of columns", 1)
    if axes_of(grid) == 3:
        return min(flat) if layers is None else whole_number(layers, "number of layers", 1), *flat
    if layers is not None:
        raise MazeError(f"A {grid} grid has no layers. " + cure("Give {grid}, or leave them out.", grid="cube"))
    return flat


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
