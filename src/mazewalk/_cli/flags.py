"""The flags that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args

import click

from .._formats.options import Option
from .._formats.registry import FORMATS, OPTIONS, WRITERS
from .._model.moves import OPEN_SIDES
from .._model.world import Charge, Wrap
from .._support.wording import counting_from
from . import values
from .console import flag_of

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Click checks nothing here: a bad file is reported in its place, among the others.
FILE = click.Path(allow_dash=True, readable=False)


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
            type=values.Position(),
            multiple=True,
            help=f"A {name}: from 0; or as 10%,50%; or a place such as top, bottom-left or centre. Repeat for several.",
        ),
        click.option(f"--{name}-xy", type=values.Metres(), multiple=True, help=f"A {name} in metres, on a ROS map."),
    )


def start(function: _Function) -> _Function:
    return _end("start")(function)


def ends(function: _Function) -> _Function:
    return _end("start")(_end("goal")(function))


def movement(function: _Function) -> _Function:
    return _together(
        click.option(
            "--moves", type=values.MoveChoice(), help="8 allows diagonals; in a cube, 18 and 26 do.  [default: 4, or 6]"
        ),
        click.option("--diagonal-cost", type=float, help="From 1 to 2.  [default: the square root of 2]"),
        click.option(
            "--cut-corners",
            type=click.Choice(list(OPEN_SIDES)),
            help="Walls that a diagonal may pass.  [default: never]",
        ),
    )(function)


def world(function: _Function) -> _Function:
    return _together(
        click.option("--wrap", type=click.Choice(get_args(Wrap)), help="Join these edges."),
        click.option(
            "--link", type=values.Link(), multiple=True, help="A one-way move of one step. Repeat for several."
        ),
        click.option("--barred", type=values.Bar(), multiple=True, help="Forbid leaving a cell that way, as in U:3,4."),
        click.option("--spacing", type=values.Spacing(), help="A cell's size along each axis."),
        click.option(
            "--charge",
            type=click.Choice(get_args(Charge)),
            help="A move pays for the cell that it enters, or the mean of both.  [default: entry]",
        ),
    )(function)


def body(function: _Function) -> _Function:
    return _together(
        click.option("--radius", type=float, help="Keep further than this many cells from the walls."),
        click.option("--radius-m", type=float, help="The same in metres, on a ROS map."),
        click.option("--size", type=values.Size(), help="Move a block of so many cells, by its top-left one."),
        click.option("--margin", type=float, help="Make cells dearer for so far beyond the radius."),
        click.option("--margin-m", type=float, help="The same in metres, on a ROS map."),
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
