"""What calamine does not tell about a sheet: its merged and faulty cells, and how much memory it would take."""

import re
from dataclasses import dataclass, field
from typing import IO, TYPE_CHECKING

from ..._support.errors import MazeError
from ..._support.wording import quoted
from ..source import Source

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element
    from zipfile import ZipFile

_MOST_CELLS, _LARGEST_UNPACKED = 20_000_000, 1_000_000_000  # the second in bytes
_CELL_WEIGHT = 16  # a sheet's cell takes as much memory as so many pixels
_LETTERS_A_CELL = 50  # and as so many letters


@dataclass
class Notes:
    rows: int = 0  # up to the last that is used; calamine makes room for them all
    cols: int = 0
    extra_cells: int = 0  # as many as would take the memory of its text, or the time of its merged ranges
    merged: list[tuple[int, int, int, int]] = field(default_factory=list)  # top, left, and just beyond the others
    fault: str = ""  # the first

    @property
    def cells(self) -> int:
        return max(self.rows * self.cols, self.extra_cells)

    def use(self, row: int, col: int, error: str | None = None, *, is_unsaved: bool = False) -> None:
        self.rows, self.cols = max(self.rows, row + 1), max(self.cols, col + 1)
        if not self.fault and (error is not None or is_unsaved):
            cause = "is a formula with no saved result. Open the file in a spreadsheet program, and save it"
            cause = cause if error is None else f"holds the error {quoted(error)}. Correct it"
            self.fault = f"cell {_name_of(row, col)} {cause}."

    def merge(self, top: int, left: int, bottom: int, right: int) -> None:
        self.merged.append((top, left, bottom, right))
        self.use(bottom - 1, right - 1)
        self.extra_cells += (bottom - top) * (right - left)


def notes_by_sheet(archive: "ZipFile", source: Source) -> dict[str, Notes]:
    """Refuses a file that would take too much memory."""
    if sum(member.file_size for member in archive.infolist()) > _LARGEST_UNPACKED:
        raise MazeError("The spreadsheet unpacks to over 1 GB. Save its sheet as CSV.")
    if "content.xml" in archive.namelist():
        with archive.open("content.xml") as content:
            sheets = _in_ods(content)
    else:
        sheets = _in_xlsx(archive)
    _require_few(cells := sum(notes.cells for notes in sheets.values()), *sheets.values())
    source.options.require_packed_size(source.size, cells, weight=_CELL_WEIGHT)
    return sheets


def _require_few(cells: int, *sheets: Notes) -> None:
    if cells > _MOST_CELLS:
        last = max(sheets, key=lambda notes: notes.cells)
        raise MazeError(
            f"A sheet reaches as far as {_name_of(last.rows - 1, last.cols - 1)}, and the limit is {_MOST_CELLS:,} "
            "cells. Clear any stray ones, or save it as CSV."
        )


def _name_of(row: int, col: int) -> str:
    letters = ""
    while col >= 0:
        letters, col = chr(65 + col % 26) + letters, col // 26 - 1
    return f"{letters}{row + 1}"


def _place_of(name: str) -> tuple[int, int]:
    letters = name.rstrip("0123456789")
    return int(name[len(letters) :]) - 1, sum((ord(it) - 64) * 26**at for at, it in enumerate(letters[:8][::-1])) - 1


def _parts(element: "Element") -> tuple[str, dict[str, str]]:
    """Its tag and attributes, without their namespaces."""
    return element.tag.rpartition("}")[2], {name.rpartition("}")[2]: value for name, value in element.items()}


def _in_xlsx(archive: "ZipFile") -> dict[str, Notes]:
    from xml.etree.ElementTree import fromstring

    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {it.get("Id"): "xl/" + re.sub("^/?xl/", "", it.get("Target", "")) for it in links}
    by_path: dict[str, Notes] = {}
    sheets = {}
    for tag, values in map(_parts, fromstring(archive.read("xl/workbook.xml")).iter()):
        if tag == "sheet" and "chartsheet" not in (path := paths[values["id"]]):
            with archive.open(path) as part:
                sheets[values["name"]] = by_path[path] = by_path.get(path) or _in_worksheet(part)
    return sheets


def _in_worksheet(part: IO[bytes]) -> Notes:
    from xml.etree.ElementTree import iterparse

    notes, row, col = Notes(), 0, 0
    for _, element in iterparse(part):
        tag = element.tag.rpartition("}")[2]
        if tag == "c":
            row, col = _place_of(name) if (name := element.get("r")) else (row, col)
            if len(element):
                value, kind = element.findtext("{*}v"), element.get("t")
                is_unsaved = not value and kind != "str" and element.find("{*}f") is not None
                notes.use(row, col, value if kind == "e" else None, is_unsaved=is_unsaved)
            col += 1
        elif tag == "row":
            row, col = int(element.get("r", row + 1)), 0
            element.clear()
        elif tag == "mergeCell":
            (top, left), (bottom, right) = map(_place_of, (element.get("ref", "").split(":") * 2)[:2])
            notes.merge(top, left, bottom + 1, right + 1)
    return notes


def _in_ods(content: IO[bytes]) -> dict[str, Notes]:
    """A row, a cell or a space may stand for any number of them."""
    from xml.etree.ElementTree import iterparse

    sheets: dict[str, Notes] = {}
    notes, row, col, letters = Notes(), 0, 0, 0
    for _, element in iterparse(content):
        tag, values = _parts(element)
        if tag.endswith("table-cell"):
            count = max(int(values.get("number-columns-repeated", 1)), 1)
            if len(element) or any("value" in name or name == "formula" for name in values):
                spaces = sum(int(value) for it in element.iter() for name, value in it.items() if name.endswith("}c"))
                letters += count * (1 + spaces + sum(map(len, [*element.itertext(), *values.values()])))
                error = "".join(element.itertext()) if "error" in element.attrib.values() else None
                notes.use(
                    row, col, error, is_unsaved="formula" in values and not len(element) and "value-type" not in values
                )
                notes.use(row, col + count - 1)
                down, across = (max(int(values.get(f"number-{it}-spanned", 1)), 1) for it in ("rows", "columns"))
                if down * across > 1:
                    notes.merge(row, col, row + down, col + across)
            col += count
        elif tag == "table-row":
            row += (count := max(int(values.get("number-rows-repeated", 1)), 1))
            if letters:
                notes.use(row - 1, 0)
            notes.extra_cells, col, letters = notes.extra_cells + count * letters // _LETTERS_A_CELL, 0, 0
            _require_few(notes.cells, notes)
            element.clear()
        elif tag == "table":
            name = values.get("name", "")
            sheets[name if name not in sheets else f"{name} {len(sheets)}"], notes, row = notes, Notes(), 0
    return sheets
