import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import CASES, cells, grid

import mazewalk as mw


def test_costs_below_one():
    route = mw.solve(mw.Maze(np.zeros((2, 5)), costs=[[1] * 5, [0.1] * 5]), (0, 0), (0, 4))
    assert (route.cost, route.steps) == (pytest.approx(1.5), 6)


def test_huge_costs():
    assert mw.solve(mw.Maze([[0, 0, 0]], costs=[[1, 1e12, 1]])).cost == 1_000_000_000_001
    assert mw.solve(mw.Maze([[0, 0, 0]], costs=[[1e-320, 1e300, 1e-320]])).cost == 1e300


@pytest.mark.parametrize("search", [mw.solve, mw.cost_map, lambda maze: mw.solve(maze, fewest_turns=True)])
def test_costs_that_overflow_are_not_called_no_path(search):
    with pytest.raises(mw.MazeError, match="float"):
        search(mw.Maze([[0, 0, 0]], costs=[[1e308] * 3]))


@pytest.mark.parametrize("cost", [-1, np.nan, -np.inf])
def test_a_bad_cost_is_named(cost):
    with pytest.raises(mw.MazeError, match=r"\(0,1\)"):
        mw.Maze([[0, 0]], costs=[[1, cost]])


def test_costs_of_another_shape():
    with pytest.raises(mw.MazeError, match=r"\(2, 1\).*\(1, 2\)"):
        mw.Maze([[0, 0]], costs=[[1], [1]])


def test_an_infinite_cost_is_a_wall_and_a_wall_needs_no_cost():
    assert mw.solve(mw.Maze([[0, 0, 0]], costs=[[1, np.inf, 1]])) is None
    terrain = np.array([[1, 0], [2, 3]])
    assert mw.solve(mw.Maze(terrain == 0, costs=terrain)).cost == 5


def test_step_map_ignores_costs_and_cost_map_does_not():
    maze = mw.Maze([[0, 0, 0, 1]], costs=[[9, 2, 3, 1]], start=(0, 0))
    assert mw.step_map(maze).tolist() == [[0, 1, 2, -1]]
    assert mw.cost_map(maze).tolist() == [[0, 2, 5, math.inf]]
    assert mw.cost_map(maze.replace(costs=None)).tolist() == [[0, 1, 2, math.inf]]


def test_eight_moves_go_straight():
    route = mw.solve(np.zeros((5, 9)), (2, 0), (2, 8), moves=8)
    assert (route.cost, route.turns) == (8, 0)


def test_fewest_turns():
    route = mw.solve(np.zeros((5, 9)), (0, 0), (3, 8), moves=8, fewest_turns=True)
    assert (route.cost, route.turns) == (pytest.approx(5 + 3 * math.sqrt(2)), 1)
    route = mw.solve(np.zeros((6, 8)), fewest_turns=True)
    assert (route.steps, route.turns) == (12, 1)


@pytest.mark.parametrize(("extra", "turns"), [(1e-9, 1), (1e-7, 2)])
def test_costs_within_a_billionth_are_equal(extra, turns):
    maze = mw.Maze(grid("0 0 0 / 0 0 0 / 1 0 0"), costs=[[1, 1, 1 + extra], [1, 1, 1], [1, 1, 1]])
    assert mw.solve(maze, fewest_turns=True).turns == turns


@pytest.mark.parametrize("seed", range(5))
def test_near_ties_never_add_up_to_more_than_the_tolerance(seed):
    costs = np.random.default_rng(seed).integers(1, 10, (60, 60)).astype(float)
    costs[30] = 1e4
    exact = mw.solve(mw.Maze(np.zeros(costs.shape), costs=costs), fewest_turns=True)
    costs[30] = 2e10  # now a path may cost 20 more
    route = mw.solve(mw.Maze(np.zeros(costs.shape), costs=costs), fewest_turns=True)
    assert 0 <= (route.cost - 2e10) - (exact.cost - 1e4) <= 20
    assert route.turns <= exact.turns


@pytest.mark.parametrize(("walls", "steps"), [("0 1 / 0 0", [2, 1, 1]), ("0 1 / 1 0", [None, None, 1])])
def test_corner_rules(walls, steps):
    maze = mw.Maze(grid(walls))
    routes = [mw.solve(maze, moves=mw.Moves(cut_corners=rule)) for rule in ("never", "one-wall", "always")]
    assert [route and route.steps for route in routes] == steps


@pytest.mark.parametrize(
    "call",
    [
        lambda: mw.Moves(0.9),
        lambda: mw.Moves(math.nan),
        lambda: mw.Moves(cut_corners="sometimes"),
        lambda: mw.solve([[0]], moves=6),
        lambda: mw.step_map([[0]], limit=-1),
        lambda: mw.cost_map([[0]], limit=math.nan),
        lambda: mw.solve_many([[0]], [(0, 0)], [(0, 0)], workers=0),
        lambda: mw.inflate([[0]]),
        lambda: mw.inflate([[0]], -1),
        lambda: mw.inflate([[0]], radius_m=1),
        lambda: mw.Maze([[0]]).replace(block=(0, 0), unblock=(0, 0)),
    ],
)
def test_options_that_cannot_be_honoured(call):
    with pytest.raises(mw.MazeError):
        call()


def test_limits_are_inclusive():
    assert (mw.step_map(np.zeros((7, 7)), (3, 3), limit=2) >= 0).sum() == 13
    assert (mw.step_map(np.zeros((7, 7)), (3, 3), limit=2, moves=8) >= 0).sum() == 25
    assert np.isfinite(mw.cost_map(mw.Maze(np.zeros((1, 6)), costs=np.full((1, 6), 0.1)), limit=0.3)).sum() == 4


def test_no_path_explained():
    maze = mw.load(CASES / "no-path.in")
    route, why = mw.solve(maze, nearest=True), mw.diagnose(maze)
    assert (cells(route)[-1], route.steps, route.reached) == ((4, 2), 8, False)
    assert (why.nearest, why.reachable.sum(), why.walls_to_remove.shape) == ((4, 2), 9, (1, 2))
    fixed = mw.diagnose(maze.replace(unblock=why.walls_to_remove))
    assert (fixed.nearest, fixed.walls_to_remove.shape) == ((4, 6), (0, 2))


def test_nearest_allows_a_goal_on_a_wall_and_prefers_the_cheapest():
    route = mw.solve(grid("0 0 0 / 0 1 0 / 0 0 0"), (2, 2), (1, 1), nearest=True)
    assert (cells(route), route.reached) == ([(2, 2), (1, 2)], False)


@pytest.mark.parametrize(("door", "passes"), [(2, False), (3, True)])
def test_inflate_closes_narrow_doors(door, passes):
    walls = np.zeros((9, 9))
    walls[4] = 1
    walls[4, 3 : 3 + door] = 0
    assert bool(mw.solve(mw.inflate(walls, 1))) == passes


def test_inflate_grows_a_disc_and_spares_the_edge():
    walls = np.zeros((9, 9))
    assert not mw.inflate(walls, 3).walls.any()
    walls[4, 4] = 1
    assert [mw.inflate(walls, radius).walls.sum() for radius in (0, 1, math.sqrt(2), 2, 1e300)] == [1, 5, 9, 13, 81]


def test_a_swallowed_end_blames_the_radius():
    with pytest.raises(mw.MazeError, match=r"start \(0,0\).*radius of 1 cell"):
        mw.solve(mw.inflate(grid("0 1 0 0 / 0 0 0 0"), 1))


def test_doors_open_and_close():
    maze = mw.Maze([[0, 0, 0]], costs=[[1, 5, 1]])
    closed = maze.replace(block=(0, 1))
    assert mw.solve(closed) is None
    assert closed.replace(unblock=(0, 1)) == maze
    assert mw.solve(maze).cost == 6
    assert mw.solve(mw.Maze([[0, 0, 0]], costs=[[1, np.inf, 1]]).replace(unblock=(0, 1))).cost == 2


@pytest.mark.parametrize("moves", [4, 8, mw.Moves(1, "always")])
@pytest.mark.parametrize("with_costs", [False, True])
def test_queries_from_many_threads_do_not_disturb_each_other(moves, with_costs):
    random = np.random.default_rng(5)
    walls, costs = random.random((24, 31)) < 0.5, random.integers(1, 5, (24, 31)) if with_costs else None
    starts, goals = random.choice(np.argwhere(~walls), (2, 1000))
    expected = [
        mw.solve(mw.Maze(walls, costs=costs), [a], [b], moves=moves) for a, b in zip(starts, goals, strict=True)
    ]
    assert None in expected
    maze, order = mw.Maze(walls, costs=costs), random.permutation(1000)
    with ThreadPoolExecutor(5) as pool:
        shuffled = list(pool.map(lambda at: mw.solve(maze, starts[at], goals[at], moves=moves), order))
    assert shuffled == [expected[at] for at in order]
    for workers in (1, 3, None):
        assert mw.solve_many(mw.Maze(walls, costs=costs), starts, goals, moves=moves, workers=workers) == expected


@pytest.mark.parametrize("scale", [1, 9], ids=["rooms", "bands"])
def test_many_threads_share_a_mazes_tables(scale):
    walls = mw.generate(21, 21, seed=1).walls.repeat(scale, 0).repeat(scale, 1)
    starts, goals = np.random.default_rng(5).choice(np.argwhere(~walls), (2, 60))
    assert mw.solve_many(walls, starts, goals) == mw.solve_many(walls, starts, goals, workers=1)


@pytest.mark.parametrize("bad", [(0, 1), (5, 5), (0.5, 0), (1,)])
def test_solve_many_names_the_bad_pair(bad):
    with pytest.raises(mw.MazeError, match="Pair 2"):
        mw.solve_many(grid("0 1 / 0 0"), [(0, 0)] * 3, [(1, 1), (1, 0), bad])


def test_solve_many_needs_pairs():
    assert mw.solve_many([[0]], [], []) == []
    with pytest.raises(mw.MazeError, match="2 starts and 3 goals"):
        mw.solve_many([[0]], [(0, 0)] * 2, [(0, 0)] * 3)


def test_no_path_is_searched_for_once(monkeypatch):
    from mazewalk._engines import active

    maze = mw.load(CASES / "no-path.in")
    assert mw.solve(maze) is None
    monkeypatch.delattr(active, "route")
    assert mw.solve(maze, (4, 6), (2, 0), moves=8) is None
