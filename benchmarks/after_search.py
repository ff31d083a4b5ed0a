"""Flow fields, a game's frame, waypoints and tours."""

import math
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import tcod.path

import mazewalk as mw

from .measuring import check, ms, race, table, times
from .modes import scenario

_SIDE, _CHANGES = 512, 100
_STRAIGHT, _DIAGONAL = 70, 99  # tcod takes whole lengths, and these are within 0.01% of 1 to √2


def _level(seed: int, side: int = _SIDE) -> tuple[np.ndarray, np.ndarray]:
    """Rooms, and five classes of terrain in patches."""
    patches = np.random.default_rng(seed).choice([1, 2, 3, 5, 9], (side // 8,) * 2)
    return mw.generate(side, side, kind="rooms", seed=seed).walls, patches.repeat(8, 0).repeat(8, 1)


def _beside_cost_maps(seed: int) -> Iterator[list[str]]:
    walls, classes = _level(seed)
    noise, goal = np.random.default_rng(seed).uniform(1, 10, walls.shape), (_SIDE // 2 + 1,) * 2
    cube = np.random.default_rng(seed).random((64,) * 3) < 0.3
    cube[0, 0, 0] = cube[0, 0, 1] = False
    cases = {
        "No costs": mw.Maze(walls, goal),
        "Terrain": mw.Maze(walls, goal, costs=classes),
        "Float costs": mw.Maze(walls, goal, costs=noise),
    }
    jobs = [(f"{name}, {moves} moves", maze, moves) for name, maze in cases.items() for moves in (4, 8)]
    jobs += [
        ("Hexagons, terrain", mw.Maze(walls, goal, costs=classes, grid="hex-odd-r"), None),
        ("Ledges", mw.Maze(walls, goal, barred={"U": noise < 2}), None),
        ("A cube of 64³", mw.Maze(cube, (0, 0, 0), grid="cube"), None),
    ]
    for name, maze, moves in jobs:
        units = np.random.default_rng(seed).choice(np.argwhere(~maze.walls), 10_000)
        (ours, field), (theirs, _) = race(
            *(partial(it, maze, maze.starts, moves=moves) for it in (mw.flow_field, mw.cost_map)), rounds=15
        )
        routes = mw.solve_many(maze, units[:20], maze.starts, moves=moves)
        check(np.allclose(field.costs[tuple(units[:20].T)], [it.cost if it else np.inf for it in routes]), name)
        ((moving, moved),) = race(partial(field.advance, units))
        before, after = field.costs[tuple(units.T)], field.costs[tuple(moved.T)]
        check(((after < before) | (before == 0) | np.isinf(before)).all(), f"advance, {name}")
        yield [name, ms(ours), ms(theirs), times(ours / theirs), ms(moving), f"1/{ours / moving:.0f}"]


def _frame(seed: int) -> list[str]:
    """Both sides may cut corners, which is tcod's only rule."""
    walls, classes = _level(seed)
    player, door, rules = (_SIDE // 2 + 1,) * 2, (40, 40), mw.Moves(cut_corners="always")
    level, weights = mw.Maze(walls, costs=classes), np.where(walls, 0, classes).astype(np.int32)
    units = np.random.default_rng(seed).choice(np.argwhere(~walls), 200)
    around = np.argwhere(np.ones((3, 3))) - 1

    def ours() -> tuple[np.ndarray, np.ndarray]:
        field = mw.flow_field(level.replace(block=door), player, moves=rules)
        return field.costs, field.advance(units)

    def theirs() -> tuple[np.ndarray, np.ndarray]:
        weights[door] = 0
        totals = tcod.path.maxarray(walls.shape)
        totals[player] = 0
        tcod.path.dijkstra2d(totals, weights, _STRAIGHT, _DIAGONAL, out=totals)
        near = (units[:, None] + around).clip(0, _SIDE - 1)
        return totals, near[np.arange(len(units)), totals[tuple(near.T)].argmin(axis=0)]

    (our_time, (costs, _)), (their_time, (totals, _)) = race(ours, theirs, rounds=15)
    # tcod prices the way from the player, which pays for the other end's cell.
    reached = np.isfinite(costs)
    check(np.allclose(costs[reached], totals[reached] / _STRAIGHT, rtol=0.01, atol=2 * classes.max()), "a frame")
    return [
        "A frame: shut a door, a new field, advance 200 units",
        ms(our_time),
        "tcod",
        ms(their_time),
        times(their_time / our_time),
    ]


def _tour(seed: int) -> list[str]:
    walls, classes = _level(seed)
    maze = mw.Maze(walls, (0, 0), (0, 0), classes)
    stops = np.random.default_rng(seed).choice(np.argwhere(mw.step_map(maze) > 0), 20)
    jobs = (partial(mw.solve, maze, moves=8, via=stops, any_order=True), partial(mw.cost_matrix, maze, stops, moves=8))
    (ours, tour), (matrix, _) = race(*jobs, rounds=3)
    check(tour.cost <= mw.solve(maze, moves=8, via=stops).cost, "the tour")
    return ["`any_order`, 20 stops, on two cores", ms(ours), "their `cost_matrix`", ms(matrix), ""]


def _waypoints(file: Path, count: int) -> list[str]:
    walls, pairs, _ = scenario(file, count)
    maze = mw.Maze(walls)
    routes = [mw.solve(maze, *pair, moves=8) for pair in pairs]
    (search, _), (ours, smoothed) = race(
        lambda: [mw.solve(maze, *pair, moves=8) for pair in pairs], lambda: [mw.smooth(maze, it) for it in routes]
    )
    check(all(mw.visible(maze, points[:-1], points[1:]).all() for points in smoothed), file.name)
    length = sum(math.dist(*line) for points in smoothed for line in pairwise(points.tolist()))
    saved = 1 - length / sum(route.length for route in routes)
    return [
        file.name.split(".")[0],
        ms(ours / len(pairs)),
        ms(search / len(pairs)),
        times(ours / search),
        f"{saved:.1%}",
    ]


def fields(options: Namespace) -> None:
    heads = ["Map", "`flow_field`", "`cost_map`", "Ratio", "`advance`", "Of a field"]
    table("Fields at 512², and a step for 10,000 units, ms", heads, _beside_cost_maps(options.seed))
    rows = (job(options.seed) for job in (_frame, _tour))
    table("Terrain at 512² with eight moves, ms", ["Job", "mazewalk", "Beside", "Its time", "Lead"], rows)


def updates(options: Namespace) -> None:
    side, random = 2 * _SIDE, np.random.default_rng(options.seed)
    walls, classes = _level(options.seed, side)
    goal = (side // 2 + 1,) * 2

    def row(name: str, maze: mw.Maze, moves: int | None, change: str) -> list[str]:
        field, leads, ours = mw.flow_field(maze, goal, moves=moves), [], []
        for cell in random.choice(np.argwhere(walls if change == "unblock" else field.costs < np.inf), _CHANGES):
            if change == "cost":
                costs = classes.copy()
                costs[tuple(cell)] = 10 - costs[tuple(cell)]
            changed = maze.replace(costs=costs) if change == "cost" else maze.replace(**{change: cell})
            (mending, mended), (searching, new) = race(
                partial(field.update, changed), partial(mw.flow_field, changed, goal, moves=moves), rounds=2
            )
            check(np.array_equal(mended.costs, new.costs), f"an update of {name}")
            leads.append(searching / mending), ours.append(mending)
        return [name, f"`{change}`", ms(np.median(ours)), times(np.median(leads)), times(min(leads))]

    terrain = mw.Maze(walls, costs=classes)
    cases = [(f"Terrain, {moves} moves", terrain, moves, "block") for moves in (4, 8)]
    cases += [("Terrain, 8 moves", terrain, 8, change) for change in ("unblock", "cost")]
    cases += [("Hexagons, terrain", mw.Maze(walls, costs=classes, grid="hex-odd-r"), None, "block")]
    cases += [("No costs, 4 moves", mw.Maze(walls), 4, "block")]
    heads = ["Map", "Change", "`update`", "Gain at the median", "The least"]
    table(f"`update` at {side}² beside a new field, for {_CHANGES} random cells, ms", heads, (row(*it) for it in cases))


def waypoints(options: Namespace) -> None:
    if not options.movingai:
        print("\nWaypoints: skipped. It needs --movingai.")
        return
    rows = (_waypoints(file, options.queries) for file in sorted(options.movingai.glob("*.scen")))
    table("Waypoints, ms a route", ["Map", "`smooth`", "`solve`", "Ratio", "Length saved"], rows)
