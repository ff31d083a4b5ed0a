"""Which search answers each kind of query. A fall to a slower one gives the same answer, so only this would notice."""

import numpy as np
import pytest

import mazewalk as mw

SIDE = 257
ENDS = (1, 1), (SIDE - 2, SIDE - 2)
RANDOM = np.random.default_rng(0)
ROOMS = mw.generate(SIDE, SIDE, kind="rooms", seed=1)
MAZES = {
    "open": mw.Maze(np.zeros((SIDE, SIDE))),
    "open array": np.zeros((SIDE, SIDE), bool),
    "rooms": ROOMS,
    "rooms array": ROOMS.walls.copy(),
    "perfect": mw.generate(SIDE, SIDE, seed=1),
    "even": mw.generate(SIDE - 1, SIDE - 1, seed=1),
    "marred": mw.generate(SIDE, SIDE, seed=1).replace(unblock=[(2, 1), (2, 2), (1, 2)]),
    "magnified": mw.Maze(mw.generate(21, 21, seed=1).walls.repeat(13, 0).repeat(13, 1)[12:, 12:]),
    "scatter": mw.generate(SIDE, SIDE, kind="scatter", seed=1),
    "whole costs": ROOMS.replace(costs=RANDOM.integers(1, 10, ROOMS.shape)),
    "float costs": ROOMS.replace(costs=RANDOM.uniform(1, 10, ROOMS.shape)),
    "extreme costs": ROOMS.replace(costs=RANDOM.choice([1e-9, 1e9], ROOMS.shape)),
}


@pytest.mark.parametrize(
    ("maze", "ends", "options", "search"),
    [
        ("open", ENDS, {}, "greedy walk"),
        ("open array", ENDS, {}, "greedy walk"),
        ("rooms", ENDS, {}, "Hadlock"),
        ("rooms array", ENDS, {}, "Hadlock"),
        ("rooms", ENDS, {"nearest": True}, "Hadlock"),
        ("perfect", ENDS, {}, "rooms"),
        ("perfect", ENDS, {"moves": 8}, "rooms"),
        ("even", ((1, 1), (254, 254)), {}, "rooms"),
        ("marred", ENDS, {}, "Lee"),
        ("magnified", ((1, 1), (240, 240)), {}, "Hanan grid"),
        ("scatter", ((0, 0), (256, 256)), {"moves": 8}, "sweeps"),
        ("rooms", (ENDS[0], [ENDS[1], (5, 250)]), {}, "Lee"),
        ("rooms", (ENDS, (2, 3)), {}, "A*"),
        ("rooms", (ENDS, (5, 250)), {}, "Lee"),
        ("rooms", ENDS, {"moves": 8}, "jump point"),
        ("rooms", ENDS, {"moves": mw.Moves(1.5)}, "jump point"),
        ("rooms", ENDS, {"moves": mw.Moves(1)}, "sweeps"),
        ("rooms", ENDS, {"moves": mw.Moves(cut_corners="one-wall")}, "sweeps"),
        ("rooms", (ENDS[0], [ENDS[1], (5, 250)]), {"moves": 8}, "A*"),
        ("rooms", ENDS, {"fewest_turns": True}, "A*"),
        ("whole costs", ENDS, {}, "sweeps"),
        ("whole costs", (ENDS[0], (5, 5)), {}, "sweeps"),
        ("whole costs", ENDS, {"moves": 8}, "sweeps"),
        ("float costs", ENDS, {}, "sweeps"),
        ("extreme costs", ENDS, {}, "bidirectional"),
    ],
)
def test_for_a_path(kernel, maze, ends, options, search):
    assert mw.solve(MAZES[maze], *ends, **options)
    assert kernel.last_search() == search


@pytest.mark.parametrize(("moves", "search"), [(4, "Hadlock"), (8, "jump point")])
def test_for_many_paths(kernel, moves, search):
    assert all(mw.solve_many(ROOMS, [ENDS[0]], [ENDS[1]], moves=moves, workers=1))
    assert kernel.last_search() == search


@pytest.mark.parametrize(
    ("maze", "moves", "search"),
    [
        ("rooms", 8, "hierarchy"),
        ("perfect", 4, "hierarchy"),
        ("float costs", 8, "landmarks"),
        ("whole costs", 4, "landmarks"),
    ],
)
def test_for_a_prepared_maze(kernel, maze, moves, search):
    assert mw.solve(mw.prepare(MAZES[maze], moves=moves), *ENDS, moves=moves)
    assert kernel.last_search() == search


@pytest.mark.parametrize("has_costs", [False, True])
def test_for_a_stack(kernel, has_costs):
    walls = mw.generate(31, 31, seed=1).walls[None]
    assert all(mw.solve_many(walls, (1, 1), (29, 29), costs=1 + RANDOM.random(walls.shape) if has_costs else None))
    assert (kernel.last_search() == "bit-parallel") == kernel.uses_vectors()


@pytest.mark.parametrize(
    ("function", "maze", "options", "search"),
    [
        (mw.step_map, "rooms", {}, "Hadlock"),
        (mw.step_map, "float costs", {}, "Hadlock"),
        (mw.step_map, "perfect", {}, "rooms"),
        (mw.step_map, "marred", {}, "Lee"),
        (mw.step_map, "magnified", {}, "Hanan grid"),
        (mw.cost_map, "perfect", {"moves": 8}, "rooms"),
        (mw.step_map, "rooms", {"limit": 9}, "Lee"),
        (mw.step_map, "rooms", {"moves": 8}, "Lee"),
        (mw.cost_map, "rooms", {}, "Hadlock"),
        (mw.cost_map, "rooms", {"moves": 8}, "sweeps"),
        (mw.cost_map, "whole costs", {}, "sweeps"),
        (mw.cost_map, "whole costs", {"limit": 9}, "sweeps"),
        (mw.cost_map, "float costs", {}, "sweeps"),
    ],
)
def test_for_a_map(kernel, function, maze, options, search):
    function(MAZES[maze], ENDS[0], **options)
    assert kernel.last_search() == search


NOISE = RANDOM.uniform(1, 10, (24, 24, 24))
CUBE = mw.Maze(np.zeros(NOISE.shape), grid="cube")


@pytest.mark.parametrize(
    ("function", "maze", "options", "search"),
    [
        (mw.solve, CUBE, {}, "Hadlock in a cube"),
        (mw.step_map, CUBE, {}, "Hadlock in a cube"),
        (mw.step_map, CUBE, {"moves": 26}, "breadth-first"),
        (mw.solve, CUBE, {"moves": 26}, "A*"),
        (mw.solve, CUBE.replace(wrap="all"), {}, "A*"),
        (mw.solve, CUBE.replace(costs=NOISE), {}, "bidirectional"),
        (mw.solve, CUBE.replace(costs=NOISE), {"moves": 26}, "dense Dijkstra"),
        (mw.solve, CUBE.replace(costs=NOISE), {"moves": 26, "goal": (1, 1, 1)}, "bidirectional"),
        (mw.cost_map, CUBE.replace(costs=NOISE), {"moves": 26}, "dense Dijkstra"),
        (mw.cost_map, CUBE.replace(costs=NOISE), {"moves": 26, "limit": 9}, "A*"),
        (mw.solve, MAZES["whole costs"].replace(charge="mean"), {"moves": 8}, "sweeps"),
        (mw.cost_map, MAZES["rooms"].replace(spacing=(1, 3)), {}, "sweeps"),
        (mw.solve, MAZES["whole costs"].replace(wrap="all"), {}, "sweeps"),
        (mw.flow_field, mw.Maze(NOISE[0] > 9, costs=NOISE[0], grid="hex-odd-q"), {}, "sweeps"),
    ],
)
def test_in_a_world(kernel, function, maze, options, search):
    function(maze, **options)
    assert kernel.last_search() == search


@pytest.mark.parametrize(
    ("maze", "options", "search"),
    [
        ("rooms", {}, "Hadlock"),
        ("whole costs", {}, "sweeps"),
        ("float costs", {}, "sweeps"),
        ("float costs", {"moves": 8}, "sweeps"),
        ("rooms", {"moves": 8}, "sweeps"),
        ("rooms", {"moves": 8, "limit": 9}, "sweeps"),
    ],
)
def test_for_a_field(kernel, maze, options, search):
    mw.flow_field(MAZES[maze], ENDS[0], **options)
    assert kernel.last_search() == search


@pytest.mark.parametrize(
    "keywords",
    [{"spacing": (2, 2)}, {"spacing": 0.1}, {"charge": "mean"}, {"costs": np.full(ROOMS.shape, 0.3)}, {"links": []}],
)
@pytest.mark.parametrize("moves", [4, 8, [(0, 1), (1, 0), (0, -1), (-1, 0)]])
def test_a_keyword_that_changes_nothing_changes_no_search(kernel, keywords, moves):
    def searches(maze, moves):
        functions = mw.solve, mw.step_map, mw.cost_map, mw.flow_field
        return [(function(maze, moves=moves), kernel.last_search())[1] for function in functions]

    assert searches(ROOMS.replace(**keywords), moves) == searches(ROOMS, 8 if moves == 8 else 4)
