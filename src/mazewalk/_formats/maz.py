"""Micromouse .maz: one byte a room, column by column from the bottom left."""

import numpy as np

from .._support.errors import MazeError, warn
from .._values.maze import Maze
from .rooms import maze_of_rooms
from .source import Source


def read(source: Source) -> Maze:
    if source.size not in (256, 1024):
        raise MazeError(f"A .maz file has 256 bytes, or 1,024, and this has {source.size:,}. Leave out --format.")
    side = int(source.size**0.5)
    source.options.require_size(2 * side + 1, 2 * side + 1)
    rooms = np.frombuffer(source.read(), np.uint8).reshape(side, side).T[::-1]
    north, east, south, west = (rooms & bit != 0 for bit in (1, 2, 4, 8))
    if (north[1:] != south[:-1]).any() or (west[:, 1:] != east[:, :-1]).any():
        warn("Some walls in the .maz file are set on one side only. They count as walls from both.")
    walls = np.zeros((2 * side + 1, 2 * side + 1), bool)
    walls[::2, ::2] = True
    walls[:-1:2, 1::2] |= north
    walls[2::2, 1::2] |= south
    walls[1::2, :-1:2] |= west
    walls[1::2, 2::2] |= east
    return maze_of_rooms(walls)
