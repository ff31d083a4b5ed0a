"""`explain`."""

from __future__ import annotations

import os

from .._model.maze import MazeLike, parts_of
from .._search.trace import Method
from .._support.types import Ends
from .._support.wording import shape_text
from .narration import Narration, narrate


class Explanation:
    """A search, step by step. `str()` gives the text, and a notebook shows the player.

    Explanations come from `explain`; the constructor is not public.
    """

    def __init__(self, _narration: Narration, /) -> None:
        self._narration = _narration

    def __str__(self) -> str:
        return "\n".join(self._narration.lines())

    def __repr__(self) -> str:
        shape = shape_text(self._narration.maze.terrain.shape)
        return f"<Explanation of {self._narration.method} on a {shape} maze; print or .save() it>"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the player as one .html file that needs no network, or the text as .txt.

        Raises:
            MazeError: The name has another extension.
            OSError: The file cannot be written. Any old file is left whole.
        """
        self._narration.save(path)

    def _repr_html_(self) -> str:
        from html import escape

        return (
            f'<div><iframe srcdoc="{escape(self._narration.page())}" title="mazewalk player" '
            'sandbox="allow-scripts allow-downloads" style="width:100%;height:820px;border:0"></iframe></div>'
        )


def explain(maze: MazeLike, start: Ends = None, goal: Ends = None, *, method: Method = "bfs") -> Explanation:
    """Tells the events of `trace` in words.

    Returns:
        An explanation, to print, to save, or to play in a notebook.

    Raises:
        MazeError: As `trace` does, and if the maze has more than 262,144 cells.
    """
    parts = parts_of(maze)
    return Explanation(narrate(parts, start, goal, method, parts.frame.for_the_library()))
