"""Hexagons, cubes, floors, wrapping, links, bars, spacing and charges."""

import math
import pickle
from collections import defaultdict
from functools import cache
from heapq import heappop, heappush
from itertools import combinations, pairwise, product

import numpy as np
import pytest
from helpers import CTRL_C_AFTER, PUBLIC, cells, needs_public, python
from random_worlds import distances, edges_of, random_cell, random_ends, random_world, straight_line

import mazewalk as mw

KNIGHT = [(down, right) for down, right in product((-2, -1, 1, 2), repeat=2) if abs(down) != abs(right)]
HEXES = ["hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"]


def test_a_wrapped_edge_keeps_its_letter():
    route = mw.solve(mw.Maze(np.zeros((1, 5)), wrap="left-right"), (0, 0), (0, 4))
    assert (route.steps, route.directions, route.length) == (1, ("L",), 1)


@pytest.mark.parametrize("order", [1, -1])
def test_a_link_is_one_way_whichever_is_asked_first(order):
    maze = mw.Maze([[0, 1, 0]], links=[((0, 0), (0, 2))])
    there, back = [mw.solve(maze, *ends) for ends in [((0, 0), (0, 2)), ((0, 2), (0, 0))][::order]][::order]
    assert (there.directions, there.cost, there.length, back) == (("J",), 1, 0, None)


def test_the_estimate_does_not_hide_a_portal_behind_the_start():
    assert mw.solve(mw.Maze(np.zeros((1, 100)), links=[((0, 0), (0, 99))]), (0, 5), (0, 95)).steps == 10


def test_a_knight():
    assert mw.solve(np.zeros((8, 8), bool), (0, 0), (7, 7), moves=KNIGHT).directions == ("J",) * 6


@pytest.mark.parametrize("grid", HEXES)
def test_two_rings_of_hexagons(grid):
    assert (mw.step_map(mw.Maze(np.zeros((7, 7)), grid=grid), (3, 3), limit=2) >= 0).sum() == 19


@pytest.mark.parametrize(("moves", "cost"), [(None, 6), (18, 3 * math.sqrt(2)), (26, 2 * math.sqrt(3))])
def test_across_a_cube(moves, cost):
    assert mw.solve(mw.Maze(np.zeros((3, 3, 3)), grid="cube"), moves=moves).cost == pytest.approx(cost)


def hold_route(route, maze, edges, starts, goals):
    totals = distances(maze, edges, starts)
    least = min(totals[goal] for goal in goals)
    assert (route is None) == (least == np.inf)
    if route:
        path = cells(route)
        walked = sum(edges[move][letters] for move, letters in zip(pairwise(path), route.directions, strict=True))
        assert [route.cost, walked] == pytest.approx([least, least], rel=1e-12)
        assert path[0] in starts
        assert path[-1] == next(goal for goal in goals if totals[goal] <= least * (1 + 1e-9))


def compare_with_scipy(seed):
    random = np.random.default_rng(seed)
    maze, moves = random_world(random)
    edges, starts, goals = edges_of(maze, moves), random_ends(random, maze), random_ends(random, maze)
    totals, steps = distances(maze, edges, starts), distances(maze, edges, starts, in_steps=True)
    limit = int(random.integers(5)) if random.random() < 0.3 else None
    most = math.inf if limit is None else limit

    route = mw.solve(maze, starts, goals, moves=moves)
    hold_route(route, maze, edges, starts, goals)
    assert pickle.loads(pickle.dumps((maze, route))) == (maze, route)
    assert mw.check(maze, route, starts, goals, moves=moves)
    if route and route.steps and "J" not in route.directions:
        assert mw.check(maze, route.directions, starts, goals, moves=moves)
    pairs = [(starts[0], goals[0]), (goals[0], starts[0]), (starts[-1], goals[-1])]
    for (start, goal), found in zip(pairs, mw.solve_many(maze, *zip(*pairs, strict=True), moves=moves), strict=True):
        hold_route(found, maze, edges, [start], [goal])
    assert np.allclose(
        mw.cost_map(maze, starts, moves=moves, limit=limit),
        np.where(totals <= most * (1 + 1e-9), totals, np.inf),
        rtol=1e-12,
        atol=0,
    )
    assert np.array_equal(
        mw.step_map(maze, starts, moves=moves, limit=limit), np.where(steps < min(most + 1, np.inf), steps, -1)
    )

    if not route:
        assert mw.count_paths(maze, starts, goals, moves=moves) == 0
        return
    ways_in = defaultdict(list)  # the moves of the cheapest paths
    for (tail, head), costs in edges.items():
        ways_in[head] += [
            (tail, it) for it in costs if math.isclose(totals[tail] + costs[it], totals[head], rel_tol=1e-12)
        ]
    try:
        count = sum(
            paths_to(it, ways_in, starts) for it in goals if math.isclose(totals[it], route.cost, rel_tol=1e-12)
        )
    except RecursionError:
        with pytest.raises(mw.MazeError, match="no end"):
            mw.count_paths(maze, starts, goals, moves=moves)
    else:
        assert mw.count_paths(maze, starts, goals, moves=moves) == count
    straight = mw.solve(maze, starts, goals, moves=moves, fewest_turns=True)
    hold_route(straight, maze, edges, starts, goals)
    assert isinstance(moves, list) or straight.turns == fewest_turns_to(cells(route)[-1], ways_in, starts)


def paths_to(goal, ways_in, starts):
    @cache
    def count(cell):
        return (cell in starts) + sum(map(count, {tail for tail, _ in ways_in[cell]}))

    return count(goal)


def fewest_turns_to(goal, ways_in, starts):
    heap, seen = [(0, goal, "")], set()
    while heap[0][1] not in starts:
        turns, cell, heading = heappop(heap)
        for way in set(ways_in[cell]) if (cell, heading) not in seen else ():
            heappush(heap, (turns + (heading not in ("", way[1])), *way))
        seen.add((cell, heading))
    return heap[0][0]


@pytest.mark.parametrize("first", range(0, 600, 100))
def test_against_dijkstra_on_an_explicit_graph(first):
    for seed in range(first, first + 100):
        compare_with_scipy(seed)


@pytest.mark.parametrize("first", range(0, 300, 100))
def test_diagnose_and_inflate_against_brute_force(first):
    for seed in range(first, first + 100):
        random = np.random.default_rng(seed)
        maze, moves = random_world(random, (1, 2, 3, 4))
        starts, goal = random_ends(random, maze), random_cell(random, maze.shape)
        why = mw.diagnose(maze, starts, goal, moves=moves)
        assert np.array_equal(why.reachable, distances(maze, edges_of(maze, moves), starts) < np.inf)
        closest = min(straight_line(maze, cell, goal) for cell in np.argwhere(why.reachable).tolist())
        assert straight_line(maze, why.nearest, goal) == pytest.approx(closest)

        def opens(walls, maze=maze, ends=(starts, goal), moves=moves):
            return mw.solve(maze.replace(unblock=list(walls)), *ends, moves=moves, nearest=True).reached

        walls, count = np.argwhere(maze.walls).tolist(), len(why.walls_to_remove)
        assert opens(why.walls_to_remove) == opens(walls)
        if 0 < count <= 3 and len(walls) < 12 and not maze.barred:
            assert not any(map(opens, combinations(walls, count - 1)))

        radius = float(random.choice([0, 1, 1.5, 2]))
        for cell, is_wall in np.ndenumerate(mw.inflate(maze, radius).walls):
            near = [wall for wall in walls if maze.grid != "floors" or wall[0] == cell[0]]
            assert is_wall == any(straight_line(maze, cell, wall) <= radius + 1e-9 for wall in near)


def test_larger_worlds_agree_with_their_cost_maps():
    """A cost map has no estimate, so this would show one that is too high."""
    for seed in range(150 if mw.engine() == "native" else 5):
        random = np.random.default_rng(seed)
        maze, moves = random_world(random, (8, 12, 17, 22))
        starts = random_ends(random, maze)
        totals = mw.cost_map(maze, starts, moves=moves)
        for goals in (random_ends(random, maze) for _ in range(4)):
            route = mw.solve(maze, starts, goals, moves=moves)
            assert (route.cost if route else np.inf) == pytest.approx(min(totals[goal] for goal in goals), rel=1e-9)


@pytest.mark.parametrize("density", [0, 0.3, 0.55, 0.68])
def test_the_bricks_agree_with_the_general_search(kernel, density):
    random = np.random.default_rng(0)
    for _ in range(40):
        walls = random.random(random.choice([1, 3, 4, 7, 8, 9, 21, 30], 3)) < density
        start, goal = random_cell(random, walls.shape), random_cell(random, walls.shape)
        walls[start] = walls[goal] = False
        maze = mw.Maze(walls, start, goal, grid="cube")
        steps = mw.step_map(maze, limit=walls.size - 1)
        assert kernel.last_search() == "breadth-first"
        assert np.array_equal(mw.step_map(maze), steps)
        route = mw.solve(maze)
        assert (route.steps if route else -1) == steps[goal]
        assert route is None or kernel.last_search() == "Hadlock in a cube"
        assert route is None or mw.check(maze, route.directions or route)


@pytest.mark.parametrize("shape", [(30, 41), (9, 8, 10)])
@pytest.mark.parametrize("has_spacing", [False, True])
def test_the_mean_charge_is_scikit_images(shape, has_spacing):
    from skimage.graph import MCP_Geometric

    random = np.random.default_rng(1)
    costs, spacing = (
        random.uniform(0.01, 10, shape),
        tuple(random.uniform(0.5, 30, len(shape))) if has_spacing else None,
    )
    maze = mw.Maze(
        np.zeros(shape), costs=costs, grid=["square", "cube"][len(shape) - 2], spacing=spacing, charge="mean"
    )
    theirs, _ = MCP_Geometric(costs, sampling=spacing).find_costs([start := (3,) * len(shape)])
    assert np.allclose(mw.cost_map(maze, start, moves=mw.Moves()), theirs, rtol=1e-9, atol=0)
    assert mw.solve(maze, start, moves=mw.Moves()).cost == pytest.approx(theirs.flat[-1], rel=1e-9)


@needs_public
@pytest.mark.parametrize(("name", "every"), [("Simple", 100), ("Complex", 500), ("A1", 2500)])
def test_the_published_voxel_lengths(kernel, name, every):
    maze = mw.load(PUBLIC / "voxels" / f"{name}.3dmap")
    rows = np.loadtxt(PUBLIC / "voxels" / f"{name}.3dmap.3dscen", skiprows=2)[1::every]
    routes = mw.solve_many(maze, rows[:, 2::-1], rows[:, 5:2:-1], moves=26)
    assert [route.cost for route in routes] == pytest.approx(rows[:, 6], abs=1e-4)


def test_keywords_are_attributes_and_count_in_equality():
    keywords = {
        "wrap": "all",
        "links": (((0, 0), (1, 1), 2.0),),
        "barred": {"U": ((1, 0),)},
        "spacing": (1.0, 2.0),
        "charge": "mean",
    }
    plain, maze = mw.Maze(np.zeros((2, 2))), mw.Maze(np.zeros((2, 2)), **keywords)
    assert {name: getattr(maze, name) for name in keywords} == keywords
    assert [getattr(plain, name) for name in ("grid", *keywords)] == ["square", None, None, None, None, "entry"]
    assert all(plain.replace(**{name: value}) != plain for name, value in keywords.items())
    assert plain.replace(**keywords) == maze != mw.Maze(maze.walls, grid="hex-odd-r")
    assert maze.replace(wrap=None, links=[], barred={}, spacing=None, charge="entry") == plain
    assert maze.replace(block=(0, 1), costs=np.ones((2, 2))).replace(unblock=(0, 1), costs=None) == maze
    assert repr(maze) == "<Maze 2x2, with wrap, links, barred, spacing, charge>"


def test_a_link_waits_while_an_end_is_a_wall():
    maze = mw.Maze([[0, 0, 1, 0, 0]], links=[((0, 1), (0, 3))])
    shut = maze.replace(block=(0, 3))
    assert (mw.solve(maze).steps, mw.solve(shut), mw.solve(shut.replace(unblock=(0, 3))).steps) == (3, None, 3)
    assert mw.solve(maze.replace(links=None)) is None


SQUARE, CUBE = np.zeros((3, 3)), np.zeros((2, 2, 2))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: mw.Maze(CUBE), "grid='cube'"),
        (lambda: mw.solve(CUBE), "grid='cube'"),
        (lambda: mw.Maze(SQUARE, grid="cube"), "Give a 3-D array"),
        (lambda: mw.Maze(SQUARE, grid="hex"), "hex-odd-r"),
        (lambda: mw.Maze(CUBE, (0, 0), grid="cube"), r"\(layer, row, col\)"),
        (lambda: mw.Maze(CUBE, (2, 0, 0), grid="cube"), "Layers run from 0 to 1"),
        (lambda: mw.Maze(SQUARE, wrap=True), "left-right"),
        (lambda: mw.Maze(SQUARE, grid="hex-odd-r", wrap="all"), "even number of rows"),
        (lambda: mw.Maze(SQUARE, grid="hex-odd-q", wrap="left-right"), "even number of columns"),
        (lambda: mw.Maze(SQUARE, links=((0, 0), (1, 1))), "Link 0"),
        (lambda: mw.Maze(SQUARE, links=[((0, 0), (3, 1))]), "outside"),
        (lambda: mw.Maze(SQUARE, links=[((0, 0), (1, 1), -1)]), "cost of link 0"),
        (lambda: mw.Maze(SQUARE, links=[((0, 0), (1, 1), math.nan)]), "cost of link 0"),
        (lambda: mw.Maze(SQUARE, barred={"A": (0, 0)}), "no direction"),
        (lambda: mw.Maze(SQUARE, barred=[(0, 0)]), "dict"),
        (lambda: mw.Maze(SQUARE, spacing=(1, 0)), "positive"),
        (lambda: mw.Maze(SQUARE, spacing=(1, 1, 1)), "each of"),
        (lambda: mw.Maze(CUBE, grid="floors", spacing=(1, 1, 1)), "square and cube"),
        (lambda: mw.Maze(SQUARE, charge="exit"), "'mean'"),
        (lambda: mw.solve(SQUARE, moves=6), "4, 8"),
        (lambda: mw.solve(SQUARE, moves=[(0, 0)]), "all zeros"),
        (lambda: mw.solve(SQUARE, moves=[(0, 0.5)]), "whole"),
        (lambda: mw.solve(SQUARE, moves=[(1, at) for at in range(251)]), "at most 250"),
        (lambda: mw.solve(mw.Maze(SQUARE, grid="hex-odd-r"), moves=4), "give 6"),
        (lambda: mw.solve(mw.Maze(SQUARE, spacing=(1, 2)), moves=mw.Moves(1.5)), "true length"),
        (lambda: mw.solve(mw.Maze(CUBE, grid="cube"), moves=mw.Moves(cut_corners="one-wall")), "'always'"),
        (lambda: mw.trace(mw.Maze(CUBE, grid="cube")), "plain square"),
        (lambda: mw.explain(mw.Maze(SQUARE, wrap="all")), "plain square"),
        (lambda: mw.check(SQUARE, "J", moves=KNIGHT), "as cells"),
        (lambda: mw.solve(mw.Maze(SQUARE, costs=SQUARE + 1e308, charge="mean")), "more than a float"),
    ],
)
def test_what_cannot_be_honoured(call, words):
    with pytest.raises(mw.MazeError, match=words):
        call()


@pytest.mark.parametrize(
    ("keywords", "path", "words"),
    [
        ({"barred": {"R": (0, 1)}}, "RR", "Move 2, from (0,1) to (0,2), is barred."),
        ({"barred": {"R": (0, 1)}}, [(0, 2), (0, 1), (0, 0)], "is barred"),
        ({"links": [((0, 2), (0, 0))]}, [(0, 0), (0, 2)], "one-way link backwards"),
        ({"links": [((0, 0), (0, 1), 0.5)]}, "RR", "0.5 more"),
        ({"wrap": "all"}, "RR", "1 more"),
        ({"wrap": "all"}, "J", "no such move"),
        ({"grid": "hex-odd-r"}, "RUR", "leaves the maze"),
    ],
)
def test_check_names_the_rule(keywords, path, words):
    verdict = mw.check(mw.Maze([[0, 0, 0]], **keywords), path)
    assert not verdict
    assert words in verdict.message


@pytest.mark.parametrize("call", ["solve(maze, moves=26)", "step_map(maze, moves=26)", "cost_map(maze)"])
def test_endurance_of_ctrl_c_in_a_cube(kernel, call):
    code = f"""
import numpy as np, mazewalk as mw
maze = mw.Maze(np.zeros((300,) * 3, bool), costs=np.random.default_rng(0).random((300,) * 3) + 0.1, grid="cube")
near = mw.solve(maze, goal=(3, 3, 3))
mw.step_map, mw.cost_map
ctrl_c_after(0.1)
try:
    mw.{call}
except KeyboardInterrupt as stop:
    print(mw.solve(maze, goal=(3, 3, 3)) == near)
"""
    assert python("-c", CTRL_C_AFTER + code).stdout.split() == [b"True"]
