"""Other libraries. Each converts the map first, untimed, and then offers every setting worth trying."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import dijkstra3d
import nano_astar
import numpy as np
import pyastar2d
import tcod.path
from scipy.sparse import csgraph, csr_array
from w9_pathfinding import envs, pf

from .workloads import Workload

Jobs = Iterator[tuple[str, Callable[[], Any]]]


class Field(NamedTuple):
    """A peer's distances, in its own convention for the cells that it did not reach."""

    values: np.ndarray

    def equals(self, steps: np.ndarray) -> bool:
        values, reached = self.values.reshape(steps.shape), steps >= 0
        elsewhere = values[~reached]
        return np.array_equal(values[reached], steps[reached]) and ((elsewhere <= 0) | (elsewhere > 1e9)).all()


def weights(walls: np.ndarray) -> np.ndarray:
    return np.where(walls, np.float32(np.inf), np.float32(1))


def _graph(walls: np.ndarray) -> csr_array:
    ids, free = np.arange(walls.size, dtype=np.int32).reshape(walls.shape), walls == 0
    across, down = free[:, :-1] & free[:, 1:], free[:-1] & free[1:]
    tails = np.concatenate([ids[:, :-1][across], ids[:-1][down]])
    heads = np.concatenate([ids[:, 1:][across], ids[1:][down]])
    edges = np.concatenate([tails, heads]), np.concatenate([heads, tails])
    return csr_array((np.ones(len(edges[0])), edges), shape=(walls.size, walls.size))


def path_jobs(work: Workload) -> Jobs:
    """Each job returns the path's cells."""
    walls, start, goal = work
    costs, free = weights(walls), (walls == 0).astype(np.int8)
    yield "pyastar2d", lambda: pyastar2d.astar_path(costs, start, goal)
    yield "nano-astar", lambda: nano_astar.astar(walls, start, goal, heuristic="manhattan", diagonal=False)[0]

    def with_tcod() -> np.ndarray:
        finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=free, cardinal=1, diagonal=0))
        finder.add_root(start)
        return finder.path_to(goal)

    yield "tcod", with_tcod

    by_column, binary = np.asfortranarray(costs), np.asfortranarray(walls == 0)
    yield "dijkstra3d", lambda: dijkstra3d.binary_dijkstra(binary, start, goal, connectivity=4)
    yield "dijkstra3d", lambda: dijkstra3d.dijkstra(by_column, start, goal, connectivity=4, compass=True)

    world = envs.Grid(np.where(walls, -1.0, 1.0).tolist())
    for method in (pf.AStar, pf.BiAStar, pf.BFS, pf.BiBFS):
        yield "w9-pathfinding", lambda finder=method(world): finder.find_path(start[::-1], goal[::-1])  # noqa: B008

    graph = _graph(walls)
    first, last = np.ravel_multi_index(np.transpose([start, goal]), walls.shape).tolist()

    def with_scipy() -> list[int]:
        parents, path = csgraph.breadth_first_order(graph, first)[1], [last]
        while path[-1] != first:
            path.append(parents.item(path[-1]))
        return path

    yield "scipy", with_scipy


def map_jobs(work: Workload) -> Jobs:
    """Each job returns a Field. The other peers make no distance map."""
    walls, start, _ = work
    free = (walls == 0).astype(np.int8)

    def with_tcod() -> Field:
        distances = tcod.path.maxarray(walls.shape, np.int32)
        distances[start] = 0
        return Field(tcod.path.dijkstra2d(distances, free, 1, 0, out=distances))

    yield "tcod", with_tcod
    by_column = np.asfortranarray(weights(walls))
    yield "dijkstra3d", lambda: Field(dijkstra3d.distance_field(by_column, start, connectivity=4))
    graph, first = _graph(walls), np.ravel_multi_index(start, walls.shape)
    yield "scipy", lambda: Field(csgraph.dijkstra(graph, indices=first, min_only=True))
