import io
import json
import re
import warnings

import numpy as np
import pytest
import tifffile
from helpers import CASES, ROOT
from PIL import Image
from random_worlds import random_ends, random_world

import mazewalk as mw
from mazewalk._model.maze import parts_of

WALLS = np.array([[[0, 0, 1, 0], [1, 0, 0, 0], [0, 1, 1, 0]], [[1, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0]]])
CUBE = mw.Maze(WALLS, grid="cube")
ART = "..#.\n#...\n.##.\n\n##..\n...#\n#...\n"


def numbers(separator, art=ART):
    return "\n".join(separator.join(row.translate(str.maketrans(".#", "01"))) for row in art.split("\n"))


def stored(write, *arguments, **options):
    write(stream := io.BytesIO(), *arguments, **options)
    return io.BytesIO(stream.getvalue())


@pytest.mark.parametrize(
    "text",
    [
        "2 3 4\n" + ART,
        "1\n2 3 4\n\n" + ART + "\n0 0 0\n",
        "2 3 4\n" + ART.replace("\n\n", "\n"),
        "2 3 4\n" + numbers(" "),
        "2,3,4\r\n" + numbers(",").replace("\n", "\r\n"),
        "2 3 4\n" + numbers(""),
        "voxel 4 3 2\n" + "\n".join(f"{x} {y} {z}" for z, y, x in np.argwhere(WALLS)),
    ],
)
def test_a_text_that_says_that_it_has_layers(text):
    assert mw.parse(text) == mw.parse(text, grid="cube") == CUBE
    assert mw.parse(text, grid="floors") == mw.Maze(WALLS, grid="floors")
    with pytest.raises(mw.MazeError, match=r"Leave out grid=|header|line"):
        mw.parse(text, grid="hex-odd-r")


@pytest.mark.parametrize(
    "text",
    [
        ART,
        numbers(" "),
        "Floor 1:\n" + ART.replace("\n\n", "\nFloor 2:\n"),
        *(ART.replace("\n\n", f"\n{title}\n") for title in ("-----", "=== 2 ===", "F2", "第2层", "# New slice")),
        "A(:,:,1) =\n\n" + numbers("  ").replace("\n\n", "\n\nA(:,:,2) =\n\n"),
        json.dumps(WALLS.tolist()),
        json.dumps({"name": "tower", "maze": WALLS.tolist()}, indent=2),
        json.dumps([layer.split() for layer in ART.split("\n\n")]),
        str(WALLS),
        "int maze[2][3][4] = " + str(WALLS.tolist()).translate(str.maketrans("[]", "{}")) + ";",
    ],
)
def test_layers_that_need_the_grid(text):
    assert mw.parse(text, grid="cube") == CUBE


@pytest.mark.parametrize("text", [ART, json.dumps(WALLS.tolist()), str(WALLS)])
def test_without_the_grid_they_are_refused(text):
    with pytest.raises(mw.MazeError):
        mw.parse(text)


@pytest.mark.parametrize("header", ["", "2 3 3\n"])
def test_spaces_may_be_the_floor(header):
    text = "S #\n   \n # \n\n###\n   \n# E\n"
    assert mw.parse(header + text, grid="cube") == mw.parse(text.replace(" ", "."), grid="cube")
    assert mw.parse("2 2 3\n  S\n  #\n\n  #\n  E\n").goals == ((1, 1, 2),)


def test_several_cubes_with_their_marks():
    one = (CASES / "coursework/floors.txt").read_text().removesuffix("0 0 0\n")
    mazes = mw.load_all(io.BytesIO((one + "1 1 3\nS#E\n\n0 0 0\n").encode()))
    assert [(maze.shape, maze.goals) for maze in mazes] == [((2, 3, 4), ((1, 2, 3),)), ((1, 1, 3), ((0, 0, 2),))]
    assert [route and route.steps for route in map(mw.solve, mazes)] == [6, None]


def test_three_numbers_may_be_a_row():
    with pytest.warns(mw.MazeWarning, match="give grid='cube'"):
        assert mw.parse(text := "2 2 3\n1 2 3\n1 2 3\n4 5 6\n4 5 6\n", costs=True).shape == (5, 3)
    assert mw.parse(text, costs=True, grid="cube").shape == (2, 2, 3)
    assert mw.parse("1 1 3\n1 1 1\n0 0 0", wall=0, costs=True).shape == (3, 3)
    assert mw.parse("2 2 3\n1 2 3\n\n4 5 6\n4 5 6\n", costs=True, grid="cube").shape == (2, 2, 3)
    assert mw.parse("2 1 4\n\nS...\n\n...E", grid="cube").shape == (2, 1, 4)
    assert mw.parse("1 1 1\n0 0 0\n\n0 0 0\n0 1 0\n", grid="floors").shape == (2, 2, 3)


def test_ends_beside_a_literal_are_doubted():
    with pytest.warns(mw.MazeWarning, match="Give start= and goal="):
        mw.parse(json.dumps({"maze": WALLS.tolist(), "start": [0, 1, 1]}), grid="cube")


@pytest.mark.parametrize(
    ("text", "grid", "words"),
    [
        ("3 3 4\n" + ART, None, "line 1: 6 rows follow, but the header on line 1 says 3x3x4"),
        ("2 3 4\n" + ART.replace("...#", "..#"), None, "line 7: This row does not have 4 cells"),
        ("2 3 4\n" + ART + "....\n", None, "line 9: This line is no row of a layer"),
        ("2 3 4\n" + ART.replace("...#", "..?#"), None, "line 7, column 3: '?'"),
        ("2 4 4\n" + ART, "cube", "line 6: A layer begins here after only 3 rows"),
        (ART + "....", "cube", "line 5: This layer has 4 lines, but another has 3"),
        ("..#\n...", "cube", "flat maze|no layers"),
        (numbers(" "), None, "If they are layers, give grid='cube'"),
        ("+-+\n| |\n+-+", "hex-odd-r", "square rooms"),
        ("S . #\n . . E", "hex-even-r", "Give grid='hex-odd-r'"),
        ("S   .   #\n  .   #   E", "hex-odd-q", "line 2: Every other line is shifted"),
        ("  S . #\n . . # .\n. . . # .\n . # . E", "hex-odd-r", "indented unevenly"),
        ("S . # .\n . . E\n# . . .", "hex-odd-r", "line 2"),
        ("0 0", "hex", "Choose 'square', 'hex-odd-r'"),
        ("voxel 2 2 0", None, "line 1: A voxel map begins"),
        ("voxel 2 2 2\n0 0 0\n1 1", None, "line 3: A wall is three whole numbers"),
        ("voxel 2 2 3\n0 0 2\n2 0 0", None, "line 3: This wall is outside the size 2x2x3"),
        ("voxel 99999 99999 99999", None, "over the limit"),
    ],
)
def test_a_fault_is_named(text, grid, words):
    with pytest.raises(mw.MazeError, match=words.replace("?", r"\?")):
        mw.parse(text, grid=grid)


@pytest.mark.parametrize(
    "text",
    [
        "S . # .\n . . # E\n# . . .\n",
        "S   .   #   .\n  .   .   #   E\n#   .   .   .",
        "S 0 1 0\n 0 0 1 E\n1 0 0 0\n",
        "S.#.\n..#E\n#...\n",
    ],
)
def test_hexagons_may_be_drawn_shifted(text):
    expected = mw.Maze([[0, 0, 1, 0], [0, 0, 1, 0], [1, 0, 0, 0]], (0, 0), (1, 3), grid="hex-odd-r")
    assert mw.parse(text, grid="hex-odd-r") == expected


@pytest.mark.parametrize("order", "CF")
def test_an_array_of_three_axes(order):
    marked = np.array(WALLS, order=order)
    marked[1, 2, 3], costs = 7, np.array(WALLS + np.arange(24).reshape(2, 3, 4) + 1.5, order=order)
    assert mw.load(stored(np.save, marked), grid="cube", goal_mark=7) == CUBE.replace(goal=(1, 2, 3))
    assert mw.load(stored(np.savez, costs), grid="floors", costs=True) == mw.Maze(0 * WALLS, costs=costs, grid="floors")
    with pytest.raises(mw.MazeError, match=r"Cell \(1,2,3\) holds 7"):
        mw.load(stored(np.save, marked), grid="cube")
    with pytest.raises(mw.MazeError, match="give grid='cube' or grid='floors'"):
        mw.load(stored(np.save, marked))


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8", "u1", "i2", "u4"])
@pytest.mark.parametrize(
    "options", [{}, {"byteorder": ">", "compression": "zlib"}, {"compression": "lzw", "predictor": True}]
)
def test_a_tiff_of_costs(dtype, options):
    values = (np.random.default_rng(0).random((5, 7)) * 90 + 1).astype(dtype)
    values[1, 2] = 99
    file = stored(tifffile.imwrite, values, extratags=[(42113, "s", 0, "99", True)], **options)
    assert mw.load(file, costs=True) == mw.Maze(values == 99, costs=values)


def test_a_tiff_with_gaps_pages_or_colours():
    values = np.linspace(1, 9, 24, dtype=np.float32).reshape(WALLS.shape)
    stack = np.where(WALLS, np.nan, values)
    file = stored(tifffile.imwrite, stack, photometric="minisblack").getvalue()
    assert mw.load(io.BytesIO(file), costs=True, grid="cube") == CUBE.replace(costs=values)
    assert mw.load(io.BytesIO(file), costs=True, index=1) == mw.Maze(WALLS[1], costs=values[1])
    for data, words in (
        (file, "has 2 pages"),
        (file[:40], "damaged"),
        (stored(Image.new("RGB", (4, 4)).save, "TIFF").getvalue(), "several values a pixel"),
    ):
        with pytest.raises(mw.MazeError, match=words):
            mw.load(io.BytesIO(data), costs=True)


def test_pages_that_run_in_a_circle():
    data = bytearray(stored(tifffile.imwrite, np.ones((2, 2)), byteorder="<", metadata=None).getvalue())
    next_page = 10 + 12 * data[8]
    data[next_page : next_page + 4] = data[4:8]
    assert mw.load(io.BytesIO(data), costs=True, index=0).shape == (2, 2)


def test_the_structure_of_a_tiff():
    values = np.arange(1, 25, dtype=np.float32).reshape(WALLS.shape)
    assert mw.load(stored(tifffile.imwrite, values, imagej=True, truncate=True), costs=True, grid="cube").shape == (
        2,
        3,
        4,
    )
    assert mw.load(stored(tifffile.imwrite, WALLS.astype("u1") * 255, photometric="minisblack"), grid="cube") == CUBE
    with pytest.raises(mw.MazeError, match="several values a pixel"):
        mw.load(stored(tifffile.imwrite, np.array([values] * 3), imagej=True), costs=True, grid="cube")
    with tifffile.TiffWriter(masked := io.BytesIO()) as file:
        file.write(values[0], metadata=None)
        file.write(WALLS[0] == 0, subfiletype=4, photometric="mask", metadata=None)
    assert mw.load(io.BytesIO(masked.getvalue()), costs=True) == mw.Maze(WALLS[0], costs=values[0])


@pytest.mark.parametrize("sign", [1, -1])
def test_no_data_may_be_the_largest_float_rounded(sign):
    values = np.array([[1, sign * np.finfo("f4").max]], "f4")
    file = stored(tifffile.imwrite, values, extratags=[(42113, "s", 0, f"{sign * 3.40282e38}", True)])
    assert mw.load(file, costs=True).walls.tolist() == [[False, True]]


def test_a_tiff_of_floats_is_not_taken_for_a_picture_in_silence():
    values = np.random.default_rng(0).random((40, 40))
    with pytest.warns(mw.MazeWarning) as caught:
        mw.load(stored(tifffile.imwrite, values.astype("f4")))
    assert "give costs=True" in str(caught[0].message)
    with pytest.raises(mw.MazeError, match="give costs=True"):
        mw.load(stored(tifffile.imwrite, values))


@pytest.mark.parametrize("extension", [".npz", ".npy", ".txt", ".in", ".csv", ".3dmap", ".map", ".png"])
def test_a_world_reads_back_equal_or_says_what_is_lost(tmp_path, extension):
    written = 0
    for seed in range(300):
        random = np.random.default_rng(seed)
        maze, path = random_world(random)[0], tmp_path / f"{seed}{extension}"
        maze = maze.replace(start=random_ends(random, maze), goal=random_ends(random, maze)) if seed % 3 else maze
        if maze.grid != {".3dmap": "cube", ".map": "square", ".png": "square"}.get(extension, maze.grid):
            with pytest.raises(mw.MazeError, match=f"cannot hold a {maze.grid} grid"):
                mw.save(maze, path)
            assert not path.exists()
            continue
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            mw.save(maze, path)
            notes = " ".join(str(warning.message).split(": ", 1)[1] for warning in caught)
            options = {"grid": maze.grid if "grid=" in notes else None, "wall": "inf" if "wall=inf" in notes else None}
            loaded = mw.load(path, costs="costs=True" in notes, **options)
        lost = dict.fromkeys(re.findall("wrap|links|barred|spacing|(?<=hold the )costs", notes))
        lost |= {"charge": "entry"} if "charge" in notes else {}
        lost |= {"start": None, "goal": None} if "these ends" in notes else {}
        assert loaded == maze.replace(**lost), seed
        assert extension != ".npz" or not notes
        written += 1
    assert written > 50


@pytest.mark.parametrize("file", ["examples/office.yaml", "tests/cases/thin-walls.txt", "examples/puzzle.png"])
def test_the_npz_keeps_the_frame_and_the_defaults(tmp_path, file):
    maze = mw.load(ROOT / file)
    maze = mw.inflate(maze, 2) if "office" in file else maze
    mw.save(maze, tmp_path / "maze.npz")
    loaded = mw.load(tmp_path / "maze.npz")
    assert (loaded, loaded.frame) == (maze, maze.frame)
    assert parts_of(loaded).terrain.inflation == parts_of(maze).terrain.inflation
    assert bool(parts_of(loaded).hints.why_no_default) == bool(parts_of(maze).hints.why_no_default)
    assert np.array_equal(np.load(tmp_path / "maze.npz", allow_pickle=False)["walls"], maze.walls)


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("mazewalk", b'{"version": 3}', "A later release"),
        ("mazewalk", b"[]", "damaged"),
        ("starts", np.array([{}], object), "damaged|ends before"),
        ("starts", [[9, 9, 9]], "outside"),
        ("costs", np.ones((2, 2, 2)), "shape"),
    ],
)
def test_a_changed_npz(name, value, words):
    arrays = dict(np.load(ROOT / "tests/saved/worlds/0.2-everything.npz")) | {name: value}
    with pytest.raises(mw.MazeError, match=words):
        mw.load(stored(np.savez, **arrays))


# What released versions wrote. Never regenerate these files: add new ones beside them.
WITH_ENDS = CUBE.replace(start=(0, 0, 0), goal=[(1, 2, 3), (0, 2, 0)])
COSTS = np.arange(1, 25).reshape(WALLS.shape) / 4
STORED = {
    "0.2-cube.txt": (WITH_ENDS, {}),
    "0.2-cube.in": (WITH_ENDS, {}),
    "0.2-cube.3dmap": (CUBE, {}),
    "0.2-cube.npy": (CUBE, {"grid": "cube"}),
    "0.2-costs.csv": (CUBE.replace(costs=COSTS), {"costs": True}),
    "0.2-hexagons.npz": (mw.Maze(WALLS[0], (0, 0), grid="hex-even-q", wrap="left-right"), {}),
    "0.2-everything.npz": (
        WITH_ENDS.replace(
            costs=COSTS,
            wrap="all",
            links=[((0, 0, 0), (1, 1, 1)), ((1, 1, 1), (0, 0, 3), 0.1)],
            barred={"U": [(0, 1, 1)], "BR": [(0, 1, 2), (0, 1, 3)]},
            spacing=(2.5, 1, 0.3),
            charge="mean",
        ),
        {},
    ),
}


@pytest.mark.parametrize("name", STORED)
def test_files_of_earlier_releases_open_whole(name):
    maze, options = STORED[name]
    assert mw.load(ROOT / "tests/saved/worlds" / name, **options) == maze


def test_a_stored_map_keeps_its_metres_and_radius():
    maze = mw.load(ROOT / "tests/saved/worlds/0.2-office.npz")
    assert maze.frame.to_cells((1.0, 1.0)) == (59, 20)
    with pytest.raises(mw.MazeError, match=r"radius of 2 cells \(0.1 m\)"):
        mw.solve(maze, (2, 2), (59, 20))


def test_a_stored_raster_keeps_its_place():
    maze = mw.load(ROOT / "tests/saved/worlds/0.4-raster.npz")
    frame = mw.Frame.from_transform((10, 0, 6e6, 0, -20, 2e6), "EPSG:2227")
    made = mw.Maze(WALLS[0], costs=COSTS[0] - 0.25, charge="mean", frame=frame)
    assert (maze, maze.frame) == (made, made.frame)


def test_a_stored_body_still_follows_the_walls():
    maze = mw.load(ROOT / "tests/saved/worlds/0.3-body.npz")
    bare = mw.Maze(np.eye(9, 12), costs=np.arange(1, 109).reshape(9, 12))
    change = {"block": (1, 8), "unblock": (4, 4)}
    assert maze.replace(**change) == mw.inflate(bare.replace(**change), 1, size=(1, 2), margin=2)


def test_a_radius_stored_by_an_earlier_release_follows_the_walls():
    maze = mw.load(ROOT / "tests/saved/worlds/0.2-office.npz")
    assert maze.replace(block=(59, 20)).walls.sum() == maze.walls.sum() + 13
