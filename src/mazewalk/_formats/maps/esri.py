"""ESRI's ASCII raster: a few keys, and then a grid of numbers in which one value stands for no data."""

import re

from ..._support.wording import quoted
from ..format import Format
from ..grids.reader import read_grid
from ..options import COSTS, ENCODING, SYMBOL_OPTIONS, WALL
from ..reading import Reading
from ..source import Source
from ..text.lines import Line

_MOST_KEYS = 8


def _fits(source: Source) -> bool:
    return re.match(r"(?is)\s*n(cols|rows)\s+\d.*\n\s*nodata_value\s", source.opening(_MOST_KEYS)) is not None


def _read(source: Source) -> Reading:
    keys = dict(re.findall(r"(?m)^\s*([a-z_]+)[ \t]+(\S+)", source.opening(_MOST_KEYS).lower()))
    no_data, options = re.sub(r"\.0*$", "", keys.get("nodata_value", "-9999")), source.options
    size = [Line(1, f"{keys['nrows']} {keys['ncols']}")] if {"nrows", "ncols"} <= keys.keys() else []
    rows = [
        line._replace(is_row=True) for line in source.plain_lines if re.match(r"(?i)\s*([-+.\d]|nan|inf)", line.text)
    ]
    wall = options[WALL][0] if options[WALL] else "inf" if options[COSTS] else "1"
    is_missing = re.compile(rf"(?<!\S){re.escape(no_data)}(\.0*)?(?!\S)", re.IGNORECASE)
    rows = [row._replace(text=is_missing.sub(lambda found: wall.rjust(len(found[0])), row.text)) for row in rows]
    reading = read_grid(source.with_lines(size + rows))
    return reading._replace(assumptions=[f"no data, {quoted(no_data)}, is a wall"])


FORMAT = Format("esri", "an ESRI raster", _fits, _read, (*SYMBOL_OPTIONS, ENCODING))
