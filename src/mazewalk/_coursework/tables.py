"""Finds tables of the maze's shape: the maze itself, step maps and drawings, in any frame or spacing."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, compress, groupby
from typing import NamedTuple

import numpy as np

from .._support.memory import folded
from .._support.types import Mask
from .page import TAKEN, Page
from .words import WORD, Meanings, meanings

Rows = list[list[str]]

_VALUES = {"inf", "infinity", "none", "null", "nil", "nan", "true", "false", "max", "array", "dtype", "int"}
_SYMBOLS = set("SEGOXWPBFMTUDLRoxv")  # letters that drawings put side by side
_LABEL = re.compile(r".*[^\W\d_]{2}.*?[:=] ?|.*[^\W\d_a-zA-Z].*?: ?")  # of a row, or a prompt before the first row
_PUNCTUATION = re.compile(r"array\(|dtype=\w+|[\[\]{}()|│║┃,;'\"]")
_RULE = re.compile(r"(?=.*-)(?=.*\+)[-=+| ]++|(?=.*─)[\s\u2500-\u257f]++")
_CELL = re.compile(r"[(\[{] *\d+(?:[, ]+|\]\[)\d+ *[)\]}]|r\d+c\d|^\W*\d+[.:)] +\d+[-,:/;] ?\d+\W*$")
_LAYER = re.compile(r"(?i)\W*+(layer|floor|level)\W*+\d++\W*+|[-= ]*+")
_MOST_ABOVE, _MOST_BESIDE = 4, 4  # lines and columns of numbering and frame
_LEAST_FIT = 0.6  # the share of the walls that have one symbol


class Table(NamedTuple):
    line: int
    cells: tuple[str, ...]  # in row order
    label: Meanings
    promises_more: bool  # than the maze itself, by its title or its colours


def take_tables(page: Page, walls: Mask) -> Iterator[Table]:
    rows, cols = folded(walls.shape)
    flat: list[bool] = walls.ravel().tolist()
    for block in _blocks(page, walls):
        texts = [_without_label(page.lines[line]) for line in block]
        fields, at = list(map(_fields, texts)), 0
        while options := [
            (fit, first, cells)
            for first in range(at, min(at + _MOST_ABOVE, len(block) - rows) + 1)
            if not _is_a_list(fields[first : first + rows], walls)
            for cells in _readings(texts[first : first + rows], fields[first : first + rows], cols)
            if (fit := _fit(cells, flat))[0] >= _LEAST_FIT
        ]:
            _, first, cells = max(options, key=lambda option: option[0])
            top, bottom = block[first], block[first + rows - 1]
            has_row_labels = page.lines[bottom] != texts[first + rows - 1]
            prompt = "" if has_row_labels else page.lines[top].removesuffix(texts[first])
            label = meanings(title := prompt or page.heading(block[at]))
            names_an_answer = bool(label & {"path", "length", "reach"}) and not label & {"search", "prompt"}
            is_announced = names_an_answer and title.rstrip().endswith(":")
            yield Table(top, tuple(cells), label, is_announced or page.is_coloured(top))
            frame = [block[it] for it in range(at, first) if _is_frame(texts[it], cols)]
            if frame and first + rows < len(block) and _is_frame(texts[first + rows], cols):
                frame.append(block[first + rows])
            for line in (*frame, *range(top, bottom + 1)):
                page.lines[line] = TAKEN
            page.lines[top], at = prompt + TAKEN, first + rows


def looks_like_a_row(text: str) -> bool:
    """Whether the text has no real words."""
    return all(
        len(set(word)) < 3 or set(word) <= _SYMBOLS or word.lower() in _VALUES for word in set(WORD.findall(text))
    )


def _fields(text: str) -> list[str]:
    quoted = re.findall(r"['\"](.{1,4}?)['\"]", text) or re.findall(r"\[(.)\]", text)
    return [it.strip() or " " for it in quoted] or _PUNCTUATION.sub(" ", text).split()


def _is_frame(text: str, cols: int) -> bool:
    """A line above or below the rows: all one symbol, or the columns' numbers."""
    values = _fields(text)
    cuts = (values, [*"".join(values)])
    return any(len(cut) >= cols and (len(set(cut)) == 1 or _counts(cut[-cols:])) for cut in cuts)


def _without_label(text: str) -> str:
    return text[found.end() :] if (":" in text or "=" in text) and (found := _LABEL.match(text[:200])) else text


def _blocks(page: Page, walls: Mask) -> Iterator[list[int]]:
    """Runs of lines that may be rows. Rules between rows, and titles between layers, are skipped."""
    rows, cols = folded(walls.shape)

    def may_be_a_row(line: int) -> bool:
        text = _without_label(page.lines[line])
        label = page.lines[line].removesuffix(text)
        if "length" in meanings(label) and re.search(r"\d", label):  # a numbered step
            return False
        is_short = len(text) < cols and re.fullmatch(r"[\d\s-]*|.*[^\W\d_]{2}.*", text)
        return (
            not is_short
            and TAKEN not in text
            and not (cols > walls.ndim and _CELL.search(text))
            and looks_like_a_row(text)
        )

    def is_between_rows(text: str) -> bool:
        return bool(_RULE.fullmatch(text) or (walls.ndim == 3 and _LAYER.fullmatch(text)))

    lines = (line for line, text in enumerate(page.lines) if not is_between_rows(text))
    if len(page.lines) >= rows:
        for is_block, run in groupby(lines, may_be_a_row):
            if is_block and len(block := list(run)) >= rows:
                yield block


def _is_a_list(fields: Rows, walls: Mask) -> bool:
    """Whether the lines are cells, perhaps numbered. In a maze with a column for each axis, a table looks like that."""
    axes, cols = walls.ndim, walls.shape[-1]
    if len(fields[0]) not in (axes, axes + 1) or any(len(row) != len(fields[0]) for row in fields):
        return False
    if not all(value.isdecimal() and len(value) < max(cols, 3) for row in fields for value in row):
        return False
    numbers = np.array(fields, float)
    if numbers.size == walls.size and (numbers.ravel() == walls.ravel()).all():
        return False
    return len(fields[0]) < cols or cols == 2 or bool(np.abs(np.diff(numbers[:, -axes:], axis=0)).max(initial=0) <= 1)


def _readings(texts: list[str], fields: Rows, cols: int) -> Iterator[list[str]]:
    """The cells of these lines, for each way to cut them."""
    if len(set(map(len, fields))) == 1 and (found := list(_without_margins(fields, cols))):
        yield from found
        return
    if all(len(text) == cols for text in texts):
        yield list("".join(texts))
        return
    cuts = [[[it.strip() or " " for it in re.split("[|│]", text)] for text in texts]]
    if all(len(row) == 2 for row in fields):  # a row's number, and then its characters
        cuts.append([[number, *rest] for number, rest in fields])
    width = max(len(text.rstrip()) for text in texts)
    for size in range(1, 5):
        for shift in range(size) if cols <= -(-width // size) + 1 <= cols + 2 * _MOST_BESIDE else ():
            padded = [(" " * shift + text.rstrip()).ljust(width + shift + size) for text in texts]
            cuts.append(
                [[text[at : at + size].strip() or " " for at in range(0, width + shift + 1, size)] for text in padded]
            )
    for cut in cuts:
        if len(set(map(len, cut))) == 1:
            yield from _without_margins(cut, cols)


def _without_margins(rows: Rows, cols: int) -> Iterator[list[str]]:
    """A margin's columns are all one symbol, or number the rows. The most even margins come first."""
    spare = len(rows[0]) - cols
    if not 0 <= spare <= 2 * _MOST_BESIDE:
        return
    is_margin = [len(set(column)) == 1 or _counts(list(column)) for column in zip(*rows, strict=True)] if spare else []
    for left in sorted(range(spare + 1), key=lambda left: abs(2 * left - spare - 0.5)):
        if all(is_margin[:left] + is_margin[left + cols :]):
            yield list(chain.from_iterable(row[left : left + cols] for row in rows))


def _counts(values: list[str]) -> bool:
    """Whether the values count up from 0 or 1, if only by their last digits."""
    digits = "".join(value.rstrip(":.")[-1:] for value in values)
    return len(digits) == len(values) > 1 and digits in ("0123456789" * (len(digits) // 10 + 2))[: len(digits) + 1]


def _fit(cells: list[str], walls: list[bool]) -> tuple[float, int]:
    """How alike the walls are, and then how few other cells look like them."""
    on_walls = Counter(compress(cells, walls))
    if not on_walls:
        return 1, 0
    ((symbol, count),) = on_walls.most_common(1)
    # With blank walls, any short lines would fit.
    if symbol == " " and 2 * sum(map(str.isdecimal, cells)) < len(cells) - on_walls.total():
        return 0, 0
    return count / on_walls.total(), count - cells.count(symbol)
