import math
import pickle
from itertools import pairwise, permutations

import numpy as np
import pytest
from random_worlds import distances, edges_of, random_ends, random_world

import mazewalk as mw


def cells_of(array):
    return [tuple(cell) for cell in np.asarray(array).tolist()]


@pytest.mark.parametrize("first", range(0, 400, 100))
def test_a_field_leads_every_cell_to_its_closest_goal_at_its_cost(first):
    for seed in range(first, first + 100):
        random = np.random.default_rng(seed)
        maze, moves = random_world(random)
        goals, edges = random_ends(random, maze), edges_of(maze, moves)
        limit = float(random.uniform(0, 6)) if seed % 4 == 0 else None
        field = mw.flow_field(maze, goals, moves=moves, limit=limit)
        truth = distances(maze, {pair[::-1]: costs for pair, costs in edges.items()}, goals)
        assert np.allclose(field.costs, np.where(truth <= (limit or np.inf), truth, np.inf), rtol=1e-9, atol=0), seed
        cells = list(np.ndindex(maze.shape))
        after = dict(zip(cells, cells_of(field.advance(np.array(cells))), strict=True))
        assert field.goals == tuple(goals)
        for cell in cells:
            route = field.route(cell)
            if field.costs[cell] == np.inf:
                assert (after[cell], field.closest[cell], route) == (cell, -1, None)
                continue
            path = cells_of(route.cells)
            assert [after[at] for at in path] == [*path[1:], field.goals[field.closest[cell]]], seed
            paid = sum(edges[move][name] for move, name in zip(pairwise(path), route.directions, strict=True))
            assert paid == pytest.approx(field.costs[cell], rel=1e-9) and route.cost == field.costs[cell]
        start = cells[random.integers(len(cells))]
        if limit is None and not maze.walls[start]:
            route = mw.solve(maze, start, goals, moves=moves)
            assert field.costs[start] == pytest.approx(route.cost if route else np.inf, rel=1e-9)


@pytest.mark.parametrize("moves", [4, 8])
def test_a_field_arrives_where_moves_are_too_cheap_to_count(moves):
    costs = np.ones((6, 9))
    costs[:, 1] = 1e200
    field = mw.flow_field(mw.Maze(np.zeros((6, 9)), costs=costs), [(0, 0), (5, 0)], moves=moves)
    assert field.route((3, 8)).cells[-1].tolist() in ([0, 0], [5, 0])
    assert (field.closest >= 0).all()


def test_a_field_as_a_value():
    field = mw.flow_field(mw.parse("S.#\n..E"), moves=8)
    assert (field.advance((0, 0)), field.advance([0, 2]), field.advance([]).shape) == ((1, 1), (0, 2), (0, 2))
    units = np.asfortranarray([[0, 0], [1, 1]], np.int16)
    assert (field.advance(units).tolist(), units.tolist()) == ([[1, 1], [1, 2]], [[0, 0], [1, 1]])
    assert not field.costs.flags.writeable and not field.closest.flags.writeable
    assert (field.costs.dtype, field.closest.dtype, repr(field)) == (np.float64, np.int32, "<Field 2x3, 1 goal>")
    assert pickle.loads(pickle.dumps(field)).route((0, 0)) == field.route((0, 0))
    for cells in ((2, 0), np.array([[0, 0], [0, -1]]), np.array([[1 << 32, 0]])):
        with pytest.raises(mw.MazeError, match="outside"):
            field.advance(cells)


def test_an_updated_field_has_the_costs_of_a_new_one():
    for seed in range(200):
        random = np.random.default_rng(seed)
        maze, moves = random_world(random)
        goals, limit = random_ends(random, maze), float(random.uniform(0, 6)) if seed % 4 == 0 else None
        field = mw.flow_field(maze, goals, moves=moves, limit=limit)
        before, cell = field.costs.copy(), tuple(random.integers(maze.shape).tolist())
        changes = [{"costs": random.integers(1, 4, maze.shape)}, {"costs": None}, {"links": [(cell, goals[0])]}]
        changes += [{"unblock" if maze.walls[cell] else "block": cell}] * (cell not in goals)
        for changed in (maze.replace(**change) for change in changes):
            updated, new = field.update(changed), mw.flow_field(changed, goals, moves=moves, limit=limit)
            assert np.allclose(updated.costs, new.costs, rtol=1e-12, atol=0), seed
            assert np.array_equal(updated.closest < 0, np.isinf(new.costs)) and updated.goals == field.goals
            assert np.allclose(pickle.loads(pickle.dumps(updated)).costs, new.costs, rtol=1e-12, atol=0)
        assert np.array_equal(field.costs, before)


def test_an_update_refuses_what_a_new_field_would():
    maze = mw.Maze([[0, 0, 0], [0, 0, 0]], costs=[[1, 1, 1], [1e308, 1e308, 1]])
    field = mw.flow_field(maze, (0, 0))
    for changed, words in (
        (maze.replace(block=(0, 0)), "on a wall"),
        (maze.replace(block=(0, 1)), "more than a float"),
        (np.zeros((3, 3)), "2x3 cells, but the maze has 3x3"),
    ):
        with pytest.raises(mw.MazeError, match=words):
            field.update(changed)


def test_a_matrix_is_solve_pair_by_pair():
    for seed in range(150):
        random = np.random.default_rng(seed)
        maze, moves = random_world(random, (1, 2, 5, 9) if seed % 3 or mw.engine() == "python" else (30,))
        starts, goals = (random.choice(np.argwhere(~maze.walls), random.integers(1, 5)) for _ in range(2))
        routes = [[mw.solve(maze, start, goal, moves=moves) for goal in goals] for start in starts]
        truth = [[route.cost if route else np.inf for route in row] for row in routes]
        assert np.allclose(mw.cost_matrix(maze, starts, goals, moves=moves), truth, rtol=1e-9, atol=0), seed
    assert mw.cost_matrix([[0, 0]], [], [(0, 0)]).shape == mw.cost_matrix([[0, 0]], [(0, 0)], []).shape[::-1] == (0, 1)


@pytest.mark.parametrize("moves", [4, 8])
def test_a_matrix_stops_when_its_goals_are_settled(kernel, moves):
    from mazewalk._support import progress

    # A search of all these cells would take long enough to report its progress.
    maze, heard = mw.Maze(np.zeros((6000, 6000), bool)), []
    with progress.listening(heard.append):
        matrix = mw.cost_matrix(maze, [(3000, 3000), (3000, 3040), (2990, 3000)], moves=moves, workers=1)
    assert (matrix[0].tolist(), heard, kernel.last_search()) == ([0, 40, 10], [], "A*")


def test_stops_in_order_and_in_the_best_order():
    for seed in range(120):
        random = np.random.default_rng(seed)
        maze, moves = random_world(random, (2, 3, 5))
        starts, goals, edges = random_ends(random, maze), random_ends(random, maze), edges_of(maze, moves)
        stops = cells_of(random.choice(np.argwhere(~maze.walls), seed % 7 + 1))
        maps = {cell: distances(maze, edges, [cell]) for cell in stops} | {None: distances(maze, edges, starts)}

        def cost(order, maps=maps, goals=goals):
            return sum(maps[at][to] for at, to in pairwise([None, *order])) + min(maps[order[-1]][it] for it in goals)

        for any_order, least in ((False, cost(stops)), (True, min(map(cost, permutations(stops))))):
            route = mw.solve(maze, starts, goals, moves=moves, via=stops, any_order=any_order)
            assert (route.cost if route else np.inf) == pytest.approx(least, rel=1e-9), seed
            if route:
                path = cells_of(route.cells)
                assert path[0] in starts and path[-1] in goals and set(stops) <= set(path)
                paid = sum(edges[move][name] for move, name in zip(pairwise(path), route.directions, strict=True))
                assert paid == pytest.approx(route.cost, rel=1e-9)


def test_a_round_trip_of_many_stops():
    stops = [(row, col) for row in (0, 9) for col in range(1, 8)]
    tour = mw.solve(np.zeros((10, 8)), (0, 0), (0, 0), via=np.random.default_rng(0).permutation(stops), any_order=True)
    assert tour.steps == 32
    assert mw.solve([[0, 0]], via=[]) == mw.solve([[0, 0]], via=[], any_order=True) == mw.solve([[0, 0]])


def test_the_new_keywords_of_solve_many():
    maze, goals = mw.parse("...#.\n...#."), [(1, 2), (0, 3), (0, 4)]
    for options in ({"nearest": True}, {"nearest": True, "fewest_turns": True, "moves": 8}):
        assert mw.solve_many(maze, (0, 0), goals, **options) == [mw.solve(maze, (0, 0), it, **options) for it in goals]
    expected = [mw.solve(maze, (1, 2), (0, 0), fewest_turns=True), None, None]
    assert mw.solve_many(maze, goals, (0, 0), on_wall="none", fewest_turns=True) == expected
    assert mw.solve_many(maze, (0, 3), goals, on_wall="none", nearest=True) == [None] * 3
    assert mw.solve_many(maze, (0, 0), []) == []


OPEN = np.zeros((5, 5))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: mw.flow_field([[0, 1]]), "goal .* is on a wall"),
        (lambda: mw.flow_field(OPEN, limit=-1), "limit"),
        (lambda: mw.flow_field(mw.Maze(OPEN, costs=OPEN + 1e308)), "more than a float"),
        (lambda: mw.flow_field(OPEN).route([(0, 0), (1, 1)]), "Give one"),
        (lambda: mw.cost_matrix([[0, 1]], [(0, 0)], [(0, 1)]), r"goal \(0,1\) is on a wall"),
        (lambda: mw.cost_matrix(mw.Maze(OPEN, costs=OPEN + 1e308), [(0, 0), (4, 4)]), "more than a float"),
        (lambda: mw.solve([[0, 1, 0]], via=(0, 1)), r"stop \(0,1\) is on a wall"),
        (lambda: mw.solve(OPEN, any_order=True), "Give them with via="),
        (lambda: mw.solve(OPEN, via=(1, 1), nearest=True), "no stops"),
        (lambda: mw.solve(OPEN, via=OPEN == 0, any_order=True), "up to 20 stops.* cost_matrix to a tour solver"),
        (lambda: mw.solve_many([[0, 1]], (0, 0), (0, 1)), "Pair 0.*on_wall='none'"),
        (lambda: mw.solve_many(OPEN, (0, 0), (0, 1), on_wall=None), "'raise' or 'none'"),
    ],
)
def test_what_is_refused(call, words):
    with pytest.raises(mw.MazeError, match=words):
        call()


def test_corners_and_length():
    route = mw.solve(mw.parse("S...\n###.\nE..."))
    assert (route.corners.tolist(), route.length) == ([[0, 0], [0, 3], [2, 3], [2, 0]], 8)
    assert mw.solve([[0]]).corners.tolist() == [[0, 0]]
    assert mw.solve(mw.Maze(OPEN, costs=OPEN + 7), moves=8).length == pytest.approx(4 * math.sqrt(2))
    hops = mw.solve(mw.Maze([[0, 0, 1, 0, 1, 0]], links=[((0, 1), (0, 3)), ((0, 3), (0, 5))]))
    assert (hops.corners[:, 1].tolist(), hops.length) == ([0, 1, 3, 5], 1)
