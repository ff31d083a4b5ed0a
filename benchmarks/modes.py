"""Diagonals, costs, threads, turns and diagnosis."""

import math
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import nano_astar
import numpy as np
from skimage.graph import MCP_Geometric

import mazewalk as mw

from . import peers, workloads
from .measuring import check, finalists, mean, ms, race, table, times


def scenario(file: Path, count: int) -> tuple[np.ndarray, list[tuple[peers.Cell, peers.Cell]], np.ndarray]:
    """The walls, and rows taken evenly from the file: their ends and their published lengths."""
    rows = np.loadtxt(file, skiprows=1, usecols=(5, 4, 7, 6, 8))
    rows = rows[np.linspace(0, len(rows) - 1, min(count, len(rows)), dtype=int)]
    pairs = [((a, b), (c, d)) for a, b, c, d in rows[:, :4].astype(int).tolist()]
    return mw.load(file.with_suffix("")).walls.astype(np.uint8), pairs, rows[:, 4]


def eight(options: Namespace) -> None:
    if not options.movingai or not find_spec("semita"):
        print("\nEight moves: skipped. It needs --movingai, and Python 3.12 or later for semita.")
        return
    import semita

    leads: list[tuple[float, float]] = []

    def row(file: Path) -> list[str]:
        walls, pairs, lengths = scenario(file, options.queries)
        is_open, start = walls == 0, pairs[-1][0]

        def from_scratch() -> list[float]:
            maze = mw.Maze(walls)
            return [mw.solve(maze, *pair, moves=8).cost for pair in pairs]

        results = race(
            from_scratch,
            lambda: [semita.cheapest_path(is_open, *pair).cost for pair in pairs],
            lambda: [nano_astar.astar(walls, *pair)[1] for pair in pairs],
            rounds=3,
        )
        check(all(np.allclose(found, lengths, rtol=1e-5, atol=0.006) for _, found in results), file.name)
        (our_map, totals), (their_map, field) = race(
            partial(mw.cost_map, walls, start, moves=8), partial(semita.cheapest_paths_from, is_open, start)
        )
        check(np.allclose(totals, field.costs), f"the cost map of {file.name}")
        ours, *theirs = (seconds / len(pairs) for seconds, _ in results)
        leads.append((min(theirs) / ours, their_map / our_map))
        maps = ms(our_map), ms(their_map), times(leads[-1][1])
        return [file.name.split(".")[0], ms(ours), *map(ms, theirs), times(leads[-1][0]), *maps]

    def rows() -> Iterator[list[str]]:
        yield from map(row, sorted(options.movingai.glob("*.scen")))
        paths, maps = (f"**{mean(each)}**" for each in zip(*leads, strict=True))
        yield ["**Geometric mean**", "", "", "", paths, "", "", maps]

    heads = ["Map", "Path", "semita", "nano-astar", "Lead", "Cost map", "semita", "Lead"]
    table(f"Eight moves, {options.queries} queries a map, preparation counted, ms a query", heads, rows())


def costs(options: Namespace) -> None:
    size = options.size
    terrain = np.random.default_rng(options.seed).integers(1, 10, (size, size)).astype(np.float32)
    walls, ends = np.zeros((size, size), bool), ((0, 0), (size - 1, size - 1))
    names, searches = finalists(peers.for_a_path_with_costs(terrain), [ends])
    (ours, route), *results = race(
        lambda: mw.solve(mw.Maze(walls, costs=terrain), *ends), *(partial(search, *ends) for search in searches)
    )
    for _, cells in results:
        check(route.cost == terrain[tuple(np.transpose(cells[1:]))].sum(), "the cost")
    theirs, peer = min((seconds, name) for name, (seconds, _) in zip(names, results, strict=True))
    rows = [[ms(ours), peer, ms(theirs), times(theirs / ours)]]
    table(f"Costs 1 to 9, {size}², ms", ["mazewalk", "Fastest peer", "Its time", "Lead"], rows)


def rasters(options: Namespace) -> None:
    leads, start = [], (options.size // 2,) * 2

    def row(name: str) -> list[str]:
        terrain = workloads.raster(name, options.size, options.seed)
        walls, finder = np.zeros(terrain.shape, bool), MCP_Geometric(terrain)
        (ours, totals), (theirs, (expected, _)), (by_entry, _) = race(
            lambda: mw.cost_map(mw.Maze(walls, costs=terrain, charge="mean"), start, moves=8),
            partial(finder.find_costs, [start]),
            lambda: mw.cost_map(mw.Maze(walls, costs=terrain), start, moves=8),
            rounds=3,
        )
        check(np.allclose(totals, expected, rtol=1e-9), f"the cost map of {name}")
        leads.append(theirs / ours)
        return [name, ms(ours), ms(theirs), times(leads[-1]), ms(by_entry)]

    def rows() -> Iterator[list[str]]:
        yield from map(row, workloads.RASTERS)
        yield ["**Geometric mean**", "", "", f"**{mean(leads)}**", ""]

    heads = ["Costs", '`charge="mean"`', "scikit-image", "Lead", '`charge="entry"`']
    table(f"A cost map with eight moves, {options.size}², ms", heads, rows())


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
        for name in ("open", *workloads.WITH_WALLS):
            walls, start, goal = work = workloads.typical(name, options.size, options.seed)
            cut = walls.copy()
            cut[options.size * 3 // 4] = 1
            (turning, route), (diagnosing, why) = race(
                partial(mw.solve, *work, fewest_turns=True), partial(mw.diagnose, cut, start, goal)
            )
            plain, blocked = mw.solve(*work), mw.Maze(cut, start, goal)
            check(math.isclose(route.cost, plain.cost) and route.turns <= plain.turns, f"turns on {name}")
            check(not mw.solve(blocked) and mw.solve(blocked.replace(unblock=why.walls_to_remove)), name)
            yield [name, ms(turning), ms(diagnosing)]

    heads = ["Map", "Fewest turns", "diagnose, with a wall across"]
    table(f"Fewest turns and diagnosis, {options.size}², ms", heads, rows())
