"""`draw`."""

from __future__ import annotations

import io
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import ArrayLike

from .._model.arrays import as_numbers
from .._model.cell_sets import CellSet
from .._model.cells import as_cell_array, tuples
from .._model.maze import MazeLike, Parts, as_maze, parts_of
from .._model.moves import MovesLike, as_space
from .._model.route import Route, moves_used
from .._model.schedule import Schedule
from .._search.cost_map import cost_map
from .._search.ends import choose_ends
from .._search.flow_field import Field
from .._search.step_map import step_map
from .._support.atomic import replacing
from .._support.errors import MazeError
from .._support.types import CellsLike
from .._support.wording import either, quoted, shape_text
from .canvas import Figure
from .layout import lay_out
from .scene import Scene

_MOST_IN_SVG = 2400  # cells a side
GIS_ROUTE, GIS_MAP = (".geojson",), (".tif", ".tiff")


class Drawing:
    """A picture of a maze, which shows itself in a notebook.

    Drawings come from `draw`; the constructor is not public.
    """

    def __init__(self, _scene: Scene, /) -> None:
        self._scene = _scene

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .png, an .svg or an animated .gif. For GIS tools, .geojson has the route and .tif the map.

        Raises:
            MazeError: The name has another extension, or GeoJSON is asked of a maze with no `crs`.
            OSError: The file cannot be written. Any old file is left whole.
        """
        save_scene(self._scene, path)

    def _repr_png_(self) -> bytes:
        write_scene(self._scene, ".png", stream := io.BytesIO())
        return stream.getvalue()

    def __repr__(self) -> str:
        return f"<Drawing of a {shape_text(self._scene.maze.shape)} maze; .save() writes it>"


def save_scene(scene: Scene, path: str | os.PathLike[str], moves: MovesLike = None) -> None:
    """`moves` is for a GIF's wave. By default it is told from the route."""
    kind = picture_kind(path, *GIS_ROUTE, *GIS_MAP)
    if scene.plan is not None and kind in GIS_ROUTE + GIS_MAP:
        raise MazeError("A plan for many agents has no GIS form. Save it as .gif, .png or .svg.")
    require_form(scene.parts, kind)
    with replacing(path) as stream:
        write_scene(scene, kind, stream, moves)


def require_form(maze: Parts, kind: str) -> None:
    """Whether it can be written as this kind of file."""
    if kind in GIS_ROUTE and not maze.frame.crs:
        raise MazeError(
            "GeoJSON is in longitude and latitude, and this map names no coordinate system. "
            "Give it one, as a .prj file beside an .asc does; or write a picture."
        )
    if kind in GIS_MAP and (maze.terrain.world.grid != "square" or maze.frame.has_thin_walls):
        raise MazeError("A GeoTIFF holds a flat grid of square cells, with no rooms. Write a picture instead.")


def save_figure(figure: Figure, title: str, path: str | os.PathLike[str]) -> None:
    """As a still picture."""
    kind = picture_kind(path)
    with replacing(path) as stream:
        write_figure(figure, title, kind, stream)


def write_scene(scene: Scene, kind: str, stream: BinaryIO, moves: MovesLike = None) -> None:
    if kind == ".gif":
        from .raster import write_gif, write_moving_agents

        write_moving_agents(scene, stream) if scene.plan else write_gif(_with_wave(scene, moves), stream)
    elif kind in GIS_ROUTE + GIS_MAP:
        from .gis_files import write_geojson, write_geotiff

        (write_geojson if kind in GIS_ROUTE else write_geotiff)(scene, stream)
    else:
        write_figure(lay_out(scene, most=_MOST_IN_SVG if kind == ".svg" else None), scene.parts.name, kind, stream)


def write_figure(figure: Figure, title: str, kind: str, stream: BinaryIO) -> None:
    if kind == ".svg":
        from .vector import write_svg

        write_svg(figure, title, stream)
    else:
        from .raster import write_still  # this needs Pillow, and an SVG does not

        write_still(figure, kind[1:], stream)


def _with_wave(scene: Scene, moves: MovesLike) -> Scene:
    if scene.distances is not None:
        return scene
    if moves is None and scene.route is not None:
        moves = moves_used(scene.route)
    space = as_space(moves, scene.parts.terrain, or_puzzle=True)
    measure = step_map if scene.maze.costs is None and space.counts_steps and not space.walker else cost_map
    return replace(scene, distances=measure(scene.maze, scene.starts or None, moves=moves), reachable=None)


def picture_kind(path: str | os.PathLike[str], *others: str) -> str:
    """Its extension, which may also be one of the others."""
    kind, kinds = Path(path).suffix.lower(), (".png", ".svg", ".gif", *others)
    if kind not in kinds:
        raise MazeError(f"The name {quoted(Path(path).name)} does not tell the format. End it in {either(kinds)}.")
    return kind


def draw(
    maze: MazeLike,
    route: Route | Schedule | None = None,
    *,
    steps: ArrayLike | None = None,
    highlight: CellsLike | None = None,
    field: Field | None = None,
    waypoints: CellsLike | None = None,
    detours: ArrayLike | None = None,
) -> Drawing:
    """Draws the maze. If it came from a picture, the path is drawn over that picture.

    Args:
        route: A path, from `solve`; or a plan, from `solve_together`.
        steps: A step map or a cost map, to shade the cells by.
        highlight: Cells to pick out, such as `diagnose`'s walls to remove.
        field: A flow field, as arrows. With several goals, each one's cells have their own colour.
        waypoints: Cells to join by straight lines, from `smooth`.
        detours: A detour map, to shade the cells by. For a corridor, set the cells outside it to inf.

    Returns:
        A drawing, to save or to show in a notebook.

    Raises:
        MazeError: One of these does not fit the maze, or more than one of them would colour the cells.
    """
    maze = as_maze(maze)
    starts: CellSet = maze.starts
    goals: CellSet = maze.goals
    if sum(it is not None for it in (steps, field, detours)) > 1:
        raise MazeError("Steps, a field and detours would each colour the cells. Give one.")
    name, values = ("steps", steps) if detours is None else ("detours", detours)
    distances = None if values is None else as_numbers(values, name, len(maze.shape)).copy()
    if distances is not None:
        if distances.shape != maze.shape or distances.dtype.kind not in "iuf":
            raise MazeError(
                f"The {name} are {distances.dtype} of shape {distances.shape}. "
                f"Give a step map or cost map of the maze's shape, {maze.shape}."
            )
        # A cell that costs nothing may be as close as a start.
        is_start = (distances == 0) & ~maze.walls & (maze.costs is None or maze.costs > 0)
        starts = (detours is None and tuples(np.argwhere(is_start))) or starts
    if field is not None:
        if not isinstance(field, Field) or field.costs.shape != maze.shape:
            raise MazeError(f"The field is {field!r:.60}. Give what flow_field returned for this maze.")
        goals, distances = field.goals, field.costs
    plan = route if isinstance(route, Schedule) else None
    if isinstance(route, Schedule):
        cells = route.cells.reshape(-1, route.cells.shape[2])
        if cells.shape[1] != len(maze.shape) or (cells >= maze.shape).any() or maze.walls[tuple(cells.T)].any():
            raise MazeError("The plan leaves the open cells of this maze. Give the maze that it was made for.")
        starts, goals, route = (), (), None
    elif route is not None:
        if not isinstance(route, Route):
            raise MazeError(f"The route is a {type(route).__name__}. Give what solve returned, or use highlight=.")
        first, last = tuples(as_cell_array(route.cells, maze.shape, "route's cell")[[0, -1]])
        starts = starts if first in starts else (first,)
        goals = goals if last in goals or not route.reached else (last,)
    elif distances is None:
        with suppress(MazeError):
            starts, goals = (end.cells for end in choose_ends(parts_of(maze), None, None))
    indices = parts_of(maze).frame.indices
    picked = as_cell_array(
        () if highlight is None else indices(highlight, "cell to highlight"), maze.shape, "cell to highlight"
    )
    points = as_cell_array(() if waypoints is None else indices(waypoints, "waypoint"), maze.shape, "waypoint")
    if len(points) and len(maze.shape) == 3:
        raise MazeError("Waypoints are drawn on flat mazes. With layers, give them as highlight.")
    scene = Scene(maze, starts, goals, route, distances, highlight=picked, field=field, waypoints=points)
    return Drawing(replace(scene, shows_detours=detours is not None, plan=plan))
