"""Why there is no path."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from .._engines import active
from .._model.maze import Maze, MazeLike, parts_of
from .._model.moves import MovesLike
from .._support.types import Cell, Ends, Ints, Mask
from .._support.wording import cell_text, count_text
from .query import path_query
from .regions import reachable
from .solve import nearest_route


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """What `diagnose` returns.

    Attributes:
        nearest: The reachable cell closest to the goal in a straight line; the goal itself if there is a path.
        reachable: A bool array that is true at every cell that the start can reach.
        walls_to_remove: The fewest walls that open a way, a row for each, in order from the start. It is empty if
            there is a path, and if no removal would help, as between floors that no link joins.
    """

    nearest: Cell
    reachable: Mask
    walls_to_remove: Ints

    def __repr__(self) -> str:
        return (
            f"<Diagnosis: {count_text(int(self.reachable.sum()), 'cell')} reachable, "
            f"nearest {cell_text(self.nearest)}, {count_text(len(self.walls_to_remove), 'wall')} to remove>"
        )


def diagnose(maze: MazeLike, start: Ends = None, goal: Ends = None, *, moves: MovesLike = None) -> Diagnosis:
    """Says why there is no path. The goal may be on a wall.

    Returns:
        How close one can get, what can be reached, and which walls to remove.

    Raises:
        MazeError: An end is outside the maze, the start is on a wall, or an argument is bad.

    >>> diagnose([[0, 0, 1, 0]])
    <Diagnosis: 2 cells reachable, nearest (0,1), 1 wall to remove>
    """
    terrain, space, first, last = query = path_query(maze, start, goal, moves, goal_may_be_wall=True)
    route = nearest_route(query, fewest_turns=False)
    walls = np.empty((0, len(terrain.shape)), np.int32)
    if not route.reached:
        # In a thin-walled maze a post is no wall between rooms, and a wall beside it always serves as well.
        is_thin = isinstance(maze, Maze) and parts_of(maze).frame.has_thin_walls
        keep_posts = is_thin and space.fewest_steps.is_classic
        walls = active.walls_to_remove(terrain, space, first.cells, last.cells, keep_posts)
    region = reachable(terrain, space, first.cells).as_grid(terrain.open_cells)
    return Diagnosis(tuple(route.cells[-1].tolist()), region.unpack(), walls)
