"""One pair of ends on each of many mazes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .._engines import active
from .._model.arrays import as_bytes, as_numbers
from .._model.cells import as_cell_array, tuples
from .._model.maze import Maze, MazeLike, parts_of
from .._model.moves import as_space
from .._model.route import Route
from .._model.space import Space
from .._model.terrain import Terrain
from .._support.errors import MazeError, prefixing_errors
from .._support.types import Array, CellsLike, Mask
from .._support.wording import count_text
from .pairs import END_NAMES, Options, as_pairs, first_on_a_wall, pair_on_a_wall, solve_pairs
from .query import refusing_overflow

_NO_EDGE = 1 << 62


class Stack(NamedTuple):
    """Mazes of one shape, as arrays. The kernel takes many at a time."""

    walls: Array
    costs: Array | None
    pairs: Array
    options: Options

    def part(self, chosen: Array) -> Stack:
        is_run = chosen[-1] - chosen[0] + 1 == len(chosen)
        at = slice(chosen[0], chosen[-1] + 1) if is_run else chosen  # a slice copies nothing
        return Stack(self.walls[at], None if self.costs is None else self.costs[at], self.pairs[at], self.options)

    def terrain(self, index: int) -> Terrain:
        return parts_of(maze_in(self.walls, self.costs, index)).terrain


class Mazes(NamedTuple):
    """Mazes of any shapes and worlds."""

    terrains: list[Terrain]
    pairs: Array
    options: Options

    def part(self, chosen: Array) -> Mazes:
        return Mazes([self.terrains[at] for at in chosen.tolist()], self.pairs[chosen], self.options)

    def terrain(self, index: int) -> Terrain:
        return self.terrains[index]


def is_several(maze: object) -> bool:
    if isinstance(maze, Sequence) and not isinstance(maze, str | bytes):
        return not maze or _is_one(maze[0])
    return getattr(maze, "ndim", None) == 3


def _is_one(maze: object) -> bool:
    if isinstance(maze, list | tuple):
        return bool(maze) and (isinstance(maze[0], list | tuple) or np.ndim(maze[0]) == 1)
    return isinstance(maze, Maze) or getattr(maze, "ndim", None) == 2


def checked_several(
    given: Sequence[MazeLike] | Array, costs: object, starts: CellsLike, goals: CellsLike, options: Options
) -> tuple[Stack | Mazes, Mask]:
    """The mazes, and for each whether its pair can be searched."""
    if not len(given):
        return Mazes([], np.empty((0, 2, 2), int), options), np.empty(0, bool)
    if isinstance(given, Sequence) and costs is None:
        return _checked_mazes(given, starts, goals, options)
    if isinstance(given, Sequence) and any(isinstance(it, Maze) or _outline(it) != _outline(given[0]) for it in given):
        raise MazeError("costs is for arrays of one shape. Give each Maze its own costs instead.")
    return _checked_stack(*checked_arrays(given, costs), starts, goals, options)


def _outline(maze: Any) -> tuple[int, ...]:
    """Its shape, without raising for a maze that is malformed."""
    return np.asarray(maze, object).shape if isinstance(maze, list | tuple) else np.shape(maze)


def _one_each(pairs: Array, count: int) -> Array:
    if len(pairs) not in (1, count):
        raise MazeError(
            f"{count_text(count, 'maze')} and {count_text(len(pairs), 'pair')} of ends. "
            "Give one start and one goal for each maze, or a single one for all."
        )
    return np.broadcast_to(pairs, (count, *pairs.shape[1:]))


def _checked_mazes(
    given: Sequence[MazeLike], starts: CellsLike, goals: CellsLike, options: Options
) -> tuple[Mazes, Mask]:
    mazes = []
    for index, maze in enumerate(given):
        with prefixing_errors(f"Maze {index}: "):
            mazes.append(parts := parts_of(maze))
            as_space(options.moves, parts.terrain, or_puzzle=True)
            if len(parts.terrain.shape) != len(mazes[0].terrain.shape):
                raise MazeError("Only some of the mazes have layers. Solve the two kinds separately.")
    for frame in {type(maze.frame): maze.frame for maze in mazes}.values():
        starts, goals = frame.indices(starts, "start"), frame.indices(goals, "goal")
    shapes = np.array([maze.terrain.shape for maze in mazes])
    try:  # an end beyond a maze's edge is then worded by its own maze
        pairs = as_pairs(starts, goals, (_NO_EDGE,) * shapes.shape[1])
    except MazeError:
        pairs = as_pairs(starts, goals, tuple(shapes.max(axis=0).tolist()))
    pairs = _one_each(pairs, len(mazes))
    for index, side in np.argwhere((pairs >= shapes[:, None]).any(axis=2))[:1].tolist():
        with prefixing_errors(f"Pair {index}: "):
            as_cell_array(pairs[index, side], mazes[index].terrain.shape, END_NAMES[side])
    ends = zip(mazes, tuples(pairs[:, 0]), tuples(pairs[:, 1]), strict=True)
    are_open = np.array([[maze.terrain.open_cells.is_open(cell) for cell in pair] for maze, *pair in ends], bool)
    usable, fault = first_on_a_wall(~are_open, options)
    if fault:
        raise pair_on_a_wall(mazes[fault[0]], *fault, tuple(pairs[fault].tolist()))
    return Mazes([maze.terrain for maze in mazes], pairs, options), usable


def maze_in(walls: Array, costs: Array | None, index: int) -> Maze:
    with prefixing_errors(f"Maze {index}: "):
        return Maze(walls[index], costs=None if costs is None else costs[index])


def checked_arrays(given_walls: object, given_costs: object) -> tuple[Array, Array | None]:
    walls = as_numbers(given_walls, "walls", 3)
    costs = None if given_costs is None else as_numbers(given_costs, "costs", 3)
    if costs is not None and costs.shape != walls.shape:
        raise MazeError(
            f"The costs have shape {costs.shape}, but the mazes have {walls.shape}. Give one for each cell."
        )
    # Making a Maze words the fault.
    maze_in(walls, costs, 0)
    if walls.dtype.kind in "fc" and np.isnan(walls.min()):
        maze_in(walls, costs, int(np.isnan(walls).any(axis=(1, 2)).argmax()))
    if costs is not None and not costs.min() >= 0:
        maze_in(walls, costs, int(np.any(~(costs >= 0), axis=(1, 2), where=walls == 0).argmax()))
    return walls, costs


def _checked_stack(
    walls: Array, costs: Array | None, starts: CellsLike, goals: CellsLike, options: Options
) -> tuple[Stack, Mask]:
    stack = Stack(walls, costs, _one_each(as_pairs(starts, goals, walls.shape[1:]), len(walls)), options)
    as_space(options.moves, stack.terrain(0), or_puzzle=True)
    ends = np.arange(len(walls))[:, None], stack.pairs[..., 0], stack.pairs[..., 1]
    usable, fault = first_on_a_wall((walls[ends] != 0) | (costs is not None and np.isinf(costs[ends])), options)
    if fault:
        maze = parts_of(Maze(stack.terrain(fault[0]).walls))
        raise pair_on_a_wall(maze, *fault, tuple(stack.pairs[fault].tolist()))
    return stack, usable


def solve_each(_: object, mazes: Stack | Mazes) -> list[Route | None]:
    options = mazes.options
    if isinstance(mazes, Stack) and not options.fewest_turns and not options.nearest:
        space = as_space(options.moves, mazes.terrain(0), or_puzzle=True)
        if not space.walker:
            return _stack_routes(mazes, space)
    each = ((mazes.terrain(at), mazes.pairs[at : at + 1]) for at in range(len(mazes.pairs)))
    return [solve_pairs(terrain, (pair, options))[0] for terrain, pair in each]


def _stack_routes(stack: Stack, space: Space) -> list[Route | None]:
    walls, costs = stack.walls, stack.costs
    if costs is not None and not 0 < costs.min() <= costs.max() < np.inf:
        walls = (walls != 0) | np.isinf(costs)
        costs = np.where(walls, 1, costs) + 0.0  # which replaces -0.0
    costs = None if costs is None else np.require(costs, np.float64, ("C", "A"))
    routes = active.stack_routes(as_bytes(walls), costs, space, np.ascontiguousarray(stack.pairs, np.int32))
    return routes if costs is None else list(map(refusing_overflow, routes))
