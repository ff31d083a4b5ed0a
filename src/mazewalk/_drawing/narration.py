"""A search told step by step, as text or as the player."""

import math
import os
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .._model.frames import CellFrame
from .._model.maze import Parts, maze_of
from .._model.moves import as_space
from .._search.ends import choose_ends
from .._search.query import Query, require_plain
from .._search.solve import solve
from .._search.trace import BY_COST, Finding, Method, Turn, Visit, looks_from, require_method, turns
from .._support.atomic import replacing
from .._support.errors import MazeError
from .._support.messages import Advice, Message
from .._support.types import Cell
from .._support.wording import count_text, number_text, quoted, shape_text
from .tables import UNREACHED, WALL, table

MOST_CELLS = 512 * 512
_MOST_LISTED = 40
_WAYS = ("up", "left", "down", "right")
_INTRODUCTIONS = {
    "bfs": ("Breadth-first search", "oldest {} from the front of the queue, and adds to the back"),
    "dfs": ("Depth-first search", "newest {} from the top of the stack, listed last, and adds there"),
    "dijkstra": ("Dijkstra's algorithm", "cheapest {} from the queue, which is kept in order of cost"),
    "astar": ("A* search", "{} whose cost plus its estimate of the cost to go is least. The queue is in that order"),
}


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
        from .pages.player import player_page

        return player_page(self.maze, self.method)

    @property
    def _query(self) -> Query:
        return Query(self.maze.terrain, as_space(None, self.maze.terrain), self.maze.start, self.maze.goal)

    def lines(self) -> Iterator[str]:
        terrain, frame, (title, rule) = self.maze.terrain, self.frame, _INTRODUCTIONS[self.method]
        starts, goals = (_listed(deque(end.cells), frame.name) for end in (self.maze.start, self.maze.goal))
        yield f"{title} from {starts} to {goals}."
        yield f"Each turn takes the {rule.format(frame.unit)}."
        if terrain.costs is not None and self.method not in BY_COST:
            yield "This search counts steps, and takes no account of the maze's costs."

        taken: dict[Cell, int] = {}  # at which turn
        for number, turn in enumerate(turns(self._query, self.method, frame.stride), 1):
            yield from self._turn(number, turn)
            taken[turn.event.cell] = number

        totals = np.full(terrain.shape, np.inf)
        totals[tuple(np.transpose(list(turn.found)))] = [visit.total * frame.stride for visit in turn.found.values()]
        kind = "cost" if self.method in BY_COST else "step"
        yield f"\nThe {kind} map ({WALL} is a wall, and {UNREACHED} was not reached):"
        yield from table(terrain, frame, np.where(np.isinf(totals), -frame.stride, totals))
        if turn.at_goal:
            yield from self._walk_back(turn.event.cell, turn.found, taken)
        else:
            yield f"\nThe {self._store} is empty and the goal was not reached: there is no path."

    @property
    def _store(self) -> str:
        return "stack" if self.method == "dfs" else "queue"

    def _turn(self, number: int, turn: Turn) -> Iterator[str]:
        frame, found, is_by_cost = self.frame, turn.found, self.method in BY_COST
        _, depth, total, to_go = found[turn.event.cell]
        place = f"cost {number_text(total)}" if is_by_cost else f"step {depth}"
        estimate = f", with at least {number_text(to_go)} to go" * bool(to_go)
        taken = f"\nTurn {number}: take {frame.name(turn.event.cell)}, at {place}{estimate}."
        if turn.at_goal:
            yield f"{taken} It is the goal."
            return
        yield taken

        def outcome(cell: Cell, finding: Finding) -> str:
            if finding not in ("added", "cheaper"):
                return finding
            if is_by_cost:
                return f"{'queued' if finding == 'added' else 'queued again'}, at cost {number_text(found[cell].total)}"
            return f"{'pushed' if self.method == 'dfs' else 'queued'}, as step {depth + 1}"

        def with_rank(cell: Cell) -> str:
            return f"{frame.name(cell)}={number_text(found[cell].total + found[cell].to_go)}"

        width = max(len(frame.name(cell)) for cell, _ in turn.looks)
        for way, (cell, finding) in zip(_WAYS, turn.looks, strict=True):
            yield f"  {way:5} {frame.name(cell):{width}}  {outcome(cell, finding)}"
        yield f"  {self._store}: {_listed(turn.waiting, with_rank if is_by_cost else frame.name) or 'empty'}"

    def _neighbours(self, cell: Cell) -> Iterator[Cell]:
        return (other for other, obstacle in looks_from(self._query, cell, self.frame.stride) if not obstacle)

    def _walk_back(self, goal: Cell, found: dict[Cell, Visit], taken: dict[Cell, int]) -> Iterator[str]:
        frame, path = self.frame, [goal]
        while (parent := found[cell := path[-1]].parent) is not None:
            earlier = (other for other in self._neighbours(cell) if taken.get(other, math.inf) < taken[cell])
            as_close = (other for other in earlier if found[other].total == found[parent].total)
            path.append(parent if self.method == "dfs" else next(as_close))
        first = "first of up, left, down, right"
        rules = {"bfs": f"{first} whose step is one less", "dfs": f"{frame.unit} that pushed this one"}
        rule = rules.get(self.method, f"{first} that gives this one its cost")
        yield f"\nWalk back from the goal, always to the {rule}:"
        totals, length = [number_text(found[cell].total) for cell in path], len(path) - 1
        width = max(map(len, totals))
        yield from (f"  {total:>{width}}  {frame.name(cell)}" for total, cell in zip(totals, path, strict=True))
        cost = f", at cost {totals[0]}" * (self.method in BY_COST and self.maze.terrain.costs is not None)
        yield f"\nThe path takes {count_text(length, 'step')}{cost}: {' '.join(map(frame.name, reversed(path)))}"
        if self.method in BY_COST:
            yield f"The search took {count_text(len(taken), frame.unit)}."
        elif self.method == "dfs":
            yield self._beside_the_shortest(path)

    def _beside_the_shortest(self, path: list[Cell]) -> str:
        route = solve(maze_of(self.maze).replace(costs=None))
        assert route is not None
        if extra := len(path) - 1 - (least := self.frame.steps(route)):
            return f"That is {count_text(extra, 'step')} longer than the shortest, which takes {least:,}."
        if self._is_only(path):
            return "There is only one path, so every search finds it."
        return "That is as short as the shortest, by luck: depth-first search does not promise it."

    def _is_only(self, path: list[Cell]) -> bool:
        """Floods out from all of the path at once. There is another if two floods meet, or one finds another end."""
        sources, queue = {cell: at for at, cell in enumerate(path)}, list(path)
        moves = {*pairwise(path), *pairwise(reversed(path))}
        for cell in queue:
            for other in self._neighbours(cell):
                if other not in sources:
                    sources[other] = sources[cell]
                    queue.append(other)
                elif sources[other] != sources[cell] and (cell, other) not in moves:
                    return False
        return all(sum(cell in sources for cell in end.cells) == 1 for end in (self.maze.start, self.maze.goal))


def _listed(cells: deque[Cell], name: Callable[[Cell], str]) -> str:
    if len(cells) <= _MOST_LISTED:
        return " ".join(map(name, cells))
    half = _MOST_LISTED // 2
    first, last = islice(cells, half), list(islice(reversed(cells), half))[::-1]
    return " ".join([*map(name, first), f"... {len(cells) - 2 * half:,} more ...", *map(name, last)])


def narrate(maze: Parts, start: object, goal: object, method: Method, frame: CellFrame) -> Narration:
    require_method(method)
    require_plain(maze.terrain.world, "explain")
    rows, cols = shape = maze.terrain.shape
    if rows * cols > MOST_CELLS:
        cause = f"A {shape_text(shape)} maze is too large to explain step by step; the limit is {MOST_CELLS:,} cells."
        instead = Advice("mazewalk.draw, and save it as a .gif or .png", "mazewalk solve -o search.gif, or -o path.png")
        raise MazeError(Message(f"{cause} Draw its search with ", instead, "."))
    first, last = choose_ends(maze, start, goal)
    return Narration(maze._replace(start=first, goal=last), method, frame)
