"""Judges somebody else's path."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np
from numpy.typing import ArrayLike

from .._model.cell_sets import listed
from .._model.cells import cell_form, tuples
from .._model.frames import CellFrame
from .._model.maze import MazeLike, as_maze, maze_of, parts_of
from .._model.moves import MovesLike
from .._model.route import Route
from .._model.steps import JUMP
from .._support.errors import MazeError
from .._support.types import Cell, Ends, Shape
from .._support.wording import cell_text, count_text, first_index, number_text, quoted
from .move_rules import MoveRules
from .query import path_query
from .solve import solve

_COMPASS = str.maketrans("NWSE", "ULDR")
_OPPOSITES = str.maketrans("UDLRAB", "DURLBA")
_NOT_A_PATH = "Give a Route, a sequence of {} cells, or direction letters such as 'DDRU'."


@dataclass(frozen=True)
class Verdict:
    """What `check` returns. It is true if the path is legal and shortest.

    Attributes:
        legal: The path leads from a start to a goal, and every move is allowed.
        shortest: It is legal, and no path is cheaper.
        extra: Its cost above the cheapest, or None if it is not legal.
        fault: The index of its first bad move, or None. A path that stops short lacks the move after its last.
        message: The same in words, with any usual slip that would explain it.
    """

    legal: bool
    shortest: bool
    extra: float | None
    fault: int | None
    message: str

    def __bool__(self) -> bool:
        return self.legal and self.shortest


def check(
    maze: MazeLike,
    path: Route | ArrayLike | Sequence[str] | None,
    start: Ends = None,
    goal: Ends = None,
    *,
    moves: MovesLike = None,
) -> Verdict:
    """Judges a path. Any shortest path is right, also if it is listed from the goal to the start.

    Args:
        path: A `Route`; a sequence of cells; or direction letters (UDLR or NESW), walked from the start. None says
            that there is no path.

    Returns:
        The verdict.

    Raises:
        MazeError: The path is none of those, an end is outside the maze or on a wall, or an argument is bad.

    >>> check([[0, 1], [0, 0]], [(0, 0), (0, 1)]).message
    'Move 1, from (0,0) to (0,1), goes into a wall.'
    """
    maze = as_maze(maze)
    judge = Judge(maze, start, goal, moves, parts_of(maze).frame.for_the_library())
    if path is None:
        return judge.of_no_path()
    if isinstance(path, str) or (isinstance(path, Sequence) and path and all(isinstance(it, str) for it in path)):
        return judge.of_letters(judge.split(path) if isinstance(path, str) else list(map(str, path)))
    return judge.of_points(
        _as_points(path.cells if isinstance(path, Route) else judge.frame.indices(path, "path"), judge.frame.shape)
    )


def _as_points(path: object, shape: Shape) -> list[Cell]:
    try:
        cells = np.asarray(path, float)
    except (TypeError, ValueError, OverflowError):
        raise MazeError(f"The path is {path!r:.60}. {_NOT_A_PATH.format(cell_form(shape))}") from None
    if (
        cells.ndim != 2
        or cells.shape[1] != len(shape)
        or len(cells) == 0
        or not np.isfinite(cells).all()
        or (cells % 1).any()
    ):
        raise MazeError(f"The path is {path!r:.60}. {_NOT_A_PATH.format(cell_form(shape))}")
    return [tuple(map(int, cell)) for cell in cells.tolist()]


class Judge:
    """Takes points of the `frame`: cells, or rooms."""

    def __init__(
        self, maze: MazeLike, start: Ends, goal: Ends, moves: MovesLike, frame: CellFrame, from_one: str = ""
    ) -> None:
        """`from_one` tells how to allow a path that counts from 1."""
        self.maze, self.frame, self.moves, self._from_one = as_maze(maze), frame, moves, from_one
        self.query = query = path_query(self.maze, start, goal, moves, or_puzzle=True)
        self.best = solve(self.maze, query.start.cells, query.goal.cells, moves=moves)
        self.starts, self.goals = (
            [self.point(cell) for cell in listed(end.cells)] for end in (query.start, query.goal)
        )
        self.rules = MoveRules(query, frame)

    def point(self, cell: Cell) -> Cell:
        return tuple(at // self.frame.stride for at in cell)

    def split(self, text: str) -> list[str]:
        """Each letter is a move, but on a hex grid UL can only be one."""
        return re.findall(r"(?i)[UDNS][LRWE]|[^\s,]" if self.query.terrain.world.stagger else r"[^\s,]", text)

    def of_no_path(self) -> Verdict:
        if self.best is None:
            return Verdict(True, True, 0.0, None, "There is indeed no path.")
        return Verdict(False, False, None, 0, f"There is a path, of {self._length(self.best.cost)}.")

    def walks(self, letters: Sequence[str]) -> Iterator[list[Cell]]:
        """From each start."""
        names, known = _names(letters), {*self.rules.offsets, *[JUMP] * (not self.query.space.is_plain)}
        if unknown := [letter for letter, name in zip(letters, names, strict=True) if name not in known]:
            raise MazeError(f"{quoted(unknown[0])} is no direction. Use U, D, L and R, or N, S, W and E.")
        return (list(accumulate(names, self.rules.after, initial=start)) for start in self.starts)

    def of_letters(self, letters: Sequence[str]) -> Verdict:
        verdict, names = self._best_walk(letters), _names(letters)
        if not verdict.legal and (walker := self.query.space.walker) and walker.slide:
            by_slides = (self._best_walk(self.rules.slid(start, names)) for start in self.starts)
            verdict = next((it for it in by_slides if it.legal), verdict)
        if verdict.legal or JUMP in names:
            return verdict
        if self._best_walk(names[::-1]):
            return _with_slip(verdict, "The moves are right, but listed in reverse order.")
        from_goal = self._best_walk([name.translate(_OPPOSITES) for name in reversed(names)])
        return from_goal if from_goal.legal else verdict

    def _best_walk(self, letters: Sequence[str]) -> Verdict:
        return max((self._walk(points, names=_names(letters)) for points in self.walks(letters)), key=_rank)

    def of_points(self, points: list[Cell]) -> Verdict:
        verdict = self._either_way(points)
        if verdict.legal:
            return verdict
        shift = 1 if first_index() else -1
        recounted = [tuple(at + shift for at in point) for point in points]
        counting = "counts from 0" if first_index() else "counts from 1" + self._from_one
        for slip, other in (
            ("has rows and columns swapped", [(*point[:-2], point[-1], point[-2]) for point in points]),
            (counting, recounted),
            (
                "has rows and columns swapped, and " + counting,
                [(*point[:-2], point[-1], point[-2]) for point in recounted],
            ),
        ):
            if (mended := self._either_way(other)).legal:
                return _with_slip(
                    verdict,
                    "It seems that the path "
                    + slip
                    + f". Read so, it is {'right' if mended else 'legal but too long'}.",
                )
        return verdict

    def within(self, points: list[Cell]) -> list[Cell] | None:
        """A shortest path that uses only these points."""
        is_barred = np.zeros(self.maze.shape, bool)
        self.frame.at_points(is_barred)[...] = True
        self.frame.at_points(is_barred)[tuple(np.transpose(points))] = False
        parts = parts_of(self.maze)
        narrowed = maze_of(parts._replace(terrain=parts.terrain._replace(inflation=None))).replace(block=is_barred)
        route = solve(narrowed, self.query.start.cells, self.query.goal.cells, moves=self.moves)
        return None if route is None else list(map(self.point, tuples(route.cells[:: self.frame.stride])))

    def _either_way(self, points: list[Cell]) -> Verdict:
        if points[0] not in self.goals or points[0] in self.starts:
            return self._walk(points)
        backwards = self._walk(points[::-1])
        if backwards.legal or not self.query.space.is_symmetric:
            return backwards
        return self._walk(points, self.goals, self.starts)

    def _walk(
        self, points: list[Cell], starts: Sequence[Cell] = (), goals: Sequence[Cell] = (), names: Sequence[str] = ()
    ) -> Verdict:
        """Other ends are given only to find the first fault in a path that is listed backwards."""
        starts, goals = starts or self.starts, goals or self.goals
        if points[0] not in starts:
            return _fault(0, f"The path begins at {cell_text(points[0])}, not at the start {cell_text(starts[0])}.")
        index, cost = self.rules.walked(points, names)
        if isinstance(cost, str) and index < len(points) - 1:
            here, there = map(cell_text, points[index : index + 2])
            return _fault(index, f"Move {index + 1}, from {here} to {there}, {cost}.")
        if isinstance(cost, str) and points[-1] in goals:
            return _fault(index, f"The path ends {cost}.")
        if isinstance(cost, str) or points[-1] not in goals or self.best is None:
            return _fault(index, f"The path ends at {cell_text(points[-1])}, not at {cell_text(goals[0])}.")
        if math.isclose(cost, self.best.cost, rel_tol=1e-9):
            return Verdict(True, True, 0.0, None, f"The path is legal and shortest, at {self._length(cost)}.")
        extra = cost - self.best.cost
        more = number_text(extra / self.frame.stride)
        message = f"The path is legal, but takes {self._length(cost)}: {more} more than a shortest."
        if self.maze.costs is None and not self.query.space.walker and len(set(points)) == len(points):
            message += " A depth-first search finds such paths, and a breadth-first search does not."
        return Verdict(True, False, extra, None, message)

    def _length(self, cost: float) -> str:
        length = cost / self.frame.stride
        is_plain = self.maze.costs is None and self.query.space.counts_steps
        return count_text(int(length), "step") if is_plain else f"a cost of {number_text(length)}"


def _names(letters: Sequence[str]) -> list[str]:
    return [letter.upper().translate(_COMPASS) for letter in letters]


def _fault(index: int, message: str) -> Verdict:
    return Verdict(False, False, None, index, message)


def _with_slip(verdict: Verdict, slip: str) -> Verdict:
    return replace(verdict, message=verdict.message + " " + slip)


def _rank(verdict: Verdict) -> tuple[bool, float, int]:
    return verdict.legal, -(verdict.extra or 0), verdict.fault or 0
