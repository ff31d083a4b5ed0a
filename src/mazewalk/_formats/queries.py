"""Lists of queries: Moving AI .scen and .3dscen files, and CSV. They are read as a stream, of any length."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter
from typing import Any, NamedTuple

from .._support.errors import MazeError
from .._support.types import Shape
from .._support.wording import quoted
from .text.decoding import as_text, encoding_of
from .text.lines import plain
from .text.vocabulary import as_number

_NumberedLine = tuple[int, str]
_Columns = tuple[str, ...]

_SAMPLE_BYTES = 65_536  # from which the encoding is detected
_COMMENT = r"#(?![A-Z/0]+[!?,;\t])"  # but not a spreadsheet's #DIV/0! or #N/A
_DELIMITERS = ",;\t|"
_MOST_TITLE_LINES = 10  # above the header
_LINES_AT_ONCE = 1024  # enough to keep threads busy, and few enough that their routes take little memory
_SHORT_LINE = 300  # characters; any whole number in it fits a float
_LARGEST_NUMBER = 1e15  # in a .scen row; a float holds every whole number below it


class QueryRow(NamedTuple):
    line: int
    ends: tuple[int, ...] = ()  # in the order of the columns; none if there is an error
    error: str = ""
    fields: Sequence[str] = ()  # the ends as they were written, if there is an error
    expected: str = ""  # a .scen file's length
    map_shape: Shape | None = None  # a .scen file's


class Queries(NamedTuple):
    batches: Iterator[list[QueryRow]]
    is_scenario: bool
    columns: _Columns


def read_queries(stream: Any, axes: int) -> Queries:
    """From a binary stream. A fault in the file as a whole raises at once, and one in a row is that row's error."""
    columns = tuple(f"{end}_{axis}" for end in ("start", "goal") for axis in ("layer", "row", "col")[-axes:])
    lines = _filled_lines(stream)
    opening = list(islice(lines, _MOST_TITLE_LINES))
    if not opening:
        raise MazeError(f"The file is empty. Write one query a line: {','.join(columns)}.")
    first = opening[0][1]
    has_version = re.match(r"(?i)version\s+\d", first) is not None
    is_of_voxels = has_version and len(opening) > 1 and ".3dmap" in opening[1][1].lower()
    if (has_version or _is_scenario_row(first)) and is_of_voxels != (axes == 3):
        kinds = ("a flat map", "a voxel map")
        raise MazeError(f"These queries are for {kinds[is_of_voxels]}, and MAP is {kinds[axes == 3]}. Check both.")
    if is_of_voxels:
        batches = _in_batches(chain(opening[2:], lines))
        return Queries(([_voxel_row(*line, columns) for line in batch] for batch in batches), True, columns)
    if has_version or _is_scenario_row(first):
        # The oldest files have no version, and no size of the map.
        has_size = has_version or _are_numbers(first.split()[-7:])
        batches = _in_batches(chain(opening[has_version:], lines))
        return Queries(
            ([_scenario_row(*line, has_size, columns) for line in batch] for batch in batches), True, columns
        )
    places, header_lines = _find_columns(opening, columns)
    batches = _in_batches(chain(opening[header_lines:], lines))
    return Queries((_csv_rows(batch, places, columns) for batch in batches), False, columns)


def _filled_lines(stream: Any) -> Iterator[_NumberedLine]:
    buffered = io.BufferedReader(stream, _SAMPLE_BYTES)
    with io.TextIOWrapper(buffered, encoding_of(buffered.peek()), "replace") as texts:
        for number, raw in enumerate(texts, 1):
            text = plain(as_text(raw.rstrip("\n"))).strip()
            if text.strip(',; \t"') and not (text[0] == "#" and re.match(_COMMENT, text)):
                yield number, text


def _in_batches(lines: Iterator[_NumberedLine]) -> Iterator[list[_NumberedLine]]:
    return iter(lambda: list(islice(lines, _LINES_AT_ONCE)), [])


def _row_of(line: int, fields: Sequence[str], columns: _Columns) -> QueryRow:
    numbers = [as_number(field) if field[-1:].isdigit() else None for field in fields]
    for column, field, number in zip(columns, fields, numbers, strict=True):
        if number is None or not number.is_integer():
            return QueryRow(line, error=f"{column} is {quoted(field)}. Give a whole number.", fields=fields)
    return QueryRow(line, tuple(int(number or 0) for number in numbers))


def _is_scenario_row(text: str) -> bool:
    """A bucket, the map's name, and at least the ends and the length."""
    words = text.split()
    return len(words) >= 7 and words[0].isdigit() and as_number(words[1]) is None and _are_numbers(words[-5:])


def _are_numbers(words: list[str]) -> bool:
    return all(number is not None and 0 <= number < _LARGEST_NUMBER for number in map(as_number, words))


def _scenario_row(line: int, text: str, has_size: bool, columns: _Columns) -> QueryRow:
    words, count = text.split(), 7 if has_size else 5  # counted from the end, since the map's name may hold spaces
    if len(words) < 2 + count or not _are_numbers(words[-count:]):
        size = "width, height, " * has_size
        return QueryRow(line, error=f"A .scen row is: bucket, map, {size}start x, start y, goal x, goal y, length.")
    start_x, start_y, goal_x, goal_y, length = words[-5:]
    shape = (int(as_number(words[-6]) or 0), int(as_number(words[-7]) or 0)) if has_size else None
    return _row_of(line, [start_y, start_x, goal_y, goal_x], columns)._replace(expected=length, map_shape=shape)


def _voxel_row(line: int, text: str, columns: _Columns) -> QueryRow:
    if len(words := text.split()) not in (7, 8) or not _are_numbers(words[:7]):
        return QueryRow(line, error="A .3dscen row is: start x, y and z, goal x, y and z, length, ratio.")
    return _row_of(line, words[2::-1] + words[5:2:-1], columns)._replace(expected=words[6])


def _reader(texts: Sequence[str]) -> Iterator[list[str]]:
    """With the commonest delimiter of the first line, or else spaces."""
    delimiter = max(_DELIMITERS, key=texts[0].count)
    return csv.reader(texts, delimiter=delimiter if delimiter in texts[0] else " ", skipinitialspace=True)


def _split(text: str) -> list[str]:
    if set(text).isdisjoint(_DELIMITERS):
        return text.split()
    try:
        return [field.strip() for field in next(_reader([text]))]
    except csv.Error:
        return [text]


def _find_columns(opening: list[_NumberedLine], columns: _Columns) -> tuple[list[int] | None, int]:
    """Where the header has each column, and how many lines it and its titles take. Without one, None and 0."""
    wanted = [column.replace("_", "") for column in columns]
    for count, (_, text) in enumerate(opening, 1):
        names = [re.sub("[^a-z]", "", field.lower()).replace("column", "col") for field in _split(text)]
        if all(name in names for name in wanted):
            return [names.index(name) for name in wanted], count
    number, first = opening[0][0], _split(opening[0][1])
    # Columns named x and y, say, would be read the wrong way round.
    if len(first) >= len(columns) and all(as_number(field) is None for field in first):
        raise MazeError(f"line {number}: The header must name the columns {','.join(columns)}.")
    return None, 0


def _csv_rows(lines: list[_NumberedLine], places: list[int] | None, columns: _Columns) -> list[QueryRow]:
    """One reader takes the whole batch. Any line that is not plain numbers is then read by itself."""
    try:
        table = list(_reader([text for _, text in lines]))
    except csv.Error:
        table = []
    if len(table) != len(lines):  # an unclosed quote must spoil only its own line
        table = [[]] * len(lines)
    pick = itemgetter(*places) if places else itemgetter(slice(None))
    rows = []
    for (number, text), fields in zip(lines, table, strict=True):
        try:
            ends = tuple(map(int, pick(fields))) if len(text) < _SHORT_LINE and "_" not in text else ()
        except (ValueError, IndexError):
            ends = ()
        rows.append(
            QueryRow(number, ends) if len(ends) == len(columns) else _csv_row(number, _split(text), places, columns)
        )
    return rows


def _csv_row(line: int, fields: list[str], places: list[int] | None, columns: _Columns) -> QueryRow:
    if places is not None:
        return _row_of(line, [fields[place] if place < len(fields) else "" for place in places], columns)
    if len(fields) < (count := len(columns)) or any(fields[count:]):
        fault = f"The row has {len(fields)} values. Give {'four' if count == 4 else 'six'}: {','.join(columns)}."
        return QueryRow(line, error=fault, fields=fields[:count])
    return _row_of(line, fields[:count], columns)
