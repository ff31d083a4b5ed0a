"""What several test files share."""

import math
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

import pytest

import mazewalk as mw

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "tests" / "cases"
PUBLIC = ROOT.parent / "shared" / "public"
needs_public = pytest.mark.skipif(not PUBLIC.is_dir(), reason="the public data sets are not beside the clone")
needs_posix = pytest.mark.skipif(os.name != "posix", reason="Windows has nothing of the kind")
# A shell's background jobs inherit an order to ignore Ctrl-C.
INTERRUPTIBLE_MAIN = """
import runpy, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
runpy.run_module("mazewalk", run_name="__main__")
"""
CTRL_C_AFTER = """
import signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
def ctrl_c_after(seconds):
    threading.Timer(seconds, signal.raise_signal, [signal.SIGINT]).start()
"""


def grid(text):
    """Walls from rows such as "0 1 / 0 0"."""
    return [[int(value) for value in row.split()] for row in text.split("/")]


def cells(route):
    return [tuple(cell) for cell in route.cells.tolist()]


def check_route(maze, route, starts, goals, moves=4):
    """Legal moves, the right ends, and a cost equal to its sum."""
    moves = mw.Moves() if moves == 8 else moves
    walls, path, total = maze.walls, cells(route), 0.0
    assert path[0] in starts
    assert path[-1] in goals
    assert all(min(cell) >= 0 and not walls[cell] for cell in path)
    for (row, col), entered in pairwise(path):
        down, right = entered[0] - row, entered[1] - col
        assert max(abs(down), abs(right)) == 1
        length = 1
        if down and right:
            passed = int(walls[row + down, col]) + int(walls[row, col + right])
            assert passed <= ["never", "one-wall", "always"].index(moves.cut_corners)
            length = moves.diagonal_cost
        total += length * (1 if maze.costs is None else maze.costs[entered])
    assert math.isclose(route.cost, total, rel_tol=1e-12)
    assert route.steps == len(path) - 1


def python(*words, env=None, **options):
    """Runs a new interpreter."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 120, **options}
    return subprocess.run([sys.executable, *map(str, words)], env={**os.environ, **(env or {})}, **options)


@contextmanager
def serving(*words, env=None, **options):
    """mazewalk view, and its page's address."""
    env = os.environ | dict.fromkeys(("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"), "") | (env or {})
    # Windows would open a real browser.
    before = "import webbrowser; webbrowser.open = lambda it: print(it, flush=True)" * (sys.platform == "win32")
    command = [sys.executable, "-c", before + INTERRUPTIBLE_MAIN, "view", *map(str, words)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=env, **options) as it:
        try:
            yield it, re.findall(r"http://\S+", it.stdout.readline())[0]
        finally:
            it.kill()
