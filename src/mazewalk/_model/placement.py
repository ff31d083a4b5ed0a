"""Where a grid lies in the world, and how large its cells are on the ground."""

import math
import re
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from .._support.errors import MazeError
from .._support.extras import from_extra
from .._support.types import Array, Shape
from .._support.wording import printable

LONLAT = "EPSG:4326"
SIZE_TOLERANCE = 0.01  # sizes of a cell that differ by no more are the same
_SHEARED = "Its cells are sheared on the ground, not rectangles"
_GEOCENTRIC = "EPSG:4978"
_MOST_DISTORTION = 0.05  # up to which a projection's own units count as the ground's, as in GIS tools


class Placement(NamedTuple):
    transform: tuple[float, ...]  # x = a * col + b * row + c and y = d * col + e * row + f, for a cell's corner
    crs: str | None = None
    is_raster: bool = False
    is_flipped: bool = False  # whether the transform counts rows from the last, as a ROS map's file does

    @property
    def matrix(self) -> Array:
        return np.reshape(self.transform, (2, 3))

    @property
    def sides(self) -> tuple[float, float]:
        """Of a cell, down and across, in the system's own units."""
        a, b, _, d, e, _ = self.transform
        return math.hypot(b, e), math.hypot(a, d)

    def positions(self, places: Array) -> Array:
        """x and y for rows and columns, which may have fractions."""
        positions: Array = places[:, ::-1] @ self.matrix[:, :2].T + self.matrix[:, 2]
        return positions

    def places(self, positions: Array) -> Array:
        places: Array = np.linalg.solve(self.matrix[:, :2], (positions - self.matrix[:, 2]).T).T[:, ::-1]
        return places


def at_origin(resolution: float, x: float, y: float, yaw: float, *, is_flipped: bool = False) -> Placement:
    if not all(map(_is_finite, (resolution, x, y, yaw))) or not resolution > 0:
        raise MazeError(
            f"The resolution, x, y and yaw are {(resolution, x, y, yaw)!r:.80}. Give numbers, the first above 0."
        )
    cos, sin = float(resolution) * math.cos(yaw), float(resolution) * math.sin(yaw)
    return Placement((cos, -sin, float(x), sin, cos, float(y)), is_flipped=is_flipped)


def checked_transform(transform: Any) -> tuple[float, ...]:
    numbers = list(transform) if np.iterable(transform) else []
    if not all(map(_is_finite, numbers)) or len(numbers) < 6 or numbers[6:] not in ([], [0, 0, 1]):
        raise MazeError(f"The transform is {transform!r:.60}. Give rasterio's Affine, or its six numbers.")
    a, b, c, d, e, f = checked = tuple(map(float, numbers[:6]))
    if not 0 < abs(a * e - b * d) < math.inf or (c == e == 0 and b and (a or b == -f)):
        raise MazeError("The transform makes no grid. Give its numbers in rasterio's order, not in GDAL's.")
    return checked


def _is_finite(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)


def _rasterio(module: str = "") -> Any:
    return from_extra(f"rasterio{module}", "A coordinate system", "gis")


def crs_text(crs: object) -> str:
    """For a caller's own value, which may be anything that rasterio takes."""
    rasterio = _rasterio()
    try:
        with rasterio.Env():
            system = rasterio.CRS.from_user_input(crs)
            return ":".join(code) if (code := system.to_authority(confidence_threshold=100)) else str(system.to_wkt())
    except (ValueError, TypeError):
        raise MazeError(f"The crs {printable(repr(crs)):.60} is unknown. Give one such as 'EPSG:32633'.") from None


def system_of(crs: str) -> Any:
    """The text may come from a file, and GDAL would take any other form of it for a path or a URL."""
    rasterio = _rasterio()
    try:
        with rasterio.Env():
            is_code = re.fullmatch(r"[A-Z_\d]+:\w+", crs)
            return rasterio.CRS.from_authority(*crs.split(":")) if is_code else rasterio.CRS.from_wkt(crs)
    except ValueError:
        raise MazeError(
            f"The map's crs {printable(repr(crs)):.60} is unknown. Correct its .prj file, or give it another frame."
        ) from None


def reprojected(positions: Array, source: str, target: str) -> Array:
    """Two columns, or for the geocentric system three."""
    systems, heights = map(system_of, (source, target)), [np.zeros(len(positions))] * (target == _GEOCENTRIC)
    try:
        moved: Array = np.transpose(_rasterio(".warp").transform(*systems, *positions.T, *heights))
    except MazeError:
        raise
    except Exception:  # GDAL's errors have no public class
        moved = np.array(np.nan)
    if not np.isfinite(moved).all():
        raise MazeError("The map's system has no longitude and latitude there. Check the position and the system.")
    return moved


def ground_size(placement: Placement, shape: Shape) -> tuple[float, float] | str:
    """A cell's sides in metres, down and across; or why it has no one size."""
    corners = np.array([(0.5, 0.5), (0, 0), (0, 1), (1, 0), (1, 1), (0, 0.5), (1, 0.5)]) * np.subtract(shape, 1) + 0.5
    edges = np.concatenate([corners + half for half in ((-0.5, 0), (0, -0.5), (0.5, 0), (0, 0.5))])
    positions, sides = placement.positions(edges), np.array(placement.sides)
    if _shear(positions) > SIZE_TOLERANCE:
        return _SHEARED
    if placement.crs is None:
        return _rounded(sides)
    system = system_of(placement.crs)
    sides *= system.units_factor[1]
    try:
        points = reprojected(positions, placement.crs, _GEOCENTRIC)
    except MazeError:
        return "Its cells' size on the ground is unknown" if system.is_geographic else _rounded(sides)
    measured, shear = np.linalg.norm(_spans(points), axis=-1).T, _shear(points)
    is_nominal = not system.is_geographic and system.to_dict().get("proj") not in ("merc", "webmerc")
    if is_nominal and np.allclose(measured[0], sides, _MOST_DISTORTION, 0) and shear <= _MOST_DISTORTION:
        return _rounded(sides)
    if not (change := (np.ptp(measured, axis=0) / measured[0].clip(1e-300)).max()) <= SIZE_TOLERANCE:
        return f"Its cells' size on the ground changes by {change:.1%} across the map"
    return _SHEARED if shear > SIZE_TOLERANCE else _rounded(measured[0])


def _spans(edges: Array) -> Array:
    """For each of some cells, the way across it along each axis."""
    first, last = edges.reshape(2, 2, -1, edges.shape[1])
    spans: Array = last - first
    return spans


def _shear(edges: Array) -> float:
    """About the share by which it changes a diagonal of the first cell."""
    down, across = _spans(edges)[:, 0]
    return float(abs(down @ across) / max(2 * np.linalg.norm(down) * np.linalg.norm(across), 1e-300))


def _rounded(sides: Array) -> tuple[float, float]:
    """So that a turned square is still a square."""
    return float(f"{sides[0]:.13g}"), float(f"{sides[1]:.13g}")
