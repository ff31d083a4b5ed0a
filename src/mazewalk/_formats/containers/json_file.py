"""JSON with objects in it. A bare list of rows of numbers or symbols is read as any other program's literal."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..._model.outline import find_gaps
from ..._support.errors import MazeError, prefixing_errors
from ..._support.messages import cure
from ..._support.wording import quoted
from ..format import Format
from ..grids.reader import read_grid
from ..grids.stated_ends import Stated, with_stated_ends
from ..options import DEEPEST_NESTING, ENCODING, GRID_OPTIONS, INDEX, WALL
from ..reading import Reading, choose_an_array, past_the_last
from ..rooms.sides import reading_of_rooms, walls_of_rooms
from ..source import Source
from ..text.lines import Line, plain
from ..text.vocabulary import GOAL_WORDS, START_WORDS
from .json_cells import cell_objects, key_of, normal, rooms_in

_WIDTHS = "width", "cols", "columns", "ncols", "numcols", "numcolumns", "w", "size"
_HEIGHTS = "height", "rows", "nrows", "numrows", "h", "size"
_SCALARS = {int, float, str, bool, type(None)}
_MOST_LETTERS = 5  # kinds, in rows of art; a description or a list of names has more


class _Found(NamedTuple):
    name: str
    rows: list[Any]  # of lists or strings
    scopes: tuple[dict[str, Any], ...]  # the objects around it, the innermost first


def _parsed(source: Source) -> Any:
    import json

    try:
        try:
            return json.loads("\n".join(source.raw_lines))
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            return [json.loads(line) for line in source.raw_lines if line.strip()]  # JSON Lines
    except (ValueError, RecursionError) as error:
        raise MazeError(f"The file is not JSON ({error}). Correct it, or leave out the format.") from None


def _fits(source: Source) -> bool:
    if not re.match(r'\s*(\[\s*)*\{\s*"|\s*\[\s*\[\s*(\[|"[a-z]{3,8}")', source.opening(8)):
        return False
    try:
        source.once(_parsed)
    except MazeError:
        return False
    return True


def _read(source: Source) -> Iterator[Reading]:
    found = list(_grids_in(source.once(_parsed), "", (), 0))
    # A list of positions, such as a path, is a grid of two columns.
    found = [each for each in found if len(each.rows[0]) != 2 or isinstance(each.rows[0][0], dict)] or [
        each for each in found if not re.search("(?i)wall|obstacle|path|edge|solution|block", each.name)
    ]
    if not found:
        raise MazeError(
            "The JSON holds no list of equal rows, and no flat list with a width and a height. "
            "Add one: a list of the walls' positions is not read."
        )
    if (index := source.options[INDEX]) is not None and index < len(found):
        return iter([_reading(found[index], source)._replace(index_in_file=index)])
    if index is not None:
        raise past_the_last(len(found))
    if len(found) == 1:
        return iter([_reading(found[0], source)])
    choose = choose_an_array([each.name for each in found])
    if all(each.name.endswith("]") for each in found):
        choose += cure(" If they are layers, give {grid}.", grid="cube")
    ambiguous = MazeError(choose)
    try:
        readings = [_reading(each, source) for each in found]
    except MazeError:
        raise ambiguous from None
    if not all(each.start.cells or find_gaps(each.terrain.open_cells) is not None for each in readings):
        raise ambiguous
    return iter(readings)


def _grids_in(value: Any, name: str, scopes: tuple[dict[str, Any], ...], depth: int) -> Iterator[_Found]:
    if depth > DEEPEST_NESTING:
        raise MazeError("The JSON is nested too deeply. A grid is a list of rows.")
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _grids_in(inner, f"{name}.{key}".lstrip("."), (value, *scopes), depth + 1)
    elif rows := _as_rows(value, scopes):
        yield _Found(name or "the list", rows, scopes)
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            yield from _grids_in(inner, f"{name}[{index}]", scopes, depth + 1) if isinstance(inner, list | dict) else ()


def _as_rows(value: Any, scopes: tuple[dict[str, Any], ...]) -> list[Any] | None:
    if isinstance(value, str):
        return lines if len(lines := value.strip("\n").split("\n")) > 2 and _is_art(lines) else None
    if not isinstance(value, list) or not value:
        return None
    given = [row for row in value if row is not None]
    if given and all(isinstance(row, list) and row and _are_cells(row) for row in given):
        return [row or [None] * len(given[0]) for row in value]  # so that the error names a missing row
    if _are_cells(value):
        is_art = all(isinstance(row, str) and len(row) > 1 for row in value) and _is_art(value)
        return _by_position(value) or _folded(value, scopes) or (value if is_art else None)
    if all(isinstance(row, dict) for row in value):
        inner = [[it for it in row.values() if isinstance(it, list) and it and _are_cells(it)] for row in value]
        is_flat_maze = any(_folded(lists[0], (row, *scopes)) for lists, row in zip(inner, value, strict=True) if lists)
        if all(len(lists) == 1 for lists in inner) and len(value) > 1 and not is_flat_maze:
            rows = [lists[0] for lists in inner]
            return None if any(isinstance(it, str) and len(it) > 1 for it in rows[0]) else rows
    return None


def _are_cells(values: list[Any]) -> bool:
    return set(map(type, values)) <= _SCALARS or rooms_in([values]) is not None or cell_objects([values]) is not None


def _is_art(rows: list[str]) -> bool:
    is_a_word = rows[0].isalpha() and rows[0].islower() and len(set(rows[0])) > 2
    return sum(map(str.isalpha, set("".join(rows)))) <= _MOST_LETTERS and not is_a_word


def _folded(values: list[Any], scopes: tuple[dict[str, Any], ...]) -> list[Any] | None:
    for scope in scopes:
        width, height = (scope.get(key_of(scope, names)) for names in (_WIDTHS, _HEIGHTS))
        if type(width) is int and width > 0 and len(values) % width == 0 and height in (None, len(values) // width):
            return [values[at : at + width] for at in range(0, len(values), width)] if len(values) > width else None
    return None


def _by_position(cells: list[Any]) -> list[Any] | None:
    """A flat list of objects that each name their row and column."""
    if not isinstance(cells[0], dict):
        return None
    places = [_position(cell) if isinstance(cell, dict) else None for cell in cells]
    known = {place[0]: cell for place, cell in zip(places, cells, strict=True) if place}
    rows, cols = (sorted({place[axis] for place in known}) for axis in (0, 1))
    if not len(cells) == len(known) == len(rows) * len(cols):
        return None
    return [[known[row, col] for col in cols] for row in rows]


def _position(value: dict[str, Any], prefix: str = "") -> tuple[tuple[int, int], bool] | None:
    """Its row and column, and whether they were named so and not as y and x."""
    for down, across in (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"), ("j", "i")):
        row, col = (value.get(key_of(value, (prefix + name,))) for name in (down, across))
        if all(re.fullmatch(r"\d{1,9}(\.0)?", str(part)) for part in (row, col)):
            return (int(float(str(row))), int(float(str(col)))), down[0] == "r"
    return None


def _reading(found: _Found, source: Source) -> Reading:
    rows = found.rows
    legend = (scope.get(key_of(scope, ("wall", "wallvalue", "wallchar"))) for scope in found.scopes)
    if (
        not source.options[WALL]
        and (wall := next((it for it in legend if type(it) in (int, str) and it != ""), None)) is not None
    ):
        source = source.with_options({WALL: wall})
    with prefixing_errors(f"In {quoted(found.name)}, taking each row as a line: "):
        if isinstance(rows[0][:1] and rows[0][0], dict):
            reading = _of_objects(rows, source)
        else:
            reading = read_grid(
                source.with_lines([Line(number, _as_text(row), is_row=True) for number, row in enumerate(rows, 1)])
            )
    if any(scope.get(key_of(scope, ("doors", "keys"))) for scope in found.scopes):
        doubt = cure(
            "The keys and doors beside the grid are not read. Put them in it as letters, and give {keys}.", keys=True
        )
        reading = reading._replace(doubts=[*reading.doubts, doubt])
    return with_stated_ends(
        reading, _stated(found.scopes, START_WORDS + "|from$"), _stated(found.scopes, GOAL_WORDS + "|to$")
    )


def _of_objects(rows: list[Any], source: Source) -> Reading:
    if len(set(map(len, rows))) > 1:
        raise MazeError("The rows are not equally long. Make them so.")
    if (sides := rooms_in(rows)) is not None:
        source.options.require_size(2 * len(rows) + 1, 2 * len(rows[0]) + 1)
        return reading_of_rooms(walls_of_rooms(np.array(sides, bool), lambda row, col: (row, col)))
    if (texts := cell_objects(rows)) is None:
        raise MazeError("Some objects name their walls and some do not. Give them all the same keys.")
    return read_grid(source.with_lines([Line(number, text, is_row=True) for number, text in enumerate(texts, 1)]))


def _as_text(row: Any) -> str:
    if isinstance(row, str):
        return plain(row)
    if set(map(type, row)) == {int}:
        return str(row)[1:-1] + ","
    values = ["null" if value is None else plain(str(int(value) if type(value) is bool else value)) for value in row]
    return (
        "".join(values) if all(isinstance(value, str) and len(value) == 1 for value in row) else ", ".join(values) + ","
    )


def _stated(scopes: tuple[dict[str, Any], ...], words: str) -> Stated | None:
    for scope in scopes:
        for key, value in scope.items():
            if not (word := re.match(words, normal(key))):
                continue
            prefix = re.sub("(row|col|column|x|y)$", "", normal(key))
            if place := _position(value) if isinstance(value, dict) else _position(scope, prefix or word[0]):
                return Stated(place[0], "row, col" if place[1] else "y, x")
            numbers = re.findall(r"(?<![\d.])\d{1,9}(?!\d)", str(value)) if isinstance(value, list | dict | str) else []
            if len(numbers) == 2:
                return Stated((int(numbers[0]), int(numbers[1])))
            if type(value) in (int, dict) and normal(key) in (word[0], word[0] + "index"):
                return Stated((-1, -1))  # an index, a code or a faulty position, which has no likely meaning
    return None


FORMAT = Format("json", "JSON", _fits, _read, (*GRID_OPTIONS, ENCODING))
