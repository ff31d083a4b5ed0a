import csv
import io
import json
import re
import shlex

import numpy as np
import pytest
from helpers import CASES, PUBLIC, ROOT, needs_posix, needs_public
from PIL import Image

import mazewalk as mw

with (ROOT / "tests/expected.tsv").open() as table:
    EXPECTED = list(csv.DictReader(table, delimiter="\t"))
CLASSIC, THIN = CASES / "classic-1.ini", CASES / "thin-walls.txt"


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: f"{row['file']} {row['options']}")
def test_the_table_of_expected_answers(run, row):
    is_public = row["file"].startswith("public")
    if is_public and not PUBLIC.is_dir():
        pytest.skip("the public data sets are not beside the clone")
    result = run("solve", (PUBLIC if is_public else CASES).parent / row["file"], "--json", *shlex.split(row["options"]))
    assert result.exit_code == int(row["exit"])
    answer = json.loads(result.stdout)
    if row["steps"]:
        least, _, most = row["steps"].partition("..")
        assert int(least) <= answer["steps"] <= int(most or least)
    if row["exit"] == "2":
        assert answer["error"] in result.stderr
        assert row["message contains"].lower() in answer["error"].removeprefix(answer["file"]).lower()


@pytest.mark.parametrize("wall", ["0.1", "nan", "-1", "-3.4028235e38"])
def test_any_number_may_be_the_wall(run, wall):
    np.save("a.npy", np.array([[0, float(wall), 0], [0, 0, 0]], np.float32))
    result = run("a.npy", "--wall", wall, "--goal", "0,2", "--json")
    assert json.loads(result.stdout)["steps"] == 4


def test_a_wall_needs_its_value(run):
    result = run(CLASSIC, "--wall")
    assert result.exit_code == 2
    assert "requires an argument" in result.stderr


def test_solve_says_what_it_did(run):
    assert run(CLASSIC).stdout.splitlines() == [
        f"{CLASSIC} (6x5 cells): the goal can be reached in 13 steps.",
        "Start: (0,0), the top-left cell",
        "Goal: (5,4), the bottom-right cell",
        "Path: (0,0) (1,0) (1,1) (1,2) (0,2) (0,3) (0,4) (1,4) (2,4) (3,4) (3,3) (4,3) (5,3) (5,4)",
    ]


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("classic-1.ini", "0 0  4  5  6/1 2  3  0  7/2 0  4  0  8/0 0  0 10  9/0 0 12 11  0/0 0 13 12 13"),
        ("classic-2.in", "0 0 4 0 0/1 2 3 4 5/2 0 0 5 0/3 0 0 6 0/0 0 8 7 0/0 0 9 8 9"),
    ],
)
def test_plain_steps(run, name, lines):
    assert run("steps", "--plain", CASES / name).stdout.splitlines() == lines.split("/")


def test_steps_tells_walls_from_unreached_cells(run):
    assert run("steps", CLASSIC).stdout.splitlines()[4] == " .  # 12 11  #"
    assert run("steps", "-", "--costs", "--limit", 3, input="1 2.5 9").stdout.splitlines()[0] == "0.00 2.50    ."


def test_several_files_give_the_highest_status(run):
    assert run(CLASSIC, CASES / "no-path.in").exit_code == 1
    result = run("solve", "--json", "absent.in", CASES / "no-path.in", "-", input="0 0")
    assert [json.loads(line).get("found") for line in result.stdout.splitlines()] == [None, False, True]
    assert result.exit_code == 2


def test_no_path_is_explained(run, monkeypatch):
    result = run(CASES / "no-path.in")
    assert (result.exit_code, result.stderr) == (1, "")
    for words in ("no path", "9 cells", "closest to the goal is (4,2)", "remove 1 wall"):
        assert words in result.stdout
    monkeypatch.setattr("mazewalk._cli.solve.LARGEST_DIAGNOSED", 10)
    assert "Add --diagnose" in run(CASES / "no-path.in").stdout
    assert "remove 1 wall" in run(CASES / "no-path.in", "--diagnose").stdout


def test_a_route_that_falls_short(run):
    result = run(CASES / "no-path.in", "--nearest", "--json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["found"], answer["goal"], answer["steps"]) == (1, False, [4, 2], 8)


def test_modes(run):
    flags = "--moves 8 --cut-corners always --diagonal-cost 1.5 --fewest-turns --goal 0,3 --goal 1,2 --json"
    assert json.loads(run("-", *flags.split(), input="0 1 0 0\n1 0 0 0").stdout)["cost"] == 2.5


def test_a_thin_walled_maze_is_spoken_of_in_rooms(run):
    answer = json.loads(run(THIN, "--start", "1,0", "--goal", "2,1", "--json").stdout)
    assert (answer["shape"], answer["unit"], answer["steps"], answer["cost"]) == ([5, 5], "room", 2, 2)
    assert (answer["path"], answer["directions"]) == ([[1, 0], [1, 1], [2, 1]], ["R", "D"])
    assert run("steps", THIN, "--limit", 2).stdout.splitlines()[:2] == ["0 . . . .", "1 2 . . ."]
    assert "queue: (1,1)" in run("explain", THIN).stdout
    assert "remove 1 wall: (0,0)-(0,1)" in run("-", input="+--+--+\n|S |G |\n+--+--+").stdout


@needs_public
def test_a_ros_map_is_spoken_of_in_metres(run):
    flags = "--start-xy 1.525,1.525 --goal-xy 28.025,13.025 --radius-m 0.2 --json"
    answer = json.loads(run(PUBLIC / "ros/depot.yaml", *flags.split()).stdout)
    assert (answer["length_m"], answer["path_xy"][0], answer["path_xy"][-1]) == (38, [1.525, 1.525], [28.025, 13.025])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([CLASSIC, "--start", "0,1"], "(0,1) is on a wall. The nearest open cell is (0,0)"),
        ([CLASSIC, "--start", "-1,0"], "(-1,0) is outside the 6x5"),
        ([CLASSIC, "--goal", "1.5,0"], "(1.5,0)"),
        ([CLASSIC, "--goal", "far"], "ROW,COL"),
        ([CLASSIC, "--cut-corners", "always"], "--moves 8"),
        ([CLASSIC, "--start-xy", "1,1"], "ROS"),
        ([CLASSIC, "--radius", "1"], "radius"),
        ([CLASSIC, "-o", "out.doc"], ".png"),
        ([CLASSIC, CLASSIC, "-o", "out.png"], "one file"),
        ([CLASSIC, "-o", "absent/out.png"], "absent/out.png"),
        ([THIN, "--moves", "8"], "rooms"),
        ([THIN, "--radius", "1"], "rooms"),
        ([THIN, "--costs"], "--costs"),
        ([THIN, "--goal", "5,0"], "outside the 5x5"),
        (["absent.in"], "absent.in: No such file"),
        ([CASES], "Give the name of a file"),
        (["slove", CLASSIC], "Did you mean solve"),
        (["steps", CLASSIC, "--limit", "-1"], "limit"),
        (["generate", 5, 5, "--density", "0.5"], "scatter"),
        (["generate", 99999, 99999], "--max-cells"),
        (["convert", CLASSIC, "out.doc"], "--to"),
    ],
)
def test_bad_input(run, words, message):
    result = run(*words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_the_input_is_never_overwritten(run, tmp_path):
    mw.save([[0, 0]], tmp_path / "maze.png")
    before = (tmp_path / "maze.png").read_bytes()
    for words in (["solve", "maze.png", "-o"], ["steps", "maze.png", "-o"], ["convert", "maze.png"]):
        assert run(*words, "./maze.png").exit_code == 2
    (tmp_path / "maze.yaml").write_text((ROOT / "examples/office.yaml").read_text().replace("office.pgm", "maze.png"))
    assert "never overwritten" in run("maze.yaml", "--start", "0,0", "--goal", "0,1", "-o", "maze.png").stderr
    assert (tmp_path / "maze.png").read_bytes() == before


@needs_posix
def test_control_characters_never_reach_the_terminal(run, tmp_path):
    (tmp_path / "a\x1b[2J.in").write_text("0 0")
    (tmp_path / "b\x1b[2J.in").write_text("0 \x1b[2J 0\n0 0 0")
    for words in (["a\x1b[2J.in"], ["b\x1b[2J.in"], ["c\x1b[2J.in"], ["steps", "a\x1b[2J.in", "d\x1b[2J.in"]):
        output = run(*words, color=True).output
        assert "\x1b" not in output
        assert "\\x1b[2J.in" in output


def test_convert_and_generate(run, tmp_path):
    result = run("generate", 9, 11, "--kind", "braid")
    seed = int(result.stderr.removeprefix("Seed: "))
    assert mw.parse(result.stdout) == mw.generate(9, 11, kind="braid", seed=seed)
    assert run("convert", "-", "maze.txt", "--to", "thin", input=result.stdout).exit_code == 0
    assert mw.load(tmp_path / "maze.txt") == mw.parse(result.stdout)
    assert "cannot hold these ends" in run("convert", "maze.txt", "maze.npy").stderr


@pytest.mark.parametrize("command", ["solve", "steps"])
@pytest.mark.parametrize("name", ["no-path.in", "thin-walls.txt", "green-red-dots.png"])
def test_pictures(run, tmp_path, command, name):
    for kind in ("png", "gif"):
        run(command, CASES / name, "-o", f"out.{kind}")
        with Image.open(tmp_path / f"out.{kind}") as image:
            assert image.format == kind.upper()


def results(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


def test_batch_reports_a_bad_row_in_its_place(run):
    queries = "0,0,5,4\n0,0,4,0\n0,1,0,0\n=1+1,0,0,0\n1,2\n0,0,9,9\n2,2,2,2\n"
    result = run("batch", CLASSIC, "-", input=queries)
    rows = results(result)
    assert [row["status"] for row in rows] == ["found", "no-path", "error", "error", "error", "error", "found"]
    assert (rows[0]["steps"], rows[6]["cost"], rows[3]["start_row"]) == ("13", "0", "'=1+1")
    assert rows[2]["error"].startswith("line 3: The start (0,1) is on a wall")
    assert result.exit_code == 2
    assert "2 found, 1 with no path, 4 errors" in result.stderr


def test_batch_skips_comments_but_not_spreadsheet_errors(run):
    rows = results(run("batch", CLASSIC, "-", input="# mine\n#DIV/0!,0,0,0\n#N/A,0,0,0\n0,0,0,0"))
    assert [row["status"] for row in rows] == ["error", "error", "found"]


def test_batch_follows_the_header(run):
    queries = "\ufeffid;Goal Row;goal_col;start_row;start_col\r\na;5;4;0;0\r\n"
    assert run("batch", CLASSIC, "-", input=queries).stdout.splitlines()[1] == "0,0,5,4,found,13,13,"
    assert "start_row" in run("batch", CLASSIC, "-", input="x1,y1,x2,y2\n0,0,4,5").stderr


def test_a_scenario_that_differs(run):
    result = run("batch", CLASSIC, "-", input="version 1.0\n0 a b.map 5 6 0 0 2 1 3.00\n0 m 5 6 0 0 2 1 3.01\n")
    assert ([row["matches"] for row in results(result)], result.exit_code) == (["true", "false"], 1)


@needs_public
@pytest.mark.parametrize("scenario", sorted(PUBLIC.glob("movingai/*.scen")), ids=lambda path: path.name)
def test_published_lengths(run, kernel, scenario):
    version, *rows = scenario.read_text().splitlines()
    result = run("batch", scenario.with_suffix(""), "-", input="\n".join([version, *rows[::10]]))
    assert [row["matches"] for row in results(result)] == ["true"] * len(rows[::10])
    assert result.exit_code == 0


def test_a_scenario_without_a_version_or_sizes(run):
    for queries in ("0 maps/a.map 0 0 2 1 3\n1\tmaps/a.map\t0\t0\t0\t2\t2.00", "0 a b.map 5 6 0 0 2 1 3\n" * 2):
        result = run("batch", CLASSIC, "-", input=queries)
        assert ([row["matches"] for row in results(result)], result.exit_code) == (["true", "true"], 0)


@pytest.mark.parametrize(("flags", "steps"), [(["--moves", 4], "2"), (["--cut-corners", "always"], "1")])
def test_a_scenario_with_other_moves_is_not_compared(run, flags, steps):
    result = run("batch", CLASSIC, "-", *flags, input="version 1\n0 m 5 6 0 0 1 1 2.00")
    (row,) = results(result)
    assert (row["steps"], row["expected"], row["matches"], result.exit_code) == (steps, "2.00", "", 0)
    assert "match" not in result.stderr


def test_a_query_with_both_ends_in_water_stays_in_it(run, tmp_path):
    (tmp_path / "lake.map").write_text("type octile\nheight 3\nwidth 5\nmap\nWWW.W\nW.W..\n..W..\n")
    rows = results(run("batch", "lake.map", "-", input="0,0,0,2\n1,0,1,2\n0,0,0,4\n1,1,1,3\n1,1,0,0"))
    assert [row["steps"] or row["status"] for row in rows] == ["2", "4", "no-path", "no-path", "error"]
    assert mw.load(tmp_path / "lake.map").walls[0].tolist() == [1, 1, 1, 0, 1]


def test_batch_answers_before_it_has_read_every_row(run, monkeypatch):
    rows, unread = io.BytesIO(b"0,0,5,4\n" * 100_000), []

    def stop(*_, **__):
        unread.append(len(rows.getvalue()) - rows.tell())
        raise KeyboardInterrupt

    monkeypatch.setattr("mazewalk._cli.answers.solve_many", stop)
    run("batch", CLASSIC, "-", input=rows)
    assert unread[0] > 600_000


@pytest.mark.parametrize(
    "odd", ["0;0;5;4", "0 0  5 4", "0\t0\t5\t4", '"0","0","5","4"', "0.0,0,5,4,,", "０，０，５，４", " 0 | 0 | 5 | 4 "]
)
def test_each_line_of_queries_may_be_spelled_its_own_way(run, odd):
    result = run("batch", CLASSIC, "-", input=f"{odd}\n0,0,5,4\n{odd}")
    assert result.stdout.splitlines()[1:] == ["0,0,5,4,found,13,13,"] * 3


@pytest.mark.parametrize("bad", ['"0,0,5,4', "1_0,0,0,0", "0,0,0," + "9" * 400, "0,0,0," + "9" * 30, "0,0,0,0,0"])
def test_a_bad_line_of_queries_spoils_no_other(run, bad):
    rows = results(run("batch", CLASSIC, "-", input=f"0,0,5,4\n{bad}\n0,0,5,4"))
    assert [row["status"] for row in rows] == ["found", "error", "found"]


@pytest.mark.parametrize("encoding", ["utf-16", "gbk", "cp1252"])
def test_queries_in_another_encoding(run, encoding):
    queries = "name,start_row,start_col,goal_row,goal_col\r\ncafé,0,0,5,4\r\n".encode(encoding)
    assert run("batch", CLASSIC, "-", input=queries).stdout.splitlines()[1:] == ["0,0,5,4,found,13,13,"]


@pytest.mark.parametrize(
    "queries", ["0,0,5,4\x1a", "0,0,5,4\n\x1a\n", "0,0,5,4\n\0\0", "0,0,5,4\n" * 9000 + "０，０，５，４"], ids=len
)
def test_what_comes_last_in_a_file_of_queries(run, queries):
    result = run("batch", CLASSIC, "-", input=queries.encode())
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "0,0,5,4,found,13,13,")


def test_batch_counts_in_rooms(run):
    rows = results(run("batch", THIN, "-", input="1,0,2,1\n0,0,5,0"))
    assert (rows[0]["steps"], rows[0]["cost"]) == ("2", "2")
    assert "room (5,0) is outside the 5x5" in rows[1]["error"]


def test_a_cure_is_a_keyword_in_the_library_and_a_flag_in_the_command(run):
    with pytest.raises(mw.MazeError, match=r"Give start= and goal= .* use wall=0\.$"):
        mw.solve(mw.parse("1 0\n0 0"))
    assert re.search(r"Give --start and --goal .* use --wall 0\.$", run("-", input="1 0\n0 0").stderr)
    assert "mark '{wall}'" in run("-", "--goal-mark", "{wall}", input="0 0").stderr
