"""An index changes no cost."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from differential import indexed
from helpers import check_route

import mazewalk as mw
from mazewalk._model.maze import parts_of
from mazewalk._support.progress import listening

RANDOM = np.random.default_rng(0)
ROOMS = mw.generate(97, 130, kind="rooms", seed=1)
SCATTER = mw.Maze(RANDOM.random((90, 75)) < 0.36)
NOISE = SCATTER.replace(costs=RANDOM.uniform(1, 10, SCATTER.shape))
CASES = {
    "rooms": (ROOMS, 8),
    "another diagonal": (ROOMS, mw.Moves(1.7)),
    "scatter": (SCATTER, 8),
    "cut corners": (SCATTER, mw.Moves(cut_corners="always")),
    "no loops": (mw.generate(61, 81, seed=1), 4),
    "float costs": (NOISE, 8),
    "whole costs": (ROOMS.replace(costs=RANDOM.integers(1, 200, ROOMS.shape)), 4),
    "very unequal costs": (ROOMS.replace(costs=RANDOM.choice([1e-3, 1, 1e4], ROOMS.shape)), 8),
    "mean": (NOISE.replace(charge="mean"), 8),
    "spacing": (NOISE.replace(spacing=(1, 3)), 8),
}


def random_pairs(maze, count):
    return np.random.default_rng(1).choice(np.argwhere(~maze.walls), (2, count))


def index_of(maze):
    return parts_of(maze).terrain.prepared.index


@pytest.mark.parametrize("name", CASES)
def test_the_same_costs_by_legal_paths(either_code_path, name):
    maze, moves = CASES[name]
    prepared, (starts, goals) = indexed(maze, moves), random_pairs(maze, 150)
    assert (prepared, bool(index_of(prepared))) == (maze, True)
    fast, plain = (mw.solve_many(it, starts, goals, moves=moves) for it in (prepared, maze))
    assert [it.cost if it else -1 for it in fast] == pytest.approx([it.cost if it else -1 for it in plain], rel=1e-12)
    for route, start, goal in zip(fast[:40], starts, goals, strict=False):
        assert mw.check(maze, route, start, goal, moves=moves)
        assert mw.solve(prepared, start, goal, moves=moves) == route
    assert name != "no loops" or fast == plain


def test_other_queries_ignore_the_index():
    prepared = mw.prepare(ROOMS, moves=8)
    assert mw.solve(prepared) == mw.solve(ROOMS)
    for keywords in ({"fewest_turns": True}, {"goal": [(95, 3), (3, 127)]}):
        assert mw.solve(prepared, moves=8, **keywords) == mw.solve(ROOMS, moves=8, **keywords)
    check_route(ROOMS, mw.solve(prepared, moves=mw.Moves(2)), ROOMS.starts, ROOMS.goals, mw.Moves(2))


@pytest.mark.parametrize(
    ("maze", "moves"),
    [
        (ROOMS, 4),
        (mw.Maze(ROOMS.walls, grid="hex-odd-r"), None),
        (ROOMS.replace(wrap="all"), 8),
        (ROOMS.replace(links=[((1, 1), (95, 3))]), 8),
        (ROOMS, [(1, 2), (2, 1)]),
        (mw.Maze(np.zeros((4, 4, 4)), grid="cube"), 26),
        (mw.Maze(np.ones((9, 9))), 8),
        (mw.Maze([[0]]), 8),
        (mw.Maze(np.zeros((99, 99)), costs=1 + 1e-3 * RANDOM.random((99, 99))), 8),
    ],
)
def test_where_it_cannot_help(maze, moves):
    assert mw.prepare(maze, moves=moves) is maze


@pytest.mark.parametrize("name", ["rooms", "mean"])
def test_it_pickles_with_its_index(kernel, name):
    maze, moves = CASES[name]
    prepared = indexed(maze, moves)
    copy, pairs = pickle.loads(pickle.dumps(prepared)), random_pairs(maze, 20)
    assert index_of(copy) == index_of(prepared)
    assert len(index_of(copy).block) <= 200 * maze.walls.size
    assert mw.prepare(copy, moves=moves) is copy
    assert mw.solve_many(copy, *pairs, moves=moves, workers=1) == mw.solve_many(prepared, *pairs, moves=moves)
    assert kernel.last_search() in ("hierarchy", "landmarks")


def test_only_new_ends_keep_the_index(kernel):
    prepared = mw.prepare(ROOMS, moves=8)
    assert index_of(prepared.replace(start=(3, 3), goal=None))
    assert not index_of(ROOMS)
    changes = {"block": (3, 3), "unblock": (0, 0), "costs": np.ones(ROOMS.shape), "wrap": "all", "spacing": (1, 2)}
    for name, value in changes.items():
        assert not index_of(prepared.replace(**{name: value})), name
    assert not index_of(mw.inflate(prepared, 1))


def test_a_cut_index_is_refused(kernel):
    prepared = mw.prepare(ROOMS, moves=8)
    parts_of(prepared).terrain.prepared.index = index_of(prepared)._replace(block=index_of(prepared).block[:-99])
    with pytest.raises(ValueError, match="cut short"):
        mw.solve(prepared, moves=8)


@pytest.mark.parametrize("has_costs", [False, True])
def test_it_reports_progress_and_can_be_stopped(kernel, has_costs):
    def stop(_):
        raise KeyboardInterrupt

    walls = np.random.default_rng(0).random((1000, 1000)) < 0.1
    with listening(stop), pytest.raises(KeyboardInterrupt):
        mw.prepare(mw.Maze(walls, costs=1 + 9.5 * walls[::-1] if has_costs else None), moves=8)


@pytest.mark.parametrize("name", ["scatter", "float costs"])
def test_many_threads_share_an_index(kernel, name):
    maze, moves = CASES[name]
    pairs = random_pairs(maze, 200)
    expected, prepared = mw.solve_many(indexed(maze, moves), *pairs, moves=moves, workers=1), indexed(maze, moves)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda *ends: mw.solve(prepared, *ends, moves=moves), *pairs)) == expected
