"""One maze as it is printed: black walls on white, its two ends, and perhaps its answer."""

import math

import numpy as np

from .._model.cell_sets import listed
from .._model.maze import Maze, parts_of
from .._model.route import Route
from .._model.world import World
from .._search.ends import choose_ends
from .._support.errors import MazeError
from .._support.types import Array, Mask
from .._support.wording import either
from .canvas import Pen, Point
from .legend import marker
from .panels import hexagon

LONGEST_SIDE = 2400  # cells
_BLACK, _ANSWER = (0, 0, 0), (255, 190, 110)  # the path is pale, so that the walls still show in grey
_THIN_WALL, _MARKER, _PATH = 0.11, 0.62, 0.34  # of a room or a cell
_SMALLEST_MARKER = 9  # units of the canvas
_PICTURE_SIDE, _PICTURE_CELL, _PICTURE_MARGIN = 1400, (10, 90), 24  # pixels; a cell's least and most


class PrintedMaze:
    """Its lengths are in rooms, if it has rooms, and else in cells."""

    def __init__(self, maze: Maze) -> None:
        parts = parts_of(maze)
        world = parts.terrain.world
        unshown = [*["layers"] * (len(maze.shape) == 3), *["costs"] * (maze.costs is not None)]
        if unshown := unshown + [name for name in world.keywords() if name != "grid"]:
            raise MazeError(f"A worksheet cannot show {either(unshown)}. Draw this maze with draw, or with solve -o.")
        if max(maze.shape) > LONGEST_SIDE:
            raise MazeError(f"It is too fine to print. The limit is {LONGEST_SIDE:,} cells a side.")
        self.maze, self._world = maze, World(world.grid)
        self._ends = [np.array(listed(end.cells)) for end in choose_ends(parts, None, None)]
        self._lines = None if world.stagger else _lattice_lines(maze.walls)
        rim = np.argwhere(np.pad(np.zeros(np.maximum(np.subtract(maze.shape, 2), 0), bool), 1, constant_values=True))
        self._rim = np.minimum(rim, np.subtract(maze.shape, 1))
        self._is_walled = bool(maze.walls[*self._rim.T].all())
        if world.stagger and not self._is_walled:  # a straight border would leave ways round the outer walls
            self._rim = np.argwhere(np.pad(np.zeros(maze.shape, bool), 1, constant_values=True)) - 1
        corners = self._outlines(self._rim)
        self._corner = corners.min(axis=(0, 1))
        self.size: Array = corners.max(axis=(0, 1)) - self._corner

    def draw(self, canvas: Pen, corner: Point, scale: float, route: Route | None) -> None:
        def placed(points: Array) -> Array:
            on_canvas: Array = (points - self._corner) * scale + corner
            return on_canvas

        if route is not None and route.steps:
            canvas.line(placed(self._centres(route.cells)), max(_PATH * scale, 1), _ANSWER)
        canvas.polygons(placed(self._wall_shapes()), _BLACK)
        for cells, letter in zip(self._ends, "SG", strict=True):
            for centre in placed(self._centres(cells)).tolist():
                marker(canvas, centre, max(_MARKER * scale, _SMALLEST_MARKER / math.sqrt(len(cells))), letter, True)

    def _on_lattice(self, cells: Array) -> Array:
        assert self._lines is not None
        return np.column_stack([lines[at] for lines, at in zip(self._lines, cells.T, strict=True)])

    def _centres(self, cells: Array) -> Array:
        """As x and y."""
        centres: Array = self._world.centres(cells) if self._lines is None else self._on_lattice(cells) / 2
        return centres[:, ::-1]

    def _outlines(self, cells: Array) -> Array:
        """The corners of each cell."""
        if stagger := self._world.stagger:
            outline = hexagon(stagger) * 0.585  # they overlap, to leave no seam
        else:
            outline = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (0.5 if self._lines is None else _THIN_WALL / 2)
        outlines: Array = self._centres(cells)[:, None] + outline
        return outlines

    def _wall_shapes(self) -> Array:
        walls = self.maze.walls
        if self._world.stagger:
            return self._outlines(np.concatenate([np.argwhere(walls), self._rim]))
        around = np.pad(walls, 1)
        goes_across, goes_down = around[1:-1, :-2] | around[1:-1, 2:], around[:-2, 1:-1] | around[2:, 1:-1]
        runs = [self._runs(walls & (goes_across | ~goes_down), 1), self._runs(walls & goes_down, 0)]
        return np.concatenate(runs if self._is_walled or self._lines is not None else [*runs, self._border()])

    def _runs(self, walls: Mask, axis: int) -> Array:
        """A rectangle for each run of walls along the axis."""
        changes = np.argwhere(np.diff(walls if axis else walls.T, prepend=False, append=False))
        first, last = (it if axis else it[:, ::-1] for it in (changes[::2], changes[1::2] - (0, 1)))
        low, high = self._outlines(first)[:, 0], self._outlines(last)[:, 2]
        return np.where(np.array([(0, 0), (1, 0), (1, 1), (0, 1)], bool), high[:, None], low[:, None])

    def _border(self) -> Array:
        """A line round a maze that has no outer wall of its own."""
        (left, top), (right, bottom), out = self._corner, self._corner + self.size, _THIN_WALL
        sides = [(left - out, top - out, right + out, top), (left - out, bottom, right + out, bottom + out)]
        sides += [(left - out, top, left, bottom), (right, top, right + out, bottom)]
        return np.array(sides)[:, [(0, 1), (2, 1), (2, 3), (0, 3)]]


class Alone:
    """A figure of the maze with a margin, and nothing else."""

    def __init__(self, maze: Maze) -> None:
        self._printed = printed = PrintedMaze(maze)
        self._scale = float(np.clip(_PICTURE_SIDE / printed.size.max(), *_PICTURE_CELL))
        self._margin = max(self._scale, _PICTURE_MARGIN)
        self.width, self.height = np.ceil(printed.size * self._scale + 2 * self._margin).astype(int).tolist()

    def draw(self, canvas: Pen, wave: float = math.inf, trail: float = 1) -> None:
        self._printed.draw(canvas, (self._margin, self._margin), self._scale, None)


def _lattice_lines(walls: Mask) -> list[Array] | None:
    """Each row's and each column's line on a lattice of posts and rooms. An even side has one line twice."""
    numbers = []
    for axis in (0, 1):
        lines, number = walls.swapaxes(0, axis), np.arange(walls.shape[axis])
        if len(lines) % 2 == 0:
            twice = np.flatnonzero((lines[::2] == lines[1::2]).all(axis=1))
            if not len(twice):
                return None
            number[2 * twice[0] + 1 :] -= 1
        numbers.append(number)
    is_post_row, is_post_col = (number % 2 == 0 for number in numbers)
    has_rooms = walls[is_post_row][:, is_post_col].all() and not walls[~is_post_row][:, ~is_post_col].any()
    return numbers if has_rooms and min(number[-1] for number in numbers) > 0 else None
