"""solve_many and batch on a Dask cluster of processes, on loopback."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack

import numpy as np
import pytest
from helpers import ROOT

import mazewalk as mw

distributed = pytest.importorskip("distributed")

WALLS = mw.generate(120, 120, kind="scatter", seed=1).walls
MAZE = mw.Maze(WALLS, costs=np.random.default_rng(0).uniform(1, 9, WALLS.shape))
PAIRS = np.random.default_rng(0).choice(np.argwhere(~WALLS), (2, 300))


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client


def mazes_held(client):
    return client.run(lambda dask_worker: sum(name.startswith("mazewalk") for name in dask_worker.plugins))


@pytest.mark.parametrize("prepares", [False, True])
def test_one_maze_goes_once_and_is_taken_back(client, monkeypatch, prepares):
    from mazewalk._model.terrain import Terrain

    maze, pickled, reduce = mw.prepare(MAZE, moves=8) if prepares else MAZE, [], Terrain.__reduce__
    monkeypatch.setattr(Terrain, "__reduce__", lambda terrain: pickled.append(1) or reduce(terrain))
    assert mw.solve_many(maze, *PAIRS, moves=8, cluster=client) == mw.solve_many(maze, *PAIRS, moves=8)
    assert 1 <= len(pickled) <= 4  # Dask may pickle it twice, and an index adds one; there are 17 shares
    assert set(mazes_held(client).values()) == {0}


def test_stacks(client):
    walls = np.random.default_rng(0).random((200, 9, 9)) < 0.3
    for mazes in (walls, list(map(mw.Maze, walls))):
        expected = mw.solve_many(mazes, (0, 0), (8, 8), on_wall="none")
        assert mw.solve_many(mazes, (0, 0), (8, 8), on_wall="none", cluster=client) == expected
    assert any(expected)


def test_errors_come_back_as_they_are(client):
    with pytest.raises(mw.MazeError, match="more than a float can hold"):
        mw.solve_many([[0, 0, 0]], (0, 0), (0, 2), costs=[[1e308] * 3], cluster=client)
    for keywords in ({"cluster": "tcp://127.0.0.1:8786"}, {"cluster": client, "workers": 2}):
        with pytest.raises(mw.MazeError, match="cluster"):
            mw.solve_many(MAZE, *PAIRS, **keywords)


def test_batch(client, run):
    words = "batch", ROOT / "examples/terrain.csv", ROOT / "examples/queries.csv", "--costs"
    assert run(*words, "--cluster", client.scheduler.address, "--prepare").stdout == run(*words).stdout
    assert "Give only one" in run(*words, "--cluster", client.scheduler.address, "--workers", 1).stderr
    refused = run(*words, "--cluster", "nothing://127.0.0.1:1")
    assert (refused.exit_code, refused.stdout, "tcp://host:8786" in refused.stderr) == (2, "", True)


def test_a_worker_killed_midway(client, monkeypatch):
    (victim, *_), submit, shares = client.run(os.getpid).values(), client.submit, []

    def submit_and_kill(*arguments, **keywords):
        shares.append(submit(*arguments, **keywords))
        if len(shares) == 12:  # some shares are done, and some are with the workers
            os.kill(victim, 9)
        return shares[-1]

    monkeypatch.setattr(client, "submit", submit_and_kill)
    assert mw.solve_many(MAZE, *PAIRS, moves=8, cluster=client) == mw.solve_many(MAZE, *PAIRS, moves=8)
    assert len(shares) > 12


def started(*words, env=None):
    command = [sys.executable, "-m", *map(str, words)]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=os.environ | (env or {}))


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize("how", ["terminate", "kill"])
def test_the_maze_is_taken_back_if_the_command_is_ended(client, tmp_path, how):
    def held():
        names = client.run_on_scheduler(
            lambda dask_scheduler: [*dask_scheduler.worker_plugins, *dask_scheduler.plugins]
        )
        return sum(name.startswith("mazewalk") for name in names) + sum(mazes_held(client).values())

    (tmp_path / "queries.csv").write_text("0,0,1,1\n" * 2_000_000)
    words = "batch", ROOT / "examples/classic.in", tmp_path / "queries.csv", "--cluster", client.scheduler.address
    with started("mazewalk", *words) as command:
        wait_until(lambda: held() == 4)
        getattr(command, how)()
    wait_until(lambda: held() == 0)


def test_no_workers_and_then_no_mazewalk(run, tmp_path, monkeypatch):
    """Neither the scheduler nor the worker can import it."""
    (tmp_path / "hide").mkdir()
    (tmp_path / "hide/mazewalk.py").write_text("raise ModuleNotFoundError(\"No module named 'mazewalk'\")")
    hidden, file = {"PYTHONPATH": str(tmp_path / "hide")}, tmp_path / "scheduler.json"
    options = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", file
    monkeypatch.setattr("mazewalk._support.cluster._SECONDS_TO_CONNECT", 3)
    with ExitStack() as stack:
        stack.callback(
            stack.enter_context(started("distributed.cli.dask_scheduler", "--port", 0, *options, env=hidden)).kill
        )
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        words = "batch", ROOT / "examples/terrain.csv", ROOT / "examples/queries.csv", "--costs", "--cluster", address
        refused = run(*words)
        assert (refused.exit_code, "has no workers" in refused.stderr) == (2, True)
        with (
            distributed.Client(address, set_as_default=False) as client,
            pytest.raises(mw.MazeWarning, match="no workers"),
        ):
            mw.solve_many(MAZE, *PAIRS, cluster=client)  # the tests make a warning an error
        worker = stack.enter_context(started("distributed.cli.dask_worker", "--no-nanny", *options, env=hidden))
        stack.callback(worker.kill)
        monkeypatch.undo()
        refused = run(*words)
        assert (refused.exit_code, "Install mazewalk 0.1.0 on every worker" in refused.stderr) == (2, True)
