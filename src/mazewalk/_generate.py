"""Random mazes."""

from __future__ import annotations

from numbers import Integral, Real
from typing import Literal, get_args

import numpy as np

from ._engines import active
from ._model.maze import Maze, parts_of
from ._model.space import FOUR_WAY, STRAIGHT
from ._support.errors import MazeError
from ._support.memory import allocate, bands
from ._support.types import Array, Cell, Mask, Shape
from ._support.wording import either

Kind = Literal["perfect", "braid", "rooms", "scatter"]

_DENSITY = 0.3
_WIDEST_ROOM = 32
_DOOR_CHANCE = 0.8


def generate(
    rows: int,
    cols: int,
    *,
    kind: Kind = "perfect",
    seed: int | None = None,
    density: float | None = None,
    solvable: bool = True,
) -> Maze:
    """Makes a random maze.

    Args:
        kind: `"perfect"` has one way between any two cells, `"braid"` has loops instead of dead ends,
            `"rooms"` has doors in a lattice of walls, and `"scatter"` has walls at random.
        seed: The same seed gives the same maze, within one release.
        density: The share of walls, for `"scatter"` only. 0.3 by default.
        solvable: Remove the fewest walls that open a way, if chance left none.

    Returns:
        A maze of exactly `rows` by `cols` cells, with its ends at opposite corners.

    Raises:
        MazeError: An argument is out of range, or the maze would not fit in memory.

    >>> generate(5, 8, seed=1)
    <Maze 5x8, start (1,1), goal (3,6)>
    """
    shape = _whole(rows, "number of rows", 1), _whole(cols, "number of columns", 1)
    if kind not in get_args(Kind):
        raise MazeError(f"The kind is {kind!r}. Choose {either(map(repr, get_args(Kind)))}.")
    random = np.random.default_rng(None if seed is None else _whole(seed, "seed", 0))
    share = _share_of_walls(density, kind)
    walls = allocate(shape, np.bool_, "A maze")
    start: Cell
    goal: Cell
    start, goal = (0, 0), (shape[0] - 1, shape[1] - 1)
    if kind == "scatter":
        for band in bands(shape):
            walls[band] = random.random(walls[band].shape, np.float32) < share
    elif kind == "rooms":
        _lay_rooms(walls, random)
    else:
        start, goal = _lay_corridors(walls, random, loops=kind == "braid")
    walls[start] = walls[goal] = False
    maze = Maze(walls, start, goal)
    if solvable and kind in ("scatter", "rooms"):
        in_the_way = active.walls_to_remove(parts_of(maze).terrain, FOUR_WAY, (start,), (goal,), False)
        maze = maze.replace(unblock=in_the_way)
    return maze


def _whole(value: object, name: str, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise MazeError(f"The {name} is {value!r}. Give a whole number, {least} or more.")
    return int(value)


def _share_of_walls(density: object, kind: Kind) -> float:
    if density is None:
        return _DENSITY
    if kind != "scatter":
        raise MazeError(f"A density applies only to the kind 'scatter', not to {kind!r}. Leave it out.")
    if isinstance(density, bool) or not isinstance(density, Real) or not 0 <= float(density) <= 1:
        raise MazeError(f"The density is {density!r}. Give a number from 0 to 1.")
    return float(density)


def _lay_rooms(walls: Mask, random: np.random.Generator) -> None:
    period = max(4, min(_WIDEST_ROOM, min(walls.shape) // 4))
    walls[...] = False
    walls[period:-1:period] = walls[:, period:-1:period] = True
    for view in (walls, walls.T):
        lines = np.arange(period, view.shape[0] - 1, period)
        edges = np.array([-1, *range(period, view.shape[1] - 1, period), view.shape[1]])
        doors = random.integers(edges[:-1] + 1, edges[1:], (len(lines), len(edges) - 1))
        view[lines[:, None], doors] = random.random(doors.shape) >= _DOOR_CHANCE


def _lay_corridors(walls: Mask, random: np.random.Generator, *, loops: bool) -> tuple[Cell, Cell]:
    """Returns the first and the last room."""
    rooms = max((walls.shape[0] - 1) // 2, 1), max((walls.shape[1] - 1) // 2, 1)
    lattice = allocate((2 * rooms[0] + 1, 2 * rooms[1] + 1), np.uint8, "A maze")
    lattice.fill(1)
    active.carve(lattice, random.bytes(rooms[0] * rooms[1]))
    if loops:
        _open_dead_ends(lattice, rooms, random)
    down, across = _lines_to_fit(walls.shape[0]), _lines_to_fit(walls.shape[1])
    for band in bands(walls.shape):
        walls[band] = lattice[down[band]].take(across, axis=1)
    room_rows, room_cols = np.flatnonzero(down % 2).tolist(), np.flatnonzero(across % 2).tolist()
    return (room_rows[0], room_cols[0]), (room_rows[-1], room_cols[-1])


def _lines_to_fit(size: int) -> Array:
    """Which lines of the lattice make up `size` cells. Doubling a line of walls adds no loop."""
    if size < 3:
        return np.arange(1, size + 1)
    lines = np.arange(size - 1 + size % 2)
    doubled = (size - 1) // 4 * 2
    return lines if size % 2 else np.insert(lines, doubled, doubled)


def _open_dead_ends(lattice: Array, rooms: Shape, random: np.random.Generator) -> None:
    sides = [lattice[1 + down :: 2, 1 + right :: 2][: rooms[0], : rooms[1]] for down, right in STRAIGHT]
    dead_ends = np.sum(sides, axis=0, dtype=np.uint8) == 3
    odds = np.array(sides) * random.integers(1, 256, (4, *rooms), np.uint8)
    odds[0, 0] = odds[1, :, 0] = odds[2, -1] = odds[3, :, -1] = 0  # the outer wall stays
    dead_ends &= odds.any(axis=0)
    chosen = odds.argmax(axis=0)
    for move, side in enumerate(sides):
        side[dead_ends & (chosen == move)] = 0
