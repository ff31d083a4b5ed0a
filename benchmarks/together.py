"""Many agents that never collide. Every plan goes through the tests' validator."""

import importlib
import multiprocessing
import pickle
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pymapf
from w9_pathfinding import envs, mapf

import mazewalk as mw

from .measuring import PEAK_BYTES, ms, run_python, table, timed, times

_COUNTS = {
    "random-32-32-20": 200,
    "room-64-64-8": 300,
    "maze-128-128-2": 300,
    "warehouse-20-40-10-2-2": 1000,
    "den520d": 1000,
    "Paris_1_256": 1000,
}
_PATIENCE = 60  # seconds, for a peer
_ROUNDS = 3

Paths = Sequence[Sequence[Any]]


def _validate(walls: np.ndarray, starts: np.ndarray, goals: np.ndarray, plan: Any) -> None:
    if (tests := str(Path(__file__).parent.parent / "tests")) not in sys.path:
        sys.path.append(tests)
    importlib.import_module("schedules").validate(mw.Maze(walls), starts, goals, plan, checks_bound=False)


def _as_plan(paths: Paths) -> SimpleNamespace:
    last = max(map(len, paths))
    cells = np.stack([[*path, *[path[-1]] * (last - len(path))] for path in paths], axis=1)
    arrivals = (np.arange(1, last + 1)[:, None] * (cells != cells[-1]).any(axis=2)).max(axis=0)
    return SimpleNamespace(
        cells=cells[: arrivals.max() + 1], cost=arrivals.sum(), route=lambda agent: cells[: arrivals[agent] + 1, agent]
    )


def _with_pymapf(walls: np.ndarray, starts: list[Any], goals: list[Any]) -> tuple[float, Paths]:
    agents = [pymapf.Agent(str(number), *ends) for number, ends in enumerate(zip(starts, goals, strict=True))]
    problem = pymapf.MAPFProblem(pymapf.GridMap(walls.astype(int).tolist()), agents)
    seconds, found = timed(partial(pymapf.solve, problem, "lacam", time_limit=_PATIENCE))
    return seconds, [found.paths[agent.name] for agent in agents] if found else []


def _with_w9(walls: np.ndarray, starts: list[Any], goals: list[Any]) -> tuple[float, Paths]:
    finder = mapf.WHCAStar(envs.Grid(np.where(walls, -1.0, 1.0).tolist(), edge_collision=True))
    firsts, lasts = ([cell[::-1] for cell in ends] for ends in (starts, goals))
    seconds, paths = timed(partial(finder.mapf, firsts, lasts, max_length=2000))
    return seconds, [[cell[::-1] for cell in path] for path in paths]


def _peer_time(peer: Callable[..., tuple[float, Paths]], walls: np.ndarray, *ends: np.ndarray) -> float | None:
    """In a process of its own, so that it can be given up."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        try:
            seconds, paths = pool.apply_async(peer, (walls, *([*map(tuple, it.tolist())] for it in ends))).get(
                _PATIENCE
            )
        except multiprocessing.TimeoutError:
            return None
    if not paths:
        return None
    _validate(walls, *ends, _as_plan(paths))
    return seconds


def _instance(folder: Path, name: str) -> list[str]:
    rows = np.loadtxt(folder / f"{name}-random-1.scen", int, skiprows=1, usecols=(5, 4, 7, 6))[: _COUNTS[name]]
    job = mw.load(folder / f"{name}.map").walls, rows[:, :2], rows[:, 2:]
    ours: list[float] = []
    theirs: dict[Callable[..., Any], list[float]] = {_with_pymapf: [], _with_w9: []}
    for turn in range(_ROUNDS):
        seconds, first = timed(partial(mw.solve_together, *job))
        ours.append(seconds)
        for peer, taken in theirs.items():
            if len(taken) == turn and (peer_seconds := _peer_time(peer, *job)):  # one that fails is not asked again
                taken.append(peer_seconds)
    better = mw.solve_together(*job, improve=10)
    for plan in (first, better):
        _validate(*job, plan)
    ratios = (f"{plan.cost / plan.lower_bound:.3f}" for plan in (first, better))
    leads = (f"{ms(min(it))} ({times(min(it) / min(ours))})" if it else "no plan" for it in theirs.values())
    return [name, f"{len(rows):,}", ms(min(ours)), *ratios, *leads]


def _in_a_warehouse(folder: Path, count: int, seed: int) -> list[str]:
    walls = mw.load(folder / "warehouse-20-40-10-2-2.map").walls
    job = walls, *(np.random.default_rng([seed, end]).permutation(np.argwhere(~walls))[:count] for end in range(2))
    code = (
        "import pickle, sys, time, mazewalk as mw; job = pickle.load(open(sys.argv[1], 'rb'))\n"
        "began = time.perf_counter(); plan = mw.solve_together(*job, timeout=60, improve=float(sys.argv[3]))\n"
        f"print(time.perf_counter() - began, {PEAK_BYTES}); pickle.dump(plan, open(sys.argv[2], 'wb'))"
    )
    cells = []
    with tempfile.TemporaryDirectory() as temporary:
        (given := Path(temporary, "job")).write_bytes(pickle.dumps(job))
        for improve in (0, 10):
            seconds, peak = map(float, run_python(code, given, made := Path(temporary, "plan"), improve).stdout.split())
            _validate(*job, plan := pickle.loads(made.read_bytes()))
            cells += [f"{seconds:.2f}"] * (not improve) + [f"{peak / 1e6:,.0f}", f"{plan.cost / plan.lower_bound:.3f}"]
    return [f"{count:,}", *cells]


def together(options: Namespace) -> None:
    if not options.mapf:
        print("\nMany agents: skipped. It needs --mapf.")
        return
    heads = ["Map", "Agents", "First plan", "Its ratio", "After 10 s", "pymapf", "w9-pathfinding"]
    table("Many agents, on all cores, ms", heads, map(partial(_instance, options.mapf), _COUNTS))
    heads = ["Agents", "First plan, s", "Peak MB", "Ratio", "Peak MB with `improve=10`", "Ratio then"]
    rows = (_in_a_warehouse(options.mapf, count, options.seed) for count in (1000, 10_000))
    table("Random ends in the warehouse", heads, rows)
