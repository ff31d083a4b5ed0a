"""Fuzzes a parser with atheris: every input must give a Maze or a MazeError, and quickly.

    python tools/fuzz.py art -max_total_time=60

The first word is a format, `auto`, `queries` or `answers`. The others go to libFuzzer.
"""

import contextlib
import io
import sys
import tempfile
import warnings
from pathlib import Path

import atheris
import chardet  # noqa: F401 (imported first, so that these are not instrumented)
import numpy
import tifffile

with atheris.instrument_imports(include=["mazewalk"]):
    import mazewalk as mw
    from mazewalk._coursework import marking, printed
    from mazewalk._formats import loading, queries  # noqa: F401 (imported here, so that they are instrumented)
    from mazewalk._formats.pictures import decoding, exact  # noqa: F401
    from mazewalk._model.maze import parts_of
    from mazewalk._search.check import Judge
    from mazewalk._vision import lattice, reader  # noqa: F401

TESTS = Path(__file__).resolve().parent.parent / "tests"
CLASSIC = mw.load(TESTS / "cases/classic-1.ini")
OPTIONS = [
    {},
    {},
    {},
    {"costs": True},
    {"wall": 0},
    {"wall": "X"},
    {"start_mark": 2, "goal_mark": "E"},
    {"invert": True},
    {"keys": True},
    {"heights": True},
    {"lattice": True},
    {"index": 1},
    {"grid": "cube"},
    {"grid": "floors", "costs": True},
    {"grid": "hex-odd-r"},
]
MORE_SEEDS = [
    f"image: {TESTS / 'saved/0.1-maze.png'}\nresolution: 0.1\norigin: [0, 0, 1]\nnegate: 0\nmode: scale\n"
    "occupied_thresh: 0.6\nfree_thresh: 0.2\n",
    "version 1\n0\ta.map\t5\t5\t0\t0\t1\t1\t1.41\n",
    "version 1\na.3dmap\n0 0 0 1 1 1 1.73 1\n",
    "[[[0, 1], [0, 0]], [[1, 1], [1, 0]]]",
    "S . #\n . . E\n",
    "ncols 2\nnrows 1\nNODATA_value -9999\n1 -9999\n",
    "start_row,start_col,goal_row,goal_col\n0,0,1,1\n",
    "┌───┬───┐\n│ S │ G │\n└───┴───┘\n",
    "m = [['#', '.'], ['S', 'E']]  # a maze\n",
    "#,.,S\n,,E\n",
    "4 16\n" + "0 1 0 0 0 0 0 0 0 0 0 0 0 0 1 0\n" * 4,
    "#S#............E#\n" * 5,
    "\x09" * 256,
    "0 0 4 5 6\n1 2 3 0 7\n2 0 4 0 8\n0 0 0 10 9\n0 0 12 11 0\n0 0 13 12 13\nPath: {0 0} {1 0} {1 1}\n13 steps\nDRRU",
]


def try_input(data: bytes) -> None:
    """The first byte picks the options."""
    with contextlib.suppress(mw.MazeError):
        if target == "queries":
            list(queries.read_queries(io.BytesIO(data[1:]), 2 + len(data) % 2).batches)
        elif target == "answers":
            judge = Judge(CLASSIC, None, None, 4, parts_of(CLASSIC).frame)
            list(marking.marks_for(printed.read_printed(data.decode("utf-8", "replace"), CLASSIC.shape), judge))
        elif data:
            options = OPTIONS[data[0] % len(OPTIONS)]
            mazes = mw.load_all(
                io.BytesIO(data[1:]), format=None if target == "auto" else target, max_cells=10**6, **options
            )
            mw.solve(mazes[0])


MAPS = [TESTS.parent / "examples" / name for name in ("valley.tif", "dungeon.tmx", "vault.txt", "hill.txt")]
target = sys.argv[1]
warnings.simplefilter("ignore", UserWarning)
with tempfile.TemporaryDirectory() as corpus:
    seeds = [path.read_bytes() for path in TESTS.glob("[cs]a*/**/*.*")] + [seed.encode() for seed in MORE_SEEDS]
    numpy.savez(arrays := io.BytesIO(), maze=CLASSIC.walls, start=(0, 0))
    tifffile.imwrite(raster := io.BytesIO(), CLASSIC.walls + 0.5)
    for number, seed in enumerate([*seeds, arrays.getvalue(), raster.getvalue(), *(it.read_bytes() for it in MAPS)]):
        Path(corpus, str(number)).write_bytes(b"\0" + seed)
    # Under atheris, though not without it, memory grows by about an array a run.
    atheris.Setup([sys.argv[0], corpus, "-timeout=10", "-rss_limit_mb=8192", *sys.argv[2:]], try_input)
    atheris.Fuzz()
