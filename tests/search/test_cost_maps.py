"""A cost map for each maze of a stack, beside SciPy's."""

import itertools

import numpy as np
import pytest
from scipy.sparse import csgraph, lil_array

import mazewalk as mw

KNIGHT = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]


def by_scipy(walls, costs, start, moves):
    """A diagonal needs both its sides open, and a jump nothing but its landing."""
    around = [it for it in itertools.product((-1, 0, 1), repeat=2) if any(it)]
    offsets = KNIGHT if moves is KNIGHT else [it for it in around if moves == 8 or not all(it)]
    graph, floor = lil_array((walls.size, walls.size)), set(map(tuple, np.argwhere(walls == 0).tolist()))
    for (row, col), (down, across) in itertools.product(floor, offsets):
        to = row + down, col + across
        if to in floor and (moves is KNIGHT or {(row, to[1]), (to[0], col)} <= floor):
            length = 1 if moves is KNIGHT else np.hypot(down, across)
            graph[row * walls.shape[1] + col, to[0] * walls.shape[1] + to[1]] = length * costs[to]
    return csgraph.dijkstra(graph.tocsr(), indices=start[0] * walls.shape[1] + start[1]).reshape(walls.shape)


@pytest.mark.parametrize("moves", [None, 8, KNIGHT], ids=["four", "eight", "knight"])
@pytest.mark.parametrize("has_costs", [False, True])
@pytest.mark.parametrize("shape", [(1, 1), (1, 32), (32, 1), (6, 7), (17, 32), (33, 9)])
def test_random_stacks(monkeypatch, moves, has_costs, shape):
    monkeypatch.setattr("mazewalk._search.cost_maps._CELLS_A_SHARE", 900)
    random = np.random.default_rng(shape)
    stack, starts = (random.random((5, *shape)) < 0.25) * 3.0, random.integers(0, shape, (5, 2))
    stack[np.arange(5), *starts.T] = 0
    costs = random.uniform(1, 9, stack.shape) if has_costs else None
    maps = mw.cost_maps(stack, starts, moves=moves, costs=costs, workers=3)
    assert maps.dtype == np.float32
    assert np.array_equal(maps, mw.cost_maps(stack, starts, moves=moves, costs=costs, workers=1))
    for index, found in enumerate(maps):
        prices = costs[index] if has_costs else np.ones(shape)
        assert np.allclose(found, by_scipy(stack[index], prices, starts[index], moves), rtol=1e-6)


def test_small_mazes_on_both_code_paths(either_code_path):
    serpentine = np.zeros((32, 32), bool)
    serpentine[1::4, :-1] = serpentine[3::4, 1:] = True
    random = np.random.default_rng(0)
    scatters = (random.random((20, *random.integers(6, 33, 2))) < 0.3 for _ in range(40))
    for stack in (serpentine[None], serpentine.T[None], mw.generate_many(50, 31, 31, seed=1), *scatters):
        starts = [random.choice(np.argwhere(~walls)[: 1 if len(stack) == 1 else None]) for walls in stack]
        assert np.array_equal(mw.cost_maps(stack, starts), list(map(mw.cost_map, stack, starts)))


@pytest.mark.parametrize(
    ("starts", "costs", "words"),
    [
        ((0, 1), None, "Maze 1: The start (0,1) is on a wall"),
        ((0, 3), None, "outside"),
        ([(0, 0)] * 3, None, "2 mazes and 3 starts"),
        ((0, 0), [[[1, 1, 1]], [[1, 1, -1]]], "Maze 1: The cost of cell (0,2) is -1"),
        ((0, 0), np.full((2, 1, 3), 3e38), "float32"),
    ],
)
def test_bad_arguments(starts, costs, words):
    with pytest.raises(mw.MazeError) as error:
        mw.cost_maps([[[0, 0, 0]], [[0, 1, 0]]], starts, costs=costs)
    assert words in str(error.value)
