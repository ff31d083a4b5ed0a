import pickle
from itertools import permutations
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import PUBLIC, needs_public
from random_worlds import random_world
from schedules import compare_with_brute_force, has_a_plan, validate

import mazewalk as mw
from mazewalk._support.progress import listening

pytestmark = pytest.mark.usefixtures("every_plan_validated")

PASSING_PLACE = mw.Maze([[0, 0, 0], [1, 0, 1]]), [(0, 0), (0, 2)], [(0, 2), (0, 0)]


def crowd_on(maze, count, seed=0):
    floor = np.argwhere(mw.step_map(maze, maze.nearest_open(tuple(size // 2 for size in maze.shape))) >= 0)
    return [np.random.default_rng([seed, end]).permutation(floor)[:count] for end in range(2)]


def hopeless():
    """Two agents cannot pass in a closed corridor, and too many others wander beside it to prove that."""
    maze = mw.Maze(np.arange(12)[:, None].repeat(12, 1) == 1)
    others = [(row, col) for row in range(3, 6) for col in range(12)]
    return maze, [(0, 0), (0, 5), *others], [(0, 5), (0, 0), *others[::-1]]


@pytest.mark.parametrize("first", range(0, 600, 150))
def test_it_finds_a_plan_whenever_brute_force_does(first):
    assert 30 < sum(map(compare_with_brute_force, range(first, first + 150))) < 120


@pytest.mark.parametrize("nook", range(5))
def test_a_corridor_with_one_passing_place(nook):
    maze = mw.Maze([[0] * 5, [col != nook for col in range(5)]])
    starts = [(0, 0), (0, 2), (0, 4)]
    for goals in permutations(starts):
        plan = mw.solve_together(maze, starts, goals)
        assert (plan is not None) == has_a_plan(maze, starts, goals)
        if plan:
            validate(maze, starts, goals, plan)


@pytest.mark.parametrize(
    ("walls", "count"), [("00 00", 4), ("00 00", 3), ("000 000", 5), ("000 001", 4), ("000 010 000", 6)]
)
def test_nearly_full_maps(walls, count):
    maze = mw.Maze([list(map(int, row)) for row in walls.split()])
    for seed in range(4):
        starts, goals = crowd_on(maze, count, seed)
        plan = mw.solve_together(maze, starts, goals, timeout=100)
        assert (plan is not None) == has_a_plan(maze, starts, goals)
        if plan:
            validate(maze, starts, goals, plan)


@pytest.mark.parametrize(("side", "count"), [(3, 8), (3, 9), (8, 48)])
def test_a_full_square(kernel, side, count):
    maze = mw.Maze(np.zeros((side, side)))
    starts, goals = crowd_on(maze, count)
    validate(maze, starts, goals, mw.solve_together(maze, starts, goals, timeout=100))


def test_crowds_in_every_world_and_their_improving(kernel):
    checked = 0
    for seed in range(150):
        random = np.random.default_rng(seed)
        maze, moves = random_world(random, (4, 6, 10))
        maze = maze.replace(costs=None, spacing=None, links=[link[:2] for link in maze.links or ()])
        moves = moves if isinstance(moves, list) else None
        centre = maze.nearest_open((2,) * len(maze.shape))
        both_ways = mw.cost_map(maze, centre, moves=moves) + mw.flow_field(maze, centre, moves=moves).costs
        floor = np.argwhere(np.isfinite(both_ways))
        starts, goals = (random.permutation(floor)[: min(len(floor) // 8 + 1, 20)] for _ in range(2))
        if first := mw.solve_together(maze, starts, goals, moves=moves, timeout=100):
            better = mw.solve_together(maze, starts, goals, moves=moves, timeout=100, improve=0.01)
            for plan in (first, better):
                validate(maze, starts, goals, plan, moves)
            assert better.cost <= first.cost
            checked += 1
    assert checked > 120


def test_improving_lowers_the_cost_and_a_seed_repeats_a_plan():
    maze = mw.generate(14, 14, kind="scatter", density=0.15, seed=1)
    starts, goals = crowd_on(maze, 30)
    first, again, other = (mw.solve_together(maze, starts, goals, seed=seed) for seed in (5, 5, 6))
    assert first == again != other
    validate(maze, starts, goals, better := mw.solve_together(maze, starts, goals, seed=5, improve=0.5))
    assert better.cost < first.cost


def test_improving_ends_when_no_agent_is_late():
    assert mw.solve_together(np.zeros((2, 9)), [(0, 0), (1, 0)], [(0, 8), (1, 8)], improve=np.inf).cost == 16


def test_a_walk_too_long_for_two_bytes(kernel):
    maze = mw.Maze([[0] * 70_000, [col != 9 for col in range(70_000)]])
    plan = mw.solve_together(maze, [(0, 0), (0, 20)], [(0, 69_999), (0, 0)], timeout=100)
    assert plan.lower_bound == 70_019 and plan.cost < 70_100 and [1, 9] in plan.cells.reshape(-1, 2).tolist()


def test_a_queue_longer_than_any_chain_of_pushes(kernel):
    starts = [(0, col) for col in range(3000)]
    goals, maze = np.add(starts, (0, 2)), mw.Maze(np.zeros((1, 3002)))
    validate(maze, starts, goals, mw.solve_together(maze, starts, goals, timeout=100), checks_bound=False)


@needs_public
@pytest.mark.parametrize(("name", "count"), [("random-32-32-20", 200), ("room-64-64-8", 300), ("den520d", 1000)])
def test_published_instances(kernel, name, count):
    rows = np.loadtxt(PUBLIC / "mapf" / f"{name}-random-1.scen", int, skiprows=1, usecols=(5, 4, 7, 6))[:count]
    job = mw.load(PUBLIC / "mapf" / f"{name}.map"), rows[:, :2], rows[:, 2:]
    validate(*job, mw.solve_together(*job, timeout=100, improve=0.2), checks_bound=False)


def test_a_schedule_as_a_value():
    plan = mw.solve_together(*PASSING_PLACE)
    assert (plan.cells.dtype, plan.cells.shape[1:], plan.lower_bound) == (np.int32, (2, 2), 4)
    copy = pickle.loads(pickle.dumps(plan))
    assert copy == plan and hash(copy) == hash(plan) and np.array_equal(copy.route(np.int8(1)), plan.route(-1))
    assert not any(it.flags.writeable for it in (plan.cells, plan.route(0), copy.cells))
    for agent in (2, -3, 0.5, None):
        with pytest.raises(mw.MazeError, match="no agent"):
            plan.route(agent)
    nobody, resting = mw.solve_together([[0]], [], [], improve=1), mw.solve_together([[0]], [(0, 0)], [(0, 0)])
    assert (nobody.cells.shape, nobody.cost, resting.cells.tolist(), resting.cost) == ((1, 0, 2), 0, [[[0, 0]]], 0)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"starts": [(0, 0), (0, 0)]}, r"Agents 0 and 1 have the same start, \(0,0\)"),
        ({"goals": [(0, 1), (0, 1)]}, r"Agents 0 and 1 have the same goal, \(0,1\)"),
        ({"goals": [(0, 1), (1, 2)]}, r"Agent 1: The goal \(1,2\) is on a wall"),
        ({"starts": [(0, 1), (5, 2)]}, r"Agent 1: The start \(5,2\) is outside"),
        ({"goals": [(0, 1)]}, "2 starts and 1 goal"),
        ({"goals": {(0, 0), (0, 2)}}, "no order"),
        ({"moves": 8}, "diagonals"),
        ({"moves": mw.Moves(1)}, "diagonals"),
        ({"moves": mw.Walker(turn_cost=1)}, "turn_cost"),
        ({"maze": PASSING_PLACE[0].replace(doors={"a": [(1, 1)]})}, "doors"),
        ({"maze": PASSING_PLACE[0].replace(costs=[[1, 2, 1], [1, 1, 1]])}, "costs"),
        ({"maze": PASSING_PLACE[0].replace(spacing=(2, 2))}, "spacing"),
        ({"maze": PASSING_PLACE[0].replace(links=[((0, 0), (1, 1), 3)])}, "links"),
        ({"maze": mw.inflate(np.zeros((4, 4)), size=(2, 2))}, "bodies"),
        ({"timeout": -1}, "timeout"),
        ({"improve": np.nan}, "improve"),
        ({"seed": 1.5}, "seed"),
    ],
)
def test_bad_input(changes, words):
    with pytest.raises(mw.MazeError, match=words):
        mw.solve_together(**dict(zip(("maze", "starts", "goals"), PASSING_PLACE, strict=True)) | changes)


def test_a_stranded_agent_needs_no_search():
    maze, starts, goals = hopeless()
    assert mw.solve_together(maze, [*starts, (0, 9)], [*goals, (9, 9)], timeout=10**400) is None


def test_running_out_of_time_is_not_no_plan():
    with pytest.raises(TimeoutError, match=r"0\.2 s"):
        mw.solve_together(*hopeless(), timeout=0.2)


def test_ctrl_c_stops_the_search():
    def stop_once_it_searches(count):
        if count > 100:
            raise KeyboardInterrupt

    with listening(stop_once_it_searches), pytest.raises(KeyboardInterrupt):
        mw.solve_together(*hopeless(), timeout=np.inf)


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ([[0, 2], [1, 1], [2, 0]], "share"),
        ([[0, 2], [1, 2], [2, 1], [2, 0]], "swap"),
        ([[0, 2], [2, 1], [2, 0]], "does not exist"),
        ([[0, 2], [1, 2]], "ends"),
    ],
)
def test_the_validator_catches_faults(rows, fault):
    cells = np.stack([np.zeros_like(rows), rows], axis=-1)
    with pytest.raises(AssertionError, match=fault):
        validate(*PASSING_PLACE, SimpleNamespace(cells=cells))
