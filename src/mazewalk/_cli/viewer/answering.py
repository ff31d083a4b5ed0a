"""Answers for a maze whose ends the user has placed and whose walls they have mended, by the code of `solve`."""

import base64
import io
from collections.abc import Iterator
from typing import TypedDict

import numpy as np

from ..._drawing.drawing import GIS_ROUTE, write_figure, write_scene
from ..._drawing.inspection import Inspection
from ..._drawing.pages.maze_data import cells_data, kinds_of, numbered, packed
from ..._formats.format import Writer
from ..._formats.registry import writers
from ..._formats.saving import write
from ..._formats.second_look import NO_PATH_BY_A_GUESS
from ..._model.maze import Maze, maze_of, parts_of
from ..._search.regions import reachable
from ..._support.errors import MazeError, message_of
from ..._support.messages import Text
from ..._support.types import Array
from ..outcome import LARGEST_DIAGNOSED, Outcome, remarks, verdict
from ..request import with_ends
from ..solve import outcome_of
from .notes import note
from .typed import END_FLAGS, Typed
from .viewed import Viewed

_QUICKLY_DIAGNOSED = 1 << 20  # cells
_PLAINEST = {"cell": "numbers", "room": "thin", "pixel": "picture"}


class Question(TypedDict):
    """A cell is its place in row order."""

    placed: dict[str, list[int]]
    block: list[int]
    unblock: list[int]
    tag: str  # tells one mended file from another


def _is_mended(question: Question) -> bool:
    return bool(question["block"] or question["unblock"])


class Answerer:
    def __init__(self, viewed: Viewed) -> None:
        self.viewed = viewed
        self._mends: tuple[list[int], list[int]] = [], []
        self._mended = maze_of(viewed.maze)
        self._has_regrown = False  # since the page was last told

    @property
    def plainest(self) -> Writer:
        """It holds all of the maze, and needs no flags."""
        maze = self.viewed.maze
        return writers()[_PLAINEST[maze.frame.unit] if self.viewed.is_plain and maze.terrain.costs is None else "npz"]

    def downloads(self) -> dict[str, object]:
        maze = self.viewed.maze
        formats = [
            {"name": it.name, "text": (*it.extensions, it.name)[0], "isPlainest": it is self.plainest}
            for it in writers().values()
            if maze.terrain.world.grid in it.grids
        ]
        return {"drawings": [".png", ".svg", ".gif", *GIS_ROUTE * bool(maze.frame.crs)], "formats": formats}

    def answer(self, question: Question) -> dict[str, object]:
        viewed, is_mended = self.viewed, _is_mended(question)
        maze, typed, has_ends = self._asked(question)
        needs = self._name(question, self.plainest) if is_mended else None
        reply: dict[str, object] = {
            **{"result": None, "details": [], "notes": [], "path": packed(np.zeros(0)), "toRemove": []},
            "command": typed.command(needs or viewed.file),
            "needs": needs,
            "regrown": cells_data(parts_of(maze), kinds_of(parts_of(maze))) if self._has_regrown else None,
        }
        self._has_regrown = False
        # Which pixels to remove tells nothing that the blue part does not.
        most_diagnosed = _QUICKLY_DIAGNOSED * (viewed.maze.frame.unit != "pixel")
        try:
            return reply | (self._told(outcome_of(maze, viewed.flags, most_diagnosed), is_mended) if has_ends else {})
        except MazeError as error:
            return reply | {"result": "There is no answer.", "notes": [note("error", message_of(error), viewed.typed)]}

    def _told(self, outcome: Outcome, is_mended: bool) -> dict[str, object]:
        viewed, terrain, route = self.viewed, parts_of(outcome.maze).terrain, outcome.route
        result, details = verdict(outcome), list(remarks(outcome, abridge=True))
        told: dict[str, object] = {"result": f"{result[0].upper()}{result[1:]}.", "details": details}
        if route:
            return told | {"path": packed(numbered(route.cells, terrain.shape))}
        if viewed.reading.is_guess and not is_mended:
            told["notes"] = [note("doubt", NO_PATH_BY_A_GUESS, viewed.typed)]
        if outcome.diagnosis:
            told["toRemove"] = numbered(outcome.diagnosis.walls_to_remove, terrain.shape).tolist()
        if not outcome.is_puzzle:
            region = reachable(terrain, viewed.space, outcome.start.cells).as_grid(terrain.open_cells)
            told["reached"] = packed(np.packbits(region.unpack(), bitorder="little"))
            details.append("All that the start can reach is blue.")
        return told

    def drawing(self, question: Question, kind: str) -> dict[str, object]:
        """As `solve -o` writes it. A mended picture's path is still drawn over that picture."""
        viewed, stream = self.viewed, io.BytesIO()
        maze, _, has_ends = self._asked(question)
        parts = parts_of(maze)._replace(picture=viewed.maze.picture)
        if has_ends:
            outcome = outcome_of(maze_of(parts), viewed.flags, LARGEST_DIAGNOSED)
            write_scene(outcome.scene(), kind, stream, viewed.moves)
        elif parts.picture:
            write_figure(Inspection(parts, parts.picture), parts.name, kind, stream)
        else:
            raise MazeError("There is no path to draw yet. Place the start and the goal.")
        return _file(f"{viewed.stem}-{'solved' if has_ends else 'read'}{kind}", stream, [])

    def converted(self, question: Question, format: str) -> dict[str, object]:
        """As `convert` writes it."""
        losses = write(self._asked(question)[0], stream := io.BytesIO(), writers()[format])
        return _file(self._name(question, writers()[format]), stream, losses)

    def _name(self, question: Question, writer: Writer) -> str:
        kind = f"mended-{question['tag']}" if _is_mended(question) else "maze"
        return f"{self.viewed.stem}-{kind}{(*writer.extensions, f'-{writer.name}.txt')[0]}"

    def _asked(self, question: Question) -> tuple[Maze, Typed, bool]:
        """The maze, the flags with which the command makes the same one, and whether it has both its ends."""
        viewed, placed = self.viewed, question["placed"]
        parts, is_mended = parts_of(self._with_mends(question)), _is_mended(question)
        if not (placed or is_mended or viewed.fault_of_ends):
            return viewed.as_read, viewed.typed, True
        typed = viewed.typed.for_a_download() if is_mended else viewed.typed.without(*END_FLAGS)
        typed = typed.adding(self._ends_as_typed(placed, is_mended))
        with typed.in_force() as flags:
            ended = parts_of(with_ends(parts._replace(terrain=parts.terrain.bare), flags))
        return maze_of(ended._replace(terrain=parts.terrain)), typed, bool(ended.start.cells and ended.goal.cells)

    def _ends_as_typed(self, placed: dict[str, list[int]], is_mended: bool) -> Iterator[str]:
        maze = self.viewed.maze
        for name, known in (("start", maze.start), ("goal", maze.goal)):
            if name in placed or is_mended or not self.viewed.is_marked(name):
                for point in maze.frame.points(self._cells(placed[name]) if name in placed else list(known.cells)):
                    yield from (f"--{name}", ",".join(map(str, point)))

    def _with_mends(self, question: Question) -> Maze:
        if (mends := (question["block"], question["unblock"])) != self._mends:
            block, unblock = map(self._cells, mends)
            self._mends, self._mended = mends, maze_of(self.viewed.maze).replace(block=block, unblock=unblock)
            self._has_regrown = self.viewed.maze.terrain.inflation is not None
        return self._mended

    def _cells(self, numbers: list[int]) -> Array:
        return np.column_stack(np.unravel_index(np.array(numbers, int), self.viewed.maze.terrain.shape))


def _file(name: str, stream: io.BytesIO, losses: list[Text]) -> dict[str, object]:
    notes = [note("doubt", f"{name}: " + loss, None) for loss in losses]
    return {"name": name, "content": base64.b64encode(stream.getbuffer()).decode(), "notes": notes}
