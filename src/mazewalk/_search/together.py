"""Many agents that never collide."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Real
from typing import Any

import numpy as np

from .._engines import Planning, active
from .._model.cells import as_cell_array, tuples
from .._model.maze import MazeLike, Parts, parts_of
from .._model.moves import MovesLike, as_space
from .._model.schedule import Schedule
from .._model.space import Space
from .._model.terrain import Terrain
from .._support import progress
from .._support.errors import MazeError, prefixing_errors
from .._support.memory import allocate
from .._support.messages import cure
from .._support.types import Cells, CellsLike
from .._support.wording import cell_text, count_text, number_text
from .ends import wall_error
from .query import whole_number

_SECONDS_A_ROUND = 0.25  # of improving, after which its progress is told


class Crowd:
    """The agents on a maze, checked; and the best plan for them so far."""

    def __init__(
        self, maze: MazeLike, starts: CellsLike, goals: CellsLike, moves: MovesLike, label: Callable[[int], str] = str
    ) -> None:
        """`label` names an agent in an error."""
        parts = parts_of(maze)
        self._terrain, self._space = parts.terrain, _space_for_agents(parts.terrain, moves)
        self.starts, self.goals = _ends(parts, starts, "start", label), _ends(parts, goals, "goal", label)
        if len(self.starts) != len(self.goals):
            counts = f"{count_text(len(self.starts), 'start')} and {count_text(len(self.goals), 'goal')}"
            raise MazeError(f"{counts}. Give one of each for every agent.")
        self.stranded: int | None = None  # the first agent that could not reach its goal even alone
        self.lower_bound = 0
        self._planning: Planning | None = None

    def find_plan(self, timeout: float, seed: int) -> bool:
        """Whether there is one."""
        if not self.starts:
            return True
        with _time_limit(timeout):
            for agent, (start, goal) in enumerate(zip(self.starts, self.goals, strict=True)):
                if (alone := active.route(self._terrain, self._space, (start,), (goal,), False)) is None:
                    self.stranded = agent
                    return False
                self.lower_bound += alone.steps
                progress.report(agent)
            self._planning = active.plan_together(self._terrain, self._space, self.starts, self.goals, seed)
        return self._planning is not None

    def improve(self, seconds: float) -> Iterator[int]:
        """Yields the cost now and then. However it is stopped, the plan is whole."""
        end = time.monotonic() + seconds
        while self._planning and (left := end - time.monotonic()) > 0:
            if (cost := sum(self._planning.arrivals())) == self.lower_bound:
                return
            yield cost
            self._planning.improve(min(left, _SECONDS_A_ROUND))

    def schedule(self) -> Schedule:
        arrivals = self._planning.arrivals() if self._planning else []
        cells = allocate((max(arrivals, default=0) + 1, len(arrivals), len(self._terrain.shape)), np.int32, "A plan")
        if self._planning:
            self._planning.write(cells)
        return Schedule(cells, arrivals, self.lower_bound)


def _space_for_agents(terrain: Terrain, moves: MovesLike) -> Space:
    space = as_space(moves, terrain)
    rule = "Agents move together in time steps, so every move must have length 1 and cost 1."
    if any(step.sides for step in space.steps):
        raise MazeError(f"{rule} Leave out the diagonals.")
    if terrain.costs is not None and not ((terrain.costs == 1) | terrain.walls).all():
        raise MazeError(f"{rule} Leave out the costs.")
    if any(link[2:] not in ((), (1,)) for link in terrain.world.links):
        raise MazeError(f"{rule} Leave out the costs of the links.")
    if not space.counts_steps:
        raise MazeError(f"{rule} " + cure("The cells have a size; to count steps instead, give {spacing}.", spacing=1))
    if terrain.inflation:
        raise MazeError(
            "Agents fill one cell each, so bodies could overlap. "
            "To keep such agents off the walls, give mw.Maze(maze.walls), with the grown walls."
        )
    return space


def _ends(maze: Parts, given: CellsLike, name: str, label: Callable[[int], str]) -> Cells:
    if isinstance(given, set | frozenset) and len(given) > 1:
        raise MazeError(f"The {name}s are a set, which has no order. Give a list, with one for each agent.")
    cells = tuples(as_cell_array(maze.frame.indices(given, name), maze.terrain.shape, name, numbered="Agent"))
    owners: dict[tuple[int, ...], int] = {}
    for agent, cell in enumerate(cells):
        if not maze.terrain.open_cells.is_open(cell):
            with prefixing_errors(f"Agent {label(agent)}: "):
                raise wall_error(maze, cell, name)
        if (owner := owners.setdefault(cell, agent)) != agent:
            agents = f"Agents {label(owner)} and {label(agent)}"
            raise MazeError(f"{agents} have the same {name}, {cell_text(cell)}. Give each its own.")
    return cells


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    end, outer = time.monotonic() + seconds, progress.listener.get()

    def look_at_the_clock(count: int) -> None:
        if outer:
            outer(count)
        if time.monotonic() >= end:
            raise TimeoutError(
                f"No plan was found in {number_text(seconds)} s, though there may be one. "
                "Give a longer timeout, another seed or fewer agents"
            )

    with progress.listening(look_at_the_clock):
        yield


def as_seconds(value: Any, name: str) -> float:
    if isinstance(value, bool) or not issubclass(type(value), Real) or not value >= 0:
        raise MazeError(f"{name} is {value!r:.60}. Give a number of seconds, 0 or more.")
    return float(min(value, 1e300))  # an int may be too large for a float


def solve_together(
    maze: MazeLike,
    starts: CellsLike,
    goals: CellsLike,
    *,
    moves: MovesLike = None,
    timeout: float = 10,
    improve: float = 0,
    seed: int = 0,
) -> Schedule | None:
    """Takes each agent from its start to the goal at the same index, so that no two collide.

    In a time step each agent moves or waits. No two share a cell or swap cells, but one may enter a cell that another
    is leaving. An agent stays on the map at its goal. The plan is good, but seldom the cheapest.

    Args:
        timeout: The most seconds to look for a first plan. It may be `inf`.
        improve: The seconds then spent on lowering its cost, on threads.
        seed: With `improve=0`, a seed gives the same plan every time.

    Returns:
        The plan, or None if no plan exists.

    Raises:
        MazeError: Two agents share a start or a goal, an end is outside the maze or on a wall, or the maze has costs,
            diagonals or a puzzle.
        TimeoutError: No plan was found in time. There may still be one.

    >>> solve_together([[0, 0, 0], [1, 0, 1]], [(0, 0), (0, 2)], [(0, 2), (0, 0)]).lower_bound
    4
    """
    timeout, improve = as_seconds(timeout, "timeout"), as_seconds(improve, "improve")
    seed = whole_number(seed, "seed", 0)
    crowd = Crowd(maze, starts, goals, moves)
    if not crowd.find_plan(timeout, seed):
        return None
    for _ in crowd.improve(improve):
        pass
    return crowd.schedule()
