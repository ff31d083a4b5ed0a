"""Whether a single move is allowed, and if not, why."""

from itertools import product
from operator import add

from .._model.frames import CellFrame
from .._model.space import JUMP, open_rows
from .._model.steps import heading_of
from .._model.world_space import WorldSpace
from .._support.errors import MazeError
from .._support.types import Cell
from .._support.wording import cell_text
from .query import Query


class MoveRules:
    """Takes points of the `frame`: cells, or rooms."""

    def __init__(self, query: Query, frame: CellFrame) -> None:
        self._terrain, self._space, self._frame = query.terrain, query.space, frame
        self._is_open = open_rows(query.terrain.open_cells)
        self.offsets = {heading_of(it): it for it in product((-1, 0, 1), repeat=len(frame.shape)) if any(it)}

    def is_inside(self, point: Cell) -> bool:
        return all(0 <= at < size for at, size in zip(point, self._frame.shape, strict=True))

    def after(self, here: Cell, letters: str) -> Cell:
        """Where a direction leads, allowed or not."""
        space = self._space
        if letters == JUMP:
            return self._after_a_jump(here)
        if isinstance(space, WorldSpace):
            for step in space.steps:
                if step.letters == letters:
                    return space.landing(here, step) or tuple(map(add, here, space.offset(here, step)))
        return tuple(map(add, here, self.offsets[letters]))

    def _after_a_jump(self, here: Cell) -> Cell:
        space = self._space
        if not isinstance(space, WorldSpace) or not self.is_inside(here):
            return here
        landings = {to for to, _, code in space.moves(self._is_open, None, here) if space.letters[code] == JUMP}
        if len(landings) > 1:
            raise MazeError(f"From {cell_text(here)}, {JUMP} could mean {len(landings)} moves. Give the path as cells.")
        return landings.pop() if landings else here

    def price(self, here: Cell, there: Cell, letters: str | None = None) -> float | str:
        """The move's cost, or why it is not allowed. Of several moves between two cells, `letters` names one."""
        if not self.is_inside(there):
            return "leaves the maze"
        if isinstance(self._space, WorldSpace):
            return self._in_a_world(self._space, here, there, letters)
        stride, down, right = self._frame.stride, there[0] - here[0], there[1] - here[1]
        if max(abs(down), abs(right)) != 1:
            return self._no_neighbours(here, there)
        cell: Cell = here[0] * stride + stride // 2, here[1] * stride + stride // 2
        price = 0.0
        for _ in range(stride):
            entered = cell[0] + down, cell[1] + right
            costs = {to: cost for to, cost, _ in self._space.moves(self._is_open, self._terrain.costs, cell)}
            if entered not in costs:
                if not self._is_open[entered[0]][entered[1]] and not (stride > 1 and down and right):
                    return "goes through a wall" if stride > 1 else "goes into a wall"
                return "cuts the corner of a wall" if self._space.diagonal_cost else "is diagonal"
            cell, price = entered, price + costs[entered]
        return price

    def _in_a_world(self, space: WorldSpace, here: Cell, there: Cell, letters: str | None) -> float | str:
        moves = space.moves(self._is_open, self._terrain.costs, here)
        if costs := [cost for to, cost, code in moves if to == there and letters in (None, space.letters[code])]:
            return min(costs)
        if letters is not None and (letters == JUMP or letters not in space.letters.values()):
            return f"is {letters}, and there is no such move here"
        if not space.is_open(self._is_open, there):
            return "goes into a wall"
        for step in space.steps:
            if space.landing(here, step) == there and letters in (None, step.letters):
                return "is barred" if space.is_barred(here, step) else "cuts the corner of a wall"
        if any(link[1] == here for link in space.links_from.get(there, ())):
            return "takes a one-way link backwards"
        return self._no_neighbours(here, there)

    def _no_neighbours(self, here: Cell, there: Cell) -> str:
        return "stays where it is" if here == there else f"jumps: these {self._frame.unit}s are not neighbours"
