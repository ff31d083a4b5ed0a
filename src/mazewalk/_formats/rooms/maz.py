"""Micromouse .maz: one byte a room, column by column from the bottom left."""

import numpy as np

from ..._support.errors import MazeError
from ..._support.messages import cure
from ..format import Format
from ..reading import Reading
from ..source import Source
from .sides import reading_of_rooms

_SIZES = (16 * 16, 32 * 32)
_WALL_BITS = 1, 2, 4, 8  # north, east, south, west
_WEST = _WALL_BITS[3]
_TAB = 9  # no text has a lower byte


def _fits(source: Source) -> bool:
    if source.size not in _SIZES or source.head.isspace():
        return False
    # Some tools keep flags in the high bits; then the rooms along the west side must show their wall.
    side = int(source.size**0.5)
    flagged = all(room & _WEST for room in source.head[:side]) and any(0 < room < _TAB for room in source.head)
    return max(source.head) <= sum(_WALL_BITS) or flagged


def _read(source: Source) -> Reading:
    if source.size not in _SIZES:
        raise MazeError(
            f"A .maz file has 256 bytes, or 1,024, and this has {source.size:,}. " + cure("Leave out {format}.")
        )
    side = int(source.size**0.5)
    source.options.require_size(2 * side + 1, 2 * side + 1)
    rooms = np.frombuffer(source.read(), np.uint8).reshape(side, side).T[::-1]
    north, east, south, west = (rooms & bit != 0 for bit in _WALL_BITS)
    walls = np.zeros((2 * side + 1, 2 * side + 1), bool)
    walls[::2, ::2] = True
    walls[:-1:2, 1::2] |= north
    walls[2::2, 1::2] |= south
    walls[1::2, :-1:2] |= west
    walls[1::2, 2::2] |= east
    reading = reading_of_rooms(walls)
    if (north[1:] != south[:-1]).any() or (west[:, 1:] != east[:, :-1]).any():
        doubt = "Some walls in the .maz file are set on one side only. They count as walls from both."
        return reading._replace(doubts=[doubt])
    return reading


FORMAT = Format("maz", "a .maz file", _fits, _read)
