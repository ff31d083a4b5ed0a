"""mazewalk batch"""

import codecs
import csv
import os
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

import click

from .._formats.queries import read_queries
from .._model.maze import parts_of
from .._model.moves import Moves, counts_of
from .._model.world import PLAIN, World
from .._search.prepare import prepare
from .._support.atomic import replacing
from .._support.cluster import connected_to
from .._support.wording import count_text, first_index
from . import flags as shared
from .answers import RESULT_COLUMNS, SCENARIO_COLUMNS, Answerer
from .console import BAD_INPUT, FOUND, NO_PATH, complain, leaving_no_temporary_file
from .progress_bar import showing_progress
from .request import about, moves_of, open_land_and_water, protect_inputs, require_suitable


@click.command("batch", cls=shared.Command)
@click.argument("map_file", metavar="MAP", type=shared.FILE)
@click.argument("query_file", metavar="QUERIES", type=shared.FILE)
@shared.output("Write the results to a .csv file.")
@click.option("--workers", type=click.IntRange(min=1), help="The most threads to use.  [default: one a core]")
@click.option("--prepare", "prepares", is_flag=True, help="Make an index first, which pays for thousands of queries.")
@click.option("--cluster", "address", metavar="ADDRESS", help="Search on the Dask cluster with this scheduler.")
@shared.movement
@shared.puzzle
@shared.world
@shared.body
@shared.reading
@click.pass_context
def command(
    context: click.Context,
    /,
    map_file: str,
    query_file: str,
    output: str | None,
    workers: int | None,
    prepares: bool,
    address: str | None,
    **flags: Any,
) -> None:
    """Answer many queries on one map, as CSV.

    QUERIES is a Moving AI .scen or .3dscen file, or CSV with the columns
    start_row,start_col,goal_row,goal_col. With layers, each end's first is start_layer or goal_layer.

    \b
    Examples:
      mazewalk batch arena.map arena.map.scen
      mazewalk batch terrain.csv queries.csv --costs --moves 8 -o results.csv
    """
    if map_file == query_file == "-":
        raise click.UsageError("Only one of MAP and QUERIES can be standard input.")
    if output is not None and Path(output).suffix.lower() != ".csv":
        raise click.UsageError("batch writes CSV. End the name after -o in .csv.")
    if address is not None and workers is not None:
        raise click.UsageError("--workers counts this machine's threads, and a cluster has its own. Give only one.")
    # Results that were appended to the queries would be read as more of them, without end.
    protect_inputs(output or sys.stdout, query_file)
    with ExitStack() as stack:
        stream = sys.stdin.buffer if query_file == "-" else stack.enter_context(open(query_file, "rb"))
        size = os.path.getsize(query_file) if query_file != "-" and os.path.isfile(query_file) else None
        surfaces = open_land_and_water(map_file, flags, output)
        maze = parts_of(surfaces[0])
        with about(query_file):
            queries = read_queries(stream, len(maze.terrain.shape))
        usual = counts_of(maze.terrain.world)[-1]
        if queries.is_scenario and flags["moves"] is None:
            flags["moves"] = str(usual)
            with about(map_file):
                require_suitable(maze, flags["moves"])
        moves = moves_of(flags, surfaces[0])
        # The published lengths are for every diagonal, by the usual rules.
        compares = queries.is_scenario and moves in (usual, Moves()) and maze.terrain.world in (PLAIN, World("cube"))
        first = 0 if queries.is_scenario else first_index()  # a .scen file always counts from 0
        cluster = None if address is None else stack.enter_context(connected_to(address))
        began = time.perf_counter()
        if prepares:
            with showing_progress("Preparing"):
                surfaces = [prepare(surface, moves=moves) for surface in surfaces]
        answerer = Answerer(surfaces, compares, first, moves=moves, workers=workers, cluster=cluster)

        columns = [*queries.columns, *RESULT_COLUMNS, *SCENARIO_COLUMNS * queries.is_scenario]
        results = csv.writer(stack.enter_context(_opened(output)), lineterminator="\n")
        results.writerow(columns)
        # Rows that scroll past on a terminal show the progress themselves.
        is_wanted = output is not None or not sys.stdout.isatty()
        tally = stack.enter_context(showing_progress("Solving", "queries", is_wanted=is_wanted))
        for batch in queries.batches:
            results.writerows(row[: len(columns)] for row in answerer.rows(batch))
            tally.count += len(batch)
            tally.share = stream.tell() / size if size and not stream.closed else tally.share

    counts = answerer.counts
    complain(f"{_queries_text(tally.count)} in {time.perf_counter() - began:.2f} s: {_summary(counts, compares)}.")
    context.exit(BAD_INPUT if counts["error"] else NO_PATH if counts["no-path"] or counts["differs"] else FOUND)


@contextmanager
def _opened(output: str | None) -> Iterator[IO[str] | codecs.StreamWriter]:
    if output is None:
        yield sys.stdout
        sys.stdout.flush()
    else:
        with leaving_no_temporary_file(), replacing(output) as stream:
            yield codecs.getwriter("utf-8")(stream)


def _queries_text(count: int) -> str:
    return f"{count:,} {'query' if count == 1 else 'queries'}"


def _summary(counts: Counter[str], compares: bool) -> str:
    summary = f"{counts['found']:,} found, {counts['no-path']:,} with no path, {count_text(counts['error'], 'error')}"
    comparison = f"; {counts['matches']:,} match the published length, {counts['differs']:,} differ"
    return summary + comparison * compares
