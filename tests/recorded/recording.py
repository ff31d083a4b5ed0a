"""Runs the command on every case and documented example, and records all that it prints and writes.

test_recorded.py holds the command to outputs.txt. After a change that is meant, rewrite that file and read its diff:

    python tests/recorded/recording.py
"""

import contextlib
import csv
import hashlib
import re
import shlex
import shutil
import tempfile
from pathlib import Path
from unittest import mock

from click.testing import CliRunner

from mazewalk._cli import command

TESTS = Path(__file__).resolve().parent.parent
RECORD = TESTS / "recorded/outputs.txt"
LONGEST_SHOWN = 700  # longer text is recorded by its beginning and a digest

FOR_EVERY_CASE = ["solve {}", "solve {} --json", "steps {}", "convert {} - --to csv"]
FOR_EACH_KIND = [
    "solve {} -o out.svg",
    "solve {} --moves 8 --json",
    "solve {} --moves 8 --cut-corners always --diagonal-cost 1.5",
    "solve {} --fewest-turns",
    "solve {} --nearest --goal 0,1 --goal 2,2",
    "solve {} --start 1,1 --start 3,3 --goal 0,2 --goal 4,4",
    "solve {} --start 0,1",
    "solve {} --start 900,0",
    "solve {} --radius 1",
    "solve {} --invert",
    "steps {} --plain --limit 5",
    "steps {} --moves 8 -o out.svg",
    "explain {}",
    "explain {} --method dfs -o out.txt",
    "explain {} -o out.html",
    "batch {} examples/queries.csv",
    *(f"convert {{}} out.{extension}" for extension in ("in", "txt", "thin", "map", "npy")),
    "TERMINAL solve {}",
    "TERMINAL steps {}",
]
KINDS = [
    "examples/classic.in",
    "examples/terrain.csv --costs",
    "examples/puzzle.png",
    "examples/office.yaml",
    "cases/no-path.in",
    "cases/thin-walls.txt",
    "cases/thin-walls-gaps.txt",
    "cases/two-gaps.txt",
    "cases/pacman.lay",
    "cases/inverted.in",
    "cases/green-red-dots.png",
    "saved/0.1-maze.map",
    "saved/0.1-maze.npy",
    "saved/0.1-goals.png",
]
OFFICE = "examples/office.yaml --start-xy 1,0.8 --goal-xy 5,0.8"
OTHERS = [
    f"solve {OFFICE} --radius-m 0.2 --moves 8 -o out.svg",
    f"solve {OFFICE} --radius-m 0.2 --json",
    f"solve {OFFICE} --radius-m 0.5",
    f"solve {OFFICE} --radius-m 0.9",
    f"solve {OFFICE} --radius 0.2",
    f"solve {OFFICE} --costs --unknown open",
    "solve examples/office.yaml --start 1.5,1 --goal 9,9",
    "solve examples/office.yaml --start-xy 90,1 --goal 9,9",
    "solve examples/classic.in --start-xy 1,1",
    "solve examples/classic.in --radius-m 1",
    "solve examples/classic.in absent.in cases/no-path.in",
    "solve examples/puzzle.png --outside open --threshold 100",
    "steps examples/terrain.csv --costs --limit 5 --plain",
    "steps examples/classic.in --plain",
    "explain examples/loop.txt --method dfs",
    "convert examples/classic.in - --to art --start 0,0 --goal 5,4",
    "convert examples/classic.in out.doc",
    "generate 99999 99999",
    *(f"generate 9 15 --kind {kind} --seed 7" for kind in ("perfect", "braid", "rooms", "scatter")),
    "generate 21 41 --kind scatter --density 0.35 --seed 7 --to numbers",
]


def command_lines():
    with (TESTS / "expected.tsv").open() as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["file"].startswith("cases/")]
    cases = [f"{row['file']} {row['options']}".strip() for row in rows]
    cases += [f"saved/{path.name}" + " --costs" * ("costs" in path.name) for path in sorted(TESTS.glob("saved/0.1-*"))]
    lines = [form.format(case) for case in cases for form in FOR_EVERY_CASE]
    lines = [line for line in lines if not re.match("steps.* --goal ", line)]  # Click words that error, not we
    return list(dict.fromkeys([*lines, *(form.format(kind) for kind in KINDS for form in FOR_EACH_KIND), *OTHERS]))


@contextlib.contextmanager
def beside_the_inputs():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for source in (TESTS / "cases", TESTS / "saved", TESTS.parent / "examples"):
            shutil.copytree(source, source.name)
        yield


def _shown(label, data):
    text = data.decode("utf-8", "backslashreplace")
    text = re.sub(r"base64,[^\"]*", "base64,...", text)  # a PNG's bytes depend on the version of zlib
    text = re.sub(r"(?s)<style>.*</html>", "...", text)  # so do a page's, which is tested in a browser
    text = re.sub(r" in \d+\.\d\d s:", " in ... s:", text)
    if len(text) > LONGEST_SHOWN:
        text = f"{text[:150]}... sha256 {hashlib.sha256(text.encode()).hexdigest()[:16]}"
    return [f"{label} {ascii(line)[1:-1] if not line.isprintable() else line}".rstrip() for line in text.splitlines()]


def outcome(line):
    """What the command line prints and writes, as text."""
    words = shlex.split(line.removeprefix("TERMINAL "))
    on_terminal = mock.patch("click.testing._NamedTextIOWrapper.isatty", lambda stream: stream.name == "<stdout>")
    settings = {"TERM": "xterm", "COLUMNS": "80", "LINES": "24", "NO_COLOR": None, "FORCE_COLOR": None}
    with on_terminal if line.startswith("TERMINAL") else contextlib.nullcontext():
        result = CliRunner().invoke(command, words, catch_exceptions=False, env=settings)
    lines = [f"exit {result.exit_code}", *_shown("out|", result.stdout_bytes), *_shown("err|", result.stderr_bytes)]
    for written in Path().glob("out.*"):
        lines += _shown("file|", written.read_bytes())
        written.unlink()
    return "\n".join(lines)


def recorded():
    entries = ("\n" + RECORD.read_text("utf-8")).split("\n$ ")[1:]
    return dict(entry.rstrip("\n").split("\n", 1) for entry in entries)


if __name__ == "__main__":
    with beside_the_inputs():
        RECORD.write_text("\n".join(f"$ {line}\n{outcome(line)}\n" for line in command_lines()), "utf-8")
