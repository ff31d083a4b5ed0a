"""Marking what a student's program printed."""

import csv
import itertools
import json
from pathlib import Path

import pytest
from helpers import CASES
from PIL import Image

import mazewalk as mw

CLASSIC = CASES / "classic-1.ini"
PATH = [tuple(cell) for cell in mw.solve(mw.load(CLASSIC)).cells.tolist()]
STEP_MAP = "0 0 4 5 6\n1 2 3 0 7\n2 0 4 0 8\n0 0 0 10 9\n0 0 12 11 0\n0 0 13 12 13\n"
GO = STEP_MAP + "最短路径坐标:\n{0 0} {1 0} {1 1} {1 2} {0 2} {0 3} {0 4} {1 4} {2 4} {3 4} {3 3} {4 3} {5 3} {5 4}\n"


def spelled(form, between, path=PATH):
    return between.join(form.format(row, col) for row, col in path)


@pytest.mark.parametrize(
    "answer",
    [
        GO,
        GO.encode("gbk"),
        GO.encode("utf-16"),
        STEP_MAP,
        STEP_MAP.replace("0 0 13 12", "0 0 0 12"),
        str(mw.step_map(mw.load(CLASSIC))),
        CLASSIC.read_text() + "\n" + STEP_MAP + "Steps: 13\nTime: 0.25 s",
        spelled("({},{})", "->"),
        spelled("[{}, {}]", ", ", PATH[::-1]),
        spelled("{} {}", "\n"),
        "13\n" + spelled("{} {}", " -> "),
        spelled("{},{}", " "),
        spelled("Point[x={1},y={0}]", ", "),
        spelled("Cell{{row={}, col={}}}", "\n"),
        "Start: (0, 0)\nGoal: (5, 4)\nVisited: (0,0) (1,0) (2,0) (1,1)\nPath: " + spelled("({}, {})", " "),
        "DRRURRDDDLDDR",
        "S E E N E E S S S W S S E",
        "down right right up right right down down down left down down right",
        "13",
        "Length: 13.0",
        "Shortest path from (0, 0) to (5, 4):\n" + spelled("({},{})", " ") + "\nReached (5,4) in 13 steps",
        "Maze size: (6, 5)\n" + spelled("Step 1: ({}, {})", "\n"),
        spelled("({},{})", " ") + "\nPath length: 14 cells\nNumber of shortest paths: 1\nMax queue length: 3",
        "\n".join(f"{here} -> {there}" for here, there in itertools.pairwise(PATH)),
        "down 1\nright 2\nup 1\nright 2\ndown 3 steps\nleft 1\ndown 2\nright 1",
        "The shortest path from (0, 0) to (5, 4) has length 13.",
        "* 1 * * *\n* * * 1 *\n0 1 0 1 *\n1 1 1 * *\n0 1 0 * 1\n0 1 0 * *",
    ],
)
def test_right_answers(run, answer):
    result = run("check", CLASSIC, "-", input=answer)
    assert (result.exit_code, result.stdout.splitlines()[0]) == (0, "standard input: right.")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (GO.replace("{1 2} ", ""), "Move 3, from (1,1) to (0,2), is diagonal"),
        (GO.replace("0 0 0 10 9", "0 0 0 11 9"), "has 11 at (3,3), which is 10 steps from the start"),
        (STEP_MAP.replace("0 0 4 5 6", "0 1 4 5 6"), "has 1 at (0,1), which is a wall"),
        (STEP_MAP.replace("2 0 4 0 8", "0 0 4 0 8"), "has 0 at (2,0)"),
        (spelled("({1},{0})", " "), "rows and columns swapped"),
        (
            spelled("({},{})", " ", [(row + 1, col + 1) for row, col in PATH]),
            "counts from 1 (for that, add --from-one)",
        ),
        (spelled("({},{})", " ", PATH[:-2]), "ends at (4,3)"),
        ("Steps: 130.5", "The length 130.5 is wrong"),
        (spelled("({},{})", " ") + "\nMoves: up up up up up", "leaves the maze"),
        ("RR\n13", "goes into a wall"),
        ("14", "counts cells instead of steps"),
        (str(mw.step_map(mw.load(CLASSIC)) + 1), "counts cells instead of steps"),
        ("DRRURRDDDLDLDRR", "2 more than a shortest. A depth-first search"),
        ("DRRURRDDDLDDR\nlength: 12", "The length 12 is wrong"),
        ("RDDLDDDRRURRD", "reverse order"),
        ("No path found", "There is a path, of 13 steps"),
        ("* 1 * * *\n* * * 1 *\n0 1 0 1 0\n1 1 1 * *\n0 1 0 * 1\n0 1 0 * *", "broken"),
    ],
)
def test_wrong_answers(run, answer, words):
    result = run("check", CLASSIC, "-", input=answer)
    assert result.exit_code == 1
    assert words in result.stdout


@pytest.mark.parametrize("answer", ["", "Segmentation fault", CLASSIC.read_text()])
def test_no_answer(run, answer):
    result = run("check", CLASSIC, "-", "--json", input=answer)
    assert result.exit_code == 2
    assert "No answer was found" in json.loads(result.stdout)["error"]


def test_a_path_that_is_not_understood_does_not_pass_on_its_length(run):
    assert run("check", CLASSIC, "-", input="13\n0 0 1 0 1 1 1 2").exit_code == 2


def test_a_crash_does_not_say_that_there_is_no_path(run):
    assert run("check", CASES / "no-path.in", "-", input="bash: java: command not found").exit_code == 2


@pytest.mark.parametrize(("answer", "status"), [("3\n0 0\n1 1\n2 1", 1), ("3 2\n0 0\n1 0\n1 0\n0 0\n0 1\n1 1\n2 1", 0)])
def test_two_columns(run, answer, status):
    mw.save([[0, 0], [1, 0], [1, 0]], "narrow.in")
    assert run("check", "narrow.in", "-", input=answer).exit_code == status


def test_the_json_and_the_drawings(run):
    wrong = GO.replace("{1 2} ", "")
    record = json.loads(run("check", CLASSIC, "-", "--json", input=wrong).stdout)
    assert list(record) == ["file", "right", "legal", "shortest", "extra", "fault", "message", "verdict"]
    assert list(record.values())[1:6] == [False, False, False, None, 2]
    shown = run("check", CLASSIC, "-", "-o", "out.png", input=wrong).stdout
    assert "The answer    A shortest path\n* # * * *     * # * * *\n* * . # *     * * * # *\n" in shown
    assert (240, 90, 170) in {colour for _, colour in Image.open("out.png").getcolors(99999)}


def test_no_path_is_an_answer(run):
    assert [run("check", CASES / "no-path.in", "-", input=it).exit_code for it in ("-1", "No path", "7")] == [0, 0, 1]


def test_from_one(run):
    answer = spelled("({},{})", " ", [(row + 1, col + 1) for row, col in PATH])
    assert run("check", CLASSIC, "-", "--from-one", input=answer).exit_code == 0
    assert "counts from 0" in run("check", CLASSIC, "-", "--from-one", input=spelled("({},{})", " ")).stdout


def test_rooms(run):
    maze = CASES / "coursework/hex-digits.txt"
    assert run("check", maze, "-", input="SSEEEENNN\n9 steps").exit_code == 0
    assert "Move 1, from (1,0) to (0,0), goes through a wall" in run("check", maze, "-", input="NEEEE").stdout
    for command in (("solve", maze), ("steps", maze, "--plain")):
        assert run("check", maze, "-", input=run(*command).stdout).exit_code == 0


@pytest.mark.parametrize("row", list(csv.reader((CASES / "answers/expected.tsv").open(), delimiter="\t"))[1:], ids=str)
def test_the_samples(run, row):
    maze, answer, statuses = row
    assert str(run("check", CASES / "answers" / maze, CASES / "answers" / answer).exit_code) in statuses.split("|")


@pytest.mark.parametrize(
    "rest",
    ["Odpowiedz: 12", "Ruchy: dol prawo prawo gora prawo prawo dol", "* . *\n. * #", "Kierunki: 2 1 1 0 1", "No luck"],
)
def test_what_is_not_understood_is_quoted(run, rest):
    result = run("check", CLASSIC, "-", input=f"Steps: 13\n{rest}")
    assert result.exit_code == 2
    assert result.stdout.startswith(f"standard input: look by hand.\nThe line '{rest.splitlines()[0]}' was not")


@pytest.mark.parametrize(
    ("answer", "required", "status"),
    [
        ("13", "length", 0),
        ("13", "path", 1),
        ("DRRURRDDDLDDR", "path", 0),
        ("DRRURRDDDLDDR", "path length", 1),
        (GO, "path map", 0),
        ("DRRURRDDDLDDR\n13", "map", 1),
        ("13\n2 1 1 0 1 1", "path", 2),
    ],
)
def test_required_parts(run, answer, required, status):
    flags = [word for part in required.split() for word in ("--require", part)]
    assert run("check", CLASSIC, "-", *flags, input=answer).exit_code == status


def test_no_path_stands_for_the_path_and_the_length(run):
    check = ("check", CASES / "no-path.in", "-", "--require")
    assert [run(*check, part, input="No path").exit_code for part in ("path", "length", "map")] == [0, 0, 1]


def test_a_class(run):
    files = {
        "=1+1.txt": b"13",
        "b/out.txt": b"14",
        "c.bin": b"\0\1\2",
        "张三.txt": b"13\n=cmd() 12",
        ".hidden": b"",
        "z": b"1\n" * 10**6,
    }
    for name, data in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(data)
    Path("maze.in").write_text(CLASSIC.read_text())
    for _ in range(2):  # the table is not taken for an answer
        result = run("check", "maze.in", ".", "missing.txt", "-o", "marks.csv")
    assert result.exit_code == 2
    assert result.stdout.endswith("6 answers: 1 right, 1 wrong, 4 to look at by hand.\n")
    rows = list(csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines()))
    assert [row["file"] for row in rows] == [
        "'=1+1.txt",
        str(Path("b/out.txt")),
        "c.bin",
        "z",
        "张三.txt",
        "missing.txt",
    ]
    assert [row["verdict"] for row in rows] == ["right", "wrong", *["look by hand"] * 4]
    assert "loop" in rows[3]["reason"]
    records = map(json.loads, run("check", "maze.in", "=1+1.txt", "b", "--json").stdout.splitlines())
    assert [record["right"] for record in records] == [True, False]


def test_an_answer_is_not_overwritten_and_a_class_is_not_drawn(run):
    Path("a.csv").write_text("13")
    assert "never overwritten" in run("check", CLASSIC, "a.csv", "-o", "a.csv").stderr
    assert "end the name in .csv" in run("check", CLASSIC, "a.csv", "a.csv", "-o", "a.png").stderr


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("2\n-1\n3", 0),
        ("Case #1: 2\nCase #2: -1\nCase #3: 3", 0),
        ("Maze 0\nDR\nMaze 1\nNo path\nMaze 2\n(0,0) (0,1) (0,2) (1,2)", 0),
        ("2\nDR\n-1\n3\nRRD", 0),
        ("DR\nSteps: 2\nno path\nRRD\nSteps: 3", 0),
        ("DR\n\nno path\n\nRRD\n3 steps", 0),
        ("2 -1 3", 0),
        ("1) 2\n2) -1\n3) 3", 0),
        ("#1 2\n#2 -1\n#3 3", 0),
        ("Maze 1 of 3: 2\nMaze 2 of 3: -1\nMaze 3 of 3: 3", 0),
        ("Maze 3: 2\nMaze 2: -1\nMaze 1: 3", 2),
        ("Case 1: 2\nCase 2: -1\nCase 3: 3\nTotal steps: 5", 2),
        ("2\n-1\n4", 1),
        ("Case 1: 2\nCase 2: 2\nCase 3: 3", 1),
        ("2\n-1", 2),
        ("2\n-1\n3\nSegmentation fault", 2),
        ("2\n-1\n3\n7", 2),
    ],
)
def test_several_mazes(run, answer, status):
    Path("three.in").write_text("3\n2 2\n0 1\n0 0\n2 2\n0 1\n1 0\n2 3\n0 0 0\n1 1 0\n")
    assert run("check", "three.in", "-", input=answer).exit_code == status


@pytest.mark.parametrize(
    "answer",
    [
        "13\nPath:",
        "DRRURRDDDLDDR\nLength: {len(path)}",
        "DRRURRDDDLDDR\nIt takes nine steps.",
        "Solution:\n" + "0 0 0 0 0\n" * 6 + "13",
        "> # > > >\n> > > # >\n. # . # >\n# # # > >\n. # . > #\n. # . > >",
        spelled("({},{},up)", "\n"),
        "13\ndouble free or corruption (out)",
        "13\n[Done] exited with code=1",
        "DRRURRDDDLDDR\nThe path is marked with *, length 12",
        "13\nEnter the walls: DRRURRDDDLDRD",
        "13\nFrom the top-left corner: DRRURRDDDLDRD",
    ],
)
def test_one_right_part_does_not_carry_the_rest(run, answer):
    assert run("check", CLASSIC, "-", input=answer).exit_code > 0


@pytest.mark.parametrize(
    "answer",
    ["The system cannot find the path specified.", "找不到文件", "Path does not exist: a.txt", 'printf("No path");'],
)
def test_a_missing_file_is_not_a_missing_path(run, answer):
    assert run("check", CASES / "no-path.in", "-", input=answer).exit_code == 2


@pytest.mark.parametrize(
    "rest",
    ["Enter maze length: 6", "Longest path: 17 steps", "Horizontal moves: 6", "Directions: (0,1) (1,0) (0,-1) (-1,0)"],
)
def test_a_stray_figure_does_not_fail_a_right_answer(run, rest):
    assert run("check", CLASSIC, "-", input=f"Steps: 13\n{rest}").exit_code != 1
