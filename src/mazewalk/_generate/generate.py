"""`generate` and `generate_many`."""

from __future__ import annotations

import math
from itertools import chain

import numpy as np

from .._model.maze import Maze
from .._model.world import Grid
from .._search.query import as_thread_count, whole_number
from .._support.memory import allocate
from .._support.threads import map_on_threads
from .._support.types import Algorithm, Cell, Mask
from .recipe import Kind, Recipe, recipe_for

_CELLS_A_SHARE = 1 << 19  # each share has its own random numbers, so a change here changes every stack


def generate(
    rows: int,
    cols: int,
    *,
    kind: Kind = "perfect",
    algorithm: Algorithm = "backtracker",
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
        algorithm: `"backtracker"`, `"wilson"`, `"kruskal"`, `"prim"` or `"division"`, for a perfect maze or a braid.
            Hexagons have only the first.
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
    return one_of(recipe_for(rows, cols, kind, algorithm, density, solvable=solvable, grid=grid, layers=layers), seed)


def generate_many(
    count: int,
    rows: int,
    cols: int,
    *,
    kind: Kind = "perfect",
    algorithm: Algorithm = "backtracker",
    seed: int | None = None,
    density: float | None = None,
    workers: int | None = None,
) -> Mask:
    """Makes many random mazes, on threads: one a core, or at most `workers`. The result does not depend on those.

    Returns:
        A bool array of shape `(count, rows, cols)`, true for walls. Each maze has a path between the ends that
        `generate` would give it.

    Raises:
        MazeError: As `generate` does.

    >>> generate_many(1000, 31, 31, algorithm="wilson", seed=1).shape
    (1000, 31, 31)
    """
    return stack_of(recipe_for(rows, cols, kind, algorithm, density), count, seed, workers)[0]


def one_of(recipe: Recipe, seed: int | None) -> Maze:
    stack = allocate(recipe.shape, np.bool_, "A maze")[None]
    (ends,) = recipe.fill(stack, np.random.default_rng(_entropy(seed)))
    return Maze(stack[0], *ends, grid=recipe.grid)


def stack_of(
    recipe: Recipe, count: int, seed: int | None, workers: int | None
) -> tuple[Mask, chain[tuple[Cell, Cell]]]:
    """The walls, and each maze's start and goal."""
    entropy, threads = _entropy(seed), as_thread_count(workers)
    stack = allocate((whole_number(count, "count", 0), *recipe.shape), np.bool_, "A stack")
    size = max(_CELLS_A_SHARE // math.prod(recipe.shape), 1)

    def fill(first: int) -> list[tuple[Cell, Cell]]:
        random = np.random.default_rng(np.random.SeedSequence(entropy, spawn_key=[first]))
        return recipe.fill(stack[first : first + size], random)

    return stack, chain.from_iterable(map_on_threads(fill, range(0, len(stack), size), threads))


def _entropy(seed: int | None) -> int | None:
    return None if seed is None else whole_number(seed, "seed", 0)
