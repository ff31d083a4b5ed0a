"""A roof, and then a line for each row of rooms, with underscores for south walls and bars for east walls."""

import re

import numpy as np

from ..._support.errors import MazeError
from ..._support.types import Array, Cells
from ..format import Format
from ..options import ENCODING
from ..reading import Reading
from ..source import Source
from ..text.lines import Line, sample
from ..text.symbols import Symbols
from .sides import reading_of_rooms

_ROOF, _ROW = r"[ .,]*_[_ .,]*", r"[|_ .,SEG]+"
_WIDEST_ROOM = 5  # characters, with one wall
_FLOOR, _BAR, _SPACE = b"_| "


def _drawing(lines: list[Line]) -> list[Line]:
    """From the roof to the last row."""
    roofs = (at for at, line in enumerate(lines[:-1]) if re.fullmatch(_ROOF, line.text) and "|" in lines[at + 1].text)
    if (first := next(roofs, None)) is None:
        return []
    rest = range(first + 1, len(lines))
    last = next((at for at in rest if not lines[at].text.strip() or not re.fullmatch(_ROW, lines[at].text)), len(lines))
    if more := next((line for line in lines[last:] if "|" in line.text and "_" in line.text), None):
        raise more.error(
            "This line has symbols other than bars and underscores, or lies apart from the maze. Correct it."
        )
    return lines[first:last]


def _fits(source: Source) -> bool:
    texts = sample(source.plain_lines)
    rows = sum("|" in text and re.fullmatch(_ROW, text) is not None for text in texts)
    return not source.options.named and 3 * rows >= len(texts) > 1 and len(_drawing(source.plain_lines)) > 1


def _read(source: Source) -> Reading:
    if len(lines := _drawing(source.plain_lines)) < 2:
        raise MazeError("There is no roof of underscores with rows of bars below it. Leave out the format.")
    left = min(len(line.text) - len(line.text.lstrip()) for line in lines[1:])
    lines = [line.cut(left) for line in lines]
    width = max(len(line.text.rstrip()) for line in lines)
    codes = Symbols.of_characters(lines, width + 1, source.options).codes
    pitch = _pitch(codes, lines)
    cols = (width - 1 + pitch - 1) // pitch
    codes = np.pad(codes, ((0, 0), (0, pitch)), constant_values=_SPACE)[:, : cols * pitch + 1]
    inner = codes[:, 1:].reshape(len(codes), cols, pitch)[..., :-1]
    walls = np.ones((2 * len(codes) - 1, 2 * cols + 1), bool)
    walls[1::2, 1::2] = False
    walls[1::2, ::2] = codes[1:, ::pitch] == _BAR
    walls[::2, 1::2] = (inner == _FLOOR).any(axis=2)

    def rooms_with(letters: bytes) -> Cells:
        rooms = np.argwhere(np.isin(inner[1:], list(letters)).any(axis=2))
        return tuple((2 * row + 1, 2 * col + 1) for row, col in rooms.tolist())

    starts, goals = rooms_with(b"S"), rooms_with(b"EG")
    hidden = pitch == 2 and any(row < len(walls) - 2 for row, _ in starts + goals)
    doubts = ["A letter stands where its room's south wall would be drawn. That side is read as open."] * hidden
    return reading_of_rooms(walls, starts, goals)._replace(doubts=doubts)


def _pitch(codes: Array, lines: list[Line]) -> int:
    """Characters from one wall to the next: the most at which every south wall is whole or missing."""
    common = int(np.gcd.reduce(np.flatnonzero((codes == _BAR).any(axis=0)), initial=0))
    for pitch in range(_WIDEST_ROOM, 2, -1):
        if common % pitch == 0 and (cols := (codes.shape[1] - 1) // pitch) > (pitch % 2 == 0):
            inner = codes[:, 1 : cols * pitch + 1].reshape(len(codes), cols, pitch)[..., :-1]
            if not ((inner == _FLOOR).any(axis=2) & (inner == _SPACE).any(axis=2)).any():
                return pitch
    if common % 2 or codes.shape[1] < 3:
        row, col = np.argwhere((codes == _BAR) & (np.arange(codes.shape[1]) % 2 == 1) | (codes.shape[1] < 3))[
            0
        ].tolist()
        raise lines[row].error("This bar does not line up with the others. Move it.", col)
    return 2


FORMAT = Format("underscores", "a drawing in underscores", _fits, _read, (ENCODING,))
