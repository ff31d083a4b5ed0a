"""Maps of the Moving AI benchmarks."""

import re
from typing import BinaryIO

from ..._model.bitgrid import BitGrid
from ..._model.ends import A_MAP
from ..._model.maze import Maze
from ..._model.terrain import terrain_of
from ..._support.errors import MazeError
from ..._support.messages import Text, cure
from ..._support.wording import quoted
from ..format import Format, Writer
from ..grids.writing import write_cells
from ..losses import lost_costs, lost_ends
from ..options import ENCODING, WALL
from ..reading import Reading
from ..source import Source
from ..text.lines import plain_lines
from ..text.symbols import Symbols

_WATER = "W"
_OPEN, _WALLS = set(".GS"), set("@OT" + _WATER)
_MOST_HEADER_LINES = 12  # four, with room for blank lines and a title


def _fits(source: Source) -> bool:
    opening = source.opening(_MOST_HEADER_LINES).lower()
    has_keys = all(re.search(rf"(?m)^[ \t]*{key}", opening) for key in (r"(type|map)\b", r"(type octile|height\s+\d)"))
    return has_keys and ("octile" in opening or re.search(r"(?m)^[ \t]*map[ \t]*$", opening) is not None)


def _read(source: Source) -> Reading:
    lines = [line for line in plain_lines(source.raw_lines) if line.text.strip()]
    opening = [line.text.strip().lower() for line in lines[:_MOST_HEADER_LINES]]
    sizes = [re.search(rf"(?m)^{key}\s+([0-9]{{1,18}})$", "\n".join(opening)) for key in ("height", "width")]
    height, width = (int(size[1]) if size else 0 for size in sizes)
    if not height or not width or "map" not in opening:
        raise MazeError("line 1: A Moving AI map begins with the lines: type octile, height H, width W, map.")
    source.options.require_size(height, width)
    last_of_header = lines[opening.index("map")]
    rows = [line.cut(len(line.text) - len(line.text.lstrip())) for line in lines[opening.index("map") + 1 :]]
    for row in rows[:height]:
        if (length := len(row.text.rstrip())) != width:
            raise row.error(f"This row has {length:,} cells, but the header says width {width}. Correct either.")
    if len(rows) < height or any(set(row.text.rstrip()) <= _OPEN | _WALLS for row in rows[height:]):
        raise last_of_header.error(f"{len(rows):,} rows follow, but the header says height {height}. Correct either.")
    symbols = Symbols.of_characters(rows[:height], width, source.options)
    if not source.options[WALL] and (strays := symbols.counts.keys() - _OPEN - _WALLS):
        advice = cure("Correct it, or name every wall symbol with {wall}.")
        raise symbols.error(strays, lambda name: f"{quoted(name)} is not a Moving AI terrain. " + advice)
    grid = BitGrid.from_walls(symbols.where(source.options[WALL] or _WALLS))
    has_water = _WATER in symbols.counts and not source.options[WALL]
    water = BitGrid.from_walls(~symbols.where(_WATER)) if has_water else None
    return Reading(terrain_of(grid), hints=A_MAP, water=water)


def _write(maze: Maze, stream: BinaryIO) -> list[Text]:
    stream.write(f"type octile\nheight {maze.shape[0]}\nwidth {maze.shape[1]}\nmap\n".encode())
    write_cells(maze, stream, b".@", "", None)
    return lost_ends(maze) + lost_costs(maze)


FORMAT = Format(
    "movingai",
    "a Moving AI map",
    _fits,
    _read,
    (WALL, ENCODING),
    (Writer("movingai", (".map",), _write),),
    names_itself=True,
)
