"""Random puzzles in random worlds, and each as an explicit graph of states that shares no code with mazewalk.

For a long run: python tests/puzzle_oracle.py 100000
"""

import math
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import pairwise, product
from unittest.mock import patch

import numpy as np
from random_worlds import random_cell, random_ends, random_world, steps_from, wraps_of
from scipy.sparse import csgraph, csr_array

import mazewalk as mw
from mazewalk._search import between_keys

ANGLES = {name: 45 * at for at, name in enumerate(["R", "UR", "U", "UL", "L", "DL", "D", "DR"])}


def random_puzzle(random, kind="any"):
    """The kinds "keys" and "large" have the rules that have a quicker way of their own."""

    def pick(*values):
        return values[random.integers(len(values))]

    def cells():
        return [random_cell(random, maze.shape) for _ in range(pick(1, 1, 1, 2))]

    if kind == "large":
        shape = pick((3, 70), (45, 4), (12, 14))
        costs = pick(None, None, random.integers(1, 4, shape), random.choice([0, 0.4, 2.5], shape))
        world = {"charge": pick("entry", "mean"), "spacing": pick(None, None, (0.5, 3))}
        maze = mw.Maze(random.random(shape) < pick(0, 0.1, 0.3), costs=costs, **world).replace(unblock=(0, 0))
        turns = {"turn_cost": pick(1, 2, 0.3, 9, 1000), "heading": pick(None, *ANGLES)}
        return maze, pick(mw.Walker(**turns), mw.Walker(pick(4, 8), break_walls=pick(1, 3)))
    only_keys = kind == "keys"
    is_directed, chance, rules = not only_keys and random.random() < 0.6, pick(0.3, 0.6), {}
    while True:
        maze, moves = random_world(random, (1, 2, 4, 5, 6, 7, 9) if is_directed or only_keys else (1, 2, 3, 4, 5))
        has_headings = maze.grid == "square" and not maze.links and not isinstance(moves, list)
        if (has_headings or not is_directed) and maze.walls.size < 90:
            break
    if only_keys or random.random() < chance:
        names = "abcde"[: pick(2, 3, 5) if only_keys else pick(1, 2, 3)]
        keys, doors = ({name: cells() for name in names if random.random() < 0.85} for _ in range(2))
        maze, rules["collect"] = maze.replace(keys=keys, doors=pick(doors, doors, None)), pick(False, True)
    if random.random() < chance / 2:
        maze = maze.replace(heights=random.integers(-2, 2, maze.shape) * 0.5)
        rules |= {"climb": pick(None, 0, 0.5, 1), "drop": pick(None, 0.5, 1)}
    if not only_keys and random.random() < chance:
        rules["break_walls"] = pick(1, 2, 5)
    choices = {"turn_cost": pick(1, 0.3, 3, 1000), "heading": pick(*ANGLES), "slide": True}
    choices["run"] = pick((1, 1), (1, 3), (2, 2), (2, 4), (2, None), (1, None), (3, 50))
    rules |= {name: value for name, value in choices.items() if is_directed and random.random() < chance}
    return maze, mw.Walker(moves, **rules)


class Oracle:
    """A state is a cell, the keys held, the last direction, the length of its run, and the walls broken."""

    def __init__(self, maze, walker, starts, goals):
        self.maze, self.walker, self.walls = maze, walker, maze.walls
        self.keys, self.doors, self.barred, self.heights = (
            maze.keys or {},
            maze.doors or {},
            maze.barred or {},
            maze.heights,
        )
        self.costs = np.where(self.walls, 1, 1 if maze.costs is None else maze.costs)
        moves = [*walker.moves] if isinstance(walker.moves, tuple) else walker.moves
        self.steps = {cell: list(steps_from(maze, moves, cell)) for cell in np.ndindex(maze.shape)}
        self.open_steps = cache(lambda *state: list(self.steps_allowed(*state)))
        self.states = [(cell, self.keys_at(cell), walker.heading, 0, 0) for cell in starts]
        self.firsts, numbers, self.edges = list(range(len(starts))), {it: at for at, it in enumerate(self.states)}, []
        for state in self.states:
            self.edges.append({})
            for after, cost in self.moves(state):
                if numbers.setdefault(after, len(self.states)) == len(self.states):
                    self.states.append(after)
                self.edges[-1][numbers[after]] = min(cost, self.edges[-1].get(numbers[after], math.inf))
        self.lasts = [at for at, state in enumerate(self.states) if state[0] in goals and self.may_end(state)]
        firsts = np.cumsum([0, *map(len, self.edges)])
        heads, costs = [it for each in self.edges for it in each], [it for each in self.edges for it in each.values()]
        self.graph = csr_array(
            (np.array(costs, float), np.array(heads, "i4"), firsts.astype("i4")), (len(self.states),) * 2
        )
        self.totals = csgraph.dijkstra(self.graph, indices=self.firsts, min_only=True)
        self.best = self.totals[self.lasts].min(initial=math.inf)

    def keys_at(self, cell):
        return frozenset(name for name, cells in self.keys.items() if cell in cells)

    def moved(self, cell, offset):
        axes = zip(cell, offset, self.maze.shape, wraps_of(self.maze), strict=True)
        to = tuple((at + by) % size if wrap else at + by for at, by, size, wrap in axes)
        return to if to in self.steps else None

    def is_shut(self, cell, held):
        return any(cell in cells and name not in held for name, cells in self.doors.items())

    def can_enter(self, cell, to, held, may_break):
        if to is None or self.is_shut(to, held) or (self.walls[to] and not may_break):
            return False
        rise, climb, drop = (
            0 if self.heights is None else self.heights[to] - self.heights[cell],
            self.walker.climb,
            self.walker.drop,
        )
        return (climb is None or rise <= climb) and (drop is None or -rise <= drop)

    def steps_allowed(self, cell, held, may_break):
        for offset, length, _, heading, may_pass in self.steps[cell]:
            if self.can_enter(cell, to := self.moved(cell, offset), held, may_break):
                parts = set(product(*({0, by} for by in offset))) - {tuple(offset), (0,) * len(cell)}
                passed = sum(self.walls[it] or self.is_shut(it, held) for it in (self.moved(cell, by) for by in parts))
                if passed <= may_pass and not any(
                    set(it) <= set(heading) and cell in self.barred[it] for it in self.barred
                ):
                    yield to, length, heading

    def is_sliding(self, state):
        cell, held, last, run, _ = state
        return self.walker.slide and run > 0 and last in [it[2] for it in self.open_steps(cell, held, False)]

    def may_end(self, state):
        has_keys = not self.walker.collect or len(state[1]) == len(self.keys)
        return has_keys and not self.is_sliding(state) and not 0 < state[3] < (self.walker.run or [0])[0]

    def moves(self, state):
        (cell, held, last, run, broken), walker = state, self.walker
        may_break, (least, most) = broken < walker.break_walls, walker.run or (1, None)

        def entering(to, length, fee, heading=None, count=0):
            rate = (self.costs[cell] + self.costs[to]) / 2 if self.maze.charge == "mean" else self.costs[to]
            return (to, held | self.keys_at(to), heading, count, broken + int(self.walls[to])), length * rate + fee

        for to, length, heading in self.open_steps(cell, held, may_break):
            if not (walker.turn_cost or walker.run or walker.slide):
                yield entering(to, length, 0)
                continue
            angle = 0 if last is None else abs((ANGLES[heading] - ANGLES[last] + 180) % 360 - 180)
            count = 1 if angle else run + 1
            breaks_run = walker.run and run and (angle == 180 or (angle and run < least) or count > (most or count))
            if not breaks_run and not (angle and self.is_sliding(state)):
                yield entering(to, length, walker.turn_cost * angle / 90, heading, count if most else min(count, least))
        for tail, head, *fee in self.maze.links or ():
            if tail == cell and self.can_enter(cell, head, held, may_break):
                yield entering(head, 0 if fee else min(self.maze.spacing or [1]), sum(fee))

    def by_cell(self, totals):
        least = np.full(self.maze.shape, math.inf)
        np.minimum.at(least, tuple(np.transpose([state[0] for state in self.states])), totals)
        return least

    def through(self):
        onward = csgraph.dijkstra(self.graph.T, indices=self.lasts, min_only=True) if self.lasts else math.inf
        return self.by_cell(self.totals + onward)

    def price(self, cells):
        """Its cost, or inf; and the index of its first bad move."""
        totals = {at: 0 for at in self.firsts if self.states[at][0] == cells[0]}
        for index, (_, to) in enumerate(pairwise(cells)):
            offers = [(head, totals[at] + cost) for at in totals for head, cost in self.edges[at].items()]
            totals = dict(sorted((it for it in offers if self.states[it[0]][0] == to), key=lambda it: -it[1]))
            if not totals:
                return math.inf, index
        return min((totals[at] for at in totals.keys() & set(self.lasts)), default=math.inf), len(cells) - 1


def compare(seed, kind="any"):
    """Returns whether the puzzle has a route."""
    maze, walker = random_puzzle(random := np.random.default_rng(seed), kind)
    starts, goals = random_ends(random, maze), random_ends(random, maze)
    oracle, route = Oracle(maze, walker, starts, goals), mw.solve(maze, starts, goals, moves=walker)
    assert (route is None) == (oracle.best == math.inf), seed
    if route:
        assert np.allclose([route.cost, oracle.price(list(route))[0]], oracle.best, 2e-9, 0), seed
        assert route.broken.tolist() == [list(cell) for cell in route if maze.walls[cell]], seed
    assert mw.check(maze, route, starts, goals, moves=walker), seed
    if kind != "any":
        return bool(route)
    truth = oracle.by_cell(oracle.totals)
    limit = np.median(truth[truth < math.inf]) * 1.0001 if seed % 3 == 0 else None
    expected = truth if limit is None else np.where(truth <= limit, truth, math.inf)
    assert np.allclose(mw.cost_map(maze, starts, moves=walker, limit=limit), expected, 1e-11, 0), seed
    best = oracle.best if route else 0
    assert np.allclose(mw.detour_map(maze, starts, goals, moves=walker), oracle.through() - best, 1e-9, 2e-9 * best), (
        seed
    )
    # A legal walk, which is then finished as if there were no rules.
    walk = [0]
    while oracle.edges[walk[-1]] and random.random() < 0.8:
        walk.append(int(random.choice(list(oracle.edges[walk[-1]]))))
    cells, bare = [oracle.states[at][0] for at in walk], maze.replace(doors=None)
    rest = None if maze.walls[cells[-1]] else mw.solve(bare, cells[-1], goals, moves=walker.moves)
    cells += list(rest or ())[1:]
    (cost, fault), verdict = oracle.price(cells), mw.check(maze, cells, starts, goals, moves=walker)
    assert verdict.legal == (cost < math.inf), seed
    assert math.isclose(verdict.extra, cost - best, abs_tol=3e-9 * cost) if verdict.legal else verdict.fault == fault, (
        seed
    )
    return bool(route)


def compare_keys(seed):
    """Small mazes would not be searched from key to key."""
    with patch.object(between_keys, "_CELLS_A_LEG", -math.inf):
        return compare(seed, "keys")


def _long_run(seed):
    return compare_keys(seed) if seed % 4 == 3 else compare(seed, ["any", "any", "large"][seed % 4])


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        found = list(pool.map(_long_run, range(int(sys.argv[1])), chunksize=100))
    print(f"{len(found):,} puzzles, {sum(found):,} with a route, none wrong")
