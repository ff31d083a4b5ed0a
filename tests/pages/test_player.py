"""The player, in a real browser."""

import re
import shutil

import numpy as np
import pytest
from browsing import BOARD, by_each_means, small_controls
from helpers import CASES, cells
from playwright.sync_api import expect

import mazewalk as mw

CLASSIC, THIN = mw.load(CASES / "classic-1.ini"), mw.load(CASES / "thin-walls.txt")
FIELD = mw.Maze(np.zeros((15, 15)))
LEFT, RIGHT = "section:first-child", "section:last-child"


@pytest.fixture
def play(visit, tmp_path):
    def open_player(maze, by="mouse", method="bfs", **settings):
        mw.explain(maze, method=method).save(tmp_path / "page.html")
        user = visit(tmp_path / "page.html", by, **settings)
        user.maze = lambda: downloaded(user, tmp_path)
        return user

    return open_player


def downloaded(user, folder):
    """The page's maze, once its searches have been held against the library's."""
    file = user.download("#download", folder)
    maze = mw.load(file, costs=file.name == "maze-with-costs.in")
    if ends := re.findall(r"--(start|goal) (\d+),(\d+)", user.text("#downloaded")) * user.page.is_visible("#needs"):
        maze = maze.replace(**{end: [(int(r), int(c)) for it, r, c in ends if it == end] for end in ("start", "goal")})
    for method in ("bfs", "dfs", "dijkstra", "astar") if maze.frame.scale == 1 else ():
        order, path = user.page.evaluate("(it) => [shown.runOf(it).order, shown.runOf(it).walkBack]", method)
        order, path = ([divmod(cell, maze.shape[1]) for cell in it] for it in (order, path[::-1]))
        assert order == [event.cell for event in mw.trace(maze, method=method)]
        if maze.walls.size < 1000:
            told = str(mw.explain(maze, method=method)).partition("The path takes")[2]
            assert path == [tuple(map(int, cell)) for cell in re.findall(r"\((\d+),(\d+)\)", told)]
        if method == "bfs":
            route = mw.solve(maze.replace(costs=None))
            assert path == (cells(route) if route else [])
    return maze


def test_stepping_by_mouse_and_keyboard(play):
    page = play(CLASSIC).page
    queue, sentence = page.locator(f"{LEFT} .store li"), page.locator(f"{LEFT} .sentence")
    page.click("#forward")
    page.keyboard.press("ArrowRight")
    expect(queue).to_have_text(["(2,0)", "(1,1)"])
    expect(page.locator(f"{RIGHT} .store li")).to_have_text(["(1,1)", "(2,0)"])
    expect(sentence).to_contain_text("Take (1,0)")
    expect(sentence).to_have_attribute("aria-live", "polite")
    page.click("#back")
    expect(queue).to_have_text(["(1,0)"])
    page.locator("#scrub").fill("5")
    expect(queue).to_have_text(["(0,2)", "(2,2)"])
    page.keyboard.press("End")
    expect(sentence).to_contain_text("13 steps")


def test_playing_pausing_and_speed(play):
    page = play(CLASSIC).page
    page.click("#play")
    expect(page.locator("#play")).to_have_text("Pause")
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Play")
    page.locator("#speed").fill("6")
    page.keyboard.press("+")
    expect(page.locator("#pace")).to_have_text("128 / s")
    page.keyboard.press("Space")
    expect(page.locator("#turn")).to_have_text("31 / 31")


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_the_keys_work_after_a_click_on_the_speed_or_the_maze(play, by):
    user = play(CLASSIC, by)
    user.press("#speed")
    speed = user.page.input_value("#speed")
    user.page.keyboard.press("ArrowRight")
    assert user.text("#turn") == "1 / 31"
    user.page.keyboard.press("End")
    assert (user.text("#turn"), user.page.input_value("#speed")) == ("31 / 31", speed)
    user.click((4, 0))
    user.page.keyboard.press("ArrowLeft")
    assert user.text("#turn") == "30 / 31"


def test_a_slider_reached_by_tab_keeps_its_keys(play):
    user = play(CLASSIC, "keyboard")
    user.tab_to(user.page.locator("#speed"))
    user.page.keyboard.press("ArrowRight")
    assert (user.text("#turn"), user.text("#pace")) == ("0 / 31", "4 / s")


@by_each_means
def test_thin_walls(play, by):
    user = play(THIN, by)
    assert (user.text("#result"), user.maze()) == (f"Shortest path: {mw.solve(THIN).steps // 2} steps", THIN)
    assert user.text(f"{LEFT} .outcome").startswith("20 steps · took 2")
    assert user.text(f"{LEFT} .outcome").endswith(" rooms")
    assert user.page.locator(f"{LEFT} .ruler.rows span").all_inner_texts() == list("01234")
    user.click((1, 2))
    user.click((3, 2))
    edited = THIN.replace(unblock=(1, 2), block=(3, 2))
    assert (user.maze(), user.text("#result")) == (edited, f"Shortest path: {mw.solve(edited).steps // 2} steps")


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_a_stroke_along_thin_walls_adds_no_stubs(play, by):
    user = play(THIN, by)
    user.draw((2, 1), (2, 9))
    assert user.maze().walls.tolist() == THIN.replace(block=[(2, col) for col in range(1, 10)]).walls.tolist()


def test_the_keyboard_reaches_the_maze(play):
    user = play(CLASSIC, "keyboard")
    for cell, key in (((3, 2), "w"), ((0, 4), "s"), ((5, 2), "g"), ((3, 4), " ")):
        user.go_to(cell)
        user.page.keyboard.press(key)
    assert user.page.text_content("#announcement") == "cell (3,4): wall"
    assert user.text("#turn").startswith("0 /")
    assert user.maze() == CLASSIC.replace(unblock=(3, 2), block=(3, 4), start=(0, 4), goal=(5, 2))


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_dragging_the_ends(play, by):
    user = play(CLASSIC, by)
    user.drag((0, 0), (0, 4))
    user.drag((5, 4), (5, 2))
    assert user.maze() == CLASSIC.replace(start=(0, 4), goal=(5, 2))


@pytest.mark.parametrize("zoomed", ["page", "maze"])
def test_a_swipe_pans(play, zoomed):
    user = play(FIELD, "touch")
    _, y = user.spot((7, 7))
    if zoomed == "page":
        user.session.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 1.5})
    else:
        user.zoom_in((7, 7))
    left = lambda: user.view()["x"] - user.page.evaluate("visualViewport.offsetLeft")  # noqa: E731
    before = left()
    user.page.evaluate("addEventListener('pointerdown', (event) => { window.touched = event.target.tagName; })")
    user.fingers(*([(x, y)] for x in range(200, 110, -15)))
    assert (user.page.evaluate("touched"), left() < before - 30) == ("CANVAS", True)
    assert user.page.get_attribute("#undo", "aria-disabled") == "true"


@by_each_means
def test_the_result_is_always_in_view(play, by):
    assert play(mw.load(CASES / "no-path.in"), by).text("#result") == "No path"
    user = play(CLASSIC, by)
    assert (user.text("#result"), user.text(".outcome")) == ("Shortest path: 13 steps", "13 steps · took 18 cells")
    user.click((3, 4))
    assert (user.text("#result"), user.text(".outcome")) == ("No path", "No path · took 11 cells")
    user.page.locator("footer").scroll_into_view_if_needed()
    expect(user.page.locator("#result")).to_be_in_viewport()


@pytest.mark.filterwarnings("ignore:The grid has a frame of 0s")
@by_each_means
def test_a_quick_stroke_is_solid(play, by):
    user = play(FIELD, by)
    user.draw((0, 9), (14, 2))
    maze = user.maze()
    assert maze.walls.sum() == 14 + 7 + 1
    assert mw.solve(maze, moves=mw.Moves(cut_corners="always")) is None
    user.press("#undo")
    assert user.maze() == FIELD


@by_each_means
def test_a_large_maze_can_be_edited_and_zoomed(play, by):
    maze = mw.generate(201, 201, seed=1)
    user = play(maze, by)
    user.click((1, 4))
    assert user.maze() == maze.replace(**{"unblock" if maze.walls[1, 4] else "block": (1, 4)})
    before = user.view()["scale"]
    user.zoom_in((40, 60) if by != "keyboard" else (1, 4))
    assert user.view()["scale"] > 1.8 * before
    user.press("#fit")
    assert user.view()["scale"] == before


@by_each_means
def test_undo_redo_and_reset(play, by):
    user, changed = play(CLASSIC, by), [(0, 1), (2, 1), (3, 0)]
    for cell in changed:
        user.click(cell)
    for button, count in (("#undo", 2), ("#undo", 1), ("#redo", 2), ("#reset", 0), ("#undo", 2)):
        user.press(button)
        assert user.maze() == CLASSIC.replace(unblock=changed[:count])
    user.page.keyboard.press("Control+z")
    assert user.maze() == CLASSIC.replace(unblock=changed[:1])


@by_each_means
def test_a_warning_before_edits_are_lost(play, by):
    user, warnings = play(CLASSIC, by), []
    user.page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    for acts, expected in (((), []), (("edit", "save"), []), (("edit",), ["beforeunload"])):
        user.press("#forward")
        for act in acts:
            user.click((0, 1)) if act == "edit" else user.maze()
        user.reload()
        assert warnings == expected


@by_each_means
def test_an_edit_keeps_the_turn(play, by):
    user = play(CLASSIC, by)
    user.page.locator("#scrub").fill("8")
    user.click((1, 1))
    assert user.text("#turn") == "3 / 3"
    user.click((1, 1))
    assert user.text("#turn") == "8 / 31"


@pytest.mark.parametrize(("text", "verdict"), [("S.#\n#.#\n..E", ". There is only one path."), ("S.\n.E", "by luck.")])
def test_depth_first_on_a_maze_without_loops(play, text, verdict):
    user = play(mw.parse(text))
    user.page.keyboard.press("End")
    assert user.text(f"{RIGHT} .sentence").endswith(verdict)


@by_each_means
def test_painting_costs_and_choosing_methods(play, by):
    user = play(FIELD, by)
    user.page.fill("#cost", "7")
    user.draw((0, 7), (14, 7))
    for panel, method in ((LEFT, "dijkstra"), (RIGHT, "astar")):
        user.page.select_option(f"{panel} select", method)
    maze = user.maze()
    assert (maze.costs == np.where(np.arange(15) == 7, 7, 1)).all()
    assert user.text("#result") == f"Cheapest path: cost {mw.solve(maze).cost:g}"
    for panel, method in ((LEFT, "dijkstra"), (RIGHT, "astar")):
        taken = len(list(mw.trace(maze, method=method)))
        assert user.text(f"{panel} .outcome") == f"28 steps, cost 34 · took {taken} cells"


def test_the_cost_brush_leaves_walls_and_a_cost_is_shown_whole(play):
    user = play(CLASSIC, method="dijkstra")
    user.page.fill("#cost", "35.5")
    user.draw((0, 1), (2, 1))
    maze = user.maze()
    assert (maze.walls.tolist(), maze.costs[1, 1]) == (CLASSIC.walls.tolist(), 35.5)
    user.page.evaluate("() => { window.texts = []; shown.panels[0].board.sheet.text = (it) => texts.push(it); }")
    user.page.evaluate("shown.jumpTo(Infinity)")
    user.settle()
    assert {"35.5", "36.5"} <= set(user.page.evaluate("texts"))


def test_the_cursor_stays_in_sight(play):
    user = play(mw.Maze(np.zeros((60, 60))), "keyboard", viewport={"width": 700, "height": 400})

    def is_in_sight():
        user.settle()
        left, top = user.page.evaluate(f"{BOARD}.placeOf({BOARD}.cursor)")
        box = user.canvas.bounding_box()
        return user.page.evaluate(
            "(at) => document.elementFromPoint(...at)?.tagName", [box["x"] + left, box["y"] + top]
        )

    for cell in ((59, 0), (0, 0)):
        user.go_to(cell)
        assert is_in_sight() == "CANVAS"
    for _ in range(2):
        user.press("#zoom-in")
    user.tab_to(user.canvas)
    assert is_in_sight() == "CANVAS"


def test_the_wheel_scrolls_the_page(play):
    user = play(FIELD, viewport={"width": 700, "height": 600})
    before, (x, y) = user.view(), user.spot((2, 7))
    user.page.mouse.move(x, y)
    user.page.mouse.wheel(0, 100)
    user.page.wait_for_function("() => scrollY > 50")
    user.page.mouse.wheel(0, -30)
    user.settle()
    assert user.view() == before


RANDOM = np.random.default_rng(0)
SEVERAL = mw.parse("S...E\n.....\nE.#..\n....S")


@pytest.mark.parametrize(
    "maze",
    [
        mw.generate(120, 120, kind="braid", seed=1),
        SEVERAL,
        SEVERAL.replace(costs=RANDOM.choice([1, 2, 0.3], SEVERAL.shape)),
        mw.generate(25, 30, kind="scatter", seed=2).replace(costs=RANDOM.uniform(1, 4, (25, 30))),
        mw.Maze([[0], [0]], costs=[[12], [34]]),
    ],
    ids=repr,
)
def test_the_page_holds_the_whole_maze(play, maze):
    expected = maze if len(maze.starts) > 1 or maze.starts != ((0, 0),) else maze.replace(start=None, goal=None)
    assert play(maze).maze() == expected


def test_what_is_drawn_lies_under_its_labels(play):
    user = play(CLASSIC.replace(costs=np.where(np.arange(5) == 0, 9, np.ones((6, 5)))))
    user.settle()
    row, col = (
        user.page.locator(f"{LEFT} .ruler.{axis} span").nth(at).bounding_box()
        for axis, at in (("rows", 4), ("cols", 1))
    )
    assert user.spot((4, 1)) == pytest.approx((col["x"] + col["width"] / 2, row["y"] + row["height"] / 2), abs=1)
    wall, floor, dear = (user.colour_at(cell) for cell in ((4, 1), (5, 2), (4, 0)))
    assert (wall, floor) == ((30, 35, 48), (241, 243, 247))
    assert dear[0] > dear[2] + 50


def test_the_keys_work_in_a_notebook(visit, tmp_path):
    (tmp_path / "book.html").write_text(
        "<script>ready = Promise.resolve()</script>" + mw.explain(CLASSIC)._repr_html_()
    )
    page = visit(tmp_path / "book.html").page
    frame = page.frame_locator("iframe")
    expect(frame.locator("#turn")).to_have_text("0 / 31")
    frame.locator("canvas").first.click(position={"x": 2, "y": 2})
    page.keyboard.press("ArrowRight")
    expect(frame.locator("#turn")).to_have_text("1 / 31")


def test_a_file_with_costs_names_its_flag(play, run, tmp_path):
    file = play(CLASSIC.replace(costs=np.full((6, 5), 1) + np.eye(6, 5))).download("#download", tmp_path)
    assert run("solve", file.name).stderr.splitlines()[1].endswith("--costs")


def test_a_phone_in_the_dark(play):
    page = play(CLASSIC, "touch", viewport={"width": 340, "height": 800}, color_scheme="dark").page
    assert (page.evaluate("document.documentElement.scrollWidth"), small_controls(page)) == (340, [])
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 21, 28)")


def test_a_name_stays_text(play, tmp_path):
    shutil.copy(CASES / "plain.in", tmp_path / "<b>&$script.in")
    assert play(mw.load(tmp_path / "<b>&$script.in")).text("h1") == "<b>&$script.in"
