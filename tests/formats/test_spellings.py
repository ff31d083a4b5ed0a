"""One random maze, in every way that courses write it."""

import io
import json

import numpy as np
import pytest

import mazewalk as mw


def thin(seed):
    random = np.random.default_rng(seed)
    rows, cols = (2 * random.integers(3, 8, 2) + 1).tolist()
    return mw.generate(rows, cols, kind=("perfect", "braid")[seed % 2], seed=seed)


def sides(maze):
    """North, east, south and west."""
    walls = maze.walls.astype(int)
    return np.stack([walls[:-1:2, 1::2], walls[1::2, 2::2], walls[2::2, 1::2], walls[1::2, :-1:2]], axis=2)


def cells(maze, floor, wall, start, goal):
    table = np.where(maze.walls, wall, floor).astype(object)
    table[maze.starts[0]], table[maze.goals[0]] = start, goal
    return table.tolist()


def art(maze, symbols, between=""):
    return "\n".join(between.join(row) for row in cells(maze, *symbols))


def numbers(table):
    return "\n".join(" ".join(map(str, row)) for row in table)


def underscores(maze, width=1):
    rows = ["|" + "".join(" _"[south] * width + " |"[east] for _, east, south, _ in row) for row in sides(maze)]
    return "\n".join([(" " + "_" * width) * sides(maze).shape[1], *rows])


def rooms(maze, names):
    return [[dict(zip(names.split(), map(bool, room), strict=True)) for room in row] for row in sides(maze)]


def mms(maze):
    table = sides(maze)[::-1].swapaxes(0, 1)
    return numbers((*place, *table[place]) for place in np.ndindex(table.shape[:2]))


def flat(maze):
    return {"width": maze.shape[1], "height": maze.shape[0], "data": np.ravel(cells(maze, 0, 1, 2, 3)).tolist()}


SPELLINGS = {
    "letters": lambda maze: art(maze, "_WSE"),
    "zeros": lambda maze: art(maze, " 0SE"),
    "zeros and ones": lambda maze: art(maze, "1023"),
    "chinese": lambda maze: art(maze, "\u3000墙起终"),
    "odd ends": lambda maze: art(maze, ".#+-"),
    "dashes": lambda maze: art(maze, "-#o*", " "),
    "digits": lambda maze: art(maze, "0159", ","),
    "so_long": lambda maze: art(maze, "01PE").replace("0", "C", 2),
    "counted": lambda maze: f"1\n{maze.shape[0]} {maze.shape[1]}\n" + art(maze, ".#SE"),
    "underscores": underscores,
    "wide underscores": lambda maze: underscores(maze, 3),
    "hex": lambda maze: "\n".join("".join(f"{room:x}" for room in row) for row in sides(maze) @ (1, 2, 4, 8)),
    "matrices": lambda maze: "\n".join(
        map(numbers, ([sides(maze).shape[:2]], sides(maze)[..., 1], [], sides(maze)[..., 2]))
    ),
    "mms": mms,
    "bits": lambda maze: numbers(sides(maze) @ (2, 4, 8, 1)),
    "bits of doors": lambda maze: numbers([["".join(map(str, 1 - room)) for room in row] for row in sides(maze)]),
    "no posts": lambda maze: "\n".join(
        "".join(" " if row % 2 == col % 2 or not wall else "-|"[row % 2] for col, wall in enumerate(line))
        for row, line in enumerate(maze.walls)
    ),
    "json rooms": lambda maze: json.dumps(rooms(maze, "north east south west"), indent=1),
    "json walls": lambda maze: json.dumps(
        {"maze": [[{"walls": it} for it in row] for row in rooms(maze, "top right bottom left")]}
    ),
    "json flat": lambda maze: json.dumps({"level": flat(maze)}, indent=2),
    "json rows": lambda maze: json.dumps([{"id": 7, "row": row} for row in cells(maze, False, True, "S", "E")]),
    "json strings": lambda maze: json.dumps({"name": "one", "map": art(maze, " #AB").split("\n")}),
    "json words": lambda maze: json.dumps({"grid": cells(maze, "path", "wall", "start", "end")}),
    "json cells": lambda maze: json.dumps(
        [
            [{"isWall": it == 1, "isStart": it == 2, "isFinish": it == 3} for it in row]
            for row in cells(maze, 0, 1, 2, 3)
        ]
    ),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_it_reads_back(name):
    for seed in range(20):
        maze, read = thin(seed), mw.load(io.BytesIO((SPELLINGS[name](thin(seed)) + "\n" * (seed % 3)).encode()))
        assert np.array_equal(read.walls, maze.walls)
        assert mw.solve(read) == mw.solve(maze)


@pytest.mark.parametrize("seed", range(10))
def test_hex_and_pyamaze_are_written(tmp_path, seed):
    maze = thin(seed)
    turned = maze.replace(start=maze.goals, goal=maze.starts)
    for format, written in (("hex", maze), ("hex", turned), ("pyamaze", turned)):
        mw.save(written, tmp_path / "maze", format)
        assert mw.load(tmp_path / "maze") == written
    with pytest.warns(mw.MazeWarning, match="cannot hold these ends"):
        mw.save(maze, tmp_path / "maze", "pyamaze")


@pytest.mark.parametrize("name", ["letters", "odd ends", "digits", "so_long"])
@pytest.mark.parametrize("layout", ["counted", "until zeros", "sized", "blank lines", "titles"])
def test_several_mazes(name, layout):
    mazes = [thin(seed) for seed in range(3)]
    heads = {"blank lines": "", "titles": "Maze 7:"}
    blocks = [heads.get(layout, "{} {}").format(*maze.shape) + "\n" + SPELLINGS[name](maze) for maze in mazes]
    text = "3\n" * (layout == "counted") + "\n".join(blocks) + "\n0 0" * (layout == "until zeros")
    assert mw.load_all(io.BytesIO(text.encode())) == mazes
    assert mw.parse(text, index=1) == mazes[1]
    with pytest.raises(mw.MazeError, match=r"3 mazes.*index=.*load_all"):
        mw.parse(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("93\nC6\n\n0,0\n1,1".replace("93", "B3"), r"rooms \(0,0\) and \(1,0\) disagree"),
        ('cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,0,0,0', r"rooms \(1,1\) and \(1,2\) disagree"),
        ('cell,E,W,N,S\n"(1, 1)",0,0,0,0\n"(2, 2)",0,0,0,0', r"room \(1,2\) is missing"),
        ("93\nC6\n\n0,0\n2,1", "line 5: This is no room"),
        ('{"walls": [[0, 1], [2, 1]], "size": 3}', "no list of equal rows"),
        ('{"a": [[0, 0, 0]], "b": [[0, 1, 0]]}', "index=: 0 for 'a', 1 for 'b'"),
        ('{"grid": [[0, 1, 0]], "start": {"row": 0, "col": 1}}', "not open cells"),
        ("0 0 0\n0 1 0\n\n0 0 0\n0 1 0", "line 3"),
    ],
)
def test_refusals(text, words):
    with pytest.raises(mw.MazeError, match=words):
        mw.parse(text)


def test_open_ground_is_no_frame():
    assert mw.parse("0 0 0 0 0 0\n0 2 1 0 1 0\n0 1 0 1 0 0\n0 0 1 0 3 0\n0 0 0 0 0 0").walls.sum() == 5
    assert mw.parse("-----\n-@-@-\n--@--\n-@-@-\n-----").walls.sum() == 5


def test_a_frame_of_zeros_is_doubted():
    with pytest.warns(mw.MazeWarning, match="frame of 0s.*wall=0"):
        mw.parse(numbers((~thin(0).walls).astype(int)))


@pytest.mark.parametrize(
    "text",
    [
        '{"grid": [[0, 0, 0], [0, 0, 0]], "startPos": {"row": 1, "col": 0}, "exit": {"x": 2, "y": 0}}',
        '{"start_row": 1, "start_col": 0, "goalRow": 0, "goalCol": 2, "grid": [[0, 0, 0], [0, 0, 0]]}',
        '// a level\n{"start": {"row": 1, "col": 0}, "end": {"row": 0, "col": 2}, "grid": [[0, 0, 0], [0, 0, 0]],}',
        '{"start": {"row": "1", "col": 0.0}, "end": {"row": 0, "col": 2}, "grid": [[0, 0, 0], [0, 0, 0]]}',
        "start_row=1\nstart_col=0\nend_row=0\nend_col=2\n000\n000",
    ],
)
def test_ends_named_by_row_and_column_are_read(text):
    assert mw.parse(text) == mw.Maze(np.zeros((2, 3)), (1, 0), (0, 2))


@pytest.mark.parametrize(
    ("form", "starts"),
    [
        ('{{"grid": {}, "start": [3, 1], "end": [1, 3]}}', ()),
        ("3 3\n{1}\n3 1 1 3", ((2, 0),)),
        ("3 3\n3 1\n1 3\n{1}", ((2, 0),)),
        ("{1}\n入口(3,1) 出口(1,3)", ()),
    ],
)
def test_bare_pairs_are_doubted(form, starts):
    with pytest.warns(mw.MazeWarning, match=r"start=\(2, 0\), goal=\(0, 2\)"):
        assert mw.parse(form.replace("{}", "{0}").format([[0] * 3] * 3, "0 0 0\n" * 2 + "0 0 0")).starts == starts


def test_pyamaze_saved_again_by_a_spreadsheet():
    text = 'My maze\n;S;cell;E;W;N\n0;0.0;"(1, 1)";1;0;0\n1;0.0;"(1, 2)";0;1;0\n'
    assert mw.parse(text) == mw.Maze([[1] * 5, [1, 0, 0, 0, 1], [1] * 5], (1, 3), (1, 1))


def test_json_lines_a_legend_and_other_keys():
    assert len(mw.load_all(io.BytesIO(b'{"grid": ["S..", "E.."]}\n{"grid": ["S#.", "E.."]}'))) == 2
    assert mw.parse('{"wall": 0, "tags": ["Level one", "Hard"], "grid": [[1, 1, 0]]}') == mw.Maze([[0, 0, 1]])
    assert mw.parse('{"grid": [[0, 0, 0]], "from": {"x": 2, "y": 0}, "to": {"x": 1, "y": 0}}').goals == ((0, 1),)
    with pytest.warns(mw.MazeWarning, match="not read"):
        mw.parse('{"width": 3, "height": 2, "data": [0, 0, 0, 1, 1, 0], "start": 2, "end": 0}')


def test_npz():
    walls = thin(0).walls
    np.savez_compressed(one := io.BytesIO(), maze=walls, seed=3)
    np.savez(two := io.BytesIO(), empty=0 * walls, maze=walls)
    assert mw.load(io.BytesIO(one.getvalue())) == mw.load(io.BytesIO(two.getvalue()), index=1) == mw.Maze(walls)
    with pytest.raises(mw.MazeError, match="index=: 0 for 'empty', 1 for 'maze'"):
        mw.load(io.BytesIO(two.getvalue()))
    with pytest.raises(mw.MazeError, match="damaged"):
        mw.load(io.BytesIO(one.getvalue()[:200]))
