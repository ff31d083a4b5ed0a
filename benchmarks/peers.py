"""Other libraries. Each converts the map first, untimed, and then offers every setting worth trying."""

import ctypes
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import dijkstra3d
import dijkstra3d_rs
import nano_astar
import numpy as np
import pyastar2d
import tcod.path
from scipy.sparse import csgraph, csr_array
from skimage.graph import MCP
from w9_pathfinding import envs, pf

Cell = tuple[int, int]
Settings = Iterator[tuple[str, Callable[..., Any]]]


class Field(NamedTuple):
    """A peer's distances, in its own convention for the start and for the cells that it did not reach."""

    values: np.ndarray
    at_start: int = 0

    def equals(self, steps: np.ndarray) -> bool:
        values, reached = self.values.reshape(steps.shape), steps >= 0
        elsewhere = values[~reached]
        agrees = np.array_equal(values[reached], steps[reached] + self.at_start)
        return agrees and ((elsewhere <= 0) | (elsewhere > 1e9)).all()


def weights(walls: np.ndarray) -> np.ndarray:
    return np.where(walls, np.float32(np.inf), np.float32(1))


def _graph(walls: np.ndarray) -> csr_array:
    ids, free = np.arange(walls.size, dtype=np.int32).reshape(walls.shape), walls == 0
    across, down = free[:, :-1] & free[:, 1:], free[:-1] & free[1:]
    tails = np.concatenate([ids[:, :-1][across], ids[:-1][down]])
    heads = np.concatenate([ids[:, 1:][across], ids[1:][down]])
    edges = np.concatenate([tails, heads]), np.concatenate([heads, tails])
    return csr_array((np.ones(len(edges[0])), edges), shape=(walls.size, walls.size))


def for_a_path_with_costs(costs: np.ndarray) -> Settings:
    """Each takes a start and a goal, and returns the path's cells. `costs` is float32."""
    yield "pyastar2d", partial(pyastar2d.astar_path, costs)
    yield "dijkstra3d", partial(dijkstra3d.dijkstra, np.asfortranarray(costs), connectivity=4, compass=True)

    def with_rust(field: np.ndarray, start: Cell, goal: Cell, **setting: bool) -> np.ndarray:
        return dijkstra3d_rs.dijkstra(field, (0, *start), (0, *goal), connectivity=6, **setting)[:, 1:]

    # It is quicker on whole numbers, but those cannot stand for a wall.
    for field in [costs[None], *([costs[None].astype(np.uint8)] if np.isfinite(costs).all() else [])]:
        for setting in ({}, {"compass": True}, {"bidirectional": True}):
            yield "dijkstra3d-rs", partial(with_rust, field, **setting)

    def with_scikit_image(finder: MCP, start: Cell, goal: Cell) -> list[Cell]:
        finder.find_costs([start], [goal])
        return finder.traceback(goal)

    yield "scikit-image", partial(with_scikit_image, MCP(costs, fully_connected=False))


def for_a_path(walls: np.ndarray) -> Settings:
    """Each takes a start and a goal, and returns the path's cells."""
    yield from for_a_path_with_costs(weights(walls))
    yield "dijkstra3d", partial(dijkstra3d.binary_dijkstra, np.asfortranarray(walls == 0), connectivity=4)
    yield "nano-astar", lambda *ends: nano_astar.astar(walls, *ends, heuristic="manhattan", diagonal=False)[0]

    def with_tcod(free: np.ndarray, start: Cell, goal: Cell) -> np.ndarray:
        finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=free, cardinal=1, diagonal=0))
        finder.add_root(start)
        return finder.path_to(goal)

    yield "tcod", partial(with_tcod, (walls == 0).astype(np.int8))

    world = envs.Grid(np.where(walls, -1.0, 1.0).tolist())
    for method in (pf.AStar, pf.BiAStar, pf.BFS, pf.BiBFS):
        yield "w9-pathfinding", partial(lambda it, start, goal: it.find_path(start[::-1], goal[::-1]), method(world))

    def with_scipy(graph: csr_array, *ends: Cell) -> list[int]:
        first, last = np.ravel_multi_index(np.transpose(ends), walls.shape).tolist()
        parents, path = csgraph.breadth_first_order(graph, first)[1], [last]
        while path[-1] != first:
            path.append(parents.item(path[-1]))
        return path

    yield "SciPy", partial(with_scipy, _graph(walls))


def for_a_step_map(walls: np.ndarray) -> Settings:
    """Each takes a start, and returns a Field. The other peers make no distance map with four moves."""
    free, costs, graph = (walls == 0).astype(np.int8), weights(walls), _graph(walls)

    def with_tcod(start: Cell) -> Field:
        distances = tcod.path.maxarray(walls.shape, np.int32)
        distances[start] = 0
        return Field(tcod.path.dijkstra2d(distances, free, 1, 0, out=distances))

    by_column, finder = np.asfortranarray(costs), MCP(costs, fully_connected=False)
    yield "tcod", with_tcod
    yield "dijkstra3d", lambda start: Field(dijkstra3d.distance_field(by_column, start, connectivity=4))
    yield "dijkstra3d-rs", lambda start: Field(dijkstra3d_rs.distance_field(costs[None], (0, *start), connectivity=6))
    yield "scikit-image", lambda start: Field(finder.find_costs([start])[0], at_start=1)
    yield (
        "SciPy",
        lambda start: Field(csgraph.dijkstra(graph, indices=np.ravel_multi_index(start, walls.shape), min_only=True)),
    )


@cache
def _compiled_queue() -> Callable[..., int]:
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name("plain_queue.cpp"), f"{folder}/plain_queue.so"
        compiler = os.environ.get("CXX", "c++")
        subprocess.run([compiler, "-std=c++17", "-O3", "-shared", "-fPIC", source, "-o", library], check=True)
        return ctypes.CDLL(library).search


def plain_queue(walls: np.ndarray, start: Cell, goal: Cell | None = None) -> np.ndarray:
    """The textbook search in C: the path's cells, or without a goal the step map."""
    first, last = (-1 if cell is None else cell[0] * walls.shape[1] + cell[1] for cell in (start, goal))
    steps, cells = np.empty(walls.shape, np.int32), np.empty((walls.size, 2), np.int32)
    length = _compiled_queue()(walls.ctypes, *walls.shape, first, last, steps.ctypes, cells.ctypes)
    return steps if goal is None else cells[: length + 1]
