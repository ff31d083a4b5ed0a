import math
import pickle

import numpy as np
import pytest
from random_worlds import distances, edges_of, random_ends, random_world

import mazewalk as mw


def test_detours_in_every_world():
    for seed in range(250):
        maze, moves = random_world(random := np.random.default_rng(seed))
        edges, starts, goals = edges_of(maze, moves), random_ends(random, maze), random_ends(random, maze)
        back = {pair[::-1]: costs for pair, costs in edges.items()}
        through = distances(maze, edges, starts) + distances(maze, back, goals)
        detours, route = mw.detour_map(maze, starts, goals, moves=moves), mw.solve(maze, starts, goals, moves=moves)
        if route is None:
            assert np.isinf(detours).all(), seed
        else:
            assert np.allclose(detours, through - route.cost, rtol=1e-9, atol=2e-9 * route.cost), seed
            assert not detours[tuple(route.cells.T)].any() and detours.min() == 0, seed


def test_detours_in_the_command(run, tmp_path):
    (tmp_path / "rooms.txt").write_text("+--+--+--+\n|S  G    |\n+--+--+--+")
    assert run("steps", "rooms.txt", "--detours").stdout.startswith("0 0 2\n")
    assert run("steps", "rooms.txt", "--detours", "--limit", 1).stdout.startswith("0 0 .\n")
    assert "add --detours" in run("steps", "rooms.txt", "--goal", "0,1").stderr
    run("steps", "rooms.txt", "--detours", "-o", "detours.svg")
    assert "extra cost" in (tmp_path / "detours.svg").read_text()


def test_counting_over_free_cells():
    costs = np.array([[1, 0, 1], [0, 1, 0], [1, 0, 1]])
    maze = mw.Maze(np.zeros((3, 3)), costs=costs)
    assert mw.count_paths(maze) == 6
    with pytest.raises(mw.MazeError, match=r"no end to the cheapest paths: a loop through \("):
        mw.count_paths(maze, moves=8)
    downhill = mw.Maze(np.zeros((30, 30)), costs=np.zeros((30, 30)))
    assert mw.count_paths(downhill, moves=[(0, 1), (1, 0)]) == math.comb(58, 29)
    assert mw.count_paths(mw.Maze([[0] * 5], costs=[[1, 1, 1, 0, 0]]), (0, 0), (0, 1)) == 1


def test_a_free_cell_stays_free(tmp_path):
    maze = mw.Maze(np.zeros((1, 4)), costs=[[-0.0, 0, 0, 2]]).replace(block=(0, 1))
    mw.save(mw.inflate(maze, 1), tmp_path / "maze.npz")
    for copy in (maze, pickle.loads(pickle.dumps(mw.inflate(maze, 1))), mw.load(tmp_path / "maze.npz")):
        assert mw.solve(copy.replace(unblock=(0, 1))).cost == 2
    assert mw.solve_many(np.zeros((1, 1, 2)), (0, 1), (0, 0), costs=[[[-0.0, 1]]])[0].cost == 0


@pytest.mark.parametrize("name", ["maze.csv", "maze.in", "maze.npy"])
def test_in_a_plain_file_0_has_two_readings(tmp_path, name):
    maze = mw.Maze(np.zeros((3, 3)), costs=[[3, 0, 2], [2, 0, 2.5], [4, 4, 4]])
    with pytest.warns(mw.MazeWarning, match="costs=True and wall=inf"):
        mw.save(maze, tmp_path / name)
    with pytest.raises(mw.MazeError, match="is a wall, use wall=0; if it costs nothing, use wall=inf"):
        mw.load(tmp_path / name, costs=True)
    assert mw.load(tmp_path / name, costs=True, wall=math.inf) == maze
    assert mw.load(tmp_path / name, costs=True, wall=0) == maze.replace(block=maze.costs == 0)


def test_the_other_searches_on_free_cells():
    for seed in range(40):
        random = np.random.default_rng(seed)
        maze = mw.Maze(np.zeros((5, 6)), costs=random.choice([0, 0, 1, 3], (5, 6)))
        route = mw.solve(maze)
        assert mw.check(maze, route) and mw.check(maze, mw.solve(maze, fewest_turns=True))
        assert mw.solve(maze, via=list(route)[::2], any_order=True).cost == route.cost
        assert mw.smooth(maze, route)[-1].tolist() == [4, 5]
        for method in ("dijkstra", "astar"):
            assert f"steps, at cost {route.cost:g}:" in str(mw.explain(maze, method=method))
