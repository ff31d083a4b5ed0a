import math
import pickle
import shutil
from fractions import Fraction
from functools import reduce
from itertools import pairwise, product
from operator import or_

import numpy as np
import pytest
from helpers import ROOT
from PIL import Image
from random_worlds import random_world, straight_line, wraps_of

import mazewalk as mw

HALF = Fraction(1, 2)


def share_inside(a, b, cell):
    """Of the segment, in the cell's closed square; None if they do not touch. Exact."""
    enter, leave = Fraction(0), Fraction(1)
    for first, last, centre in zip(a, b, cell, strict=True):
        if first != last:
            low, high = sorted((centre + side - first) / (last - first) for side in (-HALF, HALF))
            enter, leave = max(enter, low), min(leave, high)
        elif first != centre:
            return None
    return leave - enter if enter <= leave else None


def sees(walls, a, b):
    return all(share_inside(a, b, wall) is None for wall in np.argwhere(walls).tolist())


def cost_along(maze, a, b):
    length = math.hypot(*np.subtract(a, b) * (maze.spacing or 1))
    box = product(*(range(min(pair), max(pair) + 1) for pair in zip(a, b, strict=True)))
    return length * sum(maze.costs[cell] * float(share_inside(a, b, cell) or 0) for cell in box)


def test_visible_is_exact_and_symmetric():
    for seed in range(12):
        random = np.random.default_rng(seed)
        walls = random.random(random.integers(1, 14, 2)) < 0.07
        a, b = random.integers(walls.shape, size=(2, 150, 2))
        truth = [sees(walls, *pair) for pair in zip(a.tolist(), b.tolist(), strict=True)]
        assert mw.visible(walls, a, b).tolist() == mw.visible(walls, b, a).tolist() == truth
    assert mw.visible([[0, 1], [0, 0]], (0, 0), (1, 1)) is False
    assert mw.visible([[0, 1], [0, 0]], [(0, 0)], (1, 0)).tolist() == [True]


@pytest.mark.parametrize("has_costs", [False, True])
def test_waypoints_are_in_sight_and_none_is_spare(has_costs):
    for seed in range(40):
        random = np.random.default_rng(seed)
        maze = mw.generate(9, 13, kind="scatter", density=random.choice([0.05, 0.3]), seed=seed)
        costs = random.choice([1, 1, 1, 1.5, 9], maze.shape) if has_costs else None
        maze = maze.replace(costs=costs, spacing=(1, 3) if seed % 5 == 0 else None)
        route = mw.solve(maze, moves=[4, 8, mw.Moves(cut_corners="always")][seed % 3])
        path, waypoints = route.cells.tolist(), mw.smooth(maze, route).tolist()

        def joins(first, last, maze=maze, path=path):
            if not sees(maze.walls, path[first], path[last]):
                return False
            paid = has_costs and sum(cost_along(maze, *move) for move in pairwise(path[first : last + 1]))
            return not has_costs or cost_along(maze, path[first], path[last]) <= paid * (1 + 1e-9)

        places = list(map(path.index, waypoints))
        assert places == sorted(set(places)) and (places[0], places[-1]) == (0, route.steps)
        assert all(last == first + 1 or joins(first, last) for first, last in pairwise(places))
        assert not any(joins(first, last) for first, last in zip(places, places[2:], strict=False))


@pytest.mark.parametrize("moves", [4, 8])
def test_an_open_map_needs_two_waypoints_and_stops_stay(moves):
    maze = np.zeros((30, 71))
    assert mw.smooth(maze, mw.solve(maze, moves=moves)).tolist() == [[0, 0], [29, 70]]
    assert mw.smooth(maze, mw.solve(maze, (1, 1), (1, 1))).tolist() == [[1, 1]]
    tour = pickle.loads(pickle.dumps(mw.solve(maze, (0, 0), (0, 0), moves=moves, via=[(5, 9), (5, 9), (20, 3)])))
    assert mw.smooth(maze, tour).tolist() == [[0, 0], [5, 9], [20, 3], [0, 0]]


def test_a_block_needs_a_gap_as_wide_as_itself():
    assert mw.solve(mw.inflate(mw.parse("S...\n....\n#.##\n....\n...."), size=(2, 2)), goal=(3, 2)) is None
    assert mw.solve(mw.inflate(mw.parse("S...\n....\n#..#\n....\n...."), size=(2, 2)), goal=(3, 2)).steps == 5


def test_a_default_end_moves_to_where_the_block_covers_it():
    assert mw.solve(mw.inflate(np.zeros((5, 6)), size=(2, 3))).cells[-1].tolist() == [3, 3]
    assert mw.flow_field(mw.inflate(mw.Maze(np.zeros((2, 4, 4)), grid="floors"), size=2)).goals == ((1, 2, 2),)
    assert mw.solve(mw.inflate(mw.load(ROOT / "examples/puzzle.png"), size=5))


def test_blocks_margins_and_nearest_open_against_brute_force():
    for seed in range(120):
        random = np.random.default_rng(seed)
        maze, _ = random_world(random, (1, 2, 3, 4))
        cells, flat = list(np.ndindex(maze.shape)), maze.grid == "floors"
        floor, walls = ([cell for cell in cells if maze.walls[cell] == side] for side in (False, True))
        nearest = [
            min(
                floor,
                key=lambda it, cell=cell, maze=maze, flat=flat: (
                    flat and it[0] != cell[0],
                    round(straight_line(maze, cell, it), 9),
                ),
            )
            for cell in cells
        ]
        assert maze.nearest_open(cells).tolist() == np.array(nearest).tolist()

        grown = mw.inflate(maze, 0.5, margin=2)
        for cell in floor:
            gap = min((straight_line(maze, cell, it) for it in walls if not flat or it[0] == cell[0]), default=9)
            cost = (1 if maze.costs is None else maze.costs[cell]) * max(10 - 9 * (gap - 0.5) / 2, 1)
            assert grown.walls[cell] if gap <= 0.5 else grown.costs[cell] == pytest.approx(cost)

        if not maze.grid.startswith("hex"):
            size = random.integers(1, 5, len(maze.shape) - flat).tolist()
            for cell, is_wall in np.ndenumerate(mw.inflate(maze, size=size).walls):
                under = np.add(cell, list(np.ndindex(*[1] * flat, *size)))
                under = np.where(wraps_of(maze), under % maze.shape, under)
                assert is_wall == ((under >= maze.shape).any() or maze.walls[tuple(under.T)].any())


OFFICE = mw.load(ROOT / "examples/office.yaml")


def ros_map(folder, walls):
    """At 5 cm a cell."""
    Image.fromarray(np.where(walls, 0, 254).astype(np.uint8)).save(folder / "office.pgm")
    return mw.load(shutil.copy(ROOT / "examples/office.yaml", folder))


def test_a_margin_in_metres():
    assert mw.inflate(OFFICE, 2, margin_m=0.2) == mw.inflate(OFFICE, 2, margin=4)
    assert mw.inflate(OFFICE, 1, margin=0).costs is None


@pytest.mark.parametrize(("width", "passes"), [(0.34, True), (0.35, True), (0.36, False), (0.38, False)])
def test_a_robot_at_a_door_of_35_cm(tmp_path, width, passes):
    walls = np.zeros((31, 31), bool)
    walls[15, :12] = walls[15, 19:] = True
    assert bool(mw.solve(mw.inflate(ros_map(tmp_path, walls), radius_m=width / 2), (5, 15), (25, 15))) == passes


def test_a_disc_against_brute_force(tmp_path):
    for seed in range(40):
        random = np.random.default_rng(seed)
        maze = ros_map(tmp_path, random.random(random.integers(1, 16, 2)) < 0.02).replace(
            wrap=[None, "left-right", "all"][seed % 3]
        )
        radius = random.choice([0.01, 0.025, 0.03, 0.075, 0.11, 0.2])
        grown = mw.inflate(maze, radius_m=radius, margin_m=0.1)
        for cell in np.ndindex(maze.shape):
            gaps = np.abs(np.argwhere(maze.walls) - cell)
            gaps = np.where(wraps_of(maze), np.minimum(gaps, maze.shape - gaps), gaps)
            edges = np.minimum(np.add(cell, 0.5), np.subtract(maze.shape, cell) - 0.5)[~np.array(wraps_of(maze))]
            room = 0.05 * min([99, *edges, *np.hypot(*(gaps - 0.5).clip(0).T)])
            assert grown.walls[cell] == (room < radius - 1e-12)
            assert grown.walls[cell] or grown.costs[cell] == pytest.approx(max(10 - 90 * (room - radius), 1))


def test_a_new_wall_has_its_halo():
    blocked = mw.inflate(np.zeros((9, 9)), 2).replace(block=(4, 4))
    assert (blocked.walls.sum(), blocked.replace(unblock=(4, 3)), blocked.replace(unblock=(4, 4)).walls.sum()) == (
        13,
        blocked,
        0,
    )


@pytest.mark.parametrize("first", range(0, 120, 40))
def test_a_changed_maze_equals_inflating_afresh(tmp_path, monkeypatch, first):
    from mazewalk._model import body

    monkeypatch.setattr(body, "_CELLS_A_WINDOW", 0)
    monkeypatch.setattr(body, "_NEIGHBOURHOOD", 1)  # so that small grids are grown in windows too
    for seed in range(first, first + 40):
        random = np.random.default_rng(seed)
        maze = random_world(random, (2, 4))[0]
        shape = (3 if maze.grid == "floors" else 30, 26, 28) if len(maze.shape) == 3 else (62, 70)
        walls, costs = (
            random.random(shape) < 0.01,
            None if maze.costs is None else random.choice([1, 2.5, np.inf], shape, p=[0.5, 0.49, 0.01]),
        )
        maze = mw.Maze(walls, grid=maze.grid, wrap=maze.wrap, spacing=maze.spacing and np.clip(maze.spacing, 0.9, 2))
        maze = (
            ros_map(tmp_path, walls).replace(wrap=maze.wrap) if maze.grid == "square" and seed % 2 else maze
        ).replace(costs=costs)
        bodies = [{"radius_m": 0.08} if maze.frame.scale < 1 else {"radius": random.choice([1, 1.5])}, {"margin": 1.5}]
        bodies += [{"size": random.integers(1, 4, 3 if maze.grid == "cube" else 2).tolist()}] * ("hex" not in maze.grid)
        bodies = [bodies[at] for at in random.permutation(len(bodies))[: random.integers(1, 4)]]
        bodies = bodies if seed % 3 == 0 else [reduce(or_, bodies)]

        def afresh(maze, bodies=bodies):
            return reduce(lambda maze, each: mw.inflate(maze, **each), bodies, maze)

        grown = afresh(maze)
        for turn in range(4):
            anywhere = np.clip(random.integers(-9, np.add(shape, 9), (2, len(shape))), 0, np.subtract(shape, 1))
            change = [{"block": anywhere}, {"unblock": random.choice(np.argwhere(maze.walls), 2)}][turn % 2]
            maze, grown = maze.replace(**change), grown.replace(**change)
            assert grown == afresh(maze), seed
            mw.save(grown, tmp_path / "grown.npz")
            grown = mw.load(tmp_path / "grown.npz") if turn % 2 else pickle.loads(pickle.dumps(grown))
        for change in ({"costs": np.full(shape, 3)}, {"costs": None}, {"wrap": None if maze.wrap else "all"}):
            assert grown.replace(**change) == afresh(maze.replace(**change)), seed


def test_a_patch_grows_only_the_cells_around_it(monkeypatch):
    from mazewalk._model import body

    maze, sizes, whole = mw.inflate(np.zeros((900, 900)), 3), [], body.by_distance
    monkeypatch.setattr(body, "by_distance", lambda mask, *rest: sizes.append(mask.size) or whole(mask, *rest))
    assert maze.replace(block=[(5, 5), (800, 800)]).walls.sum() == 2 * 29
    assert 0 < sum(sizes) < 1000


@pytest.mark.parametrize(
    "call",
    [
        lambda point: mw.solve(OFFICE, point, (60, 20)),
        lambda point: mw.solve(OFFICE, (60, 20), [point]),
        lambda point: mw.solve(OFFICE, (60, 20), (60, 21), via=np.array([point])),
        lambda point: mw.step_map(OFFICE, point),
        lambda point: mw.cost_matrix(OFFICE, iter([point])),
        lambda point: mw.solve_many(OFFICE, point, (60, 20)),
        lambda point: mw.solve_many([OFFICE] * 2, (60, 20), point),
        lambda point: mw.flow_field(OFFICE, point),
        lambda point: mw.flow_field(OFFICE, (60, 20)).advance(point),
        lambda point: mw.flow_field(OFFICE, (60, 20)).route(point),
        lambda point: mw.visible(OFFICE, point, (60, 20)),
        lambda point: mw.check(OFFICE, [point], (60, 20), (60, 21)),
        lambda point: mw.draw(OFFICE, highlight={point}),
        lambda point: OFFICE.nearest_open(point),
        lambda point: OFFICE.frame.from_cells(point),
        *(lambda point, name=name: OFFICE.replace(**{name: point}) for name in ("start", "goal", "block", "unblock")),
        lambda point: OFFICE.replace(links=[(point, (60, 20))]),
        lambda point: OFFICE.replace(barred={"U": [point]}),
    ],
)
def test_floats_are_no_cells_on_a_map_in_metres(call):
    call((10, 20))
    with pytest.raises(mw.MazeError, match=r"frame\.to_cells"):
        call((10.0, 20.0))


OPEN = np.zeros((4, 4))
HEXAGONS = mw.Maze(OPEN, grid="hex-odd-r")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: mw.visible(HEXAGONS, (0, 0), (1, 1)), "square grids"),
        (lambda: mw.visible(OPEN, [(0, 0)] * 2, [(0, 0)] * 3), "2 viewers and 3 targets"),
        (lambda: mw.visible(OPEN, (0, 0), (4, 0)), "outside"),
        (lambda: mw.smooth(HEXAGONS, mw.solve(HEXAGONS)), "square grids"),
        (lambda: mw.smooth(mw.Maze(OPEN, wrap="all"), mw.solve(OPEN)), "ignore this maze's wrap"),
        (lambda: mw.smooth(OPEN, mw.solve(OPEN, moves=[(3, 3)])), "jumps"),
        (lambda: mw.smooth(OPEN, mw.solve(mw.Maze(OPEN, wrap="all"))), "wraps"),
        (lambda: mw.inflate(mw.Maze(OPEN, spacing=0.05), radius_m=1), "its units"),
        (lambda: mw.smooth(OPEN, None), "if it finds a path"),
        (lambda: mw.smooth(np.eye(4), mw.solve(OPEN)), "crosses one of its walls"),
        (lambda: mw.smooth([[0]], mw.solve(OPEN)), "leaves this maze"),
        (lambda: mw.inflate(HEXAGONS, size=(2, 2)), "hexagons"),
        (lambda: mw.inflate(OPEN, size=(2, 0)), "whole numbers, 1 or more"),
        (lambda: mw.inflate(OPEN, margin=-1), "margin is -1"),
        (lambda: mw.inflate(OPEN, margin_m=1), "raster has metres, for margin_m="),
        (
            lambda: mw.solve(mw.inflate(OPEN, size=2), goal=(3, 3)),
            r"\(3,3\).* no room for a body of 2x2 cells.*\(2,2\)",
        ),
        (lambda: mw.Maze([[1]]).nearest_open((0, 0)), "No cell is open"),
    ],
)
def test_what_is_refused(call, words):
    with pytest.raises(mw.MazeError, match=words):
        call()
