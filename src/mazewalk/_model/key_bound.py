"""A lower bound on the cost of fetching some keys and going on to a goal. In a perfect maze it is nearly exact.

The places are hung on a tree in which no two are further apart than they truly are (Gromov's approximation). Each
branch parts the keys in two. A walker must cross it again whenever the keys on its own side wait for one on the other.
"""

from typing import NamedTuple

import numpy as np

from .._support.types import Array, Floats
from .world import MOST_KEYS


class KeyBound(NamedTuple):
    """Keys are bits. For the kernel, each list is a table of one row."""

    widths: Floats  # of each branch
    beyond: Array  # by place and branch: the keys on its far side
    before: Array  # by key: those that must be taken first
    to_goal: Floats  # by key, and then by place
    needed: int

    def at(self, place: int, held: int) -> float:
        """The twin of the kernel's."""
        if not (lacking := self.needed & ~held):
            return float(self.to_goal[0, MOST_KEYS + place])
        crossed, before = 0.0, self.before[0].tolist()
        if_last = {bit: float(self.to_goal[0, bit]) for bit in range(MOST_KEYS) if lacking >> bit & 1}
        for width, other_side in zip(self.widths[0].tolist(), self.beyond[place].tolist(), strict=True):
            left = lacking
            while waiting := left & other_side:
                left = waiting | sum(1 << bit for bit in if_last if left >> bit & 1 and before[bit] & waiting)
                crossed, other_side = crossed + width, ~other_side
            for bit in if_last:
                if_last[bit] += width * (other_side >> bit & 1)
        return crossed + min(if_last.values())


def key_bound(legs: Floats, places: dict[int, int], before: dict[int, int]) -> KeyBound:
    """`legs` has the cost from each place to each other, and the last place is the goal. The rest are by key."""
    apart = _cheapest(np.minimum(legs, legs.T)[:-1, :-1])
    widths, inside = _branches(np.minimum(apart, apart.max(where=apart < np.inf, initial=0)))
    is_parted = inside[:, None] != inside[list(places.values())]  # by place, key and branch
    beyond, to_goal = np.zeros((len(legs), len(widths)), np.uint32), _cheapest(legs)[:, -1]
    beyond[:-1] = (is_parted * (1 << np.array(list(places), int))[:, None]).sum(axis=1)
    firsts = np.array([[before.get(bit, 0) for bit in range(MOST_KEYS)]], np.uint32)
    to_goal = np.minimum(to_goal, to_goal.max(where=to_goal < np.inf, initial=0))
    by_key = to_goal[[places.get(bit, 0) for bit in range(MOST_KEYS)]]
    return KeyBound(widths[None], beyond, firsts, np.append(by_key, to_goal)[None], sum(1 << bit for bit in places))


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
