"""Number grids: 0 is open and 1 is a wall."""

from collections import Counter
from functools import partial
from typing import BinaryIO

import numpy as np

from .._model.ends import NO_HINTS
from .._model.maze import Maze
from .._model.world import GRIDS
from .._support.messages import Text, cure
from .._support.wording import count_text
from .format import Format, Writer
from .losses import costs_need_option, lost_ends
from .options import COSTS, ENCODING, MAX_CELLS, SYMBOL_OPTIONS, WALL, Options
from .reading import ONE_MAY_BE_OPEN, Reading
from .source import Source
from .text.body import Body
from .text.fields import Codebook, offset_of_field
from .text.header import Header, as_header
from .text.labels import without_labels
from .text.legend import build, matching, named_legend, refuse_unexplained
from .text.lines import Line
from .text.number_rows import Row, find_rows
from .text.symbols import Symbols
from .text.vocabulary import as_number
from .text.writing import end_letters, write_cells, write_layers


def _read(source: Source) -> Reading:
    options, book = source.options, Codebook()
    body, rows = find_rows(source.lines, book, options)
    doubts: list[Text] = []
    if labelled := without_labels(body, rows, book, options, doubts):
        (body, rows), header = labelled, None
    else:
        header, body, rows = _take_header(body, rows, book, options)
    symbols = _as_symbols(rows, header, book, options)
    if header is None:
        body.require_one_maze()
    sizes = [as_number(book.names[code]) or 0 for code in rows[0].codes[:4].tolist()]
    if (
        sizes[2:] == [3]
        and sizes[0] > 1
        and sizes[0] * sizes[1] == len(rows) - 1
        and not (header or rows[0].line.is_row)
    ):
        doubts.append(cure("The first row may be a size. If layers follow it, give {grid}.", grid="cube"))
    del rows
    reading = interpret(symbols, options)
    reading = reading._replace(doubts=[*doubts, *reading.doubts])
    return header.with_ends(reading) if header else reading


def interpret(symbols: Symbols, options: Options) -> Reading:
    """Gives the values their meaning."""
    legend = named_legend(symbols, options)
    if not options[WALL]:
        values = {name: as_number(name) for name in symbols.counts.keys() - legend.explained}
        strays = {name for name, value in values.items() if value is None or not (options[COSTS] or value in (0, 1))}
        refuse_unexplained(symbols, strays, "not a cost" if options[COSTS] else "not 0 (open) or 1 (wall)")
        legend.walls.update(name for name, value in values.items() if value == 1 and not options[COSTS])
    return build(symbols, legend, options)._replace(hints=NO_HINTS if options[COSTS] else ONE_MAY_BE_OPEN)


def _take_header(
    body: Body, rows: list[Row], book: Codebook, options: Options
) -> tuple[Header | None, Body, list[Row]]:
    if len(rows) == 1:
        return _take_header_from_row(body, rows[0], book, options)
    first, rest = rows[0], rows[1:]
    header = None if first.line.is_row else as_header(first.line)
    if header is None:
        return None, body, rows
    width = Counter(len(row.codes) for row in rest).most_common(1)[0][0]
    margin = _empty_columns(rest, book)
    if header.fits((len(rest), width - margin)):
        return header, body.without_first_row(), rest
    if len(rest) == 1 and width == header.shape[0] * header.shape[1] and header.shape[0] > 1:
        return header, body.without_first_row(), _folded(rest[0], header)
    if header.shape[0] * header.shape[1] > options[MAX_CELLS] and len(header.numbers) > 1 and not options[COSTS]:
        raise header.mismatch(f"{len(rest)}x{width - margin}", options)
    if "" in book and len(header.numbers) == 1:
        return None, body, rows  # a row of a sheet, cut short by empty cells
    if len(first.codes) == width or (len(header.numbers) == 1 and not first.line.text.strip().strip("01")):
        return None, body, rows
    if any(len(row.codes) != width for row in rest):
        if len(rest) in header.shape and any(len(row.codes) in header.shape for row in rest):
            return header, body.without_first_row(), rest
        body.without_first_row().require_one_maze()
        grid, extra = rest[: header.shape[0]], rest[header.shape[0] :]
        if extra and all(len(row.codes) == header.shape[1] for row in grid):
            raise extra[0].line.error(
                f"These numbers follow the header's {header.shape[0]} rows. Remove them, "
                + cure("and give any ends with {start} and {goal}.")
            )
        _require_width(rest, width)
    raise header.mismatch(f"{len(rest)}x{width - margin}", options)


def _take_header_from_row(
    body: Body, row: Row, book: Codebook, options: Options
) -> tuple[Header | None, Body, list[Row]]:
    """A whole maze on one line."""
    names = [book.names[code] for code in row.codes[:6].tolist()]
    could_be_data = not names or row.line.is_row or any(matching(symbol, names[:1]) for symbol in options.named)
    if could_be_data or options[COSTS] or (names[0] in ("0", "1") and " " not in row.line.text.strip()):
        return None, body, [row]
    headers = [as_header(Line(row.line.number, " ".join(names[:count]))) for count in (2, 6, 1)]
    for header in filter(None, headers):
        if header.shape[0] * header.shape[1] == len(row.codes) - len(header.numbers) > 0 and header.shape != (1, 1):
            return header, body, _folded(row.without_first(len(header.numbers)), header)
    if headers[0] and min(headers[0].numbers) > 1:
        raise headers[0].mismatch(count_text(len(row.codes) - 2, "value"), options)
    return None, body, [row]


def _folded(row: Row, header: Header) -> list[Row]:
    cols = header.shape[1]
    return [Row(row.line, row.codes[at : at + cols], row.skipped + at) for at in range(0, len(row.codes), cols)]


def _empty_columns(rows: list[Row], book: Codebook) -> int:
    """On the left, as when a spreadsheet's grid does not begin in column A."""
    if "" not in book:
        return 0
    return min(int(np.argmax(np.append(row.codes != book[""], True))) for row in rows)


def _require_width(rows: list[Row], width: int) -> None:
    for row in rows:
        if len(row.codes) != width or width == 0:
            raise row.line.error(
                f"This row has {count_text(len(row.codes), 'value')}, but the others have {width:,}. "
                "Make every row equally long."
            )


def _as_symbols(rows: list[Row], header: Header | None, book: Codebook, options: Options) -> Symbols:
    if margin := _empty_columns(rows, book):
        rows = [row.without_first(margin) for row in rows]
    widths = Counter(len(row.codes) for row in rows)
    width = widths.most_common(1)[0][0]
    if header:
        width = header.shape[len(rows) == header.shape[0]]
    elif "" in book and len(widths) > 1:
        raise rows[0].line.error(
            cure("The grid has empty cells. Fill them with 0, or name the wall's value with {wall}.")
        )
    _require_width(rows, width)
    options.require_size(len(rows), width)
    places = [(row.line, row.skipped) for row in rows]

    def place(row: int, col: int) -> str:
        line, skipped = places[row]
        return line.place(offset_of_field(line.text, skipped + col))

    return Symbols(np.concatenate([row.codes for row in rows]).reshape(-1, width), book.names.__getitem__, place)


def _write(maze: Maze, stream: BinaryIO, *, separator: str, with_size: bool) -> list[Text]:
    """Ends go in the header where they can, so that the grid stays all numbers; else they are letters."""
    marks = end_letters(maze)
    if marks and maze.costs is not None and any(maze.costs[cell] != 1 for cell in marks):
        marks = None  # a letter costs 1
    if len(maze.shape) == 3:
        write_layers(maze, stream, b"01", separator, marks)
        return (lost_ends(maze) if marks is None else []) + costs_need_option(maze)
    header = list(maze.shape)
    in_header = len(maze.starts) == len(maze.goals) == 1 and (with_size or marks is None)
    if in_header:
        header += [*maze.starts[0], *maze.goals[0]]
    # Without its size, the first row of so narrow a grid could be taken for one.
    if with_size or in_header or maze.shape[1] == 1 or (maze.costs is not None and maze.shape[1] in (2, 6)):
        stream.write((separator.join(map(str, header)) + "\n").encode())
    write_cells(maze, stream, b"01", separator, None if in_header else marks)
    return ([] if in_header or marks is not None else lost_ends(maze)) + costs_need_option(maze)


FORMAT = Format(
    "numbers",
    "a number grid",
    lambda _: True,
    _read,
    (*SYMBOL_OPTIONS, ENCODING),
    (
        Writer(
            "numbers", (".in", ".ini"), partial(_write, separator=" ", with_size=True), grids=GRIDS, names_grid="cube"
        ),
        Writer("csv", (".csv",), partial(_write, separator=",", with_size=False), grids=GRIDS, names_grid="cube"),
    ),
)
