"""Ends that a file names outside its grid: in a title, a footer or a key."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from ..._model.cell_sets import CellSet
from ..._model.ends import End
from ..._model.frames import CellFrame
from ..._model.maze import parts_of
from ..._search.ends import choose_ends
from ..._support.errors import MazeError
from ..._support.messages import Message, Retry, cure
from ..._support.types import Cell
from ..reading import Reading
from ..text.lines import Line, remarks_in
from ..text.vocabulary import GOAL_WORDS, START_WORDS
from .header import PAIR

_SIZE_WORDS = r"(?i)\[\[|size|dim|rows|width|shape|seed|\.\w{2,3}\b|大小|行数"
_WORD = r"[^\W\d_A-Z]{2}|[A-Z]{3}"
_REACH = 200  # characters, from a label to its numbers


class Stated(NamedTuple):
    numbers: Cell
    order: Literal["row, col", "y, x", "after a size", "unknown"] = "unknown"


def ends_in_remarks(lines: list[Line], shape: Cell) -> tuple[Stated | None, Stated | None]:
    """From lines with words in them. In another language, the first pair is taken for the start."""
    texts = remarks_in(lines)
    if not any(re.search(_WORD, text) for text in texts):
        return None, None
    named = [_after(words, "\n".join(texts)) for words in (START_WORDS, GOAL_WORDS)]
    texts = [text for text in texts if re.search(_WORD, text)]
    pairs = [
        (int(found[1]), int(found[2]))
        for text in texts
        if not re.search(_SIZE_WORDS, text)
        for found in re.finditer(rf"[(\[:=]\s*{PAIR}(?![, ]+\d)", text)
    ]
    pairs = [pair for pair in pairs if pair != shape and max(pair) <= max(shape)]
    if len(set(pairs)) == len(pairs) == 2 and not all(named):
        is_reversed = named[1] == Stated(pairs[0]) or named[0] == Stated(pairs[1])
        return Stated(pairs[is_reversed]), Stated(pairs[not is_reversed])
    return named[0], named[1]


def _after(words: str, text: str) -> Stated | None:
    for label in re.finditer(rf"(?i)(?<![a-z])(?:{words})", text):
        rest = text[label.end() :][:_REACH]
        if found := re.match(
            r"(?i)\w*?\W{0,20}row\W{1,4}(\d{1,9})\D{0,30}?(?:\.0\D{0,30}?)?col\w*\W{1,4}(\d{1,9})", rest
        ):
            return Stated((int(found[1]), int(found[2])), "row, col")
        if found := re.match(rf"[^\d\n]{{0,20}}{PAIR}(?![, ]+\d)", rest):
            names_order = re.search(r"(?i)row\W+col", rest.partition("\n")[0])
            return Stated((int(found[1]), int(found[2])), "row, col" if names_order else "unknown")
        if found := re.match(r"(?i)\w*?\W{0,20}(?:[xy]|col\w*)\W{1,4}(\d{1,9})\D{1,30}(\d{1,9})", rest):
            return Stated((int(found[2]), int(found[1])))
    return None


def with_stated_ends(reading: Reading, start: Stated | None, goal: Stated | None) -> Reading:
    """Those named by row and column are read. A bare pair may be x,y or count from 1, so it may be doubted."""
    own = {"start": reading.start, "goal": reading.goal}
    stated = {
        name: it
        for name, it in (("start", start), ("goal", goal))
        if it and not (own[name].cells and "marked" in own[name].why)
    }
    if not stated:
        return reading
    frame = reading.frame or CellFrame(reading.terrain.shape)
    meanings = list(_meanings(stated, reading, frame))
    orders = {each.order for each in stated.values()}

    def with_ends(why: str) -> Reading:
        ends = own | {name: End((_cell(point, frame),), why) for name, point in meanings[0].items()}
        return reading._replace(start=ends["start"], goal=ends["goal"])

    if orders <= {"row, col", "y, x"}:
        if not meanings:
            name, (row, col) = next((name, each.numbers) for name, each in stated.items())
            cause = f"The file's ends, such as its {name} at {row},{col}, are not open cells. Correct or remove them. "
            raise MazeError(cause + reading.hints.cure)
        if meanings[0] == {name: it.numbers for name, it in stated.items()}:
            said = ["x is the column, and y the row"] * ("y, x" in orders)
            return with_ends("named in the file")._replace(assumptions=[*reading.assumptions, *said])
    usual = _usual_ends(reading)
    if any(all(usual.get(name) == (_cell(point, frame),) for name, point in it.items()) for it in meanings):
        return reading
    cause = "The file names an end outside its grid, in numbers that may be x,y or count from 1. "
    advice = cure("They are not read: give {start} and {goal}.") + (" " + hint if (hint := reading.hints.cure) else "")
    if meanings and usual and orders != {"after a size"}:
        advice = Message("They are not read. For their likeliest meaning: ", Retry(meanings[0]))
    elif meanings:
        if all(it == meanings[0] for it in meanings):
            return with_ends("named in the file")
        reading = with_ends("a guess from the file")
        advice = Message("Their likeliest meaning is taken: ", Retry(meanings[0]))
    return reading._replace(doubts_about_ends=[*reading.doubts_about_ends, cause + advice])


def _usual_ends(reading: Reading) -> dict[str, CellSet]:
    """Those that a search would take. None, if it would ask for them."""
    try:
        start, goal = choose_ends(parts_of(reading.as_maze()), None, None)
    except MazeError:
        return {}
    return {"start": start.cells, "goal": goal.cells}


def has_usual_ends(reading: Reading) -> bool:
    return bool(_usual_ends(reading))


def _meanings(stated: dict[str, Stated], reading: Reading, frame: CellFrame) -> Iterator[dict[str, Cell]]:
    """Those that put every end on an open cell, with the likeliest first."""
    rows, cols = frame.shape
    for first, step in ((0, 1), (1, 1), (0, -1), (1, -1)):
        numbers = {name: each.numbers[::step] for name, each in stated.items()}
        points: dict[str, Cell] = {name: (row - first, col - first) for name, (row, col) in numbers.items()}
        is_inside = all(0 <= row < rows and 0 <= col < cols for row, col in points.values())
        if is_inside and all(reading.terrain.open_cells.is_open(_cell(point, frame)) for point in points.values()):
            yield points


def _cell(point: Cell, frame: CellFrame) -> Cell:
    return tuple(frame.cells_at(np.array(point)).tolist())
