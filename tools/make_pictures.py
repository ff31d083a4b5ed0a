"""Makes the pictures in docs/ and the picture and map in examples/. Needs the `test` and `bench` extras."""

import contextlib
import doctest
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import get_args

import numpy as np
import pypdfium2
import rasterio
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from maze_pictures import Style, make
from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import sync_playwright

import mazewalk as mw
from mazewalk._support.types import Algorithm

ROOT = Path(__file__).resolve().parent.parent
PICTURES, EXAMPLES = ROOT / "docs/pictures", ROOT / "examples"


def example_puzzle() -> None:
    walls = mw.generate(29, 37, seed=11).walls.copy()
    walls[0, 1] = walls[-1, -2] = False
    ink = walls.repeat(np.resize([4, 24], 29), axis=0).repeat(np.resize([4, 24], 37), axis=1)
    page = Image.fromarray(np.pad(~ink, ((30, 50), (30, 30)), constant_values=True)).convert("L")
    ImageDraw.Draw(page).text((30, page.height - 36), "Find the way through", 0, font_size=16)
    page.save(EXAMPLES / "puzzle.png")


def example_office() -> None:
    """Two rooms with a narrow door and a wide one, at 5 cm a pixel."""
    grey = np.full((80, 120), 254, np.uint8)
    grey[:2] = grey[-2:] = grey[:, :2] = grey[:, -2:] = grey[:, 59:61] = grey[30:46, 80:100] = 0
    grey[60:66, 59:61] = grey[10:28, 59:61] = 254
    Image.fromarray(grey).save(EXAMPLES / "office.pgm")


def example_valley() -> None:
    """Made-up ground: hills, a lake with no data, and a road that costs nothing."""
    row, col = np.indices((90, 150))
    costs = (3 + 2 * np.sin(row / 9) * np.cos(col / 13)).round(1).astype(np.float32)
    costs[np.hypot(row - 42, (col - 78) / 1.5) < 15] = -9999
    costs[72, 25:50] = 0
    place = {"crs": "EPSG:32633", "transform": rasterio.Affine(30, 0, 500_000, 0, -30, 5_000_000)}
    profile = {"dtype": "float32", "nodata": -9999, "compress": "deflate"}
    with rasterio.open(EXAMPLES / "valley.tif", "w", "GTiff", 150, 90, 1, **place, **profile) as file:
        file.write(costs, 1)


def drawings() -> None:
    maze = mw.generate(13, 31, kind="braid", seed=14)
    mw.draw(maze, mw.solve(maze), steps=mw.step_map(maze)).save(PICTURES / "maze.png")
    classic = mw.load(EXAMPLES / "classic.in")
    mw.draw(classic, mw.solve(classic)).save(PICTURES / "search.gif")


def agents() -> None:
    ends = np.loadtxt(EXAMPLES / "robots.csv", int, skiprows=1, delimiter=",")
    depot = mw.load(EXAMPLES / "depot.txt")
    mw.draw(depot, mw.solve_together(depot, ends[:, :2], ends[:, 2:], improve=1)).save(PICTURES / "plan.gif")


def for_teachers() -> None:
    figure = Figure(figsize=(12, 2.7), layout="constrained")
    for axes, algorithm in zip(figure.subplots(1, 5), get_args(Algorithm), strict=True):
        steps = mw.step_map(mw.generate(41, 41, algorithm=algorithm, seed=4))
        axes.imshow(np.ma.masked_less(steps, 0), cmap="YlGnBu", vmax=1.5 * steps.max())
        axes.set(title=algorithm, xticks=[], yticks=[], facecolor="#1e2330")
    figure.savefig(PICTURES / "algorithms.png", dpi=100)
    mazes = [mw.Maze(walls, (1, 1), (19, 19)) for walls in mw.generate_many(6, 21, 21, seed=1)]
    with tempfile.TemporaryDirectory() as folder:
        mw.worksheet(mazes, per_page=6, title="Week 3").save(file := Path(folder, "mazes.pdf"))
        printed = [page.render(scale=1.5).to_pil().reduce(2) for page in pypdfium2.PdfDocument(file.read_bytes())]
    both = np.hstack([ImageOps.expand(page.convert("RGB"), 4, "#c8ccd4") for page in printed])
    Image.fromarray(both).quantize(dither=Image.Dither.NONE).save(PICTURES / "worksheet.png", optimize=True)


def from_examples() -> None:
    """These pages' own examples draw their pictures."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("examples").symlink_to(EXAMPLES)
        for page in ("worlds", "planning", "maps", "puzzles"):
            doctest.testfile(str(ROOT / f"docs/{page}.md"), module_relative=False, encoding="utf-8")
        runpy.run_path("examples/warehouse.py")
        for file in Path().glob("*.png"):
            Image.open(file).quantize(dither=Image.Dither.NONE).save(PICTURES / file.name, optimize=True)


def example_photo() -> None:
    style = Style(rooms=12, pitch=52, thickness=3, ends="rings", colours=("#f6f0e0", "#4858a8"), tilt=-5)
    made = make(style._replace(perspective=0.05, shadow=0.45, blur=0.9, noise=4, quality=70), seed=8)
    (EXAMPLES / "photo.jpg").write_bytes(made.file)


def pages() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        mw.explain(mw.load(EXAMPLES / "classic.in")).save(file := Path(folder, "lesson.html"))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 980, "height": 730})
        page.goto(file.as_uri())
        page.evaluate("ready.then((player) => player.jumpTo(7))")
        page.screenshot(path=PICTURES / "player.png", full_page=True)

        words = [sys.executable, "-m", "mazewalk", "view", "examples/photo.jpg"]
        server = subprocess.Popen(words, cwd=ROOT, stdout=subprocess.PIPE, text=True)
        page.set_viewport_size({"width": 1200, "height": 640})
        page.goto(server.stdout.readline().split()[-1])
        page.evaluate("ready.then((app) => app.viewer.board.zoomBy(1.45))")
        page.screenshot(path=PICTURES / "view.jpg", quality=82)
        server.terminate()


def method() -> None:
    walls = np.zeros((24, 32), bool)
    walls[8:19, 14] = walls[3:13, 21] = walls[18, 8:14] = True
    start, goal = (10, 6), (17, 27)
    steps, route = mw.step_map(walls, start), mw.solve(walls, start, goal)
    rows, cols = np.indices(walls.shape)
    to_go = abs(rows - goal[0]) + abs(cols - goal[1])
    levels = (steps + to_go - to_go[start]) // 2
    panels = [
        ("Breadth-first: a wave for each step", steps, route.steps),
        ("By detour: a flood for each level", levels, levels[goal]),
    ]
    figure = Figure(figsize=(10, 4.3), layout="constrained")
    for axes, (title, values, last) in zip(figure.subplots(1, 2), panels, strict=True):
        shown = np.ma.masked_where(walls | (values > last), values)
        axes.imshow(shown, cmap="YlGnBu", vmin=-0.15 * last, vmax=1.6 * last)
        axes.imshow(np.ma.masked_where(~walls, walls), cmap=ListedColormap(["#1e2330"]))
        for (row, col), value in np.ndenumerate(values):
            if not shown.mask[row, col]:
                axes.text(col, row, value, ha="center", va="center", fontsize=5.5)
        axes.plot(*route.cells.T[::-1], color="#e66101", linewidth=6, alpha=0.55)
        for (row, col), marker, colour in ((start, "o", "#008060"), (goal, "s", "#7a28a0")):
            axes.plot(col, row, marker, color=colour, markersize=10)
        axes.set(title=title, xticks=[], yticks=[], xlabel=f"{shown.count()} cells in {last + 1} rounds")
    for edge in range(8, 32, 8):
        axes.axvline(edge - 0.5, color="grey", linewidth=0.8)
        axes.axhline(min(edge, 16) - 0.5, color="grey", linewidth=0.8)
    figure.savefig(PICTURES / "method.png", dpi=110)


if __name__ == "__main__":
    examples = example_puzzle, example_office, example_photo, example_valley
    for maker in (*examples, drawings, agents, for_teachers, from_examples, pages, method):
        maker()
