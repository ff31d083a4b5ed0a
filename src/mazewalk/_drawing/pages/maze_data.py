"""A maze as the pages hold it. web/types.d.ts names the fields."""

import base64
import zlib

import numpy as np

from ..._model.cell_sets import CellSet, listed
from ..._model.maze import Parts
from ..._model.space import Space
from ..._model.steps import LETTERS
from ..._support.types import Array, Shape
from ..._support.wording import first_index

_OUTSIDE, _CLEARANCE = 2, 3  # as in maze.js
_NAMES = dict(zip(LETTERS, ("up", "left", "down", "right"), strict=False))


def packed(values: Array) -> str:
    return base64.b64encode(zlib.compress(np.ascontiguousarray(values).data, 1)).decode()


def numbered(cells: CellSet | Array, shape: Shape) -> Array:
    array = np.reshape(cells if isinstance(cells, np.ndarray) else listed(cells), (-1, len(shape))).astype(int)
    return np.asarray(np.ravel_multi_index(tuple(array.T), shape), "<i4")


def maze_data(maze: Parts, space: Space, kinds: Array, stride: int = 1) -> dict[str, object]:
    """With a stride of 2, a step goes from room to room."""
    shape = *layers, rows, cols = maze.terrain.shape
    return cells_data(maze, kinds) | {
        "rows": rows * (layers or [1])[0],
        "cols": cols,
        "layers": layers[0] if layers else None,
        "unit": maze.frame.unit,
        "first": first_index(),
        "ends": {
            "start": numbered(maze.start.cells, shape).tolist(),
            "goal": numbered(maze.goal.cells, shape).tolist(),
        },
        "rules": _rules(space, stride),
    }


def cells_data(maze: Parts, kinds: Array) -> dict[str, object]:
    costs = maze.terrain.costs
    # A wall's cost may be anything, and the page may open it.
    finite = None if costs is None else np.where(np.isfinite(costs), costs, 1).astype("<f8", copy=False)
    return {"walls": packed(kinds.astype(np.uint8, copy=False)), "costs": None if finite is None else packed(finite)}


def kinds_of(maze: Parts) -> Array:
    """0 for an open cell, and for a wall one of the kinds in maze.js."""
    walls, picture, inflation = maze.terrain.walls, maze.picture, maze.terrain.inflation
    kinds = walls.astype(np.uint8)
    if picture and not picture.lattice:
        kinds[walls & picture.outside_mask(walls.shape)] = _OUTSIDE
    if inflation:
        kinds[walls & inflation.open_before.unpack()] = _CLEARANCE
    return kinds


def _rules(space: Space, stride: int) -> dict[str, object]:
    """The table of the steps that stay in a layer."""
    world, shape = space.world, space.shape
    bars = [(set(letters), numbered(cells, shape).tolist()) for letters, cells in world.barred]
    steps = [
        {
            "name": _NAMES.get(step.letters, step.letters),
            "offsets": np.multiply(step.offsets, stride)[:, -2:].tolist(),
            "length": step.length,
            "distance": step.distance,
            "passes": [step.offsets[0]] if stride > 1 else [space.steps[side].offsets[0][-2:] for side in step.sides],
            "open": stride - 1 or step.open_sides,
            "barred": [cell for letters, cells in bars if letters.issubset(step.heading) for cell in cells],
        }
        for step in space.steps
        if not any(step.offsets[0][:-2])
    ]
    ends = numbered(np.array([link[:2] for link in world.links]), shape).reshape(-1, 2).tolist()
    return {
        "steps": steps,
        "links": [
            {"from": tail, "to": head, "cost": (*link, None)[2]}
            for (tail, head), link in zip(ends, world.links, strict=True)
        ],
        "linkLength": space.link_length,
        "wraps": world.wraps[-2:],
        "isMean": world.charge == "mean",
        "isClassic": space.is_classic,
    }
