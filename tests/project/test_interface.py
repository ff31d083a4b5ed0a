"""Pins the public interface. Add to these tables; changing an entry breaks someone's program."""

import inspect
import json
import re
from importlib.metadata import version

import click
import pytest
from helpers import CASES, ROOT

import mazewalk as mw
from mazewalk._cli import command

READING = (
    "*, format=None, wall=None, start_mark=None, goal_mark=None, costs=False, invert=False, threshold=None, "
    "outside='auto', unknown='wall', max_cells=None"
)
SIGNATURES = {
    "Maze": "walls, start=None, goal=None, costs=None",
    "Moves": "diagonal_cost=1.4142135623730951, cut_corners='never'",
    "load": f"file, {READING}",
    "parse": f"text, {READING}",
    "save": "maze, path, format=None",
    "solve": "maze, start=None, goal=None, *, moves=4, fewest_turns=False, nearest=False",
    "step_map": "maze, start=None, *, moves=4, limit=None",
    "cost_map": "maze, start=None, *, moves=4, limit=None",
    "solve_many": "maze, starts, goals, *, moves=4, workers=None",
    "diagnose": "maze, start=None, goal=None, *, moves=4",
    "inflate": "maze, radius=None, *, radius_m=None",
    "trace": "maze, start=None, goal=None, *, method='bfs'",
    "explain": "maze, start=None, goal=None, *, method='bfs'",
    "draw": "maze, route=None, *, steps=None, highlight=None",
    "generate": "rows, cols, *, kind='perfect', seed=None, density=None, solvable=True",
    "engine": "",
}
READ = "--format --wall --start-mark --goal-mark --costs --invert --threshold --outside --unknown --max-cells"
START, GOAL, BODY = "--start --start-xy", "--goal --goal-xy", "--radius --radius-m"
MOVES = "--moves --diagonal-cost --cut-corners"
FLAGS = {
    "solve": f"{READ} {START} {GOAL} {MOVES} {BODY} -o --output --json --fewest-turns --nearest --diagnose",
    "steps": f"{READ} {START} {MOVES} {BODY} -o --output --plain --limit",
    "explain": f"{READ} {START} {GOAL} -o --output --method",
    "batch": f"{READ} {MOVES} {BODY} -o --output --workers",
    "convert": f"{READ} {START} {GOAL} {BODY} --to",
    "generate": "--kind --seed --density --solvable --no-solvable -o --output --to --max-cells",
}
KEYS = "file shape unit starts goals found start goal steps cost turns path directions"


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))[1:-1]


def members(value):
    return " ".join(name for name in dir(value) if not name.startswith("_"))


def test_names_and_signatures():
    assert set(mw.__all__) == set(members(mw).split()) == {*SIGNATURES, "MazeError", "Route"}
    assert {name: signature(getattr(mw, name)) for name in SIGNATURES} == SIGNATURES
    assert issubclass(mw.MazeError, ValueError)
    assert mw.__version__ == version("mazewalk")


def test_members():
    maze = mw.Maze([[0, 0]])
    assert members(maze) == "costs frame goals replace shape starts walls"
    assert signature(maze.replace) == "*, block=None, unblock=None, start=Ellipsis, goal=Ellipsis, costs=Ellipsis"
    assert members(maze.frame) == "from_cells scale to_cells"
    assert members(mw.solve(maze)) == "cells cost directions reached steps turns"
    assert members(mw.diagnose(maze)) == "nearest reachable walls_to_remove"
    assert members(mw.draw(maze)) == members(mw.explain(maze)) == "save"
    assert next(mw.trace(maze))._fields == ("cell", "parent", "depth", "added")


@pytest.mark.parametrize("name", FLAGS)
def test_flags(name):
    options = [each for each in command.get_command(None, name).params if isinstance(each, click.Option)]
    assert {flag for option in options for flag in option.opts + option.secondary_opts} == set(FLAGS[name].split())


def test_json_keys_columns_and_exit_statuses(run):
    for file, status, keys in [("plain.in", 0, KEYS), ("no-path.in", 1, KEYS), ("empty.in", 2, "file error")]:
        result = run("solve", CASES / file, "--json")
        assert (result.exit_code, " ".join(json.loads(result.stdout))) == (status, keys)
    result = run("solve", ROOT / "examples/office.yaml", "--start-xy", "1,1", "--goal-xy", "2,2", "--json")
    assert " ".join(json.loads(result.stdout)) == f"{KEYS} path_xy length_m"
    columns = "start_row,start_col,goal_row,goal_col,status,steps,cost,error"
    assert run("batch", CASES / "plain.in", "-", input="0,0,0,0").stdout.split()[0] == columns
    assert run("batch", CASES / "plain.in", "-", input="version 1").stdout.split()[0] == f"{columns},expected,matches"
    assert re.fullmatch(rf"mazewalk {mw.__version__} \({mw.engine()} engine.*\)\n", run("--version").stdout)
