"""mazewalk steps"""

import math
from typing import Any

import click

from .._drawing.drawing import GIS_MAP, picture_kind
from .._drawing.scene import Scene
from .._drawing.tables import UNREACHED, WALL, plain_table, table
from .._formats.registry import OPTIONS
from .._model.ends import NO_END
from .._model.maze import parts_of
from .._model.moves import as_space
from .._model.tolerance import TOLERANCE
from .._search.cost_map import cost_map
from .._search.detour_map import detour_map
from .._search.ends import choose_ends, choose_start
from .._search.query import as_limit
from .._search.step_map import step_map
from .._support.types import Array
from . import flags as shared
from .console import complain, say, screen
from .outcome import end_text
from .progress_bar import showing_progress
from .request import about, moves_of, open_maze
from .showing import on_screen, to_file


@click.command("steps", cls=shared.Command)
@click.argument("file", type=shared.FILE)
@shared.ends
@shared.output("Draw the map instead: .png, .svg or .gif; or write it as a GeoTIFF, .tif.")
@click.option("--plain", is_flag=True, help="Numbers alone, with 0 for walls and unreached cells.")
@click.option("--detours", is_flag=True, help="Give what it adds to the cheapest route to go by each cell.")
@click.option("--limit", type=float, help="Go no further than this.")
@shared.movement
@shared.puzzle
@shared.world
@shared.body
@shared.reading
def command(file: str, output: str | None, plain: bool, detours: bool, limit: float | None, **flags: Any) -> None:
    """Print the step map: how far each cell is from the start.

    With --costs, or in a puzzle, print the least cost of reaching each cell.

    \b
    Examples:
      mazewalk steps maze.in
      mazewalk steps maze.in --start 2,2 --limit 5 -o near.png
      mazewalk steps cost.tif --costs --detours --limit 500 -o corridor.tif
    """
    if not detours and (flags["goal"] or flags["goal_xy"] or flags["goal_lonlat"]):
        raise click.UsageError("A step map has no goal. Leave it out, or add --detours.")
    if detours and plain:
        raise click.UsageError("--plain prints 0 for a wall, and the cheapest route's detours are 0. Choose one.")
    flags = {name: value for name, value in flags.items() if detours or not name.startswith("goal") or name in OPTIONS}
    if output is not None:
        if plain:
            raise click.UsageError("--plain is text, and -o is a picture. Choose one.")
        picture_kind(output, *GIS_MAP)
    maze = open_maze(file, flags, output)
    parts, moves = parts_of(maze), moves_of(flags, maze)
    frame = parts.frame
    most = None if limit is None else limit * frame.stride
    distances: Array
    with about(file), showing_progress("Searching"):
        if detours:
            start, goal = choose_ends(parts, None, None)
            distances = detour_map(maze, start.cells, goal.cells, moves=moves)
            distances[distances > as_limit(most) * (1 + TOLERANCE)] = math.inf
        else:
            start, goal = choose_start(parts, None), NO_END
            counts_steps = maze.costs is None and not as_space(moves, parts.terrain, or_puzzle=True).walker
            distances = (step_map if counts_steps else cost_map)(maze, start.cells, moves=moves, limit=most)
    scene = Scene(maze, start.cells, goal.cells, distances=distances, shows_detours=detours)
    terminal = screen()
    ends = [end_text(name, end, frame) for name, end in (("Start", start), ("Goal", goal)) if end.cells]
    if plain:
        say(plain_table(frame.distances(distances)))
        complain(ends[0])
    elif output is not None:
        to_file(scene, moves, output)
        say(ends)
    elif terminal:
        advice = "For every number, send the output to a file; for a picture, add -o steps.png."
        say([*on_screen(scene, terminal, advice), "", *ends])
    else:
        say(table(parts.terrain, frame, distances))
        say(
            ["", *ends, f"{WALL} is a wall, and {UNREACHED} {'is on no such route' if detours else 'was not reached'}."]
        )
