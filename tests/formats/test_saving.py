import warnings

import numpy as np
import pytest
from helpers import ROOT, needs_posix
from hypothesis import given, settings
from hypothesis import strategies as st

import mazewalk as mw
from mazewalk._formats.registry import writers

EXTENSIONS = [".in", ".csv", ".txt", ".png", ".map", ".npy"]


@st.composite
def mazes(draw):
    shape = draw(st.tuples(*[st.integers(1, 7) | st.sampled_from([1, 2, 45])] * 2))
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    walls = random.random(shape) < draw(st.sampled_from([0, 0.3, 0.7, 1]))
    starts, goals = (random.integers(shape, size=(draw(st.sampled_from([0, 1, 1, 3, 20])), 2)) for _ in range(2))
    if draw(st.booleans()):  # then letters can show them all
        goals = goals[~(goals[:, None] == starts).all(axis=2).any(axis=1)]
        walls[tuple(starts.T)] = walls[tuple(goals.T)] = False
    costs = draw(st.sampled_from([None, None, [1, 2, 3], [1, 12, 0.1, 1e-7, 1e20]]))
    return mw.Maze(walls, starts, goals, costs and random.choice(costs, shape))


pytestmark = pytest.mark.filterwarnings("ignore:.* if 1 is open")


def saved_and_loaded(maze, path, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        mw.save(maze, path, **options)
    notes = " ".join(str(warning.message) for warning in caught)
    return mw.load(path, costs="costs=True" in notes), notes


@pytest.mark.parametrize("extension", EXTENSIONS)
@settings(max_examples=300)
@given(maze=mazes())
def test_it_reads_back_equal_or_says_what_is_lost(tmp_path, extension, maze):
    loaded, notes = saved_and_loaded(maze, tmp_path / f"maze{extension}")
    if "cannot hold these ends" in notes:
        assert extension in (".map", ".npy") or (extension != ".png" and (len(maze.starts), len(maze.goals)) != (1, 1))
        maze = maze.replace(start=None, goal=None)
    if "cannot hold the costs" in notes:
        assert extension in (".txt", ".png", ".map")
        maze = maze.replace(costs=None)
    assert loaded == maze


@given(st.integers(1, 9), st.integers(2, 9), st.integers(0, 10**6), st.sampled_from([0, 0.5, 1]))
def test_thin_walls_read_back_equal(tmp_path, rows, cols, seed, density):
    walls = np.random.default_rng(seed).random((2 * rows + 1, 2 * cols + 1)) < density
    walls[::2, ::2], walls[1::2, 1::2] = True, False
    if seed % 2:  # straight corridors, open at both sides
        walls[::2], walls[1::2] = True, False
    maze = mw.Maze(walls, (1, 1), (2 * rows - 1, 2 * cols - 1))
    assert saved_and_loaded(maze, tmp_path / "maze.txt", format="thin") == (maze, "")


@pytest.mark.parametrize(("name", "options"), [("maze.txt", {"format": "thin"}), ("maze.doc", {})])
def test_a_refusal_leaves_the_old_file(tmp_path, name, options):
    (tmp_path / name).write_text("old")
    with pytest.raises(mw.MazeError):
        mw.save([[0, 0]], tmp_path / name, **options)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@needs_posix
def test_a_link_and_the_permissions_survive(tmp_path):
    (tmp_path / "real.in").touch(0o600)
    (tmp_path / "link.in").symlink_to("real.in")
    mw.save([[0, 1]], tmp_path / "link.in")
    assert (tmp_path / "real.in").read_text() == "1 2\n0 1\n"
    assert (tmp_path / "real.in").stat().st_mode & 0o777 == 0o600


# What released versions wrote. Never regenerate these files: add new ones beside them.
STORED = mw.parse("#######\n#S#...#\n#.#.#.#\n#...#E#\n#######")
STORED_COSTS = np.arange(1, 36).reshape(5, 7) / 4


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/saved/*.*")), ids=lambda path: path.name)
def test_files_of_earlier_releases_open_whole(path):
    expected = STORED.replace(costs=STORED_COSTS) if "costs" in path.name else STORED
    if "goals" in path.name:
        expected = expected.replace(goal=[(1, 5), (3, 5)])
    if path.suffix == ".pyamaze":
        expected = expected.replace(start=STORED.goals, goal=STORED.starts)
    if path.suffix in (".map", ".npy"):
        expected = expected.replace(start=None, goal=None)
    assert mw.load(path, costs="costs" in path.name) == expected


@pytest.mark.parametrize(
    ("name", "maze"),
    [
        ("0.1-all-ends.txt", mw.Maze([[0, 0, 0]], [(0, 0), (0, 1)], (0, 2))),
        ("0.1-all-ends.csv", mw.Maze([[0, 0, 0]] * 3, np.eye(3) > 0, np.eye(3) == 0)),
        ("0.1-open-rows.thin", mw.Maze([[1, 1, 1], [0, 0, 0]] * 3 + [[1, 1, 1]], (1, 1), (5, 1))),
    ],
)
def test_odd_files_of_earlier_releases(name, maze):
    assert mw.load(ROOT / "tests/saved/odd" / name) == maze


def line_of_rooms(random, count):
    walls = random.random((3, 2 * count + 1)) < random.choice([0, 0.5, 0.9])
    walls[::2, ::2], walls[1::2, 1::2] = True, False
    return walls


@pytest.mark.parametrize("writer", writers().values(), ids=writers())
def test_one_row_and_one_column_read_back(tmp_path, writer):
    for seed in range(150):
        random, count = np.random.default_rng(seed), 1 + seed % 5
        walls = line_of_rooms(random, count) if writer.holds_rooms else random.random((1, count)) < 0.3
        walls = walls.T if seed % 2 else walls
        floor = np.argwhere(~walls & (np.indices(walls.shape) % 2 == 1).all(axis=0) if writer.holds_rooms else ~walls)
        ends = floor[[0, -1]] if len(floor) and seed % 3 else (None, None)
        maze = mw.Maze(walls, *ends) if "square" in writer.grids else mw.Maze(walls[None], grid="cube")
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            mw.save(maze, tmp_path / "maze", writer.name)
        notes = " ".join(str(warning.message) for warning in caught)
        loaded = mw.load(tmp_path / "maze", format="hex" if "format='hex'" in notes else None)
        assert np.array_equal(loaded.walls, maze.walls) or "they were closed" in notes, seed
        assert loaded == maze or " ends" in notes or "they were closed" in notes or not maze.starts, seed


def test_a_row_of_rooms_with_doors_reads_back_as_hex_digits(tmp_path):
    maze = mw.parse("+--+--+\n S  G  \n+--+--+")
    assert saved_and_loaded(maze, tmp_path / "maze", format="hex") == (maze, "")


@pytest.mark.parametrize("writer", [it for it in writers().values() if "square" in it.grids], ids=lambda it: it.name)
def test_lost_metres_and_rooms_are_named(tmp_path, writer):
    rooms, office = mw.load(ROOT / "tests/cases/thin-walls.txt"), mw.load(ROOT / "examples/office.yaml")
    for maze, word in [(rooms, "hold rooms"), *[(office, "metres")] * (not writer.holds_rooms)]:
        loaded, notes = saved_and_loaded(maze, tmp_path / "maze", format=writer.name)
        assert (word in notes) == (loaded.frame != maze.frame)
