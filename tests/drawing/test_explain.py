import re

import numpy as np
import pytest
from helpers import CASES, cells

import mazewalk as mw

CLASSIC = mw.load(CASES / "classic-1.ini")


def test_the_first_turns(run):
    turns = re.findall(r"take (\S+),.*?queue: ([^\n]*)", run("explain", CASES / "classic-1.ini").stdout, re.DOTALL)
    assert turns[:5] == [
        ("(0,0)", "(1,0)"),
        ("(1,0)", "(2,0) (1,1)"),
        ("(2,0)", "(1,1)"),
        ("(1,1)", "(1,2)"),
        ("(1,2)", "(0,2) (2,2)"),
    ]


def test_each_neighbour_gets_its_reason():
    text = " ".join(str(mw.explain(CLASSIC)).split())
    assert "up (1,0) seen left (2,-1) outside down (3,0) wall right (2,1) wall" in text
    assert "The path takes 13 steps: " + " ".join(f"({row},{col})" for row, col in cells(mw.solve(CLASSIC))) in text


def test_events():
    events, steps = list(mw.trace(CLASSIC)), mw.step_map(CLASSIC)
    assert events[:2] == [((0, 0), None, 0, ((1, 0),)), ((1, 0), (0, 0), 1, ((2, 0), (1, 1)))]
    assert all(event.depth == steps[event.cell] for event in events)
    assert events[-1].cell == (5, 4)


def test_a_trace_ends_at_the_goal_that_solve_picks():
    assert list(mw.trace(np.zeros((2, 2)), (0, 0), [(1, 0), (0, 1)]))[-1].cell == (0, 1)


def test_a_trace_is_lazy_but_its_checks_are_not():
    assert next(mw.trace(np.zeros((4000, 4000), bool))).cell == (0, 0)
    with pytest.raises(mw.MazeError, match="bfs"):
        mw.trace(CLASSIC, method="astar")


def test_depth_first_is_compared_with_the_shortest():
    assert "2 steps longer than the shortest, which takes 4" in str(
        mw.explain(mw.parse("S..\n.#.\n.#.\n..."), goal=(3, 1), method="dfs")
    )
    assert list(mw.trace(np.zeros((1, 20_000)), method="dfs"))[-1].depth == 19_999


def test_no_path(run):
    result = run("explain", CASES / "no-path.in")
    assert (result.exit_code, "there is no path" in result.stdout) == (1, True)


def test_too_large_to_explain():
    with pytest.raises(mw.MazeError, match=r"mazewalk\.draw"):
        mw.explain(np.zeros((513, 512)))
