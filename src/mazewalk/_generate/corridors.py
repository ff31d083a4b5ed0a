"""Corridors one cell wide, between rooms on a lattice of squares or cubes."""

import math

import numpy as np

from .._engines import active
from .._model.steps import STRAIGHT
from .._support.memory import allocate, bands
from .._support.types import Algorithm, Array, Cell, Mask, Shape


def lay_corridors(stack: Mask, algorithm: Algorithm, random: np.random.Generator, *, loops: bool) -> tuple[Cell, Cell]:
    """Fills each maze of the stack. Returns the first and the last room."""
    count, *shape = stack.shape
    # A volume has no roof or ground, which would be two layers with nothing to see.
    lines = [_lines_to_fit(size + 2)[1:-1] for size in shape[:-2]] + list(map(_lines_to_fit, shape[-2:]))
    rooms = tuple(int(np.count_nonzero(each % 2)) for each in lines)
    sides = [2 * each + 1 for each in rooms]
    fits = len(shape) == 2 and sides == shape
    lattices = stack.view(np.uint8) if fits else allocate((count, *sides), np.uint8, "A maze")
    dice = random.bytes(count * (math.prod(rooms) if algorithm == "backtracker" else 8))
    active.carve(lattices, algorithm, np.frombuffer(dice, np.uint8).reshape(count, -1))
    if loops:
        _open_dead_ends(lattices, rooms, random)
    for band in () if fits else bands((shape[0], stack[:, 0].size)):
        part = lattices[:, lines[0][band]]
        for axis in range(1, len(shape)):
            part = part.take(lines[axis], 1 + axis)
        stack[:, band] = part
    places = [np.flatnonzero(each % 2).tolist() for each in lines]
    return tuple(each[0] for each in places), tuple(each[-1] for each in places)


def _lines_to_fit(size: int) -> Array:
    """Which lines of the lattice make up `size` cells. Doubling a line of walls adds no loop."""
    if size < 3:
        return np.arange(1, size + 1)
    lines = np.arange(size - 1 + size % 2)
    doubled = (size - 1) // 4 * 2
    return lines if size % 2 else np.insert(lines, doubled, doubled)


def _open_dead_ends(lattices: Array, rooms: Shape, random: np.random.Generator) -> None:
    offsets = np.array(STRAIGHT if len(rooms) == 2 else [(-1, 0, 0), (1, 0, 0), *((0, *it) for it in STRAIGHT)])
    sides = [lattices[:, *map(slice, 1 + offset, 2 * np.array(rooms) + offset, [2] * 3)] for offset in offsets]
    dead_ends = np.sum(sides, axis=0, dtype=np.uint8) == len(sides) - 1
    odds = np.array(sides) * random.integers(1, 256, (len(sides), len(lattices), *rooms), np.uint8)
    for its_odds, offset in zip(odds, offsets, strict=True):
        axis = 1 + int(np.abs(offset).argmax())
        its_odds.swapaxes(0, axis)[-1 if offset.sum() > 0 else 0] = 0  # the outer wall stays
    dead_ends &= odds.any(axis=0)
    chosen = odds.argmax(axis=0)
    for move, side in enumerate(sides):
        side[dead_ends & (chosen == move)] = 0
