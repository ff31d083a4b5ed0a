"""The PNG that `save` writes: one pixel a cell, with a note in its metadata so that nothing is guessed."""

import json
from typing import BinaryIO

import numpy as np
from PIL import Image, PngImagePlugin

from ..._model.bitgrid import BitGrid
from ..._model.maze import Maze, parts_of
from ..._model.terrain import terrain_of
from ..._support.errors import MazeError
from ..._support.memory import bands
from ..._support.messages import Text
from ..losses import lost_costs
from ..reading import Reading, end_at

_KEY = "mazewalk"
_VERSION = 1


def write(maze: Maze, stream: BinaryIO) -> list[Text]:
    grid = parts_of(maze).terrain.open_cells
    rows = b"".join(np.packbits(grid.open_within(band), axis=1).tobytes() for band in bands(maze.shape))
    note = {"version": _VERSION, "shape": maze.shape, "starts": maze.starts, "goals": maze.goals}
    metadata = PngImagePlugin.PngInfo()
    metadata.add_text(_KEY, json.dumps(note))
    Image.frombytes("1", (maze.shape[1], maze.shape[0]), rows).save(stream, "PNG", pnginfo=metadata)
    return lost_costs(maze)


def read(image: Image.Image) -> Reading | None:
    """None if `save` did not write this picture, or if it has been resized or coloured since."""
    try:
        note = json.loads(image.info[_KEY])
        version, shape, starts, goals = (note[key] for key in ("version", "shape", "starts", "goals"))
    except (KeyError, TypeError, ValueError, RecursionError):
        return None
    if version != _VERSION:
        raise MazeError("A later release of mazewalk wrote this picture. Upgrade to read it.")
    if shape != [image.height, image.width]:
        return None
    if image.mode != "1":
        colours = image.convert("RGB").getcolors(2)
        if not colours or not {colour for _, colour in colours} <= {(0, 0, 0), (255, 255, 255)}:
            return None
        image = image.convert("1")
    packed = np.frombuffer(image.tobytes(), np.uint8).reshape(image.height, -1)
    size = image.height, image.width
    grid = BitGrid.from_bands(
        size, (np.unpackbits(~packed[band], axis=1, count=image.width).view(bool) for band in bands(size))
    )
    return Reading(
        terrain_of(grid), end_at(starts, size, "saved in the file"), end_at(goals, size, "saved in the file")
    )
