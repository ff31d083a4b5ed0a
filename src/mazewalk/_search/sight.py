"""Straight lines on a square grid: what can be seen, and the waypoints of a route."""

from __future__ import annotations

from typing import overload

import numpy as np

from .._engines import active
from .._model.cells import as_cell_array, is_one_cell, paired
from .._model.maze import MazeLike, parts_of
from .._model.route import Route, has_jumps, legs_of, moves_used
from .._model.walker import Walker
from .._model.world import PLAIN, World
from .._support.errors import MazeError
from .._support.messages import Advice, Message
from .._support.types import Cell, CellsLike, Ints, Mask

_INSTEAD = Advice("Use the route's corners.", "Leave out --smooth.")


@overload
def visible(maze: MazeLike, a: Cell, b: Cell) -> bool: ...  # type: ignore[overload-overlap]
@overload
def visible(maze: MazeLike, a: CellsLike, b: CellsLike) -> Mask: ...
def visible(maze: MazeLike, a: CellsLike, b: CellsLike) -> bool | Mask:
    """Says whether the line between two cells' centres touches no wall's square, not even at a corner.

    The line never crosses a joined edge. One cell on either side is paired with every cell on the other.

    Returns:
        A bool for two cells, or else a bool array with one for each pair.

    Raises:
        MazeError: The grid is not square, a cell is outside it, or the counts differ.

    >>> visible([[0, 1], [0, 0]], (0, 0), [(1, 0), (1, 1)]).tolist()
    [True, False]
    """
    terrain = (parts := parts_of(maze)).terrain
    _require_squares(terrain.world, "visible")
    if terrain.world.doors:
        raise MazeError(
            "visible cannot tell whether a door is shut. Block those that are, and remove the doors with replace."
        )
    firsts, lasts = (as_cell_array(parts.frame.indices(cells, "cell"), terrain.shape, "cell") for cells in (a, b))
    answers = active.visible(terrain, *paired(firsts, lasts, ("viewer", "target")))
    return bool(answers[0]) if is_one_cell(a) and is_one_cell(b) else answers


def smooth(maze: MazeLike, route: Route) -> Ints:
    """Picks the cells of a route that are enough to walk it in straight lines. It is not the shortest such path.

    Each waypoint is visible from the last, or follows it on the route, and none can be dropped. With costs, a line
    replaces a part of the route only if the cost summed along it is no higher.

    Returns:
        A (k, 2) int32 array, with both ends and any stops of `via`.

    Raises:
        MazeError: The grid is not square or has wrapping, links or bars; or the route jumps, or is not on this maze.

    >>> smooth([[0] * 5] * 3, solve([[0] * 5] * 3)).tolist()
    [[0, 0], [2, 4]]
    """
    terrain = parts_of(maze).terrain
    if terrain.world is not PLAIN:
        _require_squares(terrain.world, "smooth")
        if rules := terrain.world.odd_joins():
            raise MazeError(Message(f"Straight lines would ignore this maze's {' and '.join(rules)}. ", _INSTEAD))
    if not isinstance(route, Route):
        raise MazeError(
            f"The route is of type {type(route).__name__}. Give a Route, as solve returns if it finds a path."
        )
    if route.cells.shape[1] != 2 or has_jumps(route) or _crosses_an_edge(route):
        raise MazeError(
            Message("The route jumps, wraps or has layers, so it cannot be walked in straight lines. ", _INSTEAD)
        )
    if isinstance(moves_used(route), Walker):
        raise MazeError(Message("Straight lines would ignore the puzzle's rules. ", _INSTEAD))
    parts: list[Ints] = []
    for leg in legs_of(route):
        if (waypoints := active.smooth(terrain, leg)) is None:
            raise MazeError("The route leaves this maze or crosses one of its walls. Solve it again on this maze.")
        parts.append(waypoints[1:] if parts else waypoints)
    return np.concatenate(parts) if len(parts) > 1 else parts[0]


def _crosses_an_edge(route: Route) -> bool:
    return bool((np.abs(np.diff(route.cells, axis=0)) > 1).any())


def _require_squares(world: World, name: str) -> None:
    if world.grid != "square":
        raise MazeError(f"{name} is for flat square grids, and this maze has a {world.grid} grid.")
