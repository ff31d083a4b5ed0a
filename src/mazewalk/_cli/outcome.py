"""The answer to `solve`, as sentences and as JSON."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .._model.cell_sets import CellSet
from .._model.ends import End
from .._model.frames import CellFrame
from .._model.maze import Maze, parts_of
from .._model.route import Route
from .._support.types import Array, Cells
from .._support.wording import count_text, pairs_text, printable, shape_text

if TYPE_CHECKING:
    from .._drawing.scene import Scene
    from .._search.diagnose import Diagnosis

LARGEST_DIAGNOSED = 4096 * 4096
_MOST_ON_A_TERMINAL = 60
_MOST_ENDS = 6


class Outcome(NamedTuple):
    maze: Maze
    start: End
    goal: End
    route: Route | None
    diagnosis: "Diagnosis | None"
    path_count: int | None = None
    stops: Cells = ()  # in the order visited, if there is a route
    broken_leg: tuple[CellSet, CellSet] | None = None
    waypoints: Array | None = None
    counts_steps: bool = True  # whether every move costs 1
    is_puzzle: bool = False

    @property
    def found(self) -> bool:
        return self.route is not None and self.route.reached

    def scene(self) -> "Scene":
        from .._drawing.scene import Scene

        parts = self.maze, self.start.cells, self.goal.cells, self.route
        scene = Scene(*parts) if self.waypoints is None else Scene(*parts, waypoints=self.waypoints)
        if self.stops and self.route is None:
            return replace(scene, highlight=np.array(self.stops), highlight_name="stops")
        if self.diagnosis is None:
            return scene
        walls = self.diagnosis.walls_to_remove
        return replace(scene, reachable=self.diagnosis.reachable, highlight=walls, highlight_name="to remove")


def end_text(name: str, end: End, frame: CellFrame) -> str:
    shown = " ".join(map(frame.place, end.cells[:_MOST_ENDS]))
    more = f" and {len(end.cells) - _MOST_ENDS:,} more" if len(end.cells) > _MOST_ENDS else ""
    return f"{name}{'s' * (len(end.cells) > 1)}: {shown}{more}, {end.why}"


def sentences(name: str, outcome: Outcome, *, abridge: bool) -> Iterator[str]:
    maze, route, frame = outcome.maze, outcome.route, parts_of(outcome.maze).frame
    grid = "" if maze.grid == "square" else f", {maze.grid}"
    yield f"{name} ({shape_text(frame.shape)} {frame.unit}s{grid}): {verdict(outcome)}."
    yield from remarks(outcome, abridge=abridge)
    if route is None:
        if not (outcome.diagnosis or outcome.stops or outcome.is_puzzle):
            yield f"Add --diagnose to learn why. It is automatic only up to {LARGEST_DIAGNOSED:,} cells."
        return
    yield from _path(frame.path(route), abridge)
    if positions := frame.positions(route.cells):
        yield f"Path {frame.positions_name}: " + _listed(positions, abridge)
    if outcome.waypoints is not None:
        yield "Waypoints: " + _listed(frame.points(outcome.waypoints), abridge)
        if positions := frame.positions(outcome.waypoints):
            yield f"Waypoints {frame.positions_name}: " + _listed(positions, abridge)


def verdict(outcome: Outcome) -> str:
    if outcome.route and outcome.found:
        return f"the goal can be reached in {_length(outcome.maze, outcome.route)}"
    return f"there is no path from the start to the goal{' through the stops' * bool(outcome.stops)}"


def _keys_taken(maze: Maze, route: Route) -> dict[str, int]:
    if not (world := parts_of(maze).terrain.world).keys:
        return {}
    from .._model.puzzle import keys_taken

    return keys_taken(world, route)


def _length(maze: Maze, route: Route) -> str:
    return parts_of(maze).frame.length_text(route, has_costs=maze.costs is not None)


def remarks(outcome: Outcome, *, abridge: bool) -> Iterator[str]:
    maze, route, frame = outcome.maze, outcome.route, parts_of(outcome.maze).frame
    yield end_text("Start", outcome.start, frame)
    yield end_text("Goal", outcome.goal, frame)
    if outcome.stops:
        yield f"Stops{', in the order visited' * outcome.found}: {' '.join(map(frame.place, outcome.stops))}"
    if outcome.path_count is not None:
        yield f"{'Paths with the fewest steps' if outcome.counts_steps else 'Cheapest paths'}: {outcome.path_count}"
    if outcome.diagnosis is not None:
        yield from _diagnosis(outcome.diagnosis, maze, abridge)
    elif outcome.broken_leg:
        first, last = (frame.place(cells[0]) for cells in outcome.broken_leg)
        yield f"No path leads from {first} to {last}. To learn why, solve for those two ends."
    elif route is None and outcome.stops:
        yield "Each stop is on some path, but one-way moves allow no order through them all."
    elif route is None and outcome.is_puzzle:
        yield "The puzzle's rules may be why. To see how far the walker gets, use mazewalk steps."
    if route is not None:
        if not route.reached:
            yield f"This path comes as close as any, in {_length(maze, route)}."
        if keys := _keys_taken(maze, route):
            yield "Keys, in the order taken: " + ", ".join(
                f"{printable(name)} at step {at:,}" for name, at in keys.items()
            )
        if len(route.broken):
            yield "Walls broken: " + _listed(frame.points(route.broken), abridge)


def _listed(points: list[list[int]] | list[list[float]], abridge: bool) -> str:
    if not abridge or len(points) <= _MOST_ON_A_TERMINAL:
        return pairs_text(points)
    return f"{pairs_text(points[:5])} ... {pairs_text(points[-5:])}"


def _path(points: list[list[int]], abridge: bool) -> Iterator[str]:
    yield f"Path: {_listed(points, abridge)}"
    if abridge and len(points) > _MOST_ON_A_TERMINAL:
        yield f"For all {len(points):,} points of the path, add --json, or send the output to a file or a pipe."


def _diagnosis(diagnosis: "Diagnosis", maze: Maze, abridge: bool) -> Iterator[str]:
    frame, inflation = parts_of(maze).frame, parts_of(maze).terrain.inflation
    count = count_text(int(np.count_nonzero(frame.at_points(diagnosis.reachable))), frame.unit)
    yield f"The start can reach {count}; the closest to the goal is {frame.place(diagnosis.nearest)}."
    walls = [frame.wall_name(tuple(cell)) for cell in diagnosis.walls_to_remove.tolist()]
    if not walls:
        yield "Removing walls would not help: no moves or links lead there."
        return
    shown = [*walls[:10], "..."] if abridge and len(walls) > _MOST_ON_A_TERMINAL else walls
    yield f"To open a way, remove {count_text(len(walls), 'wall')}: {' '.join(shown)}"
    if inflation and inflation.size:
        yield "The walls include the cells that have no room for the body. A smaller one may get through."
    elif inflation and inflation.radius:
        yield "The walls include those that the radius added. A smaller radius may get through."


def as_json(file: str, outcome: Outcome) -> dict[str, Any]:
    route, frame = outcome.route, parts_of(outcome.maze).frame
    path = frame.path(route) if route else None
    record: dict[str, Any] = {
        "file": file,
        "shape": frame.shape,
        "unit": frame.unit,
        "starts": frame.points(outcome.start.cells),
        "goals": frame.points(outcome.goal.cells),
        "found": outcome.found,
        "start": path and path[0],
        "goal": path and path[-1],
        "steps": route and frame.steps(route),
        "cost": route and route.cost / frame.stride,
        "turns": route and route.turns,
        "path": path,
        "directions": route and route.directions[:: frame.stride],
    }
    record |= frame.json_fields(route) | ({} if outcome.path_count is None else {"count": outcome.path_count})
    if parts_of(outcome.maze).terrain.world.keys:
        record["keys"] = route and list(_keys_taken(outcome.maze, route))
    if outcome.is_puzzle:
        record["broken"] = route and frame.points(route.broken)
    if outcome.stops:
        record["via"] = frame.points(outcome.stops)
    if outcome.waypoints is not None:
        record["waypoints"] = route and frame.points(outcome.waypoints)
        if (positions := frame.positions(outcome.waypoints)) is not None:
            record["waypoints_xy"] = route and positions
    return record
