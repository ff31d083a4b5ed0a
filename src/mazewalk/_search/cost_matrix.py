"""The cost between every start and every goal."""

from __future__ import annotations

import numpy as np

from .._engines import active
from .._model.cells import as_cell_array, tuples
from .._model.maze import MazeLike, Parts, parts_of
from .._model.moves import MovesLike, as_space
from .._model.space import Space
from .._model.terrain import Terrain
from .._support.memory import allocate
from .._support.threads import map_on_threads
from .._support.types import Cell, Cells, CellsLike, Floats
from .ends import wall_error
from .query import as_thread_count, refusing_overflow_in


def cost_matrix(
    maze: MazeLike,
    starts: CellsLike,
    goals: CellsLike | None = None,
    *,
    moves: MovesLike = None,
    workers: int | None = None,
) -> Floats:
    """Finds the least cost from each start to each goal, on threads: one a core, or at most `workers`.

    Returns:
        A float64 array with a row for each start and a column for each goal, in the order given. It is inf where
        there is no path. Without `goals`, they are the starts.

    Raises:
        MazeError: An end is outside the maze or on a wall, or an argument is bad.

    >>> cost_matrix([[0, 0, 1, 0]], [(0, 0), (0, 1), (0, 3)]).tolist()
    [[0.0, 1.0, inf], [1.0, 0.0, inf], [inf, inf, 0.0]]
    """
    parts = parts_of(maze)
    space, threads = as_space(moves, parts.terrain), as_thread_count(workers)
    firsts = open_cells_in_order(parts, starts, "start")
    lasts = firsts if goals is None else open_cells_in_order(parts, goals, "goal")
    return costs_between(parts.terrain, space, firsts, lasts, threads)


def open_cells_in_order(maze: Parts, cells: object, name: str) -> Cells:
    array = as_cell_array(maze.frame.indices(cells, name), maze.terrain.shape, name)
    if len(walls := array[~maze.terrain.open_cells.are_open(array)]):
        raise wall_error(maze, tuples(walls)[0], name)
    return tuples(array)


def costs_between(terrain: Terrain, space: Space, starts: Cells, goals: Cells, threads: int) -> Floats:
    """One search for each different start, or backwards from each goal if those are fewer."""
    matrix = allocate((len(starts), len(goals)), np.float64, "A cost matrix")
    backwards = len(set(goals)) < len(set(starts))
    sources, targets, rows = (goals, starts, matrix.T) if backwards else (starts, goals, matrix)
    places: dict[Cell, list[int]] = {}
    for at, cell in enumerate(sources if targets else ()):
        places.setdefault(cell, []).append(at)

    def fill(source: Cell) -> None:
        rows[places[source]] = active.costs_at(terrain, space, (source,), targets, backwards)

    map_on_threads(fill, list(places), threads)
    return refusing_overflow_in(matrix, terrain)
