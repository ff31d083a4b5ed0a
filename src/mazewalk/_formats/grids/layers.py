"""Text in three dimensions: a line of LAYERS ROWS COLS and then the layers, or with `grid` the layers alone."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, groupby

from ..._model.bitgrid import unfold
from ..._model.cell_sets import CellSet, listed
from ..._model.cells import as_cell_array
from ..._model.ends import NO_END
from ..._model.world import LAYERED, World, changed_world
from ..._support.errors import MazeError
from ..._support.messages import cure
from ..._support.types import Array, Shape
from ..._support.wording import count_text, shape_text
from ..format import Format
from ..options import ENCODING, GRID, GRID_OPTIONS, WALL, Options
from ..reading import Reading, end_at
from ..source import Source
from ..text.fields import split_fields
from ..text.lines import Line
from ..text.literals import literal_rows
from ..text.vocabulary import GOAL_WORDS, START_WORDS
from .reader import read_grid
from .several import is_title

_Layers = list[list[Line]]

_HEADER = r"[ \t]*(\d{1,9})[ \t,;]+(\d{1,9})[ \t,;]+(\d{1,9})[ \t,;]*"
_OPENING = re.compile(rf"\s*(\d{{1,9}}\s*\n\s*)?{_HEADER}\n")  # perhaps after the count of mazes
_TITLE = (
    r"(?i)\W{0,9}(layer|floor|level|storey|[fz第])\W{0,9}\d{1,4}[层楼]?\W{0,9}"
    r"|\s*[-=~]{3,}[\s\d]*[-=~]*\s*|\s*\w+\(:,:,\d+\) *=\s*"
)
_BRACKETED_LAYERS = (
    r"[\[{]\s*+(?:[\[{][^\[\]{}]*+[\]}][\s,]*+)++[\]}]",  # a list of lists
    r"""[\[{]\s*+(?:(?:"[^"\n]*+"|'[^'\n]*+')[\s,]*+)++[\]}]""",  # a list of strings
)


def _fits(source: Source) -> bool:
    if source.options[GRID] is not None:
        return source.options[GRID] in LAYERED
    if not _OPENING.match(source.opening(6) + "\n"):
        return False
    # The three numbers may also be a flat grid's first row, or its count and size.
    lines = _filled(source.plain_lines)
    layers, rows, cols = _shape_in(lines[0]) or (0, 0, 0)
    if (
        not layers * rows * cols
        or len(lines) <= rows + 1
        or not all(_has_width(it, cols) for it in lines[1 : rows + 1])
    ):
        return False
    has_break = lines[rows + 1].number > lines[rows].number + 1
    if layers == 1:
        return _shape_in(lines[-1]) == (0, 0, 0) and (has_break or cols != 3)
    return has_break or _shape_in(lines[1]) is None


def _read(source: Source) -> Iterator[Reading]:
    if _OPENING.match(source.opening(6) + "\n") and (source.options[GRID] is None or _has_header(source)):
        return (_reading(layers, source) for layers in _by_headers(source.plain_lines, source.options))
    lines = source.plain_lines
    titles = " ".join(line.text for line in lines if _is_title(line))
    layers, remarks = _in_brackets(lines) or (_between_blank_lines(lines), titles)
    if len(layers) < 2:
        raise MazeError(
            "The text has no layers. Put a blank line between them, or begin with a line of LAYERS ROWS COLS; "
            + cure("or, if it is flat, leave out {grid}.")
        )
    usual = Counter(map(len, layers)).most_common(1)[0][0]
    for layer in layers:
        if len(layer) != usual:
            raise layer[0].error(
                f"This layer has {count_text(len(layer), 'line')}, but another has {usual:,}. Make every layer the "
                "same size, with nothing above the first but perhaps a line of LAYERS ROWS COLS."
            )
    reading = _reading(layers, source)
    if not (reading.start.cells and reading.goal.cells) and re.search(f"(?i){START_WORDS}|{GOAL_WORDS}", remarks):
        doubt = cure("The ends that are named beside the layers are not read. Give {start} and {goal}.")
        reading = reading._replace(doubts_about_ends=[doubt])
    return iter([reading])


def _has_header(source: Source) -> bool:
    """Rather than a first row of three cells, which would leave the layers equally high."""
    blocks = _between_blank_lines(source.plain_lines)
    shape = _shape_in(blocks[0][0])
    could_be_row = len(blocks) > 1 and len(set(map(len, blocks))) == 1 and len(split_fields(blocks[1][0].text)) == 3
    return shape is None or (min(shape) > 0 and not could_be_row)


def _shape_in(line: Line) -> Shape | None:
    return tuple(map(int, found.groups())) if (found := re.fullmatch(_HEADER, line.text)) else None


def _has_width(line: Line, cols: int) -> bool:
    return cols in (len(line.text), len(line.text.strip()), len(split_fields(line.text)))


def _filled(every_line: list[Line]) -> list[Line]:
    """Without any count of mazes. A line of as many spaces as a row has cells is a row, if rows have spaces."""
    lines, cols = [], 0
    has_spaces = any(" " in line.text.rstrip() and not re.search(r"\d", line.text) for line in every_line)
    for line in every_line:
        if line.text.strip() or (has_spaces and line.text == " " * max(cols, 2)):
            lines.append(line)
            cols = shape[2] if has_spaces and (shape := _shape_in(line)) else cols
    return lines[1:] if len(lines) > 1 and lines[0].text.strip().isdecimal() else lines


def _by_headers(every_line: list[Line], options: Options) -> Iterator[_Layers]:
    """Each maze's layers, up to a line of 0 0 0 or the end."""
    lines, at = _filled(every_line), 0
    while at < len(lines) and not (at and at == len(lines) - 1 and _shape_in(lines[at]) == (0, 0, 0)):
        header, shape = lines[at], _shape_in(lines[at])
        if shape is None or min(shape) == 0:
            raise header.error("This line is no row of a layer, and no size of LAYERS ROWS COLS. Correct or remove it.")
        count, rows, cols = shape
        body = lines[at + 1 : (at := at + 1 + count * rows)]
        size = f"the header on line {header.number} says {shape_text(shape)}"
        for index, line in enumerate(body):
            if index % rows and line.number != body[index - 1].number + 1:
                raise line.error(f"A layer begins here after only {count_text(index % rows, 'row')}, but {size}.")
            if not _has_width(line, cols):
                raise line.error(f"This row does not have {count_text(cols, 'cell')}, but {size}. Correct either.")
        if len(body) < count * rows:
            raise header.error(f"{count_text(len(body), 'row')} follow, but {size}. Correct either.")
        if not options[WALL] and all(len(line.text.rstrip()) <= cols for line in body):
            # Or the spaces that begin every row would be taken for an indent.
            body = [line._replace(text=line.text[:cols].replace(" ", ".")) for line in body]
        yield [body[top : top + rows] for top in range(0, len(body), rows)]


def _between_blank_lines(lines: list[Line]) -> _Layers:
    width = max((len(line.text) for line in lines if not _is_title(line)), default=0)

    def is_row(line: Line) -> bool:
        return bool(line.text.strip(" \t,;")) or line.text == " " * max(width, 2)  # of floor

    runs = groupby(lines, lambda line: is_row(line) and not _is_title(line))
    return [list(run) for is_filled, run in runs if is_filled]


def _is_title(line: Line) -> bool:
    return is_title(line) or re.fullmatch(_TITLE, line.text[:200]) is not None


def _in_brackets(lines: list[Line]) -> tuple[_Layers, str] | None:
    """The layers of a program's literal, and the text around them."""
    text, starts = "\n".join(line.text for line in lines), [0, *accumulate(len(line.text) + 1 for line in lines)]
    for pattern in _BRACKETED_LAYERS:
        layers = []
        for found in re.finditer(pattern, text):
            above = bisect(starts, found.start()) - 1
            rows = literal_rows([Line(number, part) for number, part in enumerate(found[0].split("\n"), 1)]) or []
            layers.append([row._replace(number=row.number + above) for row in rows])
        if len(layers) > 1 and all(layers):
            if re.search(r"\n\s*\.\.\.,?\s*\n", text):
                raise MazeError("The array was printed with values left out. Save it with numpy.save.")
            return layers, re.sub(pattern, "", text)
    return None


def _reading(layers: _Layers, source: Source) -> Reading:
    """The layers are read as one tall grid, so that their symbols mean the same in all."""
    rows = [row._replace(is_row=True) for layer in layers for row in layer]
    flat = read_grid(source.with_lines(rows))
    height, cols = flat.terrain.shape
    if height != len(rows):
        raise rows[0].error("Some lines are not rows of the maze. Leave only the layers, with a blank line after each.")
    shape = len(layers), len(layers[0]), cols

    def in_layers(cells: CellSet) -> Array:
        return unfold(as_cell_array(listed(cells), flat.terrain.shape, "cell"), shape)

    world = flat.terrain.world
    keys, doors = ({name: in_layers(cells) for name, cells in it} for it in (world.keys, world.doors))
    cube = changed_world(World("cube", heights=world.heights), shape, keys=keys, doors=doors)
    start, goal = (end_at(in_layers(it.cells), shape, it.why) if it.cells else NO_END for it in (flat.start, flat.goal))
    return flat._replace(terrain=flat.terrain.in_layers(shape, cube), start=start, goal=goal)


FORMAT = Format("layers", "text in layers", _fits, _read, (*GRID_OPTIONS, ENCODING))
