"""What a drawing shows, be it a terminal's, a PNG or an SVG."""

import dataclasses
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from .._model.cell_sets import CellSet
from .._model.frames import CellFrame
from .._model.maze import Maze, Parts, parts_of
from .._model.route import Route, moves_used
from .._model.schedule import Schedule
from .._model.walker import Walker
from .._model.world import PLAIN
from .._support.memory import bands, folded
from .._support.types import Array, Mask
from .._support.wording import number_text
from . import palette

if TYPE_CHECKING:
    from .._search.flow_field import Field

_MOST_SIDE_BY_SIDE = {"cube": 12, "floors": 48}
_OUTLIER = 20  # times the cost that few cells exceed
_WALL_SHARE_SHOWN = 0.6  # a maze is about half walls, and must not shrink to a solid block


@dataclasses.dataclass(frozen=True, eq=False)
class Scene:
    maze: Maze
    starts: CellSet
    goals: CellSet
    route: Route | None = None
    distances: Array | None = None  # a step map, a cost map or a detour map
    reachable: Mask | None = None
    highlight: Array = dataclasses.field(default_factory=lambda: np.empty((0, 2), int))
    highlight_name: str = "highlighted"
    field: "Field | None" = None  # whose costs are then the distances
    waypoints: Array = dataclasses.field(default_factory=lambda: np.empty((0, 2), int))
    shows_detours: bool = False
    plan: Schedule | None = None  # for many agents, in place of the ends and the route

    @property
    def is_projected(self) -> bool:
        """Whether it has too many layers to show them side by side."""
        return self.maze.shape[0] > _MOST_SIDE_BY_SIDE.get(self.maze.grid, np.inf)

    @property
    def has_regions(self) -> bool:
        """Whether the cells are coloured by their closest goal."""
        return self.field is not None and len(self.field.goals) > 1 and not self.is_projected

    @property
    def parts(self) -> Parts:
        return parts_of(self.maze)

    @cached_property
    def frame(self) -> CellFrame:
        """The maze's own, unless it has been changed so that something to be shown lies between its rooms."""
        frame = self.parts.frame
        return frame.for_the_library() if frame.has_thin_walls and not self._keeps_to_rooms() else frame

    def _keeps_to_rooms(self) -> bool:
        ends = [*self.starts, *self.goals, *([] if self.route is None else self.route.cells[[0, -1]].tolist())]
        walls_are_thin = self.maze.walls[::2, ::2].all() and not self.maze.walls[1::2, 1::2].any()
        straight = self.route is None or (type(self.route) is Route and self.route.cost == self.route.steps)
        straight = straight and self.parts.terrain.world is PLAIN
        return bool(walls_are_thin and straight and all(row % 2 == col % 2 == 1 for row, col in ends))

    @cached_property
    def shading(self) -> Array | None:
        """What the colour scale shows: the distances, or else the maze's costs, or its heights above the lowest."""
        if self.distances is None and self.reachable is None:
            return (
                self.maze.heights - self.lowest
                if self.shows_heights and self.maze.heights is not None
                else self.maze.costs
            )
        return self.distances

    @property
    def shows_heights(self) -> bool:
        has_others = self.distances is not None or self.reachable is not None or self.maze.costs is not None
        return bool(self.parts.terrain.world.heights) and not has_others

    @cached_property
    def lowest(self) -> float:
        """What 0 stands for in `shading`."""
        return float(heights.min()) if self.shows_heights and (heights := self.maze.heights) is not None else 0

    @cached_property
    def broken(self) -> Array:
        return np.empty((0, len(self.maze.shape)), int) if self.route is None else self.route.broken

    @cached_property
    def doubles_back(self) -> bool:
        """Whether a puzzle's route passes any cell twice."""
        route = self.route
        return route is not None and isinstance(moves_used(route), Walker) and len(set(route)) < len(route)

    @cached_property
    def shading_name(self) -> str:
        if self.distances is None:
            return "height" if self.shows_heights else "cost of a cell"
        if self.shows_detours:
            return "extra cost of going this way"
        if self.field is not None:
            return "cost to the goal"
        return "cost from the start" if self.distances.dtype.kind == "f" else "steps from the start"

    @cached_property
    def farthest(self) -> float:
        """The top of the colour scale. A few very dear cells must not leave the others all one colour."""
        if self.distances is not None or self.shading is None:
            return self.highest
        sample = self.shading.ravel()[:: self.shading.size // 100_000 | 1]
        usual = float(np.quantile(finite, 0.98, method="higher")) if len(finite := sample[sample < np.inf]) else np.inf
        return usual if self.highest > _OUTLIER * usual > 0 else self.highest

    @cached_property
    def highest(self) -> float:
        if self.shading is None:
            return 0
        values = self.shading.reshape(folded(self.maze.shape))
        return max(
            float(
                values[band].max(
                    where=palette.is_reached(values[band]) & self.parts.terrain.open_cells.open_within(band), initial=0
                )
            )
            for band in bands(values.shape)
        )

    def label(self, value: float) -> str:
        """A value of `shading`, short enough for a cell."""
        value /= self.frame.stride if self.distances is not None else 1
        value += self.lowest
        return number_text(round(value, 1) if abs(value) >= 1 else float(f"{value:.2g}"))

    def wall_share(self, block: int) -> Array:
        """The share of walls in each square of `block` cells a side."""
        rows, cols = self.maze.shape
        edges = np.arange(0, cols, block)
        widths = np.diff(edges, append=cols)
        lines = []
        for top in range(0, rows, block):
            is_open = self.parts.terrain.open_cells.open_within(slice(top, top + block))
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
        walls = ~self.parts.terrain.open_cells.unpack() if block == 1 else self.wall_share(block) > _WALL_SHARE_SHOWN
        values = self.shrunk_shading(block)
        paints = (
            np.zeros(walls.shape, np.uint8)
            if values is None
            else palette.shades(np.where(walls, -1, values), self.farthest)
        )
        if self.field is not None and self.has_regions:
            closest = self.field.closest[..., ::block, ::block]
            paints[...] = np.where(
                closest < 0, palette.FLOOR_PAINT, palette.FIRST_REGION + closest % len(palette.REGIONS)
            )
        if self.reachable is not None:
            paints[_any_in_squares(self.reachable, block)] = palette.REACHABLE_PAINT
        paints[walls] = palette.WALL_PAINT
        if block == 1 and (inflation := self.parts.terrain.inflation):
            paints[walls & inflation.open_before.unpack()] = palette.CLEARANCE_PAINT
        paints[tuple((self.broken // block).T)] = palette.RUBBLE_PAINT
        paints[tuple((self.highlight // block).T)] = palette.HIGHLIGHT_PAINT
        return paints


def _any_in_squares(mask: Mask, block: int) -> Mask:
    if block == 1:
        return mask
    rows = np.array([mask[top : top + block].any(axis=0) for top in range(0, len(mask), block)])
    squares: Mask = np.logical_or.reduceat(rows, np.arange(0, mask.shape[1], block), axis=1)
    return squares
