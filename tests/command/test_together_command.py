import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import ROOT
from PIL import Image
from schedules import validate

import mazewalk as mw
from mazewalk._drawing.agents import AgentsLayout
from mazewalk._drawing.palette import css
from mazewalk._search.together import Crowd

pytestmark = pytest.mark.usefixtures("every_plan_validated")

DEPOT = ROOT / "examples/depot.txt", ROOT / "examples/robots.csv"
ENDS = np.loadtxt(DEPOT[1], int, skiprows=1, delimiter=",").reshape(-1, 2, 2)


def validate_routes(maze, ends, routes):
    last = max(map(len, routes))
    cells = np.stack([[*route, *route[-1:] * (last - len(route))] for route in routes], axis=1)
    plan = SimpleNamespace(cells=cells, cost=sum(map(len, routes)) - len(routes), route=routes.__getitem__)
    validate(maze, ends[:, 0], ends[:, 1], plan, checks_bound=False)


def routes_in(file):
    rows = np.loadtxt(file, int, skiprows=1, delimiter=",")
    routes = [rows[rows[:, 0] == agent] for agent in range(rows[-1, 0] + 1)]
    assert all(route[:, 1].tolist() == list(range(len(route))) for route in routes)
    return [route[:, 2:].tolist() for route in routes]


def test_the_csv_and_the_json_hold_one_valid_plan(run):
    result = run("together", *DEPOT, "--count", 5, "--json", "-o", "plan.csv")
    record = json.loads(result.stdout)
    assert (result.exit_code, record["found"], record["agents"], record["routes"]) == (
        0,
        True,
        5,
        routes_in("plan.csv"),
    )
    assert (record["time_steps"], record["lower_bound"]) == (max(map(len, record["routes"])) - 1, 62)
    assert record["cost"] == sum(len(route) - 1 for route in record["routes"])
    assert Path("plan.csv").read_text().startswith("agent,time,row,col\n0,0,3,0\n")
    validate_routes(mw.load(DEPOT[0]), ENDS[:5], record["routes"])


def test_layers_and_counting_from_one(run):
    mw.save(maze := mw.Maze(np.zeros((2, 1, 2)), grid="cube"), "cube.npz")
    result = run("together", "cube.npz", "-", "--from-one", "-o", "plan.csv", input="1,1,1,2,1,2\n2,1,2,1,1,1")
    assert result.exit_code == 0 and Path("plan.csv").read_text().startswith("agent,time,layer,row,col\n0,0,1,1,1\n")
    routes = [(np.array(route) - 1).tolist() for route in routes_in("plan.csv")]
    validate_routes(maze, np.array([[(0, 0, 0), (1, 0, 1)], [(1, 0, 1), (0, 0, 0)]]), routes)


@pytest.mark.parametrize(
    ("agents", "flags", "status", "words"),
    [
        ("0,0,0,1\n0,2,0,4", [], 1, "agent 1 cannot get from (0,2) to (0,4)"),
        ("0,0,0,1\n0,2,0,4", ["--json"], 1, '{"found": false, "agents": 2, "stranded": 1}'),
        ("0,0,0,1\n0,2,0,4", ["--wrap", "all", "--link", "0,2:0,4"], 0, "no plan costs less"),
        ("0,0,0,2\n0,2,0,0", [], 1, "cannot all get past each other"),
        ("0,0,0,1\n0,2,0,1", [], 2, "Agents 0 (line 1) and 1 (line 2) have the same goal, (0,1)"),
        ("0,0,0,1\n0,3,0,2", [], 2, "Agent 1 (line 2): The start (0,3) is on a wall"),
        ("0,0,0,1\n0,x,0,2", [], 2, "line 2: start_col"),
        ("0,0,0,1\n0,x,0,2", ["--count", 1], 0, "1 agent"),
        ("0,0,0,1", ["--count", 2], 2, "only 1 agent"),
        ("0,0,0,1e30", [], 2, "outside"),
        ("start_row,start_col,goal_row,goal_col", [], 2, "no agents"),
        ("version 1\n0 a.map 9 9 0 0 1 0 1", [], 2, "for a 9x9 map"),
        ("version 1\n0 a.map 5 1 0 0 1 0 1", ["--from-one"], 0, "Agent 0: (1,1) (1,2)"),
        ("0,0,0,1", ["--moves", 8], 2, "diagonals"),
        ("0,0,0,1", ["--timeout", 0, "--json"], 2, '{"error": "No plan was found in 0 s'),
        ("0,0,0,1", ["--improve", -1], 2, "--improve is -1"),
        ("0,0,0,1", ["-o", "plan.txt"], 2, ".csv"),
        ("0,0,0,1", ["--spacing", 30], 2, "give --spacing 1"),
        ("0,0,0,1", ["--improve", "inf", "-o", "no/plan.csv"], 2, "cannot be written"),
        ("0,0,0,1", ["-o", "agents.csv"], 2, "never overwritten"),
    ],
)
def test_statuses(run, agents, flags, status, words):
    Path("line.txt").write_text("...#.\n")
    Path("agents.csv").write_text(agents)
    result = run("together", "line.txt", "agents.csv", *flags)
    assert result.exit_code == status and words in result.output


def test_rooms_are_refused(run):
    mw.save(mw.generate(5, 5, seed=0), "rooms.thin")
    assert "mazewalk convert" in run("together", "rooms.thin", "-", input="0,0,1,1").stderr


def test_ctrl_c_while_improving_writes_the_best_plan(run, monkeypatch):
    improve, costs = Crowd.improve, []

    def interrupted(crowd, seconds):
        for cost in improve(crowd, seconds):
            costs.append(cost)
            if cost < costs[0]:
                raise KeyboardInterrupt
            yield cost

    monkeypatch.setattr(Crowd, "improve", interrupted)
    result = run("together", *DEPOT, "--improve", "inf", "-o", "plan.csv")
    assert result.exit_code == 0 and "best plan so far" in result.stderr and f"Cost: {costs[-1]}," in result.stdout
    validate_routes(mw.load(DEPOT[0]), ENDS, routes_in("plan.csv"))


def test_each_agent_keeps_its_colour_through_the_animation(run):
    assert run("together", *DEPOT, "--count", 3, "-o", "plan.gif").exit_code == 0
    plan = mw.solve_together(maze := mw.load(DEPOT[0]), ENDS[:3, 0], ENDS[:3, 1])
    layout = AgentsLayout(mw.draw(maze, plan)._scene, plan, 900, 1000)
    with Image.open("plan.gif") as gif:
        for time, cells in enumerate(plan.cells):
            gif.seek(time * (gif.n_frames - 1) // (len(plan.cells) - 1))
            for (x, y), colour in zip(layout.map.panels[0].centres(cells), layout.colours, strict=True):
                seen = gif.convert("RGB").getpixel((int(x + 0.35 * layout.size), int(y)))
                assert np.abs(np.subtract(seen, colour)).max() < 24


@pytest.mark.parametrize("kind", ["png", "svg", "gif"])
@pytest.mark.parametrize(
    "maze",
    [
        mw.Maze(np.zeros((4, 4)), grid="hex-odd-r", wrap="all"),
        mw.Maze(np.zeros((2, 2, 2)), grid="floors", links=[((0, 0, 0), (1, 0, 0)), ((1, 1, 1), (0, 1, 1))]),
        mw.Maze(np.zeros((14, 2, 2)), grid="cube"),
    ],
    ids=["hex", "floors", "deep"],
)
def test_a_plan_is_drawn_in_any_world(tmp_path, maze, kind):
    ends = np.argwhere(~maze.walls)[[0, -1]]
    mw.draw(maze, plan := mw.solve_together(maze, ends, ends[::-1])).save(file := tmp_path / f"plan.{kind}")
    mw.draw(maze, mw.solve_together(maze, [], [])).save(empty := tmp_path / f"empty.{kind}")
    assert file.stat().st_size > empty.stat().st_size
    with pytest.raises(mw.MazeError, match="plan"):
        mw.draw([[0]], plan)
    with pytest.raises(mw.MazeError, match="open cells"):
        mw.draw(maze.replace(block=ends[0]), plan)
    with pytest.raises(mw.MazeError, match="no GIS form"):
        mw.draw(maze, plan).save(tmp_path / "plan.geojson")


@pytest.mark.parametrize(
    ("keywords", "moves", "lines"),
    [({}, [(0, 2)], 1), ({"wrap": "all"}, None, 0), ({"links": [((0, 0), (0, 4))]}, None, 0)],
)
def test_a_route_has_a_line_but_for_links_and_joined_edges(tmp_path, keywords, moves, lines):
    maze = mw.Maze(np.zeros((1, 5)), **keywords)
    drawing = mw.draw(maze, plan := mw.solve_together(maze, [(0, 0)], [(0, 4)], moves=moves))
    drawing.save(tmp_path / "plan.svg")
    colour = css(AgentsLayout(drawing._scene, plan, 900, 1000).colours[0])
    assert (tmp_path / "plan.svg").read_text().count(f'stroke="{colour}"') == lines
