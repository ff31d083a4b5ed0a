"""Builds the player: one page with its style, script and maze inside."""

import base64
import json
from html import escape
from importlib.resources import files
from string import Template

import numpy as np

from ..._model.maze import Parts
from ..._support.wording import first_index, printable
from .. import palette


def page(maze: Parts, method: str) -> str:
    def part(name: str) -> str:
        return files(__name__).joinpath(name).read_text("utf-8")

    rows, cols = maze.terrain.shape
    data = {
        "rows": rows,
        "cols": cols,
        "walls": base64.b64encode(np.packbits(maze.terrain.walls).tobytes()).decode(),
        "starts": [row * cols + col for row, col in maze.start.cells],
        "goals": [row * cols + col for row, col in maze.goal.cells],
        "method": method,
        "first": first_index(),
        "scale": palette.SCALE,
        "colours": {"path": palette.PATH, "start": palette.START, "goal": palette.GOAL},
    }
    return Template(part("page.html")).substitute(
        title=escape(printable(maze.name or "A maze")),
        note=" The search counts steps, and ignores this maze's costs." * (maze.terrain.costs is not None),
        style=part("page.css"),
        data=json.dumps(data, separators=(",", ":")),
        script="\n".join(map(part, ("search.js", "board.js", "controls.js"))),
    )
