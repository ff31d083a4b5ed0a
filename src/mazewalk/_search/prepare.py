"""An index for many queries."""

from __future__ import annotations

from .._engines import active
from .._model.maze import Maze, MazeLike, as_maze, maze_of, parts_of
from .._model.moves import MovesLike, as_space


def prepare(maze: MazeLike, *, moves: MovesLike = None) -> Maze:
    """Makes an index, so that paths from one start to one goal with these `moves` are found faster.

    The costs stay the same. Among equally cheap paths another may be chosen, but the canonical path stays canonical.
    The index is pickled with the maze. `replace` keeps it only if nothing but the ends changes.

    Returns:
        An equal maze with the index; or the maze as it is, where none would help.

    Raises:
        MazeError: `moves` does not suit the grid.

    >>> from mazewalk import solve
    >>> solve(prepare([[0, 0, 0], [0, 1, 0], [0, 0, 0]], moves=8), (0, 0), (2, 1), moves=8).steps
    3
    """
    maze = as_maze(maze)
    parts = parts_of(maze)
    space = as_space(moves, parts.terrain)
    if active.is_indexed(parts.terrain, space) or (index := active.make_index(parts.terrain, space)) is None:
        return maze
    return maze_of(parts._replace(terrain=parts.terrain.with_index(index)))
