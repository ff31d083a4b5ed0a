"""Checks answers against a maze's moves as plain arrays. It shares no code with mazewalk.

A map of costs is right if its starts are 0, no move lowers any cell's cost, and each other cell that was reached has
a move that explains it. Free moves could explain each other, so those must also lead back to a start.
A path is right if its moves exist, and cost what such a map says.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from random_worlds import steps_from, wraps_of
from scipy.sparse import csgraph, csr_array

SLACK = 1e-11


class Moves(NamedTuple):
    """Cells are flat indices."""

    tails: np.ndarray
    heads: np.ndarray
    costs: np.ndarray

    def backwards(self):
        return Moves(self.heads, self.tails, self.costs)

    def as_steps(self):
        return Moves(self.tails, self.heads, np.ones(len(self.costs)))


def flat(maze, cells):
    return np.ravel_multi_index(np.transpose(cells), maze.shape)


def moves_of(maze, moves):
    shape, walls, barred = maze.shape, maze.walls.ravel(), maze.barred or {}
    costs = np.ones(walls.size) if maze.costs is None else maze.costs.ravel()
    modes = ["wrap" if wraps else "clip" for wraps in wraps_of(maze)]
    floor, found = np.argwhere(~maze.walls), []

    def add(tails, heads, length, fee=None):
        tails, heads = (it[~walls[tails] & ~walls[heads]] for it in (tails, heads))
        rates = (costs[tails] + costs[heads]) / 2 if maze.charge == "mean" else costs[heads]
        found.append((tails, heads, length * rates if fee is None else np.full(len(tails), fee)))

    def landings(cells, offset):
        return np.ravel_multi_index((cells + offset).T, shape, modes)

    # A hexagon's moves depend on whether its row or column is odd.
    for parity in product((0, 1), repeat=2) if maze.grid.startswith("hex") else [None]:
        here = floor if parity is None else floor[(floor % 2 == parity).all(axis=1)]
        for offset, length, _, heading, may_pass in steps_from(maze, moves, parity or (0,) * len(shape)):
            cells = here[(((here + offset >= 0) & (here + offset < shape)) | wraps_of(maze)).all(axis=1)]
            passed = set(product(*({0, by} for by in offset))) - {tuple(offset)}
            cells = cells[sum(walls[landings(cells, part)].astype(int) for part in passed) <= may_pass]
            for name in (name for name in barred if set(name) <= set(heading)):
                cells = cells[~np.isin(flat(maze, cells), flat(maze, barred[name]))]
            add(flat(maze, cells), landings(cells, offset), length)
    for tail, head, *fee in maze.links or ():
        add(flat(maze, [tail]), flat(maze, [head]), min(maze.spacing or [1]), *fee)
    return Moves(*map(np.concatenate, zip(*found, strict=True)))


def certify_map(moves, totals, starts, limit=np.inf):
    totals, best = totals.ravel(), np.full(totals.size, np.inf)
    np.minimum.at(best, moves.heads, totals[moves.tails] + moves.costs)
    best[starts] = 0
    best[best > limit * (1 + 1e-9)] = np.inf
    assert np.array_equal(np.isinf(totals), np.isinf(best)), "other cells are reached"
    reached = np.isfinite(best)
    assert (totals[reached] <= best[reached] * (1 + SLACK)).all(), "a move lowers a cell's cost"
    assert (totals[reached] >= best[reached] * (1 - SLACK)).all(), "no move explains a cell's cost"
    if not moves.costs.all():
        explains = reached[moves.heads] & (totals[moves.tails] + moves.costs <= totals[moves.heads] * (1 + SLACK))
        graph = csr_array((explains[explains], (moves.tails[explains], moves.heads[explains])), (totals.size,) * 2)
        assert np.isfinite(csgraph.dijkstra(graph, indices=starts, min_only=True)[reached]).all(), "a loop explains it"


def certify_path(maze, moves, route, starts, goals, least, slack=SLACK):
    if route is None:
        assert least == np.inf, "there is a path"
        return
    cells = flat(maze, route.cells)
    assert cells[0] in starts and cells[-1] in goals and len(set(cells.tolist())) == len(cells), "wrong ends, or a loop"
    next_cells, prices = np.full(maze.walls.size, -1), np.full(maze.walls.size, np.inf)
    next_cells[cells[:-1]] = cells[1:]
    taken = next_cells[moves.tails] == moves.heads
    np.minimum.at(prices, moves.tails[taken], moves.costs[taken])
    for cost in (prices[cells[:-1]].sum(), route.cost):
        assert abs(cost - least) <= slack * least < np.inf, f"the path costs {cost}, and the cheapest {least}"
