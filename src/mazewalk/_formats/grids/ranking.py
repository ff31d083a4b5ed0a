"""Forms the few whole readings that a text allows, and ranks them by one measure.

A reading is a way to split lines into cells, the lines that are rows, a meaning for the numbers around them, and a
legend. None is settled before the others, so a later part can overturn an earlier one.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..._support.errors import MazeError
from ..._support.types import Mask
from ..._support.wording import shape_text
from ..options import COSTS, Options
from ..text.fields import Codebook
from ..text.lines import Line
from ..text.symbols import Symbols
from ..text.vocabulary import as_number, wallness
from . import oddness
from .bodies import bodies_in
from .drawings import drawings_in
from .header import Header, as_header, headers_in, numbers_in
from .layout import Layout
from .legends import Legend, legends_for, stray_error
from .splits import Split, splits_of
from .tables import tables_in


class Candidate(NamedTuple):
    oddness: float
    layout: Layout
    legend: Legend | None = None
    slip: MazeError | None = None

    def is_like(self, other: "Candidate") -> bool:
        """Whether both make the same maze."""
        return all(map(np.array_equal, self.walls_and_marks(), other.walls_and_marks()))

    def walls_and_marks(self) -> Iterator[Mask]:
        assert self.layout.symbols and self.legend
        return map(self.layout.symbols.where, (self.legend.walls, self.legend.marks.symbols))


def ranked(lines: list[Line], options: Options) -> list[Candidate]:
    """With the least odd first."""
    found: list[Candidate] = []
    for split in splits_of(lines, options):
        if any(it.oddness + oddness.CLEAR_LEAD <= split.least_oddness for it in found):
            break
        # A line that a simpler split takes for a row is no title, just because this split cannot read it.
        rows = _sure_rows(min(found, key=lambda it: it.oddness).layout) if found else set()
        for layout in _layouts(split, lines, options):
            remarks = {line.number for line in layout.body.before + layout.body.after if not numbers_in(line)}
            points = split.oddness + layout.body.oddness + layout.oddness + oddness.SLIP * bool(rows & remarks)
            found += _with_legends(layout._replace(oddness=points), options)
    return sorted((it for it in found if it.oddness < oddness.NO_MAZE), key=lambda it: it.oddness)


def _sure_rows(layout: Layout) -> set[int]:
    """Their line numbers. None, if the rows are so uneven that the split is wrong."""
    rows = layout.body.rows
    is_even = layout.symbols or sum(row.width == layout.shape[1] > 1 for row in rows) >= max(len(rows) - 1, 2)
    return {row.line.number for row in rows} if is_even else set()


def _layouts(split: Split, lines: list[Line], options: Options) -> Iterator[Layout]:
    book = Codebook()
    for body in bodies_in(split.rows(lines, book), options):
        for header in headers_in(body.before, body.after):
            if split.kind == "characters":
                layouts = drawings_in(body, header, split, options)
            else:
                layouts = tables_in(body, header, book, options)
            yield from (_judged(layout, options) for layout in layouts)


def _judged(layout: Layout, options: Options) -> Layout:
    """By its header, and by any lines among its rows."""
    header, points = layout.header, 0.0
    try:
        if not (header and header.fits(layout.shape)):
            layout.body.require_one_maze()
        if header:
            points, layout = _by_header(layout, header, options)
    except MazeError as slip:
        # A line of numbers that is unlike the rows is more likely to be a wrong header than a short row.
        if header:
            points = 1 if layout.slip or _is_like_a_row(header.line, layout) else -1
        layout = layout._replace(slip=slip)
    return layout._replace(oddness=layout.oddness + points)


def _is_like_a_row(line: Line, layout: Layout) -> bool:
    symbols = {cell for row in layout.body.rows[:20] for cell in row.head}
    is_as_wide = len(numbers_in(line)) == layout.shape[1] and not as_header(line)
    return is_as_wide or set(line.text) - set(" ,;\t01") <= symbols


def _by_header(layout: Layout, header: Header, options: Options) -> tuple[float, Layout]:
    shape, rest, body = layout.shape, header.rest, layout.body
    are_rows_numbers = any(
        as_number(cell) is not None for cell in body.rows[0].head if wallness(cell) or options[COSTS]
    )
    # A short row, or one too many, must not pass for a pair of ends.
    may_be_row = (
        are_rows_numbers
        and header.rest_line is not header.line
        and (max(rest, default=2) < 2 or any(len(numbers_in(line)) == shape[1] for line in body.after))
    )
    are_ends = len(rest) in (2, 4) and (header.names_ends or max(rest) <= max(shape)) and not may_be_row
    if not header.size:
        is_above = header.line in body.before
        if not are_ends or (is_above and len(rest) < 4) or (are_rows_numbers and (options[COSTS] or max(rest) < 2)):
            raise header.not_understood()
        return oddness.ENDS_WITHOUT_SIZE, layout
    points = oddness.SIZE_FITS
    if not header.fits(shape):
        if len(header.size) == 1 and header.size[0] in shape and header.size[0] > 1:
            points = oddness.ONE_SIDE_FITS
        elif layout.symbols and len(header.size) == 2 and _is_miscounted(header, layout.symbols):
            doubt = f"The header says {shape_text(header.shape)}, but the maze as drawn is {shape_text(shape)}."
            points, layout = (
                oddness.ONE_SIDE_FITS,
                layout._replace(doubts=[*layout.doubts, f"{doubt} Is a line missing?"]),
            )
        else:
            raise header.mismatch(shape_text(shape), options)
    if rest and not are_ends:
        if (are_rows_numbers and header.rest_line is not header.line) or rest == [0, 0]:
            raise header.not_understood()
        doubt = f"The numbers on line {header.rest_line.number} are more than a size, and are not read."
        return points + oddness.GUESS, layout._replace(header=header._replace(rest=[]), doubts=[*layout.doubts, doubt])
    return points, layout


def _is_miscounted(header: Header, symbols: Symbols) -> bool:
    """A drawing with an unbroken outer wall is whole, whatever was counted."""
    codes, wall = symbols.codes, symbols.codes[0, 0]
    error = min(
        sum(abs(a - b) for a, b in zip(it, codes.shape, strict=True)) for it in (header.shape, header.shape[::-1])
    )
    gaps = np.count_nonzero(codes != wall) - np.count_nonzero(codes[1:-1, 1:-1] != wall)
    return bool(error == 1 and min(codes.shape) > 3 and gaps <= 2 and wallness(symbols.name_of(int(wall))) > 0)


def _with_legends(layout: Layout, options: Options) -> Iterator[Candidate]:
    if layout.slip or (symbols := layout.symbols) is None:
        yield Candidate(layout.oddness + oddness.SLIP, layout, slip=layout.slip)
        return
    try:
        legends = list(legends_for(symbols, options))
    except MazeError as slip:
        yield Candidate(layout.oddness + oddness.SLIP, layout, slip=slip)
        return
    has_floor = (
        any(as_number(name) is not None or wallness(name) < 0 for name in symbols.counts) or len(symbols.counts) > 3
    )
    points = layout.oddness + oddness.SECOND_SPLIT * (symbols.are_fields and not has_floor)
    for legend in legends:
        if legend.strays:
            share = sum(symbols.counts[name] for name in legend.strays) / symbols.codes.size
            yield Candidate(points + oddness.SLIP + share, layout, legend, stray_error(symbols, legend, options))
        else:
            yield Candidate(points + legend.oddness, layout, legend)
