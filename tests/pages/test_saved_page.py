"""mazewalk view -o, in a real browser."""

import json
import shlex
import shutil

import numpy as np
import pytest
import random_worlds
from helpers import CASES, ROOT
from PIL import Image

import mazewalk as mw

EXAMPLES = ROOT / "examples"


@pytest.fixture
def view(visit, run, tmp_path):
    def open_page(*words):
        result = run("view", "-o", "page.html", *words)
        assert (result.exit_code, result.stdout) == (0, "Wrote page.html.\n"), result.stderr
        user = visit(tmp_path / "page.html")
        user.answer = lambda: answer(user, run)
        return user

    return open_page


def answer(user, run):
    """What the page's command gives, once the page has been held to what it claims."""
    result, words = user.text("#result"), shlex.split(user.page.text_content("#command"))[1:]
    record = json.loads(run(words[0], "--json", *words[1:]).stdout)
    assert record["found"] == result.startswith("The goal can be reached"), record
    path = user.path()
    if "same cost" not in user.text("#folder"):
        assert path == (record["path"] or [])
        assert not path or result[1:].replace(",", "") in run(*words).stdout.replace(",", "")
    elif path:
        cost = float(result.rstrip(".").partition("cost ")[2] or len(path) - 1)
        assert cost == pytest.approx(record["cost"], rel=1e-5)
    return record


@pytest.mark.parametrize(
    "words",
    [
        [CASES / "classic-1.ini", "--from-one", "--goal=3,3"],
        [CASES / "thin-walls.txt"],
        [CASES / "no-path.in"],
        [EXAMPLES / "valley.tif", "--costs"],
        [EXAMPLES / "photo.jpg", "--lattice"],
        [EXAMPLES / "office.yaml", "--start", "63,20", "--goal", "63,100", "--radius-m", "0.2"],
    ],
    ids=lambda words: words[0].name,
)
def test_it_shows_what_solve_gives(view, run, words):
    assert view(*words).answer() == json.loads(run("solve", *words, "--json").stdout)


def test_any_flat_world(view, run, tmp_path):
    worlds = (random_worlds.random_world(np.random.default_rng(seed), (5, 6, 8)) for seed in range(200))
    flat = [(maze, moves) for maze, moves in worlds if len(maze.shape) == 2 and (~maze.walls).sum() > 3]
    user = view(CASES / "classic-1.ini")
    for maze, moves in flat[:16]:
        start, *goals = np.random.default_rng(0).choice(np.argwhere(~maze.walls), 3, replace=False)
        mw.save(maze.replace(start=start, goal=goals), tmp_path / "world.npz")
        words = ["--moves", "8", "--cut-corners", moves.cut_corners] if isinstance(moves, mw.Moves) else []
        run("view", "world.npz", *words, "-o", "page.html")
        user.reload()
        user.answer()
        assert user.page.is_visible("[data-tool=build]") == (repr(maze.replace(costs=None)).count(" ") == 1)


def test_mending_a_picture(view, tmp_path):
    user = view(EXAMPLES / "puzzle.png")
    route = user.answer()
    user.click((212, 31))
    assert user.answer()["start"] == [212, 34]
    user.press("#undo")
    user.press("[data-tool=erase]")
    user.draw((46, 46), (410, 46))
    user.download("#get-needed", tmp_path)
    assert user.answer()["steps"] < route["steps"]
    solved = np.asarray(Image.open(user.download("#get-drawing", tmp_path)).convert("RGB"), int)
    assert (np.abs(solved - (230, 97, 1)).max(axis=2) < 30).mean() > 0.005


def test_many_goals(view, tmp_path):
    (tmp_path / "many.txt").write_text("S.........E\n" + "..........E\n" * 21)
    user = view("many.txt")
    user.click((3, 1))
    assert (user.answer()["steps"], "--goal" in user.text("#command")) == (9, False)
    user.drag((5, 10), (0, 2))
    assert user.answer()["steps"] == 4


@pytest.mark.parametrize("name", ["<img src=x onerror=alert(1)> $(x) '$body\".in", "-<!--<script>.in"])
def test_a_name_stays_text(view, tmp_path, name):
    shutil.copy(CASES / "classic-1.ini", tmp_path / name)
    user = view("--", name)
    assert (user.text("h1"), user.answer()["steps"]) == (name, 13)


def test_refusals(run, tmp_path):
    mw.save(mw.Maze(np.zeros((2, 2, 2)), grid="cube"), tmp_path / "cube.npz")
    for cause, words in {"flat mazes": ["cube.npz", "-o", "x.html"], ".html": ["cube.npz", "-o", "x.png"]}.items():
        result = run("view", *words)
        assert (result.exit_code, cause in result.stderr) == (2, True)
