import math

import numpy as np
import pytest
from helpers import grid

import mazewalk as mw

OPEN = np.zeros((3, 3))


def all_shortest(maze, moves):
    """By brute force: every walk that is as long as a shortest path."""
    steps, rows, cols = mw.step_map(maze, moves=moves)[maze.goals[0]], *maze.shape
    walks = [[maze.starts[0]]]
    for _ in range(max(steps, 0)):
        near = [mw.step_map(maze, walk[-1], moves=moves, limit=1) == 1 for walk in walks]
        walks = [
            [*walk, cell]
            for walk, mask in zip(walks, near, strict=True)
            for cell in np.ndindex(rows, cols)
            if mask[cell] and cell not in walk
        ]
    return [walk for walk in walks if walk[-1] == maze.goals[0]]


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("seed", range(15))
def test_against_brute_force(seed, moves):
    maze = mw.generate(4, 4, kind="scatter", density=0.2, seed=seed, solvable=False)
    paths = all_shortest(maze, moves)
    assert mw.count_paths(maze, moves=moves) == len(paths)
    assert all(mw.check(maze, path, moves=moves).legal and (moves == 8 or mw.check(maze, path[::-1])) for path in paths)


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
