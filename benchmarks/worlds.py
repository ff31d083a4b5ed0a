"""Volumes, hexagons, wrapping and links. mazewalk starts from the arrays; a peer's conversion is not timed."""

import math
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import dijkstra3d
import dijkstra3d_rs
import numpy as np
import tcod.path
from skimage.graph import MCP_Geometric
from w9_pathfinding import envs, pf

import mazewalk as mw

from .measuring import check, finalists, ms, race, table, times
from .peers import Field, Settings, weights

_HEADS = ["Work", "mazewalk", "Fastest peer", "Its time", "Lead"]
_LINKS = 16


def _row(work: str, ours: Callable[[], Any], peers: Settings, agree: Callable[[Any, Any], object]) -> list[str]:
    names, searches = finalists(peers, [()])
    (seconds, answer), *results = race(ours, *searches, rounds=5)
    for name, (_, theirs) in zip(names, results, strict=True):
        check(agree(answer, theirs), f"{work}, {name}")
    best, peer = min((each, name) for name, (each, _) in zip(names, results, strict=True))
    return [work, ms(seconds), peer, ms(best), times(best / seconds)]


def _tcod_finder(graph: tcod.path.CustomGraph, start: tuple[int, ...]) -> tcod.path.Pathfinder:
    finder = tcod.path.Pathfinder(graph)
    finder.add_root(start)
    return finder


def _tcod_map(graph: tcod.path.CustomGraph, start: tuple[int, ...]) -> np.ndarray:
    finder = _tcod_finder(graph, start)
    finder.resolve()
    return finder.distance


def _joined_cells(maze: mw.Maze) -> np.ndarray:
    """The cells of the component that holds most of the floor."""
    cells = np.argwhere(~maze.walls)
    maps = (mw.step_map(maze, cell) for cell in cells[len(cells) // 2 :])
    return np.argwhere(next(steps for steps in maps if (steps >= 0).sum() > len(cells) / 2) >= 0)


def _pairs(random: np.random.Generator, cells: np.ndarray, count: int) -> list[Any]:
    return [tuple(map(tuple, pair)) for pair in random.choice(cells, (count, 2)).tolist()]


def _six_moves(density: float, seed: int) -> Iterator[list[str]]:
    random = np.random.default_rng(seed)
    walls = random.random((200,) * 3) < density
    joined = _joined_cells(mw.Maze(walls, grid="cube"))
    start, pairs = tuple(joined[0].tolist()), _pairs(random, joined, 10)
    field, graph = weights(walls), tcod.path.CustomGraph(walls.shape)
    by_column, free = np.asfortranarray(field), (~walls).astype(np.int8)
    for offset in (*np.eye(3, dtype=int).tolist(), *(-np.eye(3, dtype=int)).tolist()):
        graph.add_edge(tuple(offset), 1, cost=free)
    graph.set_heuristic(cardinal=1, z=1)
    name = f"200³, {density:.0%} walls"

    def maps() -> Settings:
        yield "dijkstra3d", partial(dijkstra3d.distance_field, by_column, start, connectivity=6)
        yield "dijkstra3d-rs", partial(dijkstra3d_rs.distance_field, field, start, connectivity=6)
        yield "tcod", partial(_tcod_map, graph, start)

    def each_pair(search: Callable[..., Any], *first: Any, **setting: Any) -> Callable[[], list[Any]]:
        return lambda: [search(*first, *pair, **setting) for pair in pairs]

    def paths() -> Settings:
        for setting in ({"compass": True}, {"bidirectional": True}):
            yield "dijkstra3d", each_pair(dijkstra3d.dijkstra, by_column, connectivity=6, **setting)
            yield "dijkstra3d-rs", each_pair(dijkstra3d_rs.dijkstra, field, connectivity=6, **setting)
        yield "dijkstra3d", each_pair(dijkstra3d.binary_dijkstra, np.asfortranarray(~walls), connectivity=6)
        yield "tcod", each_pair(lambda start, goal: _tcod_finder(graph, start).path_to(goal))

    yield _row(
        f"Step map, {name}",
        lambda: mw.step_map(mw.Maze(walls, grid="cube"), start),
        maps(),
        lambda ours, theirs: Field(theirs).equals(ours),
    )
    yield _row(
        f"10 paths, {name}",
        lambda: each_pair(mw.solve, mw.Maze(walls, grid="cube"))(),
        paths(),
        lambda ours, theirs: list(map(len, ours)) == list(map(len, theirs)),
    )


def _twenty_six_moves(seed: int) -> Iterator[list[str]]:
    costs = np.random.default_rng(seed).uniform(1, 10, (128,) * 3).astype(np.float32)
    walls, ends, by_column = np.zeros(costs.shape, bool), ((0, 0, 0), (127, 127, 127)), np.asfortranarray(costs)

    def ours(charge: str) -> mw.Route:
        return mw.solve(mw.Maze(walls, costs=costs, grid="cube", charge=charge), *ends, moves=26)

    def entered(path: np.ndarray) -> np.ndarray:
        return costs[tuple(path[1:].T)].astype(float)

    def has_our_cost(route: mw.Route, path: np.ndarray) -> bool:
        lengths = np.linalg.norm(np.diff(path.astype(int), axis=0), axis=1)
        return math.isclose(route.cost, lengths @ entered(path), rel_tol=1e-5)

    theirs = partial(dijkstra3d.dijkstra, by_column, *ends, connectivity=26)
    geometric = partial(MCP_Geometric(costs.astype(float)).find_costs, *zip(ends))
    name = "Path, 26 moves, 128³"
    yield _row(
        f"{name}, mean costs",
        partial(ours, "mean"),
        iter([("scikit-image", geometric)]),
        lambda route, found: math.isclose(route.cost, found[0][ends[1]]),
    )
    yield _row(
        f"{name}, entry costs",
        partial(ours, "entry"),
        iter([("dijkstra3d", partial(theirs, anisotropy=(1, 1, 1)))]),
        has_our_cost,
    )
    settings = (("dijkstra3d", partial(theirs, **{flag: True})) for flag in ("bidirectional", "compass"))
    yield _row(
        "The same; the peer ignores lengths",
        partial(ours, "entry"),
        settings,
        lambda route, path: entered(path).sum() <= entered(route.cells).sum(),
    )


def _flat_world(kind: str, has_costs: bool, seed: int) -> list[str]:
    random, side = np.random.default_rng(seed), 1024
    walls = random.random((side, side)) < 0.3
    costs = random.integers(1, 10, walls.shape) if has_costs else None
    pairs = _pairs(random, _joined_cells(mw.Maze(walls)), 10 + _LINKS)
    pairs, links = pairs[:10], pairs[10:]
    keywords = {"hex": {"grid": "hex-odd-r"}, "wrapped": {"wrap": "all"}, "linked": {"links": links}}[kind]
    field = np.where(walls, 0, 1 if costs is None else costs).astype(np.int8)

    def ours() -> list[mw.Route]:
        maze = mw.Maze(walls, costs=costs, **keywords)
        return [mw.solve(maze, *pair) for pair in pairs]

    def agree(routes: list[mw.Route], paths: list[Any]) -> bool:
        return [route.cost for route in routes] == [field[tuple(np.transpose(path[1:]))].sum() for path in paths]

    work = f"10 paths, {kind} 1024²{', costs 1 to 9' * has_costs}"
    return _row(work, ours, _flat_peers(kind, field, links, pairs), agree)


def _flat_peers(kind: str, field: np.ndarray, links: list[Any], pairs: list[Any]) -> Settings:
    side, is_plain = len(field), field.max() == 1
    methods = [pf.BiDijkstra, *[pf.BiBFS] * int(is_plain)]
    if kind == "linked":
        ids, costs = np.arange(field.size).reshape(field.shape), field.ravel()
        edges = [
            np.stack([one.ravel(), other.ravel()], 1) for one, other in ((ids[1:], ids[:-1]), (ids[:, 1:], ids[:, :-1]))
        ]
        edges = np.vstack(
            [*edges, *(each[:, ::-1] for each in edges), [[ids[tail], ids[head]] for tail, head in links]]
        )
        edges = edges[costs[edges].all(axis=1)]
        world = envs.Graph(field.size, edges=list(zip(*edges.T.tolist(), costs[edges[:, 1]].tolist(), strict=True)))

        def with_w9(finder: Any) -> list[Any]:
            found = (finder.find_path(ids.item(start), ids.item(goal)) for start, goal in pairs)
            return [np.transpose(np.divmod(path, side)) for path in found]
    else:
        given = np.where(field, field, -1.0).tolist()
        wraps = {"passable_left_right_border": True, "passable_up_down_border": True}
        world = envs.HexGrid(given, layout=envs.HexLayout.odd_r) if kind == "hex" else envs.Grid(given, **wraps)
        methods += [pf.AStar, pf.BiAStar]

        def with_w9(finder: Any) -> list[Any]:
            return [np.fliplr(finder.find_path(start[::-1], goal[::-1])) for start, goal in pairs]

    for method in methods:
        yield "w9-pathfinding", partial(with_w9, method(world))
    if kind == "hex":
        graph = tcod.path.CustomGraph(field.shape)
        for parity in (0, 1):
            lines = np.broadcast_to((np.arange(side) % 2 == parity)[:, None], field.shape).astype(np.int8)
            for offset in ((0, -1), (0, 1), *product((-1, 1), (parity - 1, parity))):
                graph.add_edge(offset, 1, cost=field, condition=lines)
        graph.set_heuristic(cardinal=1, diagonal=1)
        yield "tcod", lambda: [_tcod_finder(graph, start).path_to(goal) for start, goal in pairs]


def volumes(options: Namespace) -> None:
    parts = (_six_moves(0, options.seed), _six_moves(0.45, options.seed), _twenty_six_moves(options.seed))
    table("Cubes, ms", _HEADS, (row for part in parts for row in part))


def worlds(options: Namespace) -> None:
    cases = product(("hex", "wrapped", "linked"), (False, True))
    table("Flat worlds with 30% walls, ms", _HEADS, (_flat_world(*case, options.seed) for case in cases))
