"""`draw`."""

import io
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import ArrayLike

from .._search.ends import choose_ends
from .._search.maps import cost_map, step_map
from .._support.atomic import replacing
from .._support.errors import MazeError
from .._support.types import CellsLike
from .._support.wording import quoted, shape_text
from .._values.arrays import as_numbers
from .._values.cells import as_cell_array, tuples
from .._values.maze import MazeLike, as_maze
from .._values.moves import Moves
from .._values.route import Route
from .scene import Scene


class Drawing:
    """A picture of a maze. It shows itself in a notebook."""

    def __init__(self, scene: Scene, moves: int | Moves | None = None) -> None:
        self._scene, self._moves = scene, moves

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .png, an .svg, or a .gif of the search. A failure leaves any old file whole."""
        kind = picture_kind(path)
        with replacing(path) as stream:
            self._write(kind, stream)

    def _write(self, kind: str, stream: BinaryIO) -> None:
        if kind == ".svg":
            from .vector import write_svg

            write_svg(self._scene, stream)
        elif kind == ".png":
            from .raster import write_png

            write_png(self._scene, stream)
        else:
            from .raster import write_gif

            write_gif(self._with_wave(), stream)

    def _with_wave(self) -> Scene:
        scene = self._scene
        if scene.distances is not None:
            return scene
        diagonal = scene.route is not None and any(len(move) == 2 for move in scene.route.directions)
        moves = self._moves or (8 if diagonal else 4)
        measure = step_map if scene.maze.costs is None and moves == 4 else cost_map
        return replace(scene, distances=measure(scene.maze, scene.starts or None, moves=moves), reachable=None)

    def _repr_png_(self) -> bytes:
        self._write(".png", stream := io.BytesIO())
        return stream.getvalue()

    def __repr__(self) -> str:
        return f"<Drawing of a {shape_text(self._scene.maze.shape)} maze; .save() writes it>"


def picture_kind(path: str | os.PathLike[str]) -> str:
    kind = Path(path).suffix.lower()
    if kind not in (".png", ".svg", ".gif"):
        raise MazeError(
            f"The name {quoted(Path(path).name)} does not tell the picture's format. End it in .png, .svg or .gif."
        )
    return kind


def draw(
    maze: MazeLike, route: Route | None = None, *, steps: ArrayLike | None = None, highlight: CellsLike | None = None
) -> Drawing:
    """A picture of the maze. A maze that came from a picture is drawn on that picture.

    Args:
        route: A path, from `solve`.
        steps: A step map or a cost map, to shade the cells by.
        highlight: Cells to pick out, such as `diagnose`'s walls to remove.
    """
    grid = as_maze(maze)
    starts, goals = grid.starts, grid.goals
    distances = None if steps is None else as_numbers(steps, "steps").copy()
    if distances is not None:
        if distances.shape != grid.shape or distances.dtype.kind not in "iuf":
            raise MazeError(
                f"The steps are {distances.dtype} of shape {distances.shape}. "
                f"Give a step map or cost map of the maze's shape, {grid.shape}."
            )
        starts = tuples(np.argwhere((distances == 0) & ~grid.walls)) or starts
    if route is not None:
        if not isinstance(route, Route):
            raise MazeError(f"The route is a {type(route).__name__}. Give what solve returned, or use highlight=.")
        first, last = tuples(as_cell_array(route.cells, grid.shape, "route's cell")[[0, -1]])
        starts = starts if first in starts else (first,)
        goals = goals if last in goals or not route.reached else (last,)
    elif distances is None:
        with suppress(MazeError):
            starts, goals = (end.cells for end in choose_ends(grid, None, None))
    picked = as_cell_array(() if highlight is None else highlight, grid.shape, "cell to highlight")
    return Drawing(Scene(grid, starts, goals, route, distances, highlight=picked))
