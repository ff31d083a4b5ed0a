"""Character art: one character a cell."""

import re

from ..._support.wording import shape_text
from ..._values.maze import Maze
from ..options import Options
from ..source import Source
from .art_grid import as_symbols
from .art_rows import row_test, without_delimiters
from .body import Body, find_body
from .header import Header, as_header
from .legend import Legend, build, named_legend, refuse_unexplained
from .lines import plain
from .symbols import Symbols
from .vocabulary import DIGITS, FLOORS, WALLS


def read(source: Source) -> Maze:
    options = source.options
    lines = without_delimiters(source.lines)
    wall_symbols = "".join(map(plain, options.wall)) or WALLS
    body = find_body(lines, row_test(lines, options))
    if options.costs and len(body.rows) > 1 and " " in body.rows[0].text.strip() and as_header(body.rows[0]):
        body = body.without_first_row()
    header = _header(body)
    symbols = as_symbols(body, header, wall_symbols, options)
    if header and not header.fits(symbols.codes.shape):
        raise header.mismatch(shape_text(symbols.codes.shape), options)
    maze = build(symbols, _legend(symbols, options), options)
    return header.give_ends(maze) if header else maze


def _header(body: Body) -> Header | None:
    numbers = [line for line in (*body.before, *body.after) if re.fullmatch(r"[\s,;]*\d[\d\s,;x]*", line.text)]
    header = as_header(numbers[0]) if numbers and numbers[0] in body.before else None
    for line in numbers[header is not None :]:
        raise line.error(
            "This line of numbers is not the maze's size, and is not understood. Remove it and give --start and "
            "--goal; or, if it is a row, use --costs."
        )
    return header


def _legend(symbols: Symbols, options: Options) -> Legend:
    counts, floors = symbols.counts, set(FLOORS + (DIGITS if options.costs else ""))
    usual_walls = {name for name in counts if name in WALLS} - set(map(plain, options.named))
    commonest = set() if options.wall else set(sorted(usual_walls, key=lambda name: (-counts[name], name))[:1])
    if "P" in counts and (commonest == {"%"} or options.wall == ("%",)):
        floors |= set("oG" + DIGITS)
        dots = "." if "." in counts else None
        options = options._replace(start_mark=options.start_mark or "P", goal_mark=options.goal_mark or dots)
        legend = named_legend(symbols, options)
        legend = legend if options.goal_mark else legend._replace(goals=set())
    else:
        legend = named_legend(symbols, options)
    legend.walls.update(commonest)
    if not options.wall:
        refuse_unexplained(symbols, counts.keys() - legend.explained - floors, "not this file's wall, floor or mark")
    return legend
