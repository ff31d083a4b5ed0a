"""mazewalk solve"""

import os
import sys
from typing import Any

import click

from .._model.maze import parts_of
from .._model.moves import Moves
from .._search.ends import choose_ends
from .._search.solve import solve
from . import flags as shared
from .console import BAD_INPUT, FAULTS, FOUND, NO_PATH, complain, describe, explanation_of, say, screen
from .outcome import LARGEST_DIAGNOSED, Outcome, as_json, sentences
from .progress_bar import showing_progress
from .request import Flags, about, moves_of, name_of, open_maze


@click.command("solve")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=shared.FILE)
@shared.ends
@shared.output("Draw the path: .png, .svg, or .gif for the search.")
@click.option("--json", is_flag=True, help="Print one JSON object a file.")
@click.option("--fewest-turns", is_flag=True, help="Among the cheapest paths, take one with the fewest turns.")
@click.option("--nearest", is_flag=True, help="If there is no path, go as close to the goal as possible.")
@click.option("--diagnose", is_flag=True, help="If there is no path, say why, however large the maze.")
@shared.movement
@shared.body
@shared.reading
@click.pass_context
def command(context: click.Context, /, files: tuple[str, ...], **flags: Any) -> None:
    """Say whether there is a path, how long, and which cells.

    \b
    Examples:
      mazewalk solve maze.in
      mazewalk solve maze.png -o solved.png
      mazewalk solve level.txt --start 0,0 --goal 8,11 --moves 8 --json
    """
    moves = moves_of(flags)
    if sys.platform == "win32":  # its shells leave wildcards to the program
        from glob import glob

        files = tuple(name for file in files for name in ([file] if os.path.exists(file) else glob(file) or [file]))
    if flags["json"] and flags["diagnose"]:
        raise click.UsageError("The JSON has no keys for a diagnosis. Leave out --json or --diagnose.")
    if flags["output"] is not None:
        from .._drawing.drawing import picture_kind

        if len(files) > 1:
            raise click.UsageError("-o draws one maze. Give one file.")
        picture_kind(flags["output"])
    statuses: list[int] = []
    for file in files:
        if statuses and not flags["json"]:
            say([""])
        statuses.append(_answer(file, moves, flags))
    context.exit(max(statuses))


def _answer(file: str, moves: int | Moves, flags: Flags) -> int:
    try:
        outcome = _search(file, moves, flags)
        if flags["output"] is not None:
            from .showing import to_file

            to_file(outcome.scene(), moves, flags["output"])
    except FAULTS as error:
        if flags["json"]:
            _say_json({"file": file, "error": explanation_of(error)})
        complain(describe(error))
        return BAD_INPUT
    if flags["json"]:
        _say_json(as_json(file, outcome))
    else:
        if terminal := screen():
            from .showing import on_screen

            say([*on_screen(outcome.scene(), terminal, "For a picture, add -o path.png."), ""])
        say(sentences(name_of(file), outcome, abridge=terminal is not None))
    return FOUND if outcome.found else NO_PATH


def _search(file: str, moves: int | Moves, flags: Flags) -> Outcome:
    maze = open_maze(file, flags, flags["output"])
    with about(file), showing_progress("Searching"):
        start, goal = choose_ends(parts_of(maze), None, None, goal_may_be_wall=flags["nearest"])
        ends = start.cells, goal.cells
        route = solve(maze, *ends, moves=moves, fewest_turns=flags["fewest_turns"], nearest=flags["nearest"])
        outcome = Outcome(maze, start, goal, route, None)
        is_shown = not flags["json"] or flags["output"] is not None
        is_wanted = flags["diagnose"] or maze.shape[0] * maze.shape[1] <= LARGEST_DIAGNOSED
        if outcome.found or not is_shown or not is_wanted:
            return outcome
        from .._search.diagnose import diagnose

        return outcome._replace(diagnosis=diagnose(maze, *ends, moves=moves))


def _say_json(record: dict[str, Any]) -> None:
    import json

    say([json.dumps(record)])
