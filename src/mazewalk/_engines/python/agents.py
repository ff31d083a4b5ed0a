"""Many agents that never collide: the plain twin of kernel/agents, whose headers name the papers.

It leaves out what only makes the kernel quicker, such as the rule by which two agents pass in a corridor.
"""

import heapq
import time
from collections import deque
from collections.abc import Sequence
from random import Random
from typing import TypeAlias

from ..._model.graph import Graph
from ..._support import progress
from ..._support.types import Cell, Cells, Ints
from .breadth_first import spread

Walk: TypeAlias = list[Cell]  # an agent's cell at each time, until it has arrived for good
Fixed: TypeAlias = dict[int, Cell]  # the next cells of some agents

_LONGEST_PUSH = 200  # agents in a chain, each with a frame on Python's stack
_LARGEST_GROUP = 8


class PlainPlanning:
    def __init__(self, graph: Graph, starts: Cells, goals: Cells, seed: int) -> None:
        self.graph, self.starts, self.goals, self.random = graph, starts, goals, Random(seed)
        self.walks: list[Walk] = []
        self.steps: list[dict[Cell, int]] = []  # for each agent, from every cell that can reach its goal
        for goal in goals:
            self.steps.append(spread(lambda cell: [origin for origin, _, _ in graph.moves_into(cell)], [goal]))
            progress.report(len(self.steps))

    def options(self, agent: int, cell: Cell) -> list[Cell]:
        """Where it may be next, the closest to its goal first."""
        cells = [it for it in dict.fromkeys([cell, *self.graph.neighbours(cell)]) if it in self.steps[agent]]
        return sorted(cells, key=lambda it: self.steps[agent][it] + self.random.random())

    def find(self) -> bool:
        """LaCAM: a depth-first search over the cells of all agents, which makes one more successor at each visit."""
        first_order = sorted(range(len(self.starts)), key=lambda agent: -self.steps[agent][self.starts[agent]])
        orders, untried = {self.starts: first_order}, {self.starts: deque[Fixed]([{}])}
        parents: dict[Cells, Cells | None] = {self.starts: None}
        stack = [self.starts]
        while stack and (now := stack[-1]) != self.goals:
            progress.report(len(parents))
            if not untried[now]:
                stack.pop()
                continue
            fixed, order = untried[now].popleft(), orders[now]
            for agent in order[len(fixed) :][:1]:
                allowed = (cell for cell in self.options(agent, now[agent]) if _is_free(now, fixed, agent, cell))
                untried[now] += ({**fixed, agent: cell} for cell in allowed)
            if (after := self.step(now, order, fixed)) is None:
                continue
            if after not in parents:
                parents[after], untried[after] = now, deque([{}])
                orders[after] = sorted(order, key=lambda agent: after[agent] == self.goals[agent])
            stack.append(after)
        plan = stack[-1:]
        while plan and (parent := parents[plan[-1]]):
            plan.append(parent)
        self.walks = [_without_last_waits(walk) for walk in zip(*reversed(plan), strict=True)]
        return bool(plan)

    def step(self, now: Cells, order: list[int], fixed: Fixed) -> Cells | None:
        """PIBT: in order, each agent takes its best free cell, and pushes on whoever stands there."""
        standing, after = {cell: agent for agent, cell in enumerate(now)}, dict(fixed)
        taken = set(fixed.values())

        def move(agent: int, chain: int) -> bool:
            for cell in self.options(agent, now[agent]) if chain < _LONGEST_PUSH else ():
                other = standing.get(cell, agent)
                if cell not in taken and after.get(other) != now[agent]:
                    after[agent] = cell
                    taken.add(cell)
                    if other in after or move(other, chain + 1):
                        return True
            after[agent] = now[agent]
            return False

        if all(agent in after or move(agent, 0) for agent in order):
            return tuple(after[agent] for agent in range(len(now)))
        return None

    def improve(self, seconds: float) -> None:
        """Takes a few agents out, and puts them back one by one around the rest. That stays unless it costs more."""
        end, count = time.monotonic() + seconds, len(self.walks)
        while time.monotonic() < end:
            group = self.random.sample(range(count), self.random.randint(1, min(count, _LARGEST_GROUP)))
            walks = {agent: walk for agent, walk in enumerate(self.walks) if agent not in group}
            slack = sum(len(self.walks[agent]) - 1 - self.steps[agent][self.starts[agent]] for agent in group)
            for agent in group:
                deadline = self.steps[agent][self.starts[agent]] + slack
                if not (walk := self.quickest(agent, [*walks.values()], deadline)):
                    break
                walks[agent], slack = walk, deadline - (len(walk) - 1)
            else:
                self.walks = [walks[agent] for agent in range(count)]

    def quickest(self, agent: int, others: list[Walk], deadline: int) -> Walk:
        """A* over a cell and a time. Empty if it cannot arrive for good by the deadline."""
        goal, steps, parked = self.goals[agent], self.steps[agent], {walk[-1]: len(walk) - 1 for walk in others}
        origins = {(cell, at): walk[at - 1] for walk in others for at, cell in enumerate(walk)}
        earliest = max((at + 1 for cell, at in origins if cell == goal), default=0)
        ways, queue = {(self.starts[agent], 0): [self.starts[agent]]}, [(0, 0, 0, self.starts[agent])]
        while queue:
            _, _, at, cell = heapq.heappop(queue)
            if cell == goal and at >= earliest:
                return _without_last_waits(ways[cell, at])
            for to in self.options(agent, cell):
                node, arrival = (to, at + 1), max(at + 1 + steps[to], earliest)
                collides = node in origins or parked.get(to, at + 1) <= at or origins.get((cell, at + 1)) == to
                if arrival <= deadline and node not in ways and not collides:
                    ways[node] = [*ways[cell, at], to]
                    heapq.heappush(queue, (arrival, steps[to], at + 1, to))
        return []

    def arrivals(self) -> list[int]:
        return [len(walk) - 1 for walk in self.walks]

    def write(self, cells: Ints) -> None:
        for agent, walk in enumerate(self.walks):
            cells[: len(walk), agent], cells[len(walk) :, agent] = walk, walk[-1]


def _is_free(now: Cells, fixed: Fixed, agent: int, cell: Cell) -> bool:
    return not any(to == cell or (to, now[other]) == (now[agent], cell) for other, to in fixed.items())


def _without_last_waits(walk: Sequence[Cell]) -> Walk:
    return list(walk[: max((at + 2 for at, cell in enumerate(walk) if cell != walk[-1]), default=1)])
