"""Maps of the Moving AI benchmarks."""

import re

from ..._support.errors import MazeError
from ..._support.wording import quoted
from ..._values.bitgrid import BitGrid
from ..._values.maze import Maze, assemble
from ..._values.origin import Origin
from ..source import Source
from .lines import plain_lines
from .symbols import Symbols

_OPEN, _WALLS = set(".GS"), set("@OTW")


def read(source: Source) -> Maze:
    lines = [line for line in plain_lines(source.raw_lines) if line.text.strip()]
    opening = [line.text.strip().lower() for line in lines[:12]]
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
    if not source.options.wall and (strays := symbols.counts.keys() - _OPEN - _WALLS):
        cure = "Correct it, or name every wall symbol with --wall."
        raise symbols.error(strays, lambda name: f"{quoted(name)} is not a Moving AI terrain. {cure}")
    grid = BitGrid.from_walls(symbols.where(source.options.wall or _WALLS))
    return assemble(grid, None, None, None, Origin(has_default_ends=False))
