"""Finds a grid by its shape alone, whatever its symbols are."""

import re
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ..._support.types import Cell
from ..options import COSTS, Options
from .fields import Codebook, offset_of_field
from .header import Header, as_header
from .lines import Line
from .several import NUMBERED_TITLE
from .symbols import Symbols
from .vocabulary import as_number

_NUMBERS = r"[\s(\[]*\d{1,9}(?:[\s,;x()\[\]]+\d{1,9}){0,5}[\s,;)\]]*"
_LONGEST_WORD = 8  # such as "obstacle"; a line of longer ones is prose


class AnyGrid(NamedTuple):
    symbols: Symbols
    header: Header | None
    pairs: list[Cell]  # bare numbers above or below it, which may be its ends


def find_any_grid(lines: list[Line], options: Options) -> AnyGrid | None:
    """The longest run of rows of one width. None if the lines around it could be rows too, or contradict it."""
    if options[COSTS]:
        return None
    runs = [run for split in (_fields, _characters) if (run := _longest_run(lines, split))]
    if not runs:
        return None
    rows, cells = max(runs, key=lambda run: len(run[0]))
    options.require_size(len(rows), len(cells[0]))
    symbols, numbered = _symbols(rows, cells), []
    for line in lines:
        if rows[0].number <= line.number <= rows[-1].number or not line.text.strip(" ,;"):
            continue
        if re.fullmatch(_NUMBERS, line.text):
            numbered.append(line)
        elif _may_be_a_row(line, symbols):
            return None
    return _with_numbers(symbols, numbered, rows[0].number)


def _fields(line: Line) -> list[str]:
    text = line.text.strip(" \t,;")
    if re.search("[,;]", text):
        fields = [field.strip(" \t\"'") for field in re.split("[,;]", text)]
    else:
        fields = re.split(r"\t| +", text)
    return fields if len(fields) > 1 and all(0 < len(field) <= _LONGEST_WORD for field in fields) else []


def _characters(line: Line) -> list[str]:
    return list(line.text if line.is_row else line.text.rstrip())


def _longest_run(lines: list[Line], split: Callable[[Line], list[str]]) -> tuple[list[Line], list[list[str]]] | None:
    split_lines = [(line, [] if re.fullmatch(NUMBERED_TITLE, line.text) else split(line)) for line in lines]
    runs = [list(run) for width, run in groupby(split_lines, lambda each: len(each[1])) if width > 1]
    best = max(runs, key=lambda run: len(run) * len(run[0][1]), default=[])
    if (
        len(best) > 2
        and not best[0][0].is_row
        and (header := as_header(best[0][0]))
        and header.fits((len(best) - 1, len(best[0][1])))
    ):
        best = best[1:]
    # Spaces that are floor would leave fields of uneven places.
    is_even = (
        split is _characters
        or not any("  " in line.text.strip() for line, _ in best)
        or (len({len(line.text) for line, _ in best}) == 1 and all(as_number(cell) is not None for cell in best[0][1]))
    )
    return ([line for line, _ in best], [cells for _, cells in best]) if len(best) > 1 and is_even else None


def _symbols(rows: list[Line], cells: list[list[str]]) -> Symbols:
    book = Codebook()
    codes = np.array([book.encode(row) for row in cells])
    names = [f"{value:g}" if (value := as_number(name)) is not None else name for name in book.names]
    codes = book.encode(names)[codes]  # so that 1 and 1.0 are one symbol

    def place(row: int, col: int) -> str:
        is_packed = len(cells[row]) >= len(rows[row].text.rstrip())
        return rows[row].place(col if is_packed else offset_of_field(rows[row].text, col))

    return Symbols(codes, book.names.__getitem__, place)


def _may_be_a_row(line: Line, symbols: Symbols) -> bool:
    text = re.sub(r"[\s,;]", "", line.text)
    cells = sum(text.count(name) for name in symbols.counts if name.strip())
    return line.is_row or 2 * cells > len(text) or cells >= max(symbols.codes.shape[1], 4)


def _with_numbers(symbols: Symbols, lines: list[Line], first_row: int) -> AnyGrid | None:
    """The size may come first. Any other numbers must be one or two pairs."""
    shape = symbols.codes.shape[0], symbols.codes.shape[1]
    groups = [[int(number) for number in re.findall(r"\d+", line.text)] for line in lines]
    if any(len(group) == 1 and len(line.text.strip()) > 4 for group, line in zip(groups, lines, strict=True)):
        return None
    numbers = [number for group in groups for number in group]
    if lines and lines[0].number < first_row:
        if len(lines) == 1 and (header := as_header(lines[0])) and header.fits(shape):
            return AnyGrid(symbols, header, [])
        if sorted(numbers[:2]) == sorted(shape):
            numbers = numbers[2:]
        elif groups[0] == [shape[0]]:
            numbers = numbers[1:]
        elif len(numbers) != 4 or len(groups) != 2:
            return None
    # A narrow grid's short or stray row is no pair of ends.
    if len(numbers) not in (0, 2, 4) or (numbers and (max(numbers) > max(shape) or max(numbers) < 2)):
        return None
    return AnyGrid(symbols, None, list(zip(numbers[::2], numbers[1::2], strict=True)))
