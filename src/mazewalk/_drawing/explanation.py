"""`explain`: a search told step by step."""

import os
from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from .._search.ends import choose_ends
from .._search.solving import solve
from .._search.tracing import Method, Step, require_method, steps
from .._support.atomic import replacing
from .._support.errors import MazeError
from .._support.types import Cell, Cells, CellsLike
from .._support.wording import count_text, quoted, shape_text
from .._values.cells import tuples
from .._values.maze import Maze, MazeLike, as_maze
from .tables import UNREACHED, WALL, table
from .voice import Voice

MOST_CELLS = 512 * 512
_MOST_LISTED = 40
_WAYS = ("up", "left", "down", "right")


class Explanation:
    """A search, step by step. `str()` gives the text, and a notebook shows the player."""

    def __init__(self, maze: Maze, starts: Cells, goals: Cells, method: Method) -> None:
        self._maze, self._starts, self._goals, self._method = maze, starts, goals, method

    def __str__(self) -> str:
        return "\n".join(self._lines(Voice(self._maze, rooms=False)))

    def __repr__(self) -> str:
        return f"<Explanation of {self._method} on a {shape_text(self._maze.shape)} maze; print or .save() it>"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the player as one .html file that needs no network, or the text as .txt."""
        self._save(path, Voice(self._maze, rooms=False))

    def _save(self, path: str | os.PathLike[str], voice: Voice) -> None:
        kind = Path(path).suffix.lower()
        if kind not in (".html", ".htm", ".txt"):
            raise MazeError(f"The name {quoted(Path(path).name)} does not tell the format. End it in .html or .txt.")
        text = "\n".join(self._lines(voice)) + "\n" if kind == ".txt" else self._page()
        with replacing(path) as stream:
            stream.write(text.encode())

    def _page(self) -> str:
        from .player import page

        return page(self._maze, self._starts, self._goals, self._method)

    def _repr_html_(self) -> str:
        from html import escape

        return (
            f'<div><iframe srcdoc="{escape(self._page())}" title="mazewalk player" '
            'sandbox="allow-scripts allow-downloads" style="width:100%;height:820px;border:0"></iframe></div>'
        )

    def _lines(self, voice: Voice) -> Iterator[str]:
        broad = self._method == "bfs"
        starts, goals = (_listed(deque(cells), voice) for cells in (self._starts, self._goals))
        yield f"{'Breadth' if broad else 'Depth'}-first search from {starts} to {goals}."
        if broad:
            yield f"Each turn takes the oldest {voice.unit} from the front of the queue, and adds to the back."
        else:
            yield f"Each turn takes the newest {voice.unit} from the top of the stack, listed last, and adds there."
        if self._maze.costs is not None:
            yield "This search counts steps, and takes no account of the maze's costs."

        parents: dict[Cell, Cell | None] = dict.fromkeys(self._starts)
        depths = np.full(self._maze.shape, -1, np.int32)
        depths[tuple(np.transpose(self._starts))] = 0
        goal = None
        for turn, step in enumerate(steps(self._maze, self._starts, self._goals, self._method, voice.stride), 1):
            yield from self._turn(turn, step, voice)
            for cell in step.event.added:
                parents[cell], depths[cell] = step.event.cell, (step.event.depth + 1) * voice.stride
            goal = step.event.cell if step.at_goal else None

        yield f"\nThe step map ({WALL} is a wall, and {UNREACHED} was not reached):"
        yield from table(self._maze, voice, depths)
        if goal is None:
            yield f"\nThe {'queue' if broad else 'stack'} is empty and the goal was not reached: there is no path."
        else:
            yield from self._walk_back(goal, parents, voice)

    def _turn(self, turn: int, step: Step, voice: Voice) -> Iterator[str]:
        store, added = ("queue", "queued") if self._method == "bfs" else ("stack", "pushed")
        event = step.event
        taken = f"\nTurn {turn}: take {voice.name(event.cell)}, at step {event.depth}."
        if step.at_goal:
            yield f"{taken} It is the goal."
            return
        yield taken
        width = max(len(voice.name(cell)) for cell, _ in step.looks)
        for way, (cell, verdict) in zip(_WAYS, step.looks, strict=True):
            outcome = f"{added}, as step {event.depth + 1}" if verdict == "added" else verdict
            yield f"  {way:5} {voice.name(cell):{width}}  {outcome}"
        yield f"  {store}: {_listed(step.waiting, voice) or 'empty'}"

    def _walk_back(self, goal: Cell, parents: dict[Cell, Cell | None], voice: Voice) -> Iterator[str]:
        route = solve(self._maze.replace(costs=None), self._starts, self._goals)
        assert route is not None
        if self._method == "bfs":
            yield "\nWalk back from the goal, always to the first of up, left, down, right whose step is one less:"
            path = list(tuples(route.cells[:: -voice.stride]))
        else:
            yield f"\nWalk back from the goal, always to the {voice.unit} that pushed this one:"
            path = [goal]
            while (parent := parents[path[-1]]) is not None:
                path.append(parent)
        length, least = len(path) - 1, voice.steps(route)
        for number, cell in enumerate(path):
            yield f"  {length - number:{len(str(length))}}  {voice.name(cell)}"
        yield f"\nThe path takes {count_text(length, 'step')}: {' '.join(map(voice.name, reversed(path)))}"
        if self._method == "dfs" and length == least:
            yield "That is as short as the shortest, by luck: depth-first search does not promise it."
        elif self._method == "dfs":
            yield f"That is {count_text(length - least, 'step')} longer than the shortest, which takes {least:,}."


def _listed(cells: deque[Cell], voice: Voice) -> str:
    if len(cells) <= _MOST_LISTED:
        return " ".join(map(voice.name, cells))
    half = _MOST_LISTED // 2
    first, last = islice(cells, half), list(islice(reversed(cells), half))[::-1]
    return " ".join([*map(voice.name, first), f"... {len(cells) - 2 * half:,} more ...", *map(voice.name, last)])


def explain(
    maze: MazeLike, start: CellsLike | None = None, goal: CellsLike | None = None, *, method: Method = "bfs"
) -> Explanation:
    """The events of `trace`, told as text or played in a page. For mazes of up to 262,144 cells."""
    grid = as_maze(maze)
    require_method(method)
    if grid.shape[0] * grid.shape[1] > MOST_CELLS:
        raise MazeError(
            f"A {shape_text(grid.shape)} maze is too large to explain step by step; the limit is {MOST_CELLS:,} "
            "cells. Draw its search with mazewalk solve -o search.gif, or -o path.png (mazewalk.draw in Python)."
        )
    starts, goals = choose_ends(grid, start, goal)
    return Explanation(grid, starts.cells, goals.cells, method)
