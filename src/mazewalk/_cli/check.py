"""mazewalk check"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import numpy as np

from .._coursework.marking import Mark, marks_for
from .._coursework.printed import read_printed
from .._drawing.scene import Scene
from .._formats.text.decoding import as_text, encoding_of
from .._model.maze import parts_of
from .._search.check import Judge
from .._support.errors import MazeError
from .._support.types import Cell
from .._support.wording import quoted
from . import flags as shared
from .console import FAULTS, FOUND, NO_PATH, explanation_of, say, with_flags
from .request import Flags, about, moves_of, name_of, open_maze, protect_inputs

_WIDEST_DRAWN = 61  # cells; two such mazes fit side by side in a wide terminal


@click.command("check", cls=shared.Command)
@click.argument("maze_file", metavar="MAZE", type=shared.FILE)
@click.argument("answer_file", metavar="ANSWER", type=shared.FILE)
@shared.ends
@shared.output("Draw the answer's cells and a shortest path: .png or .svg.")
@click.option("--json", is_flag=True, help="Print one JSON object.")
@shared.movement
@shared.world
@shared.reading
@click.pass_context
def command(context: click.Context, /, maze_file: str, answer_file: str, **flags: Any) -> None:
    """Judge what a program printed: a path, a step map or a length.

    The exit status is 0 if all of it is right, 1 if any of it is wrong, and 2 if no answer can be read.

    \b
    Examples:
      mazewalk check maze.in output.txt
      ./student < maze.in | mazewalk check maze.in - --from-one
    """
    if maze_file == answer_file == "-":
        raise click.UsageError("Only one of MAZE and ANSWER can be standard input.")
    try:
        judge, marks = _marked(maze_file, answer_file, flags)
    except FAULTS as error:
        say([json.dumps({"file": answer_file, "error": explanation_of(error)})] * flags["json"])
        raise
    is_right = all(mark.is_right for mark in marks)
    drawn = next((mark for mark in sorted(marks, key=lambda mark: mark.is_right) if mark.points), None)
    points = list(filter(judge.rules.is_inside, (drawn and drawn.points) or ()))
    if flags["output"] is not None:
        from .showing import to_file

        cells = judge.frame.cells_at(np.reshape(points, (-1, len(judge.frame.shape))).astype(int))
        to_file(
            Scene(
                judge.maze,
                judge.query.start.cells,
                judge.query.goal.cells,
                judge.best,
                highlight=cells,
                highlight_name="the answer",
            ),
            None,
            flags["output"],
        )
    if flags["json"]:
        say([json.dumps(_as_json(answer_file, marks, judge))])
    else:
        say(
            [
                f"{name_of(answer_file)}: {'right' if is_right else 'wrong'}.",
                *(with_flags(mark.message) for mark in marks),
            ]
        )
        if drawn and not drawn.is_right and (flags["output"] is None or _fits_as_text(judge)):
            say(_side_by_side(points, judge))
    context.exit(FOUND if is_right else NO_PATH)


def _marked(maze_file: str, answer_file: str, flags: Flags) -> tuple[Judge, list[Mark]]:
    protect_inputs(flags["output"], answer_file)
    maze = open_maze(maze_file, flags, flags["output"])
    with about(maze_file):
        judge = Judge(maze, None, None, moves_of(flags), parts_of(maze).frame, " (for that, add --from-one)")
    data = sys.stdin.buffer.read() if answer_file == "-" else Path(answer_file).read_bytes()
    with about(answer_file):
        printed = read_printed(
            as_text(data.decode(encoding_of(data), "replace")),
            judge.frame.shape,
            in_a_world=not judge.query.space.is_plain,
        )
        marks = list(marks_for(printed, judge))
        # A path in a spelling that is unknown must not pass on its length alone.
        if not marks or (printed.unread and all(mark.is_right and mark.part == "length" for mark in marks)):
            cause = f"The line {quoted(printed.unread)} was not understood." if marks else "No answer was found."
            raise MazeError(
                f"{cause} Print the path as cells such as (1,0) or as letters such as DDRU; "
                "or print the step map, or the number of steps."
            )
    return judge, marks


def _as_json(file: str, marks: list[Mark], judge: Judge) -> dict[str, object]:
    verdicts = sorted((mark.verdict for mark in marks if mark.verdict is not None), key=bool)
    record: dict[str, object] = {"file": file, "right": all(mark.is_right for mark in marks)}
    record |= {key: getattr(verdicts[0], key) if verdicts else None for key in ("legal", "shortest", "extra", "fault")}
    if verdicts and verdicts[0].extra:
        record["extra"] = verdicts[0].extra / judge.frame.stride
    return record | {"message": " ".join(with_flags(mark.message) for mark in marks)}


def _fits_as_text(judge: Judge) -> bool:
    return max(judge.maze.shape) <= _WIDEST_DRAWN and judge.maze.grid == "square"


def _side_by_side(points: list[Cell], judge: Judge) -> Iterator[str]:
    walls, frame = judge.maze.walls, judge.frame
    if not _fits_as_text(judge):
        yield "To see it beside a shortest path, add -o answer.png."
        return
    panels = []
    for path in (points, judge.best.cells[:: frame.stride] // frame.stride if judge.best else []):
        cells = tuple(frame.cells_at(np.reshape(path, (-1, 2)).astype(int)).T)
        panel = np.where(walls, "#", ".")
        panel[cells] = np.where(walls[cells], "X", "*")
        panels.append([(" " if walls.shape[1] <= _WIDEST_DRAWN // 3 else "").join(row) for row in panel.tolist()])
    width = max(len(panels[0][0]), len("The answer"))
    yield f"\n{'The answer':{width}}    {'A shortest path' if judge.best else 'There is no path'}"
    yield from (f"{theirs:{width}}    {ours}" for theirs, ours in zip(*panels, strict=True))
