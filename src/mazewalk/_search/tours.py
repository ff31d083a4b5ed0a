"""The cheapest order in which to visit some stops."""

import numpy as np

from .._engines import active
from .._support import progress
from .._support.errors import MazeError
from .._support.memory import allocate
from .._support.messages import Advice, Message
from .._support.threads import core_count
from .._support.types import Cells, Floats
from .cost_matrix import costs_between
from .query import Query, refusing_overflow_in

MOST_STOPS = 20  # each one more doubles the time and the memory


def in_best_order(query: Query, stops: Cells) -> Cells | None:
    """Each different stop once. None if no order leads through them all to a goal."""
    terrain, space, start, goal = query
    if len(stops := tuple(dict.fromkeys(stops))) > MOST_STOPS:
        cause = f" finds the best order of up to {MOST_STOPS} stops, and there are {len(stops):,}. "
        advice = "For more, give the library's cost_matrix to a tour solver such as OR-Tools, and its order to "
        raise MazeError(Message(Advice("any_order", "--any-order"), cause, advice, Advice("via", "--via"), "."))
    outer = [
        active.costs_at(terrain, space, end.cells, stops, backwards)
        for end, backwards in ((start, False), (goal, True))
    ]
    first, last = refusing_overflow_in(np.array(outer), terrain)
    if np.isinf(outer).any():
        return None
    order = best_order(first, costs_between(terrain, space, stops, stops, core_count()), last)
    return None if order is None else tuple(stops[at] for at in order)


def best_order(first: Floats, between: Floats, last: Floats) -> list[int] | None:
    """Held and Karp's method. `least[end, seen]` is the cheapest way through the set of stops `seen` that ends so."""
    count = len(first)
    first, between, last = (costs / 32 for costs in (first, between, last))  # exact, and no sum overflows
    least = allocate((count, 1 << count), np.float64, "The table of tours")
    least.fill(np.inf)
    least[np.arange(count), 1 << np.arange(count)] = first
    sizes = np.zeros(1, np.uint8)
    for _ in range(count):
        sizes = np.append(sizes, sizes + 1)
    for size in range(1, count):
        sets = np.flatnonzero(sizes == size)
        for part in np.array_split(sets, len(sets) // 4096 + 1):  # which stays in the cache
            so_far = least[:, part]
            for end in range(count):
                is_new = part & (1 << end) == 0
                least[end, part[is_new] | 1 << end] = (so_far + between[:, end, None]).min(axis=0)[is_new]
        progress.report(size << count)
    order: list[int] = []
    seen, onward = (1 << count) - 1, last
    while seen:
        totals = least[:, seen] + onward
        if totals.min() == np.inf:
            return None
        order.append(end := int(totals.argmin()))
        seen, onward = seen ^ 1 << end, between[:, end]
    return order[::-1]
