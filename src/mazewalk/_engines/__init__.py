"""Two engines behind one interface. They are given checked arguments, and give the same answers."""

from collections.abc import Sequence
from typing import Literal, Protocol

from .._support import native as _native
from .._support.types import Array, Cell, Cells, Floats, Ints
from .._values.bitgrid import Region
from .._values.maze import Maze
from .._values.moves import Rules
from .._values.route import Route


class Engine(Protocol):
    """Ends are open cells, in row order, unless a method says otherwise."""

    def route(self, maze: Maze, starts: Cells, goals: Cells, rules: Rules, fewest_turns: bool) -> Route | None:
        """The cheapest path to the closest goal."""

    def array_route(self, walls: Array, start: Cell, goal: Cell) -> Route | None:
        """`route` with four moves on a contiguous uint8 array, for one query that does not need a Maze."""

    def routes(self, maze: Maze, starts: Cells, goals: Cells, rules: Rules) -> list[Route | None]:
        """`route` for each start and the goal at the same index."""

    def step_map(self, maze: Maze, starts: Cells, rules: Rules, limit: int | None, out: Ints) -> None:
        """Fills `out`, with -1 where not reached."""

    def cost_map(self, maze: Maze, starts: Cells, rules: Rules, limit: float, out: Floats) -> None:
        """Fills `out`, with inf where not reached."""

    def region(self, maze: Maze, starts: Cells, rules: Rules) -> Region:
        """All that the starts can reach."""

    def walls_to_remove(
        self, maze: Maze, starts: Cells, goals: Cells, rules: Rules, keep_posts: bool
    ) -> Sequence[Cell]:
        """The fewest walls that open a way, in order from the start. A goal may be a wall."""

    def carve(self, walls: Array, dice: bytes) -> None:
        """Carves a depth-first maze in a uint8 array of ones, of odd shape, with one die a room."""


def _chosen() -> Engine:
    if _native.in_use:
        from . import native

        return native
    from . import python

    return python


active = _chosen()


def engine() -> Literal["native", "python"]:
    """Which engine runs the searches."""
    return "native" if _native.in_use else "python"
