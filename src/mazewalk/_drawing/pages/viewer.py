"""What the viewer shows of a maze besides its cells: its picture, its place in the world, and its signs."""

import base64
import io
import math
from functools import cached_property

import numpy as np
from PIL import Image

from ..._model.maze import Parts
from ..._model.metres import MetreFrame
from ..._model.picture import DOOR, Picture
from ..._model.space import Space
from ..._model.steps import offset_of
from ..._support.types import Array
from .. import palette
from ..puzzle_signs import colours_of, letter_of
from .maze_data import kinds_of, maze_data, numbered, packed

_FLAT_COLOURS, _SMALL_PICTURE = 32, 700_000  # a picture with no more colours, or pixels, is kept exactly
_PHOTO_PIXELS, _PHOTO_QUALITY = 6_000_000, 80
_SAMPLES = 20_000  # cells
_PUREST_INK = 0.98  # as a quantile of the distance from the paper's colour


class Backdrop:
    """The picture under a maze, in RGB."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image

    @cached_property
    def url(self) -> str:
        image, stream = self.image, io.BytesIO()
        if (pixels := image.width * image.height) <= _SMALL_PICTURE or image.getcolors(_FLAT_COLOURS):
            image.save(stream, kind := "png", compress_level=3)
        else:
            share = min(1, math.sqrt(_PHOTO_PIXELS / pixels))
            size = math.ceil(image.width * share), math.ceil(image.height * share)
            image.resize(size, Image.Resampling.BOX).save(stream, kind := "jpeg", quality=_PHOTO_QUALITY)
        return f"data:image/{kind};base64,{base64.b64encode(stream.getvalue()).decode()}"

    def colours(self, kinds: Array, picture: Picture | None) -> dict[str, object]:
        """Of its floor and its walls, to mend it with."""
        cells = np.random.default_rng(0).integers(kinds.shape, size=(_SAMPLES, 2))
        places = picture.lattice.pixels_of(cells) if picture and picture.lattice else cells
        places = places.astype(int).clip(0, np.subtract(self.image.size[::-1], 1))
        pixels = np.array([self.image.getpixel((col, row)) for row, col in places.tolist()])
        floor, walls = (pixels[kinds[tuple(cells.T)] == kind] for kind in (0, 1))
        paper = np.median(floor, axis=0).astype(int).tolist() if len(floor) else palette.PAPER
        by_contrast = walls[np.argsort(np.abs(walls - paper).sum(axis=1))].tolist()
        return {"paper": paper, "ink": by_contrast[int(_PUREST_INK * len(walls))] if len(walls) else palette.INK}


def viewer_data(maze: Parts, space: Space, backdrop: Backdrop | None) -> dict[str, object]:
    world, shape, frame, kinds = maze.terrain.world, maze.terrain.shape, maze.frame, kinds_of(maze)
    heights, colours = world.heights_in(shape), colours_of(world)
    data = maze_data(maze, space, kinds) | {
        "stagger": world.stagger,
        "pitch": None if backdrop else world.spacing,
        "heights": None if heights is None else packed(heights.astype("<f8", copy=False)),
        "bars": [
            {"way": offset_of(letters, len(shape))[-2:], "cells": numbered(cells, shape).tolist()}
            for letters, cells in world.barred
        ],
        "signs": [
            {
                "letter": letter_of(name).upper() if is_door else letter_of(name),
                "colour": colours[name],
                "isDoor": is_door,
                "cells": numbered(cells, shape).tolist(),
            }
            for named, is_door in ((world.doors, True), (world.keys, False))
            for name, cells in named
        ],
    }
    if isinstance(frame, MetreFrame):
        facts = {"scale": frame.scale, "transform": frame.transform, "digits": frame.digits, "hasCrs": bool(frame.crs)}
        data["metres"] = facts
    if backdrop:
        data["picture"] = {"url": backdrop.url, **backdrop.colours(kinds, maze.picture)}
        data |= _places_in(maze.picture, maze, backdrop.image.size) if maze.picture else {}
    return data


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
