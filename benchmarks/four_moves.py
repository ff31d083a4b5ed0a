"""Paths and step maps with four moves."""

import ctypes
import os
import subprocess
import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import mazewalk as mw

from . import peers, workloads
from .measuring import best_time, check, mean, ms, table, times
from .workloads import Workload


def _beside_peers(
    title: str,
    names: list[str],
    options: Namespace,
    ours: Callable[[Workload], Any],
    theirs: Callable[[Workload], peers.Jobs],
    agree: Callable[[Any, Any], bool],
    floor: Callable[[Workload], Any],
) -> None:
    ratios = []

    def rows() -> Iterator[list[str]]:
        for name in workloads.TYPICAL:
            work = workloads.typical(name, options.size, options.seed)
            seconds, answer = best_time(partial(ours, work))
            fastest = dict.fromkeys(names, float("inf"))
            for peer, job in theirs(work):
                taken, other = best_time(job)
                check(agree(answer, other), f"{peer} and mazewalk differ on {name}")
                fastest[peer] = min(fastest[peer], taken)
            ratios.append(min(fastest.values()) / seconds)
            least, _ = best_time(partial(floor, work))
            yield [name, ms(seconds), *map(ms, fastest.values()), times(ratios[-1]), ms(least)]

    table(f"{title}, {options.size}², ms", ["Map", "mazewalk", *names, "Lead", "Floor"], rows())
    print(f"\n{mean(ratios)}")


def path(options: Namespace) -> None:
    _beside_peers(
        "Path",
        ["pyastar2d", "nano-astar", "tcod", "dijkstra3d", "w9-pathfinding", "scipy"],
        options,
        lambda work: mw.solve(*work),
        peers.path_jobs,
        lambda route, cells: len(cells) == len(route.cells),
        lambda work: work.walls.max(),
    )


def steps(options: Namespace) -> None:
    _beside_peers(
        "Step map",
        ["tcod", "dijkstra3d", "scipy"],
        options,
        lambda work: mw.step_map(work.walls, work.start),
        peers.map_jobs,
        lambda ours, field: field.equals(ours),
        lambda work: np.full(work.walls.shape, work.walls.max(), np.int32),
    )


def _plain_queue() -> Callable[[Workload, bool], np.ndarray]:
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name("plain_queue.cpp"), f"{folder}/plain_queue.so"
        compiler = os.environ.get("CXX", "c++")
        subprocess.run([compiler, "-std=c++17", "-O3", "-shared", "-fPIC", source, "-o", library], check=True)
        search = ctypes.CDLL(library).search

    def run(work: Workload, whole_map: bool) -> np.ndarray:
        shape = work.walls.shape
        start, goal = (row * shape[1] + col for row, col in (work.start, work.goal))
        counts, cells = np.empty(shape, np.int32), np.empty((work.walls.size, 2), np.int32)
        length = search(work.walls.ctypes, *shape, start, -1 if whole_map else goal, counts.ctypes, cells.ctypes)
        return counts if whole_map else cells[: length + 1]

    return run


def worst(options: Namespace) -> None:
    queue = _plain_queue()

    def row(name: str) -> list[str]:
        make = workloads.hostile if name in workloads.HOSTILE else workloads.typical
        work = make(name, options.size, options.seed)
        ours, route = best_time(lambda: mw.solve(*work))
        theirs, cells = best_time(lambda: queue(work, False))
        check(np.array_equal(route.cells, cells) if route else len(cells) == 0, f"the path on {name}")
        our_map, counts = best_time(lambda: mw.step_map(work.walls, work.start))
        their_map, expected = best_time(lambda: queue(work, True))
        check(np.array_equal(counts, expected), f"the step map on {name}")
        found = f"{route.steps:,}" if route else "none"
        return [
            name,
            found,
            ms(ours),
            ms(theirs),
            times(theirs / ours),
            ms(our_map),
            ms(their_map),
            times(their_map / our_map),
        ]

    heads = ["Map", "Steps", "Path", "Queue", "Lead", "Step map", "Queue", "Lead"]
    names = workloads.HOSTILE + workloads.TYPICAL
    table(f"Beside a plain queue in C, {options.size}², ms", heads, map(row, names))
