"""The fast path, for files of any size that a program wrote: equal lines, with one character a cell.

It goes from bytes to bits in bands, and decodes nothing. At the first doubt it gives up, and the general
reader, which the tests compare it with, starts again.
"""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ..._model.bitgrid import BitGrid
from ..._model.ends import NO_HINTS
from ..._model.terrain import terrain_of
from ..._support.errors import MazeError
from ..._support.memory import allocate, bands
from ..._support.types import Array, Mask, Shape
from ..options import ENCODING, SYMBOL_OPTIONS, Options
from ..reading import ONE_MAY_BE_OPEN, Reading, end_at
from ..source import Source
from ..text.lines import Line
from ..text.symbols import Symbols
from .header import PAIR, Header, as_header
from .legends import build, legends_for

_FullReader = Callable[[Source], Iterator[Reading]]


class _Row(NamedTuple):
    symbols: bytes
    sign: bytes  # tells a row from a title that is made of marks
    pattern: bytes  # its groups are the separator and the line end


_NUMBER_ROW = _Row(b"0123456789SEG", rb"(?=.*?\d)", rb"[\dSEG]((?:, ?|[ ;\t])?)[\dSEG](?:\1[\dSEG])*+\1?(\r?\n)")
# With no two symbols side by side, the spaces may be separators.
_ART_ROW = _Row(b"#. SEG", rb"(?=.*?[#.])(?=.*?\S\S)", rb"[#. SEG]++()(\r?\n)")
_MARKS = b"SEG"
_ZERO_OR_ONE, _ANY_SYMBOL = 0x01, 0xFF  # the bits in which a cell may differ from "0"
_MOST_OTHER_TEXT = 4096  # bytes of titles, and of footers
_LONGEST_INDEX = 11  # a data frame's index of one digit a label, with its corner
_ROWS_IN_A_SKETCH = 12  # enough to outweigh a few titles, as the real rows do
_FRAMED = 0.75  # the share of a side that is wall; well above the half at which the general reader sees a frame
_BAND = 1 << 18  # bytes; a band and its temporary arrays stay in the cache


class _NotPlain(Exception):
    pass


class _Grid(NamedTuple):
    """Where the rows lie in the file."""

    is_art: bool
    offset: int
    model: bytes  # the first row, with its line end
    pitch: int  # bytes from one cell to the next
    ending: bytes
    shape: Shape

    @property
    def cells(self) -> slice:
        return slice(0, self.pitch * self.shape[1], self.pitch)

    @property
    def end(self) -> int:
        return self.offset + self.shape[0] * len(self.model)

    def row_of_zeros(self) -> bytes:
        row = bytearray(self.model)
        row[self.cells] = b"0" * self.shape[1]
        return bytes(row)


def read_quickly(source: Source, read_in_full: _FullReader) -> Reading | None:
    """None if the file is not plain."""
    if source.encoding not in (None, "utf-8") or not source.options.has_only(*SYMBOL_OPTIONS, ENCODING):
        return None
    try:
        titles, header, grid = _find_grid(source)
        _require_only_remarks(source, titles, grid, read_in_full)
    except (_NotPlain, MazeError):
        return None
    source.options.require_size(*grid.shape)
    try:
        reading = _walls_and_marks(source, grid) if source.options.has_only(ENCODING) else _by_options(source, grid)
        return header.with_ends(reading) if header else reading
    except (_NotPlain, MazeError):  # the general reader can say where the fault is
        return None


def _find_grid(source: Source) -> tuple[bytes, Header | None, _Grid]:
    """The titles, the header and the rows."""
    first = offset = len(codecs.BOM_UTF8) if source.head.startswith(codecs.BOM_UTF8) else 0
    while offset < _MOST_OTHER_TEXT and (line := _line_at(source, offset)):
        here = _grid_at(source, offset)
        header = as_header(Line(1, line[:_MOST_OTHER_TEXT].decode("latin-1").strip()))
        below = _grid_at(source, offset + len(line)) if header else None
        if header and below and header.fits(below.shape):
            if header.shape != below.shape:
                break
            return source.read(offset)[first:], header, below
        if here and (header is None or here.shape[0] > 2):
            return source.read(offset)[first:], None, here
        if header:
            break
        offset += len(line)
    raise _NotPlain


def _line_at(source: Source, offset: int) -> bytes:
    source.stream.seek(offset)
    return source.stream.readline(source.size // 2 + _MOST_OTHER_TEXT)


def _grid_at(source: Source, offset: int) -> _Grid | None:
    """Two or more rows, as far as the last line that is laid out like the first. Those between are checked later."""
    model = _line_at(source, offset)
    row = _NUMBER_ROW if re.match(_NUMBER_ROW.sign, model) else _ART_ROW
    if not (match := re.fullmatch(row.sign + row.pattern, model)):
        return None
    as_layout = bytes.maketrans(row.symbols, b"0" * len(row.symbols))
    layout = model.translate(as_layout)
    separator, ending = match.groups()
    pitch = len(separator) + 1
    cols = (len(model.removesuffix(ending).removesuffix(separator)) - 1) // pitch + 1
    most_rows = (source.size - offset + len(ending)) // len(model)
    for rows in range(most_rows, max(most_rows - _MOST_OTHER_TEXT // len(model) - 2, 1), -1):
        source.stream.seek(offset + (rows - 1) * len(model))
        last = source.stream.read(len(model))
        last += ending * (len(last) < len(model))  # the file's last line may lack its end
        if last.translate(as_layout) == layout and re.match(row.sign, last):
            return _Grid(row is _ART_ROW, offset, model, pitch, ending, (rows, cols))
    return None


def _require_only_remarks(source: Source, titles: bytes, grid: _Grid, read_in_full: _FullReader) -> None:
    """The general reader judges any text around the rows, in a sketch of the file that has only a few of them."""
    source.stream.seek(grid.end)
    footers = source.stream.read()
    if not titles and not footers.strip(b"\r\n"):
        return
    named = [symbol.encode("utf-8", "replace") for symbol in source.options.named if not symbol.isdigit()]
    if grid.is_art or any(symbol in titles + footers for symbol in named):
        raise _NotPlain
    if re.search(PAIR.encode() + rb"|(?i:row)\W{1,4}\d", titles + footers):  # perhaps an end, beyond the sketch
        raise _NotPlain
    rows = min(grid.shape[0], _ROWS_IN_A_SKETCH, 3 + len((titles + footers).split()) // 2)
    text = io.BytesIO(titles + grid.row_of_zeros() * rows + footers)
    sketch, *others = read_in_full(Source(text, Options({}), source.path, source.encoding))
    if others or sketch.doubts or sketch.doubts_about_ends or sketch.assumptions:
        raise _NotPlain
    if sketch.terrain.shape != (rows, grid.shape[1]) or sketch.hints != ONE_MAY_BE_OPEN:
        raise _NotPlain


def _blocks(source: Source, grid: _Grid) -> Iterator[tuple[slice, Array]]:
    """Bands of whole lines, as bytes."""
    source.stream.seek(grid.offset)
    for band in bands((grid.shape[0], len(grid.model)), _BAND):
        size = (band.stop - band.start) * len(grid.model)
        data = source.stream.read(size)
        data += grid.ending * (len(data) < size)
        yield band, np.frombuffer(data, np.uint8).reshape(-1, len(grid.model))


def _cells(block: Array, grid: _Grid) -> Array:
    # NumPy narrows pairs of bytes far faster than it skips every second one.
    return block[:, : 2 * grid.shape[1]].view("<u2").astype(np.uint8) if grid.pitch == 2 else block[:, grid.cells]


def _matcher(grid: _Grid, free_bits: int) -> Callable[[Array], bool]:
    """Tests whether every line is a row of 0s like the first, but for the free bits of each cell's byte."""
    free = np.zeros(len(grid.model), np.uint8)
    free[grid.cells] = free_bits
    expected = np.frombuffer(grid.row_of_zeros(), np.uint8) | free
    first = np.argmax(free != _ANY_SYMBOL)
    return lambda block: not ((block[:, first:] | free[first:]) != expected[first:]).any()


def _walls_and_marks(source: Source, grid: _Grid) -> Reading:
    is_art = grid.is_art
    is_binary, is_aligned = _matcher(grid, _ZERO_OR_ONE), _matcher(grid, _ANY_SYMBOL)
    marks: dict[int, list[Array]] = {letter: [] for letter in _MARKS}

    def walls_in(band: slice, block: Array) -> Mask:
        cells = _cells(block, grid)
        walls: Mask = cells == ord("#" if is_art else "1")
        if not is_art and is_binary(block):
            return walls
        if not is_aligned(block):
            raise _NotPlain
        known = walls | (cells == ord("." if is_art else "0"))
        if is_art and not known.all() and (spaces := cells == ord(" ")).any():
            _require_framed(walls, spaces)
            known |= spaces
        if not known.all():
            rows, cols = np.divmod(np.flatnonzero(~known), grid.shape[1])
            letters = cells[rows, cols]
            if not set(np.unique(letters).tolist()) <= marks.keys():
                raise _NotPlain
            for letter, found in marks.items():
                found.append(np.column_stack([rows + band.start, cols])[letters == letter])
        return walls

    open_cells = BitGrid.from_bands(grid.shape, (walls_in(*each) for each in _blocks(source, grid)))
    ends = {
        chr(letter): end_at(np.concatenate(found) if found else None, grid.shape, f"marked '{chr(letter)}'")
        for letter, found in marks.items()
    }
    if ends["E"].cells and ends["G"].cells:
        raise _NotPlain
    goal = ends["G"] if ends["G"].cells else ends["E"]
    return Reading(terrain_of(open_cells), ends["S"], goal, hints=NO_HINTS if is_art else ONE_MAY_BE_OPEN)


def _require_framed(walls: Mask, spaces: Mask) -> None:
    """Spaces outside a frame may be padding, and one at a row's end may be a slip. Walls in pairs may be one cell."""
    is_paired = np.array_equal(walls[:_ROWS_IN_A_SKETCH, ::2], walls[:_ROWS_IN_A_SKETCH, 1::2])
    if walls[:, [0, -1]].mean(axis=0).min() < _FRAMED or spaces[:, -1].any() or is_paired:
        raise _NotPlain


def _by_options(source: Source, grid: _Grid) -> Reading:
    if grid.is_art or min(grid.shape) <= _LONGEST_INDEX:
        raise _NotPlain
    codes = allocate(grid.shape, np.uint8, "A grid")
    is_aligned = _matcher(grid, _ANY_SYMBOL)
    for band, block in _blocks(source, grid):
        if not is_aligned(block):
            raise _NotPlain
        codes[band] = _cells(block, grid)
    symbols = Symbols(codes, chr, lambda row, col: "")
    if not all(name.isascii() and (name.isdigit() or ord(name) in _MARKS) for name in symbols.counts):
        raise _NotPlain
    legend, *others = legends_for(symbols, source.options)
    if legend.strays or others:
        raise _NotPlain
    return build(symbols, legend, source.options)
