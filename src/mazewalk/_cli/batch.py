"""mazewalk batch"""

import csv
import io
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from .._drawing.voice import Voice
from .._formats.queries import COLUMNS, Query, read_queries
from .._formats.text.vocabulary import as_number
from .._search.ends import choose_ends
from .._search.many import solve_many
from .._support.atomic import replacing
from .._support.errors import MazeError
from .._support.types import Cell
from .._support.wording import count_text, printable, shape_text
from .._values.maze import Maze
from .._values.moves import Moves
from . import flags as shared
from .console import BAD_INPUT, FOUND, NO_PATH, complain, leaving_no_temporary_file
from .request import about, moves_of, open_maze, protect_inputs
from .waiting import waiting

_ROWS_AT_ONCE = 512
_Row = dict[str, str]


@click.command("batch")
@click.argument("map_file", metavar="MAP", type=shared.FILE)
@click.argument("query_file", metavar="QUERIES", type=shared.FILE)
@shared.output("Write the results to a .csv file.")
@click.option("--workers", type=click.IntRange(min=1), help="Threads.  [default: one a core]")
@shared.movement
@shared.body
@shared.reading
@click.pass_context
def command(
    context: click.Context, /, map_file: str, query_file: str, output: str | None, workers: int | None, **flags: Any
) -> None:
    """Answer many queries on one map, as CSV.

    QUERIES is a Moving AI .scen file, or CSV with the columns start_row,start_col,goal_row,goal_col.

    \b
    Examples:
      mazewalk batch arena.map arena.map.scen
      mazewalk batch terrain.csv queries.csv --costs --moves 8 -o results.csv
    """
    if map_file == query_file == "-":
        raise click.UsageError("Only one of MAP and QUERIES can be standard input.")
    if output is not None and Path(output).suffix.lower() != ".csv":
        raise click.UsageError("batch writes CSV. End the name after -o in .csv.")
    protect_inputs(output, query_file)
    with about(query_file):
        queries = read_queries(sys.stdin.buffer.read() if query_file == "-" else Path(query_file).read_bytes())
    if queries.is_scenario:
        flags["moves"] = flags["moves"] or "8"
        if moves_of(flags) != Moves():
            raise click.UsageError("A .scen file's lengths assume the usual eight moves. Leave out the flags on moves.")
    moves, maze, began = moves_of(flags), open_maze(map_file, flags, output), time.perf_counter()

    rows: list[_Row] = []
    with waiting("Solving", len(queries.rows)) as tally:
        for first in range(0, len(queries.rows), _ROWS_AT_ONCE):
            rows.extend(_answers(maze, queries.rows[first : first + _ROWS_AT_ONCE], moves, workers))
            tally.done = len(rows)
    seconds = time.perf_counter() - began
    _write(rows, queries.is_scenario, output)

    counts = Counter(row["status"] for row in rows)
    wrong = sum(row.get("matches") == "false" and row["status"] != "error" for row in rows) * queries.is_scenario
    summary = f"{counts['found']:,} found, {counts['no-path']:,} with no path, {count_text(counts['error'], 'error')}"
    if queries.is_scenario:
        summary += f"; {sum(row['matches'] == 'true' for row in rows):,} match the published length, {wrong:,} differ"
    complain(f"{len(rows):,} {'query' if len(rows) == 1 else 'queries'} in {seconds:.2f} s: {summary}.")
    context.exit(BAD_INPUT if counts["error"] else NO_PATH if counts["no-path"] or wrong else FOUND)


def _ends(maze: Maze, voice: Voice, query: Query) -> tuple[Cell, Cell]:
    if query.error:
        raise MazeError(query.error)
    if query.map_shape not in (None, maze.shape):
        raise MazeError(
            f"This query is for a {shape_text(query.map_shape or ())} map, not {shape_text(maze.shape)}. Check MAP."
        )
    given = query.ends[:2], query.ends[2:]
    start, goal = choose_ends(maze, *(map(maze.frame.to_cells, given) if voice.in_rooms else given))
    return start.cells[0], goal.cells[0]


def _answers(maze: Maze, queries: list[Query], moves: int | Moves, workers: int | None) -> Iterator[_Row]:
    voice = Voice(maze)
    pairs: dict[int, tuple[Cell, Cell]] = {}
    errors: dict[int, str] = {}
    for query in queries:
        try:
            pairs[query.line] = _ends(maze, voice, query)
        except MazeError as error:
            errors[query.line] = f"line {query.line}: {error}"
    starts, goals = [start for start, _ in pairs.values()], [goal for _, goal in pairs.values()]
    routes = dict(zip(pairs, solve_many(maze, starts, goals, moves=moves, workers=workers), strict=True))
    for query in queries:
        row = dict(zip(COLUMNS, map(str, query.ends) if query.ends else map(_as_text, query.fields), strict=True))
        row |= {"status": "no-path", "expected": query.expected, "matches": "false"}
        if query.line in errors:
            row |= {"status": "error", "error": errors[query.line]}
        elif route := routes[query.line]:
            cost = route.cost / voice.stride
            row |= {"status": "found", "steps": str(voice.steps(route)), "cost": repr(cost).removesuffix(".0")}
            expected = as_number(query.expected)
            if expected is not None and abs(cost - expected) <= max(0.006, 1e-5 * expected):
                row["matches"] = "true"
        yield row


def _as_text(field: str) -> str:
    """A spreadsheet would run a field that begins like a formula."""
    is_formula = field.startswith(("=", "+", "-", "@")) and not field[1:].replace(".", "", 1).isdigit()
    return "'" * is_formula + printable(field)


def _write(rows: list[_Row], is_scenario: bool, output: str | None) -> None:
    columns = [*COLUMNS, "status", "steps", "cost", "error", *(["expected", "matches"] if is_scenario else [])]
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    if output is None:
        sys.stdout.write(text.getvalue())
    else:
        with leaving_no_temporary_file(), replacing(output) as stream:
            stream.write(text.getvalue().encode())
