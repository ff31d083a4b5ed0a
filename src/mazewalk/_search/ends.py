"""Decides where a search starts and ends, and says why."""

from typing import NamedTuple

import numpy as np

from .._support.errors import MazeError
from .._support.types import Cell, Cells
from .._support.wording import cell_text, count_text, number_text
from .._values.cells import as_cells
from .._values.maze import Maze
from .._values.outline import find_gaps
from .closest import closest_open


class End(NamedTuple):
    cells: Cells
    why: str
    guessed: bool = False


def choose_ends(maze: Maze, start: object, goal: object, *, goal_may_be_wall: bool = False) -> tuple[End, End]:
    starts, goals = _known(maze, start, "start"), _known(maze, goal, "goal")
    first = starts or _default(maze, "start", goals)
    last = goals or _default(maze, "goal", starts)
    if (first.guessed or last.guessed) and maze.shape != (1, 1):
        for cell in set(first.cells) & set(last.cells):
            name, end = ("goal", last) if last.guessed else ("start", first)
            raise _no_end(maze, f"The default {name}, {end.why}, is also the other end, {_spoken(maze, cell)}.")
    _require_open(maze, first, "start")
    if not goal_may_be_wall:
        _require_open(maze, last, "goal")
    return first, last


def choose_start(maze: Maze, start: object) -> End:
    end = _known(maze, start, "start") or _default(maze, "start", _known(maze, None, "goal"))
    _require_open(maze, end, "start")
    return end


def _known(maze: Maze, given: object, name: str) -> End | None:
    if given is not None:
        cells = as_cells(given, maze.shape, name)
        if not cells:
            raise MazeError(f"The {name} names no cell. Give at least one, or leave it out for the default.")
        return End(cells, "given")
    if name == "start":
        return End(maze.starts, maze._origin.why_start) if maze.starts else None
    return End(maze.goals, maze._origin.why_goal) if maze.goals else None


def _default(maze: Maze, name: str, other: End | None) -> End:
    origin, (rows, cols), is_start = maze._origin, maze.shape, name == "start"
    if not origin.has_default_ends:
        raise _no_end(maze, f"This map has no {name} of its own.")
    if origin.gaps is not None:
        gaps = [(cell, cell) for cell in origin.gaps]
        middles = list(origin.gaps)
    elif (found := find_gaps(origin.before_radius or maze._grid, rooms=maze.frame._unit == "room")) is not None:
        gaps, middles = [(gap.first, gap.last) for gap in found], [gap.end for gap in found]
    elif is_start:
        return End(((0, 0),), f"the top-left {_unit(maze)}", True)
    else:
        return End(((rows - 1, cols - 1),), f"the bottom-right {_unit(maze)}", True)

    if not gaps and origin.gaps is None and min(rows, cols) > 2:
        cell, which = ((1, 1), "first") if is_start else ((rows - 2, cols - 2), "last")
        return End((cell,), f"the {which} {_unit(maze)} inside the outer wall", True)
    if other is None and len(gaps) == 2:
        return End((middles[not is_start],), f"the {'first' if is_start else 'second'} gap in the outer wall", True)
    if other is not None:
        free = {
            middle
            for middle, ((top, left), (bottom, right)) in zip(middles, gaps, strict=True)
            if not any(
                (row, col) == middle or (top <= row <= bottom and left <= col <= right) for row, col in other.cells
            )
        }
        if free:
            return End(tuple(sorted(free)), f"{'a gap' if len(free) == 1 else 'gaps'} in the outer wall", True)
    raise _no_end(maze, f"The outer wall has {count_text(len(gaps), 'gap')}, which does not settle the {name}.")


def _unit(maze: Maze) -> str:
    return "cell" if maze.frame._unit == "metre" else maze.frame._unit


def _spoken(maze: Maze, cell: Cell) -> str:
    """A cell, and where it is in the file's own units."""
    if maze.frame._unit == "metre":
        x, y = maze.frame.from_cells(cell)
        return f"{cell_text(cell)} at x={x:.6g} y={y:.6g}"
    if maze.frame._unit == "room" and cell[0] % 2 == cell[1] % 2 == 1:
        return f"room {cell_text(maze.frame.from_cells(cell))}"
    return cell_text(cell)


def _hint(maze: Maze) -> str:
    if maze._origin.format in ("numbers", "npy") and maze._costs is None:
        return " If 1 means open in this file, use --wall 0."
    if maze._origin.format == "picture" and not maze._origin.gaps:
        return " If the walls are the light parts, use --invert."
    return ""


def _no_end(maze: Maze, cause: str) -> MazeError:
    metres = ", or --start-xy and --goal-xy in metres" if maze.frame._unit == "metre" else ""
    return MazeError(f"{cause} Give --start and --goal as ROW,COL{metres} (start= and goal= in Python).{_hint(maze)}")


def _require_open(maze: Maze, end: End, name: str) -> None:
    cells = end.cells
    if len(cells) > 16:
        cells = tuple(cells[index] for index in np.flatnonzero(~maze._grid.are_open(np.array(cells)))[:1])
    for cell in cells:
        if not maze._grid.is_open(cell):
            raise wall_error(maze, cell, name, end)


def wall_error(maze: Maze, cell: Cell, name: str, end: End | None = None) -> MazeError:
    origin = maze._origin
    nearest = closest_open(maze._grid, (cell,))
    advice = f"The nearest open cell is {_spoken(maze, nearest[0])}." if nearest else "No cell is open."
    subject = f"The {name} {_spoken(maze, cell)}" + (f", {end.why}," if end and end.why != "given" else "")
    if origin.before_radius and origin.before_radius.is_open(cell):
        radius = f"{number_text(origin.radius)} cell{'' if origin.radius == 1 else 's'}"
        if maze.frame._unit == "metre":
            radius += f" ({origin.radius * maze.frame.scale:.6g} m)"
        return MazeError(
            f"{subject} was swallowed when the walls grew by the radius of {radius}. "
            f"{advice} Move the {name}, or use a smaller radius."
        )
    if end and end.guessed:
        return _no_end(maze, f"{subject} is on a wall. {advice}")
    return MazeError(f"{subject} is on a wall. {advice}{_hint(maze)}")
