"""Two engines behind one interface. They are given checked arguments, and give the same answers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, Protocol

from .._model.bitgrid import Region
from .._model.cell_sets import CellSet
from .._model.route import Route
from .._model.space import Space
from .._model.terrain import PathIndex, Terrain
from .._support import native as _native
from .._support.types import Algorithm, Array, Cell, Cells, Floats, Ints, Mask

if TYPE_CHECKING:
    from .._model.key_bound import KeyBound


class Flow(Protocol):
    """Each cell's next move towards its closest goal."""

    def advance(self, places: Array) -> Array | None:
        """For an array of signed integers, a new one of int64. None if a cell is outside the grid."""

    def mended(self, before: Terrain, after: Terrain, limit: float, costs: Floats) -> Flow | None:
        """The flow after a change of walls or costs, to which it corrects `costs`. None if a new search is quicker."""

    def route(self, start: Cell, cost: float) -> Route:
        """From a cell that was reached, at that cost."""

    def spread_marks(self, marks: Ints) -> None:
        """From the goals to the cells that lead to them. The others must hold -1."""


class Planning(Protocol):
    """A plan for many agents, which can be improved."""

    def improve(self, seconds: float) -> None:
        """If it is stopped, the plan is still whole."""

    def arrivals(self) -> list[int]:
        """For each agent, the time at which it arrives for good."""

    def write(self, cells: Ints) -> None:
        """Fills an array by time, agent and axis."""


class Engine(Protocol):
    """Ends are open cells, unless a method says otherwise."""

    MOST_STATES: int

    def route(
        self, terrain: Terrain, space: Space, starts: CellSet, goals: CellSet, fewest_turns: bool
    ) -> Route | None:
        """The cheapest path to the closest goal."""

    def array_route(self, walls: Array, start: Cell, goal: Cell) -> Route | None:
        """`route` with four moves on a contiguous uint8 array, for one query that needs no terrain."""

    def routes(self, terrain: Terrain, space: Space, starts: Cells, goals: Cells) -> list[Route | None]:
        """`route` for each start and the goal at the same index."""

    def stack_routes(self, walls: Array, costs: Floats | None, space: Space, ends: Ints) -> list[Route | None]:
        """A route through each maze of a contiguous uint8 stack. `ends` is (n, 2, 2), and every cost is finite."""

    def make_index(self, terrain: Terrain, space: Space) -> PathIndex | None:
        """An index that would speed up `route` and `routes`, if there is one."""

    def is_indexed(self, terrain: Terrain, space: Space) -> bool:
        """Whether the terrain has an index that this engine can use for these moves."""

    def step_map(self, terrain: Terrain, space: Space, starts: CellSet, limit: int | None, out: Ints) -> None:
        """Fills `out`, with -1 where not reached."""

    def small_step_maps(self, walls: Array, starts: Array, out: Array) -> bool:
        """Fills a float32 stack with each maze's steps by four moves, if it has a quicker way than `step_map`."""

    def cost_map(
        self, terrain: Terrain, space: Space, starts: CellSet, limit: float, out: Floats, backwards: bool = False
    ) -> None:
        """Fills `out`, with inf where not reached. With `backwards`, the costs are those to the starts."""

    def flow(self, terrain: Terrain, space: Space, goals: CellSet, limit: float, out: Floats) -> Flow:
        """Fills `out` with the cost from each cell to its closest goal."""

    def costs_at(self, terrain: Terrain, space: Space, ends: CellSet, targets: Cells, backwards: bool) -> Floats:
        """The cost from the closest end to each of one or more targets, or with `backwards` from each target."""

    def plan_together(self, terrain: Terrain, space: Space, starts: Cells, goals: Cells, seed: int) -> Planning | None:
        """For one or more agents, each with its own ends and able to reach its goal. The listener may stop it."""

    def visible(self, terrain: Terrain, firsts: Array, lasts: Array) -> Mask:
        """For each pair of cells on a square grid, which may be walls."""

    def smooth(self, terrain: Terrain, path: Ints) -> Ints | None:
        """The waypoints. None if a cell is outside the grid or on a wall."""

    def region(self, terrain: Terrain, space: Space, starts: CellSet) -> Region:
        """All that the starts can reach."""

    def walls_to_remove(
        self, terrain: Terrain, space: Space, starts: CellSet, goals: CellSet, keep_posts: bool
    ) -> Ints:
        """The fewest walls that open a way, in order from the start; none if no removal would. A goal may be a wall."""

    def puzzle_route(
        self, terrain: Terrain, space: Space, starts: CellSet, goals: CellSet, bound: KeyBound | None
    ) -> Route | None:
        """Only this and the next two honour `space.walker`. Beyond `MOST_STATES`, they raise OverflowError."""

    def puzzle_map(self, terrain: Terrain, space: Space, starts: CellSet, limit: float, out: Floats) -> None:
        """Fills `out` with the least cost of being in each cell, in any state."""

    def puzzle_through(self, terrain: Terrain, space: Space, starts: CellSet, goals: CellSet, out: Floats) -> None:
        """Fills `out` with the least cost of a whole route through each cell."""

    def carve(self, lattices: Array, algorithm: Algorithm, dice: Array) -> None:
        """Fills a contiguous uint8 stack of odd shapes with perfect mazes.

        Each has a row of random bytes: one a room for the backtracker, and else eight.
        """


def _chosen() -> Engine:
    if _native.in_use:
        from . import native

        return native
    from . import python

    return python


active = _chosen()


def engine() -> Literal["native", "python"]:
    """Says which engine runs the searches.

    Returns:
        `"native"` for the compiled kernel, or `"python"`.
    """
    return "native" if _native.in_use else "python"
