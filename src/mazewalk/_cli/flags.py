"""The flags that several commands share."""

import math
from collections.abc import Callable
from typing import Any, TypeVar

import click

from .._formats.options import Option
from .._formats.registry import FORMATS, OPTIONS, WRITERS
from .._model.moves import OPEN_SIDES
from .._support.wording import counting_from, either
from .console import flag_of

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


class Position(Pair):
    """Or percentages, or a place."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if "%" not in value and ("," in value or not value[:1].isalpha()):
            return super().convert(value, param, ctx)
        from .places import PLACES, as_place

        choices = f"Give ROW,COL, two percentages such as 10%,50%, or a place: {either(PLACES)}."
        return as_place(value) or self.fail(f"{value!r} is no position. {choices}", param, ctx)


def _together(*options: Callable[[_Function], _Function]) -> Callable[[_Function], _Function]:
    def decorate(function: _Function) -> _Function:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def _end(name: str) -> Callable[[_Function], _Function]:
    return _together(
        click.option(
            f"--{name}",
            type=Position("ROW,COL"),
            multiple=True,
            help=f"A {name}: from 0; or as 10%,50%; or a place such as top, bottom-left or centre. Repeat for several.",
        ),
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


def from_one(function: _Function) -> _Function:
    def apply(context: click.Context, _: click.Parameter, is_given: bool) -> None:
        # The root's, since its context is still open while an error is worded.
        context.find_root().with_resource(counting_from(int(is_given)))

    description = "Count rows and columns from 1, in flags, queries and output."
    return click.option("--from-one", is_flag=True, expose_value=False, callback=apply, help=description)(function)


def reading(function: _Function) -> _Function:
    format = click.option("--format", type=click.Choice(list(FORMATS)), help="Of the input.  [default: by its content]")
    return _together(from_one, format, *map(_reading_flag, OPTIONS.values()))(function)


def _reading_flag(option: Option[Any]) -> Callable[[_Function], _Function]:
    kind = option.flag_type
    if option.default is True:
        flag = flag_of(f"no_{option.name}")
        return click.option(flag, option.name, flag_value=False, default=True, help=f"Do not {option.help.lower()}")
    settings: dict[str, Any]
    if kind is bool:
        settings = {"is_flag": True}
    elif kind is list:
        settings = {"multiple": True}  # not is_flag=False, which to Click means that the value may be left out
    else:
        settings = {"type": click.Choice(kind) if isinstance(kind, tuple) else kind, "default": option.default}
    return click.option(flag_of(option.name), metavar=option.metavar, help=option.help, **settings)


def output(description: str) -> Callable[[_Function], _Function]:
    return click.option("-o", "--output", type=FILE, metavar="FILE", help=description)


def written_format(function: _Function) -> _Function:
    description = "The format to write.  [default: by the extension]"
    return click.option("--to", type=click.Choice(list(WRITERS)), help=description)(function)
