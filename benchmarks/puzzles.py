"""Puzzles, beside SciPy's Dijkstra on a graph of all their states that is built beforehand."""

import math
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from string import ascii_lowercase

import numpy as np
from scipy.sparse import csgraph, csr_array

import mazewalk as mw

from .measuring import check, ms, race, table, times

_SIZE = 1000
_MOVES = ((-1, 0), (0, -1), (1, 0), (0, 1))
_NONE = -1  # for a move that is not allowed


def _all_states(maze: mw.Maze, walker: mw.Walker) -> tuple[csr_array, list[int], np.ndarray]:
    """The graph, its sources and its goals. A state is a cell in a layer, and walls have none unless they can break."""
    walls, (least, most) = maze.walls, walker.run or (0, 0)
    is_used = ~walls | bool(walker.break_walls)
    cells, count = np.argwhere(is_used), int(is_used.sum())
    numbers = np.pad(np.where(is_used, np.cumsum(is_used).reshape(walls.shape) - 1, _NONE), 1, constant_values=_NONE)
    nexts = np.column_stack([numbers[*(cells + 1 + move).T] for move in _MOVES])
    prices, is_wall = np.ones(count) if maze.costs is None else maze.costs[is_used], walls[is_used]
    keys, doors = np.zeros((2, count), int)
    for bit, name in enumerate(maze.keys or ()):
        keys[numbers[*np.add(maze.keys[name], 1).T]] = 1 << bit
        doors[[numbers[*np.add(cell, 1)] for cell in maze.doors.get(name, ())]] = 1 << bit
    layers = 4 * most or 4 * bool(walker.turn_cost) or (walker.break_walls + 1) << len(maze.keys or ())

    def moves_from(layer: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        heading, run, turns = layer % 4, layer // 4 + 1, np.array([0, 1, 2, 1])[(np.arange(4) - layer) % 4]
        if walker.run:
            after = np.where((turns == 1) & (run >= least), np.arange(4), _NONE)
            after[heading] = layer + 4 if run < most else _NONE
        elif walker.turn_cost:
            after = np.arange(4)
        else:
            after = np.where(doors[nexts] & ~layer, _NONE, (layer | keys[nexts]) + is_wall[nexts])
        is_allowed = (nexts != _NONE) & (after != _NONE) & (after < layers)
        heads, costs = (after * count + nexts).astype(np.int32), prices[nexts] + turns * walker.turn_cost
        return is_allowed.sum(axis=1), heads[is_allowed], costs[is_allowed]

    degrees, heads, costs = map(np.concatenate, zip(*map(moves_from, range(layers)), strict=True))
    start, goal = (numbers[*np.add(ends[0], 1)] for ends in (maze.starts, maze.goals))
    # One more state is the start, from which the first move is free.
    first_moves = [move for move in range(4) if nexts[start, move] != _NONE] if most or walker.turn_cost else []
    seconds = np.array([move * count + nexts[start, move] for move in first_moves] or [start], np.int32)
    fees = [prices[nexts[start, move]] for move in first_moves] or [0]
    firsts = np.concatenate([[0], np.cumsum(np.append(degrees, len(seconds)))]).astype(np.int32)
    graph = csr_array((np.append(costs, fees), np.append(heads, seconds), firsts), (layers * count + 1,) * 2)
    return graph, [layers * count], np.arange(4 * max(least - 1, 0), layers) * count + goal


def with_keys(maze: mw.Maze, count: int, seed: int, doors: int) -> mw.Maze:
    """Keys in dead ends, and doors anywhere on the way to the goal or to a later key. So it can be solved."""
    random, floor = np.random.default_rng(seed), mw.step_map(maze) > 0
    ways_on = sum(np.roll(np.pad(floor, 1), move, (0, 1))[1:-1, 1:-1].astype(int) for move in _MOVES)
    cells = [tuple(cell) for cell in random.choice(np.argwhere(floor & (ways_on == 1)), count + 1, False).tolist()]
    cells = [cell for cell in cells if cell not in maze.goals][:count]
    ways, locks, free = [list(mw.solve(maze, goal=cell)) for cell in (*cells, *maze.goals)], {}, set()
    for at, name in enumerate(ascii_lowercase[:count]):
        free |= {*ways[at], *cells, *maze.goals}
        choices = sorted({cell for way in ways[at + 1 :] for cell in way} - free - {it[0] for it in locks.values()})
        locks |= {name: [choices[random.integers(len(choices))]]} if at < doors and choices else {}
    return maze.replace(keys={name: [cell] for name, cell in zip(ascii_lowercase, cells, strict=False)}, doors=locks)


def _cases(seed: int) -> Iterator[tuple[str, str, mw.Maze, mw.Walker]]:
    costs = np.random.default_rng(seed).integers(1, 10, (_SIZE, _SIZE))
    yield (
        "Runs of 4 to 10",
        "costs 1 to 9",
        mw.Maze(costs == 0, (0, 0), (_SIZE - 1,) * 2, costs),
        mw.Walker(run=(4, 10)),
    )
    for kind in ("scatter", "rooms", "braid"):
        maze = mw.generate(_SIZE, _SIZE, kind=kind, seed=seed)
        yield "A turn costs 1,000", kind, maze, mw.Walker(turn_cost=1000)
        yield "10 breakable walls", kind, maze, mw.Walker(break_walls=10)
    for kind in ("scatter", "perfect"):
        yield "6 keys", kind, with_keys(mw.generate(_SIZE, _SIZE, kind=kind, seed=seed), 6, seed, 6), mw.Walker()


def puzzles(options: Namespace) -> None:
    def row(rule: str, kind: str, maze: mw.Maze, walker: mw.Walker) -> list[str]:
        graph, sources, goals = _all_states(maze, walker)
        (ours, route), (theirs, totals) = race(
            lambda: mw.solve(maze.replace(costs=maze.costs), moves=walker),
            partial(csgraph.dijkstra, graph, indices=sources, min_only=True),
            rounds=3,
        )
        check(math.isclose(route.cost, totals[goals].min()), f"{rule} on {kind}")
        return [rule, kind, f"{graph.shape[0] / 1e6:.1f}", ms(ours), ms(theirs), times(theirs / ours)]

    heads = ["Rule", "Map", "Million states", "mazewalk", "SciPy", "Lead"]
    table(f"Puzzles, {_SIZE}², ms", heads, (row(*case) for case in _cases(options.seed)))

    def collecting(doors: int) -> list[str]:
        mazes = [
            with_keys(mw.generate(81, 81, seed=seed), 26, seed, doors)
            for seed in range(options.seed, options.seed + 20)
        ]
        results = race(*(partial(mw.solve, maze, moves=mw.Walker(collect=True)) for maze in mazes), rounds=1)
        for maze, (_, route) in zip(mazes, results, strict=True):
            check(all(cells[0] in set(route) for cells in maze.keys.values()), "every key")
            # With no doors, the route passes twice all that leads to a key, but the way to the goal.
            ways = {
                cell
                for cells in (*maze.keys.values(), maze.goals)
                for cell in mw.solve(maze.replace(doors=None), goal=cells)
            }
            least = 2 * (len(ways) - 1) - mw.solve(maze.replace(doors=None)).steps
            check(route.steps >= least if doors else route.steps == least, "the route's length")
        seconds = [seconds for seconds, _ in results]
        return [f"up to {doors}" if doors else "0", ms(float(np.median(seconds))), ms(max(seconds))]

    table(
        "Collecting 26 keys in 20 perfect mazes of 81², ms", ["Doors", "Median", "Longest"], map(collecting, (0, 8, 26))
    )
