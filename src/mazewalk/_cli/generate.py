"""mazewalk generate"""

import io
import secrets
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Any, get_args

import click
import numpy as np

from .._formats.format import Writer
from .._formats.options import DEFAULT_MAX_CELLS, MAX_CELLS, Options
from .._formats.saving import write, writer_for
from .._generate.generate import one_of, stack_of
from .._generate.recipe import Kind, recipe_for
from .._model.maze import Maze
from .._model.world import GRIDS
from .._support.atomic import replacing
from .._support.errors import MazeError, warn
from .._support.types import Algorithm, Mask
from . import flags as shared
from .console import complain, flag_of, leaving_no_temporary_file
from .convert import put, require_a_file
from .progress_bar import showing_progress
from .sheet import LAYOUT, layout_flags, put_sheet

_HOLD_SEVERAL = ("numbers", "art", "thin", "npy")
_LONGEST_DRAWN = 500  # cells a side; a larger PNG has one pixel a cell


@click.command("generate", cls=shared.Command)
@click.argument("rows", type=click.IntRange(min=1))
@click.argument("cols", type=click.IntRange(min=1))
@shared.in_group(shared.MAZE)(
    "--kind",
    type=click.Choice(get_args(Kind)),
    default="perfect",
    show_default=True,
    help="A perfect maze has one way between any two cells, and a braid has loops.",
)
@shared.in_group(shared.MAZE)(
    "--algorithm",
    type=click.Choice(get_args(Algorithm)),
    default="backtracker",
    show_default=True,
    help="For a perfect maze or a braid. Each has its own texture.",
)
@shared.in_group(shared.MAZE)(
    "--grid",
    type=click.Choice([grid for grid in GRIDS if grid != "floors"]),
    default="square",
    show_default=True,
    help="The kind of cell.",
)
@shared.in_group(shared.MAZE)(
    "--layers", type=click.IntRange(min=1), help="For a cube.  [default: the smaller of ROWS and COLS]"
)
@click.option("--seed", type=int, help="The same seed gives the same maze.  [default: drawn, and printed]")
@shared.in_group(shared.MAZE)("--density", type=float, help="The share of walls, for scatter.  [default: 0.3]")
@shared.in_group(shared.MAZE)(
    "--solvable/--no-solvable", default=True, help="Make sure of a path, or leave it to chance."
)
@click.option("--count", type=click.IntRange(min=1), help="Make so many: for a .pdf, a .npy stack or a text file.")
@shared.output("Where to write it: a maze file, or to print, a .pdf, .svg or .png.  [default: standard output, as art]")
@layout_flags
@shared.written_format
@shared.from_one
@shared.in_group(shared.MAZE)(
    "--max-cells", type=int, default=DEFAULT_MAX_CELLS, show_default=True, help="The limit on size."
)
@click.pass_context
def command(
    context: click.Context, /, seed: int | None, count: int | None, output: str | None, to: str | None, **flags: Any
) -> None:
    """Make a random maze of ROWS by COLS cells.

    \b
    Examples:
      mazewalk generate 21 41 | mazewalk solve -
      mazewalk generate 21 21 --count 12 --per-page 6 -o mazes.pdf
      mazewalk generate 64 64 --kind scatter --density 0.35 --seed 7 -o maze.in
    """
    target = output or "-"
    suffix = "" if to else Path(target).suffix.lower()
    writer = None if suffix in (".pdf", ".svg") else writer_for(target, "art" if target == "-" and not to else to)
    if writer and count and writer.name not in _HOLD_SEVERAL and count > 1:
        raise MazeError(f"The format {writer.name} holds one maze. For several, write .pdf, .npy, .in or .txt.")
    for name in LAYOUT if writer else ():
        if context.get_parameter_source(name) is not click.core.ParameterSource.DEFAULT:
            raise click.UsageError(f"{flag_of(name)} is for a worksheet. Add -o mazes.pdf.")
    names = ("rows", "cols", "kind", "algorithm", "density", "solvable", "grid", "layers")
    recipe = recipe_for(**{name: flags[name] for name in names})
    Options({MAX_CELLS: flags["max_cells"]}).require_size(*[count] if count else [], *recipe.shape)
    drawn = secrets.randbelow(10**9) if seed is None else seed
    with showing_progress("Generating"):
        if count is None:
            mazes: Iterable[Maze] = [one_of(recipe, drawn)]
        else:
            stack, ends = stack_of(recipe, count, drawn, None)
            mazes = (Maze(walls, *pair, grid=recipe.grid) for walls, pair in zip(stack, ends, strict=True))
    if writer is None:
        put_sheet(list(mazes), target, flags)
    elif count and writer.name in _HOLD_SEVERAL:
        _put_several(stack, mazes, target, writer)
    elif suffix == ".png" and len(recipe.shape) == 2 and max(recipe.shape) <= _LONGEST_DRAWN:
        _put_drawing(next(iter(mazes)), target)
    else:
        put(next(iter(mazes)), target, writer)
    if seed is None:
        complain(f"Seed: {drawn}")


def _put_several(stack: Mask, mazes: Iterable[Maze], target: str, writer: Writer) -> None:
    require_a_file(target, writer)
    destination = nullcontext(sys.stdout.buffer) if target == "-" else replacing(target)
    with showing_progress(f"Writing {target}"), leaving_no_temporary_file(), destination as stream:
        if writer.name == "npy":
            np.lib.format.write_array(stream, stack)
            return
        notes = {}
        for number, maze in enumerate(mazes, 1):
            text = io.BytesIO()
            notes.update({str(note): note for note in write(maze, text, writer)})
            end = b"0 0 0\n" * (len(maze.shape) == 3)  # of a file of layers
            stream.write(text.getvalue() if number == len(stack) else text.getvalue().removesuffix(end) + b"\n")
    for note in notes.values():
        warn(note)


def _put_drawing(maze: Maze, target: str) -> None:
    from .._drawing.printed_maze import Alone
    from .._drawing.raster import rendered
    from .._formats.pictures.exact import write_drawing

    image = rendered(Alone(maze))
    with leaving_no_temporary_file(), replacing(target) as stream:
        if maze.grid == "square":
            write_drawing(image, maze, stream)
        else:
            image.save(stream, "PNG")
