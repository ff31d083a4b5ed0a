"""Spreads many queries, or many mazes, over a Dask cluster. Needs the `dask` extra.

Run it to try both on a local cluster of processes. For a real one, use Client("scheduler:8786").
"""

from collections.abc import Sequence

import numpy as np
from dask.distributed import Client

import mazewalk as mw


def solve_many_on(
    client: Client, maze: mw.Maze, starts: np.ndarray, goals: np.ndarray, *, moves: int | mw.Moves = 4, share: int = 256
) -> list[mw.Route | None]:
    """What `mw.solve_many` returns, for (n, 2) arrays of starts and goals."""
    if len(starts) != len(goals):
        raise mw.MazeError(f"There are {len(starts)} starts and {len(goals)} goals. Give one goal for each start.")
    # Paths of no length: this checks every cell, so that a bad pair is named by its index in the whole list.
    for cells in (starts, goals):
        mw.solve_many(maze, cells, cells, workers=1)
    # A Maze pickles at one bit a cell, and each worker receives it once.
    everywhere = client.scatter(maze, broadcast=True, hash=False)
    futures = [
        client.submit(_solve_share, everywhere, starts[at : at + share], goals[at : at + share], moves)
        for at in range(0, len(starts), share)
    ]
    return [route for routes in client.gather(futures) for route in routes]


def _solve_share(maze: mw.Maze, starts: np.ndarray, goals: np.ndarray, moves: int | mw.Moves) -> list[mw.Route | None]:
    return mw.solve_many(maze, starts, goals, moves=moves, workers=1)  # Dask runs the threads


def solve_each_on(client: Client, mazes: Sequence[mw.Maze], *, moves: int | mw.Moves = 4) -> list[mw.Route | None]:
    """Each maze between its own ends."""
    return client.gather(client.map(mw.solve, mazes, moves=moves))


if __name__ == "__main__":
    world = mw.generate(256, 256, kind="scatter", seed=1)
    firsts, lasts = np.random.default_rng(1).choice(np.argwhere(~world.walls), (2, 1000))
    puzzles = [mw.generate(51, 51, seed=seed) for seed in range(20)]
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as local:
        same_routes = solve_many_on(local, world, firsts, lasts, moves=8) == mw.solve_many(
            world, firsts, lasts, moves=8
        )
        same_answers = solve_each_on(local, puzzles) == [mw.solve(puzzle) for puzzle in puzzles]
    print(f"1000 queries as on one machine: {same_routes}. 20 mazes as on one machine: {same_answers}.")
