"""mazewalk view"""

from __future__ import annotations

import math
import os
import shlex
import sys
import tempfile
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .._formats.options import MAX_CELLS, NO_LIMIT, Options
from .._formats.reading import Reading
from .._model.cell_sets import open_ones
from .._model.ends import End
from .._model.maze import Parts, parts_of
from .._model.metres import MetreFrame
from .._model.moves import as_space
from .._model.space import Space
from .._search.ends import choose_ends, choose_goal, choose_start
from .._support.atomic import replacing
from .._support.errors import MazeError, message_of
from .._support.wording import printable, shape_text
from . import flags as shared
from .console import WORDS, leaving_no_temporary_file, say, with_flags
from .places import snapped_landmarks
from .progress_bar import showing_progress
from .request import Flags, about, assumptions_of, doubts_of, maze_for, moves_of, read_one

# --help imports every command, so Pillow and SciPy wait until this one runs.
if TYPE_CHECKING:
    from PIL.Image import Image

    from .._drawing.pages.viewer import Wording

# A browser must hold about 3 bytes a cell, or with costs or other moves about 40.
MOST_CELLS, MOST_CELLS_WITH_COSTS = 100_000_000, 16_777_216
_END_FLAGS = ("start", "goal", "start_xy", "goal_xy", "start_lonlat", "goal_lonlat")
_NOT_IN_A_DOWNLOAD = ("moves", "diagonal_cost", "cut_corners", "from_one")


@click.command("view", cls=shared.Command)
@click.argument("file", type=shared.FILE)
@shared.ends
@shared.output("Write the page (.html) instead of opening it.")
@shared.movement
@shared.world
@shared.body
@shared.reading
@click.pass_context
def command(context: click.Context, /, file: str, output: str | None, **flags: Any) -> None:
    """See what was read in a browser, pick the ends, and mend walls.

    \b
    Examples:
      mazewalk view photo.jpg
      mazewalk view office.yaml --moves 8 -o office.html
    """
    from .._drawing.pages.viewer import viewer_page

    if output is not None and Path(output).suffix.lower() not in (".html", ".htm"):
        raise click.UsageError("view writes a page. End the name after -o in .html.")
    reading = read_one(file, flags, output)
    opened = maze_for(reading, file, flags)
    maze, moves = parts_of(opened), moves_of(flags, opened)
    with about(file), showing_progress("Making the page"):
        space = as_space(moves, maze.terrain)
        _require_viewable(maze, space)
        maze, fault_of_ends = _with_known_ends(maze)
        wording = _wording(context, file, reading, flags, fault_of_ends)
        page = viewer_page(snapped_landmarks(maze), space, _original(reading), wording)
    path = output or os.path.join(tempfile.mkdtemp(prefix="mazewalk-"), "view.html")
    with leaving_no_temporary_file(), replacing(path) as stream:
        stream.write(page.encode())
    if output is not None:
        say([f"Wrote {printable(path)}."])
    elif _opened_in_a_browser(path):
        say([f"Opened {printable(path)} in the browser."])
    else:
        say([f"Wrote {printable(path)}. There is no browser to open here, so open that file in one."])


def _require_viewable(maze: Parts, space: Space) -> None:
    shape, is_classic = maze.terrain.shape, space.is_classic and maze.terrain.costs is None
    if len(shape) == 3:
        raise MazeError("view shows flat mazes, and this one has layers. Draw it with mazewalk solve -o path.png.")
    if maze.terrain.world.keys or maze.terrain.world.heights:
        raise MazeError("view does not show keys or heights. Draw the maze with mazewalk solve -o path.png.")
    if math.prod(shape) > (most := MOST_CELLS if is_classic else MOST_CELLS_WITH_COSTS):
        raise MazeError(
            f"A {shape_text(shape)} maze is too large for a browser; the limit is {most:,} cells"
            f"{' with costs or other moves' * (not is_classic)}. Draw it with mazewalk solve -o path.png."
        )


def _with_known_ends(maze: Parts) -> tuple[Parts, list[str]]:
    """Where `solve` would refuse, the page leaves out the ends that it cannot use, and says why."""
    try:
        start, goal = choose_ends(maze, None, None)
    except MazeError as error:
        cause = with_flags(message_of(error), has_asides=False)
        start, goal = _usable(maze, choose_start, maze.start), _usable(maze, choose_goal, maze.goal)
        return maze._replace(start=start, goal=goal), [cause]
    return maze._replace(start=start, goal=goal), []


def _usable(maze: Parts, choose: Callable[[Parts, None], End], known: End) -> End:
    with suppress(MazeError):
        if not (end := choose(maze, None)).is_guess or maze.picture is None:
            return end
    return End(open_ones(known.cells, maze.terrain.open_cells))


def _original(reading: Reading) -> Image | None:
    from .._formats.pictures.decoding import page_as_shown, picture_as_stored

    if reading.picture:
        return page_as_shown(reading.picture.page)
    if isinstance(reading.frame, MetreFrame) and reading.frame.placement.is_flipped and reading.other_files:  # ROS
        return picture_as_stored(reading.other_files[0].read_bytes(), Options({MAX_CELLS: NO_LIMIT})).convert("RGB")
    return None


def _wording(context: click.Context, file: str, reading: Reading, flags: Flags, fault_of_ends: list[str]) -> Wording:
    from .._drawing.pages.viewer import Wording

    typed = list(_options_as_typed(context))
    kept = [word for name, words in typed if name not in ("output", *_END_FLAGS) for word in words]
    return Wording(
        [with_flags(doubt, has_asides=False) for doubt in doubts_of(reading, flags)],
        fault_of_ends,
        assumptions_of(reading),
        any(flags[name] for name in _END_FLAGS),
        printable(shlex.join([f"./{file}" if file.startswith("-") and file != "-" else file, *kept])),
        printable(shlex.join(word for name, words in typed if name in _NOT_IN_A_DOWNLOAD for word in words)),
    )


def _options_as_typed(context: click.Context) -> Iterator[tuple[str | None, list[str]]]:
    options = {flag: it for it in context.command.params if isinstance(it, click.Option) for flag in it.opts}
    words = iter(context.meta[WORDS])
    while (word := next(words, "--")) != "--":
        flag = word.partition("=")[0] if word.startswith("--") else word[:2]
        if option := options.get(flag):
            yield option.name, [word] if option.is_flag or word != flag else [word, next(words)]


def _opened_in_a_browser(path: str) -> bool:
    # Without a screen, Python would start a text browser, which cannot show the page.
    has_screen = sys.platform in ("win32", "darwin") or any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    with suppress(webbrowser.Error):
        return has_screen and webbrowser.open(Path(path).as_uri())
    return False
