"""Times this mazewalk and another release by turns, each in a process of its own.

    pip install --no-deps --target /tmp/earlier git+URL@COMMIT
    python -m benchmarks.against /tmp/earlier [WORD...]

With words, only the jobs whose names hold one are run. The two releases must give the same answers.
"""

import hashlib
import multiprocessing
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np

import mazewalk as mw

from . import workloads
from .measuring import check, ms, run_command, table, thousand, timed, times

_SIZE, _SECONDS_A_JOB, _FEWEST_ROUNDS = 2048, 1.5, 9


def _jobs(folder: Path) -> Iterator[tuple[str, Callable[[], Any]]]:
    for name in ("open", *workloads.WITH_WALLS, *workloads.HOSTILE):
        work = (workloads.hostile if name in workloads.HOSTILE else workloads.typical)(name, _SIZE, 1)
        yield f"path, {name}", partial(mw.solve, *work)
        yield f"step map, {name}", partial(mw.step_map, work.walls, work.start)
        if name not in workloads.HOSTILE:
            cut = work.walls.copy()
            cut[_SIZE * 3 // 4] = 1
            yield f"fewest turns, {name}", partial(mw.solve, *work, fewest_turns=True)
            yield f"diagnose, {name}", partial(mw.diagnose, cut, work.start, work.goal)
            small = workloads.typical(name, 512, 1)
            starts, goals = np.transpose(workloads.random_pairs(small, 100, 1), (1, 0, 2))
            for moves in (4, 8):
                many = partial(mw.solve_many, small.walls, starts, goals, moves=moves, workers=1)
                yield f"100 pairs, {moves} moves, {name}", many
    walls, random = np.zeros((_SIZE, _SIZE), bool), np.random.default_rng(1)
    for name, costs in (("1 to 9", random.integers(1, 10, walls.shape)), ("float", 1 + random.random(walls.shape))):
        yield f"path, costs {name}", lambda costs=costs: mw.solve(mw.Maze(walls, costs=costs))
        yield f"cost map, 8 moves, costs {name}", partial(mw.cost_map, mw.Maze(walls, costs=costs), moves=8)
    for kind in ("perfect", "scatter"):
        mazes = [mw.generate(31, 31, kind=kind, seed=seed) for seed in range(2000)]
        jobs = [(maze.walls.astype(np.uint8), *maze.starts, *maze.goals) for maze in mazes]
        yield f"2,000 small mazes, {kind}", lambda jobs=jobs: [mw.solve(*job) for job in jobs]
        stack, ends = np.array([job[0] for job in jobs] * 10), np.array([job[1:] for job in jobs] * 10).swapaxes(0, 1)
        for name, costs in (("", None), (", costs", random.integers(1, 10, stack.shape, np.uint8))):
            yield f"a stack, {kind}{name}", partial(mw.solve_many, stack, *ends, costs=costs, workers=1)
    yield from _in_worlds(random)
    maze, *ends = workloads.short_query(_SIZE, 1)
    for moves in (4, 8):
        yield f"short queries, {moves} moves", thousand(partial(mw.solve, maze, *ends, moves=moves))
    shut = mw.Maze(*workloads.hostile("sealed goal", _SIZE, 1))
    yield "no path, asked again", thousand(partial(mw.solve, shut))
    for file in workloads.text_files(workloads.typical("scatter", _SIZE, 1).walls, folder):
        yield f"load, {file.stem}", partial(mw.load, file)
    for file in ("classic.in", "loop.txt"):
        yield f"the command, {file}", lambda file=file: run_command(Path(__file__).parent.parent / "examples" / file)[0]


def _in_worlds(random: np.random.Generator) -> Iterator[tuple[str, Callable[[], Any]]]:
    work = workloads.typical("scatter", 1024, 1)
    *pairs, links = np.split(np.array(workloads.random_pairs(work, 26, 1)), [10])
    starts, goals = pairs[0].swapaxes(0, 1)
    worlds = {"hex": {"grid": "hex-odd-r"}, "wrapped": {"wrap": "all"}, "linked": {"links": links.tolist()}}
    for name, costs in (("", None), (", costs", random.integers(1, 10, work.walls.shape))):
        for kind, keywords in worlds.items():
            maze = mw.Maze(work.walls, costs=costs, **keywords)
            yield f"world, {kind}{name}", partial(mw.solve_many, maze, starts, goals, workers=1)
            yield f"world, {kind}{name}, field", lambda maze=maze: mw.flow_field(maze, work.goal).costs
        for moves in (4, 8):
            maze = mw.Maze(work.walls, costs=costs)
            yield f"several goals, {moves} moves{name}", partial(mw.solve, maze, work.start, goals[:3], moves=moves)
            yield (
                f"field, {moves} moves{name}",
                lambda maze=maze, moves=moves: mw.flow_field(maze, work.goal, moves=moves).costs,
            )
    cube = mw.Maze(random.random((128,) * 3) < 0.3, grid="cube").replace(unblock=np.argwhere(np.ones((4, 4, 4))))
    yield "cube, step map", partial(mw.step_map, cube, (0, 0, 0))
    dear = mw.Maze(np.zeros(cube.shape), costs=random.uniform(1, 10, cube.shape), grid="cube")
    yield "cube, 26 moves, costs", partial(mw.solve, dear, moves=26)


def _digest(answer: Any) -> str:
    """Among equally cheap paths a release may choose another, so a route counts by its cost."""
    if isinstance(answer, list):
        return "".join(map(_digest, answer))
    array = getattr(answer, "walls", getattr(answer, "walls_to_remove", answer))
    return (
        hashlib.sha1(array).hexdigest() if isinstance(array, np.ndarray) else str(getattr(answer, "cost", answer))[:12]
    )


def _serve(orders: Connection) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, job in _jobs(Path(folder)):
            orders.send(name)
            while orders.recv():
                seconds, answer = timed(job)
                orders.send((seconds, _digest(answer)))
                del answer
    orders.send(None)


def _started(path: str) -> Connection:
    ours, theirs = multiprocessing.Pipe()
    os.environ["PYTHONPATH"] = path  # for the command
    sys.path.insert(0, path)
    multiprocessing.get_context("spawn").Process(target=_serve, args=(theirs,)).start()
    del sys.path[0]
    return ours


def _rows(earlier: str, words: list[str]) -> Iterator[list[str]]:
    servers = [_started(str(Path(mw.__file__).parent.parent)), _started(earlier)]
    while name := [server.recv() for server in servers][0]:  # noqa: RUF015 (both must be read)
        laps: list[list[tuple[float, str]]] = []
        deadline = time.monotonic() + _SECONDS_A_JOB
        is_wanted = not words or any(word in name for word in words)
        while is_wanted and (len(laps) < _FEWEST_ROUNDS or time.monotonic() < deadline):
            laps.append([server.send(True) or server.recv() for server in servers])
        for server in servers:
            server.send(False)
        if laps:
            check(all(ours[1] == theirs[1] for ours, theirs in laps), name)
            now, before = np.array([[seconds for seconds, _ in lap] for lap in laps]).T
            # The machine's speed drifts, and two runs side by side share the drift.
            yield [name, ms(now.min()), ms(before.min()), times(np.median(now / before))]


if __name__ == "__main__":
    table("Against another release, ms", ["Job", "Now", "Before", "Median ratio"], _rows(sys.argv[1], sys.argv[2:]))
