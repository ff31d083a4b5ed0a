"""Straight lines between the centres of square cells, in exact integers."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise

from ..._model.tolerance import TOLERANCE
from ..._support.types import Cell, Floats, Mask


def touched(first: Cell, last: Cell) -> Iterator[tuple[Cell, float]]:
    """Each cell that the line touches, with the share of its length that lies there."""
    (row, col), rows, cols = first, abs(last[0] - first[0]), abs(last[1] - first[1])
    down, right = (1 if to > at else -1 for at, to in zip(first, last, strict=True))
    # Time runs in units so fine that the line enters each row and column at a whole one.
    per_row, per_col = 2 * max(cols, 1), 2 * max(rows, 1)
    now, end = 0, per_row * per_col // 2
    next_row, next_col = per_row // 2 if rows else end, per_col // 2 if cols else end
    while True:
        later = min(next_row, next_col, end)
        yield (row, col), (later - now) / end
        if (now := later) == end:
            return
        if next_row == next_col:  # through a corner
            yield from (((row + down, col), 0), ((row, col + right), 0))
        if next_row == now:
            row, next_row = row + down, next_row + per_row
        if next_col == now:
            col, next_col = col + right, next_col + per_col


def is_visible(walls: Mask, first: Cell, last: Cell) -> bool:
    return not any(walls[cell] for cell, _ in touched(first, last))


def waypoints(walls: Mask, costs: Floats | None, path: Sequence[Cell], pitch: Sequence[float]) -> list[Cell]:
    def cost_of(first: Cell, last: Cell) -> float:
        length = math.hypot(*(size * (to - at) for size, at, to in zip(pitch, first, last, strict=True)))
        return (
            0 if costs is None else length * sum(costs.item(at) * share for at, share in touched(first, last) if share)
        )

    spent = [Fraction(0), *accumulate(Fraction(cost_of(*move)) for move in pairwise(path))]

    def joins(first: int, last: int) -> bool:
        most = float(spent[last] - spent[first]) * (1 + TOLERANCE)
        return is_visible(walls, path[first], path[last]) and cost_of(path[first], path[last]) <= most

    kept = [0]
    while (first := kept[-1]) < len(path) - 1:
        # Looks twice as far each time, and after a failure halves the gap.
        good, bad = first + 1, len(path)
        while good + 1 < bad:
            tried = min(2 * good - first, len(path) - 1) if bad == len(path) else (good + bad) // 2
            good, bad = (tried, bad) if joins(first, tried) else (good, tried)
        while len(kept) > 1 and joins(kept[-2], good):
            kept.pop()
        kept.append(good)
    return [path[at] for at in kept]
