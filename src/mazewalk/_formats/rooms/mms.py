"""The .num file of the mms micromouse simulator: x y N E S W on each line, with y counting upward."""

import re

from ..format import Format
from ..options import ENCODING
from ..reading import Reading
from ..source import Source
from .sides import listed_rooms, reading_of_rooms, walls_of_rooms


def _fits(source: Source) -> bool:
    """Six columns of 0s and 1s may also be a grid, but a grid does not count up."""
    lines = source.opening(4).strip().split("\n")
    if (
        source.options.named
        or len(lines) < 4
        or not all(re.fullmatch(r"\s*\d+\s+\d+(\s+[01]){4}\s*", it) for it in lines)
    ):
        return False
    places = [tuple(line.text.split()[:2]) for line in source.plain_lines if line.text.strip()]
    is_listed = places[0] == ("0", "0") and len(set(places)) == len(places)
    # With only two rooms a side, the outer wall must show too.
    return is_listed and (len(places) > 4 or _is_walled(lines))


def _is_walled(lines: list[str]) -> bool:
    rooms = [line.split() for line in lines]
    return all(room[2 if room[1] == "1" else 4] == room[3 if room[0] == "1" else 5] == "1" for room in rooms)


def _read(source: Source) -> Reading:
    lines = [line for line in source.plain_lines if line.text.strip()]
    sides = listed_rooms(lines, 0, "x y N E S W, such as 0 0 0 1 1 1", source.options).swapaxes(0, 1)[::-1]
    return reading_of_rooms(walls_of_rooms(sides, lambda row, col: (col, len(sides) - 1 - row)))


FORMAT = Format("mms", "an mms table", _fits, _read, (ENCODING,))
