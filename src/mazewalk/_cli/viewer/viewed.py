"""A maze as the viewer first shows it: with the ends that are known, and with what was doubted or assumed."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from ..._drawing.pages.assembly import assembled
from ..._drawing.pages.viewer import Backdrop, viewer_data
from ..._formats.options import MAX_CELLS, NO_LIMIT, Options
from ..._formats.pictures.decoding import page_as_shown, picture_as_stored
from ..._formats.reading import Reading
from ..._model.cell_sets import open_ones
from ..._model.ends import End
from ..._model.maze import Parts, parts_of
from ..._model.metres import MetreFrame
from ..._model.moves import as_space
from ..._model.picture import Page
from ..._model.world import PLAIN
from ..._search.ends import choose_ends, choose_goal, choose_start
from ..._support.errors import MazeError, message_of
from ..._support.messages import Message, Text
from ..._support.wording import printable, shape_text
from ..places import snapped_landmarks
from ..request import Flags, about, doubts_of, maze_for, moves_of, read_as
from .notes import Note, note
from .typed import END_FLAGS, Typed

# A browser must hold a few bytes a cell, or with costs or other moves about 40.
MOST_CELLS, MOST_CELLS_WITH_COSTS = 100_000_000, 16_777_216
_DRAW_IT = "Draw it with mazewalk solve -o path.png."


class Viewed:
    def __init__(self, file: str, reading: Reading, typed: Typed, flags: Flags) -> None:
        self.file, self.reading, self.typed, self.flags = file, reading, typed, flags
        self.as_read = maze_for(reading, file, flags)
        self.moves, parts = moves_of(flags, self.as_read), parts_of(self.as_read)
        with about(file):
            self.space = as_space(self.moves, parts.terrain, or_puzzle=True)
            is_classic = self.space.is_classic and parts.terrain.costs is None
            if math.prod(parts.terrain.shape) > (most := MOST_CELLS if is_classic else MOST_CELLS_WITH_COSTS):
                raise MazeError(
                    f"A {shape_text(parts.terrain.shape)} maze is too large for a browser; the limit is {most:,} cells"
                    f"{' with costs or other moves' * (not is_classic)}. {_DRAW_IT}"
                )
        self.maze, self.fault_of_ends = _with_known_ends(parts)
        # It needs no quotes, and no browser changes it.
        self.stem = re.sub(r"\W+", "-", Path(parts.name).stem).strip("-")[:60] or "maze"

    @property
    def is_plain(self) -> bool:
        """Whether its walls and costs are all that a file must hold."""
        terrain = self.maze.terrain
        return terrain.world == PLAIN and not terrain.inflation and not isinstance(self.maze.frame, MetreFrame)

    def is_marked(self, name: str) -> bool:
        """Whether the file settles that end, wherever the other one is put."""
        is_typed = self.typed.has(*(flag for flag in END_FLAGS if flag.startswith(name)))
        return not (is_typed or self.fault_of_ends or self.maze.picture or getattr(self.maze, name).is_guess)

    def data(self) -> dict[str, object]:
        return viewer_data(snapped_landmarks(self.maze), self.space, _backdrop(self.reading))

    def notes(self, typed: Typed | None) -> list[Note]:
        reading = self.reading
        notes = [
            note("doubt", it, typed, "placed" if it in reading.doubts_about_ends else "mended")
            for it in doubts_of(reading, self.flags)
        ]
        notes += [note("doubt", self.fault_of_ends, typed, "ends")] if self.fault_of_ends else []
        return notes + [note("remark", it, typed) for it in read_as(reading)]

    def saved_page(self) -> str:
        terrain, typed = self.maze.terrain, self.typed
        if len(terrain.shape) == 3 or self.space.walker or terrain.world.keys or terrain.world.heights:
            raise MazeError(f"A saved page solves flat mazes that are no puzzles. Leave out -o. Or: {_DRAW_IT}")
        data = {
            "maze": self.data(),
            "notes": self.notes(None),
            "stem": self.stem,
            "canMend": self.is_plain,
            "asTyped": None if self.fault_of_ends else typed.command(self.file),
            "withoutEnds": typed.without(*END_FLAGS).command(self.file),
            "whenMended": printable(typed.for_a_download().text),
            "isMarked": {name: self.is_marked(name) for name in ("start", "goal")},
        }
        return assembled("viewer", "saved", self.maze.name, data)


def _with_known_ends(maze: Parts) -> tuple[Parts, Text]:
    """Where `solve` would refuse, the page leaves out the ends that it cannot use, and says why."""
    try:
        start, goal = choose_ends(maze, None, None)
    except MazeError as error:
        start, goal = _usable(maze, choose_start, maze.start), _usable(maze, choose_goal, maze.goal)
        return maze._replace(start=start, goal=goal), message_of(error)
    return maze._replace(start=start, goal=goal), Message()


def _usable(maze: Parts, choose: Callable[[Parts, None], End], known: End) -> End:
    with suppress(MazeError):
        if not (end := choose(maze, None)).is_guess or maze.picture is None:
            return end
    return End(open_ones(known.cells, maze.terrain.open_cells))


def _backdrop(reading: Reading) -> Backdrop | None:
    if reading.picture:
        return _backdrop_of(reading.picture.page)
    if isinstance(reading.frame, MetreFrame) and reading.frame.placement.is_flipped and reading.other_files:  # ROS
        image = picture_as_stored(reading.other_files[0].read(), Options({MAX_CELLS: NO_LIMIT}))
        return Backdrop(image.convert("RGB"))
    return None


@lru_cache(maxsize=1)
def _backdrop_of(page: Page) -> Backdrop:
    return Backdrop(page_as_shown(page))
