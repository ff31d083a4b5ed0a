"""Spreadsheets (.xlsx and .ods) and NumPy's .npz, which are all zip archives."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING, BinaryIO, cast

from .._model.world import GRIDS
from .._support.errors import MazeError, prefixing_errors
from .._support.extras import from_extra
from .._support.messages import cure
from .._support.wording import printable, quoted
from . import npy, whole_maze
from .format import Format, Writer
from .grids import read_grid
from .options import INDEX, MAX_CELLS, SYMBOL_OPTIONS
from .reading import Reading, choose_an_array, past_the_last
from .source import Source
from .text.lines import Line, plain

if TYPE_CHECKING:
    from zipfile import ZipFile

_SHEET_PARTS = (b"xl/", b"[Content_Types]", b"_rels/", b"docProps/", b"opendocument.spreadsheet")
_LARGEST_SHEET, _LARGEST_UNPACKED = 20_000_000, 1_000_000_000  # cells, and bytes
_CELL_WEIGHT = 16  # a sheet's cell takes as much memory as so many pixels
_LETTERS_A_CELL = 50  # and as so many letters
_WIDEST_VALUE = 16  # bytes
_END_NAMES = "(?i)start|goal|end|exit|target"


@contextmanager
def _opened(source: Source, kind: str) -> Iterator["ZipFile"]:
    from zipfile import ZipFile

    try:
        with ZipFile(source.stream) as archive:
            yield archive
    except (MazeError, MemoryError, KeyboardInterrupt):
        raise
    except BaseException as error:  # zipfile and zlib fail in many ways, and a panic in Rust is no Exception
        raise MazeError(f"This is no {kind}, or it is damaged ({printable(str(error)[:80])}). Save it again.") from None


def _is_sheet(source: Source) -> bool:
    return source.head.startswith(b"PK\3\4") and any(part in source.head for part in _SHEET_PARTS)


def _read_sheet(source: Source) -> Reading:
    calamine = from_extra("python_calamine", "A spreadsheet")
    with _opened(source, "spreadsheet") as archive:
        _require_small(archive, source)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(source.read()))
        sheets = (book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names)
        rows = next((rows for rows in sheets if any(value != "" for row in rows for value in row)), None)
    if rows is None:
        raise MazeError(
            "No sheet has any values, and colours are not read. Type 1 in each wall and 0 in each open cell."
        )
    texts = (
        ",".join(plain(str(value)).replace(",", " ").replace("\n", " ").removesuffix(".0") for value in row)
        for row in rows
    )
    return read_grid(source.with_lines([Line(number, text) for number, text in enumerate(texts, 1)]))


def _require_small(archive: "ZipFile", source: Source) -> None:
    """calamine makes room for every cell up to the last, however few are filled."""
    if sum(member.file_size for member in archive.infolist()) > _LARGEST_UNPACKED:
        raise MazeError("The spreadsheet unpacks to over 1 GB. Save its sheet as CSV.")
    if "content.xml" in archive.namelist():
        with archive.open("content.xml") as content:
            source.options.require_packed_size(source.size, _cells_in_ods(content), weight=_CELL_WEIGHT)
    for name in archive.namelist():
        cells = re.findall(rb'\br="([A-Z]+)(\d+)"', archive.read(name)) if "sheet" in name else []
        rows = max((int(row) for _, row in cells), default=0)
        letters = max((col for col, _ in cells), key=lambda col: (len(col), col), default=b"")
        cols = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
        source.options.require_size(rows, cols)
        if rows * cols > _LARGEST_SHEET:
            raise MazeError(
                f"A sheet reaches as far as {letters.decode()}{rows}. Clear the stray cells, or save it as CSV."
            )
        source.options.require_packed_size(source.size, rows, cols, weight=_CELL_WEIGHT)


def _cells_in_ods(content: IO[bytes]) -> int:
    """A row, a cell or a space may stand for any number of them. Empty ones at the end take no room."""
    from xml.etree.ElementTree import iterparse

    # The cells of the sheets so far; of this sheet, the next row and column, and the last that are used.
    cells = row = col = rows = cols = letters = letters_in_row = 0
    for _, element in iterparse(content):
        tag = element.tag.rpartition("}")[2]
        values = {name.rpartition("}")[2]: value for name, value in element.items()}
        if tag.endswith("table-cell"):
            col += (count := max(int(values.get("number-columns-repeated", 1)), 1))
            if len(element) or any("value" in name or name == "formula" for name in values):
                spaces = sum(int(value) for it in element.iter() for name, value in it.items() if name.endswith("}c"))
                letters_in_row += count * (1 + spaces + sum(map(len, [*element.itertext(), *values.values()])))
                cols = max(cols, col)
        elif tag == "table-row":
            row += (count := max(int(values.get("number-rows-repeated", 1)), 1))
            rows, letters, col, letters_in_row = row if letters_in_row else rows, letters + count * letters_in_row, 0, 0
            element.clear()
        elif tag == "table":
            cells, row, rows, cols = cells + rows * cols, 0, 0, 0
        if max(cells + rows * cols, letters // _LETTERS_A_CELL) > _LARGEST_SHEET:
            raise MazeError(f"The sheets hold over {_LARGEST_SHEET:,} cells. Clear any stray ones, or save it as CSV.")
    return max(cells, letters // _LETTERS_A_CELL)


def _is_npz(source: Source) -> bool:
    return re.match(rb"PK\x03\x04.{26}[^\0]{1,200}?\.npy", source.head, re.DOTALL) is not None


def _read_npz(source: Source) -> Reading:
    options = source.options
    with _opened(source, ".npz file") as archive:
        members = [member for member in archive.infolist() if member.filename.endswith(".npy")]
        if any(member.file_size > _WIDEST_VALUE * options[MAX_CELLS] + 4096 for member in members):
            raise MazeError(cure("An array is over the limit on size. If it is right, raise {max_cells}."))
        arrays = {
            it.filename[:-4]: Source(cast(BinaryIO, archive.open(it)), options, source.folder, size=it.file_size)
            for it in members
        }
        if whole_maze.NOTE in arrays:
            return whole_maze.read(arrays, options)
        grids = {name: array for name, array in arrays.items() if npy.is_grid(array)} or arrays
        if not grids or (len(grids) > 1 and options[INDEX] is None):
            raise MazeError(choose_an_array(list(grids)))
        ends = [quoted(name) for name in arrays.keys() - grids.keys() if re.match(_END_NAMES, name)]
        doubt = f"The arrays {' and '.join(sorted(ends))} are not read. " + cure("Give {start} and {goal}.")
        if (index := options[INDEX] or 0) >= len(grids):
            raise past_the_last(len(grids))
        name, array = list(grids.items())[index]
        with prefixing_errors(f"{quoted(name)}: "):
            return npy.read(array)._replace(doubts_about_ends=[doubt] * bool(ends), index_in_file=options[INDEX])


_NPZ_WRITER = Writer("npz", (".npz",), whole_maze.write, is_text=False, grids=GRIDS, holds_world=True)
SHEET = Format("sheet", "a spreadsheet", _is_sheet, _read_sheet, SYMBOL_OPTIONS)
NPZ = Format("npz", "a NumPy archive", _is_npz, _read_npz, SYMBOL_OPTIONS, (_NPZ_WRITER,))
