"""Picks a student's answer out of whatever the program printed."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .._formats.text.lines import plain, split_lines
from .._support.memory import folded
from .._support.types import Cell, Shape

_NUMBER = r"-?\d{1,9}"
_BETWEEN = r"(?: *[,;] *| +|\]\[)"
_CELLS = (
    rf"(?i)\bx ?[=:] ?(?P<col>{_NUMBER})\W{{1,3}}y ?[=:] ?(?P<row>{_NUMBER})",
    rf"(?i)\br(?:ow)?\W{{1,3}}?(?P<row>{_NUMBER})\W{{1,3}}c(?:ol(?:umn)?)?\W{{1,3}}?(?P<col>{_NUMBER})",
    rf"[(\[{{<] *(?P<row>{_NUMBER}){_BETWEEN}(?P<col>{_NUMBER})(?: *, *\w{{1,5}})? *[)\]}}>]",
    rf"(?<![\d.,])(?P<row>{_NUMBER}), ?(?P<col>{_NUMBER})(?![\d.]|,\d)",
    r"(?m)(?:^|->|→|;)[ \t]*(?P<row>\d{1,9})[ \t]+(?P<col>\d{1,9})(?=[ \t]*(?:$|->|→|;))",
)
_CELLS_IN_LAYERS = (
    rf"[(\[{{<] *(?P<layer>{_NUMBER}){_BETWEEN}(?P<row>{_NUMBER}){_BETWEEN}(?P<col>{_NUMBER}) *[)\]}}>]",
    rf"(?<![\d.,])(?P<layer>{_NUMBER}), ?(?P<row>{_NUMBER}), ?(?P<col>{_NUMBER})(?![\d.]|,\d)",
    r"(?m)(?:^|->|→|;)[ \t]*(?P<layer>\d{1,9})[ \t]+(?P<row>\d{1,9})[ \t]+(?P<col>\d{1,9})(?=[ \t]*(?:$|->|→|;))",
)
_PATH_WORDS, _OTHER_LISTS = r"(?i)path|route|solution|路径|路线", r"(?i)visit|explor|expand|queue|访问"
_LONGEST_GAP = 40  # characters between two cells of one list

_WORDS = {"U": "up north 上 北 ↑", "D": "down south 下 南 ↓", "L": "left west 左 西 ←", "R": "right east 右 东 →"}
_LETTER_OF = {word: letter for letter, words in _WORDS.items() for word in words.split()}
_MOVE = (
    r"(?i)(?:(?<![\w-])(up|down|left|right|north|south|east|west)\b|([上下左右东南西北↑↓←→])(?![^\W上下左右东南西北]))"
    r"(?: ?x?(\d{1,3})\b(?![:.,]\S|[:.])(?: steps?)?)?"
)

_VALUE = r"(-?\d{1,9}+(?:\.\d++)?+)"
_LENGTHS = (
    rf"(?i)(?:steps|moves|length|distance|dist|cost|shortest path|步数|长度|距离)[^\d\n(\[{{-]{{0,14}}{_VALUE}"
    r"(?!\d|,\d| ?:| cells| nodes)",
    rf"(?i)(?<![\d.]){_VALUE} ?(?:steps|moves|minute|步(?!:))",
    rf"(?m)^[ \t]*{_VALUE}[ \t]*$",
)
_OTHER_FIGURES = r"(?im)^.*(queue|stack|manhattan|euclid|heuristic|visited|explored|expanded|paths|time|memory).*$"
_NO_PATH = (
    r"(?im)\bno (?:valid |possible )?(?:path|solution|route|way)|(?:path|solution|route) (?:was )?not found"
    r"|not reachable|unreachable|impossible|trapped|cannot be reached"
    r"|^[ \t]*NO[ \t]*$|无解|无法到|没有[通路]|不存在[通路]|找不到[通路出]"
)


class Printed(NamedTuple):
    cells: list[Cell]
    letters: list[str]
    tables: list[list[list[str]]]  # of the maze's shape: the maze itself, a step map or a drawing
    length: float | None
    says_no_path: bool
    unread: str  # a line of many numbers that is none of those


def read_printed(text: str, shape: Shape, *, in_a_world: bool = False) -> Printed:
    lines = split_lines(plain(re.sub(r"\x1b\[[\d;]*m", "", text)))
    has_layers = len(shape) == 3
    if has_layers:  # a table goes on from layer to layer
        lines = [
            line for line in lines if line.strip() and not re.fullmatch(r"(?i)\W*(layer|floor|level)\W*\d+\W*", line)
        ]
    tables, lines = _tables(lines, shape)
    text = "\n".join(lines)
    cells = _path_in(lines, _CELLS_IN_LAYERS if has_layers else _CELLS)
    figures = re.sub(
        _OTHER_FIGURES,
        _only_its_length,
        re.sub(_MOVE, " ", re.sub(_CELLS_IN_LAYERS[0] if has_layers else _CELLS[2], " ", text)),
    )
    lengths = next(filter(None, (re.findall(pattern, figures) for pattern in _LENGTHS)), [])
    length = float(lengths[-1]) if lengths else None
    is_none = length == -1 or re.search(_NO_PATH, text) is not None
    unread = "" if cells else next((line for line in lines if re.fullmatch(r"\W*(\d++\W++){5,}+\d*", line)), "")
    letters = _directions_in(text) if in_a_world else []
    return Printed(
        cells,
        letters or _letters_in(text, 4 if cells else 3, has_layers),
        tables,
        None if is_none else length,
        is_none,
        unread,
    )


def _only_its_length(line: re.Match[str]) -> str:
    """Of a line that also reports the search's effort."""
    return "".join(re.findall(r"(?i)path (?:length|cost)\D{1,4}[\d.]+", line[0])[:1])


def _tables(lines: list[str], shape: Shape) -> tuple[list[list[list[str]]], list[str]]:
    """The tables, with any layers one below another, and the other lines."""
    (rows, cols), axes = folded(shape), len(shape)
    split = [_values(line, cols) for line in lines]
    tables, rest, at = [], [], 0
    while at < len(lines):
        is_echo = lines[at].split() == [str(rows), str(cols)] and len(split) > at + rows and all(split[at + 1 :][:rows])
        count = next((count for count in range(len(lines) - at) if not split[at + count]), len(lines) - at)
        # With a column for each axis, a table and a list of cells look alike.
        is_list = cols == axes and all(value.isdigit() for row in split[at : at + count] for value in row)
        is_list = is_list and (axes == 2 or count != rows or _is_walk(split[at : at + count]))
        if is_echo and set().union(*split[at + 1 : at + 1 + rows]) <= set("01"):
            count = 1 + rows
        elif count and count % rows == 0 and not is_list:
            tables += [split[first : first + rows] for first in range(at, at + count, rows)]
        else:
            rest += lines[at : at + max(count, 1)]
        at += max(count, 1)
    return tables, rest


def _is_walk(cells: list[list[str]]) -> bool:
    return all(max(abs(int(to) - int(at)) for at, to in zip(*move, strict=True)) == 1 for move in pairwise(cells))


def _values(line: str, cols: int) -> list[str]:
    """Empty unless the line is a row of a table."""
    fields = re.sub(r"[\[\]|,;']|array\(|\)$", " ", line).split()
    if len(fields) == cols and all(re.fullmatch(r"-?\d+\.?0*|[^(){}]{1,2}|inf|None|INF", field) for field in fields):
        return fields
    is_text = re.search(r"[(){}\[\]:,=]|[^\W\dSEGOXox]{2}|\d \d", line)
    return list(line[:cols]) if line.strip() and len(line.rstrip()) <= cols <= len(line) and not is_text else []


def _path_in(lines: list[str], patterns: tuple[str, ...]) -> list[Cell]:
    """A list that is called the path; or else the longest that is not called something else."""
    lists = [each for pattern in patterns for each in _lists(_without_sentences(lines, pattern), pattern)]
    lists = [(label, cells) for label, cells in lists if len(cells) > 1 and not re.search(_OTHER_LISTS, label)]
    ranked = sorted(lists, key=lambda each: (bool(re.search(_PATH_WORDS, each[0])) and len(each[1]) > 2, len(each[1])))
    return ranked[-1][1] if ranked else []


def _without_sentences(lines: list[str], pattern: str) -> str:
    """A sentence names a cell or two. In a list with words on every line, the words repeat."""
    words = [re.sub(r"[\W\d_]", "", re.sub(pattern, "", line)) for line in lines]
    repeats = Counter(words)

    def is_sentence(line: str, own: str) -> bool:
        count = len(re.findall(pattern, line))
        is_short_path = count == 2 and re.search(_PATH_WORDS, line) and not re.search(r"(?i)from|between|从", line)
        return len(own) > 1 and count <= 2 and repeats[own] < 3 and not is_short_path

    return "\n".join(
        re.sub(pattern, "", line) if is_sentence(line, own) else line for line, own in zip(lines, words, strict=True)
    )


def _lists(text: str, pattern: str) -> Iterator[tuple[str, list[Cell]]]:
    label, cells, end = "", list[Cell](), 0
    for found in re.finditer(pattern, text):
        gap, cell = (
            text[end : found.start()],
            tuple(int(found[axis]) for axis in ("layer", "row", "col") if axis in found.re.groupindex),
        )
        if not cells or len(gap.strip()) > _LONGEST_GAP or re.search(_PATH_WORDS, gap) or re.search(_OTHER_LISTS, gap):
            yield label, cells
            label, cells = gap.rstrip().rpartition("\n")[2], []
        if cells[-1:] != [cell] or "\n" not in gap:  # with one move a line, each cell is printed twice
            cells.append(cell)
        end = found.end()
    yield label, cells


def _directions_in(text: str) -> list[str]:
    """As a route names them in a world: apart, since one may have several letters; or else one letter each."""
    runs = re.findall(r"\b[ABUDLRJ]+\b(?:(?:[ \t,'\"]|->){1,6}[ABUDLRJ]+\b)*", text)
    runs += re.findall(r"\b[NESW]{1,2}\b(?:(?:[ \t,'\"]|->){1,6}[NESW]{1,2}\b){2,}", text)
    words = max((re.findall("[A-Z]+", run) for run in runs), key=lambda run: len("".join(run)), default=[])
    is_answer = len("".join(words)) >= 3 or (words and re.search(rf"(?m)^\W*{'[^A-Z]+'.join(words)}\W*$", text))
    return words if is_answer else []


def _letters_in(text: str, fewest: int, has_layers: bool) -> list[str]:
    """A shorter run counts only on a line of its own."""
    between_cells = r"[)\]}] ?[→←]"
    moves = re.findall(_MOVE, re.sub(between_cells, "", text))
    has_compass = any(word.lower() in ("north", "south", "east", "west") for word, _, _ in moves)
    letter_of = _LETTER_OF | ({"up": "A", "down": "B"} if has_layers and has_compass else {})
    runs = [[letter_of[(word or sign).lower()] for word, sign, count in moves for _ in range(int(count or 1))]]
    for letters in ("UDLR", "NESW", "udlr", "nesw"):
        found = re.findall(rf"(?<![^\W\d])[{letters}](?:(?:[\s,'\"]|->){{0,6}}[{letters}])+(?![^\W\d])", text)
        runs += [
            [letter.upper() for letter in run if letter.isalpha()]
            for run in found
            if run.lower() not in ("new", "see", "seen", "news")
        ]
    if len(longest := max(runs, key=len)) >= fewest:
        return longest
    alone = re.search(r"(?m)^[ \t]*([UDLR]{1,3}|[NESW]{2,3})[ \t]*$", text)
    return list(alone[1]) if alone else []
