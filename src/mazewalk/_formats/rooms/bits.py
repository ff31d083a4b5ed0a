"""A table with each room's four walls as bits: a number up to 15, or four 0s and 1s.

Files differ in the order of the bits, and in whether 1 is a wall. Only the right meaning lets every two rooms agree
about the wall between them, and closes the outer wall.
"""

import re
from itertools import islice, permutations

import numpy as np

from ..._support.errors import MazeError
from ..._support.types import Mask
from ..format import Format
from ..grids.header import numbers_in
from ..grids.stated_ends import ends_in_remarks, with_stated_ends
from ..options import ENCODING
from ..reading import Reading
from ..source import Source
from ..text.lines import sample
from ..text.vocabulary import is_prose
from .sides import reading_of_rooms, walls_of_rooms

_SIDES = "north", "east", "south", "west"
_ROOM = {2: r"[01]{4}", 10: r"1[0-5]|\d"}
_FEWEST_ROOMS, _MOST_DOORS = 9, 2  # fewer could agree by chance


def _meaning(source: Source) -> tuple[Mask, str] | None:
    """Each room's sides, and the meaning in words."""
    base = 2 if any(re.search(r"\b[01]{4}\W+[01]{4}\b", text) for text in sample(source.lines)) else 10
    filled = (line for line in source.lines if line.text.strip() and not is_prose(line.text[:200]))
    lines = list(islice(filled, 3))
    # The top-left room has two outer walls, or one and a door.
    if len(lines) < 2 or not re.search(r"[2-9]|1\d|01", "".join(line.text[:200] for line in lines[1:])):
        return None
    lines += filled
    size = numbers_in(lines[0]) if len(numbers_in(lines[0])) != len(re.findall(r"\d+", lines[1].text)) else []
    row = re.compile(rf"\s*(?:(?:{_ROOM[base]})(?:[\s,;]++|$))+")
    if len(lines) < 2 + bool(size) or not all(row.fullmatch(line.text) for line in lines[bool(size) :]):
        return None
    table = [[int(it, base) for it in re.findall(r"\d+", line.text)] for line in lines[bool(size) :]]
    shape = len(table), len(table[0])
    if len(set(map(len, table))) > 1 or shape[0] * shape[1] < _FEWEST_ROOMS or not set(size) <= set(shape):
        return None
    bits = np.unpackbits(np.array(table, np.uint8)[..., None], axis=2)[..., 4:] > 0  # the highest first
    found = [
        (sides, f"a room's bits, from the highest, are {names}, and {int(is_wall)} is a wall")
        for order in permutations(range(4))
        for is_wall in (True, False)
        if _agree(bits, order) and _is_walled(sides := bits[..., order] == is_wall)
        for names in [", ".join(_SIDES[order.index(place)] for place in range(4))]
    ]
    return found[0] if len(found) == 1 else None


def _agree(bits: Mask, order: tuple[int, ...]) -> bool:
    north, east, south, west = order
    return np.array_equal(bits[:-1, :, south], bits[1:, :, north]) and np.array_equal(
        bits[:, :-1, east], bits[:, 1:, west]
    )


def _is_walled(sides: Mask) -> bool:
    outer = np.concatenate([sides[0, :, 0], sides[:, -1, 1], sides[-1, :, 2], sides[:, 0, 3]])
    return bool(np.count_nonzero(~outer) <= _MOST_DOORS)


def _read(source: Source) -> Reading:
    if (found := source.once(_meaning)) is None:
        raise MazeError("No order of the bits lets all the rooms agree about their walls. Leave out the format.")
    source.options.require_size(*(2 * side + 1 for side in found[0].shape[:2]))
    reading = reading_of_rooms(walls_of_rooms(found[0], lambda row, col: (row, col)))._replace(assumptions=[found[1]])
    return with_stated_ends(reading, *ends_in_remarks(source.plain_lines, found[0].shape[:2]))


def _fits(source: Source) -> bool:
    return source.options.has_only(ENCODING) and source.once(_meaning) is not None


FORMAT = Format("bits", "a table of wall bits", _fits, _read, (ENCODING,))
