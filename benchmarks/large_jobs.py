"""Large files and large maps: time and memory."""

import json
import tempfile
import tracemalloc
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import mazewalk as mw

from . import workloads
from .measuring import PEAK_BYTES, check, ms, race, run_command, run_python, table, timed, times


def load(options: Namespace) -> None:
    walls = workloads.typical("scatter", options.size, options.seed).walls

    def rows(folder: Path) -> Iterator[list[str]]:
        files = workloads.text_files(walls, folder)
        loadtxt = partial(np.loadtxt, files[0], np.uint8, skiprows=1)
        (theirs, read), *results = race(loadtxt, *(partial(mw.load, file) for file in files))
        check(np.array_equal(read, walls), "numpy.loadtxt")
        for file, (ours, maze) in zip(files, results, strict=True):
            check(np.array_equal(maze.walls, walls), file.name)
            tracemalloc.start()
            mw.load(file)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            yield [file.stem, ms(ours), ms(theirs), times(theirs / ours), times(peak / file.stat().st_size)]

    with tempfile.TemporaryDirectory() as folder:
        heads = ["File", "mw.load", "numpy.loadtxt on the classic file", "Lead", "Peak memory ÷ file size"]
        table(f"Loading, {options.size}², ms", heads, rows(Path(folder)))


def _check_path(walls: np.ndarray, cells: np.ndarray, start: tuple[int, int], goal: tuple[int, int]) -> None:
    check(cells[[0, -1]].tolist() == [list(start), list(goal)], "the path's ends")
    check((abs(np.diff(cells, axis=0)).sum(axis=1) == 1).all() and not walls[tuple(cells.T)].any(), "the moves")
    check(mw.step_map(walls, goal)[start] == len(cells) - 1, "the path's length")


def billion(options: Namespace) -> None:
    size = 32768

    def row(kind: str, file: Path) -> list[str]:
        if kind == "open":
            walls = np.zeros((size, size), bool)
        else:
            walls = mw.generate(size, size, kind=kind, seed=options.seed).walls
        np.save(file, walls)
        seconds, (printed, peak) = timed(partial(run_command, "solve", file, "--json"))
        cells = np.array(json.loads(printed)["path"])
        _check_path(walls, cells, (0, 0), (size - 1, size - 1))
        return [kind, f"{len(cells) - 1:,}", f"{seconds:.1f}", f"{peak / 1e9:.2f}"]

    with tempfile.TemporaryDirectory() as folder:
        rows = (row(kind, Path(folder, "maze.npy")) for kind in ("open", "scatter", "rooms"))
        table(f"{size}², from a .npy file through the command", ["Map", "Steps", "Seconds", "Peak GB"], rows)


def _per_cell(name: str, size: int, seed: int) -> tuple[float, float, float]:
    """Nanoseconds for a path and for a step map, and the bytes that a path adds to the process's peak."""
    walls, start, goal = work = workloads.typical(name, size, seed)
    (path, route), (steps, _) = race(partial(mw.solve, *work), partial(mw.step_map, walls, start), rounds=3)
    _check_path(walls, route.cells, start, goal)
    with tempfile.TemporaryDirectory() as folder:
        np.save(file := Path(folder, "walls.npy"), walls)
        code = (
            "import sys, numpy, mazewalk as mw; mw.solve([[0, 0, 0], [0, 1, 1], [0, 0, 0]], (0, 2))\n"
            f"walls = numpy.load(sys.argv[1]); before = {PEAK_BYTES}\n"
            f"mw.solve(walls, {start}, {goal}); print({PEAK_BYTES} - before)"
        )
        added = int(run_python(code, file).stdout)
    return 1e9 * path / walls.size, 1e9 * steps / walls.size, added / walls.size


def scaling(options: Namespace) -> None:
    sizes = [512 << power for power in range(6)]
    results = {
        name: [_per_cell(name, size, options.seed) for size in sizes] for name in ("open", *workloads.WITH_WALLS)
    }
    titles = ["Path, ns a cell", "Step map, ns a cell", "Path, added bytes a cell"]
    for index, title in enumerate(titles):
        rows = ([name, *(f"{point[index]:.2f}" for point in points)] for name, points in results.items())
        table(title, ["Map", *(f"{size}²" for size in sizes)], rows)
    if options.plot:
        from matplotlib.figure import Figure

        figure = Figure(figsize=(11, 3.4), layout="constrained")
        for index, (axes, title) in enumerate(zip(figure.subplots(1, 3), titles, strict=True)):
            for (name, points), marker in zip(results.items(), "os^vD", strict=True):
                axes.plot(list(map(str, sizes)), [point[index] for point in points], marker=marker, label=name)
            axes.set(title=title, xlabel="side, in cells", ylim=0)
            axes.spines[["top", "right"]].set_visible(False)
        figure.legend(*axes.get_legend_handles_labels(), loc="outside right upper", frameon=False)
        figure.savefig(options.plot, dpi=110)
