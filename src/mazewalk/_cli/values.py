"""Reads the values of flags. Whether they suit the maze is for the library to say."""

import math
import re
from collections.abc import Iterable, Sized
from typing import Any, NamedTuple

import click

from .._model.maze import Parts
from .._support.errors import MazeError
from .._support.wording import either, first_index, shape_text

Numbers = tuple[float, ...]

_ROWS = {"top": 0.0, "": 0.5, "bottom": 1.0}
_COLS = {"left": 0.0, "": 0.5, "right": 1.0}
PLACES = {"-".join(filter(None, (row, col))) or "centre": (_ROWS[row], _COLS[col]) for row in _ROWS for col in _COLS}


class Place(NamedTuple):
    text: str
    shares: Numbers  # of the height and the width


def as_place(text: str) -> Place | None:
    name = re.sub("center|middle", "centre", re.sub("[ _]", "-", text.strip().lower()))
    if name in PLACES:
        return Place(name, PLACES[name])
    numbers = re.fullmatch(r"[(\[ ]*(\d+\.?\d*) *% *, *(\d+\.?\d*) *%[)\] ]*", text)
    if numbers is None or max(map(float, numbers.groups())) > 100:
        return None
    return Place(f"{numbers[1]}%,{numbers[2]}%", (float(numbers[1]) / 100, float(numbers[2]) / 100))


def _numbers(text: str) -> Numbers:
    """Empty unless the text is numbers between commas. One with a decimal point stays a float, and may mean metres."""
    words = text.strip("()[] ").replace("，", ",").split(",")
    try:
        numbers = tuple(map(float, words))
    except ValueError:
        return ()
    if not all(map(math.isfinite, numbers)):
        return ()
    return tuple(it if "." in word or it % 1 else int(it) for it, word in zip(numbers, words, strict=True))


def from_zero(point: Numbers) -> Numbers:
    return tuple(at - first_index() for at in point)


def require_axes(maze: Parts, flag: str, points: Iterable[Sized]) -> None:
    if any(len(point) != len(maze.frame.shape) for point in points):
        form = "ROW,COL" if len(maze.frame.shape) == 2 else "LAYER,ROW,COL"
        raise MazeError(f"The maze is {shape_text(maze.frame.shape)}. Give --{flag} as {form}.")


class _Value(click.ParamType):  # type: ignore[type-arg, unused-ignore]  # generic only in newer Click
    name = ""
    example = ""

    def read(self, text: str) -> object:
        """Something false if the text is no such value."""
        raise NotImplementedError

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return self.read(value) or self.fail(f"{value!r} is not {self.name}: {self.example}.", param, ctx)

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name


class Metres(_Value):
    name, example = "X,Y", "two numbers with a comma between, such as 3,4"

    def read(self, text: str) -> object:
        return len(numbers := _numbers(text)) == 2 and tuple(map(float, numbers))


class LonLat(_Value):
    name, example = "LON,LAT", "a longitude and then a latitude, in degrees, such as 151.2,-33.9"

    def read(self, text: str) -> object:
        return len(numbers := _numbers(text)) == 2 and abs(numbers[1]) <= 90 and tuple(map(float, numbers))


class Position(_Value):
    """A cell, percentages, or a place."""

    name, example = "ROW,COL", "two numbers with a comma between, such as 3,4; or three, with the layer first"

    def read(self, text: str) -> object:
        return len(numbers := _numbers(text)) in (2, 3) and numbers

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if "%" not in value and ("," in value or not value[:1].isalpha()):
            return super().convert(value, param, ctx)
        choices = f"Give ROW,COL, two percentages such as 10%,50%, or a place: {either(PLACES)}."
        return as_place(value) or self.fail(f"{value!r} is no position. {choices}", param, ctx)


class Link(_Value):
    name, example = "R,C:R,C[:COST]", "two cells and perhaps a cost, such as 0,0:5,7 or 0,0:5,7:2.5"

    def read(self, text: str) -> object:
        parts = list(map(_numbers, text.split(":")))
        return list(map(len, parts)) in ([2, 2], [3, 3], [2, 2, 1], [3, 3, 1]) and (*parts[:2], *sum(parts[2:], ()))


class Bar(_Value):
    name, example = (
        "DIRECTION:R,C",
        "a direction and the cells that may not be left that way, such as U:3,4 or U:3,4:3,5",
    )

    def read(self, text: str) -> object:
        direction, *cells = text.split(":")
        points = list(map(_numbers, cells))
        return set(map(len, points)) in ({2}, {3}) and (direction.strip().upper(), points)


class Spacing(_Value):
    name, example = "SIZES", "one size, or one for each axis, such as 30 or 2,1,1"

    def read(self, text: str) -> object:
        sizes = tuple(map(float, _numbers(text)))
        return sizes[0] or sizes if len(sizes) == 1 else sizes


class Size(_Value):
    name, example = "ROWS,COLS", "whole numbers, such as 2,3"

    def read(self, text: str) -> object:
        sides = _numbers(text.replace("x", ","))
        return not any(side % 1 for side in sides) and (int(sides[0]) if len(sides) == 1 else tuple(map(int, sides)))


class Run(_Value):
    name, example = "LEAST,MOST", "two whole numbers, such as 4,10; or 4, with no most"

    def read(self, text: str) -> object:
        found = re.fullmatch(r"(?i)[( ]*(\d{1,18}) *(?:[,:-] *(?:(\d{1,18})|none|inf)?)[) ]*", text)
        return found and (int(found[1]), found[2] and int(found[2]))


class MoveChoice(_Value):
    """A count stays a string. Offsets become a tuple."""

    choices = ("4", "6", "8", "18", "26")
    name, example = "4|6|8|18|26|OFFSETS", "a number of moves, or offsets such as 1,2:2,1:-1,2"

    def read(self, text: str) -> object:
        if text in self.choices:
            return text
        offsets = tuple(map(_numbers, re.split(r"[:;]|(?<!,) +", text.strip())))
        return set(map(len, offsets)) in ({2}, {3}) and offsets
