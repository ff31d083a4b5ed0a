"""Corridors of hexagons. Passages between rooms on a lattice would touch each other, so they grow cell by cell."""

import numpy as np

from .._model.steps import hex_steps
from .._model.world import Stagger
from .._support.types import Cell, Mask

_SOLID, _OPEN, _OUTSIDE = 0, 1, 2


def lay_hexagons(walls: Mask, stagger: Stagger, random: np.random.Generator, *, loops: bool) -> tuple[Cell, Cell]:
    """Returns the open cells that are nearest to the first and the last corner."""
    inner = tuple(slice(1, -1) if size > 2 else slice(None) for size in walls.shape)
    free = np.full(walls.shape, _OUTSIDE, np.uint8)
    free[inner] = _SOLID
    padded = np.pad(free, 2, constant_values=_OUTSIDE)  # by two, which keeps each line's parity
    board = _Board(bytearray(padded.tobytes()), len(padded[0]), stagger)
    board.grow(board.cells.index(_SOLID), random.bytes(walls.size))
    if loops:
        board.open_dead_ends(random)
    walls[...] = np.frombuffer(board.cells, np.uint8).reshape(padded.shape)[2:-2, 2:-2] != _OPEN
    cells = np.argwhere(~walls)
    return tuple(cells[0].tolist()), tuple(cells[cells.sum(axis=1).argmax()].tolist())


class _Board:
    """A cell is an index into `cells`."""

    def __init__(self, cells: bytearray, width: int, stagger: Stagger) -> None:
        self.cells, self.width, self.axis = cells, width, stagger.axis
        self.moves = [
            [row * width + col for row, col in (it.offsets[odd] for it in hex_steps(stagger))] for odd in (0, 1)
        ]
        self.open_around = bytearray(len(cells))

    def around(self, cell: int) -> list[int]:
        return [cell + move for move in self.moves[divmod(cell, self.width)[self.axis] % 2]]

    def open(self, cell: int) -> None:
        self.cells[cell] = _OPEN
        for other in self.around(cell):
            self.open_around[other] += 1

    def grow(self, first: int, dice: bytes) -> None:
        """Depth first, into cells that touch no other corridor."""
        self.open(first)
        trail, throws = [first], iter(dice)
        while trail:
            if choices := [
                it for it in self.around(trail[-1]) if self.cells[it] == _SOLID and self.open_around[it] == 1
            ]:
                trail.append(choices[next(throws) % len(choices)])
                self.open(trail[-1])
            else:
                trail.pop()

    def open_dead_ends(self, random: np.random.Generator) -> None:
        for cell, state in enumerate(self.cells):
            if state == _OPEN and self.open_around[cell] == 1:
                near = {cell, *self.around(cell)}
                walls = [it for it in self.around(cell) if self.cells[it] == _SOLID]
                through = [it for it in walls if any(self.cells[far] == _OPEN for far in set(self.around(it)) - near)]
                if choices := through or walls:
                    self.open(choices[random.integers(len(choices))])
