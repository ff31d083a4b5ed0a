"""A search told step by step, as text or as the player."""

import os
from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .._model.cells import tuples
from .._model.frames import CellFrame
from .._model.maze import Parts, maze_of
from .._model.moves import as_space
from .._model.space import FOUR_WAY
from .._search.ends import choose_ends
from .._search.query import Query, require_plain
from .._search.solve import solve
from .._search.trace import Method, Turn, require_method, turns
from .._support.atomic import replacing
from .._support.errors import MazeError
from .._support.messages import Advice, Message
from .._support.types import Cell
from .._support.wording import count_text, quoted, shape_text
from .tables import UNREACHED, WALL, table

MOST_CELLS = 512 * 512
_MOST_LISTED = 40
_WAYS = ("up", "left", "down", "right")


class Narration(NamedTuple):
    maze: Parts  # with the ends of this search
    method: Method
    frame: CellFrame  # in which the text names positions

    def save(self, path: str | os.PathLike[str]) -> None:
        kind = Path(path).suffix.lower()
        if kind not in (".html", ".htm", ".txt"):
            raise MazeError(f"The name {quoted(Path(path).name)} does not tell the format. End it in .html or .txt.")
        text = "\n".join(self.lines()) + "\n" if kind == ".txt" else self.page()
        with replacing(path) as stream:
            stream.write(text.encode())

    def page(self) -> str:
        from .player import page

        return page(self.maze, self.method)

    def lines(self) -> Iterator[str]:
        terrain, start, goal, frame = self.maze.terrain, self.maze.start, self.maze.goal, self.frame
        is_bfs = self.method == "bfs"
        starts, goals = (_listed(deque(cells), frame) for cells in (start.cells, goal.cells))
        yield f"{'Breadth' if is_bfs else 'Depth'}-first search from {starts} to {goals}."
        if is_bfs:
            yield f"Each turn takes the oldest {frame.unit} from the front of the queue, and adds to the back."
        else:
            yield f"Each turn takes the newest {frame.unit} from the top of the stack, listed last, and adds there."
        if terrain.costs is not None:
            yield "This search counts steps, and takes no account of the maze's costs."

        parents: dict[Cell, Cell | None] = dict.fromkeys(start.cells)
        depths = np.full(terrain.shape, -1, np.int32)
        depths[tuple(np.transpose(start.cells))] = 0
        reached = None
        for number, turn in enumerate(turns(Query(terrain, FOUR_WAY, start, goal), self.method, frame.stride), 1):
            yield from self._turn(number, turn)
            for cell in turn.event.added:
                parents[cell], depths[cell] = turn.event.cell, (turn.event.depth + 1) * frame.stride
            reached = turn.event.cell if turn.at_goal else None

        yield f"\nThe step map ({WALL} is a wall, and {UNREACHED} was not reached):"
        yield from table(terrain, frame, depths)
        if reached is None:
            yield f"\nThe {'queue' if is_bfs else 'stack'} is empty and the goal was not reached: there is no path."
        else:
            yield from self._walk_back(reached, parents)

    def _turn(self, number: int, turn: Turn) -> Iterator[str]:
        frame = self.frame
        store, added = ("queue", "queued") if self.method == "bfs" else ("stack", "pushed")
        event = turn.event
        taken = f"\nTurn {number}: take {frame.name(event.cell)}, at step {event.depth}."
        if turn.at_goal:
            yield f"{taken} It is the goal."
            return
        yield taken
        width = max(len(frame.name(cell)) for cell, _ in turn.looks)
        for way, (cell, finding) in zip(_WAYS, turn.looks, strict=True):
            outcome = f"{added}, as step {event.depth + 1}" if finding == "added" else finding
            yield f"  {way:5} {frame.name(cell):{width}}  {outcome}"
        yield f"  {store}: {_listed(turn.waiting, frame) or 'empty'}"

    def _walk_back(self, goal: Cell, parents: dict[Cell, Cell | None]) -> Iterator[str]:
        route, frame = solve(maze_of(self.maze).replace(costs=None)), self.frame
        assert route is not None
        if self.method == "bfs":
            yield "\nWalk back from the goal, always to the first of up, left, down, right whose step is one less:"
            path = list(tuples(route.cells[:: -frame.stride]))
        else:
            yield f"\nWalk back from the goal, always to the {frame.unit} that pushed this one:"
            path = [goal]
            while (parent := parents[path[-1]]) is not None:
                path.append(parent)
        length, least = len(path) - 1, frame.steps(route)
        for number, cell in enumerate(path):
            yield f"  {length - number:{len(str(length))}}  {frame.name(cell)}"
        yield f"\nThe path takes {count_text(length, 'step')}: {' '.join(map(frame.name, reversed(path)))}"
        if self.method == "dfs" and length == least:
            yield "That is as short as the shortest, by luck: depth-first search does not promise it."
        elif self.method == "dfs":
            yield f"That is {count_text(length - least, 'step')} longer than the shortest, which takes {least:,}."


def _listed(cells: deque[Cell], frame: CellFrame) -> str:
    if len(cells) <= _MOST_LISTED:
        return " ".join(map(frame.name, cells))
    half = _MOST_LISTED // 2
    first, last = islice(cells, half), list(islice(reversed(cells), half))[::-1]
    return " ".join([*map(frame.name, first), f"... {len(cells) - 2 * half:,} more ...", *map(frame.name, last)])


def narrate(maze: Parts, start: object, goal: object, method: Method, frame: CellFrame) -> Narration:
    require_method(method)
    require_plain(as_space(None, maze.terrain), "explain")
    rows, cols = shape = maze.terrain.shape
    if rows * cols > MOST_CELLS:
        cause = f"A {shape_text(shape)} maze is too large to explain step by step; the limit is {MOST_CELLS:,} cells."
        instead = Advice("mazewalk.draw, and save it as a .gif or .png", "mazewalk solve -o search.gif, or -o path.png")
        raise MazeError(Message(f"{cause} Draw its search with ", instead, "."))
    first, last = choose_ends(maze, start, goal)
    return Narration(maze._replace(start=first, goal=last), method, frame)
