"""A phone's photo of a maze, beside the time that Pillow needs to decode it; and clicks on one in the viewer."""

import io
import json
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

import numpy as np
from PIL import Image

import mazewalk as mw
from tools.maze_pictures import Style, make

from .measuring import check, ms, race, run_command, table, times

_PHOTO = Style(rooms=16, tilt=4, perspective=0.03, shadow=0.4, blur=2, noise=5, quality=90, caption=True)
# From the click until its answer has been drawn.
_CLICK = """async ([tool, row, col]) => {
    const { viewer } = await ready, began = performance.now();
    viewer.tools.choose(tool);
    viewer.tools.click([col + 0.5, row + 0.5]);
    while (viewer.isSolving || viewer.board.isToBeDrawn) await new Promise((done) => setTimeout(done));
    const ends = ["start", "goal"].map((name) => viewer.maze.numbers(viewer.maze.ends[name][0]));
    return [(performance.now() - began) / 1000, viewer.answer.path.length - 1, ends];
}"""


def photos(options: Namespace) -> None:
    def row(ends: str, pitch: int, folder: Path) -> list[str]:
        made = make(_PHOTO._replace(ends=ends, pitch=pitch, thickness=pitch / 12), options.seed)
        (decoding, _), (ours, route) = race(
            lambda: Image.open(io.BytesIO(made.file)).load(), lambda: mw.solve(mw.load(io.BytesIO(made.file))), rounds=5
        )
        check(abs(route.steps - made.steps) < made.steps / 10, "the photo's steps")
        check(min(math.dist(route.cells[0], end) for end in (made.start, made.goal)) < pitch, "the photo's start")
        (file := folder / "photo.jpg").write_bytes(made.file)
        printed, peak = run_command("solve", file, "--json")
        pixels = math.prod(json.loads(printed)["shape"])
        return [f"{pixels / 1e6:.0f}", ends, ms(decoding), ms(ours), times(ours / decoding), f"{peak / 1e6:.0f}"]

    with tempfile.TemporaryDirectory() as folder:
        rows = (row(*each, Path(folder)) for each in (("arrows", 148), ("rings", 148), ("dots", 296)))
        table(
            "Photos, ms", ["Megapixels", "Ends", "Decoding", "load and solve", "Ratio", "The command's peak, MB"], rows
        )


def clicks(options: Namespace) -> None:
    from playwright.sync_api import sync_playwright

    def row(name: str, address: str) -> list[str]:
        (page := browser.new_page(viewport={"width": 1280, "height": 800})).goto(address)
        seconds = []
        for at, cell in enumerate(np.random.default_rng(options.seed).choice(floor, 30).tolist()):
            page.wait_for_timeout(300)
            took, steps, ends = page.evaluate(_CLICK, [("start", "goal")[at % 2], *cell])
            check(steps == mw.solve(maze, *ends).steps, "a click's steps")
            seconds.append(took)
        page.close()
        return [name, ms(float(np.median(seconds))), ms(max(seconds))]

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        made = make(_PHOTO._replace(ends="rings", pitch=148, thickness=12), options.seed)
        (file := Path(folder, "photo.jpg")).write_bytes(made.file)
        floor = np.argwhere(mw.step_map(maze := mw.load(file)) > 0)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        run_command("view", file, "-o", saved := file.with_suffix(".html"))
        no_screen = os.environ | dict.fromkeys(("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"), "")
        with subprocess.Popen(
            [sys.executable, "-m", "mazewalk", "view", file], stdout=subprocess.PIPE, env=no_screen
        ) as server:
            pages = {"served": re.findall(r"http\S+", server.stdout.readline().decode())[0], "saved": saved.as_uri()}
            title = f"30 clicks on a photo of {maze.walls.size / 1e6:.0f} megapixels, ms"
            table(title, ["Page", "Median", "Longest"], (row(*page) for page in pages.items()))
