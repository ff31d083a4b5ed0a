"""The answer to `solve`, as sentences and as JSON."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .._drawing.voice import Voice
from .._search.ends import End
from .._support.wording import cells_text, count_text, shape_text
from .._values.maze import Maze
from .._values.route import Route

if TYPE_CHECKING:
    from .._drawing.scene import Scene
    from .._search.diagnosis import Diagnosis

LARGEST_DIAGNOSED = 4096 * 4096
_MOST_ON_A_TERMINAL = 60
_MOST_ENDS = 6


class Outcome(NamedTuple):
    maze: Maze
    start: End
    goal: End
    route: Route | None
    diagnosis: "Diagnosis | None"

    @property
    def found(self) -> bool:
        return self.route is not None and self.route.reached

    def scene(self) -> "Scene":
        from .._drawing.scene import Scene

        parts = self.maze, self.start.cells, self.goal.cells, self.route
        if self.diagnosis is None:
            return Scene(*parts)
        walls = self.diagnosis.walls_to_remove
        return Scene(*parts, reachable=self.diagnosis.reachable, highlight=walls, highlight_name="to remove")


def end_text(name: str, end: End, maze: Maze) -> str:
    voice = Voice(maze)
    shown = " ".join(_place(cell, maze, voice) for cell in end.cells[:_MOST_ENDS])
    more = f" and {len(end.cells) - _MOST_ENDS:,} more" if len(end.cells) > _MOST_ENDS else ""
    return f"{name}{'s' * (len(end.cells) > 1)}: {shown}{more}, {end.why}"


def _place(cell: tuple[int, int], maze: Maze, voice: Voice) -> str:
    if not voice.has_metres:
        return voice.name(cell)
    x, y = maze.frame.from_cells(cell)
    return f"{voice.name(cell)} at x={x:.6g} y={y:.6g} m"


def sentences(name: str, outcome: Outcome, *, abridge: bool) -> Iterator[str]:
    maze, route, voice = outcome.maze, outcome.route, Voice(outcome.maze)
    heading = f"{name} ({shape_text(voice.shape)} {voice.unit}s)"
    length = voice.length(route) if route else ""
    if outcome.found:
        yield f"{heading}: the goal can be reached in {length}."
    else:
        yield f"{heading}: there is no path from the start to the goal."
    yield end_text("Start", outcome.start, maze)
    yield end_text("Goal", outcome.goal, maze)
    if outcome.diagnosis is not None:
        yield from _diagnosis(outcome.diagnosis, maze, voice, abridge)
    elif route is None:
        yield f"Add --diagnose to learn why. It is automatic only up to {LARGEST_DIAGNOSED:,} cells."
    if route is not None:
        if not route.reached:
            yield f"This path comes as close as any, in {length}."
        yield from _path(voice.path(route), abridge)
        if voice.has_metres:
            points = _in_metres(maze, route)
            yield "Path in metres (x,y): " + _listed(points, abridge)


def _in_metres(maze: Maze, route: Route) -> list[list[float]]:
    points: list[list[float]] = (maze.frame.from_cells(route.cells).round(9) + 0.0).tolist()
    return points


def _listed(points: list[list[int]] | list[list[float]], abridge: bool) -> str:
    if not abridge or len(points) <= _MOST_ON_A_TERMINAL:
        return cells_text(points)
    return f"{cells_text(points[:5])} ... {cells_text(points[-5:])}"


def _path(points: list[list[int]], abridge: bool) -> Iterator[str]:
    yield f"Path: {_listed(points, abridge)}"
    if abridge and len(points) > _MOST_ON_A_TERMINAL:
        yield f"For all {len(points):,} points of the path, add --json, or send the output to a file or a pipe."


def _diagnosis(diagnosis: "Diagnosis", maze: Maze, voice: Voice, abridge: bool) -> Iterator[str]:
    reachable = diagnosis.reachable[1::2, 1::2] if voice.in_rooms else diagnosis.reachable
    count = count_text(int(np.count_nonzero(reachable)), voice.unit)
    yield f"The start can reach {count}; the closest to the goal is {_place(diagnosis.nearest, maze, voice)}."
    walls = [voice.wall_name((row, col)) for row, col in diagnosis.walls_to_remove.tolist()]
    shown = [*walls[:10], "..."] if abridge and len(walls) > _MOST_ON_A_TERMINAL else walls
    yield f"To open a way, remove {count_text(len(walls), 'wall')}: {' '.join(shown)}"
    if maze._origin.radius:
        yield "The walls include those that the radius added. A smaller radius may get through."


def as_json(file: str, outcome: Outcome) -> dict[str, Any]:
    maze, route, voice = outcome.maze, outcome.route, Voice(outcome.maze)
    path = voice.path(route) if route else None
    record = {
        "file": file,
        "shape": voice.shape,
        "unit": voice.unit,
        "starts": voice.points(outcome.start.cells),
        "goals": voice.points(outcome.goal.cells),
        "found": outcome.found,
        "start": path and path[0],
        "goal": path and path[-1],
        "steps": route and voice.steps(route),
        "cost": route and route.cost / voice.stride,
        "turns": route and route.turns,
        "path": path,
        "directions": route and route.directions[:: voice.stride],
    }
    if voice.has_metres:
        record |= {"path_xy": route and _in_metres(maze, route), "length_m": route and voice.metres(route)}
    return record
