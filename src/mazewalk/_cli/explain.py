"""mazewalk explain"""

from typing import Any

import click

from .._drawing.narration import narrate
from .._model.maze import parts_of
from .._search.solve import solve
from .._search.trace import METHODS, Method
from .._support.wording import printable
from . import flags as shared
from .console import FOUND, NO_PATH, leaving_no_temporary_file, say
from .outcome import end_text
from .request import about, open_maze


@click.command("explain", cls=shared.Command)
@click.argument("file", type=shared.FILE)
@shared.ends
@shared.output("Write the player (.html) or the text (.txt).")
@click.option("--method", type=click.Choice(METHODS), default="bfs", help="Breadth-first, depth-first, Dijkstra or A*.")
@shared.reading
@click.pass_context
def command(context: click.Context, /, file: str, output: str | None, method: Method, **flags: Any) -> None:
    """Show the search step by step, as text or in a player.

    \b
    Examples:
      mazewalk explain maze.in
      mazewalk explain maze.in -o lesson.html
    """
    maze = open_maze(file, flags, output)
    parts = parts_of(maze)
    with about(file):
        lesson = narrate(parts, None, None, method, parts.frame)
    if output is None:
        say(lesson.lines())
    else:
        with leaving_no_temporary_file():
            lesson.save(output)
        say([f"Wrote {printable(output)}."])
    say([end_text("Start", lesson.maze.start, parts.frame), end_text("Goal", lesson.maze.goal, parts.frame)])
    context.exit(FOUND if solve(maze) else NO_PATH)
