"""A plan for many agents."""

import operator

import numpy as np

from .._support.errors import MazeError
from .._support.types import Ints
from .._support.wording import count_text
from .arrays import read_only


class Schedule:
    """Where each agent is at each time. No two share a cell or swap cells. It compares by value.

    Schedules come from `solve_together`; the constructor is not public.
    """

    __slots__ = ("_arrivals", "_cells", "_lower_bound")

    def __init__(self, _cells: Ints, _arrivals: list[int], _lower_bound: int, /) -> None:
        self._cells, self._arrivals, self._lower_bound = read_only(_cells), _arrivals, _lower_bound

    @property
    def cells(self) -> Ints:
        """A read-only int32 array by time, agent and axis. It begins with the starts, and ends with the goals."""
        return self._cells.view()

    @property
    def cost(self) -> int:
        """The sum, over the agents, of the time at which each arrives for good."""
        return sum(self._arrivals)

    @property
    def lower_bound(self) -> int:
        """The sum of the steps that each agent would need alone. No plan costs less."""
        return self._lower_bound

    def route(self, agent: int) -> Ints:
        """One agent's cell at each time until it arrives for good, as rows of a read-only array. A wait repeats a cell.

        Raises:
            MazeError: There is no such agent.
        """
        count = len(self._arrivals)
        if not hasattr(agent, "__index__") or not -count <= operator.index(agent) < count:
            raise MazeError(f"There is no agent {agent!r:.60}. The plan has {count_text(count, 'agent')}, from 0.")
        return self._cells[: self._arrivals[agent] + 1, operator.index(agent)]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Schedule):
            return NotImplemented
        return self._lower_bound == other._lower_bound and np.array_equal(self._cells, other._cells)

    def __hash__(self) -> int:
        return hash(self._cells.tobytes())

    def __reduce__(self) -> tuple[object, ...]:
        return Schedule, (self._cells, self._arrivals, self._lower_bound)

    def __repr__(self) -> str:
        times, agents, _ = self._cells.shape
        size = f"{count_text(agents, 'agent')}, {count_text(times - 1, 'time step')}"
        return f"<Schedule of {size}, cost {self.cost}, lower bound {self._lower_bound}>"
