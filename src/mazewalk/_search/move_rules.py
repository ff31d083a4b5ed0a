"""Whether a single move is allowed, and if not, why."""

import math
from itertools import pairwise, product
from operator import add

import numpy as np

from .._model.cells import tuples
from .._model.frames import CellFrame
from .._model.graph import Graph
from .._model.steps import JUMP, heading_of
from .._support.errors import MazeError
from .._support.types import Cell
from .._support.wording import cell_text
from .query import Query


class MoveRules:
    """Takes points of the `frame`: cells, or rooms."""

    def __init__(self, query: Query, frame: CellFrame) -> None:
        self._graph, self._space, self._frame = Graph(query.terrain, query.space), query.space, frame
        self.offsets = {heading_of(it): it for it in product((-1, 0, 1), repeat=len(frame.shape)) if any(it)}

    def is_inside(self, point: Cell) -> bool:
        return all(0 <= at < size for at, size in zip(point, self._frame.shape, strict=True))

    def after(self, here: Cell, letters: str) -> Cell:
        """Where a direction leads, allowed or not."""
        if letters == JUMP:
            return self._after_a_jump(here)
        for step, landing in zip(self._space.steps, self._space.landings(here), strict=True):
            if step.letters == letters:
                return landing
        return tuple(map(add, here, self.offsets[letters]))

    def _after_a_jump(self, here: Cell) -> Cell:
        moves = self._graph.moves(here) if self.is_inside(here) else ()
        landings = {to for to, _, code in moves if self._space.letters_of(code) == JUMP}
        if len(landings) > 1:
            raise MazeError(f"From {cell_text(here)}, {JUMP} could mean {len(landings)} moves. Give the path as cells.")
        return landings.pop() if landings else here

    def price(self, here: Cell, there: Cell, letters: str | None = None) -> float | str:
        """The move's cost, or why it is not allowed. Of several moves between two cells, `letters` names one."""
        if not self.is_inside(there):
            return "leaves the maze"
        if self._frame.stride == 1:
            return self._between_cells(here, there, letters)
        if math.dist(here, there) != 1:
            return "is diagonal" if math.dist(here, there) == math.sqrt(2) else self._no_neighbours(here, there)
        first, last = self._frame.cells_at(np.array([here, there]))
        prices = [
            self._between_cells(*move, None) for move in pairwise(tuples(np.array([first, (first + last) // 2, last])))
        ]
        return "goes through a wall" if any(isinstance(it, str) for it in prices) else sum(map(float, prices))

    def _between_cells(self, here: Cell, there: Cell, letters: str | None) -> float | str:
        space, moves = self._space, self._graph.moves(here)
        if costs := [cost for to, cost, code in moves if to == there and letters in (None, space.letters_of(code))]:
            return min(costs)
        is_beside = math.dist(here, there) in (1, math.sqrt(2))
        if space.is_plain and not is_beside:
            return self._no_neighbours(here, there)
        if letters and not space.is_plain and (letters == JUMP or all(it.letters != letters for it in space.steps)):
            return f"is {letters}, and there is no such move here"
        if not self._graph.is_open(there):
            return "goes into a wall"
        for step, landing in zip(space.steps, space.landings(here), strict=True):
            if landing == there and letters in (None, step.letters):
                return "is barred" if space.is_barred(here, step) else "cuts the corner of a wall"
        if any(link[1] == here for link in space.links_from.get(there, ())):
            return "takes a one-way link backwards"
        return "is diagonal" if space.is_plain else self._no_neighbours(here, there)

    def _no_neighbours(self, here: Cell, there: Cell) -> str:
        return "stays where it is" if here == there else f"jumps: these {self._frame.unit}s are not neighbours"
