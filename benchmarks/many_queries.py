"""Stacks of small mazes, and prepared mazes."""

import math
import pickle
from argparse import Namespace
from collections.abc import Iterator
from functools import partial

import numpy as np
import pyastar2d

import mazewalk as mw

from . import peers, workloads
from .measuring import check, mean, ms, race, table, timed, times
from .modes import scenario

_MAZES, _DISTINCT_MAZES, _QUERIES = 100_000, 10_000, 1000


def stacks(options: Namespace) -> None:
    def row(kind: str, has_costs: bool) -> list[str]:
        seeds = range(options.seed * _DISTINCT_MAZES, (options.seed + 1) * _DISTINCT_MAZES)
        mazes = [mw.generate(31, 31, kind=kind, seed=seed) for seed in seeds] * (_MAZES // _DISTINCT_MAZES)
        walls = np.array([maze.walls for maze in mazes])
        starts, goals = [maze.starts[0] for maze in mazes], [maze.goals[0] for maze in mazes]
        costs = np.random.default_rng(options.seed).integers(1, 10, walls.shape, np.uint8) if has_costs else None
        weights = peers.weights(walls) * (costs if has_costs else 1)
        solve = partial(mw.solve_many, walls, np.array(starts), np.array(goals), costs=costs, workers=1)
        (ours, routes), (with_cells, _), (theirs, paths) = race(
            solve,
            lambda: [route.cells for route in solve()],
            lambda: list(map(pyastar2d.astar_path, weights, starts, goals)),
            rounds=3,
        )
        expected = [weight[tuple(path[1:].T)].sum() for weight, path in zip(weights, paths, strict=True)]
        check([route.cost for route in routes] == expected, f"the stack of {kind} mazes")
        name = kind + ", costs 1 to 9" * has_costs
        return [name, ms(ours), ms(theirs), times(theirs / ours), ms(with_cells), times(theirs / with_cells)]

    rows = (row(kind, has_costs) for has_costs in (False, True) for kind in ("perfect", "scatter"))
    heads = ["Mazes", "`solve_many`", "pyastar2d", "Lead", "With every `cells` read", "Lead"]
    table(f"{_MAZES:,} mazes of 31×31, ms", heads, rows)


def prepared(options: Namespace) -> None:
    gains: list[tuple[float, float]] = []

    def row(name: str, maze: mw.Maze, pairs: list[tuple[peers.Cell, ...]]) -> list[str]:
        making, indexed = timed(partial(mw.prepare, maze, moves=8))
        starts, goals = np.transpose(pairs, (1, 0, 2))
        if indexed is maze:
            gains.append((1, 1))
            return [name, "", "no index", times(1), times(1), ms(making), "", ""]
        both = maze, indexed
        results = race(
            *(partial(mw.solve_many, it, starts, goals, moves=8, workers=1) for it in both),
            *(lambda it=it: [mw.solve(it, *pair, moves=8) for pair in pairs] for it in both),
            rounds=5,
        )
        costs = [[route.cost for route in routes] for _, routes in results]
        check(all(np.allclose(each, costs[0], rtol=1e-9) for each in costs), f"prepare on {name}")
        before, after, one_before, one_after = (seconds / len(pairs) for seconds, _ in results)
        gains.append((before / after, one_before / one_after))
        size = (len(pickle.dumps(indexed)) - len(pickle.dumps(maze))) / math.prod(maze.shape)
        pays = f"{making / (before - after):,.0f}" if before > after else "never"
        return [name, ms(before), ms(after), *map(times, gains[-1]), ms(making), f"{size:.0f}", pays]

    def rows() -> Iterator[list[str]]:
        for file in sorted(options.movingai.glob("*.scen")) if options.movingai else ():
            walls, pairs, _ = scenario(file, _QUERIES)
            yield row(file.name.split(".")[0], mw.Maze(walls), pairs)
        if gains:
            yield ["**Geometric mean**", "", "", *(f"**{mean(each)}**" for each in zip(*gains, strict=True)), *[""] * 3]
        for name in workloads.RASTERS:
            costs = workloads.raster(name, 512, options.seed)
            pairs = workloads.random_pairs(workloads.typical("open", 512, options.seed), _QUERIES, options.seed)
            yield row(f"{name}, 512²", mw.Maze(costs == 0, costs=costs), pairs)

    heads = ["Map", "As it is", "Prepared", "Gain", "By `solve`", "`prepare`", "Bytes a cell", "Pays after"]
    table(f"{_QUERIES:,} queries with eight moves, ms a query", heads, rows())
