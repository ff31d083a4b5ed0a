"""Jobs so small that the overheads decide."""

import os
import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

import pyastar2d
from pathfinding.core.grid import Grid
from pathfinding.finder.breadth_first import BreadthFirstFinder

import mazewalk as mw
from mazewalk._engines import python as python_engine
from mazewalk._model.moves import FOUR

from . import peers, workloads
from .measuring import best_time, check, ms, race, table, times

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
    def timed(size: int, moves: int) -> float:
        middle = size // 2
        maze = mw.generate(size, size, kind="scatter", seed=seed, solvable=False)
        # The same obstacle on both maps, so that the query needs a real search.
        maze = maze.replace(unblock=[(middle + row, middle + col) for row in range(-9, 10) for col in range(-9, 10)])
        maze = maze.replace(block=[(middle + row, middle) for row in range(-4, 5)])
        ends = (middle, middle - 5), (middle, middle + 5)
        seconds, routes = best_time(lambda: [mw.solve(maze, *ends, moves=moves) for _ in range(1000)])
        check(routes[-1].steps == (20 if moves == 4 else 12), "the short query")
        return seconds

    for moves in (4, 8):
        yield (
            f"1,000 short queries on 8192², {moves} moves",
            timed(8192, moves),
            "the same on 256²",
            timed(256, moves),
        )


def _no_path(size: int, seed: int) -> Iterator[Row]:
    walls, start, goal = workloads.hostile("sealed goal", size, seed)
    first, _ = best_time(lambda: mw.solve(walls, start, goal))
    maze = mw.Maze(walls)
    again, routes = best_time(lambda: [mw.solve(maze, start, goal) for _ in range(1000)])
    check(not any(routes), "no path")
    yield f"No path on {size}², asked again", again / 1000, "a new search", first


def _whole_process() -> Iterator[Row]:
    def run(*words: object) -> str:
        return subprocess.run(list(map(str, words)), capture_output=True, text=True, check=True).stdout

    command = Path(sys.executable).with_name("mazewalk.exe" if os.name == "nt" else "mazewalk")
    (ours, said), (theirs, _) = race(
        lambda: run(command, "solve", Path(__file__).parent.parent / "examples/classic.in"),
        lambda: run(sys.executable, "-c", "import numpy"),
        rounds=15,
    )
    check("13 steps" in said, "the command")
    yield "`mazewalk solve`, the whole process", ours, "importing NumPy", theirs


def _python_engine(seed: int) -> Iterator[Row]:
    walls, start, goal = workloads.typical("scatter", 256, seed)
    ours, route = best_time(lambda: python_engine.route(mw.Maze(walls), (start,), (goal,), FOUR, False))

    def with_pathfinding() -> tuple[float, int]:
        grid = Grid(matrix=(1 - walls).tolist())
        ends = grid.node(*start[::-1]), grid.node(*goal[::-1])
        seconds, (cells, _) = best_time(lambda: BreadthFirstFinder().find_path(*ends, grid))
        return seconds, len(cells)

    theirs, length = with_pathfinding()
    check(length == len(route.cells), "the Python engine")
    yield "The Python engine on scatter, 256²", ours, "pathfinding's BFS", theirs


def small(options: Namespace) -> None:
    groups = [
        _many_small_mazes(options.seed),
        _short_query(options.seed),
        _no_path(options.size, options.seed),
        _python_engine(options.seed),
        _whole_process(),
    ]
    rows = (
        [job, ms(ours), peer, ms(theirs), times(theirs / ours)] for group in groups for job, ours, peer, theirs in group
    )
    table("Small jobs, ms", ["Job", "mazewalk", "Beside", "Its time", "Lead"], rows)
