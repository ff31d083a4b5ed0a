"""Corridors one cell wide, between rooms on a lattice of squares or cubes."""

import math

import numpy as np

from .._engines import active
from .._model.steps import STRAIGHT
from .._support.memory import allocate, bands
from .._support.types import Array, Cell, Mask, Shape


def lay_corridors(walls: Mask, random: np.random.Generator, *, loops: bool) -> tuple[Cell, Cell]:
    """Returns the first and the last room."""
    # A volume has no roof or ground, which would be two layers with nothing to see.
    lines = [_lines_to_fit(size + 2)[1:-1] for size in walls.shape[:-2]] + list(map(_lines_to_fit, walls.shape[-2:]))
    rooms = tuple(int(np.count_nonzero(each % 2)) for each in lines)
    lattice = allocate(tuple(2 * count + 1 for count in rooms), np.uint8, "A maze")
    lattice.fill(1)
    if walls.ndim == 2:
        active.carve(lattice, random.bytes(math.prod(rooms)))
    else:
        _carve_volume(lattice, rooms, random)
    if loops:
        _open_dead_ends(lattice, rooms, random)
    for band in bands((len(walls), walls[0].size)):
        part = lattice[lines[0][band]]
        for axis in range(1, walls.ndim):
            part = part.take(lines[axis], axis)
        walls[band] = part
    places = [np.flatnonzero(each % 2).tolist() for each in lines]
    return tuple(each[0] for each in places), tuple(each[-1] for each in places)


def _carve_volume(lattice: Array, rooms: Shape, random: np.random.Generator) -> None:
    """The lightest tree over the rooms, with a random weight on each wall."""
    from scipy.sparse import coo_array, csgraph

    numbers = np.arange(count := math.prod(rooms), dtype=np.int32).reshape(rooms)
    lower, higher = (
        np.concatenate([np.delete(numbers, edge, axis).ravel() for axis in range(len(rooms))]) for edge in (-1, 0)
    )
    walls = coo_array((1 + random.random(len(lower)), (lower, higher)), (count, count))
    first, second = (np.array(np.unravel_index(each, rooms)) for each in csgraph.minimum_spanning_tree(walls).nonzero())
    lattice[1::2, 1::2, 1::2] = lattice[tuple(first + second + 1)] = 0


def _lines_to_fit(size: int) -> Array:
    """Which lines of the lattice make up `size` cells. Doubling a line of walls adds no loop."""
    if size < 3:
        return np.arange(1, size + 1)
    lines = np.arange(size - 1 + size % 2)
    doubled = (size - 1) // 4 * 2
    return lines if size % 2 else np.insert(lines, doubled, doubled)


def _open_dead_ends(lattice: Array, rooms: Shape, random: np.random.Generator) -> None:
    offsets = np.array(STRAIGHT if len(rooms) == 2 else [(-1, 0, 0), (1, 0, 0), *((0, *it) for it in STRAIGHT)])
    sides = [lattice[tuple(map(slice, 1 + offset, 2 * np.array(rooms) + offset, [2] * 3))] for offset in offsets]
    dead_ends = np.sum(sides, axis=0, dtype=np.uint8) == len(sides) - 1
    odds = np.array(sides) * random.integers(1, 256, (len(sides), *rooms), np.uint8)
    for its_odds, offset in zip(odds, offsets, strict=True):
        its_odds.swapaxes(0, int(np.abs(offset).argmax()))[-1 if offset.sum() > 0 else 0] = 0  # the outer wall stays
    dead_ends &= odds.any(axis=0)
    chosen = odds.argmax(axis=0)
    for move, side in enumerate(sides):
        side[dead_ends & (chosen == move)] = 0
