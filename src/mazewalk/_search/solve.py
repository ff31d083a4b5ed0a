"""One path."""

from __future__ import annotations

from itertools import pairwise
from typing import TypeGuard

import numpy as np

from .._engines import active
from .._model.cell_sets import CellSet, as_cell_set, open_ones
from .._model.cells import is_plain_cell
from .._model.ends import End
from .._model.maze import Maze, MazeLike, as_maze, parts_of
from .._model.moves import MovesLike, as_space, not_for_puzzles
from .._model.nearest import closest_open
from .._model.route import Route, joined, short_of_the_goal
from .._model.space import Space
from .._model.terrain import Terrain
from .._support.errors import MazeError
from .._support.messages import Advice, Cure, Message
from .._support.types import Array, CellsLike, Ends
from .query import Query, path_query, refusing_overflow
from .regions import known_apart, reachable

# Larger arrays become a Maze, which converts them in bands and can be stopped meanwhile.
_MOST_CELLS_CONVERTED, _MOST_CELLS_READ_IN_PLACE = 1 << 24, 1 << 30
_ANY_ORDER = Advice("any_order", "--any-order")


def solve(
    maze: MazeLike,
    start: Ends = None,
    goal: Ends = None,
    *,
    moves: MovesLike = None,
    fewest_turns: bool = False,
    nearest: bool = False,
    via: CellsLike | None = None,
    any_order: bool = False,
) -> Route | None:
    """Finds the shortest route, or the cheapest if the maze has costs.

    Args:
        maze: A `Maze`, or a 2-D array in which nonzero is a wall.
        start, goal: One cell, several, or a bool mask. By default the maze's own.
        moves: 4 (the default), 8 or a `Moves`; 6 on a hex grid; 6, 18 or 26 in a cube; or a list of offsets.
            For a puzzle, a `Walker`.
        fewest_turns: Among the cheapest paths, choose one with the fewest turns.
        nearest: If the goal is out of reach or on a wall, go as close to it as possible.
        via: Stops to pass through, in this order.
        any_order: Pass through them in the cheapest order instead. There may be up to 20.

    Returns:
        The route between the closest start and goal, or None if there is no path. Among equally close goals the
        first in row order wins. On a plain square grid with four moves and no costs it is the canonical path: read
        back from the goal, it always takes the first of up, left, down, right that is one step closer.

    Raises:
        MazeError: An end is outside the maze or on a wall, the maze has no default for it, or an argument is bad.

    >>> solve([[0, 1], [0, 0]]).directions
    ('D', 'R')
    >>> solve([[0, 1], [1, 0]]) is None
    True
    """
    if via is not None or any_order:
        return _through_stops(as_maze(maze), start, goal, moves, via, any_order, fewest_turns or nearest)
    is_maze = isinstance(maze, Maze)
    # Choosing the ends would take as long as a short search.
    if is_maze and not nearest and not fewest_turns:
        terrain = parts_of(maze).terrain
        grid = terrain.open_cells
        if (
            is_plain_cell(start, grid.shape)
            and is_plain_cell(goal, grid.shape)
            and grid.is_open(start)
            and grid.is_open(goal)
        ):
            return _route(terrain, as_space(moves, terrain, or_puzzle=True), (start,), (goal,), False, remember=True)
    if not is_maze and _is_simple_array(maze) and is_plain_cell(start, maze.shape) and is_plain_cell(goal, maze.shape):
        is_classic = (moves is None or (type(moves) is int and moves == 4)) and not fewest_turns and not nearest
        # On a small maze, making a Maze would take as long as the search.
        if is_classic and not maze.item(start) and not maze.item(goal):
            return active.array_route((maze if maze.itemsize == 1 else maze.astype(bool)).view(np.uint8), start, goal)
    query = path_query(maze, start, goal, moves, goal_may_be_wall=nearest, or_puzzle=True)
    if nearest:
        return nearest_route(query, bool(fewest_turns))
    return _route(query.terrain, query.space, query.start.cells, query.goal.cells, bool(fewest_turns), remember=is_maze)


def _through_stops(
    maze: Maze, start: Ends, goal: Ends, moves: MovesLike, via: object, any_order: bool, has_other_aim: bool
) -> Route | None:
    from .cost_matrix import open_cells_in_order
    from .tours import in_best_order

    if via is None:
        raise MazeError(Message(_ANY_ORDER, " is about stops. Give them with ", Cure("via"), "."))
    if has_other_aim:
        aims = Advice("fewest_turns and nearest", "--fewest-turns and --nearest")
        raise MazeError(Message(aims, " are for a path with no stops. Solve each leg by itself to use them."))
    query = path_query(maze, start, goal, moves, or_puzzle=True)
    if query.space.walker:
        raise not_for_puzzles(query.space, Cure("via"))
    stops = open_cells_in_order(parts_of(maze), via, "stop")
    if (order := in_best_order(query, stops) if any_order and stops else stops) is None:
        return None
    legs = []
    for first, last in pairwise([query.start, *(End((stop,)) for stop in order), query.goal]):
        if (leg := route_for(query._replace(start=first, goal=last), False)) is None:
            return None
        legs.append(leg)
    return refusing_overflow(joined(legs))


def _is_simple_array(maze: object) -> TypeGuard[Array]:
    """Whether it can be searched as it is, or after a cheap conversion that needs no check for NaN."""
    if type(maze) is not np.ndarray or maze.ndim != 2 or maze.dtype.kind not in "biu" or not maze.flags.c_contiguous:
        return False
    return maze.size <= (_MOST_CELLS_READ_IN_PLACE if maze.itemsize == 1 else _MOST_CELLS_CONVERTED)


def route_for(query: Query, fewest_turns: bool) -> Route | None:
    return _route(query.terrain, query.space, query.start.cells, query.goal.cells, fewest_turns, remember=True)


def _route(
    terrain: Terrain, space: Space, starts: CellSet, goals: CellSet, fewest_turns: bool, *, remember: bool
) -> Route | None:
    """With `remember`, a failure is kept for the next query on the same terrain."""
    if space.walker:
        from .puzzles import puzzle_route

        if fewest_turns:
            raise not_for_puzzles(space, Cure("fewest_turns"))
        return refusing_overflow(puzzle_route(terrain, space, starts, goals))
    if known_apart(terrain, space, starts, goals):
        return None
    route = active.route(terrain, space, starts, goals, fewest_turns)
    if route is None and remember and space.is_symmetric:
        reachable(terrain, space, starts[:1])
    return refusing_overflow(route)


def nearest_route(query: Query, fewest_turns: bool) -> Route:
    terrain, space, start, goal = query
    if space.walker:
        raise not_for_puzzles(space, Cure("nearest"))
    open_goals = open_ones(goal.cells, terrain.open_cells)
    if open_goals and (route := _route(terrain, space, start.cells, open_goals, fewest_turns, remember=True)):
        return route
    region = reachable(terrain, space, start.cells).as_grid(terrain.open_cells)
    closest = as_cell_set(closest_open(region, terrain.world, goal.cells), terrain.shape, "goal")
    route = _route(terrain, space, start.cells, closest, fewest_turns, remember=False)
    assert route is not None
    return short_of_the_goal(route)
