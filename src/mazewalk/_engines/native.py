"""The engine over the compiled kernel."""

from collections.abc import Sequence
from itertools import accumulate
from struct import iter_unpack

from .._kernel import Searcher, array_path
from .._kernel import carve as _carve
from .._support.progress import listener
from .._support.types import Array, Cell, Cells, Floats, Ints
from .._values.bitgrid import Region
from .._values.maze import Maze
from .._values.moves import Rules
from .._values.route import Route

_BYTES_A_CELL = 8


def _searcher(maze: Maze) -> Searcher:
    searcher: Searcher | None = maze._cache.get("searcher")
    if searcher is None:
        (rows, cols), tiles = maze._grid
        searcher = maze._cache["searcher"] = Searcher(tiles, rows, cols, maze._costs)
    return searcher


def route(maze: Maze, starts: Cells, goals: Cells, rules: Rules, fewest_turns: bool) -> Route | None:
    found = _searcher(maze).path(starts, goals, rules, fewest_turns, listener.get())
    return None if found is None else Route(*found)


def array_route(walls: Array, start: Cell, goal: Cell) -> Route | None:
    cells = array_path(walls, start, goal, listener.get())
    return None if cells is None else Route(cells, len(cells) / _BYTES_A_CELL - 1)


def routes(maze: Maze, starts: Cells, goals: Cells, rules: Rules) -> list[Route | None]:
    cells, lengths, costs = _searcher(maze).paths(starts, goals, rules, listener.get())
    return [
        Route(cells[_BYTES_A_CELL * (end - length) : _BYTES_A_CELL * end], cost) if length else None
        for length, end, cost in zip(lengths, accumulate(lengths), costs, strict=True)
    ]


def step_map(maze: Maze, starts: Cells, rules: Rules, limit: int | None, out: Ints) -> None:
    _searcher(maze).step_map(starts, rules, limit, out, listener.get())


def cost_map(maze: Maze, starts: Cells, rules: Rules, limit: float, out: Floats) -> None:
    _searcher(maze).cost_map(starts, rules, limit, out, listener.get())


def region(maze: Maze, starts: Cells, rules: Rules) -> Region:
    return Region(*_searcher(maze).region(starts, rules.squeezes, listener.get()))


def walls_to_remove(maze: Maze, starts: Cells, goals: Cells, rules: Rules, keep_posts: bool) -> Sequence[Cell]:
    walls = _searcher(maze).breach(starts, goals, rules.squeezes, keep_posts, listener.get())
    return list(iter_unpack("ii", walls))


def carve(walls: Array, dice: bytes) -> None:
    _carve(walls, dice, listener.get())
