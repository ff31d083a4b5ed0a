"""Work that could grow faster than the job, each beside a yardstick, at one size and at ten times the cells."""

import csv
import filecmp
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
from scipy import ndimage

import mazewalk as mw

from . import workloads
from .measuring import check, ms, race, run_command, table, thousand, times

Row = tuple[str, float, str, float]


def _sides(side: int) -> tuple[int, int]:
    return side, round(side * 10**0.5)


def _nearly_equal_costs(random: np.random.Generator) -> Iterator[Row]:
    for side in _sides(3000):
        noise, walls = random.random((side, side)), np.zeros((side, side), bool)
        close, spread = (mw.Maze(walls, costs=1 + scale * noise) for scale in (0.001, 1))
        (ours, route), (usual, _) = race(partial(mw.solve, close), partial(mw.solve, spread), rounds=3)
        check(np.isclose(route.cost, mw.cost_map(close)[-1, -1], rtol=1e-11, atol=0), "nearly equal costs")
        yield f"Costs `1 + 0.001 * random`, {side}²", ours, "`1 + random`", usual


def _turns_among_near_ties(random: np.random.Generator) -> Iterator[Row]:
    for side in _sides(500):
        dear_row = random.integers(1, 10, (side, side)).astype(float)
        dear_row[side // 2] = 1e12
        for name, costs in (
            ("one row of 1e12", dear_row),
            ("`1 + 1e-8 * random`", 1 + 1e-8 * random.random((side,) * 2)),
        ):
            maze = mw.Maze(np.zeros((side, side), bool), costs=costs)
            (ours, route), (plain, cheapest) = race(partial(mw.solve, maze, fewest_turns=True), partial(mw.solve, maze))
            check(route.cost <= cheapest.cost * (1 + 1.001e-9) and route.turns <= cheapest.turns, name)
            yield f"`fewest_turns`, {name}, {side}²", ours, "the plain search", plain


def _nearest_to_many_goals() -> Iterator[Row]:
    for side in _sides(1000):
        rows, cols = np.indices((side, side))
        radii = np.hypot(rows - side // 2, cols - side // 2) / side
        shapes = {
            "a ring of walls": (ring := abs(radii - 0.4) < 1 / side, ring, (side // 2, side // 2)),
            "a distant ring": (abs(radii - 0.3) < 1 / side, abs(radii - 0.45) < 0.5 / side, (side // 2, side // 2)),
            "a diagonal": (rows + cols == side, rows + cols == side * 5 // 4, (0, 0)),
        }
        for name, (walls, mask, start) in shapes.items():
            goals = np.argwhere(mask)
            (ours, route), (one, _) = race(
                *(partial(mw.solve, walls, start, it, nearest=True) for it in (goals, goals[0]))
            )
            distances = ndimage.distance_transform_edt(~mask)
            check(distances[tuple(route.cells[-1])] == distances[mw.step_map(walls, start) >= 0].min(), name)
            yield f"`nearest`, goals on {name}, {side}²", ours, "one goal", one


def _mask_of_goals(seed: int) -> Iterator[Row]:
    for side in _sides(2048):
        for name in ("open", "scatter"):
            walls, start, _ = workloads.typical(name, side, seed)
            goals = walls == 0
            goals[: side * 3 // 4 if name == "open" else side * 2 // 3] = False  # about a quarter of the cells
            (ours, route), (whole, steps) = race(
                partial(mw.solve, walls, start, goals), partial(mw.step_map, walls, start)
            )
            check(route.steps == steps[goals & (steps >= 0)].min(), "a mask of goals")
            yield f"A mask of {goals.sum() / 1e6:.0f} million goals, {name}, {side}²", ours, "a step map", whole


def _far_apart_starts() -> Iterator[Row]:
    for side in _sides(4096):
        maze = mw.Maze(np.zeros((side, side), bool))
        (ours, far), (usual, near) = race(
            *(thousand(partial(mw.solve, maze, [(0, 0), other], (1, 2))) for other in ((side - 1, side - 1), (9, 9)))
        )
        check(far == near and far[0].steps == 3, "far-apart starts")
        yield f"1,000 short queries from two far-apart starts, {side}²", ours, "two close starts", usual


def _with_the_csv_module(maze: mw.Maze, source: Path, target: Path) -> None:
    with source.open() as queries, target.open("w") as results:
        reader, writer = csv.reader(queries), csv.writer(results, lineterminator="\n")
        results.write("start_row,start_col,goal_row,goal_col,status,steps,cost,error\n")
        while rows := list(islice(reader, 10_000)):
            ends = np.array([list(map(int, row)) for row in rows])
            routes = mw.solve_many(maze, ends[:, :2], ends[:, 2:], workers=1)
            writer.writerows(
                [*row, "found", it.steps, f"{it.cost:g}", ""] for row, it in zip(rows, routes, strict=True)
            )


def _long_batch(random: np.random.Generator) -> Iterator[Row]:
    maze = mw.generate(15, 15, kind="braid", seed=1)  # so small that the rows, not the searches, take the time
    for count in (10**6, 10**7):
        with tempfile.TemporaryDirectory() as folder:
            file, queries, ours, theirs = (Path(folder, name) for name in ("m.in", "q.csv", "a.csv", "b.csv"))
            mw.save(maze, file)
            np.savetxt(queries, random.choice(np.argwhere(~maze.walls), (count, 2)).reshape(-1, 4), "%d", ",")
            (seconds, (_, peak)), (usual, _) = race(
                partial(run_command, "batch", file, queries, "-o", ours, "--workers", 1),
                partial(_with_the_csv_module, maze, queries, theirs),
                rounds=3 if count == 10**6 else 1,
            )
            check(filecmp.cmp(ours, theirs, shallow=False), "batch")
            yield f"`batch`, {count:,} rows, in {peak / 1e6:.0f} MB", seconds, "`solve_many` and `csv`", usual


def growth(options: Namespace) -> None:
    random = np.random.default_rng(options.seed)
    groups = [
        _turns_among_near_ties(random),
        _nearest_to_many_goals(),
        _mask_of_goals(options.seed),
        _far_apart_starts(),
        _long_batch(random),
        _nearly_equal_costs(random),
    ]
    rows = ([job, ms(ours), other, ms(its), times(ours / its)] for group in groups for job, ours, other, its in group)
    table("Growth, ms", ["Job", "Time", "Yardstick", "Its time", "Ratio"], rows)
