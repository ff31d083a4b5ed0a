"""ESRI's ASCII raster: a few keys, and then numbers."""

import re

import numpy as np

from ..._support.errors import MazeError
from ..._support.wording import quoted
from ..format import Format
from ..options import ENCODING, SYMBOL_OPTIONS, UNKNOWN
from ..reading import Reading
from ..source import Source
from .gdal import read_raster

_MOST_KEYS = 8
_KEY = r"(?im)^\s*(n(?:cols|rows)|[xy]llc(?:orner|enter)|cellsize|d[xy]|nodata_value)[ \t]+(\S+)"


def _fits(source: Source) -> bool:
    opening = source.opening(_MOST_KEYS)
    return re.match(_KEY, opening) is not None and len(re.findall(_KEY, opening)) > 2


def _read(source: Source) -> Reading:
    lines = [line for line in source.raw_lines if line.strip()]
    keys = {found[1].lower(): found[2] for line in lines[:_MOST_KEYS] if (found := re.match(_KEY, line))}
    if not all(re.fullmatch("[0-9]{1,18}", keys.get(name, "")) for name in ("nrows", "ncols")):
        raise MazeError("An ESRI raster begins with ncols and nrows, each with a whole number. Save it again.")
    source.options.require_size(rows := int(keys["nrows"]), cols := int(keys["ncols"]))
    header = "".join(f"{name} {value}\n" for name, value in keys.items())
    body = "\n".join(lines[len(keys) :]).encode()
    # GDAL would read a word as 0, and pass over values that are too many.
    if word := re.search(rb"[^\s\d.,e+-]\S*", re.sub(rb"nan|inf(inity)?|null", b"", body.lower())):
        raise MazeError(f"A cell holds {quoted(word[0].decode(errors='replace'))}, which is no number. Correct it.")
    is_filled = np.frombuffer(b" " + body, np.uint8) > ord(" ")
    if (count := np.count_nonzero(is_filled[1:] > is_filled[:-1])) != rows * cols:
        raise MazeError(f"The header says {rows}x{cols} cells, but {count:,} values follow. Correct one of the two.")
    return read_raster(source, header.encode() + body + b"\n", "AAIGrid", DATATYPE="Float64")


FORMAT = Format("esri", "an ESRI raster", _fits, _read, (*SYMBOL_OPTIONS, UNKNOWN, ENCODING), names_itself=True)
