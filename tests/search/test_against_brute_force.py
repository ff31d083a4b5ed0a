"""Checks the public answers against methods that share nothing with either engine."""

import heapq
import itertools
import math

import numpy as np
from helpers import cells, check_route
from hypothesis import given, settings
from hypothesis import strategies as st

import mazewalk as mw

RULES = ["never", "one-wall", "always"]


@st.composite
def queries(draw, side=7):
    shape = draw(st.tuples(st.integers(1, side), st.integers(1, side)))
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    walls = random.random(shape) < draw(st.sampled_from([0, 0.2, 0.5]))
    start, goal = (tuple(random.integers(shape).tolist()) for _ in range(2))
    walls[start] = walls[goal] = False
    costs = random.integers(1, 4, shape) if draw(st.booleans()) else None
    # These lengths add up exactly in binary, so ties are exact.
    diagonals = st.builds(mw.Moves, st.sampled_from([1, 1.25, 1.5, 2]), st.sampled_from(RULES))
    return mw.Maze(walls, start, goal, costs), draw(st.just(4) | diagonals)


def least_cost_and_turns(maze, moves):
    """For every cell, by Dijkstra's algorithm over cells and headings."""
    walls, best, done = np.pad(maze.walls, (0, 1), constant_values=True), {}, set()
    heap = [(0, 0, maze.starts[0], (0, 0))]
    while heap:
        cost, turns, (row, col), heading = heapq.heappop(heap)
        if (row, col, heading) in done:
            continue
        done.add((row, col, heading))
        best.setdefault((row, col), (cost, turns))
        for down, right in itertools.product((-1, 0, 1), repeat=2):
            cell, passed = (row + down, col + right), int(walls[row + down, col]) + int(walls[row, col + right])
            if walls[cell] or not (down or right):
                continue
            if down and right and (moves == 4 or passed > RULES.index(moves.cut_corners)):
                continue
            price = (moves.diagonal_cost if down and right else 1) * (1 if maze.costs is None else maze.costs[cell])
            heapq.heappush(heap, (cost + price, turns + (heading not in ((0, 0), (down, right))), cell, (down, right)))
    return best


@settings(max_examples=400)
@given(queries(), st.booleans())
def test_costs_turns_and_the_nearest_cell(query, straight):
    maze, moves = query
    best, goal = least_cost_and_turns(maze, moves), maze.goals[0]
    end = min(best, key=lambda cell: ((cell[0] - goal[0]) ** 2 + (cell[1] - goal[1]) ** 2, best[cell][0], cell))
    route = mw.solve(maze, moves=moves, fewest_turns=straight, nearest=True)
    check_route(maze, route, maze.starts, [end], moves)
    assert (route.cost, route.reached) == (best[end][0], end == goal)
    assert not straight or route.turns == best[end][1]
    assert mw.solve(maze, moves=moves, fewest_turns=straight) == (route if end == goal else None)
    for cell, cost in np.ndenumerate(mw.cost_map(maze, moves=moves)):
        assert cost == best.get(cell, [math.inf])[0]
    why = mw.diagnose(maze, moves=moves)
    assert (why.nearest, set(map(tuple, np.argwhere(why.reachable)))) == (end, set(best))


@settings(max_examples=200)
@given(queries(side=5))
def test_no_fewer_walls_would_do(query):
    maze, moves = query
    removed = mw.diagnose(maze, moves=moves).walls_to_remove
    assert mw.solve(maze.replace(unblock=removed), moves=moves)
    if len(removed):
        for fewer in itertools.combinations(np.argwhere(maze.walls).tolist(), len(removed) - 1):
            assert mw.solve(maze.replace(unblock=list(fewer)), moves=moves) is None


def test_the_nearest_cell_to_many_distant_goals():
    walls = np.zeros((90, 200), bool)
    walls[:, 40] = True
    goals = [(row, 199 - row % 7) for row in range(0, 90, 5)]
    assert cells(mw.solve(walls, (0, 0), goals, nearest=True))[-1] == (20, 39)
