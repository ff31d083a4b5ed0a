"""What each tuned search gains over the one that would answer without it, and what an idle keyword costs."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import mazewalk as mw
from mazewalk import _kernel as kernel

from . import workloads
from .measuring import check, ms, race, table, times

Job = Callable[[], Any]


def _many(maze: mw.Maze, count: int, seed: int, moves: int | None = None) -> Job:
    pairs = np.random.default_rng(seed).choice(np.argwhere(~maze.walls), (2, count))
    reached = [bool(route) for route in mw.solve_many(maze, *pairs, moves=moves)]
    return partial(mw.solve_many, maze, *pairs[:, reached], moves=moves, workers=1)


def _jobs(size: int, seed: int) -> Iterator[tuple[str, str, Job]]:
    random = np.random.default_rng(seed)
    maps = {name: workloads.typical(name, size, seed) for name in ("open", *workloads.WITH_WALLS)}
    scatter, rooms = (mw.Maze(workloads.typical(name, 1024, seed).walls) for name in ("scatter", "rooms"))
    costs, start = random.integers(1, 10, scatter.shape), scatter.nearest_open((512, 512))
    yield "greedy walk", "A path, open", partial(mw.solve, *maps["open"])
    stack = np.array([mw.generate(31, 31, seed=number).walls for number in range(5000)])
    yield "bit-parallel", "A stack of perfect mazes", partial(mw.solve_many, stack, (1, 1), (29, 29), workers=1)
    yield "bit-parallel", "Their cost maps", partial(mw.cost_maps, stack, (1, 1), workers=1)
    for search, name in (("Hanan grid", "wide"), ("Hadlock", "scatter"), ("rooms", "perfect")):
        yield search, f"A path, {name}", partial(mw.solve, *maps[name])
        yield search, f"A step map, {name}", partial(mw.step_map, *maps[name][:2])
    yield (
        "Lee",
        "A path to three goals, scatter",
        partial(mw.solve, scatter, start, scatter.nearest_open([(0, 0), (0, 1023), (1023, 0)])),
    )
    yield "Lee", "A step map with 8 moves, scatter", partial(mw.step_map, scatter, start, moves=8)
    shut = scatter.nearest_open((1023, 0)), scatter.walls | (np.arange(1024) == 900)[:, None]
    yield "flood fill", "`nearest`, with a wall across", partial(mw.solve, shut[1], start, shut[0], nearest=True)
    yield "jump point", "Paths with 8 moves, rooms", _many(rooms, 50, seed, 8)
    yield "sweeps", "Paths with costs, scatter", _many(scatter.replace(costs=costs), 10, seed)
    yield "sweeps", "A cost map with 8 moves", partial(mw.cost_map, scatter.replace(costs=costs), start, moves=8)
    cube = mw.Maze(random.random((128,) * 3) < 0.45, grid="cube")
    yield "Hadlock in a cube", "Paths, 45% walls", _many(cube, 20, seed)
    yield (
        "Hadlock in a cube",
        "A step map, 45% walls",
        partial(mw.step_map, cube, mw.solve_many(*_many(cube, 20, seed).args)[0].cells[0]),
    )
    dear = mw.Maze(np.zeros(cube.shape), costs=random.uniform(1, 10, cube.shape), grid="cube")
    yield "dense Dijkstra", "A path with 26 moves and costs", partial(mw.solve, dear, moves=26)
    links = random.choice(np.argwhere(~scatter.walls), (16, 2)).tolist()
    for kind, keywords in (("hex", {"grid": "hex-odd-r"}), ("wrapped", {"wrap": "all"}), ("linked", {"links": links})):
        yield "sweeps", f"Paths with costs, {kind}", _many(mw.Maze(scatter.walls, costs=costs, **keywords), 20, seed)
    yield "bidirectional", "Paths with costs, 6 moves", _many(dear, 5, seed)
    ledges = scatter.replace(costs=costs, barred={"U": costs == 1})
    yield "bidirectional", "Paths with costs, ledges", _many(ledges, 20, seed)


def _agree(one: Any, other: Any) -> bool:
    values = ([getattr(it, "cost", it) for it in (each if type(each) is list else [each])] for each in (one, other))
    return np.allclose(*values, rtol=1e-9)


def gains(options: Namespace) -> None:
    def without(search: str, job: Job) -> tuple[Any, str]:
        kernel.switch_off([search])
        answer = job(), kernel.last_search()
        kernel.switch_off([])
        return answer

    def row(search: str, work: str, job: Job) -> list[str]:
        (ours, answer), (theirs, (other, instead)) = race(job, partial(without, search, job), rounds=5)
        check(_agree(answer, other), f"{search}, {work}")
        return [search, work, ms(ours), instead, ms(theirs), times(theirs / ours)]

    rows = (row(*job) for job in _jobs(options.size, options.seed))
    table("Tuned searches, ms", ["Search", "Work", "Its time", "Without it", "Its time", "Gain"], rows)


def narrow(options: Namespace) -> None:
    def without_avx2(job: Job) -> Any:
        kernel.set_portable(True)
        answer = job()
        kernel.set_portable(False)
        return answer

    def row(work: str, job: Job) -> list[str]:
        (wide, answer), (slower, other) = race(job, partial(without_avx2, job), rounds=5)
        check(_agree(answer, other), work)
        return [work, ms(wide), ms(slower), times(slower / wide)]

    def jobs() -> Iterator[tuple[str, Job]]:
        scatter = mw.Maze(workloads.typical("scatter", 1024, options.seed).walls)
        reals, start = workloads.raster("noise", 1024, options.seed), scatter.nearest_open((512, 512))
        yield "Paths, 8 moves", _many(scatter, 20, options.seed, 8)
        for name, costs in (("whole", reals.astype(int)), ("float", reals)):
            for moves in (4, 8):
                yield (
                    f"Paths, {name} costs, {moves} moves",
                    _many(scatter.replace(costs=costs), 20, options.seed, moves),
                )
        terrain = mw.Maze(reals < 0, costs=reals, charge="mean")
        yield 'A cost map, 8 moves, `charge="mean"`', partial(mw.cost_map, terrain, start, moves=8)
        yield "A flow field, 8 moves", lambda: mw.flow_field(terrain, start, moves=8).costs
        cube = mw.Maze(np.zeros((96,) * 3), costs=reals.ravel()[: 96**3].reshape((96,) * 3), grid="cube")
        yield "A path, costs, 26 moves", partial(mw.solve, cube, moves=26)
        yield "A step map, 4 moves", partial(mw.step_map, scatter, start)
        stack = mw.generate_many(5000, 31, 31, seed=options.seed)
        yield "A stack of small mazes", partial(mw.solve_many, stack, (1, 1), (29, 29), workers=1)

    if kernel.uses_vectors():
        table("With AVX2 switched off, ms", ["Work", "AVX2", "SSE", "Ratio"], (row(*job) for job in jobs()))


def keywords(options: Namespace) -> None:
    def rows() -> Iterator[list[str]]:
        for name in workloads.WITH_WALLS:
            walls, start, goal = workloads.typical(name, options.size, options.seed)
            idle = [{}, {"spacing": (2, 2)}, {"charge": "mean"}, {"costs": np.full(walls.shape, 2)}]
            results = race(*(partial(mw.solve, mw.Maze(walls, start, goal, **it)) for it in idle))
            check(len({route.steps for _, route in results}) == 1, f"keywords on {name}")
            yield [name, *(ms(seconds) for seconds, _ in results)]

    heads = ["Map", "Plain", "`spacing=(2, 2)`", '`charge="mean"`', "Every cost 2"]
    table(f"Keywords that change no path, {options.size}², ms", heads, rows())
