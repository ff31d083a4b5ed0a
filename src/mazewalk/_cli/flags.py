"""The flags that several commands share."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, get_args

import click

from .._formats.options import GRID, SPACING, Option
from .._formats.registry import FORMATS, OPTIONS, writers
from .._model.moves import OPEN_SIDES
from .._model.world import Charge, Wrap
from .._support.wording import counting_from, either
from . import values
from .console import WORDS, flag_of

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Click checks nothing here: a bad file is reported in its place, among the others.
FILE = click.Path(allow_dash=True, readable=False)


# In the order of --help. A flag with no group of its own is in the first.
_GROUPS = OWN, MAZE, SHEET, ENDS, ROUTE, MOVES, PUZZLE, WORLD, BODY, READING = (
    "Options",
    "The maze",
    "The worksheet",
    "Start and goal",
    "The route",
    "Moves",
    "Puzzles",
    "The world",
    "An agent with a body",
    "Reading the file",
)


class Command(click.Command):
    """Lists its flags in groups."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        params = [it for it in self.get_params(ctx) if isinstance(it, click.Option)]
        for group in _GROUPS:
            records = [it.get_help_record(ctx) for it in params if getattr(it, "group", OWN) == group]
            if records:
                with formatter.section(group):
                    formatter.write_dl(list(filter(None, records)), col_max=26)


class _Flag(click.Option):
    def __init__(self, *names: Any, group: str, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.group = group


def in_group(group: str) -> Callable[..., Callable[[_Function], _Function]]:
    """As `click.option`."""
    return partial(click.option, cls=_Flag, group=group)


def together(*options: Callable[[_Function], _Function]) -> Callable[[_Function], _Function]:
    def decorate(function: _Function) -> _Function:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def _end(name: str) -> Callable[[_Function], _Function]:
    return together(
        in_group(ENDS)(
            f"--{name}",
            type=values.Position(),
            multiple=True,
            help=f"A {name}: from 0; or as 10%,50%; or a place such as top, bottom-left or centre. Repeat for several.",
        ),
        in_group(ENDS)(
            f"--{name}-xy", type=values.Metres(), multiple=True, help=f"A {name} in a map's own coordinates."
        ),
        in_group(ENDS)(
            f"--{name}-lonlat", type=values.LonLat(), multiple=True, help=f"A {name} in degrees, longitude first."
        ),
    )


def ends(function: _Function) -> _Function:
    return _end("start")(_end("goal")(function))


def movement(function: _Function) -> _Function:
    return together(
        in_group(MOVES)(
            "--moves",
            type=values.MoveChoice(),
            help="8 allows diagonals; in a cube, 18 and 26 do.  [default: 4, or 6; on a raster 8]",
        ),
        in_group(MOVES)("--diagonal-cost", type=float, help="From 1 to 2.  [default: the square root of 2]"),
        in_group(MOVES)(
            "--cut-corners",
            type=click.Choice(list(OPEN_SIDES)),
            help="Walls that a diagonal may pass.  [default: never]",
        ),
    )(function)


def puzzle(function: _Function) -> _Function:
    flag = in_group(PUZZLE)
    return together(
        flag("--collect", is_flag=True, help="End only with every key. Read them with --keys."),
        flag("--turn-cost", type=float, help="Added for each right angle turned."),
        flag("--heading", metavar="DIRECTION", help="Faced at the start: U, L, D, R, or a diagonal such as UL."),
        flag(
            "--run",
            type=values.Run(),
            help="Go straight for so many moves between turns, such as 4,10; or 4, for no most.",
        ),
        flag("--slide", is_flag=True, help="Move on until something is in the way."),
        flag("--break-walls", type=int, metavar="N", help="Enter a wall up to so many times."),
        flag("--climb", type=float, help="The most to rise in a move. Read the heights with --heights."),
        flag("--drop", type=float, help="The most to fall in a move."),
    )(function)


def world(function: _Function) -> _Function:
    return together(
        in_group(WORLD)("--wrap", type=click.Choice(get_args(Wrap)), help="Join these edges."),
        in_group(WORLD)(
            "--link", type=values.Link(), multiple=True, help="A one-way move of one step. Repeat for several."
        ),
        in_group(WORLD)(
            "--barred", type=values.Bar(), multiple=True, help="Forbid leaving a cell that way, as in U:3,4."
        ),
        in_group(WORLD)("--spacing", type=values.Spacing(), help=SPACING.help),
        in_group(WORLD)(
            "--charge",
            type=click.Choice(get_args(Charge)),
            help="A move pays for the cell that it enters, or the mean of both.  [default: entry]",
        ),
    )(function)


def body(function: _Function) -> _Function:
    return together(
        in_group(BODY)(
            "--radius",
            type=float,
            help="Keep further than this from the walls: in cells, or in the units of --spacing.",
        ),
        in_group(BODY)("--radius-m", type=float, help="Keep a disc of this radius in metres off the walls."),
        in_group(BODY)("--size", type=values.Size(), help="Move a block of so many cells, by its top-left one."),
        in_group(BODY)("--margin", type=float, help="Make cells dearer for so far beyond the radius."),
        in_group(BODY)("--margin-m", type=float, help="The same in metres."),
    )(function)


def from_one(function: _Function) -> _Function:
    def apply(context: click.Context, _: click.Parameter, is_given: bool) -> None:
        # The root's, since its context is still open while an error is worded.
        context.find_root().with_resource(counting_from(int(is_given)))

    description = "Count rows and columns from 1, in flags, queries and output."
    return click.option("--from-one", is_flag=True, expose_value=False, callback=apply, help=description)(function)


def reading(function: _Function) -> _Function:
    format = in_group(READING)(
        "--format",
        type=click.Choice(list(FORMATS)),
        metavar="NAME",
        help=f"Of the input: {either(FORMATS)}.  [default: by its content]",
    )
    return together(from_one, format, *(_reading_flag(it) for it in OPTIONS.values() if it is not SPACING))(function)


def _reading_flag(option: Option[Any]) -> Callable[[_Function], _Function]:
    kind = option.flag_type
    if option.default is True:
        flag = flag_of(f"no_{option.name}")
        return in_group(READING)(
            flag, option.name, flag_value=False, default=True, help=f"Do not {option.help.lower()}"
        )
    settings: dict[str, Any]
    if kind is bool:
        settings = {"is_flag": True}
    elif kind is list:
        settings = {"multiple": True}  # not is_flag=False, which to Click means that the value may be left out
    else:
        settings = {"type": click.Choice(kind) if isinstance(kind, tuple) else kind, "default": option.default}
    return in_group(WORLD if option is GRID else READING)(
        flag_of(option.name), metavar=option.metavar, help=option.help, **settings
    )


def files(name: str, metavar: str) -> Callable[[_Function], _Function]:
    return click.argument(name, metavar=metavar, type=FILE, nargs=-1, required=True, callback=_expanded)


def _expanded(context: click.Context, _: click.Parameter, names: tuple[str, ...]) -> tuple[str, ...]:
    """Windows' shells leave the wildcards * and ? to the program."""
    if sys.platform == "win32":
        from glob import glob

        matches = {name: sorted(glob(name.replace("[", "[[]"))) or [name] for name in names}
        context.meta[WORDS] = [it for word in context.meta.get(WORDS, ()) for it in matches.get(word, [word])]
        names = tuple(it for name in names for it in matches[name])
    return names


def output(description: str) -> Callable[[_Function], _Function]:
    return click.option("-o", "--output", type=FILE, metavar="FILE", help=description)


def written_format(function: _Function) -> _Function:
    description = "The format to write.  [default: by the extension]"
    return click.option("--to", type=click.Choice(list(writers())), help=description)(function)
