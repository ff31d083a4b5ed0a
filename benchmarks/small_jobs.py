"""Jobs so small that the overheads decide."""

import os
import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pyastar2d
from pathfinding.core.grid import Grid
from pathfinding.finder.breadth_first import BreadthFirstFinder

import mazewalk as mw
from mazewalk._engines import python as python_engine

from . import peers, workloads
from .measuring import check, ms, race, table, thousand, times

Row = tuple[str, float, str, float]


def _many_small_mazes(seed: int) -> Iterator[Row]:
    for kind in ("perfect", "scatter"):
        mazes = [mw.generate(31, 31, kind=kind, seed=2000 * seed + number) for number in range(2000)]
        jobs = [(maze.walls.astype("uint8"), maze.starts[0], maze.goals[0]) for maze in mazes]
        (ours, lengths), (theirs, expected) = race(
            lambda jobs=jobs: [len(mw.solve(*job).cells) for job in jobs],
            lambda jobs=jobs: [len(pyastar2d.astar_path(peers.weights(walls), *ends)) for walls, *ends in jobs],
            rounds=25,
        )
        check(lengths == expected, "small mazes")
        yield f"2,000 {kind} mazes of 31×31", ours, "pyastar2d", theirs


def _short_query(seed: int) -> Iterator[Row]:
    queries = [workloads.short_query(size, seed) for size in (8192, 256)]
    for moves in (4, 8):
        (large, far), (small, near) = race(*(thousand(partial(mw.solve, *it, moves=moves)) for it in queries))
        check(far[-1].steps == near[-1].steps == (20 if moves == 4 else 12), "the short query")
        yield f"1,000 short queries on 8192², {moves} moves", large, "the same on 256²", small


def _after_replace(size: int, seed: int) -> Iterator[Row]:
    plain, start, goal = workloads.short_query(size, seed)
    costs = np.random.default_rng(seed).integers(1, 10, plain.shape)
    for mode, maze, moves in (("8 moves", plain, 8), ("costs", plain.replace(costs=costs), 4)):
        query = partial(mw.solve, start=start, goal=goal, moves=moves)
        (usual, routes), *results = race(
            thousand(partial(query, maze)),
            thousand(lambda maze=maze, query=query: query(maze.replace(start=start))),
            thousand(lambda maze=maze, query=query: query(maze.replace(block=(0, 0)))),
        )
        for change, (seconds, others) in zip(("start", "block"), results, strict=True):
            check(others == routes, f"replace({change}=)")
            yield (
                f"1,000 × `replace({change}=)` and a short query on {size}², {mode}",
                seconds,
                "the query alone",
                usual,
            )


def _no_path(size: int, seed: int) -> Iterator[Row]:
    walls, start, goal = workloads.hostile("sealed goal", size, seed)
    (again, routes), (first, _) = race(
        thousand(partial(mw.solve, mw.Maze(walls), start, goal)), partial(mw.solve, walls, start, goal)
    )
    check(not any(routes), "no path")
    yield f"No path on {size}², asked again", again / 1000, "a new search", first


def _whole_process() -> Iterator[Row]:
    def run(*words: object) -> str:
        return subprocess.run(list(map(str, words)), capture_output=True, text=True, check=True).stdout

    command = Path(sys.executable).with_name("mazewalk.exe" if os.name == "nt" else "mazewalk")
    (ours, said), (theirs, _) = race(
        lambda: run(command, "solve", Path(__file__).parent.parent / "examples/classic.in"),
        lambda: run(sys.executable, "-c", "import numpy"),
        rounds=60,
    )
    check("13 steps" in said, "the command")
    yield "`mazewalk solve`, the whole process", ours, "importing NumPy", theirs


def _python_engine(seed: int) -> Iterator[Row]:
    walls, start, goal = workloads.typical("scatter", 256, seed)
    grid = Grid(matrix=(1 - walls).tolist())
    ends = grid.node(*start[::-1]), grid.node(*goal[::-1])
    (ours, route), (theirs, (cells, _)) = race(
        partial(python_engine.array_route, walls, start, goal), partial(BreadthFirstFinder().find_path, *ends, grid)
    )
    check(len(cells) == len(route.cells), "the Python engine")
    yield "The Python engine on scatter, 256²", ours, "pathfinding's BFS", theirs


def small(options: Namespace) -> None:
    groups = [
        _many_small_mazes(options.seed),
        _short_query(options.seed),
        _after_replace(options.size, options.seed),
        _no_path(options.size, options.seed),
        _python_engine(options.seed),
        _whole_process(),
    ]
    rows = (
        [job, ms(ours), peer, ms(theirs), times(theirs / ours)] for group in groups for job, ours, peer, theirs in group
    )
    table("Small jobs, ms", ["Job", "mazewalk", "Beside", "Its time", "Lead"], rows)
