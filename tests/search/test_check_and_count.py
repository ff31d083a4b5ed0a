import math

import numpy as np
import pytest
from helpers import grid

import mazewalk as mw

OPEN = np.zeros((3, 3))


def every_walk(maze, moves, walk):
    """To the goal, with no cell twice."""
    if walk[-1] in maze.goals:
        yield walk
        return
    for cell in map(tuple, np.argwhere(mw.step_map(maze, walk[-1], moves=moves, limit=1) == 1).tolist()):
        yield from every_walk(maze, moves, [*walk, cell]) if cell not in walk else ()


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("seed", range(12))
def test_it_counts_the_paths_that_check_passes(seed, moves):
    maze = mw.generate(3, 3 + (moves == 4), kind="scatter", density=0.15, seed=seed, solvable=False)
    values = [None, [1, 2], [0.1, 0.2, 0.3], [1, 1 + 1e-12]][seed % 4]
    maze = maze.replace(costs=values and np.random.default_rng(seed).choice(values, maze.shape))
    verdicts = [mw.check(maze, walk, moves=moves) for walk in every_walk(maze, moves, [maze.starts[0]])]
    assert all(verdict.legal for verdict in verdicts)
    assert mw.count_paths(maze, moves=moves) == sum(map(bool, verdicts))


def test_counts_where_the_tolerance_is_too_coarse():
    costs = np.ones((3, 3))
    costs[2, 2] = 1e12
    assert mw.count_paths(mw.Maze(OPEN, costs=costs)) == 6
    assert mw.count_paths(mw.Maze(np.zeros((9, 9)), costs=1 + 1e-8 * np.random.default_rng(0).random((9, 9)))) == 1
    costs[2, 2] = 1e300
    with pytest.raises(mw.MazeError, match="too unequal"):
        mw.count_paths(mw.Maze(OPEN, costs=costs))


def test_counts_with_links_that_cost_nothing():
    links = [((0, 2), (0, 1), 0), ((0, 1), (0, 3), 0), ((0, 0), (0, 2), 1)]
    assert mw.count_paths(mw.Maze([[0] * 4], links=links)) == 2
    with pytest.raises(mw.MazeError, match="no end"):
        mw.count_paths(mw.Maze([[0] * 4], links=[*links, ((0, 1), (0, 2), 0)]))


def test_counts_are_exact():
    assert mw.count_paths(np.zeros((40, 40))) == math.comb(78, 39)
    assert mw.count_paths([[0]]) == 1
    assert mw.count_paths(OPEN, (1, 1), [(0, 0), (2, 2), (0, 1)]) == 1
    assert mw.count_paths(OPEN, [(0, 0), (2, 2)], [(0, 2), (1, 1)]) == 6


@pytest.mark.parametrize(
    "path", ["DDRR", "sese", "R, D, R, D", ["R", "R", "D", "D"], "UULL", mw.solve(OPEN), mw.solve(OPEN).cells[::-1]]
)
def test_any_shortest_path_is_right(path):
    verdict = mw.check(OPEN, path)
    assert (bool(verdict), verdict.extra, verdict.fault) == (True, 0, None)


@pytest.mark.parametrize(
    ("path", "legal", "extra", "fault"),
    [
        ("RRDLDR", True, 2, None),
        ("RRR", False, None, 2),
        ("RR", False, None, 2),
        ([(0, 0), (0, 0)], False, None, 0),
        ([(0, 1), (0, 2)], False, None, 0),
        (["D", "DR", "R"], False, None, 1),
        (None, False, None, 0),
    ],
)
def test_the_verdicts_fields(path, legal, extra, fault):
    verdict = mw.check(OPEN, path)
    assert (bool(verdict), verdict.legal, verdict.shortest, verdict.extra, verdict.fault) == (
        False,
        legal,
        False,
        extra,
        fault,
    )


def test_costs_and_diagonals():
    maze = mw.Maze(np.zeros((2, 2)), costs=[[1, 5], [1, 1]])
    assert (mw.check(maze, "RD").extra, bool(mw.check(maze, "DR"))) == (4, True)
    assert mw.check(OPEN, ["DR", "SE"], moves=8)
    assert "cuts the corner" in mw.check(grid("0 1 / 0 0"), ["DR"], moves=8).message


@pytest.mark.parametrize("path", ["DXR", [], [(0, 0, 0)], [(0, 0.5)], 7, [(0, 0), (1,)]])
def test_what_is_no_path(path):
    with pytest.raises(mw.MazeError, match="direction"):
        mw.check(OPEN, path)
