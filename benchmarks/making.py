"""Making stacks of mazes, and their cost maps."""

from argparse import Namespace
from functools import partial
from typing import get_args

import dijkstra3d
import dijkstra3d_rs
import numpy as np
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
from mazelib.generate.Division import Division
from mazelib.generate.Kruskal import Kruskal
from mazelib.generate.Prims import Prims
from mazelib.generate.Wilsons import Wilsons
from scipy import ndimage

import mazewalk as mw
from mazewalk._support.types import Algorithm

from . import peers
from .measuring import PEAK_BYTES, check, race, run_python, table, times

_SIDE, _MAZES, _FEW = 31, 20_000, 100
_GENERATORS = dict(zip(get_args(Algorithm), (BacktrackingGenerator, Wilsons, Kruskal, Prims, Division), strict=True))


def _is_perfect(walls: np.ndarray) -> bool:
    return ndimage.label(walls == 0)[1] == 1 and np.count_nonzero(walls == 0) == 2 * (_SIDE // 2) ** 2 - 1


def making(options: Namespace) -> None:
    def made(algorithm: str) -> list[str]:
        generator = _GENERATORS[algorithm](_SIDE // 2, _SIDE // 2)
        (ours, stack), (theirs, mazes) = race(
            partial(mw.generate_many, _MAZES, _SIDE, _SIDE, algorithm=algorithm, seed=options.seed, workers=1),
            lambda: [generator.generate() for _ in range(_FEW)],
            rounds=3,
        )
        check(all(map(_is_perfect, stack)) and len(mazes) == _FEW, f"the mazes of {algorithm}")
        return _row(f"`generate_many`, {algorithm}", ours / _MAZES, "mazelib", theirs / _FEW)

    def mapped(kind: str, start: peers.Cell) -> list[str]:
        stack = mw.generate_many(_MAZES, _SIDE, _SIDE, kind=kind, seed=options.seed)
        weights = peers.weights(stack)
        by_column = list(map(np.asfortranarray, weights))
        loops = {
            "dijkstra3d": lambda: [dijkstra3d.distance_field(it, start, connectivity=4) for it in by_column],
            "dijkstra3d-rs": lambda: [
                dijkstra3d_rs.distance_field(it[None], (0, *start), connectivity=6) for it in weights
            ],
        }
        (ours, maps), *others = race(partial(mw.cost_maps, stack, start, workers=1), *loops.values(), rounds=5)
        (theirs, fields), name = min(zip(others, loops, strict=True), key=lambda it: it[0][0])
        steps = np.where(np.isinf(maps), -1, maps)
        check(peers.Field(np.array(fields)).equals(steps), f"the cost maps of {kind} mazes")
        return _row(f"`cost_maps`, {kind}", ours / _MAZES, name, theirs / _MAZES)

    rows = [*map(made, _GENERATORS), mapped("perfect", (1, 1)), mapped("scatter", (0, 0))]
    table(f"Mazes of {_SIDE}×{_SIDE}, µs each", ["Work", "mazewalk", "Fastest peer", "Its time", "Lead"], rows)
    code = f"""import mazewalk as mw
mw.cost_maps(mw.generate_many(1, 31, 31), (1, 1)); before = {PEAK_BYTES}
stack = mw.generate_many(200_000, 31, 31); maps = mw.cost_maps(stack, (1, 1))
print(({PEAK_BYTES} - before) / (stack.nbytes + maps.nbytes))"""
    print(
        f"\nPeak memory for 200,000 mazes and their maps, over the results' own: {float(run_python(code).stdout):.2f}"
    )


def _row(work: str, ours: float, peer: str, theirs: float) -> list[str]:
    return [work, f"{ours * 1e6:.3g}", peer, f"{theirs * 1e6:,.0f}", times(theirs / ours)]
