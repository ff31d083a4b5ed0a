"""A shortcut for large files that a program wrote: equal lines of 0 and 1, or of plain art.

They stream from bytes to bits without being decoded. At the first doubt this gives up, and the
general readers, which the tests hold it to, start again.
"""

import re
from collections.abc import Callable, Iterator

import numpy as np

from ..._support.memory import bands
from ..._support.types import Array, Cell, Mask
from ..._values.bitgrid import BitGrid
from ..._values.maze import Maze, assemble
from ..._values.origin import Origin
from ..source import Source
from .header import as_header
from .lines import Line

_WORTHWHILE = 1 << 16
_NARROWEST = 16  # a narrower first row might be a header


class _Doubt(Exception):
    pass


def read(source: Source) -> Maze | None:
    if source.size < _WORTHWHILE or not source.options.given() <= {"max_cells"}:
        return None
    source.stream.seek(0)
    first = source.stream.readline(source.size // 4)
    header = as_header(Line(1, first.decode("latin-1").strip())) if re.fullmatch(rb"[\d ,]{1,99}\r?\n", first) else None
    body_at = len(first) if header else 0
    model = source.stream.readline(source.size // 4) if header else first
    if digits := re.fullmatch(rb"[01]((?:, ?|[ ;\t])?)[01](?:\1[01])*+\1?\r?\n", model):
        pitch = len(digits[1]) + 1
        cols = (len(model.rstrip(b" ,;\t\r\n")) - 1) // pitch + 1
    elif re.fullmatch(rb"[#.SEG ]+\r?\n", model) and re.search(rb"\S\S", model):
        cols = len(model.rstrip(b"\r\n"))
    else:
        return None
    source.stream.seek(-len(model), 2)
    tail = source.stream.read()
    ending = len(model) - len(model.rstrip(b"\r\n"))
    rows, rest = divmod(source.size - body_at - len(tail) + len(tail.rstrip(b"\r\n")) + ending, len(model))
    if rest or cols < _NARROWEST or (header and header.shape != (rows, cols)):
        return None
    source.options.require_size(rows, cols)

    def blocks() -> Iterator[tuple[int, Array]]:
        source.stream.seek(body_at)
        for band in bands((rows, len(model)), 1 << 18):
            size = (band.stop - band.start) * len(model)
            data = source.stream.read(size)
            data += model[len(model) - (size - len(data)) :]  # the last line may lack its end
            yield band.start, np.frombuffer(data, np.uint8).reshape(-1, len(model))

    marks: dict[str, list[Cell]] = {"S": [], "E": [], "G": []}
    walls_in = _digit_walls(model, pitch, cols) if digits else _art_walls(model, cols, marks)
    try:
        grid = BitGrid.from_bands((rows, cols), (walls_in(top, block) for top, block in blocks()))
    except _Doubt:
        return None
    if marks["E"] and marks["G"]:
        return None
    goal = "G" if marks["G"] else "E"
    origin = Origin(format="numbers" if digits else "art", why_start="marked 'S'", why_goal=f"marked '{goal}'")
    maze = assemble(grid, marks["S"], marks[goal], None, origin)
    return header.give_ends(maze) if header else maze


def _digit_walls(model: bytes, pitch: int, cols: int) -> Callable[[int, Array], Mask]:
    low_bits = np.zeros(len(model), np.uint8)
    low_bits[: pitch * cols : pitch] = 1
    expected = np.frombuffer(model, np.uint8) | low_bits

    def walls_in(_: int, block: Array) -> Mask:
        if ((block | low_bits) != expected).any():
            raise _Doubt
        # NumPy narrows pairs of bytes far faster than it skips every second one.
        pairs = block[:, : 2 * cols].view("<u2").astype(np.uint8) if pitch == 2 else block[:, : pitch * cols : pitch]
        walls: Mask = pairs == ord("1")
        return walls

    return walls_in


def _art_walls(model: bytes, cols: int, marks: dict[str, list[Cell]]) -> Callable[[int, Array], Mask]:
    ending = np.frombuffer(model[cols:], np.uint8)

    def walls_in(top: int, block: Array) -> Mask:
        cells = block[:, :cols]
        walls: Mask = cells == ord("#")
        spaces = cells == ord(" ")
        # Spaces outside a frame may be padding.
        if (block[:, cols:] != ending).any() or (spaces.any() and walls[:, [0, -1]].mean() < 0.75):
            raise _Doubt
        for at in np.flatnonzero(~(walls | spaces | (cells == ord(".")))).tolist():
            row, col = divmod(at, cols)
            if chr(cells[row, col]) not in marks:
                raise _Doubt
            marks[chr(cells[row, col])].append((top + row, col))
        return walls

    return walls_in
