"""What the command does differently on Windows. Other systems pretend to be it."""

import errno
import os
import shutil
import sys
from contextlib import nullcontext, suppress

import pytest
from helpers import CASES

from mazewalk._cli import console, flags

CLASSIC = CASES / "classic-1.ini"


@pytest.fixture(autouse=True)
def windows(monkeypatch):
    class Windows:
        platform = "win32"

        def __getattr__(self, name):
            return getattr(sys, name)

    for module in (console, flags):
        monkeypatch.setattr(module, "sys", Windows())


@pytest.mark.parametrize("words", [["solve"], ["check", CLASSIC], ["sheet", "-o", "all.pdf"]], ids=lambda it: it[0])
def test_wildcards(run, tmp_path, words):
    (tmp_path / "lab [1]").mkdir()
    names = [shutil.copy(CLASSIC, os.path.join("lab [1]", name)) for name in ("a.in", "b.in")]
    expanded, listed = run(*words, os.path.join("lab [1]", "*.in")), run(*words, *names)
    assert (expanded.output, expanded.exit_code) == (listed.output, listed.exit_code)
    assert "Error" not in listed.output


def test_an_offered_command_names_one_file_in_double_quotes(run, tmp_path):
    (tmp_path / "my maze.txt").write_text("#####\n#S&E#\n#.&.#\n#...#\n#####")
    shutil.copy(CLASSIC, "other.txt")
    assert 'mazewalk solve "my maze.txt" --wall "#" --wall "&"' in run("*.txt").stderr


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        ("0,0", "0,0"),
        ("", '""'),
        ("&", '"&"'),
        ("it's", '"it\'s"'),
        (r"C:\my mazes\a.txt", r'"C:\my mazes\a.txt"'),
        ('"&calc', '"""&calc"'),
        ("$", '"$"'),
        ("10%,50%", '"10%,50%"'),
        ("$(calc)", '"..."'),
        ("%PATH%", '"..."'),
        ("\\", r'"\\"'),
    ],
)
def test_quoting(word, typed):
    assert console.for_the_shell([word]) == typed


def test_a_denial_may_mean_a_folder_or_a_file_in_use(tmp_path):
    for path, cure in ((tmp_path, "Give the name of a file."), (CLASSIC, "Close any program that has it open.")):
        assert cure in console.explanation_of(PermissionError(errno.EACCES, "Permission denied", str(path)))


@pytest.mark.skipif(sys.platform != "win32", reason="other systems replace a file that is open")
@pytest.mark.parametrize("obstacle", ["open", "read-only"])
def test_a_file_that_cannot_be_replaced_stays(run, tmp_path, obstacle):
    (old := tmp_path / "old.txt").write_text("old")
    if obstacle == "read-only":
        old.chmod(0o444)
        with suppress(PermissionError), old.open("a"):
            pytest.skip("under Wine, root may write anywhere")
    with old.open() if obstacle == "open" else nullcontext():
        result = run("convert", CLASSIC, old)
    assert (result.exit_code, [path.read_text() for path in tmp_path.iterdir()]) == (2, ["old"])
    assert "Close any program" in result.stderr
