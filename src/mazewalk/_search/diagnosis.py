"""Why there is no path."""

from dataclasses import dataclass

import numpy as np

from .._engines import active
from .._support.types import Cell, CellsLike, Ints, Mask
from .._support.wording import cell_text, count_text
from .._values.maze import MazeLike, as_maze
from .._values.moves import Moves, as_rules
from .ends import choose_ends
from .regions import reachable
from .solving import nearest_route


@dataclass(frozen=True, eq=False)
class Diagnosis:
    nearest: Cell
    """The reachable cell closest to the goal in a straight line; the goal itself if there is a path."""
    reachable: Mask
    """True at every cell that the start can reach."""
    walls_to_remove: Ints
    """The fewest walls that open a way, as a (k, 2) array in order from the start."""

    def __repr__(self) -> str:
        return (
            f"<Diagnosis: {count_text(int(self.reachable.sum()), 'cell')} reachable, "
            f"nearest {cell_text(self.nearest)}, {count_text(len(self.walls_to_remove), 'wall')} to remove>"
        )


def diagnose(
    maze: MazeLike, start: CellsLike | None = None, goal: CellsLike | None = None, *, moves: int | Moves = 4
) -> Diagnosis:
    """How close one can get, what can be reached, and which walls to remove. The goal may be on a wall.

    >>> diagnose([[0, 0, 1, 0]])
    <Diagnosis: 2 cells reachable, nearest (0,1), 1 wall to remove>
    """
    grid, rules = as_maze(maze), as_rules(moves)
    first, last = choose_ends(grid, start, goal, goal_may_be_wall=True)
    route = nearest_route(grid, first.cells, last.cells, rules, False)
    # In a thin-walled maze a post is no wall between rooms, and a wall beside it always serves as well.
    keep_posts = grid.frame._unit == "room" and not rules.squeezes
    walls = [] if route.reached else active.walls_to_remove(grid, first.cells, last.cells, rules, keep_posts)
    row, col = route.cells[-1].tolist()
    return Diagnosis(
        (row, col),
        reachable(grid, first.cells, rules).as_grid(grid._grid).unpack(),
        np.array(walls, np.int32).reshape(-1, 2),
    )
