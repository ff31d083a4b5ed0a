"""Checks a plan for many agents, and searches for one by brute force. Neither shares code with the planner.

For a long run: python tests/schedules.py 100000
"""

import sys
from itertools import pairwise, product

import numpy as np
from certificates import flat, moves_of
from random_worlds import random_world
from scipy.sparse import csgraph, csr_array

import mazewalk as mw


def validate(maze, starts, goals, plan, moves=None, *, checks_bound=True):
    arcs, size = moves_of(maze, moves), maze.walls.size
    cells = np.ravel_multi_index(np.moveaxis(plan.cells, -1, 0), maze.shape)  # by time and agent
    assert np.array_equal(plan.cells[0], starts) and np.array_equal(plan.cells[-1], goals), "wrong ends"
    assert (np.diff(np.sort(cells, axis=1), axis=1) > 0).all(), "two agents share a cell"
    allowed = np.unique(arcs.tails * size + arcs.heads)
    for before, after in pairwise(cells):
        tails, heads = before[before != after], after[before != after]
        taken = tails * size + heads
        assert (np.append(allowed, -1)[np.searchsorted(allowed, taken)] == taken).all(), "a move does not exist"
        assert not np.isin(taken, heads * size + tails).any(), "two agents swap"
    arrivals = (np.arange(1, len(cells) + 1)[:, None] * (cells != cells[-1])).max(axis=0)
    assert plan.cost == arrivals.sum() and arrivals.max() == len(cells) - 1, "wrong cost, or idle time at the end"
    for agent, arrival in enumerate(arrivals):
        assert np.array_equal(plan.route(agent), plan.cells[: arrival + 1, agent]), "wrong route"
    if checks_bound:
        graph = csr_array((np.ones(len(arcs.tails)), (arcs.tails, arcs.heads)), (size, size))
        pairs = zip(cells[0], cells[-1], strict=True)
        alone = sum(csgraph.shortest_path(graph, unweighted=True, indices=start)[goal] for start, goal in pairs)
        assert plan.lower_bound == alone <= plan.cost, "wrong lower bound"


def has_a_plan(maze, starts, goals, moves=None):
    """By a search over the cells of all agents at once."""
    arcs, first, last = moves_of(maze, moves), tuple(flat(maze, starts).tolist()), tuple(flat(maze, goals).tolist())
    options = {cell: {cell, *arcs.heads[arcs.tails == cell].tolist()} for cell in range(maze.walls.size)}
    seen, waiting = {first}, [first]
    while waiting and last not in seen:
        now = waiting.pop()
        for after in product(*(options[cell] for cell in now)):
            if after not in seen and len(set(after)) == len(after):
                taken = {move for move in zip(now, after, strict=True) if move[0] != move[1]}
                if not any(move[::-1] in taken for move in taken):
                    seen.add(after)
                    waiting.append(after)
    return last in seen


def compare_with_brute_force(seed):
    """On a small random world. Returns whether it has a plan."""
    random = np.random.default_rng(seed)
    while True:
        maze, moves = random_world(random, (1, 2, 2, 3, 3, 4))
        maze = maze.replace(costs=None, spacing=None, links=[link[:2] for link in maze.links or ()][:6])
        moves, floor = moves if isinstance(moves, list) else None, np.argwhere(~maze.walls)
        if 1 < len(floor) <= 12:
            break
    count = random.integers(2, min(len(floor), 5 if len(floor) < 7 else 3) + 1)
    starts, goals = (random.permutation(floor)[:count] for _ in range(2))
    plan = mw.solve_together(maze, starts, goals, moves=moves, seed=seed, timeout=100, improve=0.002 * (seed % 2))
    assert (plan is not None) == has_a_plan(maze, starts, goals, moves), seed
    if plan:
        validate(maze, starts, goals, plan, moves)
    return plan is not None


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]))
    print(f"{len(seeds):,} worlds agree, of which {sum(map(compare_with_brute_force, seeds)):,} have a plan")
