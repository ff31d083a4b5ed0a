"""Pins what has been released. Additions pass; anything that would break someone's program fails.

Add each new name to these tables, and never change an entry.
"""

import inspect
import json
import re
from importlib.metadata import version

import click
import pytest
from helpers import CASES, ROOT

import mazewalk as mw
from mazewalk._cli import command
from mazewalk._formats.options import FOR_EVERY_FORMAT
from mazewalk._formats.registry import FORMATS, OPTIONS, every_format

READING = (
    "*, format=None, wall=None, start_mark=None, goal_mark=None, costs=False, invert=False, threshold=None, "
    "outside='auto', unknown='wall', max_cells=None, encoding=None, index=None, marks=True, crop=None, lattice=False, "
    "grid=None, layer=None, spacing=None, keys=False, heights=False"
)
WORLD = "wrap=None, links=None, barred=None, spacing=None, charge='entry'"
SIGNATURES = {
    "Maze": f"walls, start=None, goal=None, costs=None, *, grid='square', {WORLD}, "
    "frame=None, keys=None, doors=None, heights=None",
    "Walker": "moves=None, *, turn_cost=0, heading=None, run=None, slide=False, break_walls=0, climb=None, drop=None, "
    "collect=False",
    "Moves": "diagonal_cost=1.4142135623730951, cut_corners='never'",
    "load": f"file, {READING}",
    "load_all": f"file, {READING}",
    "parse": f"text, {READING}",
    "save": "maze, path, format=None",
    "solve": "maze, start=None, goal=None, *, moves=4, fewest_turns=False, nearest=False, via=None, any_order=False",
    "step_map": "maze, start=None, *, moves=4, limit=None",
    "cost_map": "maze, start=None, *, moves=4, limit=None",
    "solve_many": "maze, starts, goals, *, moves=4, workers=None, fewest_turns=False, nearest=False, on_wall='raise', "
    "costs=None, cluster=None",
    "prepare": "maze, *, moves=None",
    "flow_field": "maze, goal=None, *, moves=None, limit=None",
    "cost_matrix": "maze, starts, goals=None, *, moves=None, workers=None",
    "visible": "maze, a, b",
    "smooth": "maze, route",
    "diagnose": "maze, start=None, goal=None, *, moves=4",
    "inflate": "maze, radius=None, *, radius_m=None, size=None, margin=None, margin_m=None",
    "trace": "maze, start=None, goal=None, *, method='bfs'",
    "explain": "maze, start=None, goal=None, *, method='bfs'",
    "draw": "maze, route=None, *, steps=None, highlight=None, field=None, waypoints=None, detours=None",
    "detour_map": "maze, start=None, goal=None, *, moves=None",
    "generate": "rows, cols, *, kind='perfect', seed=None, density=None, solvable=True, grid='square', layers=None, "
    "algorithm='backtracker'",
    "generate_many": "count, rows, cols, *, kind='perfect', algorithm='backtracker', seed=None, density=None, "
    "workers=None",
    "cost_maps": "stack, starts, *, moves=None, costs=None, workers=None",
    "worksheet": "mazes, *, per_page=1, paper='a4', answers=True, title=None",
    "solve_together": "maze, starts, goals, *, moves=None, timeout=10, improve=0, seed=0",
    "engine": "",
    "count_paths": "maze, start=None, goal=None, *, moves=None",
    "check": "maze, path, start=None, goal=None, *, moves=None",
}
READ = (
    "--format --wall --start-mark --goal-mark --costs --invert --threshold --outside --unknown --max-cells --encoding "
    "--index --no-marks --crop --lattice --from-one --grid --layer --keys --heights"
)
START, GOAL = "--start --start-xy --start-lonlat", "--goal --goal-xy --goal-lonlat"
BODY = "--radius --radius-m --size --margin --margin-m"
JOINS = "--wrap --link --barred --spacing --charge"
MOVES = f"--moves --diagonal-cost --cut-corners {JOINS}"
PUZZLE = "--collect --turn-cost --heading --run --slide --break-walls --climb --drop"
SHEET = "--per-page --paper --answers --no-answers --title"
FLAGS = {
    "solve": f"{READ} {START} {GOAL} {MOVES} {BODY} -o --output --json --fewest-turns --nearest --diagnose --count "
    f"--via --any-order --smooth {PUZZLE}",
    "view": f"{READ} {START} {GOAL} {MOVES} {BODY} -o --output {PUZZLE}",
    "check": f"{READ} {START} {GOAL} {MOVES} -o --output --json --require {PUZZLE}",
    "steps": f"{READ} {START} {GOAL} {MOVES} {BODY} -o --output --plain --limit --detours {PUZZLE}",
    "explain": f"{READ} {START} {GOAL} -o --output --method",
    "batch": f"{READ} {MOVES} {BODY} -o --output --workers --prepare --cluster {PUZZLE}",
    "together": f"{READ} {JOINS} --moves -o --output --json --count --improve --timeout --seed",
    "convert": f"{READ} {START} {GOAL} {BODY} {JOINS} --to",
    "generate": "--kind --seed --density --solvable --no-solvable -o --output --to --max-cells --from-one "
    f"--grid --layers --algorithm --count {SHEET}",
    "sheet": f"{READ} {START} {GOAL} {SHEET} -o --output",
}
SAME_MEANING = {"moves": [None]}  # which is 4 on every maze that an earlier release could make
KEYS = "file shape unit starts goals found start goal steps cost turns path directions"
MEMBERS = {
    "Maze": "costs frame goals replace shape starts walls grid wrap links barred spacing charge nearest_open "
    "keys doors heights",
    "Frame": "from_cells scale to_cells crs from_origin from_transform",
    "Route": "cells cost directions reached steps turns length corners broken __len__ __iter__",
    "Diagnosis": "nearest reachable walls_to_remove",
    "Drawing": "save",
    "Worksheet": "save",
    "Explanation": "save",
    "Event": "added cell depth parent",
    "Moves": "cut_corners diagonal_cost",
    "Verdict": "extra fault legal message shortest",
    "Field": "advance closest costs goals route update",
    "Schedule": "cells cost lower_bound route",
}
METHODS = {
    "Maze.replace": "*, block=None, unblock=None, start=..., goal=..., costs=..., wrap=..., links=..., "
    "barred=..., spacing=..., charge=..., frame=..., keys=..., doors=..., heights=...",
    "Frame.from_origin": "resolution, x=0, y=0, yaw=0",
    "Frame.from_transform": "transform, crs=None",
    "Frame.to_cells": "points",
    "Frame.from_cells": "cells",
    "Maze.nearest_open": "cells",
    "Field.advance": "cells",
    "Field.route": "cell",
    "Field.update": "maze",
    "Schedule.route": "agent",
    "Drawing.save": "path",
    "Worksheet.save": "path",
    "Explanation.save": "path",
}
CHOICES = {
    "--format": "numbers art thin maz picture movingai ros npy json sheet npz pyamaze hex matrices mms underscores "
    "layers voxels raster esri tiled",
    "--to": "numbers csv art thin picture movingai npy hex pyamaze voxels npz",
    "--moves": "4 8 6 18 26",
    "--grid": "square hex-odd-r hex-even-r hex-odd-q hex-even-q cube",
    "--wrap": "left-right up-down all",
    "--charge": "entry mean",
    "--cut-corners": "never one-wall always",
    "--outside": "auto open wall",
    "--unknown": "wall open",
    "--method": "bfs dfs dijkstra astar",
    "--kind": "perfect braid rooms scatter",
    "--algorithm": "backtracker wilson kruskal prim division",
    "--require": "path length map",
    "--paper": "a4 letter",
}


def returned_values():
    maze = mw.Maze([[0, 0]])
    values = [maze, maze.frame, mw.solve(maze), mw.diagnose(maze), mw.draw(maze), mw.worksheet(maze)]
    values += [mw.explain(maze), next(mw.trace(maze)), mw.Moves(), mw.check(maze, "R"), mw.flow_field(maze)]
    return dict(zip(MEMBERS, [*values, mw.solve_together(maze, [(0, 0)], [(0, 1)])], strict=True))


def breaks(released, function):
    """The ways in which a call written for the released signature would now fail, or mean something else."""
    old, new = inspect.signature(eval(f"lambda {released}: None")).parameters, inspect.signature(function).parameters
    faults = [f"{name} is now required" for name in new.keys() - old if new[name].default is new[name].empty]
    for place, (name, was) in enumerate(old.items()):
        now = new.get(name)
        if now is None or now.kind not in (was.kind, was.POSITIONAL_OR_KEYWORD):
            faults.append(f"{name} is no longer taken")
        elif was.kind == was.POSITIONAL_OR_KEYWORD and list(new).index(name) != place:
            faults.append(f"{name} has moved")
        elif was.default is not was.empty and now.default not in (was.default, *SAME_MEANING.get(name, ())):
            faults.append(f"{name} has another default")
    return faults


@pytest.mark.parametrize(
    ("function", "faults"),
    [
        (lambda a, b=1, new=0, *, c=2, newer=0: None, []),
        (lambda a=0, b=1, c=2: None, []),
        (lambda a, new=0, b=1, *, c=2: None, ["b has moved"]),
        (lambda a, *, b=1, c=2: None, ["b is no longer taken"]),
        (lambda a, /, b=1, *, c=2: None, ["a is no longer taken"]),
        (lambda a, b=1: None, ["c is no longer taken"]),
        (lambda a, b=1, *, c=3, new: None, ["new is now required", "c has another default"]),
    ],
)
def test_what_counts_as_a_break(function, faults):
    assert breaks("a, b=1, *, c=2", function) == faults


@pytest.mark.parametrize("name", SIGNATURES | METHODS)
def test_old_calls_still_bind(name):
    owner, _, member = name.rpartition(".")
    assert breaks((SIGNATURES | METHODS)[name], getattr(returned_values()[owner] if owner else mw, member)) == []


def test_names():
    assert {*SIGNATURES, *MEMBERS, "MazeError", "MazeWarning"} <= set(mw.__all__) <= set(dir(mw))
    assert issubclass(mw.MazeError, ValueError)
    assert mw.__version__ == version("mazewalk")


@pytest.mark.parametrize("name", MEMBERS)
def test_members(name):
    assert isinstance(returned_values()[name], getattr(mw, name))
    assert set(MEMBERS[name].split()) <= set(dir(returned_values()[name]))


def test_nothing_is_public_by_accident():
    """A name can never be taken back, so each one that a value shows must be in the manual."""
    manual = (ROOT / "docs/library.md").read_text("utf-8") + (ROOT / "docs/modes.md").read_text("utf-8")
    names = {name for value in (mw, *returned_values().values()) for name in dir(value) if not name.startswith("_")}
    assert {name for name in names - set(dir(tuple)) if not re.search(rf"[`.(]{name}\b", manual)} == set()


def test_the_registry_agrees_with_the_formats():
    assert [format.name for format in every_format()] == list(FORMATS)
    taken = {option for format in every_format() for option in format.options}
    assert {*taken, *FOR_EVERY_FORMAT} == set(OPTIONS.values())


def test_an_event_unpacks_into_four():
    assert next(mw.trace([[0, 0]]))._fields == ("cell", "parent", "depth", "added")


@pytest.mark.parametrize("name", FLAGS)
def test_flags(name):
    options = [each for each in command.get_command(None, name).params if isinstance(each, click.Option)]
    flags = {flag: option for option in options for flag in option.opts + option.secondary_opts}
    assert set(FLAGS[name].split()) <= flags.keys()
    assert not any(option.required for option in options if (name, option.name) != ("sheet", "output"))
    for flag in flags.keys() & CHOICES:
        assert set(CHOICES[flag].split()) <= set(flags[flag].type.choices)


def test_json_keys_and_columns(run):
    for file, keys in [("plain.in", KEYS), ("no-path.in", KEYS), ("empty.in", "file error")]:
        assert set(keys.split()) <= json.loads(run("solve", CASES / file, "--json").stdout).keys()
    result = run(
        "solve",
        ROOT / "examples/office.yaml",
        "--start-xy",
        "1,1",
        "--goal-xy",
        "2,2",
        "--json",
        "--smooth",
        "--via",
        "9,9",
    )
    assert {*KEYS.split(), "path_xy", "length_m", "via", "waypoints", "waypoints_xy"} <= json.loads(
        result.stdout
    ).keys()
    columns = "start_row,start_col,goal_row,goal_col,status,steps,cost,error"
    assert run("batch", CASES / "plain.in", "-", input="0,0,0,0").stdout.startswith(columns)
    assert run("batch", CASES / "plain.in", "-", input="version 1").stdout.startswith(f"{columns},expected,matches")
    assert re.fullmatch(rf"mazewalk {mw.__version__} \({mw.engine()} engine.*\)\n", run("--version").stdout)
