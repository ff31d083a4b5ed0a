import json

import numpy as np
import pytest
from helpers import ROOT
from PIL import Image

import mazewalk as mw

ROWS = ["#########", "#b.A.S.a#", "###B#####", "#..E....#", "#########"]
KEYS, DOORS = {"a": [(1, 7)], "b": [(1, 1)]}, {"a": [(1, 3)], "b": [(2, 3)]}
VAULT = mw.Maze([[it == "#" for it in row] for row in ROWS], (1, 5), (3, 3), keys=KEYS, doors=DOORS)
HILL = ["Sbcdef", "lkjihg", "mnopqr", "xwvuts", "yzEaaa"]


def spellings(rows):
    text = "\n".join(rows)
    yield text
    yield f"The old keep\n\n{len(rows)} {len(rows[0])}\n{text}\n\nFind the way out\n".replace("\n", "\r\n")
    yield from ("\n".join(map(gap.join, rows)) for gap in (" ", ",", ";", "\t"))
    yield json.dumps(rows)
    yield json.dumps({"grid": list(map(list, rows))})
    yield "grid = [\n" + "".join(f'    "{row}",\n' for row in rows) + "]"
    yield "\n".join("   " + row for row in rows)


@pytest.mark.parametrize(
    "text", [*spellings(ROWS), *("\n".join(ROWS).translate(str.maketrans(*it)) for it in ((".", " "), ("#.", "10")))]
)
def test_keys(text):
    assert mw.parse(text, keys=True) == VAULT
    with pytest.raises(mw.MazeError, match="capitals their doors: keys=True"):
        mw.parse(text)


@pytest.mark.parametrize("text", [*spellings(HILL)])
def test_heights(text):
    maze = mw.parse(text, heights=True)
    assert maze.heights[[0, -1]].tolist() == [[0, 1, 2, 3, 4, 5], [24, 25, 25, 0, 0, 0]]
    assert mw.solve(maze, moves=mw.Walker(climb=1)).steps == 26
    with pytest.raises(mw.MazeError, match="heights=True"):
        mw.parse(text)


@pytest.mark.parametrize(
    "text", ["Dungeon\nS A  E\n #####\n     a", "3 6\nS A  E\n #####\n     a\nLevel1", "S.A..E\n.xxxxx\n.....a"]
)
def test_what_is_no_key(text):
    assert mw.solve(mw.parse(text, keys=True)).steps == 19


@pytest.mark.parametrize(
    "text", ["3\n1 2 2\n3 8 2\n5 3 5", "3\n122\n382\n535", "3,3\n1,2,2\n3,8,2\n5,3,5", "3 3\n122\n382\n535"]
)
def test_a_size_above_heights(text):
    assert mw.parse(text, heights=True).heights.tolist() == [[1, 2, 2], [3, 8, 2], [5, 3, 5]]


def test_collecting_with_no_goal(run):
    answer = json.loads(run("solve", "-", "--keys", "--collect", "--json", input="@.a..\n###.#\nb.A.B").stdout)
    assert (answer["steps"], answer["keys"]) == (8, ["a", "b"])
    assert "add --keys" in run("solve", "-", "--collect", input="S.E").stderr
    assert not run("solve", "-", "--break-walls", 1, input="0100\n1110\n0000").stderr


def test_other_legends():
    assert (
        mw.parse("     \nS###E\n  A a", keys=True).shape == (3, 5) == mw.parse("S###E\n     \n  A a", keys=True).shape
    )
    assert mw.parse("2 4\nS.AE\nabcd", keys=True).keys["d"] == ((1, 3),)
    assert mw.parse("2 3\n1 2\n4 5\n7 8\n9 9", heights=True).shape == (5, 2)
    with pytest.warns(mw.MazeWarning, match="more than a size"):
        assert mw.parse("2 3 1\nSa.\n.AE", keys=True).shape == (2, 3)
    with pytest.warns(mw.MazeWarning, match="doors beside the grid are not read"):
        mw.parse('{"grid": [[0, 0, 0], [0, 1, 0]], "doors": {"a": [[0, 1]]}}')
    maze = mw.parse("#s.S.@.E.e#", keys=True)
    assert (maze.starts, maze.goals, list(maze.doors)) == (((0, 5),), (), ["e", "s"])
    assert mw.parse("Se.E.G", keys=True).goals == ((0, 5),) and mw.parse("Se.E.", keys=True).goals == ((0, 3),)
    assert mw.parse("S9a\n#AE", keys=True, costs=True).costs[0].tolist() == [1, 9, 1]
    assert mw.parse("2 1 3\nSa#\n\n#AE", keys=True).doors == {"a": ((1, 0, 1),)}
    assert mw.parse("Sa\nAE", keys=True, grid="hex-odd-r").keys == {"a": ((0, 1),)}
    assert mw.parse("0123\n9#54", heights=True) == mw.Maze(
        [[0] * 4, [0, 1, 0, 0]], (0, 0), (1, 0), heights=[[0, 1, 2, 3], [9, 0, 5, 4]]
    )
    assert mw.parse("S,-2.5\n120,E", heights=True).heights.tolist() == [[-2.5, -2.5], [120, 120]]
    with pytest.warns(mw.MazeWarning, match="'A' is read as open.*keys=True"):
        mw.parse("\n".join(ROWS), wall="#")


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("Sa?\n.AE", {"keys": True}, "column 3: '\\?' is no wall, floor, key or door"),
        ("abc\nabcd\nabcd", {"heights": True}, "line 1.*has 3 cells"),
        ("Sa.E\n..AG\n...F", {"keys": True}, "may be the goal"),
        ("3 3\nSa.\n.AE", {"keys": True}, "header says 3x3"),
        ("S1a\n2AE", {"keys": True, "heights": True}, "one thing"),
        ("3 3 1\n1 2 2\n3 8 2\n5 3 5", {"heights": True}, "may be a row, or the size"),
        ("Stage\nSa.AE", {"keys": True}, "may be a remark"),
        ("ncols 2\nnrows 1\ncellsize 1\n1 2", {"heights": True}, "does not apply"),
    ],
)
def test_slips(text, options, words):
    with pytest.raises(mw.MazeError, match=words):
        mw.parse(text, **options)


def test_a_stored_puzzle():
    stored = mw.load(ROOT / "tests/saved/worlds/0.4-puzzle.npz")
    assert stored == VAULT.replace(heights=np.arange(45).reshape(5, 9) / 2, keys=KEYS | {"the/gem": (3, 1)})


def test_the_command(run, tmp_path):
    (tmp_path / "vault.txt").write_text("\n".join(ROWS))
    assert "vault.txt --keys" in run("solve", "vault.txt").stderr
    assert "Keys, in the order taken: a at step 2, b at step 8\n" in run("solve", "vault.txt", "--keys").stdout
    answer = json.loads(run("solve", "vault.txt", "--keys", "--break-walls", 1, "--json").stdout)
    assert (answer["keys"], len(answer["broken"]), answer["steps"]) == ([], 1, 4)
    assert run("steps", "vault.txt", "--keys").stdout.splitlines()[1].split() == list("#8761012#")
    assert run("batch", "vault.txt", "-", "--keys", "--turn-cost", 10, input="1,5,3,3").stdout.endswith(
        "found,12,62,\n"
    )
    for answer, status, words in (
        ("RRLLLLLLRRDD", 0, "shortest"),
        ("LLDD", 1, "door 'a'"),
        ("Steps: 4", 1, "it is 12"),
    ):
        result = run("check", "vault.txt", "-", "--keys", input=answer)
        assert result.exit_code == status and words in result.stdout
    for words in (["view", "-o", "page.html"], ["explain"], ["solve", "--count"], ["solve", "--diagnose"]):
        assert run(*words, "vault.txt", "--keys").exit_code == 2
    assert "cannot hold the maze's keys" in run("convert", "vault.txt", "plain.txt", "--keys").stderr


def test_drawings(tmp_path):
    from mazewalk._drawing import palette
    from mazewalk._drawing.terminal import Screen, render

    drawing = mw.draw(VAULT, mw.solve(VAULT))
    for name in ("vault.svg", "vault.png", "vault.gif"):
        drawing.save(tmp_path / name)
    assert "in the order a b" in (tmp_path / "vault.svg").read_text()
    assert render(drawing._scene, Screen(80, 24, False, False)).lines[1] == "##b><>Av< S ><a<##"
    drawing = mw.draw(VAULT, mw.solve(VAULT, moves=mw.Walker(break_walls=1)))
    drawing.save(tmp_path / "broken.png")
    assert (np.array(Image.open(tmp_path / "broken.png").convert("RGB")) == palette.RUBBLE).all(axis=2).sum() > 1000
    assert "*" in render(drawing._scene, Screen(80, 24, False, False)).lines[2]


def test_any_puzzle_can_be_drawn():
    from puzzle_oracle import random_puzzle

    from mazewalk._drawing.terminal import Screen, render

    for seed in range(25):
        maze, walker = random_puzzle(np.random.default_rng(seed), ["any", "keys"][seed % 2])
        ends = np.argwhere(~maze.walls)[[0, -1]]
        steps = mw.cost_map(maze, ends[0], moves=walker) if seed % 3 == 0 else None
        drawing = mw.draw(maze, mw.solve(maze, *ends, moves=walker), steps=steps)
        assert drawing._repr_png_() and render(drawing._scene, Screen(200, 99, True, True)).lines
