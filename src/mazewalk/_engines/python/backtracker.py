"""Carves a depth-first maze."""

import numpy as np

from ..._support.types import Array


def carve(walls: Array, dice: bytes) -> None:
    # A margin of carved cells keeps the walk inside.
    padded = np.pad(walls, 1)
    width = padded.shape[1]
    solid = bytearray(padded.tobytes())
    trail = [2 * width + 2]
    solid[trail[0]] = 0
    moves = (-width, -1, width, 1)
    for die in dice[1:]:
        while not (choices := [move for move in moves if solid[trail[-1] + 2 * move]]):
            trail.pop()
        room, move = trail[-1], choices[die % len(choices)]
        solid[room + move] = solid[room + 2 * move] = 0
        trail.append(room + 2 * move)
    walls[...] = np.frombuffer(solid, np.uint8).reshape(padded.shape)[1:-1, 1:-1]
