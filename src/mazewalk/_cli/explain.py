"""mazewalk explain"""

from typing import Any

import click

from .._drawing.explanation import explain
from .._drawing.voice import Voice
from .._search.ends import choose_ends
from .._search.solving import solve
from .._search.tracing import Method
from .._support.wording import printable
from . import flags as shared
from .console import FOUND, NO_PATH, leaving_no_temporary_file, say
from .outcome import end_text
from .request import about, open_maze


@click.command("explain")
@click.argument("file", type=shared.FILE)
@shared.ends
@shared.output("Write the player (.html) or the text (.txt).")
@click.option("--method", type=click.Choice(["bfs", "dfs"]), default="bfs", help="Breadth-first or depth-first.")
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
    with about(file):
        lesson = explain(maze, method=method)
    start, goal = choose_ends(maze, None, None)
    if output is None:
        say(lesson._lines(Voice(maze)))
    else:
        with leaving_no_temporary_file():
            lesson._save(output, Voice(maze))
        say([f"Wrote {printable(output)}."])
    say([end_text("Start", start, maze), end_text("Goal", goal, maze)])
    context.exit(FOUND if solve(maze) else NO_PATH)
