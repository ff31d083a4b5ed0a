"""Puts a page together, and encodes what both pages need of a maze."""

import base64
import json
import zlib
from html import escape
from importlib.resources import files
from string import Template

import numpy as np

from ..._formats.arrays.whole_maze import note_of
from ..._model.cell_sets import CellSet, listed
from ..._model.maze import Parts
from ..._model.world import PLAIN
from ..._support.types import Array
from ..._support.wording import first_index, printable
from .. import palette

_SHARED_SCRIPTS = ("maze", "geometry", "sheet", "board", "editor", "gestures", "files")
_COLOURS = {
    "paper": palette.PAPER,
    "ink": palette.INK,
    "path": palette.PATH,
    "start": palette.START,
    "goal": palette.GOAL,
    "cursor": palette.LINK,
    "mud": palette.MUD,
    "clearance": palette.CLEARANCE,
    "reached": palette.FLOOR_AS_READ,
    "read": palette.BAR,
    "outside": palette.GOAL,
    "door": palette.JOINED,
    "mark": palette.HIGHLIGHT,
}


def _part(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def assembled(kind: str, scripts: tuple[str, ...], name: str, data: dict[str, object]) -> str:
    title = escape(printable(name or "A maze"))
    pieces = {piece: _part(f"{piece}.html") for piece in ("history_and_zoom", "cursor_keys")}
    return Template(_part("frame.html")).substitute(
        title=title,
        style=_part("shared.css") + _part(f"{kind}.css"),
        body=Template(_part(f"{kind}.html")).substitute(pieces, title=title),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),  # or a name could end the script
        script="\n".join(_part(f"{script}.js") for script in (*_SHARED_SCRIPTS, *scripts, kind)),
    )


def _packed(values: Array) -> str:
    return base64.b64encode(zlib.compress(np.ascontiguousarray(values).data)).decode()


def numbered(cells: CellSet, cols: int) -> list[int]:
    return [row * cols + col for row, col in listed(cells)]


def maze_data(maze: Parts, kinds: Array) -> dict[str, object]:
    """`kinds` has 0 for an open cell, and for a wall one of the kinds in maze.js."""
    terrain, (rows, cols) = maze.terrain, maze.terrain.shape
    # A wall's cost may be anything, and the page may open it.
    costs = None if terrain.costs is None else np.where(np.isfinite(terrain.costs), terrain.costs, 1)
    return {
        "rows": rows,
        "cols": cols,
        "unit": maze.frame.unit,
        "first": first_index(),
        "walls": _packed(kinds.astype(np.uint8, copy=False)),
        "costs": None if costs is None else _packed(costs.astype("<f8", copy=False)),
        "starts": numbered(maze.start.cells, cols),
        "goals": numbered(maze.goal.cells, cols),
        "barred": {letters: numbered(cells, cols) for letters, cells in terrain.world.barred},
        "isPlain": terrain.world == PLAIN and maze.frame.file_unit != "metre",
        # For a download, which leaves any radius to the command.
        "note": note_of(maze._replace(terrain=terrain._replace(inflation=None))),
        "colours": _COLOURS,
    }
