import pickle

import numpy as np
import pytest
from helpers import CASES, cells, grid

import mazewalk as mw

CLASSIC = grid("0 1 0 0 0 / 0 0 0 1 0 / 0 1 0 1 0 / 1 1 1 0 0 / 0 1 0 0 1 / 0 1 0 0 0")
PATH = [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2), (0, 3), (0, 4), (1, 4), (2, 4), (3, 4), (3, 3), (4, 3), (5, 3), (5, 4)]


def test_the_classic_maze():
    route = mw.solve(mw.load(CASES / "classic-1.ini"))
    assert cells(route) == PATH
    assert (route.steps, route.cost, route.turns, route.reached) == (13, 13, 7, True)
    assert "".join(route.directions) == "DRRURRDDDLDDR"
    assert route.cells.dtype == np.int32


def test_the_path_is_read_back_up_left_down_right():
    open_floor = np.zeros((3, 3))
    assert "".join(mw.solve(open_floor, (0, 0), (2, 2)).directions) == "RRDD"
    assert "".join(mw.solve(open_floor, (2, 2), (0, 0)).directions) == "LLUU"
    assert "".join(mw.solve(open_floor, (2, 0), (0, 2)).directions) == "UURR"
    assert "".join(mw.solve(open_floor, (0, 2), (2, 0)).directions) == "LLDD"


def test_no_path_is_none():
    assert mw.solve(grid("0 1 / 1 0")) is None


@pytest.mark.parametrize("arguments", [([[0]],), (CLASSIC, (2, 2), (2, 2))])
def test_no_steps_is_still_a_route(arguments):
    route = mw.solve(*arguments)
    assert route
    assert (route.steps, route.cost, route.turns, route.directions) == (0, 0, 0, ())


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ((0, 1), r"\(0,1\) is on a wall.*nearest open cell is \(0,0\)"),
        ((6, 0), r"\(6,0\) is outside the 6x5"),
        ((-1, 0), r"\(-1,0\) is outside the 6x5"),
        ((0.5, 0), r"\(0.5,0\) is not a whole cell of the 6x5"),
        ((np.nan, 0), "not a whole cell"),
        ((10**30, 0), "outside"),
        ((1, 2, 3), r"\(row, col\)"),
        ("a1", r"\(row, col\)"),
        ([], "no cell"),
        (np.nonzero(np.eye(2)), "np.argwhere"),
        (np.ones((2, 2), bool), r"\(2, 2\).*\(6, 5\)"),
    ],
)
@pytest.mark.parametrize("end", ["start", "goal"])
def test_a_bad_end(end, cell, words):
    with pytest.raises(mw.MazeError, match=words):
        mw.solve(CLASSIC, **{end: cell})


@pytest.mark.parametrize(
    "walls",
    [[], [[]], [[0, 0], [0]], [0, 1], np.zeros((2, 2, 2)), [[0, np.nan]], [["0", "1"]], "01", None, [[0, None]], 3],
)
def test_a_bad_array(walls):
    with pytest.raises(mw.MazeError):
        mw.solve(walls)


def test_masked_cells_are_not_guessed():
    with pytest.raises(mw.MazeError, match="filled"):
        mw.Maze(np.ma.masked_equal([[0, 9]], 9))


@pytest.mark.parametrize("dtype", [*"?bBhHiIlLefdgFDO", ">i4"])
def test_any_dtype(dtype):
    assert cells(mw.solve(np.array(CLASSIC).astype(dtype))) == PATH


@pytest.mark.parametrize("value", [256, -1, 0.25, np.inf, 2**40])
def test_every_nonzero_value_is_a_wall(value):
    assert cells(mw.solve(np.where(CLASSIC, value, 0))) == PATH


@pytest.mark.parametrize("dtype", [bool, np.int64])
@pytest.mark.parametrize("shape", [(37, 70), (1100, 1001)])
def test_any_layout(dtype, shape):
    walls = (np.random.default_rng(0).random(shape) < 0.3).astype(dtype)
    frozen = walls.copy()
    frozen.flags.writeable = False
    for view in (np.asfortranarray(walls), walls.T, walls[::2, ::3], walls[::-1, ::-1], frozen):
        assert np.array_equal(mw.Maze(view).walls, view != 0)


def test_a_maze_owns_its_data():
    walls, costs = np.array(CLASSIC, bool), np.ones((6, 5))
    maze = mw.Maze(walls, costs=costs)
    before = mw.solve(maze)
    walls[:], costs[:] = True, 9
    assert mw.solve(maze) == before
    for array in (maze.walls, maze.costs, before.cells):
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.flags.writeable = True
    with pytest.raises(AttributeError):
        maze.shape = (1, 1)


def test_values_compare_hash_and_pickle():
    maze = mw.Maze(CLASSIC, (0, 0), [(5, 4), (2, 2)], np.full((6, 5), 2))
    for value in (maze, mw.solve(maze), mw.Moves(1.5, "always"), mw.load(CASES / "thin-walls.txt")):
        copy = pickle.loads(pickle.dumps(value))
        assert copy == value
        assert hash(copy) == hash(value)
    assert copy.frame.scale == 0.5
    assert maze not in (maze.replace(costs=None), maze.replace(start=(1, 0)), maze.replace(block=(1, 0)), CLASSIC)


@pytest.mark.parametrize(
    "goals", [[(8, 11), (2, 3)], [(2, 3), (8, 11)], np.array([[2, 3], [3, 2]]), {(3, 2), (2, 3)}, [[2.0, 3.0]]]
)
def test_the_closest_goal_then_the_first_in_row_order(goals):
    route = mw.solve(np.zeros((9, 12)), (0, 0), goals)
    assert (route.steps, cells(route)[-1]) == (5, (2, 3))


def test_ends_as_masks():
    floor = np.zeros((4, 300), bool)
    starts, goals = floor.copy(), floor.copy()
    starts[:, :10] = goals[1:, 290:] = True
    assert cells(mw.solve(floor, starts, goals)) == [(1, col) for col in range(9, 291)]


@pytest.mark.parametrize(
    ("art", "given", "ends"),
    [
        ("##.##\n#...#\n....#\n#####", {}, [(0, 2), (2, 0)]),
        ("###...###\n#.......#\n#######.#", {}, [(0, 4), (2, 7)]),
        ("#####\n#...#\n#...#\n#####", {}, [(1, 1), (2, 3)]),
        ("#.###.#\n#.....#\n#####.#", {"start": (0, 5)}, [(0, 5), (2, 5)]),
        ("#.###\n#...#\n#####", {"goal": (1, 3)}, [(0, 1), (1, 3)]),
        ("...\n.#.", {}, [(0, 0), (1, 2)]),
        ("..S\n.#.", {}, [(0, 2), (1, 2)]),
        ("..S\nE#.", {"start": (0, 1)}, [(0, 1), (1, 0)]),
    ],
)
def test_which_ends(art, given, ends):
    path = cells(mw.solve(mw.parse(art), **given))
    assert [path[0], path[-1]] == ends


@pytest.mark.parametrize(
    ("art", "given"),
    [
        ("#.###\n#...#\n#####", {}),
        ("#.###.#\n#.....#\n#####.#", {}),
        ("#.###\n#...#\n#####", {"start": (0, 1)}),
        ("###\n#.#\n###", {}),
        ("...\n.#.", {"start": (1, 2)}),
    ],
)
def test_ends_that_cannot_be_told(art, given):
    with pytest.raises(mw.MazeError, match="start= and goal="):
        mw.solve(mw.parse(art), **given)


def test_step_map():
    steps = mw.step_map(grid("0 1 0 / 0 0 1"))
    assert steps.dtype == np.int32
    assert steps.tolist() == [[0, -1, -1], [1, 2, -1]]


def test_a_result_too_large_for_memory_is_refused():
    with pytest.raises(mw.MazeError, match="more memory than is free"):
        mw.generate(10**7, 10**7)
