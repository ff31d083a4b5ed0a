"""The flat views of a world: the grid itself, each of its layers, or a deep volume from three sides."""

import math
from dataclasses import dataclass

import numpy as np

from .._model.world import Stagger, World
from .._support.types import Array
from . import palette
from .canvas import Canvas
from .scene import Scene
from .tables import layer_title

_VIEWS = {0: "Rows and columns", 1: "Layers and columns", 2: "Layers and rows"}  # by the axis looked along
_SMALLEST_HEXAGON, _SMALLEST_RULED = 7, 14  # pixels
_DARKEST = 0.62  # of the thickest wall in a projection; the path must still show on it


@dataclass
class Panel:
    title: str
    world: World  # flat, and with cells one unit apart
    axes: tuple[int, int]  # the maze's, that run down and across
    block: int  # cells a side in each of `paints`
    paints: Array
    values: Array | None
    layer: int | None = None  # the only one that it shows
    depth: Array | None = None  # from 0 to 1: how much wall a projection looks through
    corner: tuple[int, int] = (0, 0)  # x and y. The layout sets this and `cell`
    cell: int = 1  # pixels

    @property
    def extent(self) -> Array:
        """Width and height, in units of `cell`."""
        extent = np.multiply(self.paints.shape, self.world.pitch)
        if stagger := self.world.stagger:
            extent += np.roll([2 * self._reach - self.world.pitch[stagger.axis], 0.5], stagger.axis)
        return extent[::-1]

    @property
    def prefix(self) -> tuple[int, ...]:
        """What its cells have before their row and column."""
        return () if self.layer is None else (self.layer,)

    @property
    def smallest_cell(self) -> int:
        return _SMALLEST_HEXAGON if self.world.stagger else 1

    @property
    def _reach(self) -> float:
        """From a cell's centre to its furthest side or point."""
        return 1 / math.sqrt(3) if self.world.stagger else 0.5

    def shows(self, cells: Array) -> Array:
        shown: Array = np.ones(len(cells), bool) if self.layer is None else cells[:, 0] == self.layer
        return shown

    def centres(self, cells: Array) -> Array:
        """Of the maze's cells, as x and y."""
        return self.pixels(cells[:, self.axes] // self.block)

    def pixels(self, places: Array) -> Array:
        """Of places in `paints`."""
        inset = np.roll([self._reach, 0.5], self.world.stagger.axis if self.world.stagger else 0)
        pixels: Array = (self.world.centres(places) + inset)[:, ::-1] * self.cell + self.corner
        return pixels

    def draw(self, canvas: Canvas, paints: Array) -> None:
        if self.world.stagger:
            self._draw_hexagons(canvas, paints)
            return
        xs, ys = (
            first + np.arange(n + 1) * self.cell for first, n in zip(self.corner, paints.shape[::-1], strict=True)
        )
        if self.depth is not None:
            from PIL import Image

            colours = np.array(palette.PAINTS, np.float32)[paints]
            darkness = (_DARKEST * self.depth * (paints == palette.FLOOR_PAINT))[..., None]
            canvas.picture(Image.fromarray((colours + darkness * (palette.INK - colours)).astype(np.uint8)), xs, ys)
            return
        canvas.cells(paints, xs, ys)
        if self.cell >= 2 * _SMALLEST_RULED:
            rule(canvas, xs, ys)

    def _draw_hexagons(self, canvas: Canvas, paints: Array) -> None:
        assert self.world.stagger
        outline = hexagon(self.world.stagger)
        radius = self._reach * self.cell
        # Each hexagon lies on a slightly larger one, which shows as the line between them, or closes the seam.
        is_ruled = self.cell >= _SMALLEST_RULED
        if is_ruled:
            canvas.polygons(self.pixels(np.argwhere(paints >= 0))[:, None] + outline * (radius + 0.6), palette.LATTICE)
        for paint in np.unique(paints).tolist():
            corners = outline * (radius - 0.6 if is_ruled and paint != palette.WALL_PAINT else radius + 0.3)
            canvas.polygons(self.pixels(np.argwhere(paints == paint))[:, None] + corners, palette.PAINTS[paint])


def hexagon(stagger: Stagger) -> Array:
    """The x and y of its corners, each 1 from its centre."""
    angles = np.radians(np.arange(6) * 60 + (0 if stagger.axis else 30))
    return np.column_stack([np.cos(angles), np.sin(angles)])


def rule(canvas: Canvas, xs: Array, ys: Array) -> None:
    """Fine lines between square cells."""
    for x in xs[1:-1].tolist():
        canvas.box((x, ys[0]), (1, ys[-1] - ys[0]), palette.LATTICE)
    for y in ys[1:-1].tolist():
        canvas.box((xs[0], y), (xs[-1] - xs[0], 1), palette.LATTICE)


def panels_of(scene: Scene, size: int, most: int) -> list[Panel]:
    """With at most about `most` cells across them all. Hexagons too small to see at `size` pixels become squares."""
    shape, world = scene.maze.shape, scene.parts.terrain.world
    if len(shape) == 2:
        block = math.ceil(max(shape) / most)
        grid = world.grid if max(shape) * _SMALLEST_HEXAGON <= max(2 * size, most // 2) else "square"
        return [Panel("", World(grid), (0, 1), block, scene.paints(block), scene.shrunk_shading(block))]
    count = len(_VIEWS) if scene.is_projected else shape[0]
    block = math.ceil(max(shape) * math.sqrt(count) / most) | 1  # an even step would meet only a maze's walls
    if scene.is_projected:
        return [_projection(scene, axis, block) for axis in _VIEWS]
    paints = scene.paints()[:, ::block, ::block]
    values = [None] * count if scene.shading is None else list(scene.shading[:, ::block, ::block])
    return [Panel(layer_title(world, at), World(), (1, 2), block, paints[at], values[at], at) for at in range(count)]


def _projection(scene: Scene, axis: int, block: int) -> Panel:
    """Each dot has the least distance, or the least cost, along its line of sight."""
    walls, kept = scene.maze.walls, np.s_[::block, ::block]
    depth = walls.sum(axis, np.float32)[kept]
    values, paints = None, np.zeros(depth.shape, np.uint8)
    if scene.shading is not None:
        has_value = palette.is_reached(scene.shading) & ~walls
        least = scene.shading.min(axis, where=has_value, initial=scene.shading.dtype.type(scene.farthest))
        values = np.where(has_value.any(axis), least, np.inf)[kept]
        paints = palette.shades(values, scene.farthest)
    if scene.reachable is not None:
        paints[np.asarray(scene.reachable.any(axis))[kept]] = palette.REACHABLE_PAINT
    down, across = (other for other in range(3) if other != axis)
    depth = np.sqrt(depth / (depth.max() or 1))
    return Panel(_VIEWS[axis], World(), (down, across), block, paints, values, depth=depth)
