"""Fuzzes a parser with atheris: every input must give a Maze or a MazeError, and quickly.

    python tools/fuzz.py art -max_total_time=60

The first word is a format, `auto` or `queries`. The others go to libFuzzer.
"""

import contextlib
import io
import sys
import tempfile
import warnings
from pathlib import Path

import atheris
import chardet  # noqa: F401 (imported first, so that these are not instrumented)
import numpy  # noqa: F401

with atheris.instrument_imports(include=["mazewalk"]):
    import mazewalk as mw
    from mazewalk._formats import loading, queries  # noqa: F401 (imported here, so that they are instrumented)
    from mazewalk._formats.pictures import decoding, exact  # noqa: F401
    from mazewalk._vision import lattice, reader  # noqa: F401

TESTS = Path(__file__).resolve().parent.parent / "tests"
OPTIONS = [
    {},
    {},
    {},
    {"costs": True},
    {"wall": 0},
    {"wall": "X"},
    {"start_mark": 2, "goal_mark": "E"},
    {"invert": True},
    {"lattice": True},
]
MORE_SEEDS = [
    f"image: {TESTS / 'saved/0.1-maze.png'}\nresolution: 0.1\norigin: [0, 0, 1]\nnegate: 0\nmode: scale\n"
    "occupied_thresh: 0.6\nfree_thresh: 0.2\n",
    "version 1\n0\ta.map\t5\t5\t0\t0\t1\t1\t1.41\n",
    "start_row,start_col,goal_row,goal_col\n0,0,1,1\n",
    "┌───┬───┐\n│ S │ G │\n└───┴───┘\n",
    "m = [['#', '.'], ['S', 'E']]  # a maze\n",
    "#,.,S\n,,E\n",
    "4 16\n" + "0 1 0 0 0 0 0 0 0 0 0 0 0 0 1 0\n" * 4,
    "#S#............E#\n" * 5,
    "\x09" * 256,
]


def try_input(data: bytes) -> None:
    """The first byte picks the options."""
    with contextlib.suppress(mw.MazeError):
        if target == "queries":
            list(queries.read_queries(io.BytesIO(data[1:])).batches)
        elif data:
            options = OPTIONS[data[0] % len(OPTIONS)]
            maze = mw.load(
                io.BytesIO(data[1:]), format=None if target == "auto" else target, max_cells=10**6, **options
            )
            mw.solve(maze)


target = sys.argv[1]
warnings.simplefilter("ignore", UserWarning)
with tempfile.TemporaryDirectory() as corpus:
    seeds = [path.read_bytes() for path in TESTS.glob("[cs]a*/*.*")] + [seed.encode() for seed in MORE_SEEDS]
    for number, seed in enumerate(seeds):
        Path(corpus, str(number)).write_bytes(b"\0" + seed)
    # Under atheris, though not without it, memory grows by about an array a run.
    atheris.Setup([sys.argv[0], corpus, "-timeout=10", "-rss_limit_mb=8192", *sys.argv[2:]], try_input)
    atheris.Fuzz()
