"""The page on which to see what was read, pick the ends, and mend walls."""

import base64
import io
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from ..._model.body import Body
from ..._model.maze import Parts
from ..._model.metres import MetreFrame
from ..._model.picture import DOOR, Picture
from ..._model.space import Space
from ..._model.world import PLAIN
from ..._support.types import Array
from .assembly import assembled, maze_data, numbered

_OUTSIDE, _CLEARANCE = 2, 3  # as in maze.js
_FLAT_COLOURS, _SMALL_PICTURE = 32, 700_000  # a picture with no more colours, or pixels, is kept exactly
_PHOTO_PIXELS, _PHOTO_QUALITY = 6_000_000, 80
_CANNOT_MEND = "Walls cannot be mended with this body. To mend them, view the maze without it."


class Wording(NamedTuple):
    doubts: Sequence[str]
    fault_of_ends: Sequence[str]  # shown until both are placed
    assumptions: Sequence[str]
    has_end_flags: bool
    file_and_flags: str  # as typed after `mazewalk solve`, without the ends
    flags_when_mended: str  # those that a download does not already hold


def viewer_page(maze: Parts, space: Space, original: Image.Image | None, wording: Wording) -> str:
    world, frame, picture = maze.terrain.world, maze.frame, maze.picture
    body = _body_to_regrow(maze)
    radius, is_disc = (body.radius * (body.is_disc or body.radius >= 1), body.is_disc) if body else (0, False)
    flag = f" --radius-m {radius * frame.scale:.12g}" if is_disc else f" --radius {radius}"
    data = maze_data(maze, _kinds(maze)) | {
        "world": None if space.is_classic and maze.terrain.costs is None else _world(maze, space),
        "stagger": world.stagger,
        "pitch": None if original else world.spacing,
        "image": original and _data_url(original),
        "landmarks": [],
        "notes": {
            "doubt": wording.doubts,
            "ends": wording.fault_of_ends,
            "assumption": [*wording.assumptions, *[_CANNOT_MEND] * (body is None)],
        },
        "radius": radius,
        "isDisc": is_disc,
        "canMend": body is not None,
        "hasEndFlags": wording.has_end_flags,
        "fileAndFlags": wording.file_and_flags,
        "flagsWhenMended": (wording.flags_when_mended + flag * bool(radius)).strip(),
        # It needs no quotes, and no browser changes it.
        "stem": re.sub(r"\W+", "-", Path(maze.name).stem).strip("-")[:60] or "maze",
    }
    if isinstance(frame, MetreFrame):
        data["metres"] = {
            "scale": frame.scale,
            "transform": frame.transform,
            "digits": frame.digits,
            "hasCrs": bool(frame.crs),
        }
    if picture and original:
        data |= _places_in(picture, maze, original.size)
    return assembled("viewer", ("viewer_search", "viewer_line", "viewer_editor", "viewer_words"), maze.name, data)


def _body_to_regrow(maze: Parts) -> Body | None:
    """What the page must keep clear round a wall that is drawn. None if it is more than a plain radius."""
    terrain, inflation = maze.terrain, maze.terrain.inflation
    if inflation is None:
        return Body(0)
    # A file of an earlier release holds a margin as costs.
    is_plain = terrain.world == PLAIN and terrain.costs is None and len(inflation.bodies) == 1 and not inflation.size
    return inflation.bodies[0] if is_plain and inflation.bodies[0].spacing is None else None


def _kinds(maze: Parts) -> Array:
    walls, picture, inflation = maze.terrain.walls, maze.picture, maze.terrain.inflation
    kinds = walls.astype(np.uint8)
    if picture and not picture.lattice:
        kinds[walls & picture.outside_mask(walls.shape)] = _OUTSIDE
    if inflation:
        kinds[walls & inflation.open_before.unpack()] = _CLEARANCE
    return kinds


def _world(maze: Parts, space: Space) -> dict[str, object]:
    world, cols = maze.terrain.world, maze.terrain.shape[1]
    fields = ("heading", "offsets", "length", "distance", "sides")
    return {
        "steps": [{it: getattr(step, it) for it in fields} | {"openSides": step.open_sides} for step in space.steps],
        "links": [[*numbered(link[:2], cols), *link[2:]] for link in world.links],
        "linkLength": space.link_length,
        "wraps": world.wraps,
        "isMean": world.charge == "mean",
    }


def _places_in(picture: Picture, maze: Parts, size: tuple[int, int]) -> dict[str, object]:
    cols = maze.terrain.shape[1]
    landmarks = [
        {
            "centre": [it.centre[1] + 0.5, it.centre[0] + 0.5],
            "radius": it.radius,
            "cell": it.cell[0] * cols + it.cell[1],
            "isDoor": it.name == DOOR,
        }
        for it in picture.landmarks
    ]
    if (lattice := picture.lattice) is None:
        return {"landmarks": landmarks, "corridor": picture.corridor}
    first, second = lattice.pixels_of(np.array([[0, 0], [0, cols - 1]]))
    lines = {
        "rows": lattice.rows.tolist(),
        "cols": lattice.cols.tolist(),
        "warp": lattice.warp.ravel().tolist(),
        "unwarp": np.linalg.inv(lattice.warp).ravel().tolist(),
        "size": size,
        "pitch": math.dist(first, second) / max(cols - 1, 1) * maze.frame.stride or picture.corridor,
    }
    return {"landmarks": landmarks, "lattice": lines}


def _data_url(image: Image.Image) -> str:
    pixels, stream = image.width * image.height, io.BytesIO()
    if pixels <= _SMALL_PICTURE or image.getcolors(_FLAT_COLOURS):
        image.save(stream, kind := "png")
    else:
        share = min(1, math.sqrt(_PHOTO_PIXELS / pixels))
        smaller = image.resize((math.ceil(image.width * share), math.ceil(image.height * share)), Image.Resampling.BOX)
        smaller.save(stream, kind := "jpeg", quality=_PHOTO_QUALITY)
    return f"data:image/{kind};base64,{base64.b64encode(stream.getvalue()).decode()}"
