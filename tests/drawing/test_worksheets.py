"""Worksheets are printed to pixels, and read back."""

import xml.dom.minidom
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from helpers import CASES
from PIL import Image
from PIL.PngImagePlugin import PngInfo

import mazewalk as mw


def texts_in(path):
    return [page.get_textpage().get_text_range().split() for page in pypdfium2.PdfDocument(path)]


def as_read(maze):
    return maze.walls.tolist(), maze.starts, maze.goals


@pytest.mark.parametrize("per_page", [1, 2, 3, 6])
def test_it_reads_back(tmp_path, per_page):
    shape, paper = [(15, 21), (21, 13), (9, 11)][per_page % 3], ("a4", "letter")[per_page % 2]
    mazes = [mw.generate(*shape, kind=("perfect", "braid")[seed % 2], seed=seed) for seed in range(per_page)]
    mw.worksheet(mazes, per_page=per_page, paper=paper, title="Week 3").save(tmp_path / "a.pdf")
    assert list(map(as_read, mw.load_all(tmp_path / "a.pdf", lattice=True))) == list(map(as_read, mazes * 2))


def test_hexagons_and_blocks_read_back(tmp_path):
    mazes = [mw.generate(13, 13, grid="hex-odd-q", seed=1), mw.generate(12, 16, kind="scatter", seed=1)]
    mw.worksheet(mazes, per_page=2).save(tmp_path / "a.svg")
    assert [bool(mw.solve(maze)) for maze in mw.load_all(tmp_path / "a.svg")] == [True, True]


def test_pages_numbers_and_answers(run):
    assert run("generate", 10, 12, "--count", 5, "--per-page", 4, "--paper", "letter", "-o", "a.pdf").exit_code == 0
    numbers = [[word for word in page if word not in "SG"] for page in texts_in("a.pdf")]
    assert numbers == [[*"1234"], ["5"], ["Answers", *"1234"], ["Answers", "5"]]
    pages = list(pypdfium2.PdfDocument("a.pdf"))
    assert pages[0].get_size() == (612, 792)
    assert not any(it.type == pypdfium2.raw.FPDF_PAGEOBJ_IMAGE for page in pages for it in page.get_objects())
    has_path = [(np.asarray(page.render().to_pil().convert("RGB")) == (255, 190, 110)).all(2).any() for page in pages]
    assert has_path == [False, False, True, True]


def test_the_sheet_command(run):
    result = run(
        "sheet", CASES / "classic-1.ini", CASES / "no-path.in", "--per-page", 2, "--title", "迷宫", "-o", "a.pdf"
    )
    assert result.exit_code == 0
    assert "迷宫" in texts_in("a.pdf")[0] and "2: no path" in " ".join(texts_in("a.pdf")[1])
    assert run("sheet", CASES / "classic-1.ini", "--title", "<b>&\x1b", "-o", "a.svg").exit_code == 0
    assert not xml.dom.minidom.parse("a.svg").getElementsByTagName("b")
    assert "holds one page" in run("sheet", CASES / "classic-1.ini", CASES / "no-path.in", "-o", "b.svg").stderr


@pytest.mark.parametrize(
    ("mazes", "options", "words"),
    [
        ([], {}, "no mazes"),
        ([[0]], {"per_page": 7}, "per_page"),
        ([[0]], {"paper": "a3"}, "paper"),
        (mw.Maze([[0, 0]], wrap="all"), {}, "cannot show wrap"),
        ([[[0]], mw.Maze([[0, 0]], costs=[[1, 2]])], {}, "number 2: A worksheet cannot show costs"),
        (mw.generate(3, 3, grid="cube"), {}, "cannot show layers"),
        (np.zeros((1, 2401)), {}, "too fine"),
    ],
)
def test_what_cannot_be_printed(mazes, options, words):
    with pytest.raises(mw.MazeError, match=words):
        mw.worksheet(mazes, **options)


@pytest.mark.parametrize("shape", [(1, 1), (1, 5), (2, 2), (3, 3), (4, 2)])
@pytest.mark.parametrize("grid", ["square", "hex-even-r"])
def test_tiny_mazes(shape, grid):
    assert mw.worksheet(mw.generate(*shape, grid=grid, seed=1))._repr_png_().startswith(b"\x89PNG")


def test_a_generated_picture_is_large_and_reads_back_exactly(run):
    run("generate", 20, 31, "--seed", 1, "-o", "a.png")
    image = Image.open("a.png")
    assert min(image.size) > 800
    assert mw.load("a.png") == mw.generate(20, 31, seed=1)
    run("generate", 20, 31, "--seed", 1, "-o", "b.png", "--to", "picture")
    assert Image.open("b.png").size == (31, 20)
    # Once it is drawn on, the note no longer holds.
    (note := PngInfo()).add_text("mazewalk", image.info["mazewalk"])
    image.putpixel((0, 0), (250, 250, 250))
    image.save("c.png", pnginfo=note)
    assert mw.load("c.png").shape == image.size[::-1]


@pytest.mark.parametrize("name", ["a.in", "a.txt", "a.thin", "a.npy"])
@pytest.mark.parametrize("kind", ["perfect", "scatter"])
def test_several_in_one_file(run, name, kind):
    result = run("generate", 7, 9, "--kind", kind, "--count", 4, "--seed", 2, "-o", name)
    if (name, kind) == ("a.thin", "scatter"):
        assert result.exit_code == 2 and not Path(name).exists()
    else:
        stack = np.load(name) if name == "a.npy" else [maze.walls for maze in mw.load_all(name)]
        assert np.array_equal(stack, mw.generate_many(4, 7, 9, kind=kind, seed=2))


@pytest.mark.parametrize(
    ("flags", "words"),
    [("--count 2 -o a.png", "holds one maze"), ("--title x", "for a worksheet"), ("--count 99999999", "--max-cells")],
)
def test_flags_that_do_not_fit(run, flags, words):
    assert words in run("generate", 31, 31, *flags.split()).stderr


@pytest.mark.parametrize("name", ["a.in", "a.txt"])
def test_several_cubes_in_one_file(run, name):
    run("generate", 5, 7, "--grid", "cube", "--layers", 3, "--count", 3, "--seed", 2, "-o", name)
    assert [maze.shape for maze in mw.load_all(name) if mw.solve(maze)] == [(3, 5, 7)] * 3
