"""Where things are drawn. The maze has no symmetry, so a mirrored or transposed drawing fails."""

import io
from xml.etree import ElementTree

import numpy as np
from PIL import Image

import mazewalk as mw
from mazewalk._drawing import palette

PLAN = [
    "#######",
    "#S+#.H#",
    "##+#.##",
    "#.+++G#",
    "#######",
]
MAZE = mw.parse("\n".join(PLAN).replace("+", ".").replace("H", "."))
DRAWING = mw.draw(MAZE, mw.solve(MAZE), highlight=(1, 5))
SYMBOLS = {
    palette.INK: "#",
    palette.FLOOR: ".",
    palette.PATH: "+",
    palette.START: "S",
    palette.GOAL: "G",
    palette.HIGHLIGHT: "H",
}


def seen_in(image):
    """What lies in each cell, with the grid's place taken from the outer wall."""
    pixels = np.asarray(image.convert("RGB"), int)
    colours = np.array(list(SYMBOLS))
    is_wall = np.abs(pixels - palette.INK).sum(axis=2) < 20
    rows, cols = (np.flatnonzero(is_wall.mean(axis=axis) > 0.5) for axis in (1, 0))
    down, across = ((np.arange(count) + 0.5) / count for count in MAZE.shape)
    ys, xs = (rows[0] + np.ptp(rows) * down).astype(int), (cols[0] + np.ptp(cols) * across).astype(int)
    patches = [[pixels[y - 8 : y + 9, x - 8 : x + 9].reshape(-1, 3) for x in xs] for y in ys]

    def symbol(patch):
        distances = np.abs(patch[:, None] - colours).sum(axis=2)
        counts = (distances < 12).sum(axis=0)
        return list(SYMBOLS.values())[counts.argmax()]

    return ["".join(map(symbol, row)) for row in patches]


def test_in_a_png():
    assert seen_in(Image.open(io.BytesIO(DRAWING._repr_png_()))) == PLAN


def test_in_the_last_frame_of_a_gif(tmp_path):
    DRAWING.save(tmp_path / "out.gif")
    with Image.open(tmp_path / "out.gif") as film:
        film.seek(film.n_frames - 1)
        seen = seen_in(film)
    # The other floor is shaded by its distance.
    drawn, planned = ([[symbol == "+" for symbol in row] for row in rows] for rows in (seen, PLAN))
    assert drawn == planned


def test_between_thin_walls():
    maze = mw.parse("+--+--+--+\n|S    |  |\n+--+  +--+\n|      G |\n+--+--+--+")
    image = Image.open(io.BytesIO(mw.draw(maze, mw.solve(maze))._repr_png_()))
    pixels = np.asarray(image.convert("RGB"))
    rows, cols = (np.flatnonzero((pixels == palette.INK).all(axis=2).mean(axis=axis) > 0.2) for axis in (1, 0))
    ys, xs = (np.linspace(edges[0], edges[-1], count)[1::2].astype(int) for edges, count in ((rows, 5), (cols, 7)))
    rooms = [[pixels[y - 9 : y + 9, x - 9 : x + 9].reshape(-1, 3).tolist() for x in xs] for y in ys]
    seen = ["".join(SYMBOLS[max(SYMBOLS, key=lambda it: room.count(list(it)))] for room in row) for row in rooms]
    assert seen == ["S+.", ".+G"]


def test_in_an_svg(tmp_path):
    DRAWING.save(tmp_path / "out.svg")
    root = ElementTree.parse(tmp_path / "out.svg")
    floor = root.find(f"{{*}}rect[@fill='{palette.css(palette.FLOOR)}']")
    left, top, width = (float(floor.get(name)) for name in ("x", "y", "width"))

    def cell(x, y):
        return tuple(int(float(offset) * MAZE.shape[1] / width) for offset in (float(y) - top, float(x) - left))

    corners = [cell(*point.split(",")) for point in root.find("{*}polyline").get("points").split()]
    assert corners == [(1, 1), (1, 2), (3, 2), (3, 5)]
    letters = [(text.text, cell(text.get("x"), text.get("y"))) for text in root.findall("{*}text")[:2]]
    assert letters == [("S", (1, 1)), ("G", (3, 5))]
