"""solve_many and batch on a Dask cluster of processes, on loopback."""

import os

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
