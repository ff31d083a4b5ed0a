"""mazewalk's own .npz, which holds all of a maze. docs/formats.md lists its arrays."""

import math
from collections.abc import Mapping
from typing import Any, BinaryIO

import numpy as np

from ..._model.bitgrid import BitGrid
from ..._model.body import Body
from ..._model.cell_sets import CellMask, CellSet
from ..._model.cells import as_cell_array, tuples
from ..._model.ends import A_MAP, EndHints
from ..._model.frames import CellFrame, PixelFrame, RoomFrame
from ..._model.maze import Maze, Parts, parts_of
from ..._model.metres import MetreFrame
from ..._model.placement import Placement, at_origin, checked_transform
from ..._model.terrain import Inflation, terrain_of
from ..._model.world import World, axes_of, changed_world
from ..._support.errors import MazeError
from ..._support.messages import Text
from ..._support.types import Array, Shape
from ..options import GRID, MAX_CELLS, Option, Options
from ..reading import Reading, end_at
from ..source import Source
from . import npy

NOTE = "mazewalk"
_VERSION = 2
_NAMED = ("keys", "doors")  # whose arrays go by number, since a name may be any text
_LONGEST_NOTE = 1 << 26  # bytes, which hold a million links
_FRAMES: dict[str, type[CellFrame]] = {
    frame.file_unit: frame for frame in (CellFrame, PixelFrame, RoomFrame, MetreFrame)
}


def note_of(maze: Parts) -> str:
    import json

    world, inflation, frame, hints = maze.terrain.world, maze.terrain.inflation, maze.frame, maze.hints
    note = {
        "version": _VERSION,
        **{key: getattr(world, key) for key in ("grid", "wrap", "links", "spacing", "charge")},
        **{key: list(dict(getattr(world, key))) for key in _NAMED},
        "unit": frame.file_unit,
        "position": frame.placement._asdict() | {"scale": frame.scale} if isinstance(frame, MetreFrame) else None,
        "radius": inflation and inflation.radius,
        "size": inflation and inflation.size,
        "bodies": inflation and [body._asdict() for body in inflation.bodies],
        "has_default_ends": not hints.why_no_default,
        "gaps": hints.gaps,
        "inner": list(hints.inner.cells),
    }
    return json.dumps(note)


def write(maze: Maze, stream: BinaryIO) -> list[Text]:
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    terrain, start, goal, *_ = parts = parts_of(maze)
    world, shape, inflation = terrain.world, terrain.shape, terrain.inflation
    grids = {"walls": terrain.open_cells} | ({"walls_before_radius": inflation.open_before} if inflation else {})
    cells = {"starts": start.cells, "goals": goal.cells} | {f"barred_{name}": it for name, it in world.barred}
    cells |= {f"{key}_{at}": it for key in _NAMED for at, (_, it) in enumerate(getattr(world, key))}
    arrays = {NOTE: np.array(note_of(parts).encode())} | {name: _listed(it, shape) for name, it in cells.items()}
    arrays |= {} if terrain.costs is None else {"costs": terrain.costs}
    arrays |= {} if (heights := world.heights_in(shape)) is None else {"heights": heights}
    if inflation and inflation.costs_before is not None:
        arrays["costs_before_margin"] = inflation.costs_before
    with ZipFile(stream, "w") as archive:
        for name, value in (arrays | grids).items():
            member = ZipInfo(f"{name}.npy")  # undated, so that equal mazes make equal files
            member.compress_type = ZIP_DEFLATED
            with archive.open(member, "w", force_zip64=True) as part:
                if isinstance(value, BitGrid):
                    npy.write_grid(value, None, part)
                else:
                    np.lib.format.write_array(part, value, allow_pickle=False)
    return []


def _listed(cells: CellSet, shape: Shape) -> Array:
    array = cells.bits.cells() if isinstance(cells, CellMask) else np.reshape(cells, (-1, len(shape)))
    return array.astype(np.int32)


def read(arrays: Mapping[str, Source], options: Options) -> Reading:
    import json

    note = json.loads(npy.whole(arrays[NOTE], 1, _LONGEST_NOTE).item())
    if note["version"] not in (1, _VERSION):
        raise MazeError("A later release of mazewalk wrote this file. Upgrade to read it.")
    if not options.has_only() or options[GRID] not in (None, note["grid"]):
        raise MazeError("mazewalk wrote this file, and it says what it holds. Leave out the options for reading.")
    as_saved: dict[Option[Any], object] = {GRID: note["grid"], MAX_CELLS: options[MAX_CELLS]}

    def grid_in(name: str) -> BitGrid:
        return npy.read(arrays[name].with_options(as_saved)).terrain.open_cells

    open_cells = grid_in("walls")
    shape = open_cells.shape

    def cells_in(name: str) -> Array:
        return npy.whole(arrays[name], len(shape) * math.prod(shape))

    barred = {name.removeprefix("barred_"): cells_in(name) for name in arrays if name.startswith("barred_")}
    keywords = {key: note[key] for key in ("wrap", "links", "spacing", "charge")}
    keywords |= {key: {name: cells_in(f"{key}_{at}") for at, name in enumerate(note.get(key, ()))} for key in _NAMED}
    costs, costs_before, heights = (
        npy.whole(arrays[name], math.prod(shape)) if name in arrays else None
        for name in ("costs", "costs_before_margin", "heights")
    )
    world = changed_world(World(note["grid"]), shape, barred=barred, heights=heights, **keywords)
    terrain = terrain_of(open_cells, costs, None, world, is_stored=True)
    if note["radius"] is not None:
        if (before := grid_in("walls_before_radius")).shape != shape:
            raise ValueError("its radius does not fit its walls")
        # An earlier release could open a cell that had been a wall before the radius, and note nothing.
        before = before._replace(data=(before.words() | open_cells.words()).tobytes())
        bare = terrain_of(before, costs_before, is_stored=True)
        terrain = terrain._replace(inflation=Inflation(_bodies(note, world, shape), bare.open_cells, bare.costs))
    start, goal = (end_at(cells_in(name), shape, "saved in the file") for name in ("starts", "goals"))
    hints = EndHints(
        "" if note["has_default_ends"] else A_MAP.why_no_default,
        None if note["gaps"] is None else tuples(as_cell_array(note["gaps"], shape, "gap")),
        end_at(note["inner"], shape, "the maze's centre"),
    )
    return Reading(terrain, start, goal, _frame(note, shape), hints)


def _bodies(note: dict[str, Any], world: World, shape: Shape) -> tuple[Body, ...]:
    """Earlier releases noted one radius and one size, and left any margin in the costs."""
    bodies = []
    for each in note.get("bodies") or [{"radius": note["radius"], "size": note.get("size"), "spacing": world.spacing}]:
        size, spacing = (
            tuple(map(int, each["size"] or ())) or None,
            changed_world(world, shape, spacing=each["spacing"]).spacing,
        )
        body = Body(float(each["radius"]), size, float(each.get("margin", 0)), bool(each.get("is_disc")), spacing)
        has_lengths = all(0 <= length < math.inf for length in (body.radius, body.margin))
        has_sides = size is None or (min(size) > 0 and len(size) == (3 if world.grid == "cube" else 2))
        if not has_lengths or not has_sides or (body.is_disc and world.grid != "square"):
            raise ValueError("its body does not fit its grid")
        bodies.append(body)
    return tuple(bodies)


def _frame(note: dict[str, Any], shape: Shape) -> CellFrame:
    kind = _FRAMES[note["unit"]]
    if kind is not CellFrame and axes_of(note["grid"]) != 2:
        raise ValueError("its unit does not fit its grid")
    if kind is not MetreFrame:
        return kind(shape)
    if note["version"] == 1:
        resolution, x, y, yaw = note["metres"]
        scale = resolution / (note["spacing"] or [1])[-1]
        return MetreFrame(shape, at_origin(resolution, x, y, yaw, is_flipped=True), scale)
    position = note["position"]
    if not 0 < position["scale"] < math.inf or not isinstance(position["crs"], str | None):
        raise ValueError("its position is not valid")
    flags = bool(position["is_raster"]), bool(position["is_flipped"])
    placement = Placement(checked_transform(position["transform"]), position["crs"], *flags)
    return MetreFrame(shape, placement, float(position["scale"]))
