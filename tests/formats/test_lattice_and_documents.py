import base64
import io
import sys

import numpy as np
import pillow_heif
import pytest
from helpers import CASES
from maze_pictures import Style, make
from PIL import Image, ImageDraw

import mazewalk as mw

PICTURES = CASES / "pictures"
SVG = (PICTURES / "lines.svg").read_text("utf-8")


@pytest.mark.parametrize("name", ["lines.svg", "page.pdf", "tilted-lattice.jpg"])
def test_one_maze_in_three_files(run, name):
    assert "(11x14 rooms): the goal can be reached in 69 steps" in run(PICTURES / name, "--lattice").stdout
    assert mw.load(PICTURES / name, lattice=True) == mw.load(PICTURES / "lines.svg", lattice=True)


@pytest.mark.parametrize("seed", range(6))
def test_rooms_at_a_slant(seed):
    ends = ("doors", "dots", "rings")[seed % 3]
    made = make(Style(ends=ends, pitch=36, tilt=5 * seed - 12, perspective=0.05, noise=3, shadow=0.3, blur=0.5), seed)
    maze = mw.load(io.BytesIO(made.file), lattice=True)
    assert (maze.shape, mw.solve(maze).steps * maze.frame.scale) == ((17, 21), made.moves)


@pytest.mark.parametrize("cell", [1, 3, 7.5, 16])
@pytest.mark.parametrize("kind", ["perfect", "scatter"])
def test_cells(kind, cell):
    walls = np.pad(mw.generate(15, 19, kind=kind, seed=3).walls, (kind == "scatter" and 1) or 0, constant_values=True)
    image = Image.fromarray(~walls).convert("L")
    image.resize((int(image.width * cell), int(image.height * cell)), Image.Resampling.BOX).save(
        data := io.BytesIO(), "PNG"
    )
    assert np.array_equal(mw.load(io.BytesIO(data.getvalue()), lattice=True).walls, walls)


@pytest.mark.parametrize("outline", ["round", "hexagons"])
def test_no_lattice(outline):
    with pytest.raises(mw.MazeError, match="No square lattice"):
        mw.load(io.BytesIO(make(Style(outline=outline), 0).file), lattice=True)


def test_a_lattice_converts_and_explains_in_rooms(run):
    assert run("convert", PICTURES / "lines.svg", "m.thin", "--lattice").exit_code == 0
    assert mw.load("m.thin") == mw.load(PICTURES / "lines.svg", lattice=True)
    assert "69 steps" in run("explain", PICTURES / "lines.svg", "--lattice").stdout


@pytest.mark.parametrize(
    "prologue",
    [
        '<?xml version="1.0"?>\n<!-- made by hand -->\n',
        "\ufeff\n",
        "<!DOCTYPE svg>",
        f"<!-- {'licence <b> ' * 900} -->",
    ],
    ids=range(4),
)
def test_what_may_come_before_an_svg(prologue):
    assert mw.parse(prologue + SVG) == mw.parse(SVG)


def test_a_tiny_svg_is_enlarged():
    tiny = SVG.replace('width="476" height="404"', 'width="47.6" height="40.4" viewBox="0 0 476 404"')
    assert mw.parse(tiny, lattice=True) == mw.parse(SVG, lattice=True)


@pytest.mark.filterwarnings("ignore::mazewalk.MazeWarning")
def test_an_svg_reads_no_other_file(tmp_path):
    Image.new("RGB", (9, 9)).save(black := tmp_path / "black.png")

    def covered(href):
        return SVG.replace("</svg>", f'<image width="200" height="200" href="{href}"/></svg>')

    def embedded(data, kind):
        return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"

    def walls(text):
        return mw.parse(text, threshold=128, outside="open").walls

    inner = covered(black)
    assert not walls(covered(black))[5, 5]
    assert not walls(covered(embedded(inner.encode(), "svg+xml")))[5, 5]
    assert walls(covered(embedded(black.read_bytes(), "png")))[5, 5]


def test_a_huge_svg_is_refused_before_it_is_drawn():
    with pytest.raises(mw.MazeError, match="max_cells"):
        mw.parse(SVG.replace('width="476" height="404"', 'width="90000" height="90000"'))


def test_a_pdfs_pages_are_its_mazes(run):
    made = [make(Style(), seed) for seed in range(2)]
    ImageDraw.Draw(cover := Image.new("RGB", (300, 300), "white")).text(
        (50, 100), "Book of Mazes", "black", font_size=30
    )
    cover.save(
        "book.pdf", save_all=True, append_images=[Image.open(io.BytesIO(each.file)) for each in made], quality=95
    )
    assert [mw.solve(maze).steps // 2 for maze in mw.load_all("book.pdf", lattice=True)] == [
        each.moves for each in made
    ]
    assert "--index" in run("book.pdf", "-o", "out.png").stderr
    assert run("book.pdf", "-o", "out.png", "--index", "1").exit_code == 0
    assert Image.open("out.png").size == (720, 624)


def test_heic():
    made = make(Style(ends="dots"), 0)
    pillow_heif.from_pillow(Image.open(io.BytesIO(made.file))).save(data := io.BytesIO(), quality=80)
    assert mw.solve(mw.load(io.BytesIO(data.getvalue()), lattice=True)).steps == 2 * made.moves


@pytest.mark.parametrize("data", [b"<svg><g></svg>", b"%PDF-1.4 and no more", b"\0\0\0\x18ftypheic\0\0\0\0"])
def test_a_damaged_document(data):
    with pytest.raises(mw.MazeError, match="damaged"):
        mw.load(io.BytesIO(data))


@pytest.mark.parametrize(("module", "name"), [("resvg", "lines.svg"), ("pypdfium2", "page.pdf")])
def test_the_error_names_the_extra(monkeypatch, module, name):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(mw.MazeError, match=r"\[documents\]"):
        mw.load(PICTURES / name)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be"])
@pytest.mark.parametrize("declared", ["UTF-16", "UTF-8"])
def test_an_svg_in_utf_16(encoding, declared):
    data = f'<?xml version="1.0" encoding="{declared}"?>\n{SVG}'.encode(encoding)
    assert mw.load(io.BytesIO(data)) == mw.parse(SVG)


@pytest.mark.parametrize("href", ["#/../black.png", "data:/../black.png", "#black.png", "black.png"])
@pytest.mark.parametrize(
    "form",
    [
        '<image width="200" height="200" href="{}"/>',
        '<filter id="f"><feImage href="{}"/></filter><rect width="200" height="200" filter="url(#f)"/>',
    ],
)
def test_no_link_in_an_svg_names_a_file(tmp_path, monkeypatch, href, form):
    monkeypatch.chdir(tmp_path)
    for folder in ("#", "data:"):
        (tmp_path / folder).mkdir()
    for name in ("black.png", "#black.png"):
        Image.new("L", (9, 9)).save(name)
    assert mw.parse(SVG.replace("</svg>", form.format(href) + "</svg>")) == mw.parse(SVG)


def test_a_pdf_with_a_password():
    """Its /Encrypt entry has keys that the empty password does not give."""
    keys = f"/Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}>"
    data = (PICTURES / "page.pdf").read_bytes()
    assert data.count(b"/Root") == 1
    with pytest.raises(mw.MazeError, match="needs a password"):
        mw.load(io.BytesIO(data.replace(b"/Root", f"/Encrypt << {keys} >> /ID [<00> <00>] /Root".encode())))


def test_a_tiffs_pages_are_its_mazes_but_not_its_smaller_copies(tmp_path):
    import tifffile

    mazes = [mw.generate(9, cols, seed=cols).walls for cols in (9, 13)]
    with tifffile.TiffWriter(tmp_path / "scans.tif") as file:
        for walls, kind in ((mazes[0], 0), (mazes[0], 1), (mazes[1], 0)):
            file.write(np.uint8(255) * ~walls, subfiletype=kind, photometric="minisblack", metadata=None)
    assert [maze.walls.tolist() for maze in mw.load_all(tmp_path / "scans.tif")] == [it.tolist() for it in mazes]
