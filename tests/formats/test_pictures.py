import io
import itertools
import math
import struct
import zlib

import numpy as np
import pytest
from helpers import CASES
from PIL import Image, ImageDraw, ImageFilter, ImageOps

import mazewalk as mw

PLAIN = Image.open(CASES / "margin-caption.png").convert("L")
DOTS = Image.open(CASES / "green-red-dots.png").convert("RGB")
SMOOTH = Image.Resampling.BICUBIC


def loaded(image, kind="PNG", options=None, **saving):
    image.save(data := io.BytesIO(), kind, **saving)
    return mw.load(io.BytesIO(data.getvalue()), **(options or {}))


def scaled(image, factor, method=Image.Resampling.LANCZOS):
    return image.resize((round(image.width * factor), round(image.height * factor)), method)


def scanned(image, light=(1.0, 0.45)):
    grey = np.asarray(scaled(image, 2).rotate(1.3, SMOOTH, fillcolor=250).filter(ImageFilter.GaussianBlur(1.2)))
    grey = (30 + 0.8 * grey) * np.linspace(*light, grey.shape[1]) + np.random.default_rng(0).normal(0, 6, grey.shape)
    return Image.fromarray(grey.clip(0, 255).astype(np.uint8))


def decorated(image, colour):
    pen = ImageDraw.Draw(image := image.convert("RGB"))
    pen.polygon([(55, 14), (67, 14), (61, 27)], colour)
    pen.line([(61, 3), (61, 14)], colour, 3)
    pen.line([(10, 297), (294, 297)], "black", 2)
    pen.text((120, 8), "A MAZE", "black")
    return image


def dusty(image):
    pixels = np.array(image)
    pixels[np.random.default_rng(0).random(pixels.shape) < 0.002] = 0
    return Image.fromarray(pixels)


VARIANTS = {
    "palette": (PLAIN.convert("P", palette=Image.Palette.ADAPTIVE), 1),
    "one bit": (PLAIN.convert("1", dither=Image.Dither.NONE), 1),
    "grey walls": (PLAIN.point(lambda level: 140 + level * 0.45), 1),
    "dim paper": (PLAIN.point(lambda level: level * 0.45), 1),
    "blue walls": (ImageOps.colorize(PLAIN, "blue", "white"), 1),
    "green paper": (ImageOps.colorize(PLAIN, "black", "lightgreen"), 1),
    "twelve bits": (Image.fromarray(np.asarray(PLAIN).astype(np.uint16) * 16), 1),
    "enlarged": (scaled(PLAIN, 3.3), 3.3),
    "shrunk": (scaled(PLAIN, 0.45), 0.45),
    "shrunk until the walls fade": (scaled(PLAIN, 0.21, Image.Resampling.BOX), 0.21),
    "tilted a little": (PLAIN.rotate(0.4, SMOOTH, fillcolor=250), 1),
    "tilted": (PLAIN.rotate(-3, SMOOTH, fillcolor=250), 1),
    "scanned": (scanned(PLAIN, (1, 1)), 2),
    "unevenly lit": (scanned(PLAIN), 2),
    "dusty": (dusty(PLAIN), 1),
    "black arrow": (decorated(PLAIN, "black"), 1),
    "red arrow": (decorated(PLAIN, "red"), 1),
    "page border": (ImageOps.expand(PLAIN, 3, 0), 1),
    "dark scanner edge": (ImageOps.expand(PLAIN, (0, 6, 5, 0), 20), 1),
    "cropped": (PLAIN.crop((30, 30, 274, 274)), 1),
    "margin on two sides": (PLAIN.crop((30, 30, 304, 304)), 1),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_the_path_goes_through_the_maze(name):
    image, factor = VARIANTS[name]
    # Round the outside would be about 480 steps.
    assert 860 < mw.solve(loaded(image)).steps / factor < 1080


@pytest.mark.parametrize("kind", ["JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM"])
def test_every_file_type(kind):
    assert 895 <= mw.solve(loaded(PLAIN, kind, quality=30) if kind == "JPEG" else loaded(PLAIN, kind)).steps <= 970
    assert 1126 <= mw.solve(loaded(DOTS, kind)).steps <= 1162


def test_exif_rotation():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert loaded(PLAIN.rotate(90), exif=exif) == loaded(PLAIN)


def test_the_options():
    assert loaded(ImageOps.invert(PLAIN), options={"invert": True}) == loaded(PLAIN)
    assert mw.solve(loaded(PLAIN, options={"outside": "open"})).steps < 600
    shades = Image.fromarray(np.array([[60, 255, 120, 200]], np.uint8))
    assert loaded(shades, options={"threshold": 100}).walls.tolist() == [[True, False, False, False]]


@pytest.mark.parametrize("sides", [6, 8, 200])
def test_other_outlines(sides):
    image = Image.new("L", (520, 520), 255)
    pen = ImageDraw.Draw(image)
    for ring in range(5):
        pen.regular_polygon((260, 260, 240 - 44 * ring), sides, outline=0, fill=255, width=4)
    # Doors into each ring, above and below the centre by turns.
    column = np.flatnonzero(np.diff((np.asarray(image)[:, 250] < 128).astype(int)) == 1) + 2
    for ring in range(5):
        door = column[-1 - ring] if ring % 2 == 0 else column[ring]
        pen.rectangle((243, door - 7, 257, door + 7), 255)
    maze = loaded(image)
    route = mw.solve(maze, goal=(260, 260))
    assert math.dist(route.cells[0], (column[-1], 250)) < 6
    assert maze.walls[0, 0]
    assert maze.walls[column[-1] + 8, 250]


def box(pen):
    pen.rectangle([40, 40, 260, 260], outline=0, width=2)
    pen.line([40, 150, 210, 150], 0, 2)
    pen.rectangle([60, 40, 100, 42], 255)
    pen.rectangle([120, 258, 160, 260], 255)


def box_with_an_arrow_in_its_door(pen):
    box(pen)
    pen.line([80, 5, 80, 48], 0, 3)


def rings_with_wide_doors(pen):
    for first in (102, 282):
        pen.arc([20, 20, 280, 280], first, first + 156, 0, 3)
    for ring in (1, 2, 3):
        pen.arc([20 + 20 * ring] * 2 + [280 - 20 * ring] * 2, 10, 350, 0, 3)


def honeycomb(pen):
    """Each wall between two cells is there by chance, and each outer wall but two."""
    walls = {}
    for row, col in np.ndindex(11, 10):
        centre = np.array([40 + 24.25 * (col + row % 2 / 2), 45 + 21 * row])
        corners = [centre + 14 * np.array([math.sin(turn), math.cos(turn)]) for turn in np.arange(7) * math.pi / 3]
        for ends in itertools.pairwise(corners):
            walls.setdefault(tuple(np.mean(ends, axis=0).round(1) // 3), []).append(ends)
    random = np.random.default_rng(0)
    for (x, y), (ends, *shared) in walls.items():
        is_door = abs(3 * x - 145) < 12 and abs(3 * y - 150) > 112
        if not is_door and (not shared or random.random() < 0.4):
            pen.line(np.ravel(ends).tolist(), 0, 2)


@pytest.mark.parametrize("paint", [box, box_with_an_arrow_in_its_door, rings_with_wide_doors, honeycomb])
def test_awkward_outlines(paint):
    paint(ImageDraw.Draw(image := Image.new("L", (300, 300), 255)))
    maze = loaded(image)
    assert mw.solve(maze)
    assert maze.walls[0, 0]
    assert maze.starts[0][0] < 50
    assert maze.goals[0][0] > 250


def test_marks_at_both_doors_say_nothing_about_which_is_which():
    image = decorated(PLAIN, "red")
    ImageDraw.Draw(image).ellipse((236, 280, 246, 290), "red")
    assert loaded(image).starts == loaded(PLAIN).starts


@pytest.mark.parametrize("obstacles", ["blocks", "noise", "one block", "a cup"])
def test_scattered_obstacles_have_no_outside(obstacles):
    random, pixels = np.random.default_rng(1), np.full((200, 200), 255, np.uint8)
    if obstacles == "blocks":
        for row, col in random.integers(10, 170, (25, 2)):
            pixels[row : row + 18, col : col + 14] = 0
    elif obstacles == "noise":
        pixels[10:-10, 10:-10][random.random((180, 180)) < 0.35] = 0
    else:
        pixels[50:150, 50:150] = 0
        pixels[50:140, 60:140] = 255 * (obstacles == "a cup")
    assert np.array_equal(loaded(Image.fromarray(pixels)).walls, pixels == 0)


@pytest.mark.parametrize(("first", "second"), [("lime", "red"), ("red", "blue"), ("green", "blue")])
def test_dots_of_one_pixel(first, second):
    image = Image.fromarray(~mw.generate(21, 21, seed=1).walls).convert("RGB")
    pen = ImageDraw.Draw(image)
    pen.point((19, 3), first)
    pen.point((1, 5), second)
    assert loaded(image) == mw.generate(21, 21, seed=1).replace(start=(3, 19), goal=(5, 1))


def test_a_declared_size_is_refused_before_decoding():
    Image.new("1", (1, 1)).save(data := io.BytesIO(), "PNG")
    header = b"IHDR" + struct.pack(">II", 90_000, 90_000) + data.getvalue()[24:29]
    forged = data.getvalue()[:12] + header + struct.pack(">I", zlib.crc32(header)) + data.getvalue()[33:]
    with pytest.raises(mw.MazeError, match=r"90000x90000.*max_cells="):
        mw.load(io.BytesIO(forged))


@pytest.mark.parametrize("kind", ["PNG", "GIF", "TIFF"])
def test_pillows_limit_neither_refuses_nor_changes(monkeypatch, kind):
    PLAIN.save(data := io.BytesIO(), kind)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 5000)
    maze = mw.load(io.BytesIO(data.getvalue()))
    assert mw.draw(maze, mw.solve(maze))._repr_png_().startswith(b"\x89PNG")
    assert Image.MAX_IMAGE_PIXELS == 5000


def test_a_cut_picture():
    with pytest.raises(mw.MazeError, match="damaged"):
        mw.load(io.BytesIO((CASES / "margin-caption.png").read_bytes()[:500]))


@pytest.mark.parametrize(("depth", "channels"), [(1, 1), (2, 1), (4, 1), (8, 1), (16, 1), (8, 3), (16, 3)])
@pytest.mark.filterwarnings("ignore:The picture has no dark walls")
def test_a_transparent_colour_at_every_bit_depth(depth, channels):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    clear = (1 << depth) * 5 // 16  # dark, so it would be a wall
    bits = "".join(f"{level:0{depth}b}" * channels for level in [clear, 0, (1 << depth) - 1, clear] * 2)
    picture = [
        chunk(b"IHDR", struct.pack(">IIBBBBB", 8, 1, depth, channels - 1, 0, 0, 0)),
        chunk(b"tRNS", struct.pack(">H", clear) * channels),
        chunk(b"IDAT", zlib.compress(b"\0" + int(bits, 2).to_bytes(len(bits) // 8))),
        chunk(b"IEND", b""),
    ]
    with pytest.warns(mw.MazeWarning, match="no path" if depth > 1 else "no dark walls"):
        maze = mw.load(io.BytesIO(b"\x89PNG\r\n\x1a\n" + b"".join(picture)), threshold=128, outside="open")
    assert maze.walls.tolist() == [[0, depth > 1, 0, 0] * 2]
