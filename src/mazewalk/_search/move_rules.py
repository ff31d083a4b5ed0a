"""Whether a path's moves are allowed, and if not, why."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, product
from operator import add

import numpy as np

from .._model.cells import tuples
from .._model.frames import CellFrame
from .._model.graph import Graph
from .._model.puzzle import PuzzleGraph, State
from .._model.steps import JUMP, heading_of
from .._support.errors import MazeError
from .._support.types import Cell
from .._support.wording import cell_text
from .query import Query

_REMEMBERED_MOVES = 1 << 14


class MoveRules:
    """Takes points of the `frame`: cells, or rooms."""

    def __init__(self, query: Query, frame: CellFrame) -> None:
        self._graph, self._space, self._frame = Graph(query.terrain, query.space), query.space, frame
        self.offsets = {heading_of(it): it for it in product((-1, 0, 1), repeat=len(frame.shape)) if any(it)}
        self._puzzle = PuzzleGraph(query.terrain, query.space) if query.space.walker else None
        self._known_price = lru_cache(_REMEMBERED_MOVES)(self._price)  # a class's paths share most of their moves

    def walked(self, points: list[Cell], names: Sequence[str] = ()) -> tuple[int, float | str]:
        """How many moves are allowed, and their cost; or why the next is not, or why a puzzle's path may not end there.

        Of several moves between two cells, `names` picks one.
        """
        if self._puzzle:
            return self._through_states(self._puzzle, points, names)
        cost = 0.0
        for index, move in enumerate(pairwise(points)):
            if isinstance(price := self._known_price(*move, names[index] if names else None), str):
                return index, price
            cost += price
        return len(points) - 1, cost

    def _through_states(self, puzzle: PuzzleGraph, points: list[Cell], names: Sequence[str]) -> tuple[int, float | str]:
        totals = {puzzle.start(points[0]): 0.0}  # two cells may be joined by moves with different headings
        for index, (here, there) in enumerate(pairwise(points)):
            after, faults, name = dict[State, float](), [], names[index] if names else None
            for state, total in totals.items():
                for to, code, move in puzzle.attempts(state):
                    if to != there or name not in (None, self._space.letters_of(code)):
                        continue
                    if isinstance(move, str):
                        faults.append(move)
                    else:
                        after[move[0]] = min(after.get(move[0], math.inf), total + move[1])
            if not (totals := after):
                return index, faults[0] if faults else str(self._price(here, there, name))
        ends = [total for state, total in totals.items() if not puzzle.against_ending(state)]
        return len(points) - 1, min(ends) if ends else puzzle.against_ending(next(iter(totals)))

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

    def slid(self, start: Cell, names: Sequence[str]) -> list[str]:
        """A direction for each step, from one for each slide. It ends at the first that is not allowed."""
        assert self._puzzle
        state, steps = self._puzzle.start(start), []
        for name in names:
            for _ in range(math.prod(self._space.shape)):  # a slide may go round the world for ever
                steps.append(name)
                moves = (after for after, _, code in self._puzzle.moves(state) if self._space.letters_of(code) == name)
                if (after := next(moves, None)) is None:
                    return steps
                if not self._puzzle.is_sliding(state := after):
                    break
        return steps

    def _after_a_jump(self, here: Cell) -> Cell:
        moves = self._graph.moves(here) if self.is_inside(here) else ()
        landings = {to for to, _, code in moves if self._space.letters_of(code) == JUMP}
        if self._puzzle and self._puzzle.walker.break_walls and self.is_inside(here):
            landings = {
                to
                for to, code, _ in self._puzzle.attempts(self._puzzle.start(here))
                if self._space.letters_of(code) == JUMP and self.is_inside(to)
            }
        if len(landings) > 1:
            raise MazeError(f"From {cell_text(here)}, {JUMP} could mean {len(landings)} moves. Give the path as cells.")
        return landings.pop() if landings else here

    def _price(self, here: Cell, there: Cell, letters: str | None) -> float | str:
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
