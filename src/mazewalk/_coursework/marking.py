"""Marks each part of a student's answer."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .._formats.text.vocabulary import as_number
from .._model.cells import tuples
from .._search.check import Judge, Verdict
from .._search.step_map import count_steps
from .._support.types import Array, Cell, Mask
from .._support.wording import cell_text, count_text, first_index, number_text
from .printed import Printed

_ROUNDING = 0.05  # of a cost that is no whole number
_UNREACHED_FROM = 9999  # a value so large, and beyond any step, stands for infinity


class Mark(NamedTuple):
    part: str  # as a key in the JSON
    is_right: bool
    message: str
    verdict: Verdict | None = None
    points: list[Cell] | None = None  # to draw


def marks_for(printed: Printed, judge: Judge) -> Iterator[Mark]:
    if printed.cells:
        points = [tuple(at - first_index() for at in cell) for cell in printed.cells]
        yield _of_path(judge.of_points(points), points)
    if printed.letters:
        letters = judge.split(printed.letters[0]) if len(printed.letters) == 1 else printed.letters
        yield _of_path(judge.of_letters(letters), next(judge.walks(letters)))
    walls = judge.frame.at_points(judge.maze.walls)
    for table in (np.reshape(rows, walls.shape) for rows in printed.tables):
        numbers = np.reshape(
            [np.nan if (it := as_number(name)) is None else it for name in table.ravel().tolist()], walls.shape
        )
        if len(np.unique(numbers[(numbers > 0) & ~walls])) > min(2, (judge.best.steps if judge.best else 3) - 1):
            yield _of_step_map(table, numbers, walls, judge)
        elif (drawn := _drawn_cells(table, walls, judge)) is not None:
            yield _of_drawing(drawn, judge)
    if printed.says_no_path:
        yield _of_path(judge.of_no_path(), None)
    if printed.length is not None:
        yield _of_length(printed.length, judge)


def _of_path(verdict: Verdict, points: list[Cell] | None) -> Mark:
    return Mark("path", bool(verdict), verdict.message, verdict, points)


def _of_length(length: float, judge: Judge) -> Mark:
    if judge.best is None:
        return Mark("length", False, f"The length {number_text(length)} is wrong: there is no path.")
    cost, steps = judge.best.cost / judge.frame.stride, judge.frame.steps(judge.best)
    if abs(length - cost) <= _ROUNDING * bool(cost % 1) or (length == steps and judge.maze.costs is None):
        return Mark("length", True, f"The length {number_text(length)} is right.")
    slip = " That counts cells instead of steps: the start is no step." * (length == steps + 1)
    return Mark("length", False, f"The length {number_text(length)} is wrong: it is {number_text(cost)}.{slip}")


def _of_step_map(table: Array, numbers: Array, walls: Mask, judge: Judge) -> Mark:
    """The search may have stopped at the goal, so a cell that is as far or further may be blank."""
    steps = judge.frame.at_points(count_steps(judge.query, np.inf))
    steps = np.where(steps < 0, -1, steps // judge.frame.stride)
    may_be_blank = steps < 0
    if judge.best is not None:
        may_be_blank |= steps >= judge.frame.steps(judge.best)
        is_shown = [numbers[goal] > 0 for goal in judge.goals]
        may_be_blank[judge.point(tuple(judge.best.cells[-1].tolist()))] = any(is_shown)
    is_blank = ~(numbers > 0) | (numbers >= max(_UNREACHED_FROM, steps.max() + 2))

    def faults(first: int) -> Mask:
        is_start = (steps == 0) & np.isnan(numbers)  # a letter may stand there
        return np.asarray(~(((numbers == steps + first) & (steps >= 0)) | (is_blank & may_be_blank) | is_start))

    if not (wrong := faults(0)).any():
        return Mark("step_map", True, "The step map is right.")
    cell = min(tuples(np.argwhere(wrong)), key=lambda cell: steps[cell] if steps[cell] >= 0 else steps.size)
    truth = (
        "a wall"
        if walls[cell]
        else "out of reach"
        if steps[cell] < 0
        else f"{count_text(int(steps[cell]), 'step')} from the start"
    )
    slip = " Every number is 1 too high: it counts cells instead of steps." * (not faults(1).any())
    return Mark("step_map", False, f"The step map has {table[cell]} at {cell_text(cell)}, which is {truth}.{slip}")


def _drawn_cells(table: Array, walls: Mask, judge: Judge) -> Mask | None:
    """The cells that a drawing marks, or None if it is only the maze again."""
    is_end = np.zeros(walls.shape, bool)
    is_end[tuple(np.transpose(judge.starts + judge.goals))] = True
    on_floor, on_walls = (Counter(table[mask].tolist()) for mask in (~walls & ~is_end, walls))
    symbols = on_floor.keys() - {name for name, _ in on_walls.most_common(1)}
    plain = symbols & set("0.□ ·_") or ({name for name, _ in on_floor.most_common(1)} if len(symbols) > 1 else set())
    drawn: Mask = np.isin(table, list(symbols - plain))
    return drawn | is_end if (drawn & ~is_end).any() else None


def _of_drawing(drawn: Mask, judge: Judge) -> Mark:
    """A drawing has no order, so it is right if its cells hold a shortest path and nothing else."""
    points = list(tuples(np.argwhere(drawn)))
    within = judge.within(points)
    if within is None:
        verdict = Verdict(False, False, None, None, "The drawn path is broken, or goes through a wall.")
    elif (verdict := judge.of_points(within)) and (spare := len(set(points) - {*within, *judge.starts, *judge.goals})):
        message = f"The drawing marks {count_text(spare, judge.frame.unit)} more than a shortest path has."
        verdict = replace(verdict, shortest=False, extra=float(spare * judge.frame.stride), message=message)
    return _of_path(verdict, points)
