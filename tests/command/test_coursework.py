"""Courses' files through the command, and the commands that its errors offer."""

import csv
import json
import math
import re
import shlex
from pathlib import Path

import pytest
from helpers import CASES

TABLES = [(CASES / name / "expected.tsv").read_text("utf-8").splitlines() for name in ("coursework", "readings")]
EXPECTED = [row for table in TABLES for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)]
CLASSIC = CASES / "classic-1.ini"


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: f"{Path(row['file']).name} {row['options']}")
def test_the_table_of_expected_answers(run, row):
    result = run("solve", CASES.parent / row["file"], "--json", *shlex.split(row["options"]))
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == int(row["exit"])
    assert ";".join(str(answer.get("steps", "")).lower() for answer in answers) == row["steps"]
    assert row["message contains"] in result.stderr
    assert len(answers) == 1 or [answer["index"] for answer in answers] == list(range(len(answers)))


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("#####\n#S$E#\n#.$.#\n#...#\n#####", [2, 6]),
        ("0 0 0\n1 1 0\n9 0 0", [4, 6, 4]),
        ("ab\nab\nba\nba", []),
        ("1 7 3\n2 8 4\n5 6 9", [4, 4]),
        ("0 0 0\n0 1 0\n0 0 0\nEntrada: (3, 1)\nSalida: (1, 2)", [3]),
        ("Maze 1\n0 0\n1 0\nMaze 2\n0 1\n1 0", []),
        ("2\n2 2\n0 0\n1 0\n3 4\n1011\n1010\n1111", [5]),
        ("3 4\n1011\n1010\n1111", [5]),
    ],
)
def test_each_offered_command_works(run, text, steps):
    Path("it's a maze.txt").write_text(text)
    offered = re.findall(r": (mazewalk solve .*)", run("it's a maze.txt", CLASSIC, "--json").stderr)
    assert [json.loads(run(*shlex.split(line)[1:]).stdout)["steps"] for line in offered] == steps


def test_an_offer_cannot_steer_the_terminal(run):
    assert "\x1b" not in run("-", input="#####\n#S\x1bE#\n#.\x1b.#\n#####").stderr


def test_what_was_assumed_is_said(run):
    said = "Read as: 'W' is the wall, '_' is the floor, 'S' is the start, 'E' is the goal.\n"
    assert said in run(CASES / "coursework/w-walls.txt").stdout


def test_counting(run):
    Path("open.txt").write_text(("0" * 40 + "\n") * 40)
    assert json.loads(run("open.txt", "--count", "--json").stdout)["count"] == math.comb(78, 39)
    assert "Paths with the fewest steps: 0\n" in run(CASES / "no-path.in", "--count").stdout
    assert "count" not in json.loads(run("open.txt", "--json").stdout)


def test_from_one_in_flags_and_output(run):
    answer = json.loads(run(CLASSIC, "--from-one", "--start", "2,1", "--json").stdout)
    assert (answer["start"], answer["goals"], answer["steps"]) == ([2, 1], [[6, 5]], 12)
    assert "Path: (1,1) (2,1) (2,2)" in run(CLASSIC, "--from-one").stdout
    assert "(0,1) is outside the 6x5 maze. Rows run from 1 to 6" in run(CLASSIC, "--start", "0,1", "--from-one").stderr
    assert "The start (1,2) is on a wall" in run("steps", CLASSIC, "--start", "1,2", "--from-one").stderr
    assert "take (1,1)" in run("explain", CLASSIC, "--from-one").stdout
    assert "Start: (1,1)" in run(CASES / "thin-walls.txt", "--from-one", "--start", "1,1").stdout
    assert "--start 5,1 --goal 1,7" in run(CASES / "coursework/ends-in-footer.txt", "--from-one").stderr
    assert run("generate", 5, 5, "--from-one").exit_code == 0
    assert "Path: (0,0)" in run(CLASSIC).stdout


def test_from_one_in_queries(run):
    rows = run("batch", CLASSIC, "-", "--from-one", input="1,1,6,5\n1,2,6,5\n0,0,1,1").stdout.splitlines()
    assert rows[1] == "1,1,6,5,found,13,13,"
    assert "(1,2) is on a wall" in rows[2]
    assert "(0,0) is outside" in rows[3]
