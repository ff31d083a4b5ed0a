"""A lower bound on the cost of fetching some keys and going on to a goal, which is exact in a perfect maze with no doors.

The places are hung on a tree in which no two are further apart than they truly are (Gromov's approximation). A walk must
pass each branch twice that has a key beyond it, but for those on the way to the last key.
"""

from typing import NamedTuple

import numpy as np

from .._support.types import Array, Floats
from .world import MOST_KEYS


class KeyBound(NamedTuple):
    """Keys are bits. All but `widths` have a row for each place."""

    widths: Floats  # one row, with each branch's
    beyond: Array  # for each branch: the keys on its far side
    savings: Floats  # for each key: what is saved by taking it last. Then the cost to the goal with all keys
    needed: int

    def at(self, place: int, held: int) -> float:
        """The twin of the kernel's."""
        if not (lacking := self.needed & ~held):
            return float(self.savings[place, MOST_KEYS])
        most_saved = max(self.savings[place, bit] for bit in range(MOST_KEYS) if lacking >> bit & 1)
        return float(2 * self.widths[0] @ (self.beyond[place] & lacking > 0) - most_saved)


def key_bound(legs: Floats, keys: dict[int, int]) -> KeyBound:
    """`legs` has the cost from each place to each other, and the last place is the goal. `keys` has each bit's place."""
    apart = _cheapest(np.minimum(legs, legs.T)[:-1, :-1])
    apart = np.minimum(apart, apart.max(where=apart < np.inf, initial=0))
    to_goal = _cheapest(legs)[:, -1]
    to_goal = np.minimum(to_goal, to_goal.max(where=to_goal < np.inf, initial=0))
    widths, inside = _branches(apart)
    is_parted = inside[:, None] != inside[list(keys.values())]  # by place, key and branch
    beyond, savings = np.zeros((len(legs), len(widths)), np.uint32), np.zeros((len(legs), MOST_KEYS + 1))
    beyond[:-1] = (is_parted * (1 << np.array(list(keys), int))[:, None]).sum(axis=1)
    savings[:-1, list(keys)] = is_parted @ widths - to_goal[list(keys.values())]
    savings[:, MOST_KEYS] = to_goal
    savings[-1, :MOST_KEYS] = -np.inf  # nothing leads on from the goal
    return KeyBound(widths[None], beyond, savings, sum(1 << bit for bit in keys))


def _cheapest(legs: Floats) -> Floats:
    costs = legs.copy()
    np.fill_diagonal(costs, 0)
    for through in range(len(costs)):  # Floyd and Warshall's method; SciPy would take longer to import
        np.minimum(costs, costs[:, through, None] + costs[through], out=costs)
    return costs


def _branches(apart: Floats) -> tuple[Floats, Array]:
    """Each one's width; and for each place and branch, whether the branch lies between it and the first place."""
    shared = (apart[0][:, None] + apart[0] - apart) / 2  # how far the ways to two places run together
    depths, members, widths, branches = apart[0].copy(), np.eye(len(apart), dtype=bool), [], []
    np.fill_diagonal(shared, -np.inf)
    for _ in range(len(apart) - 1):
        one, other = divmod(int(shared.argmax()), len(apart))
        widths += [depths[one] - shared[one, other], depths[other] - shared[one, other]]
        branches += [members[one].copy(), members[other].copy()]
        depths[one], members[one] = shared[one, other], members[one] | members[other]
        shared[one] = shared[:, one] = np.maximum(shared[one], shared[other])
        shared[other] = shared[:, other] = shared[one, one] = -np.inf
    is_wide = np.greater(widths, 0)
    return np.array(widths)[is_wide], np.reshape(branches, (-1, len(apart)))[is_wide].T
