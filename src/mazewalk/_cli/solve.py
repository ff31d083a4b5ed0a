"""mazewalk solve"""

import math
import sys
from itertools import pairwise, product
from typing import TYPE_CHECKING, Any

import click
import numpy as np

from .._formats.reading import Reading
from .._formats.second_look import NO_PATH_BY_A_GUESS
from .._model.cell_sets import CellSet
from .._model.maze import Maze, parts_of
from .._model.moves import MovesLike, as_space, not_for_puzzles
from .._model.route import stops_of
from .._search.ends import choose_ends
from .._search.solve import solve
from .._support.messages import Cure
from .._support.types import Cells
from . import flags as shared
from .console import BAD_INPUT, FAULTS, FILES, FOUND, NO_PATH, complain, complain_of, explanation_of, say, screen
from .outcome import LARGEST_DIAGNOSED, Outcome, as_json, sentences
from .progress_bar import showing_progress
from .request import Flags, about, assumptions_of, given_pixels, maze_for, moves_of, name_of, read_all, show_doubts
from .values import Position

if TYPE_CHECKING:
    from .._model.picture import Picture


@click.command("solve", cls=shared.Command)
@shared.files("files", "FILE...")
@shared.ends
@shared.output("Draw the path: .png, .svg, .gif for the search, or .geojson.")
@click.option("--json", is_flag=True, help="Print one JSON object a maze.")
@shared.in_group(shared.ROUTE)(
    "--fewest-turns", is_flag=True, help="Among the cheapest paths, take one with the fewest turns."
)
@shared.in_group(shared.ROUTE)(
    "--nearest", is_flag=True, help="If there is no path, go as close to the goal as possible."
)
@click.option("--diagnose", is_flag=True, help="If there is no path, say why, however large the maze.")
@shared.in_group(shared.ROUTE)("--via", type=Position(), multiple=True, help="A stop on the way. Repeat for several.")
@shared.in_group(shared.ROUTE)("--any-order", is_flag=True, help="Visit the stops in the cheapest order.")
@shared.in_group(shared.ROUTE)("--smooth", is_flag=True, help="Also give waypoints to walk in straight lines.")
@shared.in_group(shared.ROUTE)("--count", is_flag=True, help="Also count the cheapest paths.")
@shared.movement
@shared.puzzle
@shared.world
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
    if flags["json"] and flags["diagnose"]:
        raise click.UsageError("The JSON has no keys for a diagnosis. Leave out --json or --diagnose.")
    if flags["via"] and flags["count"]:
        raise click.UsageError("--count is for a path with no stops. Leave out --count or --via.")
    if flags["output"] is not None:
        from .._drawing.drawing import GIS_ROUTE, picture_kind

        if len(files) > 1:
            raise click.UsageError("-o draws one maze. Give one file.")
        picture_kind(flags["output"], *GIS_ROUTE)
    context.meta[FILES] = files
    statuses: list[int] = []
    for file in files:
        statuses += _answers(file, flags, is_first=not statuses)
    context.exit(max(statuses))


def _answers(file: str, flags: Flags, *, is_first: bool) -> list[int]:
    """A status for each maze in the file."""
    output, statuses, outcomes = flags["output"], [], []
    try:
        _separate(flags, is_first)
        readings = _holding_the_ends(read_all(file, flags, output), flags)
        if output is not None:
            from .showing import require_drawable

            with about(file):
                require_drawable(readings, output)
    except FAULTS as error:
        return [_refuse(error, file, None, flags)]
    for reading in readings:
        _separate(flags, reading is readings[0])
        try:
            show_doubts(reading, file, flags)
            outcome = _search(file, reading, flags)
            if reading.is_guess and not outcome.found:
                show_doubts(reading._replace(doubts=[NO_PATH_BY_A_GUESS], doubts_about_ends=[]), file, flags)
        except FAULTS as error:
            statuses.append(_refuse(error, file, reading, flags))
            if output is not None and len(readings) == 1 and reading.picture:
                from .showing import as_read_to_file

                as_read_to_file(reading, output)
            continue
        if output is not None and len(readings) == 1:
            from .showing import to_file

            try:
                to_file(outcome.scene(), moves_of(flags, outcome.maze), output)
            except FAULTS as error:
                return [_refuse(error, file, reading, flags)]
        outcomes += [outcome] * (output is not None)
        statuses.append(_report(outcome, file, reading, flags))
    if len(readings) > 1 and outcomes:
        from .showing import sheet_to_file

        sheet_to_file([outcome.scene() for outcome in outcomes], output)
    return statuses


def _holding_the_ends(readings: list[Reading], flags: Flags) -> list[Reading]:
    """On a sheet, an end that is given as a pixel belongs to one maze."""

    def holds(picture: "Picture | None", row: float, col: float) -> bool:
        if picture is None or picture.lattice:
            return False
        top, left, bottom, right = picture.box
        return (
            top - picture.corridor <= row <= bottom + picture.corridor
            and left - picture.corridor <= col <= right + picture.corridor
        )

    pixels = given_pixels(flags)
    return [each for each in readings if any(holds(each.picture, *pixel) for pixel in pixels)] or readings


def _separate(flags: Flags, is_first: bool) -> None:
    if not is_first and not flags["json"]:
        say([""])


def _refuse(error: BaseException, file: str, reading: Reading | None, flags: Flags) -> int:
    if flags["json"]:
        _say_json({"file": file, "error": explanation_of(error)}, reading)
    for line in assumptions_of(reading) if reading else ():
        complain(line)
    complain_of(error)
    return BAD_INPUT


def _report(outcome: Outcome, file: str, reading: Reading, flags: Flags) -> int:
    if flags["json"]:
        _say_json(as_json(file, outcome), reading)
        for line in assumptions_of(reading):
            complain(line)
    else:
        if terminal := screen():
            from .showing import on_screen

            say([*on_screen(outcome.scene(), terminal, "For a picture, add -o path.png."), ""])
        heading, *rest = sentences(name_of(file, reading), outcome, abridge=terminal is not None)
        say([heading, *assumptions_of(reading), *rest])
    return FOUND if outcome.found else NO_PATH


def _search(file: str, reading: Reading, flags: Flags) -> Outcome:
    maze = maze_for(reading, file, flags)
    is_shown = not flags["json"] or flags["output"] is not None
    with about(file, reading), showing_progress("Searching"):
        return outcome_of(maze, flags, math.inf if flags["diagnose"] else LARGEST_DIAGNOSED * is_shown)


def outcome_of(maze: Maze, flags: Flags, most_diagnosed: float) -> Outcome:
    """If there is no path, it says why in a maze of up to so many cells."""
    moves = moves_of(flags, maze)
    start, goal = choose_ends(parts_of(maze), None, None, goal_may_be_wall=flags["nearest"])
    ends = start.cells, goal.cells
    stops, space = _stops(maze, flags), as_space(moves, parts_of(maze).terrain, or_puzzle=True)
    if (walker := space.walker) and (extras := [name for name in ("diagnose", "count", "smooth") if flags[name]]):
        raise not_for_puzzles(space, Cure(extras[0]))
    aims = {name: flags[name] for name in ("fewest_turns", "nearest", "any_order")}
    route = solve(maze, *ends, moves=moves, via=stops or None, **aims)
    outcome = Outcome(maze, start, goal, route, None, stops=stops_of(route) if route else stops, is_puzzle=bool(walker))
    if flags["smooth"]:
        from .._search.sight import smooth

        outcome = outcome._replace(waypoints=smooth(maze, route) if route else np.empty((0, 2), int))
    if flags["count"]:
        from .._search.count_paths import count_paths

        sys.set_int_max_str_digits(0)  # or Python refuses to print a count of over 4,300 digits
        outcome = outcome._replace(
            path_count=count_paths(maze, *ends, moves=moves) if outcome.found else 0,
            counts_steps=maze.costs is None and space.counts_steps,
        )
    if walker:
        return outcome
    if stops and not outcome.found:
        return outcome._replace(broken_leg=_broken_leg(outcome, moves, flags["any_order"]))
    if outcome.found or math.prod(maze.shape) > most_diagnosed:
        return outcome
    from .._search.diagnose import diagnose

    return outcome._replace(diagnosis=diagnose(maze, *ends, moves=moves))


def _stops(maze: Maze, flags: Flags) -> Cells:
    if not flags["via"]:
        return ()
    from .places import given_end

    return tuple(given_end(parts_of(maze), "via", [point], (), snaps=True).cells[0] for point in flags["via"])


def _broken_leg(outcome: Outcome, moves: MovesLike, any_order: bool) -> tuple[CellSet, CellSet] | None:
    """Two ends or stops that no path joins. None if it is only the order that fails."""
    start, goal, stops = outcome.start.cells, outcome.goal.cells, [(stop,) for stop in outcome.stops]
    legs = [*product([start], stops), *product(stops, [goal])] if any_order else pairwise([start, *stops, goal])
    return next((leg for leg in legs if solve(outcome.maze, *leg, moves=moves) is None), None)


def _say_json(record: dict[str, Any], reading: Reading | None) -> None:
    import json

    index = reading and reading.index_in_file
    say([json.dumps(record if index is None else record | {"index": index})])
