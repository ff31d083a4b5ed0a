"""The frame of a map that has a position in the world: a robot's map, or a georeferenced raster."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike

from .._support.errors import MazeError
from .._support.messages import Advice, Message, cure
from .._support.types import Array, Cell, Shape
from .._support.wording import number_text, pair_text, shape_text
from .frames import NO_SHAPE, CellFrame
from .placement import LONLAT, SIZE_TOLERANCE, Placement, ground_size, reprojected, system_of
from .route import Route, moves_used
from .world import World, changed_world

_Pair = tuple[float, ...]


class MetreFrame(CellFrame):
    """Its points are cells, and each also has an x and a y. Lengths are metres, whatever the units of those."""

    file_unit = "metre"

    def __init__(self, grid_shape: Shape, placement: Placement, scale: float | None = None) -> None:
        super().__init__(grid_shape)
        self.placement: Final = placement
        self.crs, self.is_raster = placement.crs, placement.is_raster
        self.positions_name = "on the map (x,y)" if self.crs else "in metres (x,y)"
        self._scale = scale or (1.0 if self.is_raster else float(f"{placement.sides[0]:.13g}"))

    @property
    def scale(self) -> float:
        return self._scale

    def fitted(self, shape: Shape, world: World, *, sets_spacing: bool) -> tuple[CellFrame, World]:
        if world.grid != "square":
            raise MazeError(f"A position in the world is for flat square grids, not {world.grid}. Leave out the frame.")
        if self.grid_shape not in (NO_SHAPE, shape):
            advice = "For a part of it, or other cells, make a frame with Frame.from_origin or Frame.from_transform."
            raise MazeError(f"The frame is that of a {shape_text(self.grid_shape)} map. {advice}")
        size = ground_size(self.placement, shape)
        if world.spacing and (isinstance(size, str) or (self.is_raster and not self.crs)):
            return MetreFrame(shape, self.placement, 1), world  # the caller knows better
        if isinstance(size, str):
            advice = "Reproject it to a local system such as UTM, with gdalwarp; or give a size in metres as {spacing}."
            raise MazeError(f"{size}. " + cure(advice))
        if self.is_raster and sets_spacing and not world.spacing:
            world = changed_world(world, shape, spacing=size)
        down, across = np.divide(size, world.spacing or 1).tolist()
        if not math.isclose(down, across, rel_tol=SIZE_TOLERANCE):
            sides = f"The map's cells are {size[0]:g} m down and {size[1]:g} m across. "
            raise MazeError(sides + cure("Its {spacing} must be in that proportion."))
        return MetreFrame(shape, self.placement, across), world

    # Converting

    def to_cells(self, positions: ArrayLike) -> Array:
        try:
            world = np.asarray(positions, float)
        except (TypeError, ValueError):
            world = np.array(np.nan)
        if world.shape[-1:] != (2,) or world.ndim > 2 or not np.isfinite(world).all():
            raise MazeError(f"{positions!r:.60} is not a point. Give (x, y), or an (n, 2) array.")
        world = world.reshape(-1, 2)
        # The nudge puts a point on a boundary in the higher cell, however the division rounds.
        cells = self._flipped(np.floor(self.placement.places(world) + 1e-9))
        if (outside := ~((cells >= 0) & (cells < self.shape)).all(axis=1)).any():
            point = pair_text(world[outside][0].tolist())
            if self.shape == NO_SHAPE:
                raise MazeError(f"The point {point} lies before the map's first row or column. Check its origin.")
            raise MazeError(f"The point {point} is outside the {shape_text(self.shape)} map. {self._extent(None)}")
        return cells

    def from_cells(self, cells: ArrayLike) -> Array:
        return self.placement.positions(self._flipped(super().from_cells(cells)) + 0.5)

    def _flipped(self, cells: Array) -> Array:
        return np.column_stack([self.shape[0] - 1 - cells[:, 0], cells[:, 1]]) if self.placement.is_flipped else cells

    @property
    def transform(self) -> tuple[float, ...]:
        """In rasterio's order, with rows counted from the first."""
        a, b, c, d, e, f = transform = self.placement.transform
        rows = self.shape[0]
        return (a, -b, c + b * rows, d, -e, f + e * rows) if self.placement.is_flipped else transform

    def lonlats(self, cells: Array) -> Array:
        """Of a line, which does not leap where it crosses 180°."""
        assert self.crs
        lonlats = reprojected(self.from_cells(cells), self.crs, LONLAT)
        lonlats[:, 0] = np.unwrap((lonlats[:, 0] + 180) % 360 - 180, period=360)
        return lonlats

    def at_lonlat(self, lonlat: _Pair) -> _Pair:
        assert self.crs
        try:
            position = reprojected(np.array([lonlat]), LONLAT, self.crs)[0]
            if system_of(self.crs).is_geographic:  # its longitudes may run from 0 to 360
                position[0] += 360 * round((self.from_cells(np.array(self.shape) // 2)[0, 0] - position[0]) / 360)
            self.to_cells(position)
        except MazeError:
            extent = self._extent(self.crs)
            raise MazeError(f"Longitude {lonlat[0]:g}, latitude {lonlat[1]:g} is outside the map. {extent}") from None
        return tuple(position.tolist())

    def _extent(self, crs: str | None) -> str:
        """With the system, in degrees."""
        corners = self.placement.positions(np.array([(0, 0), (0, 1), (1, 0), (1, 1)]) * self.shape)
        corners = reprojected(corners, crs, LONLAT).round(5) if crs else corners.round(self.digits)
        x, y = (f"from {side.min() + 0.0:.15g} to {side.max() + 0.0:.15g}" for side in corners.T)
        return f"Its longitude runs {x}, and its latitude {y}." if crs else f"Its x runs {x}, and its y {y}."

    def indices(self, value: Any, name: str) -> Any:
        value = list(value) if isinstance(value, Iterator) else value
        if _has_floats(value):
            raise MazeError(
                f"The {name} is given in floats, on a map in metres. For metres, give maze.frame.to_cells((x, y)). "
                "For a row and a column, give integers."
            )
        return value

    def end_cells(self, name: str, points: Sequence[_Pair], metres: Sequence[_Pair] = ()) -> Sequence[_Pair]:
        if any(isinstance(part, float) for point in points for part in point):
            in_metres = f" For metres, use {{{name}_xy}} X,Y." * (name != "via")
            raise MazeError(cure(f"{{{name}}} takes a whole row and column.{in_metres}"))
        return [*points, *(tuple(self.to_cells(position)[0].astype(int).tolist()) for position in metres)]

    def radius_in_cells(self, radius: float, name: str, *, in_metres: bool) -> float:
        if not in_metres and 0 < radius < 1:
            raise MazeError(f"A {name} of {radius} is less than one cell. " + cure(f"For metres, use {{{name}_m}}."))
        return radius / self.scale if in_metres else radius

    def positions(self, cells: Array) -> list[list[float]]:
        positions: list[list[float]] = (self.from_cells(cells).round(max(9, self.digits)) + 0.0).tolist()  # no -0.0
        return positions

    def json_fields(self, route: Route | None) -> dict[str, object]:
        fields = {"path_xy": route and self.positions(route.cells), "length_m": route and self.metres(route)}
        return {**fields, **({"crs": self.crs} if self.crs else {})}

    def metres(self, route: Route) -> float:
        return round(route.length * self.scale, 9)

    # Wording

    @property
    def digits(self) -> int:
        """The decimals that tell a cell."""
        return max(2 - math.floor(math.log10(min(self.placement.sides))), 0)

    def place(self, cell: Cell) -> str:
        return self.place_in_errors(cell) + " m" * (not self.crs)

    def place_in_errors(self, cell: Cell) -> str:
        x, y = self.from_cells(cell)[0].round(self.digits) + 0.0
        return f"{self.name(cell)} at x={x:.15g} y={y:.15g}"

    def length_text(self, route: Route, *, has_costs: bool) -> str:
        return f"{self._steps_text(route)}, {self.metres(route):.2f} m" + f", cost {number_text(route.cost)}" * (
            has_costs or bool(getattr(moves_used(route), "turn_cost", 0))
        )

    def radius_text(self, radius: float) -> str:
        return f"{super().radius_text(radius)} ({radius * self.scale:.6g} m)"

    def how_to_give_ends(self) -> Message:
        in_metres = Advice("; frame.to_cells converts metres", ", or --start-xy and --goal-xy in metres")
        on_a_map = Advice("; frame.to_cells converts x and y", ", or use --start-xy or --start-lonlat")
        return Message(super().how_to_give_ends(), on_a_map if self.crs else in_metres)


def _has_floats(value: object) -> bool:
    if isinstance(value, list | tuple | set | frozenset):
        return any(map(_has_floats, value))
    array = np.asarray(value if hasattr(value, "__array__") or isinstance(value, float) else 0)
    return array.dtype.kind == "f" and array.size > 0
