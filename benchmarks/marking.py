"""Marking a class."""

import tempfile
from argparse import Namespace
from pathlib import Path

import numpy as np

import mazewalk as mw

from .measuring import check, ms, race, run_command, table, times

_ANSWERS = 1000


def marking(options: Namespace) -> None:
    """No two answers are the same, and each has its own shortest path."""
    maze, random = mw.generate(12, 16, kind="scatter", seed=options.seed), np.random.default_rng(options.seed)
    with tempfile.TemporaryDirectory() as folder:
        mw.save(maze, task := Path(folder, "task.in"))
        for number in range(_ANSWERS):
            route = mw.solve(maze.replace(costs=1 + random.random(maze.shape) / 1000))
            drawing = np.where(maze.walls, "#", ".")
            drawing[*route.cells.T] = "*"
            tables = ("\n".join(" ".join(map(str, row)) for row in it) for it in (drawing, mw.step_map(maze)))
            part = [" -> ".join(map(str, route)), route.directions, *tables][number % 4]
            Path(folder, f"{number}.txt").write_text(f"{part}\nSteps: {route.steps}\nTime: {number / 7:.3f} ms\n")
        (one, _), (many, (printed, _)) = race(
            lambda: run_command("check", task, Path(folder, "0.txt")),
            lambda: run_command("check", task, folder),
            rounds=3,
        )
    check(f"{_ANSWERS:,} right" in printed, "the marks")
    table(
        "`mazewalk check`, ms",
        ["One answer", f"{_ANSWERS:,} answers", "Ratio"],
        [[ms(one), ms(many), times(many / one)]],
    )
