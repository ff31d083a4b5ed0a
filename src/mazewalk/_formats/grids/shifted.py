"""Hexagons that are drawn with every other row shifted. The spaces that shift them are not floor."""

import re

from ..._model.world import Grid
from ..._support.messages import cure
from ..text.lines import Line
from ..text.vocabulary import has_word
from .header import as_header


def unshifted(lines: list[Line], grid: Grid) -> list[Line]:
    rows = [line for line in lines if line.text.strip() and not has_word(line.text)]
    if len(rows) > 1 and as_header(rows[0]) and len(rows[0].text.split()) != len(rows[1].text.split()):
        del rows[0]
    indents = [len(row.text) - len(row.text.lstrip()) for row in rows]
    alternates = len(set(indents[::2])) == len(set(indents[1::2])) == 1
    is_spaced = not any(re.search(r"[^\s\d]{2}", row.text) for row in rows)
    is_even = len({len(row.text.strip()) for row in rows}) == 1
    if len(set(indents)) < 2 or not (is_spaced or (alternates and is_even)):
        return lines
    if not alternates:
        if any(re.search(r"\d\d", row.text) for row in rows):  # numbers, aligned on the right
            return lines
        raise rows[0].error(
            "The rows are indented unevenly. Make them equally long, with walls where there is no cell."
        )
    if (drawn := "hex-odd-r" if indents[1] > indents[0] else "hex-even-r") != grid:
        advice = cure("Give {grid}, or write each row on one line with no indent.", grid=drawn)
        raise rows[1].error(f"Every other line is shifted, but not as on a {grid} grid. " + advice)
    shifts = {row.number: indent for row, indent in zip(rows, indents, strict=True)}
    is_table = is_spaced and len({len(row.text.split()) for row in rows}) == 1
    lines = [line.cut(shifts.get(line.number, 0)) for line in lines]
    return [line._replace(text=" ".join(line.text.split())) for line in lines] if is_table else lines
