"""solve_many with a maze for each pair."""

import copy
import pickle

import numpy as np
import pytest
from helpers import check_route

import mazewalk as mw


def random_stack(shape, count=60):
    random = np.random.default_rng(0)
    walls = random.random((count, *shape)) < 0.3
    starts, goals = random.integers(shape, size=(2, count, 2))
    walls[np.arange(count), *starts.T] = walls[np.arange(count), *goals.T] = False
    return walls, starts, goals


@pytest.mark.parametrize("shape", [(1, 1), (5, 32), (32, 32), (33, 9)])
@pytest.mark.parametrize("keywords", [{}, {"fewest_turns": True}, {"nearest": True}, {"moves": [(1, 2), (-1, 0)]}])
def test_many_threads_give_what_solve_gives(shape, keywords):
    walls, starts, goals = random_stack(shape)
    expected = [mw.solve(mw.Maze(maze), *ends, **keywords) for maze, *ends in zip(walls, starts, goals, strict=True)]
    for given in (walls, walls * 2.5, np.asfortranarray(walls), walls.tolist(), list(map(mw.Maze, walls))):
        assert mw.solve_many(given, starts, goals, **keywords) == expected


@pytest.mark.parametrize("moves", [4, 8])
def test_costs(moves):
    walls, starts, goals = random_stack((12, 14))
    walls[::2, :, :] = mw.generate(12, 14, seed=1).walls
    costs = np.where(
        walls, 0, np.random.default_rng(1).choice([1, 2.5, 9, np.inf], walls.shape, p=[0.5, 0.3, 0.15, 0.05])
    )
    routes = mw.solve_many(walls, starts, goals, moves=moves, costs=costs, on_wall="none")
    assert sum(map(bool, routes)) > 10
    for route, own_walls, own_costs, start, goal in zip(routes, walls, costs, starts, goals, strict=True):
        maze = mw.Maze(own_walls, costs=own_costs)
        (expected,) = mw.solve_many(maze, start, goal, moves=moves, on_wall="none")
        assert (route and route.cost) == pytest.approx(expected and expected.cost)
        if route:
            check_route(maze, route, [tuple(start)], [tuple(goal)], moves)


def test_mazes_of_different_shapes_and_worlds():
    mazes = [mw.Maze([[0, 0, 0]], wrap="all"), np.zeros((4, 3)), mw.Maze([[0, 0, 0]], costs=[[1, 2, 3]])]
    assert [route.cost for route in mw.solve_many(iter(mazes), (0, 0), (0, 2))] == [1, 2, 5]
    assert mw.solve_many(np.zeros((0, 3, 3)), [], []) == []


def test_costs_for_one_array():
    assert mw.solve_many([[0, 0]], (0, 0), (0, 1), costs=[[1, 7]])[0].cost == 7


STACK = np.array([[[0, 0]], [[0, 1]]])


@pytest.mark.parametrize(
    ("maze", "goals", "keywords", "message"),
    [
        (STACK, (0, 1), {}, r"Pair 1: The goal \(0,1\) is on a wall"),
        (STACK, [(0, 0)] * 3, {}, "2 mazes and 3 pairs"),
        (STACK, (0, 0), {"costs": np.ones((1, 2))}, "costs"),
        (STACK, (0, 0), {"costs": [[[1, 1]], [[-1, 1]]]}, "Maze 1: "),
        (np.array([[[0, 0]], [[0, np.nan]]]), (0, 0), {}, "Maze 1: "),
        ([np.zeros((2, 2)), np.zeros((1, 2))], (1, 1), {}, "Pair 1: "),
        ([np.zeros((2, 2)), np.zeros((3, 3))], (5, 5), {}, "Pair 0: .* the 2x2 maze"),
        ([np.zeros((1, 1)), [[0, 0]]], (0, 0), {"costs": [[[1]], [[1, 1]]]}, "its own costs"),
        ([mw.Maze([[0]])], (0, 0), {"costs": [[[1]]]}, "its own costs"),
        (mw.Maze([[0]], costs=[[1]]), (0, 0), {"costs": [[1]]}, "costs of its own"),
    ],
)
def test_bad_input(maze, goals, keywords, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.solve_many(maze, (0, 0), goals, **keywords)


def test_its_routes_are_ordinary_routes():
    def fresh():
        return mw.solve_many(np.zeros((1, 4, 5)), (0, 0), (3, 4))[0]

    expected = mw.solve(np.zeros((4, 5)), (0, 0), (3, 4))
    assert isinstance(fresh(), mw.Route)
    assert pickle.loads(pickle.dumps(fresh())) == copy.copy(fresh()) == fresh() == expected
    for read in (
        hash,
        repr,
        lambda it: (it.steps, it.turns, it.length, it.directions, it.reached, it.corners.tolist()),
    ):
        assert read(fresh()) == read(expected)
