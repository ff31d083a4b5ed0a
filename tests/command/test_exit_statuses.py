"""Every exit status of every command."""

import errno
import subprocess
import sys

import pytest
from helpers import CASES

import mazewalk._cli

CLASSIC, SHUT, BAD = CASES / "classic-1.ini", CASES / "no-path.in", CASES / "short-row.in"
SCENARIO = "version 1\n0 m 5 6 0 0 2 1 {}"
WORKING = {
    "solve": [CLASSIC],
    "steps": [CLASSIC],
    "explain": [CLASSIC],
    "batch": [CLASSIC, CASES.parent.parent / "examples/queries.csv"],
    "convert": [CLASSIC, "-"],
    "generate": [5, 5, "--seed", 1],
}


@pytest.mark.parametrize(
    ("words", "given", "status"),
    [
        (["solve", CLASSIC], "", 0),
        (["solve", CLASSIC, "--nearest", "--json"], "", 0),
        (["solve", SHUT], "", 1),
        (["solve", SHUT, "--nearest"], "", 1),
        (["solve", SHUT, "-o", "out.svg"], "", 1),
        (["solve", BAD], "", 2),
        (["steps", CLASSIC], "", 0),
        (["steps", SHUT], "", 0),
        (["steps", BAD], "", 2),
        (["explain", CLASSIC], "", 0),
        (["explain", CLASSIC, "-o", "out.html"], "", 0),
        (["explain", SHUT], "", 1),
        (["explain", BAD], "", 2),
        (["batch", CLASSIC, "-"], "0,0,5,4", 0),
        (["batch", CLASSIC, "-", "-o", "out.csv"], "0,0,5,4", 0),
        (["batch", CLASSIC, "-"], "start_row,start_col,goal_row,goal_col", 0),
        (["batch", CLASSIC, "-"], SCENARIO.format(3), 0),
        (["batch", CLASSIC, "-"], "0,0,5,4\n0,0,4,0", 1),
        (["batch", CLASSIC, "-"], SCENARIO.format(4), 1),
        (["batch", CLASSIC, "-"], "0,0,4,0\n0,0,9,9", 2),
        (["batch", CLASSIC, "-"], "", 2),
        (["batch", BAD, "-"], "0,0,0,0", 2),
        (["convert", SHUT, "out.txt"], "", 0),
        (["convert", BAD, "out.txt"], "", 2),
        (["convert", CLASSIC, "absent/out.txt"], "", 2),
        (["generate", 9, 9, "--kind", "scatter", "--density", 1, "--no-solvable"], "", 0),
        (["generate", 0, 9], "", 2),
        *(([name, "--help"], "", 0) for name in WORKING),
        *(([name, *words, "--no-such-flag"], "", 2) for name, words in WORKING.items()),
    ],
)
def test_answers_and_faults(run, words, given, status):
    assert run(*words, input=given).exit_code == status


def fail_with(monkeypatch, name, error):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(mazewalk._cli.command.get_command(None, name), "callback", fail)


@pytest.mark.parametrize("name", WORKING)
def test_ctrl_c(run, monkeypatch, name):
    fail_with(monkeypatch, name, KeyboardInterrupt)
    assert run(name, *WORKING[name]).exit_code == 130


@pytest.mark.parametrize("name", WORKING)
def test_a_closed_pipe(name):
    words = [sys.executable, "-m", "mazewalk", name, *map(str, WORKING[name])]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(("platform", "file", "status"), [("win32", None, 141), ("win32", "a?", 2), ("linux", None, 2)])
def test_a_closed_pipe_as_windows_reports_it(run, monkeypatch, platform, file, status):
    fail_with(monkeypatch, "steps", OSError(errno.EINVAL, "Invalid argument", file))
    monkeypatch.setattr("mazewalk._cli.console.sys.platform", platform)
    assert run("steps", CLASSIC).exit_code == status
