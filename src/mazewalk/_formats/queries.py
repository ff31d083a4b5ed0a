"""Lists of queries: Moving AI .scen files and CSV."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from .._support.errors import MazeError
from .._support.types import Shape
from .._support.wording import quoted
from .text.decoding import decode
from .text.lines import plain_lines, split_lines
from .text.vocabulary import as_number

COLUMNS = ("start_row", "start_col", "goal_row", "goal_col")
_COMMENT = r"#(?![A-Z/0]+[!?,;\t])"  # but not a spreadsheet's #DIV/0! or #N/A


class Query(NamedTuple):
    line: int
    fields: list[str]  # as written, in the order of COLUMNS
    ends: tuple[int, ...] = ()  # the same as numbers, unless there is an error
    error: str = ""
    expected: str = ""  # a .scen file's length
    map_shape: Shape | None = None  # a .scen file's


class Queries(NamedTuple):
    rows: list[Query]
    is_scenario: bool


def read_queries(data: bytes) -> Queries:
    lines = [(line.number, line.text.strip()) for line in plain_lines(split_lines(decode(data)))]
    lines = [(number, text) for number, text in lines if text.strip(',; \t"') and not re.match(_COMMENT, text)]
    if not lines:
        raise MazeError(f"The file is empty. Write one query a line: {','.join(COLUMNS)}.")
    if re.match(r"(?i)version\s+\d", lines[0][1]):
        return Queries([_scenario_row(*line) for line in lines[1:]], True)
    return Queries(list(_csv_rows(lines)), False)


def _query(line: int, fields: list[str]) -> Query:
    numbers = [as_number(field) if field[-1:].isdigit() else None for field in fields]
    for column, field, number in zip(COLUMNS, fields, numbers, strict=True):
        if number is None or not number.is_integer():
            return Query(line, fields, error=f"{column} is {quoted(field)}. Give a whole number.")
    return Query(line, fields, tuple(int(number or 0) for number in numbers))


def _scenario_row(line: int, text: str) -> Query:
    words = text.split()  # from the end, since the map's name may hold spaces
    numbers = [as_number(word) for word in words[-7:]]
    if len(words) < 9 or not all(number is not None and 0 <= number < 1e15 for number in numbers):
        fault = "A .scen row is: bucket, map, width, height, start x, start y, goal x, goal y, length."
        return Query(line, [""] * 4, error=fault)
    start_x, start_y, goal_x, goal_y, length = words[-5:]
    shape = int(numbers[1] or 0), int(numbers[0] or 0)
    return _query(line, [start_y, start_x, goal_y, goal_x])._replace(expected=length, map_shape=shape)


def _split(text: str) -> list[str]:
    delimiter = max(",;\t|", key=text.count)
    try:
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True)) if delimiter in text else None
    except csv.Error:
        return [text]
    return [field.strip() for field in fields or text.split()]


def _csv_rows(lines: list[tuple[int, str]]) -> Iterator[Query]:
    rows = [(number, _split(text)) for number, text in lines]
    places = None
    for index, (_, fields) in enumerate(rows[:10]):
        names = [re.sub("[^a-z]", "", field.lower()).replace("column", "col") for field in fields]
        if all(column.replace("_", "") in names for column in COLUMNS):
            places, rows = [names.index(column.replace("_", "")) for column in COLUMNS], rows[index + 1 :]
            break
    else:
        # Columns named x and y, say, would be read the wrong way round.
        if len(rows[0][1]) >= 4 and all(as_number(field) is None for field in rows[0][1]):
            raise MazeError(f"line {rows[0][0]}: The header must name the columns {','.join(COLUMNS)}.")
    for number, fields in rows:
        if places is not None:
            yield _query(number, [fields[place] if place < len(fields) else "" for place in places])
        elif len(fields) < 4 or any(fields[4:]):
            fault = f"The row has {len(fields)} values. Give four: {','.join(COLUMNS)}."
            yield Query(number, [*fields, "", "", ""][:4], error=fault)
        else:
            yield _query(number, fields[:4])
