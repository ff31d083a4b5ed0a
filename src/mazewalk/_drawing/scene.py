"""What a drawing shows, whatever it is drawn on."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from .._support.memory import bands
from .._support.types import Array, Cells, Mask
from .._support.wording import number_text
from .._values.maze import Maze
from .._values.route import Route
from . import palette
from .voice import Voice


@dataclass(frozen=True, eq=False)
class Scene:
    maze: Maze
    starts: Cells
    goals: Cells
    route: Route | None = None
    distances: Array | None = None  # a step map or a cost map
    reachable: Mask | None = None
    highlight: Array = field(default_factory=lambda: np.empty((0, 2), int))
    highlight_name: str = "highlighted"

    @cached_property
    def voice(self) -> Voice:
        """Rooms, unless the maze has been changed so that something to be shown lies between them."""
        ends = [*self.starts, *self.goals, *([] if self.route is None else self.route.cells[[0, -1]].tolist())]
        in_rooms = self.maze.frame._unit == "room" and all(row % 2 == col % 2 == 1 for row, col in ends)
        whole = in_rooms and self.maze.walls[::2, ::2].all() and not self.maze.walls[1::2, 1::2].any()
        straight = self.route is None or self.route.cost == self.route.steps
        return Voice(self.maze, rooms=bool(whole and straight))

    @cached_property
    def shading(self) -> Array | None:
        """What the colour scale shows: the distances, or else the maze's costs."""
        if self.distances is None and self.reachable is None:
            return self.maze.costs
        return self.distances

    @cached_property
    def shading_name(self) -> str:
        if self.distances is None:
            return "cost of a cell"
        return "cost from the start" if self.distances.dtype.kind == "f" else "steps from the start"

    @cached_property
    def farthest(self) -> float:
        values = self.shading
        if values is None:
            return 0
        return max(
            float(
                values[band].max(where=palette.is_reached(values[band]) & self.maze._grid.open_within(band), initial=0)
            )
            for band in bands(self.maze.shape)
        )

    def label(self, value: float) -> str:
        """A value of `shading`, short enough for a cell."""
        value /= self.voice.stride if self.distances is not None else 1
        return number_text(round(value, 1) if value >= 1 else float(f"{value:.2g}"))

    def wall_share(self, block: int) -> Array:
        """The share of walls in each square of `block` cells a side."""
        rows, cols = self.maze.shape
        edges = np.arange(0, cols, block)
        widths = np.diff(edges, append=cols)
        lines = []
        for top in range(0, rows, block):
            is_open = self.maze._grid.open_within(slice(top, top + block))
            lines.append(1 - np.add.reduceat(is_open.sum(axis=0), edges) / (widths * len(is_open)))
        return np.array(lines, np.float32)

    def shrunk_shading(self, block: int) -> Array | None:
        """One value for each square, from any of its first few cells that has one."""
        if self.shading is None or block == 1:
            return self.shading
        values = self.shading[::block, ::block].copy()
        for down, right in ((0, 1), (1, 0), (1, 1), (block // 2, block // 2)):
            other = self.shading[down::block, right::block]
            part = values[: other.shape[0], : other.shape[1]]
            np.copyto(part, other, where=~palette.is_reached(part))
        return values

    def paints(self, block: int = 1) -> Array:
        """An index into palette.PAINTS for each cell, or for each square of cells."""
        walls = ~self.maze._grid.unpack() if block == 1 else self.wall_share(block) > 0.6
        values = self.shrunk_shading(block)
        paints = (
            np.zeros(walls.shape, np.uint8)
            if values is None
            else palette.shades(np.where(walls, -1, values), self.farthest)
        )
        if self.reachable is not None:
            paints[_any_in_squares(self.reachable, block)] = palette.REACHABLE_PAINT
        paints[walls] = palette.WALL_PAINT
        if block == 1 and (before := self.maze._origin.before_radius):
            paints[walls & before.unpack()] = palette.CLEARANCE_PAINT
        paints[tuple((self.highlight // block).T)] = palette.HIGHLIGHT_PAINT
        return paints


def _any_in_squares(mask: Mask, block: int) -> Mask:
    if block == 1:
        return mask
    rows = np.array([mask[top : top + block].any(axis=0) for top in range(0, len(mask), block)])
    squares: Mask = np.logical_or.reduceat(rows, np.arange(0, mask.shape[1], block), axis=1)
    return squares
