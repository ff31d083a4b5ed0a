"""Runs the benchmarks and prints their tables."""

import argparse
import platform
from importlib.metadata import version
from pathlib import Path

import mazewalk as mw

from .after_search import fields, updates, waypoints
from .four_moves import pairs, path, steps, worst
from .gains import gains, keywords, narrow
from .gis import gis
from .growth import growth
from .large_jobs import billion, load, scaling
from .making import making
from .many_queries import prepared, stacks
from .marking import marking
from .modes import costs, eight, extras, rasters, threads
from .photos import clicks, photos
from .puzzles import puzzles
from .small_jobs import small
from .together import together
from .worlds import volumes, worlds

USUAL = {
    job.__name__: job
    for job in (
        path,
        pairs,
        steps,
        worst,
        eight,
        costs,
        rasters,
        stacks,
        making,
        marking,
        prepared,
        volumes,
        worlds,
        fields,
        updates,
        waypoints,
        together,
        narrow,
        threads,
        extras,
        gains,
        keywords,
        small,
        load,
        photos,
        clicks,
    )
}
LARGE = {job.__name__: job for job in (growth, scaling, billion, gis, puzzles)}
PACKAGES = (
    "numpy scipy pyastar2d nano-astar tcod dijkstra3d dijkstra3d-rs scikit-image w9-pathfinding pathfinding pymapf"
)

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument(
    "parts", nargs="*", help=f"by default {' '.join(USUAL)}. Also {' '.join(LARGE)}, which need Linux and 10 GB"
)
parser.add_argument("--size", type=int, default=2048, help="the side of the maps")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--movingai", type=Path, help="a folder of .map and .map.scen files")
parser.add_argument("--mapf", type=Path, help="a folder of .map and -random-1.scen files, for many agents")
parser.add_argument("--queries", type=int, default=300, help="rows taken evenly from each .scen file")
parser.add_argument("--plot", type=Path, help="where scaling draws its picture")
options = parser.parse_args()
if unknown := set(options.parts) - {*USUAL, *LARGE}:
    parser.error(f"there is no part named {', '.join(unknown)}")

print(f"mazewalk {mw.__version__}, {mw.engine()} engine, Python {platform.python_version()}, {platform.machine()}")
print(", ".join(f"{name} {version(name)}" for name in PACKAGES.split()))
for part in options.parts or USUAL:
    (USUAL | LARGE)[part](options)
