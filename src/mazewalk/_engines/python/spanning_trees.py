"""Carves perfect mazes: random spanning trees of the rooms on a lattice of squares or cubes."""

import math
from operator import mul

import numpy as np

from ..._support.types import Algorithm, Array, Shape

_OPEN, _WALL, _ROOM = range(3)  # a room that is not yet in the tree
_WORD = (1 << 64) - 1

_Door = tuple[int, int]  # a room, and the move through the door


def carve(lattices: Array, algorithm: Algorithm, dice: Array) -> None:
    for cells, own in zip(lattices, dice, strict=True):
        lattice = _Lattice(cells.shape, own.tobytes())
        getattr(lattice, algorithm)()
        cells[...] = np.frombuffer(lattice.cells, np.uint8).reshape(cells.shape)


class _Lattice:
    """A cell is an index. A move that leaves by a side lands on a wall line."""

    def __init__(self, shape: Shape, dice: bytes) -> None:
        cells = np.full(shape, _WALL, np.uint8)
        cells[(slice(1, None, 2),) * len(shape)] = _ROOM
        self.cells, self.rooms = bytearray(cells.tobytes()), np.flatnonzero(cells == _ROOM).tolist()
        self.shape, self.strides = shape, [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
        self.moves = [-stride for stride in self.strides] + self.strides
        self.dice, self.state = dice, int.from_bytes(dice[:8], "little")

    def backtracker(self) -> None:
        """Goes on into a new room, and goes back only when there is none."""
        trail = [self.rooms[0]]
        self.cells[trail[0]] = _OPEN
        for die in self.dice[1:]:
            while not (doors := self._doors_to_new_rooms(trail[-1])):
                trail.pop()
            trail.append(self._open(*doors[die % len(doors)]))

    def wilson(self) -> None:
        """Walks at random until it meets the tree, and adds that walk without its loops."""
        self.cells[self._any_room()] = _OPEN
        for first in self.rooms:
            room, exits = first, {}
            while self.cells[room] != _OPEN:
                move = self.moves[self._below(len(self.moves))]
                if self._at(room + 2 * move) != _WALL:
                    exits[room] = move
                    room += 2 * move
            room = first
            while self.cells[room] != _OPEN:
                self._open(room + 2 * exits[room], -exits[room])
                room += 2 * exits[room]

    def prim(self) -> None:
        """Opens any door from the tree to a new room."""
        self.cells[first := self._any_room()] = _OPEN
        doors = self._doors_to_new_rooms(first)
        while doors:
            room, move = self._take_any(doors)
            if self.cells[room + 2 * move] == _ROOM:
                doors += self._doors_to_new_rooms(self._open(room, move))

    def kruskal(self) -> None:
        """Opens each door in random order, unless its rooms are already joined."""
        doors = [door for room in self.rooms for door in self._doors_to_new_rooms(room) if door[1] > 0]
        leaders = {room: room for room in self.rooms}

        def leader(room: int) -> int:
            while leaders[room] != room:
                leaders[room] = leaders[leaders[room]]
                room = leaders[room]
            return room

        for room in self.rooms:
            self.cells[room] = _OPEN
        while doors:
            room, move = self._take_any(doors)
            if (one := leader(room)) != (other := leader(room + 2 * move)):
                leaders[one] = other
                self._open(room, move)

    def division(self) -> None:
        """Cuts a box of rooms across its longest side, leaves one door in the cut, and goes on with both halves."""
        boxes = [(self.rooms[0], [side // 2 for side in self.shape])]
        while boxes:
            corner, sides = boxes.pop()
            self.cells[corner] = _OPEN
            longest = sides.index(max(sides))
            if sides[longest] > 1:
                cut = 1 + self._below(sides[longest] - 1)
                places = [2 * cut - 1 if axis == longest else 2 * self._below(side) for axis, side in enumerate(sides)]
                self.cells[corner + sum(map(mul, places, self.strides))] = _OPEN
                for first, length in ((corner + 2 * cut * self.strides[longest], sides[longest] - cut), (corner, cut)):
                    boxes.append((first, [*sides[:longest], length, *sides[longest + 1 :]]))

    def _doors_to_new_rooms(self, room: int) -> list[_Door]:
        return [(room, move) for move in self.moves if self._at(room + 2 * move) == _ROOM]

    def _at(self, cell: int) -> int:
        return self.cells[cell] if 0 <= cell < len(self.cells) else _WALL

    def _open(self, room: int, move: int) -> int:
        self.cells[room + move] = self.cells[room + 2 * move] = _OPEN
        return room + 2 * move

    def _any_room(self) -> int:
        while self.cells[cell := self._below(len(self.cells))] != _ROOM:
            pass
        return cell

    def _take_any(self, doors: list[_Door]) -> _Door:
        chosen = self._below(len(doors))
        doors[chosen], doors[-1] = doors[-1], doors[chosen]
        return doors.pop()

    def _below(self, count: int) -> int:
        """SplitMix64, so that both engines make the same maze."""
        mixed = self.state = (self.state + 0x9E3779B97F4A7C15) & _WORD
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _WORD
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _WORD
        return (mixed ^ mixed >> 31) % count
