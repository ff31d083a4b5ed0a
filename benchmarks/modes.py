"""Diagonals, costs, threads, turns and diagnosis."""

import math
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import nano_astar
import numpy as np
import pyastar2d

import mazewalk as mw

from . import workloads
from .measuring import best_time, check, mean, ms, race, table, times


def eight(options: Namespace) -> None:
    if not options.movingai:
        print("\nEight moves: skipped. Give --movingai, a folder of .map and .map.scen files.")
        return
    ratios = []

    def row(scenario: Path) -> list[str]:
        walls = mw.load(scenario.with_suffix("")).walls.astype(np.uint8)
        rows = np.loadtxt(scenario, skiprows=1, usecols=(5, 4, 7, 6, 8))
        rows = rows[np.linspace(0, len(rows) - 1, min(options.queries, len(rows)), dtype=int)]
        pairs = [((a, b), (c, d)) for a, b, c, d in rows[:, :4].astype(int).tolist()]

        def from_scratch() -> list[float]:
            maze = mw.Maze(walls)
            return [mw.solve(maze, start, goal, moves=8).cost for start, goal in pairs]

        ours, our_costs = best_time(from_scratch)
        theirs, their_costs = best_time(lambda: [nano_astar.astar(walls, *pair)[1] for pair in pairs])
        for found in (our_costs, their_costs):
            check(np.allclose(found, rows[:, 4], rtol=1e-5, atol=0.006), scenario.name)
        ratios.append(theirs / ours)
        return [scenario.name.split(".")[0], ms(ours / len(pairs)), ms(theirs / len(pairs)), times(ratios[-1])]

    title = f"Eight moves, {options.queries} queries a map, preparation counted, ms a query"
    table(title, ["Map", "mazewalk", "nano-astar", "Lead"], map(row, sorted(options.movingai.glob("*.scen"))))
    print(f"\n{mean(ratios)}")


def costs(options: Namespace) -> None:
    size = options.size
    terrain = np.random.default_rng(options.seed).integers(1, 10, (size, size)).astype(np.float32)
    walls, ends = np.zeros((size, size), bool), ((0, 0), (size - 1, size - 1))
    ours, route = best_time(lambda: mw.solve(mw.Maze(walls, costs=terrain), *ends), 2)
    theirs, cells = best_time(lambda: pyastar2d.astar_path(terrain, *ends), 2)
    check(route.cost == terrain[tuple(cells[1:].T)].sum(), "the cost")
    rows = [[ms(ours), ms(theirs), times(theirs / ours)]]
    table(f"Costs 1 to 9, {size}², ms", ["mazewalk", "pyastar2d", "Lead"], rows)


def threads(options: Namespace) -> None:
    def row(moves: int) -> list[object]:
        work = workloads.typical("scatter", 1024, options.seed)
        cells = np.argwhere(mw.step_map(work.walls, work.start) >= 0)
        starts, goals = np.random.default_rng(options.seed).choice(cells, (2, 4000 if moves == 4 else 400))
        jobs = (partial(mw.solve_many, work.walls, starts, goals, moves=moves, workers=count) for count in (1, 2))
        (one, alone), (two, shared) = race(*jobs, rounds=3)
        check(alone == shared and all(alone), "solve_many")
        return [moves, len(starts), ms(one), ms(two), times(one / two)]

    heads = ["Moves", "Queries", "One worker", "Two", "Gain"]
    table("solve_many on scatter, 1024², ms", heads, map(row, (4, 8)))


def extras(options: Namespace) -> None:
    def rows() -> Iterator[list[str]]:
        for name in workloads.TYPICAL:
            walls, start, goal = work = workloads.typical(name, options.size, options.seed)
            turning, route = best_time(lambda work=work: mw.solve(*work, fewest_turns=True))
            plain = mw.solve(*work)
            check(math.isclose(route.cost, plain.cost) and route.turns <= plain.turns, f"turns on {name}")
            cut = walls.copy()
            cut[options.size * 3 // 4] = 1
            blocked = mw.Maze(cut, start, goal)
            diagnosing, why = best_time(lambda cut=cut, work=work: mw.diagnose(cut, work.start, work.goal))
            check(not mw.solve(blocked) and mw.solve(blocked.replace(unblock=why.walls_to_remove)), name)
            yield [name, ms(turning), ms(diagnosing)]

    heads = ["Map", "Fewest turns", "diagnose, with a wall across"]
    table(f"Fewest turns and diagnosis, {options.size}², ms", heads, rows())
