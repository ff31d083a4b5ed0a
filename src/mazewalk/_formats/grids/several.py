"""Splits a text that holds several mazes."""

import re
from collections.abc import Callable
from itertools import groupby, islice

from ..._model.outline import find_gaps
from ..._support.errors import MazeError
from ..reading import Reading
from ..source import Source
from ..text.fields import split_fields
from ..text.lines import Line
from ..text.vocabulary import GOALS_OF_S, has_word
from .header import as_header, numbers_in

_NUMBERED_TITLE = r"(?i)\W{0,9}(maze|level|map|case|test)\W{0,9}\d.*"
_LONGEST_SIZE = 100  # characters
_RULE = r"\s*([-=~])\1{2,}\s*"


def one_or_several(source: Source, read: Callable[[Source], Reading]) -> list[Reading]:
    """Blocks between blank lines are mazes only if each has its own marks or frame: a blank row may be a slip."""

    def read_each(blocks: list[list[Line]]) -> list[Reading]:
        return [read(source.with_lines(block)) for block in blocks]

    sized = _sized_blocks(source.lines)
    if len(sized) > 1 and max(map(len, sized)) > 2:  # sizes of one row may fit by chance
        return read_each(sized)
    try:
        whole = read(source)
    except MazeError as refusal:
        if sized:
            return read_each(sized)
        try:
            readings = read_each(_separate_blocks(source.lines))
        except MazeError:
            raise refusal from None
        if not readings or not all(map(_stands_alone, readings)):
            raise
        return readings
    # Where spaces are floor, a blank line between two mazes reads as a row of it.
    if len(whole.start.cells) > 1 and (blocks := _separate_blocks(source.lines)) and all(map(_has_both_marks, blocks)):
        return read_each(blocks)
    return [whole]


def _stands_alone(reading: Reading) -> bool:
    gaps = find_gaps(reading.terrain.open_cells)
    return bool(reading.start.cells and reading.goal.cells) or (
        gaps is not None and len(gaps) <= 2 < min(reading.terrain.shape)
    )


def _sized_blocks(lines: list[Line]) -> list[list[Line]]:
    """Each with its size, perhaps after their count or before 0 0. None unless they make up the whole text."""
    sizes = (line for line in lines if len(line.text) < _LONGEST_SIZE and numbers_in(line))
    if len(list(islice(sizes, 2))) < 2:
        return []
    rest = [line for line in lines if line.text.strip() and not is_title(line)]
    if rest and re.fullmatch(r"\s*(0|-1)(\s+(0|-1))*\s*", rest[-1].text) and (blocks := _counted(rest[:-1], least=1)):
        return blocks
    return _counted(rest, least=2)


def _counted(lines: list[Line], least: int) -> list[list[Line]]:
    if lines and re.fullmatch(r"\s*\d{1,9}\s*", lines[0].text):
        blocks = _cut_by_sizes(lines[1:])
        if blocks and len(blocks) == int(lines[0].text):
            return blocks
    blocks = _cut_by_sizes(lines)
    return blocks if len(blocks) >= least else []


def _cut_by_sizes(lines: list[Line]) -> list[list[Line]]:
    blocks, at = [], 0
    while at < len(lines):
        if (header := as_header(lines[at])) is None:
            return []
        for rows, cols in (header.shape, header.shape[::-1]):
            body = lines[at + 1 : at + 1 + rows]
            if len(body) == rows and all(
                cols in (len(line.text.rstrip()), len(line.text), len(split_fields(line.text))) for line in body
            ):
                break
        else:
            return []
        end = at + 1 + rows
        # Its ends may follow, on one line.
        end += end < len(lines) and re.fullmatch(r"\s*\d+(\s+\d+){3}\s*", lines[end].text) is not None
        blocks.append(lines[at:end])
        at = end
    return blocks


def _separate_blocks(lines: list[Line]) -> list[list[Line]]:
    """Between blank lines or titles. None if there are fewer than two."""
    groups = groupby(lines, lambda line: line.is_row or bool(line.text.strip(" \t,;") and not is_title(line)))
    blocks = [list(block) for is_filled, block in groups if is_filled]
    return blocks if len(blocks) > 1 and min(map(len, blocks)) > 1 else []


def _has_both_marks(block: list[Line]) -> bool:
    text = "".join(line.text for line in block)
    return ("S" in text and any(goal in text for goal in GOALS_OF_S)) or ("A" in text and "B" in text)


def is_title(line: Line) -> bool:
    """A row of odd letters has few kinds of them."""
    text = line.text[:200]
    return bool(re.fullmatch(_NUMBERED_TITLE, text) or re.fullmatch(_RULE, text)) or (
        has_word(text) and len(set(filter(str.isalpha, text))) > 4
    )
