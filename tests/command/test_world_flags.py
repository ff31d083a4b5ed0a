import json
import math
from pathlib import Path

import pytest
from helpers import CASES

import mazewalk as mw

CUBE = "3 3 3\n" + "...\n...\n...\n\n" * 3
KNIGHT = "1,2:2,1:-1,2:2,-1:1,-2:-2,1:-1,-2:-2,-1"


@pytest.mark.parametrize(
    ("maze", "flags", "directions", "cost"),
    [
        ("S...E", "--wrap left-right", "L", 1),
        ("S#E", "--link 0,0:0,2", "J", 1),
        ("S#E", "--link 1,1:1,3:2.5 --from-one", "J", 2.5),
        ("S.\nE.", "--barred D:0,0", "R D L", 3),
        ("S..\nE..", "--barred d:1,1:1,2 --from-one", "R R D L L", 5),
        ("S.\n.E", "--spacing 3,4 --moves 8", "DR", 5),
        ("S.E", "--spacing 30", "R R", 60),
        ("1 3 9", "--costs --charge mean", "R R", 8),
        ("S.\nE.", "--grid hex-even-r", "DL", 1),
        ("S.\nE.", "--grid hex-odd-r", "DR", 1),
        ("........\n" * 8, f"--moves {KNIGHT}", "J J J J J J", 6),
        (CUBE, "--moves 26", "BDR BDR", 2 * math.sqrt(3)),
        (CUBE, "--start 2,0,0 --goal 0,0,0 --spacing 4,1,1", "A A", 8),
        ("2 2 2\nS#\n##\n\n##\n#E", "--moves 26 --cut-corners always", "BDR", math.sqrt(3)),
        ("S.\n..\n\n..\n.E", "--grid floors --link 0,0,0:1,1,0", "J R", 2),
    ],
)
def test_a_flag_is_its_keyword(run, maze, flags, directions, cost):
    answer = json.loads(run("solve", "-", "--json", *flags.split(), input=maze).stdout)
    assert (answer["directions"], answer["cost"]) == (directions.split(), pytest.approx(cost))


@pytest.mark.parametrize(
    ("maze", "words", "message"),
    [
        (CUBE, "solve --moves 8", "On a cube grid, give 6, 18, 26"),
        (CUBE, "solve --moves 8 --cut-corners always", "On a cube grid"),
        ("S.\n.E", "solve --moves 26 --cut-corners always", "On a square grid"),
        (CUBE, "solve --start 0,0", "Give --start as LAYER,ROW,COL"),
        (CUBE, "solve --goal top", "Give --goal as LAYER,ROW,COL"),
        ("S.E", "solve --start 0,0,0", "Give --start as ROW,COL"),
        ("S.E", "solve --link 0,0", "two cells and perhaps a cost"),
        (CUBE, "solve --barred U:0,0", "Give --barred as LAYER,ROW,COL"),
        ("S.E", "solve --link 0,0:0,9", "(0,9) is outside"),
        ("S.E", "solve --barred Q:0,0", "is no direction"),
        ("S.E", "solve --moves 5", "a number of moves, or offsets"),
        (CUBE, "explain", "plain square"),
        ("+-+-+\n|S G|\n+-+-+", "solve --wrap all", "has rooms, with no wrap"),
        (CUBE, "convert out.map", "cannot hold a cube grid"),
    ],
)
def test_what_does_not_combine_is_refused(run, maze, words, message):
    command, *flags = words.split()
    result = run(command, "-", *flags, input=maze)
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr


def test_no_path_between_floors(run):
    assert "Removing walls would not help" in run("-", "--grid", "floors", input="S.\n\n.E").stdout
    assert "remove 1 wall: (1,0,0)" in run("-", input="3 1 2\nS#\n\n##\n\nE#").stdout


def test_the_step_map_is_given_layer_by_layer(run):
    file = CASES / "coursework/floors.txt"
    assert run("steps", file).stdout.startswith("Layer 0\n0 1 2 #\n1 # 3 #\n# # # #\n\nLayer 1\n# # 3 #\n")
    assert run("steps", file, "--plain").stdout == "0 1 2 0\n1 0 3 0\n0 0 0 0\n\n0 0 3 0\n0 0 4 5\n0 0 0 6\n"


def test_batch_in_three_dimensions(run):
    Path("a.3dmap").write_text("voxel 4 3 2\n1 0 0\n")
    scenario = "version 1\na.3dmap\n0 0 1 3 0 1 3.0 1\n0 1 0 1 2 1 1.732 1\n0 0 0 2 0 0 2 1\n0 0\n"
    rows = [line.split(",") for line in run("batch", "a.3dmap", "-", input=scenario).stdout.splitlines()]
    assert rows[0][:4] == ["start_layer", "start_row", "start_col", "goal_layer"]
    assert [(row[6], row[-1]) for row in rows[1:]] == [("found", "true")] * 2 + [("found", "false"), ("error", "false")]
    assert rows[1][:6] == list("100103")
    result = run("batch", "a.3dmap", "-", input="0,0,0,1,2,3\n0,0,0,0,0,1\n0,0,1,1\n")
    assert result.stdout.splitlines()[1] == "0,0,0,1,2,3,found,6,6,"
    assert "(0,0,1) is on a wall" in result.stdout and "0,0,1,1,,,error" in result.stdout
    assert "for a voxel map, and MAP is a flat map" in run("batch", CASES / "plain.in", "-", input=scenario).stderr


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("(0,0,0) (0,0,1) (0,0,2) (1,0,2) (1,1,2) (1,1,3) (1,2,3)", 0),
        ("RRBDRD", 0),
        ("6", 0),
        ("RRBDDR", 1),
        ("7", 1),
        ("east east down south east south", 0),
        ("Escaped in 6 minute(s).", 0),
        ("Trapped!", 1),
    ],
)
def test_check_in_a_cube(run, answer, status):
    assert run("check", CASES / "coursework/floors.txt", "-", "-o", "a.png", input=answer).exit_code == status


def test_check_tells_a_step_map_of_three_columns_from_cells_and_knows_the_compass(run):
    Path("a.txt").write_text("2 3 3\nS..\n.#.\n...\n\n.#.\n.#.\n.#E\n")
    assert run("check", "a.txt", "-", input=run("steps", "a.txt", "--plain").stdout).exit_code == 0
    assert run("check", "a.txt", "-", input="0 0 0\n0 0 1\n0 0 2\n0 1 2\n0 2 2\n1 2 2").exit_code == 0
    Path("b.txt").write_text("S . # .\n . . # E\n# . . .")
    assert run("check", "b.txt", "-", "--grid", "hex-odd-r", input="E SE SE E NE").exit_code == 0


def test_convert_keeps_the_world_or_warns(run):
    flags = ["--grid", "hex-odd-q", "--wrap", "up-down", "--link", "0,0:1,1"]
    assert run("convert", "-", "a.npz", *flags, input="S.\n.E").stderr == ""
    assert mw.load("a.npz") == mw.parse("S.\n.E", grid="hex-odd-q").replace(wrap="up-down", links=[((0, 0), (1, 1))])
    warnings = run("convert", "a.npz", "-").stderr
    assert "--grid hex-odd-q" in warnings and "wrap or links" in warnings


def test_generate_a_cube(run):
    made = run("generate", 7, 9, "--grid", "cube", "--layers", 3, "--seed", 1).stdout
    assert mw.parse(made) == mw.generate(7, 9, grid="cube", layers=3, seed=1)
    assert "over the limit" in run("generate", 2000, 2000, "--grid", "cube").stderr
