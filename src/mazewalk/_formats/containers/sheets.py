"""Spreadsheets, .xlsx and .ods, as a person sees them."""

import io
from collections.abc import Iterable
from functools import partial
from typing import Any

from ..._support.errors import MazeError
from ..._support.extras import from_extra
from ..._support.wording import quoted
from ..format import Format
from ..grids.reader import read_grid
from ..options import GRID_OPTIONS
from ..reading import Reading
from ..source import Source
from ..text.lines import Line, plain
from ..text.vocabulary import has_word, is_cell_word
from ..zipped import unzipped
from .sheet_xml import Notes, notes_by_sheet

_Sheet = tuple[str, list[list[str]]]  # its name and its rows

_PARTS = (b"xl/", b"[Content_Types]", b"_rels/", b"docProps/", b"opendocument.spreadsheet")


def _fits(source: Source) -> bool:
    return source.head.startswith(b"PK\3\4") and any(part in source.head for part in _PARTS)


def _read(source: Source) -> Reading:
    calamine = from_extra("python_calamine", "A spreadsheet")
    with unzipped(source, "spreadsheet") as archive:
        notes = notes_by_sheet(archive, source)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(source.read()))
        names = [it.name for it in book.sheets_metadata if it.visible == calamine.SheetVisibleEnum.Visible]
        sheet = partial(book.get_sheet_by_name, load_merged_cells=False)  # the notes have those
        sheets = (
            (name, _as_seen(sheet(name).to_python(skip_empty_area=False), name, notes[name]))
            for name in names
            if name in notes  # a chart has none
        )
        name, rows = _first_with_a_table(sheets)
    if not rows:
        raise MazeError(
            "No visible sheet has any values, and colours are not read. Type 1 in each wall and 0 in each open cell."
        )
    reading = read_grid(source.with_lines([Line(number, ",".join(row)) for number, row in enumerate(rows, 1)]))
    said = [f"the sheet {quoted(name)}"] * (len(notes) > 1)
    return reading._replace(assumptions=[*said, *reading.assumptions])


def _first_with_a_table(sheets: Iterable[_Sheet]) -> _Sheet:
    """Or else the first with any values. A sheet of notes may come before the maze."""
    filled: list[_Sheet] = []
    for name, rows in sheets:
        if sum(sum(map(bool, row)) > 1 for row in rows) > 1:
            return name, rows
        filled += [(name, rows)] * any(map(any, rows))
    return filled[0] if filled else ("", [])


def _as_seen(values: list[list[Any]], name: str, notes: Notes) -> list[list[str]]:
    if notes.fault:
        raise MazeError(f"In the sheet {quoted(name)}, {notes.fault}")
    rows = [[_as_text(value) for value in row] for row in values]
    height = max([len(rows), *(bottom for _, _, bottom, _ in notes.merged)])
    width = max([0, *map(len, rows), *(right for *_, right in notes.merged)])
    rows = [row + [""] * (width - len(row)) for row in rows + [[]] * (height - len(rows))]
    for top, left, bottom, right in notes.merged:
        if is_cell_word(value := rows[top][left]) or not (has_word(value) or " " in value):  # a title is no cell
            for row in rows[top:bottom]:
                row[left:right] = [value] * (right - left)
    return rows


def _as_text(value: object) -> str:
    return plain(str(value)).replace(",", " ").replace("\n", " ").strip().removesuffix(".0")


FORMAT = Format("sheet", "a spreadsheet", _fits, _read, GRID_OPTIONS)
