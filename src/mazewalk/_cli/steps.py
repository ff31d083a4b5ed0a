"""mazewalk steps"""

from typing import Any

import click

from .._drawing.drawing import picture_kind
from .._drawing.scene import Scene
from .._drawing.tables import UNREACHED, WALL, plain_table, table
from .._model.maze import parts_of
from .._search.cost_map import cost_map
from .._search.ends import choose_start
from .._search.step_map import step_map
from . import flags as shared
from .console import complain, say, screen
from .outcome import end_text
from .progress_bar import showing_progress
from .request import about, moves_of, open_maze
from .showing import on_screen, to_file


@click.command("steps", cls=shared.Command)
@click.argument("file", type=shared.FILE)
@shared.start
@shared.output("Draw the map instead: .png, .svg or .gif.")
@click.option("--plain", is_flag=True, help="Numbers alone, with 0 for walls and unreached cells.")
@click.option("--limit", type=float, help="Go no further than this.")
@shared.movement
@shared.world
@shared.body
@shared.reading
def command(file: str, output: str | None, plain: bool, limit: float | None, **flags: Any) -> None:
    """Print the step map: how far each cell is from the start.

    With --costs, print the least cost of reaching each cell.

    \b
    Examples:
      mazewalk steps maze.in
      mazewalk steps maze.in --start 2,2 --limit 5 -o near.png
    """
    moves = moves_of(flags)
    if output is not None:
        if plain:
            raise click.UsageError("--plain is text, and -o is a picture. Choose one.")
        picture_kind(output)
    maze = open_maze(file, flags, output)
    parts = parts_of(maze)
    frame = parts.frame
    with about(file), showing_progress("Searching"):
        start = choose_start(parts, None)
        measure = step_map if maze.costs is None else cost_map
        distances = measure(maze, start.cells, moves=moves, limit=None if limit is None else limit * frame.stride)
    scene = Scene(maze, start.cells, (), distances=distances)
    terminal, origin = screen(), end_text("Start", start, frame)
    if plain:
        say(plain_table(frame.distances(distances)))
        complain(origin)
    elif output is not None:
        to_file(scene, moves, output)
        say([origin])
    elif terminal:
        advice = "For every number, send the output to a file; for a picture, add -o steps.png."
        say([*on_screen(scene, terminal, advice), "", origin])
    else:
        say(table(parts.terrain, frame, distances))
        say(["", origin, f"{WALL} is a wall, and {UNREACHED} was not reached."])
