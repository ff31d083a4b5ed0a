"""Judges somebody else's path."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import ArrayLike

from .._model.cell_sets import listed
from .._model.frames import CellFrame
from .._model.maze import Maze, MazeLike, as_maze, parts_of
from .._model.moves import Moves
from .._model.route import Route
from .._model.space import DIAGONAL, LETTERS, STRAIGHT
from .._support.errors import MazeError
from .._support.messages import Advice, Message
from .._support.types import Cell, Ends
from .._support.wording import cell_text, count_text, first_index, number_text, quoted
from .query import path_query
from .solve import solve

_OFFSETS = dict(zip(LETTERS, STRAIGHT + DIAGONAL, strict=True))
_COMPASS = str.maketrans("NWSE", "ULDR")
_NOT_A_PATH = "Give a Route, a sequence of (row, col) cells, or direction letters such as 'DDRU'."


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
    moves: int | Moves | None = None,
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
    judge = Judge(maze, start, goal, 4 if moves is None else moves, parts_of(maze).frame.for_the_library())
    if path is None:
        return judge.of_no_path()
    if isinstance(path, str) or (isinstance(path, Sequence) and path and all(isinstance(it, str) for it in path)):
        return judge.of_letters(re.findall(r"[^\s,]", path) if isinstance(path, str) else list(map(str, path)))
    return judge.of_points(_as_points(path.cells if isinstance(path, Route) else path))


def _as_points(path: object) -> list[Cell]:
    try:
        cells = np.asarray(path, float)
    except (TypeError, ValueError, OverflowError):
        raise MazeError(f"The path is {path!r:.60}. {_NOT_A_PATH}") from None
    if cells.ndim != 2 or cells.shape[1] != 2 or len(cells) == 0 or not np.isfinite(cells).all() or (cells % 1).any():
        raise MazeError(f"The path is {path!r:.60}. {_NOT_A_PATH}")
    return [(int(row), int(col)) for row, col in cells.tolist()]


class Judge:
    """Takes points of the `frame`: cells, or rooms."""

    def __init__(self, maze: MazeLike, start: Ends, goal: Ends, moves: int | Moves, frame: CellFrame) -> None:
        self.maze, self.frame, self._moves = as_maze(maze), frame, moves
        self.query = query = path_query(self.maze, start, goal, moves)
        self.best = solve(self.maze, query.start.cells, query.goal.cells, moves=moves)
        self.starts, self.goals = (
            [self.point(cell) for cell in listed(end.cells)] for end in (query.start, query.goal)
        )
        self._is_open = [row.tobytes() for row in np.pad(~self.maze.walls, (0, 1))]

    def point(self, cell: Cell) -> Cell:
        return cell[0] // self.frame.stride, cell[1] // self.frame.stride

    def of_no_path(self) -> Verdict:
        if self.best is None:
            return Verdict(True, True, 0.0, None, "There is indeed no path.")
        return Verdict(False, False, None, 0, f"There is a path, of {self._length(self.best.cost)}.")

    def walks(self, letters: Sequence[str]) -> Iterator[list[Cell]]:
        """From each start."""
        names = [letter.upper().translate(_COMPASS) for letter in letters]
        if unknown := [letter for letter, name in zip(letters, names, strict=True) if name not in _OFFSETS]:
            raise MazeError(f"{quoted(unknown[0])} is no direction. Use U, D, L and R, or N, S, W and E.")
        for start in self.starts:
            yield list(
                accumulate(
                    map(_OFFSETS.__getitem__, names), lambda at, by: (at[0] + by[0], at[1] + by[1]), initial=start
                )
            )

    def of_letters(self, letters: Sequence[str]) -> Verdict:
        verdict = max(map(self._walk, self.walks(letters)), key=_rank)
        opposite = [letter.upper().translate(_COMPASS).translate(str.maketrans("UDLR", "DURL")) for letter in letters]
        from_goal = max(map(self._walk, self.walks(opposite[::-1])), key=_rank)
        if not verdict.legal and any(map(self._walk, self.walks(letters[::-1]))):
            return _with_slip(verdict, "The moves are right, but listed in reverse order.")
        return from_goal if from_goal.legal and not verdict.legal else verdict

    def of_points(self, points: list[Cell]) -> Verdict:
        verdict = self._either_way(points)
        if verdict.legal:
            return verdict
        shift = 1 if first_index() else -1
        recounted = [(row + shift, col + shift) for row, col in points]
        counting = (
            Message("counts from 0")
            if first_index()
            else Message("counts from 1", Advice("", " (for that, add --from-one)"))
        )
        for slip, other in (
            ("has rows and columns swapped", [point[::-1] for point in points]),
            (counting, recounted),
            ("has rows and columns swapped, and " + counting, [point[::-1] for point in recounted]),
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
        narrowed = Maze(self.maze.walls | is_barred, costs=self.maze.costs)
        route = solve(narrowed, self.query.start.cells, self.query.goal.cells, moves=self._moves)
        cells = [] if route is None else route.cells[:: self.frame.stride].tolist()
        return [self.point((row, col)) for row, col in cells] or None

    def _either_way(self, points: list[Cell]) -> Verdict:
        if points[0] not in self.goals or points[0] in self.starts:
            return self._walk(points)
        backwards = self._walk(points[::-1])
        return backwards if backwards.legal else self._walk(points, self.goals, self.starts)

    def _walk(self, points: list[Cell], starts: Sequence[Cell] = (), goals: Sequence[Cell] = ()) -> Verdict:
        """Other ends are given only to find the first fault in a path that is listed backwards."""
        starts, goals, cost = starts or self.starts, goals or self.goals, 0.0
        if points[0] not in starts:
            return _fault(0, f"The path begins at {cell_text(points[0])}, not at the start {cell_text(starts[0])}.")
        for index, (here, there) in enumerate(pairwise(points)):
            if isinstance(price := self._price(here, there), str):
                return _fault(index, f"Move {index + 1}, from {cell_text(here)} to {cell_text(there)}, {price}.")
            cost += price
        if points[-1] not in goals or self.best is None:
            return _fault(len(points) - 1, f"The path ends at {cell_text(points[-1])}, not at {cell_text(goals[0])}.")
        if math.isclose(cost, self.best.cost, rel_tol=1e-9):
            return Verdict(True, True, 0.0, None, f"The path is legal and shortest, at {self._length(cost)}.")
        extra = cost - self.best.cost
        more = number_text(extra / self.frame.stride)
        message = f"The path is legal, but takes {self._length(cost)}: {more} more than a shortest."
        if self.maze.costs is None and len(set(points)) == len(points):
            message += " A depth-first search finds such paths, and a breadth-first search does not."
        return Verdict(True, False, extra, None, message)

    def _price(self, here: Cell, there: Cell) -> float | str:
        """The move's cost, or why it is not allowed."""
        (rows, cols), stride, space = self.frame.shape, self.frame.stride, self.query.space
        down, right = there[0] - here[0], there[1] - here[1]
        if not (0 <= there[0] < rows and 0 <= there[1] < cols):
            return "leaves the maze"
        if max(abs(down), abs(right)) != 1:
            return "stays where it is" if here == there else f"jumps: these {self.frame.unit}s are not neighbours"
        cell, price = (here[0] * stride + stride // 2, here[1] * stride + stride // 2), 0.0
        for _ in range(stride):
            entered = cell[0] + down, cell[1] + right
            if entered not in space.successors(self._is_open, cell):
                if not self._is_open[entered[0]][entered[1]] and not (stride > 1 and down and right):
                    return "goes through a wall" if stride > 1 else "goes into a wall"
                return "cuts the corner of a wall" if space.kernel_rules[0] else "is diagonal"
            price += space.length(cell, entered) * (1 if self.maze.costs is None else self.maze.costs.item(entered))
            cell = entered
        return price

    def _length(self, cost: float) -> str:
        length = cost / self.frame.stride
        is_plain = self.maze.costs is None and not self.query.space.kernel_rules[0]
        return count_text(int(length), "step") if is_plain else f"a cost of {number_text(length)}"


def _fault(index: int, message: str) -> Verdict:
    return Verdict(False, False, None, index, message)


def _with_slip(verdict: Verdict, slip: str) -> Verdict:
    return replace(verdict, message=verdict.message + " " + slip)


def _rank(verdict: Verdict) -> tuple[bool, float, int]:
    return verdict.legal, -(verdict.extra or 0), verdict.fault or 0
