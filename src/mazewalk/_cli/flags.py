"""The flags that several commands share."""

import math
from collections.abc import Callable
from typing import Any, TypeVar

import click

from .._formats.options import MAX_CELLS
from .._formats.table import READERS, WRITERS
from .._values.moves import OPEN_SIDES

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Click checks nothing here: a bad file is reported in its place, among the others.
FILE = click.Path(allow_dash=True, readable=False)


class Pair(click.ParamType):  # type: ignore[type-arg, unused-ignore]  # generic only in newer Click
    """Two numbers. Whether they are a cell of the maze is for the library to say."""

    def __init__(self, name: str) -> None:
        self.name = name

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> tuple[float, float]:
        try:
            first, second = map(float, value.strip("()[] ").replace("，", ",").split(","))
        except ValueError:
            first = second = math.nan
        if not math.isfinite(first + second):
            self.fail(f"{value!r} is not {self.name}: two numbers with a comma between, such as 3,4.", param, ctx)
        return first, second


def _together(*options: Callable[[_Function], _Function]) -> Callable[[_Function], _Function]:
    def decorate(function: _Function) -> _Function:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def _end(name: str) -> Callable[[_Function], _Function]:
    return _together(
        click.option(f"--{name}", type=Pair("ROW,COL"), multiple=True, help=f"A {name}, from 0. Repeat for several."),
        click.option(f"--{name}-xy", type=Pair("X,Y"), multiple=True, help=f"A {name} in metres, on a ROS map."),
    )


def start(function: _Function) -> _Function:
    return _end("start")(function)


def ends(function: _Function) -> _Function:
    return _end("start")(_end("goal")(function))


def movement(function: _Function) -> _Function:
    return _together(
        click.option("--moves", type=click.Choice(["4", "8"]), help="8 allows diagonals.  [default: 4]"),
        click.option("--diagonal-cost", type=float, help="From 1 to 2.  [default: the square root of 2]"),
        click.option(
            "--cut-corners",
            type=click.Choice(list(OPEN_SIDES)),
            help="Walls that a diagonal may pass.  [default: never]",
        ),
    )(function)


def body(function: _Function) -> _Function:
    return _together(
        click.option("--radius", type=float, help="Keep further than this many cells from the walls."),
        click.option("--radius-m", type=float, help="The same in metres, on a ROS map."),
    )(function)


def reading(function: _Function) -> _Function:
    return _together(
        click.option("--format", type=click.Choice(list(READERS)), help="Of the input.  [default: told by content]"),
        click.option("--wall", metavar="SYMBOL", multiple=True, help="A wall's symbol or value; all others are open."),
        click.option("--start-mark", metavar="SYMBOL", help="The symbol or value that marks the start."),
        click.option("--goal-mark", metavar="SYMBOL", help="The symbol or value that marks the goal."),
        click.option("--costs", is_flag=True, help="Read the numbers as the costs of entering."),
        click.option("--invert", is_flag=True, help="In a picture, light is wall."),
        click.option(
            "--threshold", type=float, help="In a picture, the grey level (1-255) that parts dark from light."
        ),
        click.option(
            "--outside", type=click.Choice(["auto", "open", "wall"]), default="auto", help="A picture's margin."
        ),
        click.option(
            "--unknown", type=click.Choice(["wall", "open"]), default="wall", help="A ROS map's unknown cells."
        ),
        click.option("--max-cells", type=int, help=f"The limit on size.  [default: {MAX_CELLS}]"),
    )(function)


def output(description: str) -> Callable[[_Function], _Function]:
    return click.option("-o", "--output", type=FILE, metavar="FILE", help=description)


def written_format(function: _Function) -> _Function:
    description = "The format to write.  [default: by the extension]"
    return click.option("--to", type=click.Choice(list(WRITERS)), help=description)(function)
