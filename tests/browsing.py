"""Users of the player and the viewer, who do the same things by mouse, by touch and by keyboard."""

import io
from typing import ClassVar

import pytest
from PIL import Image

BOARD = "(shown.viewer ?? shown.panels[0]).board"


class Mouse:
    SETTINGS: ClassVar = {"viewport": {"width": 900, "height": 700}}

    def __init__(self, page):
        self.page, self.canvas = page, page.locator("canvas").first

    def await_page(self):
        self.page.evaluate("ready.then((it) => { window.shown = it; })")

    def reload(self):
        self.page.reload()
        self.await_page()

    def path(self):
        """The viewer's, as the command counts it."""
        return self.page.evaluate(
            "({ maze, answer } = shown.viewer,"
            " answer.path.filter((it) => maze.isPoint(it)).map((it) => maze.numbers(it)))"
        )

    def wait(self):
        """Until the page has its answers."""
        self.page.wait_for_function("() => !document.body.hasAttribute('data-busy')")

    def text(self, selector):
        self.wait()
        return self.page.locator(selector).first.inner_text()

    def spot(self, cell):
        self.wait()
        self.canvas.scroll_into_view_if_needed()
        left, top = self.page.evaluate(f"(cell) => {BOARD}.placeOf({BOARD}.maze.cellAt(...cell))", list(cell))
        box = self.canvas.bounding_box()
        return box["x"] + left, box["y"] + top

    def view(self):
        return self.page.evaluate(f"{BOARD}.view")

    def settle(self):
        self.wait()
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def colour_at(self, cell):
        x, y = self.spot(cell)
        self.settle()
        shot = self.page.screenshot(clip={"x": x, "y": y, "width": 1, "height": 1})
        return Image.open(io.BytesIO(shot)).convert("RGB").getpixel((0, 0))

    def download(self, button, folder):
        with self.page.expect_download() as download:
            self.press(button)
        download.value.save_as(file := folder / download.value.suggested_filename)
        return file

    def press(self, selector):
        self.wait()
        self.page.click(selector)

    def click(self, cell):
        self.page.mouse.click(*self.spot(cell))

    def drag(self, source, target):
        """In one jump, as a quick hand does."""
        self.page.mouse.move(*self.spot(source))
        self.page.mouse.down()
        self.page.mouse.move(*self.spot(target))
        self.page.mouse.up()

    draw = drag

    def zoom_in(self, cell):
        self.page.mouse.move(*self.spot(cell))
        self.page.keyboard.down("Control")
        self.page.mouse.wheel(0, -200)
        self.page.keyboard.up("Control")
        self.settle()


class Touch(Mouse):
    SETTINGS: ClassVar = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

    def __init__(self, page):
        super().__init__(page)
        self.session = page.context.new_cdp_session(page)

    def fingers(self, *frames, hold=0):
        """Each frame has a point for each finger."""
        for number, points in enumerate([*frames, []]):
            kind = "touchEnd" if not points else "touchMove" if number else "touchStart"
            touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
            self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
            self.page.wait_for_timeout(hold if number == 0 else 0)
            self.settle()

    def press(self, selector):
        self.page.tap(selector)

    def click(self, cell):
        self.page.touchscreen.tap(*self.spot(cell))

    def drag(self, source, target, hold=0):
        self.fingers([self.spot(source)], [self.spot(target)], hold=hold)

    def draw(self, source, target):
        self.drag(source, target, hold=600)

    def zoom_in(self, cell):
        x, y = self.spot(cell)
        self.fingers(*([(x - apart, y), (x + apart, y)] for apart in (20, 35, 50)))


class Keyboard(Mouse):
    def tab_to(self, locator):
        target = locator.element_handle()
        where = "(it) => it === document.activeElement ? 0 : document.activeElement.compareDocumentPosition(it)"
        for _ in range(40):
            if not (place := target.evaluate(where)):
                return
            self.page.keyboard.press("Tab" if place & 4 else "Shift+Tab")
        raise AssertionError("Tab never gets there")

    def go_to(self, cell):
        """As near as the arrow keys get, which is exactly unless the cells are tiny."""
        self.wait()
        self.tab_to(self.canvas)
        for axis, keys in [(0, ("Up", "Down")), (1, ("Left", "Right"))] * 2:
            while ahead := cell[axis] - self.cursor()[axis]:
                self.page.keyboard.press(f"Arrow{keys[ahead > 0]}")
                if (cell[axis] - self.cursor()[axis]) * ahead < 0:
                    break

    def cursor(self):
        return self.page.evaluate(f"[{BOARD}.maze.rowOf({BOARD}.cursor), {BOARD}.maze.colOf({BOARD}.cursor)]")

    def press(self, selector):
        self.tab_to(self.page.locator(selector))
        self.page.keyboard.press("Enter")

    def click(self, cell):
        self.go_to(cell)
        self.page.keyboard.press("Enter")

    def draw(self, source, target):
        self.go_to(source)
        self.page.keyboard.down("Shift")
        self.go_to(target)
        self.page.keyboard.up("Shift")

    def zoom_in(self, cell):
        self.go_to(cell)
        self.page.keyboard.press("z")


def small_controls(page):
    """Those that a finger would miss. A place in a sentence is a link."""
    return page.locator("button:not(.place), select, label, [type=text], [type=number]").evaluate_all(
        "(all) => all.filter((it) => it.offsetWidth && Math.min(it.offsetWidth, it.offsetHeight) < 44)"
        ".map((it) => it.outerHTML)"
    )


USERS = {"mouse": Mouse, "touch": Touch, "keyboard": Keyboard}
by_each_means = pytest.mark.parametrize("by", USERS)
