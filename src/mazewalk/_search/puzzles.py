"""The searches of a puzzle, and their limit."""

from collections.abc import Iterator
from contextlib import contextmanager

from .._engines import active
from .._model.cell_sets import CellSet
from .._model.route import Route, of_a_puzzle
from .._model.space import Space
from .._model.terrain import Terrain
from .._support.errors import MazeError
from . import between_keys


@contextmanager
def within_the_limit() -> Iterator[None]:
    try:
        yield
    except OverflowError:
        raise MazeError(
            f"The puzzle has over {active.MOST_STATES:,} states to search, which is the limit. "
            "Use a smaller maze, fewer keys or walls to break, or fewer rules at once."
        ) from None


def puzzle_route(terrain: Terrain, space: Space, starts: CellSet, goals: CellSet) -> Route | None:
    with within_the_limit():
        if between_keys.suits(terrain, space, starts):
            route = between_keys.BetweenKeys(terrain, space, starts, goals).route()
        else:
            route = active.puzzle_route(terrain, space, starts, goals, None)
    return route and of_a_puzzle(route, space.walker, terrain.open_cells.are_open(route.cells))
