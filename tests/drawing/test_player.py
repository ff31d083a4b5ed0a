"""The player, in a real browser."""

import os
import shutil

import pytest
from helpers import CASES, cells
from playwright.sync_api import expect, sync_playwright

import mazewalk as mw

CLASSIC = mw.load(CASES / "classic-1.ini")


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None and not os.environ.get("MAZEWALK_REQUIRE_BROWSER"):
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def play(browser, tmp_path):
    trouble, pages = [], []

    def open_page(maze, **settings):
        mw.explain(maze).save(tmp_path / "page.html")
        pages.append(page := browser.new_page(**settings))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("request", lambda request: request.url.endswith("/page.html") or trouble.append(request.url))
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


def spot(page, maze, cell):
    box = page.locator("#bfs canvas").bounding_box()
    size = box["width"] / maze.shape[1]
    return box["x"] + (cell[1] + 0.5) * size, box["y"] + (cell[0] + 0.5) * size


def drag(page, maze, source, target):
    page.mouse.move(*spot(page, maze, source))
    page.mouse.down()
    page.mouse.move(*spot(page, maze, target), steps=3)
    page.mouse.up()


def downloaded(page):
    """The page's maze, once its searches have been checked against the library's."""
    with page.expect_download() as download:
        page.click("#download")
    maze = mw.load(download.value.path())
    runs = page.evaluate("Object.fromEntries(boards.map(({ run }) => [run.method, [run.order, run.path]]))")
    for method, (order, _) in runs.items():
        assert [divmod(cell, maze.shape[1]) for cell in order] == [
            event.cell for event in mw.trace(maze, method=method)
        ]
    route = mw.solve(maze)
    assert [divmod(cell, maze.shape[1]) for cell in runs["bfs"][1][::-1]] == (cells(route) if route else [])
    return maze


def test_stepping_by_mouse_and_keyboard(play):
    page = play(CLASSIC)
    queue, sentence = page.locator("#bfs .store li"), page.locator("#bfs .sentence")
    page.click("#forward")
    page.keyboard.press("ArrowRight")
    expect(queue).to_have_text(["(2,0)", "(1,1)"])
    expect(page.locator("#dfs .store li")).to_have_text(["(1,1)", "(2,0)"])
    expect(sentence).to_contain_text("Take (1,0)")
    page.click("#back")
    expect(queue).to_have_text(["(1,0)"])
    page.locator("#scrub").fill("5")
    expect(queue).to_have_text(["(0,2)", "(2,2)"])
    page.keyboard.press("End")
    expect(sentence).to_contain_text("13 steps")


def test_playing_pausing_and_speed(play):
    page = play(CLASSIC)
    page.click("#play")
    expect(page.locator("#play")).to_have_text("Pause")
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Play")
    page.locator("#speed").fill("6")
    page.keyboard.press("+")
    expect(page.locator("#pace")).to_have_text("128 / s")
    page.keyboard.press("Space")
    expect(page.locator("#turn")).to_have_text("31 / 31")


def test_editing_and_downloading(play):
    page = play(CLASSIC)
    assert downloaded(page) == CLASSIC
    page.mouse.click(*spot(page, CLASSIC, (3, 4)))
    assert mw.solve(downloaded(page)) is None
    page.mouse.click(*spot(page, CLASSIC, (3, 2)))
    drag(page, CLASSIC, (0, 0), (0, 4))
    drag(page, CLASSIC, (5, 4), (5, 2))
    assert downloaded(page) == CLASSIC.replace(block=(3, 4), unblock=(3, 2), start=(0, 4), goal=(5, 2))
    page.click("#reset")
    assert downloaded(page) == CLASSIC


@pytest.mark.parametrize(
    "maze", [mw.generate(200, 200, kind="braid", seed=1), mw.parse("S...E\n.....\nE.#..\n....S")], ids=repr
)
def test_large_mazes_and_several_ends(play, maze):
    assert downloaded(play(maze)) == maze


def test_a_phone_in_the_dark(play):
    page = play(CLASSIC, viewport={"width": 340, "height": 800}, color_scheme="dark", has_touch=True)
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 21, 28)")
    page.touchscreen.tap(*spot(page, CLASSIC, (0, 1)))
    assert downloaded(page) == CLASSIC.replace(unblock=(0, 1))


def test_a_name_stays_text(play, tmp_path):
    shutil.copy(CASES / "plain.in", tmp_path / "<b>&$script.in")
    expect(play(mw.load(tmp_path / "<b>&$script.in")).locator("h1")).to_have_text("<b>&$script.in")
