"""Paths and step maps with four moves."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import mazewalk as mw

from . import peers, workloads
from .measuring import check, finalists, mean, ms, race, table, times
from .workloads import Workload

_RANDOM_PAIRS = 12


def _beside_peers(
    title: str,
    options: Namespace,
    queries_on: Callable[[Workload], list[Any]],
    ours: Callable[..., Any],
    theirs: Callable[[np.ndarray], peers.Settings],
    agree: Callable[[Any, Any], bool],
) -> None:
    leads: dict[str, tuple[float, float]] = {}

    def row(name: str) -> list[str]:
        work = workloads.typical(name, options.size, options.seed)
        queries = queries_on(work)
        names, searches = finalists(theirs(work.walls), queries[:3])
        searches = [partial(ours, work.walls), partial(peers.plain_queue, work.walls), *searches]
        (seconds, answers), (queue_seconds, queue_answers), *results = race(
            *(lambda search=search: [search(*query) for query in queries] for search in searches)
        )
        check(all(map(np.array_equal, answers, queue_answers)), f"the plain queue and mazewalk differ on {name}")
        for peer, (_, others) in zip(names, results, strict=True):
            check(all(map(agree, answers, others)), f"{peer} and mazewalk differ on {name}")
        best, peer = min((taken, peer) for peer, (taken, _) in zip(names, results, strict=True))
        leads[name] = best / seconds, queue_seconds / seconds
        each = [ms(total / len(queries)) for total in (seconds, best, queue_seconds)]
        return [name, each[0], peer, each[1], times(leads[name][0]), each[2], times(leads[name][1])]

    def rows() -> Iterator[list[str]]:
        yield from map(row, workloads.WITH_WALLS)
        over_peers, over_queue = zip(*leads.values(), strict=True)
        yield ["**Geometric mean**", "", "", "", f"**{mean(over_peers)}**", "", f"**{mean(over_queue)}**"]
        yield row("open")  # not in the mean: it has no walls to search around

    heads = ["Map", "mazewalk", "Fastest peer", "Its time", "Lead", "Queue in C", "Lead"]
    table(f"{title}, {options.size}², ms", heads, rows())


def _paths(title: str, options: Namespace, queries_on: Callable[[Workload], list[Any]]) -> None:
    def solve(walls: np.ndarray, *ends: peers.Cell) -> np.ndarray:
        return mw.solve(walls, *ends).cells

    _beside_peers(title, options, queries_on, solve, peers.for_a_path, lambda ours, theirs: len(ours) == len(theirs))


def path(options: Namespace) -> None:
    _paths("Path, corner to corner", options, lambda work: [(work.start, work.goal)])


def pairs(options: Namespace) -> None:
    random_pairs = partial(workloads.random_pairs, count=_RANDOM_PAIRS, seed=options.seed)
    _paths(f"Path, the average of {_RANDOM_PAIRS} random pairs", options, random_pairs)


def steps(options: Namespace) -> None:
    def agree(ours: np.ndarray, theirs: peers.Field) -> bool:
        return theirs.equals(ours)

    _beside_peers("Step map", options, lambda work: [(work.start,)], mw.step_map, peers.for_a_step_map, agree)


def worst(options: Namespace) -> None:
    def row(name: str) -> list[str]:
        walls, start, _ = work = workloads.hostile(name, options.size, options.seed)
        (ours, route), (theirs, cells), (our_map, counts), (their_map, expected) = race(
            partial(mw.solve, *work),
            partial(peers.plain_queue, *work),
            partial(mw.step_map, walls, start),
            partial(peers.plain_queue, walls, start),
        )
        check(np.array_equal(route.cells, cells) if route else len(cells) == 0, f"the path on {name}")
        check(np.array_equal(counts, expected), f"the step map on {name}")
        paths, maps = ([ms(a), ms(b), times(b / a)] for a, b in ((ours, theirs), (our_map, their_map)))
        return [name, f"{route.steps:,}" if route else "none", *paths, *maps]

    heads = ["Map", "Steps", "Path", "Queue", "Lead", "Step map", "Queue", "Lead"]
    table(f"The worst maps, beside a plain queue in C, {options.size}², ms", heads, map(row, workloads.HOSTILE))
