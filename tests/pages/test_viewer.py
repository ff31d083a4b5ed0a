"""mazewalk view, in a real browser, against the real server."""

import io
import json
import shlex
import shutil

import numpy as np
import pytest
from browsing import by_each_means, small_controls
from helpers import CASES, ROOT, serving
from maze_pictures import Style, make
from PIL import Image

import mazewalk as mw

EXAMPLES = ROOT / "examples"
PUZZLE = EXAMPLES / "puzzle.png"
HAND_OVER = """([kind, name, content]) => {
    const data = new DataTransfer();
    if (name) data.items.add(new File([new Uint8Array(content)], name));
    else data.setData("text/plain", content);
    const Kind = kind === "drop" ? DragEvent : ClipboardEvent;
    dispatchEvent(new Kind(kind, { dataTransfer: data, clipboardData: data }));
}"""


@pytest.fixture(scope="module")
def address(browser):
    with serving() as (_, address):
        (keeper := browser.new_page()).goto(address)
        yield address
        keeper.close()


@pytest.fixture
def view(visit, address, run, tmp_path):
    def open_viewer(*files, flags="", by="mouse", **settings):
        user = visit(address, by, **settings)
        user.answer = lambda: answer(user, run)
        for file in files:
            if file.parent != tmp_path:
                shutil.copy(file, tmp_path)
        if flags:
            user.page.evaluate("(flags) => shown.read(flags)", flags)
        user.page.set_input_files("#files", files)
        user.wait()
        return user

    return open_viewer


def answer(user, run):
    """What the page's command gives, once the page has been held against it."""
    result, words = user.text("#result"), shlex.split(user.page.text_content("#command"))[1:]
    record = json.loads(run(*words, "--json").stdout)
    path = user.path()
    assert (path, result.startswith("The goal can be reached")) == (record["path"] or [], record["found"])
    return record


def test_the_named_file_and_the_end_of_the_command(visit, run):
    with serving(CASES / "classic-1.ini", "--from-one", "--goal", "3,3") as (_, address):
        user = visit(address)
        assert answer(user, run)["goal"] == [3, 3]
    assert "has stopped" in user.page.wait_for_selector("#stopped").inner_text()
    user.click((1, 1))
    assert user.text("#result") == "There is no answer."


def test_dropping_and_pasting(view, tmp_path):
    user = view()
    assert user.page.is_visible("#welcome")
    user.page.evaluate(HAND_OVER, ["paste", "", "S.#\n..E\n"])
    assert user.download("#get-needed", tmp_path).read_text() == "S.#\n..E\n"
    assert (user.answer()["steps"], user.page.is_visible("#get-needed")) == (3, False)
    shutil.copy(PUZZLE, tmp_path / (name := "<img src=x onerror=alert(1)> $(x) '\".png"))
    user.page.evaluate(HAND_OVER, ["drop", name, list(PUZZLE.read_bytes())])
    assert (user.text("h1"), user.answer()["unit"]) == (name, "pixel")
    user.page.evaluate("shown.open([{ size: 201e6 }])")
    assert "up to 200 MB" in user.text("#notes")
    user.click((212, 31))
    assert (user.answer()["start"], user.text("#notes")) == ([212, 34], "")


@by_each_means
def test_picking_ends_on_a_picture(view, tmp_path, by):
    walls = mw.generate(9, 9, seed=1).walls
    Image.fromarray(~np.pad(walls.repeat(30, 0).repeat(30, 1), 20)).save(tmp_path / "doors.png")
    user = view(tmp_path / "doors.png", by=by)
    assert (user.text("#result"), "0 gaps" in user.text("#notes")) == ("Place the start and the goal.", True)
    user.click((125, 125))
    user.click((185, 185))
    record = user.answer()
    assert np.abs(np.subtract([record["start"], record["goal"]], [(125, 125), (185, 185)])).max() <= 6
    assert (user.text("#position"), user.text("#notes")) == ("pixel ({},{}): the goal".format(*record["goal"]), "")
    before = user.view()["scale"]
    user.zoom_in((185, 185))
    assert user.view()["scale"] > 1.8 * before


def test_a_start_that_is_right_and_a_swap(view):
    user = view(CASES / "classic-1.ini")
    user.click((0, 0))
    user.click((0, 1))
    assert user.text("#hint") == "The goal must be on the floor."
    user.click((0, 4))
    assert user.text("#hint").startswith("Click to place the goal")
    user.press("#swap")
    assert (user.answer()["start"], user.answer()["goal"]) == ([0, 4], [0, 0])
    user.press("#reset")
    assert user.text("#command").split() == ["mazewalk", "solve", "classic-1.ini"]


def test_a_refused_file_and_its_cure(view):
    user = view(EXAMPLES / "vault.txt")
    assert (user.text("#seen .named"), "line 2" in user.text("#notes")) == ("#b..A...S..a#", True)
    user.press(".cure:text-is('--wall')")
    user.page.keyboard.press("Enter")
    assert "--wall needs a value" in user.text("#notes")
    user.press(".cure:text-is('--keys')")
    assert (user.answer()["keys"], user.text("#notes")) == (["a", "b", "c"], "")


@by_each_means
def test_cropping_and_the_lattice(view, by):
    user = view(PUZZLE, by=by)
    user.press("#crop")
    user.drag((10, 10), (200, 250)) if by != "keyboard" else user.draw((100, 100), (130, 140))
    user.wait()
    crop = np.array(user.page.input_value("#flags").removeprefix("--crop ").split(","), int)
    assert np.abs(crop - ((10, 10, 200, 250) if by != "keyboard" else (100, 100, 130, 140))).max() <= 6
    user.press("#uncrop")
    user.wait()
    user.page.check("#lattice")
    assert user.answer()["unit"] == "room"


def test_choosing_among_a_sheets_mazes(view, tmp_path):
    sheet = Image.new("RGB", (760, 380), "white")
    for at in range(2):
        sheet.paste(Image.open(io.BytesIO(make(Style(), at).file)), (380 * at, 0))
    sheet.save(tmp_path / "sheet.png")
    user = view(tmp_path / "sheet.png")
    user.click((180, 560))
    assert user.answer()["index"] == 1
    user.page.select_option("#mazes", index=0)
    assert user.answer()["index"] == 0


def test_the_overlay(view):
    user = view(PUZZLE)
    places = {"outside": (10, 300), "wall": (31, 300), "floor": (380, 130)}
    shown = {name: user.colour_at(cell) for name, cell in places.items()}
    user.page.uncheck("#overlay")
    assert [user.colour_at(cell) for cell in places.values()] == [(255, 255, 255), (0, 0, 0), shown["floor"]]
    assert shown["wall"][0] > 100 > shown["wall"][1]
    assert shown["outside"][1] < shown["outside"][2] < 250


def test_light_walls_are_mended_in_their_own_colours(view, tmp_path):
    Image.eval(Image.open(PUZZLE).convert("L"), lambda grey: 255 - grey).save(tmp_path / "dark.png")
    user = view(tmp_path / "dark.png")
    user.page.check("#light-walls")
    user.wait()
    row = mw.load(PUZZLE).walls[230, 200:]
    wall, floor = [230, 201 + int(row.argmax())], [230, 201 + int(row.argmin())]
    for tool, cell, colour in (("build", floor, (255, 255, 255)), ("erase", wall, (0, 0, 0))):
        user.press(f"[data-tool={tool}]")
        user.click(cell)
        user.settle()
        pixel = user.page.evaluate("(it) => shown.viewer.scene.colouring(false)(shown.viewer.maze.cellAt(...it))", cell)
        assert tuple(pixel.to_bytes(4, "little")[:3]) == colour


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_each_mend_has_its_own_file(view, tmp_path, by):
    user = view(PUZZLE, by=by)
    route = user.answer()
    user.press("[data-tool=build]")
    user.draw((46, 22), (46, 72))
    first = user.download("#get-needed", tmp_path)
    assert (user.answer()["found"], user.page.is_visible("#get-needed")) == (False, False)
    user.press("#undo")
    user.press("[data-tool=erase]")
    user.draw((46, 46), (410, 46))
    assert user.download("#get-needed", tmp_path) != first
    assert user.answer()["steps"] < route["steps"]
    assert Image.open(user.download("#get-drawing", tmp_path)).size == Image.open(PUZZLE).size


def test_mends_outlast_other_flags_and_are_not_dropped_unasked(view, tmp_path):
    user, questions = view(PUZZLE), []
    user.page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.dismiss()))
    user.press("[data-tool=erase]")
    user.draw((46, 46), (410, 46))
    for flags in ("--costs", "--moves 8", "--lattice"):
        user.page.fill("#flags", flags)
        user.press("#apply")
        user.wait()
    user.page.set_input_files("#files", CASES / "classic-1.ini")
    assert (user.text("h1"), questions, user.page.input_value("#flags")) == (PUZZLE.name, ["confirm"] * 2, "--moves 8")
    user.download("#get-needed", tmp_path)
    assert user.answer()["cost"] % 1


def test_a_new_reading_is_answered_with_the_ends_that_were_placed(view):
    user = view(CASES / "classic-1.ini")
    user.click((0, 4))
    user.page.click("#diagonals")
    user.wait()
    assert user.answer()["start"] == [0, 4]
    user.page.evaluate("shown.read('--start 0,1')")
    assert user.answer()["start"] == [0, 4]
    user.press("#apply")
    user.wait()
    assert (user.text("#result"), user.page.is_visible("#command")) == ("Place the start.", False)


def test_edits_and_their_history_outlast_a_reading_in_which_they_change_nothing(view, tmp_path):
    (tmp_path / "ring.txt").write_text("0 0 0 0\n0 1 1 0\n0 1 1 0\n0 0 0 0\n")
    user = view(tmp_path / "ring.txt")
    user.click((0, 1))
    user.press("[data-tool=erase]")
    for cell in ((1, 1), (2, 1), (2, 2)):
        user.click(cell)
    user.press("#undo")
    user.page.evaluate("shown.read('--wall 0')")
    assert ("no floor" in user.text("#hint"), user.page.evaluate("shown.viewer.tools.hasUnsavedEdits()")) == (
        True,
        True,
    )
    user.page.evaluate("shown.read('')")
    states = []
    for button in ("#redo", "#undo", "#undo", "#undo", "#undo"):
        user.press(button)
        states.append(
            user.page.evaluate(
                "[[...shown.viewer.maze.changed].sort((a, b) => a - b), ...shown.viewer.maze.ends.start]"
            )
        )
    assert states == [[[5, 9, 10], 1], [[5, 9], 1], [[5], 1], [[], 1], [[], 0]]


def test_a_robots_map(view, tmp_path):
    user = view(EXAMPLES / "office.pgm", EXAMPLES / "office.yaml", flags="--radius-m 0.3")
    user.click((20, 20))
    user.click((20, 40))
    x, y = mw.load(EXAMPLES / "office.yaml").frame.from_cells((20, 40))
    assert (user.text("#position"), user.answer()["steps"]) == (f"cell (20,40) at x={x:g} y={y:g} m: the goal", 20)
    user.press("[data-tool=build]")
    user.draw((12, 30), (25, 30))
    mended = mw.load(user.download("#get-needed", tmp_path))
    assert user.page.evaluate("[...shown.viewer.maze.walls].map(Boolean)") == mended.walls.ravel().tolist()
    assert user.answer()["steps"] > 30
    user.click((20, 24))
    assert (user.text("#result"), "swallowed" in user.text("#notes")) == ("There is no answer.", True)
    user.press("#undo")
    assert user.text("#notes") == ""


def test_ledges_and_joined_edges_are_drawn(view, tmp_path):
    mw.save(mw.Maze(np.zeros((5, 5)), (2, 0), (2, 4), wrap="left-right", barred={"U": [(4, 2)]}), tmp_path / "x.npz")
    user = view(tmp_path / "x.npz")
    assert user.answer()["steps"] == 1
    user.settle()
    pixels = np.asarray(Image.open(io.BytesIO(user.canvas.screenshot())).convert("RGB"))
    box, (x, y) = user.canvas.bounding_box(), user.spot((4, 2))
    bar, joined = (np.argwhere((pixels == colour).all(axis=2)) for colour in ((200, 30, 60), (0, 150, 170)))
    assert bar.mean(axis=0) == pytest.approx((y - box["y"] - 0.41 * 72, x - box["x"]), abs=2)
    assert set(np.sign(joined[:, 1] - x + box["x"])) == {-1, 1} and np.abs(joined[:, 1] - x + box["x"]).min() > 170


def test_layers(view, tmp_path):
    mw.save(mw.Maze(np.zeros((3, 4, 5)), grid="cube"), tmp_path / "cube.npz")
    user = view(tmp_path / "cube.npz")
    user.click((4 + 2, 1))
    assert (user.answer()["start"], user.text("#position")) == ([1, 2, 1], "cell (1,2,1): the start")


def test_a_phone_in_the_dark(view):
    user = view(by="touch", viewport={"width": 340, "height": 700}, color_scheme="dark")
    for file in (PUZZLE, EXAMPLES / "vault.txt"):
        user.page.set_input_files("#files", file)
        user.wait()
        assert (user.page.evaluate("document.documentElement.scrollWidth"), small_controls(user.page)) == (340, [])
