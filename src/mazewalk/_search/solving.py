"""One path."""

import sys
from typing import TypeGuard

import numpy as np

from .._engines import active
from .._support.errors import MazeError
from .._support.types import Array, Cells, CellsLike
from .._values.cells import is_plain_cell
from .._values.maze import Maze, MazeLike, as_maze
from .._values.moves import FOUR, Moves, Rules, as_rules
from .._values.route import Route
from .closest import closest_open
from .ends import choose_ends
from .regions import known_apart, reachable


def solve(
    maze: MazeLike,
    start: CellsLike | None = None,
    goal: CellsLike | None = None,
    *,
    moves: int | Moves = 4,
    fewest_turns: bool = False,
    nearest: bool = False,
) -> Route | None:
    """The shortest route, or None if there is no path.

    Args:
        maze: A `Maze`, or a 2-D array in which nonzero is a wall.
        start, goal: One cell or several; the route joins the closest pair. By default the maze's own.
        moves: 4, 8 or a `Moves`.
        fewest_turns: Among the cheapest paths, choose one with the fewest turns.
        nearest: If the goal is out of reach or on a wall, go as close to it as possible.

    >>> solve([[0, 1], [0, 0]]).directions
    ('D', 'R')
    >>> solve([[0, 1], [1, 0]]) is None
    True
    """
    rules = as_rules(moves)
    is_plain = rules is FOUR and not fewest_turns and not nearest
    if is_plain and _is_simple_array(maze) and is_plain_cell(start, maze.shape) and is_plain_cell(goal, maze.shape):
        # On a small maze, making a Maze would take as long as the search.
        walls = (maze if maze.itemsize == 1 else maze.astype(bool)).view(np.uint8)
        if not walls.item(start) and not walls.item(goal):
            return active.array_route(walls, start, goal)
    grid = as_maze(maze)
    starts, goals = (end.cells for end in choose_ends(grid, start, goal, goal_may_be_wall=nearest))
    if nearest:
        return nearest_route(grid, starts, goals, rules, bool(fewest_turns))
    if grid is not maze:
        return checked(active.route(grid, starts, goals, rules, bool(fewest_turns)))
    return _remembering(grid, starts, goals, rules, bool(fewest_turns))


def _is_simple_array(maze: object) -> TypeGuard[Array]:
    """Whether it can be searched as it is, or after a cheap conversion that needs no check for NaN."""
    if type(maze) is not np.ndarray or maze.ndim != 2 or maze.dtype.kind not in "biu" or not maze.flags.c_contiguous:
        return False
    return maze.size <= 1 << 24 or (maze.itemsize == 1 and maze.size <= 1 << 30)


def _remembering(maze: Maze, starts: Cells, goals: Cells, rules: Rules, fewest_turns: bool) -> Route | None:
    if known_apart(maze, starts, goals, rules):
        return None
    route = active.route(maze, starts, goals, rules, fewest_turns)
    if route is None:
        reachable(maze, starts[:1], rules)
    return checked(route)


def nearest_route(maze: Maze, starts: Cells, goals: Cells, rules: Rules, fewest_turns: bool) -> Route:
    open_goals = tuple(filter(maze._grid.is_open, goals))
    if open_goals and (route := _remembering(maze, starts, open_goals, rules, fewest_turns)):
        return route
    closest = closest_open(reachable(maze, starts, rules).as_grid(maze._grid), goals)
    route = checked(active.route(maze, starts, closest, rules, fewest_turns))
    assert route is not None
    return Route(route._data, route.cost, False)


def checked(route: Route | None) -> Route | None:
    if route is not None and route._cost >= sys.float_info.max:
        raise cost_overflow()
    return route


def cost_overflow() -> MazeError:
    return MazeError("The costs add up to more than a float can hold. Scale them down, and use inf for a wall.")
