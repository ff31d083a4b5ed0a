import json

import pytest
from helpers import ROOT

ROW = "S.......E\n........."


def answer(run, maze, flags):
    return json.loads(run("solve", "-", "--json", *flags.split(), input=maze).stdout)


def test_stops_keep_their_order_unless_any_will_do(run):
    given = answer(run, ROW, "--via 1,7 --via 1,3 --from-one")
    best = answer(run, ROW, "--via 0,6 --via 0,2 --any-order")
    assert (given["steps"], given["via"], best["steps"], best["via"]) == (16, [[1, 7], [1, 3]], 8, [[0, 2], [0, 6]])
    assert "Stops, in the order visited: (1,0)\n" in run("-", "--via", "bottom-left", input="....S..E\n........").stdout


@pytest.mark.parametrize(
    ("maze", "flags", "words"),
    [
        ("S.E#.", "--via 0,1 --via 0,4", "No path leads from (0,1) to (0,4)"),
        ("S.E#.", "--via 0,1 --via 0,4 --any-order", "No path leads from (0,0) to (0,4)"),
        ("S.\n.E", "--via 0,1 --via 1,0 --any-order --moves 0,1:1,0", "no order"),
    ],
)
def test_no_path_through_the_stops(run, maze, flags, words):
    result = run("-", "-o", "a.png", *flags.split(), input=maze)
    assert (result.exit_code, words in result.stdout) == (1, True)


def test_waypoints(run):
    assert answer(run, "S...\n...E", "--smooth")["waypoints"] == [[0, 0], [1, 3]]
    assert answer(run, "S#E", "--smooth")["waypoints"] is None
    said = run(ROOT / "examples/office.yaml", "--start-xy", "1,1", "--goal-xy", "2,2", "--smooth").stdout
    assert said.endswith("Waypoints: (59,20) (39,40)\nWaypoints in metres (x,y): (1.025,1.025) (2.025,2.025)\n")


def test_bodies(run):
    gap = "S...\n....\n#.##\n..E.\n...."
    assert answer(run, gap, "--size 2,1")["found"] and not answer(run, gap, "--size 2")["found"]
    assert answer(run, "#S.E", "--margin 3")["cost"] == pytest.approx(4 + 1)
    assert "no room for the body" in run("-", "--size", "2x2", input=gap).stdout


@pytest.mark.parametrize(
    ("maze", "flags", "words"),
    [
        (ROW, "--any-order", "Give them with --via"),
        (ROW, "--via 0,1 --count", "no stops"),
        (ROW, "--via 0,1 --fewest-turns", "no stops"),
        (ROW, "--size 1.5", "whole numbers"),
        (ROW, "--smooth --wrap all", "ignore this maze's wrap"),
        ("+-+-+\n|S G|\n+-+-+", "--smooth", "no waypoints"),
    ],
)
def test_what_does_not_combine(run, maze, flags, words):
    result = run("-", *flags.split(), input=maze)
    assert (result.exit_code, words in result.stderr) == (2, True), result.stderr
