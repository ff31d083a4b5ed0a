"""ROS maps, .npy and .maz."""

import io
import math
import sys
import warnings

import numpy as np
import pytest
from helpers import PUBLIC, needs_public
from PIL import Image

import mazewalk as mw

GREYS = [[254, 205, 128, 0], [50, 100, 101, 255]]
SETTINGS = {"image": "map.png", "resolution": 0.5, "origin": [1, 2, 0], "occupied_thresh": 0.65, "free_thresh": 0.196}


@pytest.fixture
def ros(tmp_path):
    def load(pixels=GREYS, options=None, **settings):
        Image.fromarray(np.array(pixels, np.uint8)).save(tmp_path / "map.png")
        lines = [f"{key}: {value}\n" for key, value in (SETTINGS | settings).items() if value is not None]
        (tmp_path / "map.yaml").write_text("".join(lines))
        return mw.load(tmp_path / "map.yaml", **(options or {}))

    return load


@pytest.mark.parametrize(
    ("settings", "walls"),
    [
        ({}, [[0, 1, 1, 1], [1, 1, 1, 0]]),
        ({"options": {"unknown": "open"}}, [[0, 0, 0, 1], [1, 0, 0, 0]]),
        ({"negate": "true"}, [[1, 1, 1, 0], [1, 1, 1, 1]]),
        ({"negate": 1, "free_thresh": 0.2}, [[1, 1, 1, 0], [0, 1, 1, 1]]),
        ({"mode": "scale"}, [[0, 0, 0, 1], [1, 0, 0, 0]]),
        ({"mode": "raw"}, [[1, 1, 1, 0], [0, 1, 1, 1]]),
        ({"pixels": [[[255, 255, 255, 255], [255, 255, 255, 0]]]}, [[0, 1]]),
        ({"pixels": [[[0, 0, 0, 0], [100, 100, 100, 255]]], "mode": "raw"}, [[0, 1]]),
        ({"pixels": [[[255, 255, 0], [255, 0, 255], [255, 160, 255]]]}, [[0, 1, 1]]),
    ],
)
def test_occupancy(ros, settings, walls):
    assert ros(**settings).walls.astype(int).tolist() == walls


@pytest.mark.parametrize(
    ("image", "walls"),
    [
        (b"P2 3 1 65535 0 20000 30000 ", [1, 1, 1]),
        (b"P5 3 1 65535 \0\0\0\xff\xf0\0", [1, 1, 0]),
        (b"P2 3 1 1000 0 500 1000 ", [1, 1, 0]),
        (b"P2 3 1 15 0 7 15 ", [1, 1, 0]),
    ],
)
def test_greys_are_scaled_by_the_maxval(ros, tmp_path, image, walls):
    (tmp_path / "deep.pgm").write_bytes(image)
    assert ros(image="deep.pgm").walls.tolist() == [walls]


@pytest.mark.parametrize("name", ["turned.png", "turned.tif"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_map_is_not_rotated(ros, tmp_path, name, orientation):
    (exif := Image.Exif())[0x0112] = orientation
    Image.fromarray(np.array(GREYS, np.uint8)).save(tmp_path / name, exif=exif)
    assert ros(image=name) == ros()


def test_yaml_as_yaml_cpp_reads_it(ros, tmp_path):
    expected = ros()
    text = "image:\tmap.png\t\nresolution: 1\t# m\norigin: [-010,\t012, 0]\nnegate: 00\n"
    (tmp_path / "map.yaml").write_text(text + "occupied_thresh: .65\nfree_thresh: 196e-3\n---\n")
    maze = mw.load(tmp_path / "map.yaml")
    assert (maze, maze.frame.from_cells((1, 0))) == (expected, (-9.5, 12.5))


@pytest.mark.filterwarnings("ignore::mazewalk.MazeWarning")
def test_loading_changes_nothing_that_other_threads_see(ros, tmp_path):
    ros()
    np.save(tmp_path / "map.npy", np.eye(3))
    files = [tmp_path / name for name in ("map.yaml", "map.png", "map.npy")]
    mazes = list(map(mw.load, files))  # importing a library may add a filter
    seen = set()
    sys.setprofile(lambda *_: seen.add((id(warnings.filters), len(warnings.filters), Image.MAX_IMAGE_PIXELS)))
    try:
        again = list(map(mw.load, files))
    finally:
        sys.setprofile(None)
    assert (len(seen), again) == (1, mazes)


def test_graded_costs(ros):
    maze = ros(mode="scale", free_thresh=0, occupied_thresh=1, options={"costs": True})
    assert maze.costs[0, :3].tolist() == [1, 21, 51]


def test_unknown_grey_that_the_file_makes_free(ros):
    with pytest.warns(UserWarning, match="205"):
        assert not ros(free_thresh=0.25).walls[0, 1]


def test_metres(ros):
    frame = ros().frame
    assert (frame.scale, frame.to_cells((1.1, 2.1)), frame.from_cells((0, 3))) == (0.5, (1, 0), (2.75, 2.75))
    turned = ros(origin=[1, 2, math.pi / 2]).frame
    assert turned.from_cells((1, 3)) == pytest.approx((0.75, 3.75))
    assert turned.to_cells(turned.from_cells([(0, 1), (1, 2)])).tolist() == [[0, 1], [1, 2]]
    with pytest.raises(mw.MazeError, match="outside"):
        frame.to_cells((0.9, 2.1))


def test_a_radius_in_metres(ros):
    maze = ros([[0, 255, 255, 255, 255]] * 3, resolution=0.05)
    wider = mw.inflate(maze.replace(start=(1, 3)), radius_m=0.06)
    assert (np.argwhere(~wider.walls).tolist(), wider.frame) == ([[1, 2], [1, 3]], maze.frame)
    with pytest.raises(mw.MazeError, match="radius_m"):
        mw.inflate(maze, 0.2)
    with pytest.raises(mw.MazeError, match=r"frame\.to_cells"):
        mw.solve(maze)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"resolution": None}, "resolution is missing"),
        ({"resolution": 0}, "resolution"),
        ({"origin": "here"}, "origin"),
        ({"mode": "fuzzy"}, "mode"),
        ({"image": "absent.pgm"}, "absent.pgm"),
        ({"image": "[a: b"}, "line 2"),
        ({"extra": "[" * 5000}, "nested too deeply"),
        ({"extra": "!!python/object/apply:os.getcwd []"}, "not valid YAML"),
    ],
)
def test_bad_yaml(ros, settings, words):
    with pytest.raises(mw.MazeError, match=words):
        ros(**settings)


def npy(array, cut=None, **options):
    np.save(data := io.BytesIO(), array)
    return mw.load(io.BytesIO(data.getvalue()[:cut]), **options)


@pytest.mark.parametrize("dtype", ["?", "u1", ">i8", "f4"])
@pytest.mark.parametrize("order", "CF")
def test_arrays(dtype, order):
    walls = np.random.default_rng(0).random((1203, 1001)) < 0.4
    assert npy(np.array(walls * 255, dtype, order=order)) == mw.Maze(walls)


@pytest.mark.parametrize("order", "CF")
def test_array_options(order):
    array = np.array([[2, 1, 0], [0, 0, 3]], order=order)
    assert npy(array, start_mark=2, goal_mark=3) == mw.parse("S#.\n..E")
    assert npy(array, wall=0, costs=True).costs.tolist() == [[2, 1, np.inf], [np.inf, np.inf, 3]]


@pytest.mark.parametrize("costs", [False, True])
@pytest.mark.parametrize(
    ("dtype", "floor", "value", "wall"),
    [
        ("f4", 1, 0.1, 0.1),
        ("f2", 1, 0.1, "0.1"),
        (">f4", 1, np.finfo("f4").min, "-3.4028235e38"),
        ("f4", 1, np.nan, "nan"),
        ("f8", 1, np.nan, np.nan),
        ("f4", 1, -np.inf, "-inf"),
        ("i8", 2**62, 2**62 + 1, 2**62 + 1),
        ("u1", 1, 255, "255.0"),
    ],
)
def test_a_wall_is_compared_in_the_arrays_own_type(dtype, floor, value, wall, costs):
    assert npy(np.array([[floor, value, floor]], dtype), wall=wall, costs=costs).walls.tolist() == [[0, 1, 0]]


def test_a_mark_is_compared_in_the_arrays_own_type():
    assert npy(np.array([[0.1, 0, np.nan]], "f4"), start_mark=0.1, goal_mark="nan") == mw.parse("S.E")


@pytest.mark.parametrize(("dtype", "wall"), [("u1", -1), ("u1", 256), ("u1", 0.5), ("f4", 1e-60), ("f4", 1e60)])
def test_a_wall_that_the_type_cannot_hold(dtype, wall):
    with pytest.warns(UserWarning, match="No cell holds"):
        assert not npy(np.array([[0, 255 if dtype == "u1" else np.inf]], dtype), wall=wall).walls.any()


@pytest.mark.parametrize(
    ("array", "options", "words"),
    [
        (np.array([[None]]), {}, "pickle"),
        (np.zeros(3), {}, "2-D"),
        (np.array([[0, 1, 2]]), {}, r"\(0,2\) holds 2.*costs="),
        (np.array([[0, np.nan]]), {}, r"\(0,1\)"),
        (np.zeros((9, 9)), {"cut": 200}, "ends before"),
        (np.zeros((9, 9)), {"cut": 200, "max_cells": 80}, "max_cells="),
        (np.zeros((9, 9)), {"cut": 20}, "damaged"),
    ],
)
def test_bad_arrays(array, options, words):
    with pytest.raises(mw.MazeError, match=words):
        npy(array, **options)


def test_maz_and_the_micromouse_ends():
    walls = mw.generate(33, 33, kind="braid", seed=4).walls
    sides = walls[:-1:2, 1::2] + 2 * walls[1::2, 2::2] + 4 * walls[2::2, 1::2] + 8 * walls[1::2, :-1:2]
    maze = mw.load(io.BytesIO(sides[::-1].T.astype(np.uint8).tobytes()))
    assert maze == mw.Maze(walls, (31, 1), [(15, 15), (15, 17), (17, 15), (17, 17)])


@needs_public
def test_a_contest_maze_in_both_forms():
    assert mw.load(PUBLIC / "micromouse/APEC2012.maz") == mw.load(PUBLIC / "micromouse/APEC2012.txt")
