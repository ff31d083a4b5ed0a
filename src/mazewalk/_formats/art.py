"""Character art: one character a cell."""

import re
from typing import BinaryIO

from .._model.maze import Maze
from .._model.world import GRIDS
from .._support.messages import Text, cure
from .._support.wording import shape_text
from .format import Format, Writer
from .losses import lost_costs, lost_ends
from .options import COSTS, ENCODING, GOAL_MARK, START_MARK, SYMBOL_OPTIONS, WALL, Options
from .reading import Reading
from .source import Source
from .text.art_grid import as_symbols
from .text.art_rows import row_test, without_delimiters
from .text.body import Body, find_body
from .text.header import Header, as_header
from .text.legend import Legend, build, named_legend, refuse_unexplained
from .text.lines import Line, plain, sample
from .text.row_kinds import row_kind
from .text.symbols import Symbols
from .text.vocabulary import DIGITS, FLOORS, MARKS, WALLS
from .text.writing import end_letters, write_cells, write_layers


def _fits(source: Source) -> bool:
    named = {symbol for symbol in source.options.named if not symbol[-1].isdigit()}
    texts = [text.strip() for text in sample(source.lines)]
    # In a sheet that holds only walls and marks, the empty cells are the floor.
    cells = [set(re.split("[,;]", text)) for text in texts if re.fullmatch(r"[^,;]?([,;][^,;]?)+", text)]
    if source.options[WALL] and cells and {""} <= set().union(*cells) <= {"", *source.options.named, *MARKS}:
        return True
    kinds = [row_kind(text, named) for text in texts]
    if "numbers" not in kinds or ("mixed" in kinds and source.options[COSTS]):
        return True
    first = kinds.index("numbers")
    if kinds.count("numbers") == 1 and as_header(Line(0, texts[first])):
        return not {"art", "mixed", "rule"}.isdisjoint(kinds[first + 1 :])
    return kinds.count("numbers") <= kinds.count("art") + kinds.count("mixed")


def _read(source: Source) -> Reading:
    options = source.options
    lines = without_delimiters(source.lines)
    wall_symbols = "".join(map(plain, options[WALL])) or WALLS
    body = find_body(lines, row_test(lines, options))
    if options[COSTS] and len(body.rows) > 1 and " " in body.rows[0].text.strip() and as_header(body.rows[0]):
        body = body.without_first_row()
    header = _header(body)
    doubts: list[Text] = []
    symbols = as_symbols(body, header, wall_symbols, options, doubts)
    if header and not header.fits(symbols.codes.shape):
        raise header.mismatch(shape_text(symbols.codes.shape), options)
    reading = build(symbols, _legend(symbols, options), options)
    reading = reading._replace(doubts=[*doubts, *reading.doubts])
    return header.with_ends(reading) if header else reading


def _header(body: Body) -> Header | None:
    numbers = [line for line in (*body.before, *body.after) if re.fullmatch(r"[\s,;]*\d[\d\s,;x]*", line.text)]
    header = as_header(numbers[0]) if numbers and numbers[0] in body.before else None
    for line in numbers[header is not None :]:
        raise line.error(
            "This line of numbers is not the maze's size, and is not understood. "
            + cure("Remove it and give {start} and {goal}; or, if it is a row, use {costs}.", costs=True)
        )
    return header


def _legend(symbols: Symbols, options: Options) -> Legend:
    counts, floors = symbols.counts, set(FLOORS + (DIGITS if options[COSTS] else ""))
    usual_walls = {name for name in counts if name in WALLS} - set(map(plain, options.named))
    commonest = set() if options[WALL] else set(sorted(usual_walls, key=lambda name: (-counts[name], name))[:1])
    if "P" in counts and (commonest == {"%"} or options[WALL] == ("%",)):
        # Pacman's own layouts.
        floors |= set("oG" + DIGITS)
        dots = "." if "." in counts else None
        options = Options({START_MARK: "P", GOAL_MARK: dots, **options.given})
        legend = named_legend(symbols, options)
        legend = legend if options[GOAL_MARK] else legend._replace(goals=set())
    else:
        legend = named_legend(symbols, options)
    legend.walls.update(commonest)
    if not options[WALL]:
        refuse_unexplained(symbols, counts.keys() - legend.explained - floors, "not this file's wall, floor or mark")
    return legend


def _write(maze: Maze, stream: BinaryIO) -> list[Text]:
    marks = end_letters(maze)
    has_layers = len(maze.shape) == 3
    in_header = marks is None and len(maze.starts) == len(maze.goals) == 1 and not has_layers
    if in_header:
        stream.write(" ".join(map(str, (*maze.shape, *maze.starts[0], *maze.goals[0]))).encode() + b"\n")
    (write_layers if has_layers else write_cells)(maze, stream, b".#", "", marks)
    return (lost_ends(maze) if marks is None and not in_header else []) + lost_costs(maze)


_WRITER = Writer("art", (".txt",), _write, grids=GRIDS, names_grid="cube")
FORMAT = Format("art", "character art", _fits, _read, (*SYMBOL_OPTIONS, ENCODING), (_WRITER,))
