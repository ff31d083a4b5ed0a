"""The kernel against its plain twins, and against callers who skip the checks."""

from typing import get_args

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import mazewalk as mw
from mazewalk._engines import python
from mazewalk._model.bitgrid import pack_plainly
from mazewalk._model.maze import parts_of
from mazewalk._model.moves import as_space
from mazewalk._model.route import unfold_plainly
from mazewalk._support.types import Algorithm

SIDES = st.sampled_from([1, 2, 7, 8, 9, 31, 32, 33, 63, 64, 65, 97])


@pytest.mark.parametrize("first", range(0, 600, 300))
def test_every_mode_agrees_with_the_python_engine(either_code_path, first):
    from differential import differences

    assert differences(range(first, first + 300)) == []


def plain_route(maze, starts, goals, moves=4):
    terrain = parts_of(maze).terrain
    return python.route(terrain, as_space(moves, terrain), sorted(starts), sorted(goals), False)


def check_four_moves(walls, start, goal):
    maze, steps = mw.Maze(walls), np.empty(walls.shape, np.int32)
    python.step_map(terrain := parts_of(maze).terrain, as_space(4, terrain), (start,), None, steps)
    assert np.array_equal(mw.step_map(maze, start), steps)
    assert mw.solve(maze, start, goal) == plain_route(maze, [start], [goal])


@settings(max_examples=120, suppress_health_check=list(HealthCheck))
@given(SIDES, SIDES, st.sampled_from([0, 0.1, 0.3, 0.4]), st.data())
def test_paths_and_step_maps_cell_for_cell(either_code_path, rows, cols, density, data):
    walls = np.random.default_rng(data.draw(st.integers(0, 999))).random((rows, cols)) < density
    ends = st.tuples(*(st.sampled_from([0, size - 1]) | st.integers(0, size - 1) for size in (rows, cols)))
    start, goal = data.draw(ends), data.draw(ends)
    walls[start] = walls[goal] = False
    check_four_moves(walls, start, goal)


@pytest.mark.parametrize("kind", ["perfect", "braid", "rooms", "scatter"])
def test_larger_maps_where_the_method_changes(either_code_path, kind):
    maze = mw.generate(203, 251, kind=kind, seed=2)
    check_four_moves(maze.walls, maze.starts[0], maze.goals[0])


def test_a_tile_whose_cells_lie_hundreds_of_levels_apart(either_code_path):
    walls = np.zeros((24, 700), bool)
    walls[11, :-1] = True
    check_four_moves(walls, (0, 0), (23, 0))


@pytest.mark.parametrize("shape", [(3, 1300), (1300, 3), (150, 140)])
def test_jumps_longer_than_their_cap(kernel, shape):
    walls = np.zeros(shape, bool)
    walls[shape[0] // 2, shape[1] // 2] = True
    ends = (0, 0), (shape[0] - 1, shape[1] - 1)
    for start, goal in (ends, ends[::-1]):
        plain = plain_route(walls, [start], [goal], 8)
        assert mw.solve(walls, start, goal, moves=8).cost == pytest.approx(plain.cost)


@settings(suppress_health_check=list(HealthCheck))
@given(SIDES, SIDES)
def test_packing(either_code_path, kernel, rows, cols):
    walls = np.random.default_rng(rows).choice(np.array([0, 0, 0, 1, 128, 255], np.uint8), (rows, cols))
    assert kernel.pack(walls) == pack_plainly(walls)


@pytest.mark.parametrize("density", [0, 0.05, 0.4])
@pytest.mark.parametrize("dtype", [bool, np.int8, np.int64])
def test_a_bare_array_gives_the_same_route(kernel, density, dtype):
    random = np.random.default_rng(0)
    walls = (random.random((25, 41)) < density).astype(dtype)
    for start, goal in (map(tuple, pair) for pair in random.choice(np.argwhere(walls == 0), (60, 2)).tolist()):
        assert mw.solve(walls, start, goal) == python.array_route(walls.astype(np.uint8), start, goal)


def test_unfolding(kernel):
    goal, codes = np.array([70, 3], np.int32).tobytes(), bytes([2, 3, 6, 7, 0, 5, 4, 1] * 9)
    assert all(kernel.unfold(goal, codes[:end]) == unfold_plainly(goal, codes[:end]) for end in range(len(codes)))


@pytest.mark.parametrize("kind", ["perfect", "braid", "scatter"])
def test_magnified_maps(either_code_path, kind):
    walls = mw.generate(15, 19, kind=kind, seed=3).walls.repeat(9, 0).repeat(11, 1)
    for start, goal in np.random.default_rng(0).choice(np.argwhere(~walls), (4, 2)).tolist():
        check_four_moves(walls, tuple(start), tuple(goal))


def test_a_path_too_long_for_whole_numbers(either_code_path):
    walls = mw.generate(401, 401, seed=1).walls.copy()
    walls[1:4, 1:4] = False  # so that it is no maze of rooms
    rules = mw.Moves(cut_corners="one-wall")
    totals = mw.cost_map(walls, (1, 1), moves=rules)
    goal = np.unravel_index(np.where(walls, 0, totals).argmax(), walls.shape)
    assert totals[goal] > 19601
    assert mw.solve(walls, (1, 1), goal, moves=rules).cost == pytest.approx(totals[goal], rel=1e-12)


def test_windows_that_are_taken_again_and_again(kernel):
    """Near ties along so long a way make the queue of windows keep order."""
    maze = mw.Maze(np.zeros((200, 40_000), bool), costs=1 + 0.003 * np.random.default_rng(0).random((200, 40_000)))
    expected = mw.cost_map(maze, (100, 40))[0, -1]
    assert mw.solve(maze, (100, 40), (0, 39_999)).cost == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("algorithm", get_args(Algorithm))
@pytest.mark.parametrize("shape", [(25, 35), (3, 3), (3, 9), (9, 3), (3, 5, 7), (7, 7, 5)])
def test_carving(kernel, algorithm, shape):
    from mazewalk._engines import native

    throws = np.prod(np.floor_divide(shape, 2)) if algorithm == "backtracker" else 8
    dice = np.random.default_rng(0).integers(0, 256, (4, throws), np.uint8)
    fast, plain = np.full((2, 4, *shape), 9, np.uint8)
    native.carve(fast, algorithm, dice)
    python.carve(plain, algorithm, dice)
    assert np.array_equal(fast, plain)
    assert fast.max() == 1


def world_of(walls, moves=None):
    from mazewalk._engines.native_world import kernel_world

    return kernel_world(as_space(moves, parts_of(walls).terrain))


def cost_alone(cells, codes, cost):
    return cost


def test_wrong_calls_raise(kernel):
    walls = np.eye(3, 5, 1, np.uint8)
    tiles, here, steps = kernel.pack(walls), [(0, 0)], np.empty((3, 5), np.int32)
    planner, world, end = kernel.Planner(tiles, 3, 5, None), world_of(walls), (cost_alone, None)
    other = kernel.Planner(kernel.pack(walls), 3, 5, None)
    index = kernel.OpenIndex(other, world, *other.make_index(world_of(walls, 8), False, None))
    calls = [
        *(lambda bad=bad: kernel.pack(bad) for bad in (walls.T, walls[0], walls[:0], walls * 1.0, None, [[0]])),
        *(
            lambda size=size: kernel.Planner(tiles, *size, None)
            for size in [(3, 9), (2, 5), (3, 4), (-1, 5), (2**40, 1)]
        ),
        lambda: kernel.Planner(b"\xff" * len(tiles), 3, 5, None),
        *(
            lambda costs=costs: kernel.Planner(tiles, 3, 5, costs)
            for costs in (np.ones((5, 3)), np.ones((3, 5), np.float32), -np.ones((3, 5)), np.full((3, 5), np.nan))
        ),
        *(
            lambda ends=ends: planner.path(world, here, ends, False, None, *end)
            for ends in ([], [(3, 0)], [(0, -1)], [(0, 1)], [(2**31, 0)], [(0.5, 0)], None)
        ),
        lambda: planner.path(world_of(walls.T), here, here, True, None, *end),
        lambda: planner.path(world, here, here, False, index, *end),
        lambda: kernel.OpenIndex(planner, world_of(walls, [(1, 2)]), 1, b""),
        *(lambda goal=goal: kernel.array_path(walls, (0, 0), goal, *end) for goal in [(3, 0), (0, -1), (0, 1)]),
        lambda: planner.paths(world, here * 2, here, None, *end),
        *(
            lambda ends=ends: kernel.stack_paths(world, walls, None, np.array(ends, np.int32), *end)
            for ends in ([[0, 0, 3, 0]], [[0, 0, 0, 1]], [[0, 0, 0]], [[0, 0, 0, 0]] * 2)
        ),
        lambda: kernel.unfold(bytes(7), b""),
        *(
            lambda out=out: planner.step_map(world, here, None, out, None)
            for out in (steps[:2], steps.astype(np.int16), np.broadcast_to(steps, (3, 5)), None)
        ),
        lambda: planner.step_map(world, here, -1, steps, None),
        lambda: planner.cost_map(world, here, np.nan, False, np.empty((3, 5)), None),
        lambda: planner.cost_map(world, here, 1, True, steps, None),
        *(
            lambda mask=mask: planner.path(world, *mask, False, None, *end)
            for bad in (b"", tiles[:-8], bytes(len(tiles)), b"\xff" * len(tiles), kernel.pack(1 - walls))
            for mask in ((here, bad), (bad, here))
        ),
        lambda: kernel.Planner(kernel.pack(walls[:2]), 2, 5, None, planner),
        *(lambda bad=bad: kernel.closest_open(tiles, 3, 5, bad, None) for bad in ([], [(3, 0)], b"")),
        lambda: planner.region(world, [(9, 9)], None),
        lambda: planner.walls_to_remove(world, here, [(3, 5)], False, None),
        lambda: kernel.carve(np.ones((1, 16), np.uint8), (4, 4), 1, np.ones((1, 8), np.uint8), None),
        lambda: kernel.carve(np.ones((1, 25), np.uint8), (5, 7), 1, np.ones((1, 8), np.uint8), None),
        lambda: kernel.carve(np.ones((1, 25), np.uint8), (5, 5), 0, np.ones((1, 3), np.uint8), None),
        lambda: kernel.small_step_maps(np.zeros((8, 8), np.uint8), 8, np.int32([[8, 0]]), np.zeros((8, 8), "f")),
        lambda: kernel.small_step_maps(np.zeros((8, 8), np.uint8), 8, np.int32([[0, 0]]), np.zeros((7, 8), "f")),
    ]
    for call in calls:
        with pytest.raises((TypeError, ValueError)):
            call()
    assert planner.path(world, here, [(2, 0)], False, None, *end) == 2


def test_repeated_ends_are_harmless(kernel):
    walls = np.zeros((2, 2), np.uint8)
    planner, ends = kernel.Planner(kernel.pack(walls), 2, 2, None), ([(0, 0)] * 5000, [(0, 1)] * 5000)
    assert [planner.path(world_of(walls, moves), *ends, False, None, cost_alone, None) for moves in (4, 8)] == [1, 1]


@pytest.mark.parametrize("moves", [4, 8])
def test_costs_that_differ_by_less_than_a_bucket(kernel, moves):
    """Enough cells are taken twice that the queue begins to sort its buckets."""
    maze = mw.Maze(np.zeros((900, 900)), costs=1 + 0.003 * np.random.default_rng(0).random((900, 900)))
    goal = (899, 899 if moves == 4 else 500)
    route = mw.solve(maze, (0, 0), [goal, (899, goal[1] - 1)], moves=moves)  # several goals get the general search
    assert kernel.last_search() == "A*"
    assert route.cost == pytest.approx(mw.cost_map(maze, (0, 0), moves=moves)[tuple(route.cells[-1])], rel=1e-12)


@pytest.mark.parametrize("seed", range(40))
def test_far_apart_starts_give_the_canonical_path(kernel, seed):
    random = np.random.default_rng(seed)
    walls = random.random((400, 400)) < 0.25
    starts = [(10, 10), (12, 14), (390, 390)]
    goals = [tuple(cell) for cell in (random.integers(-4, 5, (3, 2)) + starts).tolist()]
    walls[tuple(np.transpose(starts + goals))] = False
    expected = plain_route(walls, starts, goals)
    assert mw.solve(walls, starts, goals) == expected


def test_diagonals_between_long_cells(either_code_path):
    maze = mw.Maze(np.zeros((6, 2)), (0, 0), (4, 0), [[9, 9], [9, 1], [9, 9], [9, 1], [9, 1], [1, 9]], spacing=(1, 3))
    costs = mw.solve(maze, moves=8).cost, mw.cost_map(maze, moves=8)[4, 0], mw.flow_field(maze, moves=8).costs[0, 0]
    assert costs == pytest.approx([20 + 2 * 10**0.5] * 3)


def test_detour_levels_from_both_ends_give_the_canonical_path(kernel):
    answered = 0
    for seed in range(600):
        random = np.random.default_rng(seed)
        shape = random.integers(2, random.choice([8, 30, 70]), 2)
        walls = random.random(shape) < random.choice([0.15, 0.3, 0.38])
        inset, flips = random.integers(shape // 5 + 1, size=(2, 2)), random.integers(2, size=2)
        start, goal = (tuple(np.where(flips == end, inset[end], shape - 1 - inset[end]).tolist()) for end in (0, 1))
        walls[start] = walls[goal] = False
        route = mw.solve(mw.Maze(walls), start, goal)
        answered += bool(route) and kernel.last_search() == "Hadlock"
        assert route == python.array_route(walls.view(np.uint8), start, goal), seed
    assert answered > 100


@pytest.mark.parametrize("odd", [1, 255, 256, 257, 0, 0.5, 1.5, 2.0**52, 2.0**52 + 256, 1e300, np.inf])
def test_costs_that_nearly_fit_in_a_byte(odd):
    costs = np.full((1, 1500), 2.0)
    costs[0, 1400] = odd
    route = mw.solve(mw.Maze(np.zeros(costs.shape), costs=costs))
    assert (route.cost if route else np.inf) == pytest.approx(costs[0, 1:].sum(), rel=1e-12)
    assert mw.cost_map(mw.Maze(np.zeros(costs.shape), costs=costs, wrap="up-down"))[0, 1400] == 2798 + odd
