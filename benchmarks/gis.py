"""A large cost raster, from a compressed GeoTIFF to a route in GeoJSON."""

import json
import math
import tempfile
from argparse import Namespace
from functools import partial
from pathlib import Path

import numpy as np
import rasterio

from . import workloads
from .measuring import PEAK_BYTES, check, race, run_command, run_python, table, times

_SIZE, _METRES = 10_000, 30
_PEER = f"""
import json, sys
import numpy as np, rasterio
from rasterio.warp import transform
from skimage.graph import MCP_Geometric

with rasterio.open(sys.argv[1]) as file:
    finder, goal = MCP_Geometric(file.read(1), sampling=file.res[::-1]), (file.height - 1, file.width - 1)
    totals, _ = finder.find_costs([(0, 0)], [goal])
    line = np.transpose(transform(file.crs, "EPSG:4326", *file.xy(*np.transpose(finder.traceback(goal))))).tolist()
feature = dict(type="Feature", properties=dict(cost=totals[goal]), geometry=dict(type="LineString", coordinates=line))
with open(sys.argv[2], "w") as file:
    json.dump(dict(type="FeatureCollection", features=[feature]), file)
print({PEAK_BYTES})
"""


def write_raster(file: Path, name: str, seed: int) -> None:
    costs = workloads.raster("smooth" if name == "free roads" else name, _SIZE, seed).astype(np.float32)
    if name == "free roads":
        costs[500::1000, 1000:4000] = costs[6000:9000, 500::1000] = 0
    place = {"crs": "EPSG:32633", "transform": rasterio.Affine(_METRES, 0, 350_000, 0, -_METRES, 5_300_000)}
    packing = {"compress": "deflate", "predictor": 3, "tiled": True}
    with rasterio.open(file, "w", "GTiff", _SIZE, _SIZE, 1, dtype="float32", **place, **packing) as raster:
        raster.write(costs, 1)


def gis(options: Namespace) -> None:
    def row(name: str, folder: Path) -> list[str]:
        write_raster(file := folder / "costs.tif", name, options.seed)
        routes = folder / "ours.geojson", folder / "theirs.geojson"
        (ours, (_, our_peak)), (theirs, done) = race(
            partial(run_command, "solve", file, "--costs", "-o", routes[0]),
            partial(run_python, _PEER, file, routes[1]),
            rounds=1,
        )
        one, other = (json.loads(route.read_text())["features"][0] for route in routes)
        check(math.isclose(one["properties"]["cost"], other["properties"]["cost"], rel_tol=1e-9), f"{name}'s cost")
        ends = ([it["geometry"]["coordinates"][at] for at in (0, -1)] for it in (one, other))
        check(np.allclose(*ends, rtol=0, atol=1e-8), f"{name}'s ends")
        peaks = (f"{peak / 1e9:.2f}" for peak in (our_peak, int(done.stdout)))
        return [name, f"{ours:.1f}", f"{theirs:.0f}", times(theirs / ours), *peaks]

    with tempfile.TemporaryDirectory() as folder:
        heads = ["Costs", "Seconds", "With rasterio and scikit-image", "Lead", "Peak GB", "Theirs"]
        rows = (row(name, Path(folder)) for name in ("smooth", "classes", "free roads"))
        table(f"{_SIZE:,}², from a GeoTIFF to GeoJSON", heads, rows)
