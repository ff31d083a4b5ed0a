"""mazewalk view, in a real browser."""

import json
import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest
import random_worlds
from browsing import by_each_means
from helpers import CASES, ROOT
from maze_pictures import Style, make
from PIL import Image

import mazewalk as mw

EXAMPLES = ROOT / "examples"
PUZZLE, OFFICE = EXAMPLES / "puzzle.png", EXAMPLES / "office.yaml"


@pytest.fixture
def view(visit, run, tmp_path):
    def open_viewer(*words, by="mouse", **settings):
        result = run("view", *words, "-o", "page.html")
        assert (result.exit_code, result.stdout) == (0, "Wrote page.html.\n"), result.stderr
        user = visit(tmp_path / "page.html", by, **settings)
        user.answer = lambda: answer(user, run)
        return user

    return open_viewer


def answer(user, run):
    """What the page's command gives, once the page has been held against it."""
    words = shlex.split(user.page.text_content("#command"))[1:]
    record, result = json.loads(run(*words, "--json").stdout), user.text("#result")
    assert record["found"] == result.startswith("The goal can be reached"), record
    if not record["found"]:
        return record
    route = user.page.evaluate("viewer.route")
    if user.page.evaluate("given.world"):
        assert route["cost"] == pytest.approx(record["cost"], rel=1e-12)
    else:
        stride, first, cols = user.page.evaluate("[viewer.maze.stride, given.first, given.cols]")
        assert (np.column_stack(np.divmod(route["legs"][0][::stride], cols)) // stride + first).tolist() == record[
            "path"
        ]
        assert result.removeprefix("The goal can be reached in ").replace(",", "") in run(*words).stdout.replace(
            ",", ""
        )
    return record


@pytest.mark.parametrize(
    "words",
    [
        [CASES / "classic-1.ini", "--from-one", "--goal=3,3"],
        [CASES / "thin-walls.txt"],
        [CASES / "no-path.in"],
        [CASES / "pacman.lay", "--moves", "8", "--cut-corners", "always"],
        [EXAMPLES / "terrain.csv", "--costs"],
        [PUZZLE, "--start", "bottom"],
        [EXAMPLES / "photo.jpg"],
        [EXAMPLES / "photo.jpg", "--lattice"],
        [OFFICE, "--start", "63,20", "--goal", "63,100", "--radius-m", "0.2"],
    ],
    ids=lambda words: " ".join([words[0].name, *words[1:]]),
)
def test_it_shows_what_solve_gives(view, run, words):
    shown, expected = view(*words).answer(), json.loads(run("solve", *words, "--json").stdout)
    assert shown == expected


def test_any_flat_world(view, tmp_path):
    worlds = (random_worlds.random_world(np.random.default_rng(seed), (5, 6, 8)) for seed in range(200))
    flat = [(maze, moves) for maze, moves in worlds if len(maze.shape) == 2 and (~maze.walls).sum() > 3]
    for maze, moves in flat[:6]:
        start, goal = np.random.default_rng(0).choice(np.argwhere(~maze.walls), 2, replace=False)
        mw.save(maze := maze.replace(start=start, goal=goal), tmp_path / "world.npz")
        words = ["--moves", "8", "--cut-corners", moves.cut_corners] if isinstance(moves, mw.Moves) else []
        user = view("world.npz", *words)
        user.answer()
        user.press("[data-tool=build]")
        user.click(
            cell := next(it for it in np.argwhere(~maze.walls).tolist() if it not in (start.tolist(), goal.tolist()))
        )
        assert mw.load(user.download("#download", tmp_path)).walls.tolist() == maze.replace(block=cell).walls.tolist()
        user.answer()


@by_each_means
def test_picking_ends_on_a_picture(view, tmp_path, by):
    walls = mw.generate(9, 9, seed=1).walls
    Image.fromarray(~np.pad(walls.repeat(30, 0).repeat(30, 1), 20)).save(tmp_path / "doors.png")
    user = view("doors.png", by=by)
    assert user.text("#result") == "Place the start and the goal."
    assert "0 gaps" in user.text("#notes")
    user.click((125, 125))
    user.click((185, 185))
    record = user.answer()
    assert np.abs(np.subtract([record["start"], record["goal"]], [(125, 125), (185, 185)])).max() <= 6
    assert user.text("#position") == "pixel ({},{}): the goal".format(*record["goal"])
    before = user.view()["scale"]
    user.zoom_in((185, 185))
    assert user.view()["scale"] > 1.8 * before


def test_a_click_on_a_wall_goes_to_the_floor_and_a_drag_pans(view):
    user = view(PUZZLE)
    user.click((212, 31))
    assert user.answer()["start"] == [212, 34]
    user.press("#zoom-in")
    before, command = user.view(), user.text("#command")
    user.drag((240, 300), (200, 250))
    assert (user.view()["x"] < before["x"], user.text("#command")) == (True, command)


def test_the_overlay(view):
    user = view(PUZZLE)
    places = {"outside": (10, 300), "wall": (31, 300), "floor": (380, 130)}
    shown = {name: user.colour_at(cell) for name, cell in places.items()}
    user.page.uncheck("#overlay")
    assert [user.colour_at(cell) for cell in places.values()] == [(255, 255, 255), (0, 0, 0), shown["floor"]]
    assert shown["wall"][0] > 100 > shown["wall"][1]
    assert shown["outside"][1] < shown["outside"][2] < 250


@by_each_means
def test_the_brush_mends_a_picture(view, tmp_path, by):
    user = view(PUZZLE, by=by)
    route = user.answer()
    user.press("[data-tool=build]")
    user.draw((46, 22), (46, 72))
    assert user.text("#result").startswith("There is no path")
    user.press("#undo")
    user.press("[data-tool=erase]")
    user.draw((46, 46), (410, 46))
    mended = user.download("#download", tmp_path)
    assert shlex.split(user.text("#command"))[2] == mended.name == "puzzle-mended.png"
    assert user.answer()["steps"] < route["steps"]


def test_a_robots_map_speaks_metres(view, tmp_path):
    user, maze = view(OFFICE), mw.load(OFFICE)
    before = user.canvas.bounding_box()
    user.click((63, 20))
    user.click((63, 100))
    assert user.canvas.bounding_box() == before
    x, y = maze.frame.from_cells((63, 100))
    assert user.text("#position") == f"cell (63,100) at x={x:g} y={y:g} m: the goal"
    assert (user.answer()["steps"], "--goal-xy" in user.text("#command")) == (80, True)
    user.press("[data-tool=build]")
    user.draw((58, 60), (68, 60))
    assert mw.load(user.download("#download", tmp_path)).frame == maze.frame
    assert user.answer()["steps"] > 80


@pytest.mark.parametrize("metres", [0.075, 0.2])
def test_a_mended_wall_keeps_a_radius_in_metres(view, tmp_path, metres):
    user = view(OFFICE, "--radius-m", metres, "--start", "63,20", "--goal", "63,100")
    for tool, first, last in (("build", (30, 12), (40, 12)), ("erase", (0, 20), (0, 40)), ("erase", (1, 20), (1, 40))):
        user.press(f"[data-tool={tool}]")
        user.draw(first, last)
    mended = mw.load(user.download("#download", tmp_path))
    assert mended.walls[35, 12] and f"--radius-m {metres}" in user.text("#command")
    assert (
        user.page.evaluate("[...viewer.maze.walls].map(Boolean)")
        == mw.inflate(mended, radius_m=metres).walls.ravel().tolist()
    )


@pytest.mark.parametrize("radius", [1, 2.5, 3])
def test_a_mended_wall_keeps_the_radius(view, tmp_path, radius):
    walls = np.zeros((21, 25), bool)
    walls[2, 8:14] = True
    mw.save(walls, tmp_path / "yard.npy")
    user = view("yard.npy", "--radius", radius, "--start", "10,4", "--goal", "10,20")
    for tool, first, last in (("build", (4, 12), (12, 12)), ("erase", (2, 0), (2, 10))):
        user.press(f"[data-tool={tool}]")
        user.draw(first, last)
    walls[4:13, 12], walls[2, :11] = True, False
    assert np.array_equal(mw.load(user.download("#download", tmp_path)).walls, walls)
    assert user.page.evaluate("[...viewer.maze.walls].map(Boolean)") == mw.inflate(walls, radius).walls.ravel().tolist()
    assert user.answer()["steps"] == 16 + 2 * (3 + int(radius))
    user.press("[data-tool=build]")
    user.click((10, 5))
    assert user.text("#result") == "The start is now too close to a wall. Move it."


def test_other_bodies_cannot_be_mended(view):
    user = view(OFFICE, "--size", "2,3")
    assert "cannot be mended" in user.text("#notes")
    assert not user.page.is_visible("[data-tool=build]")


def test_many_goals(view, tmp_path):
    (tmp_path / "many.txt").write_text("S.........E\n" + "..........E\n" * 21)
    user = view("many.txt")
    assert (user.answer()["steps"], "--goal" in user.text("#command")) == (10, False)
    user.drag((5, 10), (0, 2))
    assert user.answer()["steps"] == 2


def test_a_start_that_is_the_goal_is_downloaded(view, tmp_path):
    user = view(CASES / "thin-walls.txt", "--start", "1,1", "--goal", "1,1")
    assert mw.solve(mw.load(user.download("#download", tmp_path))).steps == 0


def test_only_the_bad_end_is_left_out(view):
    user = view(CASES / "classic-1.ini", "--start", "0,1")
    assert (user.text("#result"), "is on a wall" in user.text("#notes")) == ("Place the start.", True)
    user.click((0, 2))
    assert (user.answer()["steps"], user.text("#notes")) == (9, "")


def test_a_large_photo(view, tmp_path):
    made = make(Style(rooms=20, pitch=124, thickness=12, ends="rings", tilt=3, shadow=0.3, noise=5, quality=90), seed=1)
    (tmp_path / "photo.jpg").write_bytes(made.file)
    user, size = view("photo.jpg"), Image.open(tmp_path / "photo.jpg").size
    assert (size[0] * size[1] > 12e6, (tmp_path / "page.html").stat().st_size < 4e6) == (True, True)
    assert user.answer()["found"]
    solved = Image.open(user.download("#picture", tmp_path))
    assert solved.width / solved.height == pytest.approx(size[0] / size[1], abs=0.01)
    assert (np.abs(np.asarray(solved.reduce(4), int) - (230, 97, 1)).max(axis=2) < 30).mean() > 0.005


def test_a_phone_in_the_dark(view):
    user = view(PUZZLE, by="touch", viewport={"width": 340, "height": 700}, color_scheme="dark")
    assert user.page.evaluate("document.documentElement.scrollWidth") == 340


@pytest.mark.parametrize("name", ["<img src=x onerror=alert(1)> $(x) '$body\".in", "-<!--<script>.in"])
def test_a_name_stays_text(visit, run, tmp_path, name):
    shutil.copy(CASES / "classic-1.ini", tmp_path / name)
    run("view", "-o", "page.html", "--", name)
    user = visit(tmp_path / "page.html")
    assert (user.text("h1"), answer(user, run)["steps"]) == (name, 13)


@pytest.mark.parametrize("has_browser", [False, True])
def test_without_an_output(run, monkeypatch, tmp_path, has_browser):
    opened = []
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("webbrowser.open", lambda url: opened.append(url) or has_browser)
    monkeypatch.setenv("DISPLAY", ":0")
    result = run("view", CASES / "classic-1.ini")
    verb, path = re.match(r"(\w+) (\S+\.html)", result.stdout).groups()
    assert (result.exit_code, verb, opened) == (0, "Opened" if has_browser else "Wrote", [Path(path).as_uri()])
    assert "classic-1.ini" in Path(path).read_text()


def test_refusals(run, tmp_path):
    mw.save(mw.Maze(np.zeros((2, 2, 2)), grid="cube"), tmp_path / "cube.npz")
    mw.save(np.zeros((4100, 4100), bool), tmp_path / "huge.npy")
    cases = {"has layers": ["cube.npz"], "too large": ["huge.npy", "--moves", "8"], ".html": [PUZZLE, "-o", "page.png"]}
    for cause, words in cases.items():
        result = run("view", *words)
        assert (result.exit_code, cause in result.stderr) == (2, True)
