from collections import Counter

import numpy as np
import pytest
from random_worlds import edges_of
from scipy import ndimage, stats

import mazewalk as mw

KINDS = ["perfect", "braid", "rooms", "scatter"]
SHAPES = [(1, 1), (1, 6), (2, 2), (7, 2), (3, 3), (4, 4), (5, 6), (6, 9), (21, 34), (40, 41)]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("shape", SHAPES)
def test_the_exact_shape_with_ends_and_a_path(kind, shape):
    for seed in range(5):
        maze = mw.generate(*shape, kind=kind, seed=seed)
        assert (maze.shape, len(maze.starts), len(maze.goals)) == (shape, 1, 1)
        assert mw.solve(maze)
        assert maze == mw.generate(*shape, kind=kind, seed=seed)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_perfect_maze_is_a_tree(shape):
    floor = ~mw.generate(*shape, seed=1).walls
    assert ndimage.label(floor)[1] == 1
    assert (floor[1:] & floor[:-1]).sum() + (floor[:, 1:] & floor[:, :-1]).sum() == floor.sum() - 1


@pytest.mark.parametrize("shape", [(21, 31), (20, 30)])
def test_a_braid_has_no_dead_ends(shape):
    floor = ~mw.generate(*shape, kind="braid", seed=1).walls
    assert ndimage.convolve(floor.astype(int), [[0, 1, 0], [1, 0, 1], [0, 1, 0]])[floor].min() >= 2


def test_density_and_chance():
    assert np.mean(mw.generate(200, 200, kind="scatter", density=0.2, seed=0).walls) == pytest.approx(0.2, abs=0.01)
    assert mw.solve(mw.generate(40, 40, kind="scatter", density=1, seed=0))
    assert mw.solve(mw.generate(40, 40, kind="scatter", density=0.7, seed=0, solvable=False)) is None
    assert mw.generate(21, 21) != mw.generate(21, 21)


@pytest.mark.parametrize(
    "options",
    [{"rows": 0}, {"cols": 2.5}, {"kind": "cave"}, {"density": 0.5}, {"kind": "scatter", "density": 2}, {"seed": -1}],
)
def test_bad_arguments(options):
    with pytest.raises(mw.MazeError):
        mw.generate(**{"rows": 5, "cols": 5, **options})


WORLDS = [{"grid": f"hex-{layout}"} for layout in ("odd-r", "even-r", "odd-q", "even-q")]
WORLDS += [{"grid": "cube", "layers": layers} for layers in (1, 2, 3, 6)]


@pytest.mark.parametrize("world", WORLDS, ids=str)
@pytest.mark.parametrize("shape", SHAPES[:-2])
def test_worlds(world, shape):
    for kind in ("perfect", "braid", "scatter"):
        maze = mw.generate(*shape, kind=kind, seed=3, **world)
        assert (maze.grid, maze.shape) == (world["grid"], (world["layers"], *shape) if "layers" in world else shape)
        assert mw.solve(maze) and maze == mw.generate(*shape, kind=kind, seed=3, **world)
    tree = mw.generate(*shape, seed=3, **world)
    assert (mw.step_map(tree) >= 0).sum() == (~tree.walls).sum() == len(edges_of(tree, None)) // 2 + 1


@pytest.mark.parametrize("world", WORLDS[::2], ids=str)
def test_a_braided_world_has_no_dead_ends(world):
    maze = mw.generate(11, 13, kind="braid", seed=1, **world)
    assert min(Counter(tail for tail, _ in edges_of(maze, None)).values()) >= 2


@pytest.mark.parametrize("options", [{"layers": 2}, {"grid": "floors"}, {"grid": "cube", "kind": "rooms"}, {"grid": 3}])
def test_worlds_that_cannot_be_generated(options):
    with pytest.raises(mw.MazeError):
        mw.generate(5, 5, **options)


ALGORITHMS = ["backtracker", "wilson", "kruskal", "prim", "division"]


def is_a_tree(floor):
    joins = sum(np.count_nonzero(np.delete(floor, 0, axis) & np.delete(floor, -1, axis)) for axis in range(floor.ndim))
    return ndimage.label(floor)[1] == 1 and joins == floor.sum() - 1


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("shape", [(1, 1), (1, 6), (2, 7), (3, 3), (10, 15), (21, 12), (4, 6, 7), (3, 9, 9)])
def test_each_algorithm_makes_a_tree(algorithm, shape):
    world = {"grid": "cube", "layers": shape[0]} if len(shape) == 3 else {}
    maze = mw.generate(*shape[-2:], algorithm=algorithm, seed=1, **world)
    assert maze.shape == shape and is_a_tree(~maze.walls) and mw.solve(maze)
    assert mw.solve(mw.generate(*shape[-2:], kind="braid", algorithm=algorithm, seed=1, **world))


def test_only_wilson_is_uniform():
    """Three by three rooms have 192 spanning trees."""

    def chance(algorithm):
        stack = mw.generate_many(192 * 40, 7, 7, algorithm=algorithm, seed=0)
        counts = np.unique(stack.reshape(len(stack), -1), axis=0, return_counts=True)[1]
        return stats.chisquare(np.pad(counts, (0, 192 - len(counts)))).pvalue

    assert chance("wilson") > 0.01
    assert max(map(chance, ["backtracker", "prim", "division"])) < 1e-4


@pytest.mark.parametrize("options", [{"algorithm": "eller"}, {"kind": "scatter"}, {"grid": "hex-odd-r"}])
def test_an_algorithm_that_does_not_apply(options):
    with pytest.raises(mw.MazeError, match="algorithm"):
        mw.generate(9, 9, **{"algorithm": "prim", **options})


@pytest.mark.parametrize("kind", ["perfect", "braid", "rooms", "scatter"])
@pytest.mark.parametrize("shape", [(15, 17), (16, 14)])
def test_a_stack_does_not_depend_on_the_workers(monkeypatch, kind, shape):
    monkeypatch.setattr("mazewalk._generate.generate._CELLS_A_SHARE", 1700)
    stack = mw.generate_many(40, *shape, kind=kind, seed=5, workers=1)
    assert stack.shape == (40, *shape) and stack.dtype == bool and stack.view(np.uint8).max() == 1
    assert np.array_equal(stack, mw.generate_many(40, *shape, kind=kind, seed=5, workers=3))
    assert len(np.unique(stack, axis=0)) == 40
    one = mw.generate(*shape, kind=kind)
    assert all(mw.solve_many(stack, one.starts, one.goals))
    assert kind != "perfect" or all(map(is_a_tree, ~stack))


def test_a_stack_of_none_or_too_many():
    assert mw.cost_maps(mw.generate_many(0, 5, 7), (1, 1)).shape == (0, 5, 7)
    for count in (-1, 1.5, 10**15):
        with pytest.raises(mw.MazeError):
            mw.generate_many(count, 31, 31)
