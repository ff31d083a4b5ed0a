"""PNGs with a note in their metadata, so that nothing is guessed.

Version 1, from `save`, has one pixel a cell. Version 2 is a drawing, whose note holds the walls too.
"""

import json
import zlib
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
_PIXELS, _DRAWING = 1, 2  # versions


def write(maze: Maze, stream: BinaryIO) -> list[Text]:
    image = Image.frombytes("1", (maze.shape[1], maze.shape[0]), _packed(maze))
    _save(image, maze, stream, version=_PIXELS)
    return lost_costs(maze)


def write_drawing(image: Image.Image, maze: Maze, stream: BinaryIO) -> None:
    _save(image, maze, stream, version=_DRAWING, floor=_packed(maze).hex(), checksum=zlib.crc32(image.tobytes()))


def _packed(maze: Maze) -> bytes:
    grid = parts_of(maze).terrain.open_cells
    return b"".join(np.packbits(grid.open_within(band), axis=1).tobytes() for band in bands(maze.shape))


def _save(image: Image.Image, maze: Maze, stream: BinaryIO, version: int, **more: object) -> None:
    note = {"version": version, "shape": maze.shape, "starts": maze.starts, "goals": maze.goals, **more}
    metadata = PngImagePlugin.PngInfo()
    metadata.add_text(_KEY, json.dumps(note))
    image.save(stream, "PNG", pnginfo=metadata)


def read(image: Image.Image) -> Reading | None:
    """None if mazewalk did not write this picture, or if it has been changed so that its note no longer holds."""
    try:
        note = json.loads(image.info[_KEY])
        version, shape, starts, goals = (note[key] for key in ("version", "shape", "starts", "goals"))
        if version == _DRAWING:
            if note["checksum"] != zlib.crc32(image.tobytes()) or not 0 < min(shape) <= max(shape) <= max(image.size):
                return None
            image = Image.frombytes("1", (shape[1], shape[0]), bytes.fromhex(note["floor"]))
    except (LookupError, TypeError, ValueError, RecursionError):
        return None
    if version not in (_PIXELS, _DRAWING):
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
