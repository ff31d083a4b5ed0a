"""Picks a student's answer out of whatever the program printed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .._support.types import Cell, Shape
from .text.lines import plain, split_lines

_NUMBER = r"-?\d{1,9}"
_CELLS = (
    rf"(?i)\bx ?[=:] ?(?P<col>{_NUMBER})\W{{1,3}}y ?[=:] ?(?P<row>{_NUMBER})",
    rf"(?i)\br(?:ow)?\W{{1,3}}?(?P<row>{_NUMBER})\W{{1,3}}c(?:ol(?:umn)?)?\W{{1,3}}?(?P<col>{_NUMBER})",
    rf"[(\[{{<] *(?P<row>{_NUMBER})(?: *[,;] *| +|\]\[)(?P<col>{_NUMBER})(?: *, *\w{{1,5}})? *[)\]}}>]",
    rf"(?<![\d.,])(?P<row>{_NUMBER}), ?(?P<col>{_NUMBER})(?![\d.]|,\d)",
    r"(?m)(?:^|->|→|;)[ \t]*(?P<row>\d{1,9})[ \t]+(?P<col>\d{1,9})(?=[ \t]*(?:$|->|→|;))",
)
_PATH_WORDS, _OTHER_LISTS = r"(?i)path|route|solution|路径|路线", r"(?i)visit|explor|expand|queue|访问"
_BREAKS = (
    r"(?i)start|goal|\bend\b|exit|from|起点|终点|入口|出口|path|route|solution|visit|explor|expand|queue|路径|路线|访问"
)
_WORDS = {"U": "up north 上 北 ↑", "D": "down south 下 南 ↓", "L": "left west 左 西 ←", "R": "right east 右 东 →"}
_LETTER_OF = {word: letter for letter, words in _WORDS.items() for word in words.split()}
_LENGTHS = (
    rf"(?i)(?:(?<!cell )steps|moves|length|distance|dist|cost|shortest path|步数|长度|距离)"
    rf"(?:[^\d\n(\[{{-]{{0,14}})({_NUMBER})(?![\d.,]\d| ?[:,]| cells)",
    rf"(?i)(?<![\d.])({_NUMBER}) ?(?:steps|moves|步(?!:))",
    rf"(?m)^[ \t]*({_NUMBER})[ \t]*$",
)
_NO_PATH = (
    r"(?im)\bno (?:valid |possible )?(?:path|solution|route|way)|not (?:found|reachable)|unreachable|impossible"
    r"|^[ \t]*NO[ \t]*$|无解|无法|没有[通路找]|不存在|找不到"
)
_LONGEST_GAP = 40  # characters between two cells of one list


class Printed(NamedTuple):
    cells: list[Cell]
    letters: list[str]
    tables: list[list[list[str]]]  # of the maze's shape: the maze itself, a step map or a drawing
    length: int | None
    says_no_path: bool


def read_printed(text: str, shape: Shape) -> Printed:
    lines = split_lines(plain(re.sub(r"\x1b\[[\d;]*m", "", text)))
    tables, rest = _tables(lines, shape)
    text, cells = "\n".join(rest), _path_in("\n".join(rest))
    without_cells = re.sub(_CELLS[2], " ", text)
    lengths = next(filter(None, (re.findall(pattern, without_cells) for pattern in _LENGTHS)), [])
    length = int(lengths[-1]) if lengths else None
    is_none = length == -1 or re.search(_NO_PATH, text) is not None
    return Printed(cells, [] if cells else _letters_in(text), tables, None if is_none else length, is_none)


def _tables(lines: list[str], shape: Shape) -> tuple[list[list[list[str]]], list[str]]:
    rows, cols = shape
    split = [_values(line, cols) for line in lines]
    tables, rest, at = [], [], 0
    while at < len(lines):
        count = next((count for count in range(len(lines) - at) if not split[at + count]), len(lines) - at)
        # With two columns, a list of cells looks like a table, but is rarely as long as one.
        if count and (count % rows == 0 if cols > 2 else count == rows):
            tables += [split[first : first + rows] for first in range(at, at + count, rows)]
        else:
            rest += lines[at : at + max(count, 1)]
        at += max(count, 1)
    return tables, rest


def _values(line: str, cols: int) -> list[str]:
    """Empty unless the line is a row of a table."""
    fields = re.sub(r"[\[\]|,;']|array\(|\)$", " ", line).split()
    if len(fields) == cols and all(re.fullmatch(r"-?\d+\.?0*|[^(){}]{1,2}|inf|None|INF", field) for field in fields):
        return fields
    is_packed = len(line.rstrip()) <= cols == len(line[:cols]) and not re.search(
        r"[(){}\[\]:,=]|[^\W\dSEGOXox]{2}", line
    )
    return list(line[:cols]) if is_packed and line.strip() else []


def _path_in(text: str) -> list[Cell]:
    """A list that is called the path; or else the longest that is not called something else."""
    lists = [each for pattern in _CELLS for each in _lists(text, pattern) if not re.search(_OTHER_LISTS, each[0])]
    lists = [
        (label, cells)
        for label, cells in lists
        if len(cells) > 2 or (len(cells) == 2 and not re.search(r"(?i)from|between|从", label))
    ]
    return max(
        lists,
        key=lambda each: (bool(re.search(_PATH_WORDS, each[0])) and len(each[1]) > 2, len(each[1])),
        default=("", []),
    )[1]


def _lists(text: str, pattern: str) -> Iterator[tuple[str, list[Cell]]]:
    label, cells, end = "", list[Cell](), 0
    for found in re.finditer(pattern, text):
        gap = text[end : found.start()]
        if not cells or len(gap.strip()) > _LONGEST_GAP or re.search(_BREAKS, gap):
            yield label, cells
            label, cells = gap.rstrip().rpartition("\n")[2], []
        cells.append((int(found["row"]), int(found["col"])))
        end = found.end()
    yield label, cells


def _letters_in(text: str) -> list[str]:
    words = re.findall(
        r"(?i)\b(?:up|down|left|right|north|south|east|west)\b|[上下左右东南西北↑↓←→](?![一-鿿])|(?<=[上下左右东南西北])[上下左右东南西北]|[上下左右东南西北](?=[上下左右东南西北])",
        text,
    )
    runs = [[_LETTER_OF[word.lower()] for word in words]]
    for letters in ("UDLR", "NESW", "udlr", "nesw"):
        found = re.findall(rf"(?<![^\W\d])[{letters}](?:(?:[\s,'\"]|->){{0,6}}[{letters}])+(?![^\W\d])", text)
        runs += [[letter.upper() for letter in run if letter.isalpha()] for run in found]
    longest = max(runs, key=len)
    return longest if len(longest) > 2 or re.fullmatch(r"[\W\d]*\w{1,5}\W*", text) else []
