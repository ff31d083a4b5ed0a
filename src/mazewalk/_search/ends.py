"""Decides where a search starts and ends, and says why."""

import numpy as np

from .._model.cell_sets import any_within, as_cell_set, first_wall
from .._model.cells import tuples
from .._model.ends import GIVEN, NO_END, End
from .._model.maze import Parts
from .._model.nearest import closest_open
from .._model.outline import Gap, find_gaps
from .._support.errors import MazeError
from .._support.messages import Aside, Message, Text
from .._support.types import Cell
from .._support.wording import count_text, number_text, shape_text


def choose_ends(maze: Parts, start: object, goal: object, *, goal_may_be_wall: bool = False) -> tuple[End, End]:
    known_start = maze.start if start is None else _given(maze, start, "start")
    known_goal = maze.goal if goal is None else _given(maze, goal, "goal")
    first = known_start if known_start.cells else _default(maze, "start", known_goal)
    last = known_goal if known_goal.cells else _default(maze, "goal", known_start)
    if (first.is_guess or last.is_guess) and max(maze.terrain.shape) > 1:
        name, guess, other = ("goal", last, first) if last.is_guess else ("start", first, last)
        for cell in guess.cells:
            if cell in other.cells:
                place = maze.frame.place_in_errors(cell)
                raise _ends_needed(maze, f"The default {name}, {guess.why}, is also the other end, {place}.")
    if wall := first_wall(first.cells, maze.terrain.open_cells):
        first = _moved_for_a_block(maze, wall, "start", first)
    if not goal_may_be_wall and (wall := first_wall(last.cells, maze.terrain.open_cells)):
        last = _moved_for_a_block(maze, wall, "goal", last)
    return first, last


def choose_start(maze: Parts, start: object) -> End:
    return _one_end(maze, "start", maze.start if start is None else _given(maze, start, "start"), maze.goal)


def choose_goal(maze: Parts, goal: object) -> End:
    return _one_end(maze, "goal", maze.goal if goal is None else _given(maze, goal, "goal"), maze.start)


def _one_end(maze: Parts, name: str, known: End, other: End) -> End:
    end = known if known.cells else _default(maze, name, other)
    if wall := first_wall(end.cells, maze.terrain.open_cells):
        return _moved_for_a_block(maze, wall, name, end)
    return end


def _moved_for_a_block(maze: Parts, wall: Cell, name: str, end: End) -> End:
    """An end that nobody named exactly is reached when the block covers it. Any other on a wall is an error."""
    size, grid = maze.terrain.inflation and maze.terrain.inflation.size, maze.terrain.open_cells
    if size and (end.is_guess or (maze.picture and end.why != GIVEN)):
        sides = np.minimum((1, *size)[-len(wall) :], grid.shape)
        shifts = np.argwhere(np.ones(sides, bool))
        shifts = shifts[np.argsort((shifts**2).sum(axis=1), kind="stable")]
        options = (corners[(corners >= 0).all(axis=1)] for corners in (cell - shifts for cell in end.cells))
        if cells := {cell for corners in options for cell in tuples(corners[grid.are_open(corners)][:1])}:
            return End(as_cell_set(sorted(cells), grid.shape, name), f"where the block covers {end.why}", end.is_guess)
    raise wall_error(maze, wall, name, end)


def _given(maze: Parts, value: object, name: str) -> End:
    cells = as_cell_set(maze.frame.indices(value, name), maze.terrain.open_cells.shape, name)
    if not cells:
        raise MazeError(f"The {name} names no cell. Give at least one, or leave it out for the default.")
    return End(cells)


def _default(maze: Parts, name: str, other: End) -> End:
    (*layers, rows, cols), unit, is_start = maze.terrain.shape, maze.frame.unit, name == "start"
    if maze.hints.why_no_default:
        raise _ends_needed(maze, maze.hints.why_no_default.format(name))
    if layers:
        cell: Cell
        cell, which = ((0, 0, 0), "first") if is_start else ((layers[0] - 1, rows - 1, cols - 1), "last")
        return End((cell,), f"the {which} cell", is_guess=True)
    gaps = _gaps(maze)
    if gaps is None:
        cell, corner = ((0, 0), "top-left") if is_start else ((rows - 1, cols - 1), "bottom-right")
        return End((cell,), f"the {corner} {unit}", is_guess=True)
    if not gaps and maze.hints.gaps is None and min(rows, cols) > 2:
        cell, which = ((1, 1), "first") if is_start else ((rows - 2, cols - 2), "last")
        return End((cell,), f"the {which} {unit} inside the outer wall", is_guess=True)
    if not other.cells and len(gaps) == 2:
        gap, which = (gaps[0], "first") if is_start else (gaps[1], "second")
        return End((gap.end,), f"the {which} gap in the outer wall", is_guess=True)
    free = {gap.end for gap in gaps if gap.end not in other.cells and not any_within(other.cells, gap.first, gap.last)}
    if other.cells and free:
        return End(tuple(sorted(free)), f"{'a gap' if len(free) == 1 else 'gaps'} in the outer wall", is_guess=True)
    if (inner := maze.hints.inner).cells:
        is_the_gap = is_start and not other.cells
        return (
            End((gaps[0].end,), "the gap in the outline", is_guess=True)
            if is_the_gap
            else inner._replace(is_guess=True)
        )
    raise _ends_needed(maze, f"The outer wall has {count_text(len(gaps), 'gap')}, which does not settle the {name}.")


def _gaps(maze: Parts) -> list[Gap] | None:
    """None if the maze has no outer wall."""
    if maze.hints.gaps is not None:
        return [Gap(cell, cell, cell) for cell in maze.hints.gaps]
    inflation = maze.terrain.inflation
    return find_gaps(inflation.open_before if inflation else maze.terrain.open_cells, rooms=maze.frame.has_thin_walls)


def _ends_needed(maze: Parts, cause: str) -> MazeError:
    return MazeError(_with_cure(maze, Message(cause, Aside(" " + maze.frame.how_to_give_ends() + "."))))


def _with_cure(maze: Parts, message: Text) -> Text:
    return message + " " + maze.hints.cure if maze.hints.cure else message


def wall_error(maze: Parts, cell: Cell, name: str, end: End = NO_END) -> MazeError:
    place, inflation = maze.frame.place_in_errors, maze.terrain.inflation
    nearest = tuples(closest_open(maze.terrain.open_cells, maze.terrain.world, (cell,)))
    advice = f"The nearest open cell is {place(nearest[0])}." if nearest else "No cell is open."
    subject = f"The {name} {place(cell)}" + ("" if end.why == GIVEN else f", {end.why},")
    if inflation and inflation.open_before.is_open(cell):
        radius = (
            number_text(inflation.radius) if maze.terrain.world.spacing else maze.frame.radius_text(inflation.radius)
        )
        edge = " and the map's edge" * any(body.is_disc for body in inflation.bodies)
        if inflation.size:
            body = f"{shape_text(inflation.size)} cells" + f" and a radius of {radius}" * bool(inflation.radius)
            return MazeError(
                f"{subject} has no room for a body of {body}. {advice} Move the {name}, or use a smaller body."
            )
        return MazeError(
            f"{subject} was swallowed when the walls{edge} grew by the radius of {radius}. "
            f"{advice} Move the {name}, or use a smaller radius."
        )
    cause = f"{subject} is on a wall. {advice}"
    return _ends_needed(maze, cause) if end.is_guess else MazeError(_with_cure(maze, cause))
