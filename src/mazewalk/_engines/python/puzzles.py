"""A puzzle's queries, by Dijkstra's algorithm over its states."""

from collections import defaultdict
from collections.abc import Iterator
from math import inf

import numpy as np

from ..._model.cell_sets import CellSet
from ..._model.key_bound import KeyBound
from ..._model.puzzle import Move, PuzzleGraph, State, keys_that_matter
from ..._model.route import Route
from ..._model.space import Space
from ..._model.terrain import Terrain
from ..._model.tolerance import HIGHEST_COST, TOLERANCE
from ..._support.types import Floats
from .dijkstra import Search

MOST_STATES = 2_000_000  # at about 700 bytes each


def _within_the_limit(search: Search[State]) -> Iterator[State]:
    for count, state in enumerate(search):
        if count > MOST_STATES:
            raise OverflowError
        yield state


def puzzle_route(
    terrain: Terrain, space: Space, starts: CellSet, goals: CellSet, bound: KeyBound | None
) -> Route | None:
    graph, targets = PuzzleGraph(terrain, space), set(goals)
    bits = {name: 1 << bit for bit, (name, _) in enumerate(keys_that_matter(space.world, graph.walker.collect))}

    def estimate(state: State) -> float:
        # Raised a little, so that of countless ties the furthest on comes first.
        cell, keys = state.cell[0] * space.shape[1] + state.cell[1], sum(map(bits.__getitem__, state.keys))
        return bound.at(cell, keys) * (1 + TOLERANCE / 1000) if bound else 0

    search, best, ends = Search(graph.moves, map(graph.start, starts), estimate if bound else None), inf, []
    for state in _within_the_limit(search):
        if search.totals[state] > best * (1 + TOLERANCE):
            break
        if state.cell in targets and not graph.against_ending(state):
            best = min(best, search.totals[state])
            ends.append(state)
            if len(targets) == 1:
                break
    if not ends:
        return None
    states, codes = search.walk_back(end := min(ends, key=lambda state: state.cell))
    cells = np.array([state.cell for state in reversed(states)], np.int32)
    return space.route(cells.tobytes(), bytes(reversed(codes)), search.totals[end])


def puzzle_map(terrain: Terrain, space: Space, starts: CellSet, limit: float, out: Floats) -> None:
    graph = PuzzleGraph(terrain, space, has_goal=False)
    search = Search(graph.moves, map(graph.start, starts))
    out.fill(inf)
    for state in _within_the_limit(search):
        if search.totals[state] > limit * (1 + TOLERANCE):
            break
        out[state.cell] = min(out[state.cell], search.totals[state])


def puzzle_through(terrain: Terrain, space: Space, starts: CellSet, goals: CellSet, out: Floats) -> None:
    graph, targets = PuzzleGraph(terrain, space), set(goals)
    moves_into: dict[State, list[Move]] = defaultdict(list)

    def noting_each(state: State) -> Iterator[Move]:
        for after, cost, code in graph.moves(state):
            moves_into[after].append((state, cost, code))
            yield after, cost, code

    ahead = Search(noting_each, map(graph.start, starts))
    ends = [state for state in _within_the_limit(ahead) if state.cell in targets and not graph.against_ending(state)]
    out.fill(inf)
    for state in (behind := Search(moves_into.__getitem__, ends)):
        out[state.cell] = min(out[state.cell], ahead.totals[state] + behind.totals[state], HIGHEST_COST)
