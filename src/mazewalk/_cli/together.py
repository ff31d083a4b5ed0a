"""mazewalk together"""

import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import Any

import click
import numpy as np

from .._drawing.drawing import picture_kind
from .._drawing.scene import Scene
from .._formats.queries import read_queries
from .._model.maze import Maze, parts_of
from .._model.schedule import Schedule
from .._search.together import Crowd, as_seconds
from .._support.atomic import replacing
from .._support.errors import MazeError
from .._support.types import Array
from .._support.wording import cell_text, count_text, first_index, printable, shape_text
from . import flags as shared
from .console import FAULTS, FOUND, NO_PATH, complain, explanation_of, leaving_no_temporary_file, say
from .progress_bar import showing_progress
from .request import Flags, about, open_maze, protect_inputs
from .showing import to_file
from .values import MoveChoice

_MOST_PRINTED = 20  # routes


@click.command("together", cls=shared.Command)
@click.argument("map_file", metavar="MAP", type=shared.FILE)
@click.argument("agent_file", metavar="AGENTS", type=shared.FILE)
@click.option("--count", type=click.IntRange(min=1), metavar="N", help="Take only the first N agents.")
@click.option("--improve", type=float, default=0, metavar="S", help="Then lower the cost for so many seconds.")
@click.option("--timeout", type=float, default=10, metavar="S", help="Seconds to look for a plan.  [default: 10]")
@click.option("--seed", type=click.IntRange(min=0), default=0, help="For another plan.  [default: 0]")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with every route.")
@shared.output("Write the plan: .csv, .gif for an animation, or .png or .svg for the routes.")
@shared.in_group(shared.MOVES)("--moves", type=MoveChoice(), help="Offsets, in place of the grid's straight moves.")
@shared.world
@shared.reading
@click.pass_context
def command(
    context: click.Context, /, map_file: str, agent_file: str, output: str | None, as_json: bool, **flags: Any
) -> None:
    """Take many agents to their goals, so that no two collide.

    AGENTS is a Moving AI .scen or .3dscen file, or CSV with the columns
    start_row,start_col,goal_row,goal_col. The plan is good, but seldom the cheapest. Ctrl-C ends
    --improve early, with the best plan so far.

    \b
    Examples:
      mazewalk together depot.txt robots.csv -o plan.gif
      mazewalk together arena.map arena.scen --count 500 --improve 10 -o plan.csv
    """
    if map_file == agent_file == "-":
        raise click.UsageError("Only one of MAP and AGENTS can be standard input.")
    kind = output and picture_kind(output, ".csv")
    timeout, improve = (as_seconds(flags[name], f"--{name}") for name in ("timeout", "improve"))
    try:
        maze, crowd = _open_crowd(map_file, agent_file, flags, output)
        with showing_progress(f"Planning for {count_text(len(crowd.starts), 'agent')}", "agents"):
            is_found = crowd.find_plan(timeout, flags["seed"])
    except FAULTS as error:
        say([json.dumps({"error": explanation_of(error), "timed_out": isinstance(error, TimeoutError)})] * as_json)
        raise
    if not is_found:
        record = {"found": False, "agents": len(crowd.starts), "stranded": crowd.stranded}
        say([json.dumps(record) if as_json else f"No plan exists: {_why_not(crowd)}."])
        context.exit(NO_PATH)
    _improve(crowd, improve)
    plan = crowd.schedule()
    if output is not None and kind == ".csv":
        _write_csv(plan, output)
    elif output is not None:
        to_file(Scene(maze, (), (), plan=plan), None, output)
    say([json.dumps(_as_json(plan))] if as_json else _sentences(plan, is_written=output is not None))
    context.exit(FOUND)


def _open_crowd(map_file: str, agent_file: str, flags: Flags, output: str | None) -> tuple[Maze, Crowd]:
    protect_inputs(output, agent_file)
    # Afterwards, the time spent on the plan would be lost.
    if output and not os.access(output if os.path.exists(output) else Path(output).parent, os.W_OK):
        raise MazeError(f"{printable(output)} cannot be written. Check its folder and its permissions.")
    # Without the flag, a raster would be said to have diagonals.
    maze = open_maze(map_file, {name: value for name, value in flags.items() if name != "moves" or value}, output)
    if parts_of(maze).frame.has_thin_walls:
        with about(map_file):
            raise MazeError(
                "Agents stand on cells, and this maze has rooms. "
                "Write it as a .txt file with mazewalk convert. Room (r,c) is then cell (2r+1,2c+1), counted from 0."
            )
    with about(agent_file):
        ends, lines = _read_agents(agent_file, maze, flags["count"])
    moves = int(flags["moves"]) if isinstance(flags["moves"], str) else flags["moves"]
    return maze, Crowd(maze, ends[:, 0], ends[:, 1], moves, lambda agent: f"{agent} (line {lines[agent]})")


def _read_agents(file: str, maze: Maze, count: int | None) -> tuple[Array, list[int]]:
    """An array by agent, end and axis; and each one's line."""
    with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
        queries = read_queries(stream, len(maze.shape))
        rows = list(islice(chain.from_iterable(queries.batches), count))
    for row in rows:
        if row.error:
            raise MazeError(f"line {row.line}: {row.error}")
        if row.map_shape not in (None, maze.shape):
            shapes = f"{shape_text(row.map_shape or ())} map, not {shape_text(maze.shape)}"
            raise MazeError(f"line {row.line}: This agent is for a {shapes}. Check MAP.")
    if not rows:
        raise MazeError(f"The file has no agents. Write one a line: {','.join(queries.columns)}.")
    if len(rows) < (count or 0):
        raise MazeError(f"The file has only {count_text(len(rows), 'agent')}. Give a lower --count.")
    first = 0 if queries.is_scenario else first_index()  # a .scen file always counts from 0
    ends = np.array([[at - first for at in row.ends] for row in rows]).reshape(len(rows), 2, -1)
    return ends, [row.line for row in rows]


def _why_not(crowd: Crowd) -> str:
    if (agent := crowd.stranded) is None:
        return "each agent could reach its goal alone, but they cannot all get past each other"
    return (
        f"agent {agent} cannot get from {cell_text(crowd.starts[agent])} to {cell_text(crowd.goals[agent])}, even alone"
    )


def _improve(crowd: Crowd, seconds: float) -> None:
    began = time.monotonic()
    try:
        with showing_progress("Improving (Ctrl-C to stop)", "over the lower bound") as tally:
            for cost in crowd.improve(seconds):
                tally.count, tally.share = cost - crowd.lower_bound, (time.monotonic() - began) / seconds
    except KeyboardInterrupt:
        complain("Interrupted. This is the best plan so far.")


def _routes(plan: Schedule) -> Iterator[Array]:
    return (plan.route(agent) for agent in range(plan.cells.shape[1]))


def _sentences(plan: Schedule, *, is_written: bool) -> Iterator[str]:
    times, agents, _ = plan.cells.shape
    yield f"A plan for {count_text(agents, 'agent')}: the last arrives after {count_text(times - 1, 'time step')}."
    extra = plan.cost / (plan.lower_bound or 1) - 1
    bound = f"{extra:.1%} over the lower bound of {plan.lower_bound:,}" if extra > 0 else "and no plan costs less"
    yield f"Cost: {plan.cost:,}, {bound}."
    if is_written:
        return
    if agents > _MOST_PRINTED:
        yield "For the routes, add -o plan.csv or --json."
        return
    for agent, route in enumerate(_routes(plan)):
        yield f"Agent {agent}: {' '.join(map(cell_text, route.tolist()))}"


def _as_json(plan: Schedule) -> dict[str, object]:
    times, agents, _ = plan.cells.shape
    totals = {"time_steps": times - 1, "cost": plan.cost, "lower_bound": plan.lower_bound}
    return {
        "found": True,
        "agents": agents,
        **totals,
        "routes": [(it + first_index()).tolist() for it in _routes(plan)],
    }


def _write_csv(plan: Schedule, output: str) -> None:
    columns = ("agent", "time", *("layer", "row", "col")[-plan.cells.shape[2] :])
    line = ",".join(["%d"] * len(columns)) + "\n"
    with showing_progress(f"Writing {output}"), leaving_no_temporary_file(), replacing(output) as stream:
        stream.write((",".join(columns) + "\n").encode())
        for agent, route in enumerate(_routes(plan)):
            rows = np.column_stack([np.full(len(route), agent), np.arange(len(route)), route + first_index()])
            stream.write((line * len(rows) % tuple(rows.ravel().tolist())).encode())
