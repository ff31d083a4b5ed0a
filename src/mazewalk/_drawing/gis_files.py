"""A scene as the files that GIS tools lay over a map."""

import json
import warnings
from typing import BinaryIO

import numpy as np

from .._model.metres import MetreFrame
from .._model.placement import system_of
from .._support.errors import MazeError
from .._support.extras import from_extra
from .._support.memory import bands
from .._support.types import Array
from .scene import Scene

_DECIMALS = 9  # of a degree: a tenth of a millimetre


def write_geojson(scene: Scene, stream: BinaryIO) -> None:
    """With no route, it has no features."""
    frame, route = scene.parts.frame, scene.route
    assert isinstance(frame, MetreFrame)

    def line(cells: Array, **properties: object) -> dict[str, object]:
        points = frame.lonlats(cells.repeat(1 if len(cells) > 1 else 2, axis=0)).round(_DECIMALS).tolist()
        return {"type": "Feature", "properties": properties, "geometry": {"type": "LineString", "coordinates": points}}

    features = []
    if route is not None:
        facts = {"length_m": frame.metres(route), "cost": route.cost, "steps": route.steps}
        features.append(line(route.cells, name="path" if route.reached else "closest approach", **facts))
    if len(scene.waypoints):
        features.append(line(scene.waypoints, name="waypoints"))
    stream.write(json.dumps({"type": "FeatureCollection", "features": features}).encode() + b"\n")


def write_geotiff(scene: Scene, stream: BinaryIO) -> None:
    """Walls and cells that were not reached have no data."""
    rasterio, frame, values = from_extra("rasterio", "A GeoTIFF", "gis"), scene.parts.frame, scene.distances
    if values is None:
        raise MazeError("A GeoTIFF holds a value for each cell. Draw steps or detours, or write the route as .geojson.")
    (rows, cols), is_whole = values.shape, values.dtype.kind != "f"
    profile = {"height": rows, "width": cols, "count": 1, "dtype": "int32" if is_whole else "float64", "nodata": -1}
    if isinstance(frame, MetreFrame):
        profile |= {"transform": rasterio.Affine(*frame.transform), "crs": frame.crs and system_of(frame.crs)}
    packing = {"compress": "deflate", "zlevel": 1, "predictor": 2 if is_whole else 3, "num_threads": "all_cpus"}
    with warnings.catch_warnings(), rasterio.Env(), rasterio.MemoryFile() as memory:
        warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
        with memory.open(driver="GTiff", bigtiff="if_safer", **profile, **packing) as file:
            file.set_band_description(1, scene.shading_name)
            for band in bands(values.shape):
                part = np.where(np.isfinite(values[band]), values[band], -1)
                file.write(part, 1, window=((band.start, band.stop), (0, cols)))
        stream.write(memory.getbuffer())
