"""The fast path gives what the general readers give, and is taken for the files that it is meant for."""

import io
import warnings
from unittest import mock

import numpy as np
import pytest
from helpers import CASES

import mazewalk as mw
from mazewalk._model.maze import parts_of

TITLES = ["Maze 3", "# made today", "", "迷宫", "Level 1 0", "7", ",a,b", "start: 1 1", "#####", "[[1, 0], [0, 0]]"]
OPTIONS = [{"wall": 0}, {"wall": "#"}, {"costs": True}, {"costs": True, "wall": 0}, {"start_mark": 2, "goal_mark": 3}]


def outcome(data, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            maze = mw.load(io.BytesIO(data), **options)
        except mw.MazeError as error:
            return str(error)
    parts = parts_of(maze)
    whys = [end.why for end in (parts.start, parts.goal) if end.cells]
    return maze, whys, parts.hints, [str(warning.message) for warning in caught]


def random_file(random):
    def pick(choices):
        return choices[random.integers(len(choices))]

    rows, cols = (pick([1, 2, 2, 3, 3, 4, 5, 6, 10, 12, 13]) for _ in range(2))
    symbols = pick(["01", "01", "0001", "1", "0", "0123", "123456789", ".#", "...#", " #", " .#", "#", "."])
    cells = random.choice(list(symbols), (rows, cols))
    is_art = not symbols.isdigit()
    if is_art and random.random() < 0.6:
        cells[:, [0, -1]] = "#"
    for letter in pick(["", "", "SE", "SG", "SSEG", "S7", "?", " "]):
        cells[tuple(random.integers(cells.shape))] = letter
    between = "" if is_art else pick(["", " ", " ", ",", ", ", ";", "\t"])
    lines = [between.join(row) + between * (random.random() < 0.05) for row in cells]
    lines[:0] = pick([[], [], [], [f"{rows} {cols}"], [f"{cols},{rows}"], [f"{rows}"], [f"{rows} {cols} 0 0 1 1"]])
    if random.random() < 0.3:
        lines.insert(pick([0, 0, 1, len(lines), len(lines)]), pick(TITLES))
    ending = pick(["\n", "\r\n"])
    text = pick(["", "", "\ufeff"]) + ending.join(lines) + ending * pick([0, 1, 1, 2])
    return text.encode(), pick(OPTIONS) if random.random() < 0.3 else {}


def differences(seeds):
    for seed in seeds:
        data, options = random_file(np.random.default_rng(seed))
        fast = outcome(data, **options)
        with mock.patch("mazewalk._formats.grids.plain_grid._find_grid", side_effect=mw.MazeError):
            if fast != (general := outcome(data, **options)):
                yield data, options, fast, general


def test_it_agrees_with_the_general_readers():
    assert list(differences(range(1500))) == []


@pytest.fixture
def without_the_general_readers(monkeypatch):
    """They may still see a sketch of the file."""
    from mazewalk._formats.text.decoding import as_text

    def decode_little(text):
        assert len(text) < 20_000
        return as_text(text)

    monkeypatch.setattr("mazewalk._formats.source.as_text", decode_little)


@pytest.mark.parametrize("ending", ["", "\n", "\r\n", "\n\n"])
@pytest.mark.parametrize("header", ["", "301 231\n", "301 231 1 1 3 5\r\n"])
@pytest.mark.parametrize(("between", "symbols"), [(" ", "01"), ("", "01"), (", ", "01"), ("", ".#"), ("", " #")])
def test_large_files_take_it(without_the_general_readers, between, symbols, header, ending):
    maze = mw.generate(301, 231, seed=1)
    cells = np.array(list(symbols))[maze.walls * 1]
    cells[1, 1], cells[-2, -2] = "SG"
    assert mw.parse(header + (ending[:-1].strip("\n") + "\n").join(map(between.join, cells)) + ending) == maze


@pytest.mark.parametrize(("above", "below"), [("", ""), ("迷宫 3\n\n", ""), ("# title\n300 200\n", "\nThe end.")])
def test_with_titles_and_options(without_the_general_readers, above, below):
    costs = np.random.default_rng(0).integers(10, size=(300, 200))
    text = above + "\n".join(" ".join(map(str, row)) for row in costs) + below
    assert mw.parse(text, wall=0, costs=True) == mw.Maze(costs == 0, costs=costs)


@pytest.mark.parametrize("name", ["classic-1.ini", "plain.in", "packed.txt", "hash-dot.txt", "bom-crlf.in"])
def test_small_files_take_it(monkeypatch, name):
    monkeypatch.delattr("mazewalk._formats.source.as_text")
    assert mw.solve(mw.load(CASES / name))


@pytest.mark.parametrize("between", ["", " ", ", "])
def test_a_slip_in_a_large_file_is_placed(between):
    lines = ["Title", "70 90", *[between.join("01" * 45)] * 70]
    column = 5 * (len(between) + 1)
    lines[20] = lines[20][:column] + "7" + lines[20][column + 1 :]
    with pytest.raises(mw.MazeError, match=f"line 21, column {column + 1}: '7'"):
        mw.parse("\n".join(lines))
