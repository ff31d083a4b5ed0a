"""Runs the examples in the docs, in the docstrings and in --help."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT

import mazewalk as mw

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_python_examples(page):
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "\n$ " in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_shell_examples(page):
    sessions = "".join(re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    for example in re.split(r"(?m)^\$ ", sessions)[1:]:
        command, expected = example.split("\n", 1)
        said = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout
        assert not re.search("(?m)^(Error|Traceback)", said), said
        assert doctest.OutputChecker().check_output(expected, said, doctest.ELLIPSIS), f"$ {command}\n{said}"


@pytest.mark.parametrize("name", mw.__all__)
def test_docstrings(name):
    assert getattr(mw, name).__doc__
    for example in doctest.DocTestFinder().find(
        getattr(mw, name), name, False, {n: getattr(mw, n) for n in mw.__all__}
    ):
        assert doctest.DocTestRunner().run(example).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8"))
            assert anchor in [heading.lower().replace("'", "").replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    "command", ["", "solve", "view", "steps", "explain", "check", "batch", "together", "convert", "generate", "sheet"]
)
def test_help_has_an_example(run, command):
    assert re.search(rf"Examples?:\n +mazewalk {command}", run(*command.split(), "--help").stdout)


def test_help_lists_every_flag_once_in_groups(run):
    from mazewalk._cli import command

    for name in command.list_commands(None):
        text = run(name, "--help").stdout
        listed = re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", text)
        options = [it.opts[-1] for it in command.get_command(None, name).params if it.opts[-1].startswith("--")]
        assert sorted(listed) == sorted([*options, "--help"])
        groups = re.findall(r"(?m)^(\w[\w ]*):$", text)
        assert groups[0] == "Options" and len(groups) > 1
