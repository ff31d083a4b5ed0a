from collections import Counter

import numpy as np
import pytest
from random_worlds import edges_of
from scipy import ndimage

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
