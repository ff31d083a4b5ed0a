"""Thin-walled drawings, in ASCII or box-drawing characters."""

import re
import unicodedata
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
from numpy.typing import ArrayLike

from ..._model.arrays import first_cell
from ..._model.maze import Maze
from ..._support.errors import MazeError
from ..._support.messages import Text, cure
from ..._support.types import Array, Cells, Mask
from ..._support.wording import quoted
from ..format import Format, Writer
from ..grids.bodies import no_maze
from ..grids.legends import roles
from ..grids.marks import guessed_marks, named_marks, with_usual_letters
from ..grids.reader import Offer, with_offers
from ..grids.several import one_or_several
from ..grids.writing import end_letters
from ..losses import lost_costs, lost_ends
from ..options import ENCODING, GOAL_MARK, START_MARK, WALL
from ..reading import Reading
from ..source import Source
from ..text.lines import Line, sample
from ..text.symbols import Symbols
from ..text.vocabulary import BOX, MARKS, POSTS, WALLS, has_word, is_prose
from .sides import reading_of_rooms, require_thin_form

_LEVEL, _UPRIGHT = "-=─━═", "|│┃║"
_BOX_ROOM_WIDTHS = (4, 3, 2)  # in characters, with one wall
_CURE = cure("Line the walls up with the posts; or, for one character a cell, use {format} with {wall}.", format="art")


def _is_post_row(text: str) -> bool:
    """Whether this could be a line of posts and level walls, with perhaps a mark in each door."""
    text = text.strip()
    if len(text) < 3:
        return False
    if text[0] in BOX:
        return text[0] not in _UPRIGHT and len(set(text) - set(BOX + " " + MARKS)) <= 2 and not has_word(text)
    others = set(text) - set(text[0] + "-=| " + MARKS)
    is_door_marked = text[0] == "+" and sum(map(text.count, others)) <= 2 < text.count("+") and not has_word(text)
    return text[0] in POSTS and text.count(text[0]) > 1 and (not others or is_door_marked)


def _with_posts(source: Source) -> list[Line]:
    """The lines. Where the posts are left out, as in ` - - `, they are put in."""
    lines = source.lines
    roofs = [at for at, line in enumerate(lines) if re.fullmatch(r"(?: +-+)+ *", line.text)]
    if len(roofs) < 2 or (roofs[-1] - roofs[0]) % 2 or "|" not in lines[roofs[0] + 1].text:
        return lines
    first, last = roofs[0], roofs[-1]
    left = min(len(line.text) - len(line.text.lstrip()) for line in lines[first + 1 : last : 2])
    width = max(len(line.text.rstrip()) for line in lines[first + 1 : last : 2])
    pitch = 1 + min(map(len, lines[first].text.split()))

    def with_posts(line: Line) -> Line:
        chars = list(line.text.rstrip().ljust(width))
        chars[left::pitch] = [char.replace(" ", "+") for char in chars[left::pitch]]
        return line._replace(text="".join(chars))

    return [with_posts(it) if first <= at <= last and (at - first) % 2 == 0 else it for at, it in enumerate(lines)]


def _fits(source: Source) -> bool:
    if not set(source.options[WALL]).isdisjoint("+-|o"):
        return False
    lines = source.once(_with_posts)
    texts = [text.strip() for text in sample(lines)]
    # A row of bare o or . posts counts if some row, which the sample may miss, has walls between such posts.
    post = next((line.text.strip()[0] for line in lines if "-" in line.text and _is_post_row(line.text)), "+")
    bare_posts = rf"({re.escape(post)} +)+{re.escape(post)}"

    def holds_posts(text: str) -> bool:
        return _is_post_row(text) and (not set(text).isdisjoint("+-" + BOX) or bool(re.fullmatch(bare_posts, text)))

    post_rows = sum(map(holds_posts, texts))
    # A table of numbers has post rows too, and so may a banner above another kind of maze.
    rest = [text for text in texts if not holds_posts(text)]
    others = sum(text[:1] in tuple(WALLS + ".01") and not is_prose(text) for text in rest)
    table_rows = sum(re.fullmatch(r"([|│] *\d+ *){2,}[|│]", text) is not None for text in texts)
    is_ruled = not any(" " in text for text in texts if holds_posts(text)) and "".join(rest).count("#") > 2 < post_rows
    is_solid = not any(set(text) & set("-=|" + BOX) for text in texts) and any("++" in text for text in texts)
    return not (is_solid or is_ruled) and post_rows >= 2 and others < post_rows and table_rows < post_rows - 1


def _read_all(source: Source) -> Iterator[Reading]:
    try:
        return iter(one_or_several(source, _read))
    except MazeError as refusal:
        walls = [char for char in "+-|" if any(char in line.text for line in source.lines)]
        offers: list[Offer] = [("each character is a cell", {"wall": walls})] if "+" in walls else []
        raise with_offers(refusal, offers, source) from None


def _read(source: Source) -> Reading:
    lines = source.once(_with_posts)
    rows = _with_labels(_rows(lines), lines)
    indent = min(len(row.text) - len(row.text.lstrip()) for row in rows if row.text.strip())
    rows = [row.cut(indent) for row in rows]
    symbols = Symbols.of_characters(rows, max(len(row.text.rstrip()) for row in rows), source.options)
    named = named_marks(symbols, source.options)
    names, post = symbols.counts.keys() - named.symbols, rows[0].text.strip()[0]
    posts = {name for name in names if (name == post and post in POSTS) or name in BOX} - set(_LEVEL + _UPRIGHT)
    odd = names - posts - set(_LEVEL + _UPRIGHT + " .")
    usual = with_usual_letters(named, odd, symbols)
    strays = odd - usual.symbols
    if (marks := guessed_marks(named, odd, symbols) if strays else usual) is None:
        advice = cure(
            "Remove it, or name it with {start_mark} or {goal_mark}; or use {format} with {wall}.", format="art"
        )
        raise symbols.error(strays, lambda name: f"{quoted(name)} is not a post, a wall or a mark. " + advice)

    is_post, level, upright = symbols.where(posts), symbols.where(set(_LEVEL)), symbols.where(set(_UPRIGHT))
    if post in BOX:
        across = _spacing((is_post | upright).any(axis=0), _BOX_ROOM_WIDTHS)
        down = 1 if (is_post | level)[1::2].any() or len(rows) == 2 else 2
    else:
        across, down = _spacing(is_post.any(axis=0)), _spacing((is_post | level).any(axis=1))
        if ragged := [row for row in rows[::down] if len(row.text.rstrip()) != is_post.shape[1]]:
            raise ragged[0].error("This row of posts is not as long as the longest line. " + _CURE)
    if across < 2 or (is_post.shape[1] - 1) % across or (len(rows) - 1) % down or (down < 2 and post not in BOX):
        raise _odd_spacing(rows, is_post)
    _require_on_lattice(symbols, level, upright, down, across)

    if down == 1:  # no lines between the posts: the arms of the posts are the upright walls
        upright = symbols.where({name for name in names if name in BOX and _points_down(name)})
    sides = upright[:-1, ::across].reshape(-1, down, upright[:, ::across].shape[1])
    walls = np.ones((2 * len(sides) + 1, 2 * sides.shape[2] - 1), bool)
    walls[1::2, 1::2] = False
    walls[1::2, ::2] = sides[:, down > 1 :].any(axis=1)
    walls[::2, 1::2] = _level_walls(symbols, level, down, across)
    for room_row in np.flatnonzero(~walls[1::2].any(axis=1) & walls[:-1:2].all(axis=1) & walls[2::2].all(axis=1)):
        line = rows[room_row * down + 1]
        # Spaces right across are a corridor that is open at both sides.
        if len(sides) > 2 and not line.text.strip() and len(line.text) < is_post.shape[1]:
            raise line.error("A blank line separates two mazes here. Give each its own marks, or a file of its own.")

    def rooms_at(cells: Array | None) -> Cells:
        rooms = [] if cells is None else np.minimum(cells // (down, across), np.array(walls.shape) // 2 - 1).tolist()
        return tuple((2 * row + 1, 2 * col + 1) for row, col in rooms)

    reading = reading_of_rooms(walls, *map(rooms_at, marks.cells(symbols)))
    return reading._replace(assumptions=roles(marks=marks), is_guess=True) if strays else reading


def _rows(lines: list[Line]) -> list[Line]:
    def is_row(line: Line) -> bool:
        text = line.text.strip()
        if _is_post_row(text):
            return text[0] != "." or "-" in text
        return text.startswith((*_UPRIGHT, "+", "o-", "o  ")) and not has_word(text)

    at = [index for index, line in enumerate(lines) if is_row(line) and len(set(line.text.strip())) > 1]
    if not at:
        raise no_maze(lines)
    rows = [line for line in lines[at[0] : at[-1] + 1] if not line.text.lstrip().startswith("//")]
    for edge in (rows[0], rows[-1]):
        if edge.text.strip()[:1] in "|" or len(rows) < 2:
            raise edge.error("The drawing must begin and end with a row of posts. Is a line missing?")
    return rows


def _with_labels(rows: list[Line], lines: list[Line]) -> list[Line]:
    """A letter that stands alone just above or below a gap moves into it."""
    for edge, outward in ((0, -1), (-1, 1)):
        row = rows[edge]
        beside = next((line.text for line in lines if line.number == row.number + outward and not row.is_row), "")
        for label in re.finditer(r"\S", beside) if set(beside) <= set("SEG ") else ():
            if row.text[label.start() : label.end()] == " ":
                row = row._replace(text=row.text[: label.start()] + label[0] + row.text[label.end() :])
        rows[edge] = row
    return rows


def _spacing(used: ArrayLike, choices: tuple[int, ...] = ()) -> int:
    """The distance between posts. A box drawing hides some of its posts, so it must be one of `choices`."""
    common = int(np.gcd.reduce(np.flatnonzero(used), initial=0)) or 1
    return next((choice for choice in choices if common % choice == 0), 1) if choices else common


def _odd_spacing(rows: list[Line], is_post: Mask) -> MazeError:
    post_rows = np.flatnonzero(is_post.any(axis=1)).tolist()
    odd = [row for number, row in enumerate(post_rows) if row != 2 * number or (is_post[row] != is_post[0]).any()]
    return rows[odd[0] if odd else 0].error("The posts are not evenly spaced, or this is a second maze. " + _CURE)


def _require_on_lattice(symbols: Symbols, level: Mask, upright: Mask, down: int, across: int) -> None:
    astray = upright.copy()
    astray[:, ::across] = False
    astray |= level & (np.arange(len(level)) % down != 0)[:, None]
    if astray.any():
        raise MazeError(f"{symbols.place(*first_cell(astray))}: This wall does not lie between two posts. " + _CURE)


def _level_walls(symbols: Symbols, level: Mask, down: int, across: int) -> Mask:
    between = level[::down, 1:].reshape(len(level[::down]), -1, across)[:, :, :-1]
    some: Mask = np.asarray(between.any(axis=2))
    if across > 2 and (partial := some & ~between[:, :, (across - 1) // 2]).any():
        row, col = first_cell(partial)
        raise MazeError(
            f"{symbols.place(row * down, col * across + 1)}: This wall is only partly drawn. Finish or remove it."
        )
    return some


def _points_down(char: str) -> bool:
    return "DOWN" in unicodedata.name(char) or "VERTICAL" in unicodedata.name(char)


def _write(maze: Maze, stream: BinaryIO) -> list[Text]:
    walls, (rows, cols) = maze.walls, maze.shape
    require_thin_form(walls)
    marks = end_letters(maze, "G") or {}
    marks = marks if all(row % 2 == col % 2 == 1 for row, col in marks) else {}
    text = np.full((rows, 2 * cols), ord(" "), np.uint8)
    text[::2, :-1:4] = ord("+")
    text[1::2, :-1:4][walls[1::2, ::2]] = ord("|")
    for dash in (1, 2, 3):
        text[::2, dash:-1:4][walls[::2, 1::2]] = ord("-")
    for (row, col), letter in marks.items():
        text[row, 2 * col] = ord(letter)
    text[:, -1] = ord("\n")
    stream.write(text.tobytes())
    read_back = reading_of_rooms(walls, *(tuple(cell for cell in marks if marks[cell] == letter) for letter in "SG"))
    if (tuple(read_back.start.cells), tuple(read_back.goal.cells)) == (maze.starts, maze.goals):
        return lost_costs(maze)
    return (lost_ends(maze) or ["Read back, this maze will take its ends from its outline."]) + lost_costs(maze)


FORMAT = Format(
    "thin",
    "a thin-walled drawing",
    _fits,
    _read_all,
    (START_MARK, GOAL_MARK, ENCODING),
    (Writer("thin", (".thin",), _write, holds_rooms=True),),
)
