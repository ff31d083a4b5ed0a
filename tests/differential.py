"""Holds the kernel to the Python engine on random mazes, in every combination of modes and worlds.

The tests run a few thousand seeds. For the long run: python tests/differential.py 1000000
"""

import math
import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import random_worlds
from helpers import check_route

import mazewalk as mw
from mazewalk._engines import native, python
from mazewalk._model.bitgrid import BitGrid
from mazewalk._model.cell_sets import as_cell_set
from mazewalk._model.cells import tuples
from mazewalk._model.maze import maze_of, parts_of
from mazewalk._model.moves import as_space
from mazewalk._model.nearest import closest_open, closest_open_plainly
from mazewalk._model.world import PLAIN

SIDES = [1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 16, 17, 23]
LONG_SIDES = [31, 32, 33, 55, 56, 57, 63, 64, 65, 130]
COSTS = [[1, 2, 3, 9], [0.1, 0.2, 0.3], [1, 1, 1, 1e12], [1e-6, 1, 5000], [2], [1, 1.001, 1.002]]


def random_walls(random):
    shape = [random.choice(LONG_SIDES if random.random() < 0.08 else SIDES) for _ in range(2)]
    if random.random() < 0.2:
        kind = random.choice(["perfect", "braid", "rooms"])
        return mw.generate(*shape, kind=kind, seed=random.integers(1 << 30), solvable=False).walls.copy()
    if random.random() < 0.1:  # bands of equal rows and columns
        walls = random.random(random.integers(1, 7, 2)) < 0.35
        return walls.repeat(random.choice([1, 2, 9, 20], len(walls)), 0).repeat(
            random.choice([1, 3, 16], walls.shape[1]), 1
        )
    if random.random() < 0.15:  # rooms and doors, some of them walled up
        walls = random.random(shape) < random.choice([0, 0.1, 0.3])
        walls[random.integers(2) :: 2, random.integers(2) :: 2] = True
        for axis in random.integers(2, size=random.integers(4)):  # a line twice may make a seam
            lines = np.arange(walls.shape[axis])
            walls = walls.take(np.sort([*lines, random.choice(lines)]), axis)
        return walls
    return random.random(shape) < random.choice([0, 0.03, 0.1, 0.2, 0.3, 0.4, 0.55])


def random_ends(random, walls):
    if random.random() < 0.05:  # a mask, which the kernel gets as bits if it is large
        mask = random.random(walls.shape) < random.choice([0.05, 0.4])
        mask[0, 0] |= not mask.any()
        walls[mask] = False
        return as_cell_set(mask, walls.shape, "end")
    ends = set()
    for _ in range(random.choice([1, 1, 1, 1, 2, 4])):
        cell = tuple(int(random.choice([0, size - 1, *random.integers(size, size=3)])) for size in walls.shape)
        if random.random() < 0.5 and not walls.all():  # an end that breaks no wall
            cell = tuple(random.choice(np.argwhere(~walls)).tolist())
        walls[cell] = False
        ends.add(cell)
    return tuple(sorted(ends))


def random_moves(random):
    if random.random() < 0.7:
        return int(random.choice([4, 4, 8]))
    diagonal_cost = random.choice([1, 1.01, 1.2, math.sqrt(2), 1.5, 1.99, 2])
    return mw.Moves(diagonal_cost, str(random.choice(["never", "one-wall", "always"])))


def filled(method, terrain, dtype, *arguments):
    out = np.empty(terrain.shape, dtype)
    method(terrain, *arguments, out)
    return out


def compare(seed):
    random = np.random.default_rng(seed)
    walls = random_walls(random)
    starts, goals, moves = random_ends(random, walls), random_ends(random, walls), random_moves(random)
    costs = random.choice(COSTS[random.integers(len(COSTS))], walls.shape) if random.random() < 0.35 else None
    maze, straight = mw.Maze(walls, costs=costs), bool(random.random() < 0.3)
    space = as_space(moves, parts_of(maze).terrain)
    limit = int(random.integers(12)) if random.random() < 0.3 else None
    engines, terrain = (native, python), parts_of(maze).terrain

    fast, plain = (engine.route(terrain, space, starts, goals, straight) for engine in engines)
    assert (fast is None) == (plain is None)
    if fast:
        for route in (fast, plain):
            check_route(maze, route, starts, goals, moves)
        assert math.isclose(fast.cost, plain.cost, rel_tol=1.01e-9 if straight else 1e-12)
        assert fast.cells[-1].tolist() == plain.cells[-1].tolist()
        assert np.array_equal(*(engine.smooth(terrain, fast.cells) for engine in engines))
        if straight:
            assert fast.turns == plain.turns
        elif moves == 4 and costs is None:
            assert fast == plain
    else:
        fast, plain = (engine.walls_to_remove(terrain, space, starts, goals, False) for engine in engines)
        assert np.array_equal(fast, plain)
        assert native.route(parts_of(maze.replace(unblock=fast)).terrain, space, starts, goals, False)

    fast, plain = (filled(engine.step_map, terrain, np.int32, space, starts, limit) for engine in engines)
    assert np.array_equal(fast, plain)
    if limit is None:
        region = native.region(terrain, space, starts)
        assert np.array_equal(region.as_grid(terrain.open_cells).unpack(), plain >= 0)
        assert region.size == (plain >= 0).sum()
    sparse = BitGrid.from_walls(random.random(walls.shape) > random.choice([0.002, 0.05, 0.5]))
    assert np.array_equal(*(each(sparse, PLAIN, goals) for each in (closest_open, closest_open_plainly)))
    if seed % 4 == 0:
        compare_flows(terrain, space, starts, goals, math.inf if limit is None else limit + 0.123, straight)
    if seed % 3 == 0:
        compare_pairs(random, maze, moves)
    if costs is not None or moves != 4:
        most = math.inf if limit is None else limit
        fast, plain = (filled(engine.cost_map, terrain, np.float64, space, starts, most) for engine in engines)
        assert np.allclose(fast, plain, rtol=1e-12, atol=0)


def compare_worlds(seed):
    random = np.random.default_rng(seed)
    maze, moves = random_worlds.random_world(random, (1, 2, 3, 5, 8, 9))
    if isinstance(moves, list) and random.random() < 0.1:  # more than fit in a machine word
        moves = [offset for offset in random.integers(-5, 6, (150, len(maze.shape))).tolist() if any(offset)]
    terrain, engines = parts_of(maze).terrain, (native, python)
    space, limit = as_space(moves, terrain), int(random.integers(6)) if random.random() < 0.3 else None
    starts, goals = (tuple(random_worlds.random_ends(random, maze)) for _ in range(2))

    straight = bool(random.random() < 0.4)
    fast, plain = (engine.route(terrain, space, starts, goals, straight) for engine in engines)
    assert (fast is None) == (plain is None)
    if fast:
        assert math.isclose(fast.cost, plain.cost, rel_tol=1.01e-9 if straight else 1e-12)
        assert mw.check(maze, fast, starts, goals, moves=moves)
        assert not straight or fast.turns == plain.turns
    else:
        assert np.array_equal(*(engine.walls_to_remove(terrain, space, starts, goals, False) for engine in engines))
    assert np.array_equal(*(filled(engine.step_map, terrain, np.int32, space, starts, limit) for engine in engines))
    most = math.inf if limit is None else limit + 0.123
    fast, plain = (filled(engine.cost_map, terrain, np.float64, space, starts, most) for engine in engines)
    assert np.allclose(fast, plain, rtol=1e-12, atol=0)
    compare_flows(terrain, space, starts, goals, most, bool(seed % 2))
    if seed % 3 == 0:
        compare_pairs(random, maze, moves)


def indexed(maze, moves):
    """As `prepare`, but also where the index does not pay."""
    parts = parts_of(maze)
    index = native.make_index(parts.terrain, as_space(moves, parts.terrain), needs_trial=False)
    return maze_of(parts._replace(terrain=parts.terrain.with_index(index))) if index else maze


def compare_pairs(random, maze, moves):
    """With an index, and in a stack."""
    terrain = parts_of(maze).terrain
    starts, goals = (tuples(cells) for cells in random.choice(np.argwhere(~maze.walls), (2, 3)))
    expected = python.routes(terrain, as_space(moves, terrain), starts, goals)
    answers = [mw.solve_many(indexed(maze, moves), starts, goals, moves=moves, workers=1)]
    if is_plain := terrain.world is PLAIN and not isinstance(moves, list):
        walls, costs = (None if it is None else np.stack([it] * 3) for it in (maze.walls, maze.costs))
        answers.append(mw.solve_many(walls, starts, goals, moves=moves, costs=costs, workers=1))
    for routes in answers:
        for fast, plain, start, goal in zip(routes, expected, starts, goals, strict=True):
            assert (fast is None) == (plain is None)
            if fast and is_plain:
                check_route(maze, fast, [start], [goal], moves)
                assert fast == plain or moves not in (4, None) or maze.costs is not None
            if fast:
                assert math.isclose(fast.cost, plain.cost, rel_tol=1e-12)
                assert is_plain or mw.check(maze, fast, start, goal, moves=moves)


def compare_flows(terrain, space, starts, goals, limit, backwards):
    engines = native, python
    fast, plain = (filled(engine.flow, terrain, np.float64, space, goals, limit) for engine in engines)
    assert np.allclose(fast, plain, rtol=1e-12, atol=0)
    fast, plain = (engine.costs_at(terrain, space, starts, tuple(goals), backwards) for engine in engines)
    assert np.allclose(fast, plain, rtol=1e-12, atol=0)


def differences(seeds):
    failed = []
    for seed in seeds:
        try:
            (compare if seed % 5 else compare_worlds)(seed)
        except Exception as error:
            failed.append(f"seed {seed}: {error!r}")
    return failed


if __name__ == "__main__":
    count = int(sys.argv[1])
    with ProcessPoolExecutor() as pool:
        shares = (range(first, min(first + 1000, count)) for first in range(0, count, 1000))
        found = [line for lines in pool.map(differences, shares) for line in lines]
    print(*found, f"{count:,} mazes, {len(found)} differences", sep="\n")
    sys.exit(bool(found))
