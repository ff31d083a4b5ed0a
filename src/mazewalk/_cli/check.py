"""mazewalk check"""

import csv
import io
import json
import math
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, get_args

import click
import numpy as np

from .._coursework.cases import mark_cases
from .._coursework.marking import Marker, Marking
from .._coursework.marks import Grade, Part
from .._formats.text.decoding import as_text, encoding_of
from .._model.maze import parts_of
from .._search.check import Judge
from .._support.atomic import replacing
from .._support.errors import MazeError
from .._support.types import Cell
from .._support.wording import as_spreadsheet_text, count_text, printable
from . import flags as shared
from .console import FAULTS, explanation_of, leaving_no_temporary_file, say
from .request import Flags, about, moves_of, name_of, open_mazes, protect_inputs

_WIDEST_DRAWN = 61  # cells; two such mazes fit side by side in a wide terminal
_WIDEST_NAME = 50  # a longer one does not widen the table
_REMEMBERED = 64  # answers; many in a class are the same
_MOST_BYTES, _MOST_BYTES_A_CELL = 1 << 20, 64  # in an answer; more comes from a loop that did not end


@click.command("check", cls=shared.Command)
@click.argument("maze_file", metavar="MAZE", type=shared.FILE)
@shared.files("answers", "ANSWER...")
@shared.ends
@click.option(
    "--require",
    type=click.Choice(get_args(Part)),
    multiple=True,
    help="Fail an answer that lacks this part. Repeat for several.",
)
@shared.output("Write the marks as .csv; or draw one answer and a shortest path, as .png or .svg.")
@click.option("--json", is_flag=True, help="Print one JSON object for each answer.")
@shared.movement
@shared.puzzle
@shared.world
@shared.reading
@click.pass_context
def command(context: click.Context, /, maze_file: str, answers: tuple[str, ...], **flags: Any) -> None:
    """Mark what programs printed: a path, a step map or a length.

    An ANSWER is a file or a folder. The exit status is the highest of: 0 for right, 1 for wrong, and 2 for
    an answer to look at by hand.

    \b
    Examples:
      mazewalk check maze.in answers/ --require path -o marks.csv
      ./student < maze.in | mazewalk check maze.in - --from-one
    """
    if [maze_file, *answers].count("-") > 1:
        raise click.UsageError("Only one of MAZE and ANSWER can be standard input.")
    output, is_one = flags["output"], len(answers) == 1 and not os.path.isdir(answers[0])
    is_table = output is not None and output.lower().endswith(".csv")
    try:
        protect_inputs(output, *answers)
        markers = _markers(maze_file, flags)
        if output is not None and not is_table and not (is_one and len(markers) == 1):
            raise MazeError("-o draws one answer to one maze. For a table of marks, end the name in .csv.")
        files = [file for answer in answers for file in _files_in(answer, (maze_file, output))]
        marked = list(zip(files, _markings(markers, files, may_fail=not is_one), strict=True))
    except FAULTS as error:
        say([json.dumps({"file": answers[0], "error": explanation_of(error)})] * flags["json"])
        raise
    if is_table:
        _write_table(marked, output)
    if flags["json"]:
        say(json.dumps(_as_json(file, marking, markers[0].judge)) for file, marking in marked)
    elif is_one:
        say([f"{name_of(files[0])}: {marked[0][1].grade}.", *marked[0][1].messages])
    else:
        say(_as_table(marked))
    if is_one and len(markers) == 1:
        _draw(marked[0][1], markers[0].judge, None if is_table else output, has_text=not flags["json"])
    context.exit(max(marking.grade for _, marking in marked).value)


def _markers(file: str, flags: Flags) -> list[Marker]:
    mazes = open_mazes(file, flags, flags["output"])
    with about(file):
        judges = [
            Judge(it, None, None, moves_of(flags, it), parts_of(it).frame, " (for that, add --from-one)")
            for it in mazes
        ]
    return [Marker(judge, flags["require"]) for judge in judges]


def _files_in(answer: str, others: tuple[str | None, ...]) -> list[str]:
    """In a folder and those below it, all but the hidden ones and the `others`."""
    if not os.path.isdir(answer):
        return [answer]
    skipped = [os.stat(file) for file in others if file and os.path.isfile(file)]
    paths = (path for path in Path(answer).rglob("*") if path.is_file())
    shown = (path for path in paths if not any(part.startswith(".") for part in path.relative_to(answer).parts))
    files = sorted(str(path) for path in shown if not any(os.path.samestat(path.stat(), it) for it in skipped))
    if not files:
        raise MazeError(f"The folder {name_of(answer)} holds no answers. Check its name.")
    return files


def _markings(markers: list[Marker], files: list[str], *, may_fail: bool) -> Iterator[Marking]:
    @lru_cache(_REMEMBERED)
    def marking(data: bytes) -> Marking:
        return mark_cases(markers, as_text(data.decode(encoding_of(data), "replace")))

    limit = _MOST_BYTES + _MOST_BYTES_A_CELL * sum(math.prod(marker.judge.maze.shape) for marker in markers)
    for file in files:
        try:
            with click.open_file(file, "rb") as stream:
                data = stream.read(limit + 1)
            if len(data) > limit:
                raise MazeError(f"The answer has over {limit:,} bytes. The program may be in a loop that does not end.")
            yield marking(data)
        except FAULTS as error:
            if isinstance(error, OSError) and not may_fail:
                raise
            yield Marking(Grade.BY_HAND, [explanation_of(error)])


def _as_table(marked: Sequence[tuple[str, Marking]]) -> Iterator[str]:
    width = min(max(len(name_of(file)) for file, _ in marked), _WIDEST_NAME)
    for file, marking in marked:
        yield f"{name_of(file):{width}}  {marking.grade!s:12}  {' '.join(marking.messages)}"
    right, wrong, by_hand = map(Counter(marking.grade for _, marking in marked).__getitem__, Grade)
    yield f"{count_text(len(marked), 'answer')}: {right:,} right, {wrong:,} wrong, {by_hand:,} to look at by hand."


def _write_table(marked: Sequence[tuple[str, Marking]], output: str) -> None:
    rows = ((file, str(marking.grade), " ".join(marking.messages)) for file, marking in marked)
    # With quotes, a spreadsheet that expects semicolons does not cut a field in two.
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL).writerows(map(as_spreadsheet_text, row) for row in rows)
    table = "file,verdict,reason\r\n" + text.getvalue()
    with leaving_no_temporary_file(), replacing(output) as stream:
        stream.write(table.encode("ascii" if table.isascii() else "utf-8-sig"))  # Excel needs the signature


def _as_json(file: str, marking: Marking, judge: Judge) -> dict[str, object]:
    judged = (mark.verdict for mark in marking.marks if mark.grade is not Grade.BY_HAND)
    verdict = min((verdict for verdict in judged if verdict is not None), key=bool, default=None)
    record: dict[str, object] = {"file": file, "right": marking.grade is Grade.RIGHT}
    record |= {key: getattr(verdict, key, None) for key in ("legal", "shortest", "extra", "fault")}
    if verdict is not None and verdict.extra:
        record["extra"] = verdict.extra / judge.frame.stride
    message = " ".join(marking.messages)
    record |= {"message": message, "verdict": str(marking.grade)}
    return record | ({"error": message} if marking.grade is Grade.BY_HAND else {})


def _draw(marking: Marking, judge: Judge, output: str | None, *, has_text: bool) -> None:
    """The answer's first wrong path, or else its first path."""
    drawn = min((it for it in marking.marks if it.points), key=lambda it: it.grade is not Grade.WRONG, default=None)
    points = list(filter(judge.rules.is_inside, (drawn and drawn.points) or ()))
    if output is not None:
        from .._drawing.scene import Scene
        from .showing import to_file

        cells = judge.frame.cells_at(np.reshape(points, (-1, len(judge.frame.shape))).astype(int))
        ends = judge.query.start.cells, judge.query.goal.cells
        to_file(Scene(judge.maze, *ends, judge.best, highlight=cells, highlight_name="the answer"), None, output)
    if has_text and drawn and drawn.grade is Grade.WRONG and (output is None or _fits_as_text(judge)):
        say(_side_by_side(points, judge))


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
        for named, case in ((judge.maze.doors, str.upper), (judge.maze.keys, str.lower)):
            for name, places in (named or {}).items():
                panel[*np.transpose(places)] = case(printable(name)[0])
        panels.append([(" " if walls.shape[1] <= _WIDEST_DRAWN // 3 else "").join(row) for row in panel.tolist()])
    width = max(len(panels[0][0]), len("The answer"))
    yield f"\n{'The answer':{width}}    {'A shortest path' if judge.best else 'There is no path'}"
    yield from (f"{theirs:{width}}    {ours}" for theirs, ours in zip(*panels, strict=True))
