"""mazewalk generate"""

import secrets
from typing import get_args

import click

from .._formats.options import DEFAULT_MAX_CELLS, MAX_CELLS, Options
from .._formats.saving import writer_for
from .._generate.generate import Kind, generate, shape_for
from .._model.world import GRIDS, Grid
from . import flags as shared
from .console import complain
from .convert import put
from .progress_bar import showing_progress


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
@shared.output("Where to write it.  [default: standard output, as art]")
@shared.written_format
@shared.from_one
@shared.in_group(shared.MAZE)(
    "--max-cells", type=int, default=DEFAULT_MAX_CELLS, show_default=True, help="The limit on size."
)
def command(
    rows: int,
    cols: int,
    kind: Kind,
    grid: Grid,
    layers: int | None,
    seed: int | None,
    density: float | None,
    solvable: bool,
    output: str | None,
    to: str | None,
    max_cells: int,
) -> None:
    """Make a random maze of ROWS by COLS cells.

    \b
    Examples:
      mazewalk generate 21 41 | mazewalk solve -
      mazewalk generate 64 64 --kind scatter --density 0.35 --seed 7 -o maze.in
    """
    target = output or "-"
    writer = writer_for(target, "art" if target == "-" and to is None else to)
    Options({MAX_CELLS: max_cells}).require_size(*shape_for(rows, cols, grid, layers))
    drawn = secrets.randbelow(10**9) if seed is None else seed
    with showing_progress("Generating"):
        maze = generate(rows, cols, kind=kind, seed=drawn, density=density, solvable=solvable, grid=grid, layers=layers)
    put(maze, target, writer)
    if seed is None:
        complain(f"Seed: {drawn}")
