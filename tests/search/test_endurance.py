"""Long searches, large indices and long-lived processes."""

import sys

import numpy as np
import pytest
from helpers import CTRL_C_AFTER, needs_posix, python

import mazewalk as mw
from mazewalk._formats.reading import Reading
from mazewalk._model.bitgrid import BitGrid
from mazewalk._model.terrain import terrain_of

INTERRUPTED = """
import numpy as np, mazewalk as mw
from mazewalk._engines import native
maze = mw.Maze(np.zeros((3000, 3000), bool), costs=np.random.default_rng(0).random((3000, 3000)) + 1)
near = mw.solve(maze, (0, 0), (9, 9), moves=8)
mw.solve_many(maze, [(0, 0)] * 4, [(9, 9)] * 4, moves=8, workers=2)  # so that Ctrl-C comes after the imports
finished = []
routes = native.routes
native.routes = lambda *arguments: finished.append(routes(*arguments))
ctrl_c_after(0.05)
try:
    mw.solve_many(maze, [(0, 0)] * 4, [(2999, 2999)] * 4, moves=8, workers=2)
except KeyboardInterrupt:
    print(len(finished), mw.solve(maze, (0, 0), (9, 9), moves=8) == near)
"""


def test_a_listener_stops_a_search_from_inside(kernel):
    from mazewalk._support.progress import listening

    heard = []

    def stop(cells):
        heard.append(cells)
        raise KeyboardInterrupt

    maze = mw.Maze(np.zeros((4000, 4000), bool), costs=np.random.default_rng(0).random((4000, 4000)) + 1)
    near = mw.solve(maze, (0, 0), (9, 9), moves=8)
    with listening(stop), pytest.raises(KeyboardInterrupt):
        mw.solve(maze, moves=8)
    assert 0 < heard[0] < 4000 * 4000
    assert mw.solve(maze, (0, 0), (9, 9), moves=8) == near


@pytest.mark.parametrize("search", [mw.solve, mw.cost_map, mw.detour_map])
@pytest.mark.parametrize("rules", [{"turn_cost": 5}, {"run": (2, 4)}, {"break_walls": 2}])
def test_a_listener_stops_a_puzzle(kernel, search, rules):
    from mazewalk._support.progress import listening

    def stop(cells):
        raise KeyboardInterrupt

    maze = mw.Maze(np.zeros((2000, 2000), bool), costs=np.random.default_rng(0).integers(1, 9, (2000, 2000)))
    near = mw.solve(maze, (0, 0), (9, 9), moves=(walker := mw.Walker(**rules)))
    with listening(stop), pytest.raises(KeyboardInterrupt):
        search(maze, moves=walker)
    assert mw.solve(maze, (0, 0), (9, 9), moves=walker) == near


def test_ctrl_c_abandons_the_workers_searches(kernel):
    assert python("-c", CTRL_C_AFTER + INTERRUPTED).stdout.split() == [b"0", b"True"]


def test_ctrl_c_stops_the_search_for_an_order():
    code = """
import numpy as np, mazewalk as mw
stops = np.argwhere(np.ones((4, 5)))
mw.solve(np.zeros((4, 5)), via=stops[:3], any_order=True)
ctrl_c_after(0.3)
try:
    mw.solve(np.zeros((4, 5)), via=stops, any_order=True)
except KeyboardInterrupt:
    print("stopped", mw.solve(np.zeros((4, 5)), via=stops[:3], any_order=True).steps)
"""
    assert python("-c", CTRL_C_AFTER + code).stdout.split() == [b"stopped", b"7"]


def test_indices_past_two_to_the_31(kernel):
    side = 46_400
    tiles = np.zeros((side // 8 + 2, side // 8 + 2), np.uint64)
    tiles[1:-1, 1] = tiles[-3:-1, 1:-1] = 2**64 - 1  # down the left side and along the bottom
    maze = Reading(terrain_of(BitGrid((side, side), tiles.tobytes()))).as_maze()
    del tiles
    maze = maze.replace(block=[(row, side - 5) for row in range(side - 15, side)])
    assert mw.solve(maze).steps == mw.solve(maze, fewest_turns=True).steps == 2 * (side - 1)
    assert mw.solve(maze, (side - 1, side - 9), [(side - 1, side - 1), (0, 0)]).steps == 38
    assert mw.solve(maze, (side - 1, side - 6), (side - 1, side - 4), moves=8).steps == 32


@pytest.mark.skipif(sys.platform != "linux", reason="reads the size of memory from /proc")
def test_memory_stays_flat(kernel):
    code = """
import numpy as np, mazewalk as mw
random = np.random.default_rng(0)
walls = random.random((24, 24)) < 0.35
mazes = mw.Maze(walls), walls, mw.Maze(walls, costs=random.integers(1, 9, (24, 24)))
pairs = [tuple(map(tuple, pair)) for pair in random.choice(np.argwhere(~walls), (1000, 2)).tolist()]
for lap in range(110):
    for at, pair in enumerate(pairs):
        mw.solve(mazes[at % 3], *pair, moves=(4, 8)[at % 2], fewest_turns=at % 5 == 0)
    if lap in (9, 109):
        print(open("/proc/self/statm").read().split()[1])
"""
    early, late = map(int, python("-c", code).stdout.split())
    assert late - early < 128  # pages; a leak of 8 bytes a query would be 195


@pytest.mark.parametrize("call", ["mw.solve(maze, moves=8)", "mw.step_map(maze)", "mw.solve(walls, (0, 0), (9, 9))"])
def test_python_may_exit_during_a_daemon_threads_search(kernel, call):
    code = f"""
import threading, time, numpy as np, mazewalk as mw
walls = np.zeros((1500, 1500), bool)
maze = mw.Maze(walls, costs=np.random.default_rng(0).random(walls.shape) + 1)
class SlowToGo:
    def __del__(self, wait=threading.Event().wait):
        wait(0.3)  # so that the searches ask for the lock while Python is exiting
lingering = SlowToGo()
searches = compile("while True: {call}", "", "exec")
for _ in range(2):
    threading.Thread(target=exec, args=(searches, dict(mw=mw, maze=maze, walls=walls)), daemon=True).start()
time.sleep(0.2)
"""
    done = python("-c", code)
    assert (done.returncode, done.stderr) == (0, b"")


@needs_posix
def test_a_fork_during_another_threads_preparation(kernel):
    code = """
import os, signal, threading, time, numpy as np, mazewalk as mw
walls = np.zeros((8000, 8000), bool)
mw.solve(walls[:9, :9], moves=8)
for _ in range(5):
    maze = mw.Maze(walls, (0, 0), (5, 9))
    mw.solve(maze)
    thread = threading.Thread(target=mw.solve, args=(maze,), kwargs={"moves": 8})
    thread.start()
    time.sleep(0.003)
    if (child := os.fork()) == 0:
        signal.alarm(20)
        os._exit(mw.solve(maze, moves=8).steps)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    thread.join()
"""
    assert python("-c", code).stdout.split() == [b"9"] * 5
