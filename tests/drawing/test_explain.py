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
        mw.trace(CLASSIC, method="greedy")


def test_depth_first_is_compared_with_the_shortest():
    assert "2 steps longer than the shortest, which takes 4" in str(
        mw.explain(mw.parse("S..\n.#.\n.#.\n..."), goal=(3, 1), method="dfs")
    )
    assert list(mw.trace(np.zeros((1, 20_000)), method="dfs"))[-1].depth == 19_999


@pytest.mark.parametrize(
    ("text", "is_only"),
    [("S.#\n#..\n..E", False), ("S.#\n#.#\n..E", True), ("S.E\n#.#\n...\n...", True), ("E.S.E", False)],
)
def test_depth_first_knows_when_there_is_one_path(text, is_only):
    said = str(mw.explain(mw.parse(text), method="dfs"))
    assert ("There is only one path" in said) == is_only
    assert not (is_only and "luck" in said)


@pytest.mark.parametrize("method", ["dijkstra", "astar"])
@pytest.mark.parametrize("seed", range(40))
def test_costs_are_honoured(method, seed):
    random = np.random.default_rng(seed)
    walls = random.random((7, 9)) < 0.2
    start, *goals = map(tuple, random.choice(np.argwhere(~walls), 2 + seed % 3, replace=False).tolist())
    maze = mw.Maze(walls, start, goals, random.choice([0.5, 1, 2, 9], walls.shape) if seed % 4 else None)
    events, route, text = list(mw.trace(maze, method=method)), mw.solve(maze), str(mw.explain(maze, method=method))
    assert len({event.cell for event in events}) == len(events)
    if route is None:
        assert len(events) == (mw.step_map(maze) >= 0).sum()
        return
    path, parents = [events[-1].cell], {event.cell: event.parent for event in events}
    while parents[path[-1]]:
        path.append(parents[path[-1]])
    told = [tuple(map(int, cell)) for cell in re.findall(r"\((\d+),(\d+)\)", text.split("The path takes")[1])]
    assert (path[0], events[-1].depth) == (cells(route)[-1], len(path) - 1)
    assert mw.check(maze, path[::-1])
    assert mw.check(maze, told)
    assert maze.costs is not None or method == "astar" or told == cells(route)


def test_a_star_takes_fewer_cells():
    taken = [len(list(mw.trace(np.zeros((9, 9)), method=method))) for method in ("dijkstra", "astar")]
    assert taken == [81, 17]


def test_the_words_for_costs():
    text = str(mw.explain(mw.Maze(np.zeros((2, 3)), (0, 0), (0, 2), [[1, 9, 1], [1, 1, 1]]), method="astar"))
    assert "Turn 1: take (0,0), at cost 0, with at least 2 to go." in text
    assert "queue: (1,0)=4 (0,1)=10" in text
    assert "The path takes 4 steps, at cost 4: (0,0) (1,0) (1,1) (1,2) (0,2)" in text


def test_no_path(run):
    result = run("explain", CASES / "no-path.in")
    assert (result.exit_code, "there is no path" in result.stdout) == (1, True)


def test_too_large_to_explain():
    with pytest.raises(mw.MazeError, match=r"mazewalk\.draw"):
        mw.explain(np.zeros((513, 512)))
