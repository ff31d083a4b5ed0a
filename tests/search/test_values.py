"""What mazes share, keep and leave behind."""

import copy
import inspect
import pickle
import pydoc
import re

import numpy as np
import pytest
from helpers import CASES

import mazewalk as mw
from mazewalk._model.maze import parts_of


def fresh(maze):
    return mw.Maze(maze.walls, maze.starts, maze.goals, maze.costs)


def test_copies_that_differ_in_their_ends_share_what_was_prepared():
    maze = mw.generate(21, 21, seed=1)
    assert parts_of(maze.replace(start=(1, 3), goal=None)).terrain is parts_of(maze).terrain


@pytest.mark.parametrize("has_costs", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_a_changed_maze_answers_as_a_new_one_does(seed, has_costs):
    random = np.random.default_rng(seed)
    shape = random.choice([9, 40, 64, 75], 2)
    costs = random.choice([0.5, 2, 3, np.inf], shape, p=[0.01, 0.5, 0.45, 0.04]) if has_costs else None
    maze = mw.Maze(random.random(shape) < 0.2, costs=costs)
    for _ in range(25):
        edges = [[random.choice([0, side - 1, *random.integers(side, size=4)]) for side in shape] for _ in range(2)]
        maze = maze.replace(**{random.choice(["block", "unblock"]): edges[: random.integers(1, 3)]})
        if random.random() < 0.7:
            starts, goals = random.choice(np.argwhere(~maze.walls), (2, 4))
            assert mw.solve_many(maze, starts, goals, moves=8) == mw.solve_many(fresh(maze), starts, goals, moves=8)


@pytest.mark.parametrize("count", [1, 64, 65, 600])
def test_many_ends_are_the_same_however_they_are_given(count):
    maze = mw.generate(41, 45, kind="scatter", seed=1)
    cells = sorted(map(tuple, np.random.default_rng(0).permutation(np.argwhere(~maze.walls))[:count].tolist()))
    mask = np.zeros(maze.shape, bool)
    mask[tuple(np.transpose(cells))] = True
    mazes = [maze.replace(goal=goal) for goal in (mask, np.asfortranarray(mask), cells[::-1] * 3, set(cells))]
    mazes.append(pickle.loads(pickle.dumps(mazes[0])))
    assert len(set(mazes)) == 1
    assert all(each.goals == tuple(cells) and type(each.goals) is tuple for each in mazes)
    steps = mw.step_map(maze)
    assert mw.solve(mazes[0]).steps == steps[mask & (steps >= 0)].min()
    assert mw.step_map(maze, mask)[0, 0] == mw.solve(mazes[0]).steps


def test_a_default_end_is_chosen_without_listing_a_large_mask(monkeypatch):
    walls = np.pad(np.zeros((28, 28), bool), 1, constant_values=True)
    walls[0, 3:6] = walls[-1, 9:12] = False
    goals = ~walls & (np.indices(walls.shape)[0] > 20)
    goals[-1, 10] = False  # the gap is taken, though not at its middle
    if mw.engine() == "native":  # the Python engine goes through them one by one
        monkeypatch.delattr("mazewalk._model.cell_sets.CellMask.listed")
    assert mw.solve(walls, goal=goals).cells[[0, -1]].tolist() == [[0, 4], [21, 4]]
    with pytest.raises(mw.MazeError, match="is also the other end"):
        mw.solve(np.zeros((30, 30)), goal=np.ones((30, 30), bool))


def test_a_wall_in_a_large_mask_is_named():
    maze = mw.Maze(np.eye(30)[::-1])
    with pytest.raises(mw.MazeError, match=r"goal \(10,19\) is on a wall"):
        mw.solve(maze, (0, 0), np.indices(maze.shape)[0] >= 10)


def test_no_path_to_a_large_mask_is_remembered_rightly():
    maze, (rows, cols) = mw.Maze(np.eye(30)[::-1]), np.indices((30, 30))
    for _ in range(2):
        assert mw.solve(maze, (0, 0), rows + cols > 29) is None
        assert mw.solve(maze, (0, 0), (rows + cols > 29) | (rows + cols == 5)).steps == 5
        assert mw.solve(maze, (0, 0), rows + cols >= 29, nearest=True).cells[-1].tolist() == [0, 28]


def test_a_pickle_holds_no_picture_and_no_tables():
    maze = mw.load(CASES / "margin-caption.jpg")
    mw.solve(maze, moves=8)
    data = pickle.dumps(maze)
    assert len(data) < maze.walls.size // 8 * 1.3
    assert (pickle.loads(data), pickle.loads(data).frame) == (maze, maze.frame)
    assert parts_of(copy.deepcopy(maze)).picture is not None


def test_errors_and_warnings_pickle():
    with pytest.raises(mw.MazeError) as caught:
        mw.parse("0 7\n0 0")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    with pytest.warns(mw.MazeWarning, match="No cell holds") as warned:
        mw.parse("0 0", wall=5)
    assert warned[0].filename == __file__
    assert issubclass(mw.MazeWarning, UserWarning)


def test_help_is_readable():
    assert "def replace" in inspect.getsource(mw.Maze)
    signature = re.search(r"(?s)solve\(.*?-> [^\n]*", pydoc.plain(pydoc.render_doc(mw.solve)))[0]
    assert len(" ".join(signature.split())) <= 3 * 88
    assert "threshold: In a picture" in mw.load.__doc__


@pytest.mark.parametrize("name", [name for name in mw.__all__ if name.islower()])
def test_each_function_says_what_it_returns_and_raises(name):
    assert "Returns:" in getattr(mw, name).__doc__
    assert "Raises:" in getattr(mw, name).__doc__ or name == "engine"


def test_an_unknown_option_is_a_type_error():
    with pytest.raises(TypeError, match="invrt"):
        mw.parse("0", invrt=True)


@pytest.mark.parametrize("grid", ["square", "hex-odd-r", "cube"])
def test_a_route_has_a_length_and_gives_its_cells(grid):
    maze = mw.Maze(np.zeros((2, 3, 4) if grid == "cube" else (3, 4)), grid=grid)
    route = mw.solve(maze)
    assert len(route) == route.steps + 1
    assert list(route) == [tuple(cell) for cell in route.cells.tolist()]
    assert maze.replace(block=route).walls.sum() == len(route)
    still = mw.solve(maze, *[next(iter(route))] * 2)
    assert (bool(still), len(still), list(still)) == (True, 1, list(route)[:1])


def test_a_message_keeps_its_cures_or_raises():
    from mazewalk._cli.console import with_flags
    from mazewalk._support.errors import message_of
    from mazewalk._support.messages import Aside, Message, cure

    message = "Odd. " + cure("Use {wall}.", wall=0) + Message(Aside(Message(" Look.")))
    for damage in (lambda: f"{message}", lambda: " ".join([message]), lambda: message[:5], lambda: "Use" in message):
        with pytest.raises(TypeError):
            damage()
    error = pickle.loads(pickle.dumps(mw.MazeError(message)))
    assert error.args == (str(error),) == ("Odd. Use wall=0. Look.",)
    assert with_flags(message_of(error)) == "Odd. Use --wall 0. Look."
