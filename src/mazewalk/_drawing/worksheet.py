"""`worksheet`."""

from __future__ import annotations

import io
import math
import os
import unicodedata
from collections.abc import Iterable, Iterator, ValuesView
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any, Literal

import numpy as np

from .._model.maze import MazeLike, as_maze
from .._search.solve import solve
from .._search.stacks import is_several
from .._support.atomic import replacing
from .._support.errors import MazeError, prefixing_errors
from .._support.types import Array
from .._support.wording import count_text, either, printable, quoted
from . import palette
from .canvas import Pen
from .printed_maze import PrintedMaze

Paper = Literal["a4", "letter"]

MOST_A_PAGE = 6
_PER_INCH = 144  # a page's units
_PAPERS = {"a4": (1191, 1684), "letter": (1224, 1584)}
_MARGIN, _GAP, _TITLE, _LABEL = 96, 56, 40, 24  # the last two are the sizes of their letters
_LARGEST_CELL = 120
_LEAST_GAP = 1.6  # cells


@dataclass
class _Page:
    width: int
    height: int
    title: str
    mazes: list[PrintedMaze]
    first: int  # the number of the first maze
    places: int  # for so many mazes
    shows_answers: bool

    def draw(self, canvas: Pen, wave: float = math.inf, trail: float = 1) -> None:
        top = _MARGIN + 1.8 * _TITLE * bool(self.title)
        if self.title:
            ems = sum(1 if unicodedata.east_asian_width(char) in "WFA" else 0.62 for char in self.title)
            size = min(_TITLE, (self.width - 2 * _MARGIN) / ems)
            canvas.text((self.width / 2, _MARGIN + _TITLE / 2), self.title, size, palette.INK)
        room = np.array([self.width - 2 * _MARGIN, self.height - _MARGIN - top]) + _GAP
        slots = {columns: room / (columns, math.ceil(self.places / columns)) for columns in range(1, self.places + 1)}
        columns = max(slots, key=lambda it: sum(_scale(maze, slots[it]) for maze in self.mazes))
        for index, maze in enumerate(self.mazes):
            slot, scale = slots[columns], _scale(maze, slots[columns])
            left = _MARGIN + index % columns * slot[0] + (slot[0] - _GAP - maze.size[0] * scale) / 2
            y = top + index // columns * slot[1]
            route = solve(maze.maze) if self.shows_answers else None
            label = str(self.first + index) + ": no path" * (self.shows_answers and route is None)
            canvas.text((left, y + _LABEL / 2), label, _LABEL, palette.INK, "start")
            maze.draw(canvas, (left, y + 2 * _LABEL), scale, route)


def _scale(maze: PrintedMaze, slot: Array) -> float:
    """The gap to the next maze must not look like one more corridor."""
    room = slot - (0, 2 * _LABEL)
    return min(float(np.minimum((room - _GAP) / maze.size, room / (maze.size + _LEAST_GAP)).min()), _LARGEST_CELL)


class Worksheet:
    """Pages of mazes to print. In a notebook, it shows its first page.

    Worksheets come from `worksheet`; the constructor is not public.
    """

    def __init__(self, _pages: list[_Page], /) -> None:
        self._pages = _pages

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .pdf; or, if the mazes fit on one page, that page as an .svg, with no answers.

        Raises:
            MazeError: The name has another extension, or there are too many mazes for an .svg.
            OSError: The file cannot be written. Any old file is left whole.
        """
        first, kind = self._pages[0], sheet_kind(path)
        if kind == ".svg" and (count := sum(not page.shows_answers for page in self._pages)) > 1:
            raise MazeError(f"An SVG holds one page, and these mazes need {count}. End the name in .pdf.")
        with replacing(path) as stream:
            if kind == ".pdf":
                from .pdf import write_pdf

                write_pdf(self._pages, first.title or "Mazes", stream, _PER_INCH)
            else:
                from .vector import write_svg

                write_svg(first, first.title or "Mazes", stream, _PER_INCH)

    def _repr_png_(self) -> bytes:
        from .raster import write_still

        write_still(self._pages[0], "png", stream := io.BytesIO())
        return stream.getvalue()

    def __repr__(self) -> str:
        return f"<Worksheet of {count_text(len(self._pages), 'page')}; .save() writes it>"


def sheet_kind(path: str | os.PathLike[str]) -> str:
    if (kind := Path(path).suffix.lower()) not in (".pdf", ".svg"):
        raise MazeError(f"A worksheet cannot be saved as {quoted(Path(path).name)}. End the name in .pdf or .svg.")
    return kind


def worksheet(
    mazes: MazeLike | Iterable[MazeLike],
    *,
    per_page: int = 1,
    paper: Paper = "a4",
    answers: bool = True,
    title: str | None = None,
) -> Worksheet:
    """Lays out numbered mazes for printing. A maze that has rooms gets thin walls.

    Args:
        mazes: One maze, several, or an `(n, rows, cols)` array. Each has the ends that `solve` would take.
        per_page: From 1 to 6.
        paper: `"a4"` or `"letter"`.
        answers: Follow the mazes with the same pages, with a shortest path in each.
        title: For the top of each page.

    Returns:
        A worksheet, to save or to show in a notebook.

    Raises:
        MazeError: An argument is out of range; or a maze has no ends, or has what paper cannot show, such as costs.
    """
    if isinstance(per_page, bool) or not isinstance(per_page, Integral) or not 1 <= per_page <= MOST_A_PAGE:
        raise MazeError(f"per_page is {per_page!r:.60}. Give a whole number from 1 to {MOST_A_PAGE}.")
    if (size := _PAPERS.get(str(paper).lower())) is None:
        raise MazeError(f"The paper is {paper!r:.60}. Choose {either(map(repr, _PAPERS))}.")
    printed = list(_printed(list(mazes) if isinstance(mazes, Iterator | ValuesView) else mazes))
    if not printed:
        raise MazeError("There are no mazes to print. Give at least one.")
    heading = printable(" ".join(str(title or "").split()))
    titles = {False: heading, True: f"{heading}: answers" if heading else "Answers"}
    return Worksheet(
        [
            _Page(*size, titles[is_key], printed[at : at + per_page], at + 1, per_page, is_key)
            for is_key in (False, True)[: 1 + bool(answers)]
            for at in range(0, len(printed), per_page)
        ]
    )


def _printed(mazes: Any) -> Iterator[PrintedMaze]:
    for number, maze in enumerate(mazes if is_several(mazes) else [mazes], 1):
        with prefixing_errors(f"Maze number {number}: "):
            printed = PrintedMaze(as_maze(maze))
        yield printed
