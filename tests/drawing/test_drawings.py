import io
import shutil
from xml.etree import ElementTree

import nbformat
import numpy as np
import pytest
from helpers import CASES, ROOT
from nbclient import NotebookClient
from PIL import Image

import mazewalk as mw
from mazewalk._drawing import palette
from mazewalk._drawing.scene import Scene
from mazewalk._drawing.terminal import Screen, render

CLASSIC = mw.load(CASES / "classic-1.ini")


def pixels(drawing):
    return np.asarray(Image.open(io.BytesIO(drawing._repr_png_())))


def svg(drawing, folder):
    drawing.save(folder / "out.svg")
    return ElementTree.parse(folder / "out.svg")


def test_a_png_shows_each_part_in_its_colour():
    shown = pixels(mw.draw(CLASSIC, mw.solve(CLASSIC), steps=mw.step_map(CLASSIC), highlight=(4, 0)))
    for colour in (palette.INK, palette.PATH, palette.START, palette.GOAL, palette.HIGHLIGHT, palette.SCALE[-1]):
        assert (shown == colour).all(axis=2).sum() > 1000


def test_the_scale_gets_steadily_darker():
    assert (np.diff((np.array(palette.SCALE) / 255) ** 2.2 @ [0.2126, 0.7152, 0.0722]) < 0).all()


def test_a_picture_keeps_its_own_look():
    maze = mw.load(CASES / "margin-caption.png")
    route = mw.solve(maze)
    shown, original = pixels(mw.draw(maze, route)), np.asarray(Image.open(CASES / "margin-caption.png").convert("RGB"))
    assert np.array_equal(shown[285:], original[285:])  # the caption
    assert (shown == palette.PATH).all(axis=2).sum() > 2 * route.steps


def test_numbers_only_where_they_fit(tmp_path):
    def numbers(maze):
        texts = svg(mw.draw(maze, steps=mw.step_map(maze)), tmp_path).findall("{*}text")
        return [int(text.text) for text in texts if text.text.isdigit()][:-2]  # less the legend's

    assert numbers(CLASSIC) == [step for step in mw.step_map(CLASSIC).flat if step >= 0]
    assert numbers(mw.generate(151, 151, seed=1)) == []


def test_an_svg_merges_runs_and_keeps_a_name_as_text(tmp_path):
    shutil.copy(CASES / "plain.in", tmp_path / "<b>&.in")
    assert svg(mw.draw(mw.load(tmp_path / "<b>&.in")), tmp_path).find("{*}title").text == "<b>&.in"
    walls = np.zeros((301, 301))
    walls[1::2, 1:] = 1
    (path,) = svg(mw.draw(walls), tmp_path).findall("{*}path")
    assert path.get("d").count("h") == 150


@pytest.mark.parametrize("side", [5, 901])
def test_a_gif_has_a_bounded_number_of_frames(tmp_path, side):
    maze = mw.generate(side, side, kind="rooms", seed=1)
    mw.draw(maze, mw.solve(maze)).save(tmp_path / "out.gif")
    with Image.open(tmp_path / "out.gif") as film:
        assert 10 < film.n_frames <= 60


@pytest.mark.parametrize("shape", [(1, 1), (1, 9000), (9000, 3)])
def test_odd_shapes(tmp_path, shape):
    maze = mw.Maze(np.zeros(shape))
    drawing = mw.draw(maze, mw.solve(maze), steps=mw.step_map(maze))
    assert max(pixels(drawing).shape) < 5000
    assert svg(drawing, tmp_path).find("{*}polyline") is not None


@pytest.mark.parametrize(
    "options",
    [{"steps": np.zeros((2, 2))}, {"route": [(0, 0)]}, {"route": mw.solve(np.zeros((9, 9)))}, {"highlight": (9, 9)}],
)
def test_parts_of_another_maze(options):
    with pytest.raises(mw.MazeError):
        mw.draw(CLASSIC, **options)


def test_no_path_in_ascii():
    maze = mw.parse("S.#.\n..#E")
    why = mw.diagnose(maze)
    scene = Scene(maze, maze.starts, maze.goals, None, None, why.reachable, why.walls_to_remove, "to remove")
    assert render(scene, Screen(80, 24, False, False)).lines == [
        "S . ##",
        ". . XXG",
        "S start  G goal  . reachable  XX to remove",
    ]


def test_the_notebook_shows_all_three_displays():
    notebook = nbformat.read(ROOT / "examples/tour.ipynb", 4)
    NotebookClient(notebook, timeout=120).execute()
    shown = [set(output.data) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [kinds - {"text/plain"} for kinds in shown] == [{"image/png"}, {"image/png"}, {"text/html"}]
