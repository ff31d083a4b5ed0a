"""What only a real process shows: terminals, pipes, signals and failing disks."""

import os
import re
import signal
import subprocess
import sys

import numpy as np
import pytest
from helpers import CASES, INTERRUPTIBLE_MAIN, needs_posix, python

import mazewalk as mw

CLASSIC = CASES / "classic-1.ini"
NO_KERNEL = "import sys; sys.modules['mazewalk._kernel'] = None\n"
MAIN = "from mazewalk.__main__ import main; main()"


def on_terminal(*words, before="", **env):
    ours, theirs = pytest.importorskip("pty").openpty()
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", "COLUMNS": "80", "LINES": "24", "PYTHONUTF8": "1", **env}
    with subprocess.Popen(
        [sys.executable, "-c", before + MAIN, *map(str, words)], stdout=theirs, stderr=theirs, env=env
    ):
        os.close(theirs)
        output = b""
        try:
            while chunk := os.read(ours, 65536):
                output += chunk
        except OSError:  # how Linux says that the other side has closed
            pass
    os.close(ours)
    return output.decode().replace("\r", "")


def test_colour_only_where_it_is_wanted():
    assert "\x1b[" in on_terminal(CLASSIC)
    assert on_terminal(CLASSIC, NO_COLOR="1").startswith("S ██→ → ↓\n→ → ↑ ██↓\n")
    assert b"\x1b" not in python("-m", "mazewalk", CLASSIC).stdout


@pytest.mark.parametrize("encoding", ["ascii", "gbk"])
def test_narrow_consoles(tmp_path, encoding):
    assert on_terminal(CASES / "thin-walls.txt", NO_COLOR="1", PYTHONIOENCODING=encoding).startswith("+---+---+")


@pytest.mark.parametrize("encoding", ["ascii", "gbk", "cp1252", "cp437"])
def test_narrow_pipes(tmp_path, encoding):
    (path := tmp_path / "迷宫 é😀.in").write_text("0 0")
    done = python("-m", "mazewalk", path, tmp_path / "没有.in", env={"PYTHONIOENCODING": encoding})
    assert (done.returncode, b"1 step." in done.stdout, b"Traceback" in done.stderr) == (2, True, False)


@needs_posix
def test_a_large_maze_on_a_terminal(tmp_path):
    mw.save(mw.generate(201, 201, seed=1), path := tmp_path / "<b>&.in")
    shown = on_terminal(path)
    assert all(words in shown for words in ("Scaled down", "-o path.png", " ... ", "add --json", "<b>&.in"))
    assert "too large for this window" in on_terminal("steps", path, NO_COLOR="1")
    assert b" ... " not in python("-m", "mazewalk", path).stdout


def test_progress_shows_on_a_terminal(tmp_path):
    (tmp_path / "queries.csv").write_text("0,0,5,4\n" * 200_000)
    impatient = "import mazewalk._cli.progress_bar as bar; bar._SECONDS_BEFORE_SHOWING = 0\n"
    shown = on_terminal("batch", CLASSIC, tmp_path / "queries.csv", "-o", tmp_path / "out.csv", before=impatient)
    assert "Solving" in shown
    assert re.search(r"[\d,]+ queries, \d+ s", shown)


@needs_posix
def test_ctrl_c():
    command = [sys.executable, "-c", INTERRUPTIBLE_MAIN, "absent.in", "-"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, stderr=-1) as process:
        process.stderr.readline()  # the first file's error: now it waits for standard input
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"Interrupted.\n", 130)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("words", [[CLASSIC], ["--help"]])
def test_a_full_standard_output(words):
    with open("/dev/full", "w") as full:
        done = python("-m", "mazewalk", *words, stdout=full)
    assert (done.returncode, done.stderr) == (2, b"Error: No space left on device.\n")


FAILURES = {
    "full disk": ("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))\n", 2),
    "kill": ("import os; os.fsync = lambda _: os.kill(os.getpid(), 9)\n", -9),
    # Root may write anywhere, so it gives that up just before the file is made.
    "read-only folder": (
        "import os, sys; os.chmod('.', 0o555)\n"
        "sys.addaudithook(lambda event, args: event == 'open' and '.tmp' in str(args[0]) "
        "and os.geteuid() == 0 and os.seteuid(65534))\n",
        2,
    ),
}


@needs_posix
@pytest.mark.parametrize("failure", FAILURES)
@pytest.mark.parametrize("words", [["solve", "-o", "old.png"], ["explain", "-o", "old.html"]])
def test_a_failed_write_leaves_the_old_file(tmp_path, failure, words):
    (tmp_path / words[-1]).write_text("old")
    setup, status = FAILURES[failure]
    done = python("-B", "-c", setup + MAIN, *words, CLASSIC, cwd=tmp_path)
    tmp_path.chmod(0o755)
    assert (done.returncode, (tmp_path / words[-1]).read_text()) == (status, "old")
    if status == 2:
        assert done.stderr.startswith(f"Error: {words[-1]}: ".encode())
        assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
def test_a_cap_on_memory(tmp_path):
    for name, side in (("beyond.npy", 100_000), ("within.npy", 16_000)):
        np.lib.format.open_memmap(tmp_path / name, "w+", np.uint8, (side, side))
    capped = "import resource; resource.setrlimit(resource.RLIMIT_AS, (700 << 20,) * 2)\n" + MAIN
    for name, words in (("beyond.npy", b"--max-cells"), ("within.npy", b"memory")):
        done = python("-c", capped, "steps", tmp_path / name)
        assert (done.returncode, words in done.stderr, b"Traceback" in done.stderr) == (2, True, False)


def test_a_small_maze_loads_no_large_library():
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules))\n" + MAIN
    loaded = python("-c", code, CLASSIC).stdout.decode().split()
    assert "numpy" in loaded
    assert not {"rich", "PIL", "scipy", "yaml", "chardet", "mazewalk._formats.grids.reader"} & set(loaded)


def test_without_the_kernel():
    automatic = {"MAZEWALK_ENGINE": ""}
    assert b"C++17 compiler" in python("-c", NO_KERNEL + MAIN, "--version", env=automatic).stdout
    assert b"13 steps" in python("-c", NO_KERNEL + MAIN, CLASSIC, env=automatic).stdout
    twice = "import mazewalk as mw, numpy\nfor _ in 'ab': mw.solve(numpy.zeros((600, 600)), (0, 0), (0, 1))"
    assert python("-W", "always", "-c", NO_KERNEL + twice, env=automatic).stderr.count(b"slow Python engine") == 1
    done = python("-c", NO_KERNEL + MAIN, CLASSIC, env={"MAZEWALK_ENGINE": "native"})
    assert (done.returncode, b"kernel is not built" in done.stderr) == (2, True)


def test_the_python_engine_can_be_forced():
    code = "import mazewalk as mw; print(mw.engine(), mw.solve(mw.generate(21, 21, seed=1)).directions)"
    said = python("-c", code, env={"MAZEWALK_ENGINE": "python"}).stdout.decode().strip()
    assert said == f"python {mw.solve(mw.generate(21, 21, seed=1)).directions}"


def test_shell_completion():
    env = {"_MAZEWALK_COMPLETE": "bash_complete", "COMP_WORDS": "mazewalk solve --fe", "COMP_CWORD": "2"}
    assert python("-m", "mazewalk", env=env).stdout.strip() == b"plain,--fewest-turns"


@pytest.mark.parametrize("name", ["SIGTERM", "SIGBREAK" if sys.platform == "win32" else "SIGHUP"])
@pytest.mark.parametrize(
    "words",
    [
        ["solve", CLASSIC, "-o", "old.svg"],
        ["explain", CLASSIC, "-o", "old.html"],
        ["batch", CLASSIC, "-", "-o", "old.csv"],
        ["convert", CLASSIC, "old.txt"],
    ],
    ids=lambda words: words[0],
)
def test_being_terminated_leaves_no_temporary_file(tmp_path, name, words):
    (tmp_path / words[-1]).write_text("old")
    setup = (
        f"import os, signal; signal.signal(signal.{name}, signal.SIG_DFL)\n"
        f"os.fsync = lambda _: signal.raise_signal(signal.{name})\n"
    )
    done = python("-B", "-c", setup + MAIN, *words, cwd=tmp_path, input=b"0,0,5,4")
    status = 3 if sys.platform == "win32" else -getattr(signal, name)
    assert (done.returncode, [path.read_text() for path in tmp_path.iterdir()]) == (status, ["old"])


@needs_posix
@pytest.mark.parametrize("mode", ["a", "r+"])
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "link.txt"])
def test_an_open_descriptor_is_written_where_it_stands(tmp_path, name, mode):
    (tmp_path / "link.txt").symlink_to("/dev/stdout")
    (log := tmp_path / "log").write_text("before\n")
    with log.open(mode) as stream:
        stream.seek(0, os.SEEK_END)
        python("-m", "mazewalk", "convert", "-", name, "--to", "art", input=b"0 1", stdout=stream, cwd=tmp_path)
        os.write(stream.fileno(), b"after\n")
    assert log.read_text() == "before\n.#\nafter\n"


def test_on_windows_only_file_names_are_wildcards(tmp_path):
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text("S*E\n...")
    as_windows = (
        "import types, click.core, mazewalk._cli.flags as flags, os, sys\n"
        "click.core.os = types.SimpleNamespace(**{**vars(os), 'name': 'nt'})\n"
        "flags.sys = types.SimpleNamespace(platform='win32')\n"
    )
    done = python("-c", as_windows + MAIN, "*.txt", "--wall", "*", cwd=tmp_path)
    assert (done.returncode, done.stdout.count(b"in 4 steps")) == (0, 2)


@pytest.mark.parametrize("allowed", [0, 1])
def test_when_threads_cannot_be_started(tmp_path, allowed):
    (tmp_path / "queries.csv").write_text("0,0,5,4\n" * 900)
    setup = f"""
import os, threading
os.sched_getaffinity = lambda _: range(64)
start, allowed = threading.Thread.start, iter(range({allowed}))
def start_or_fail(thread):
    if next(allowed, None) is None:
        raise RuntimeError("can't start new thread")
    start(thread)
threading.Thread.start = start_or_fail
"""
    shown = on_terminal("batch", CLASSIC, tmp_path / "queries.csv", "--workers", 64, before=setup)
    assert (shown.count("0,0,5,4,found,13,13,"), "Traceback" in shown) == (900, False)


def test_results_are_not_appended_to_their_own_queries(tmp_path):
    (queries := tmp_path / "queries.csv").write_text("0,0,5,4\n")
    with queries.open("a") as results:
        assert python("-m", "mazewalk", "batch", CLASSIC, queries, stdout=results).returncode == 2
    assert queries.read_text() == "0,0,5,4\n"


def test_a_fault_in_mazewalk_itself_is_never_no_path():
    code = "import mazewalk._cli as cli, mazewalk.__main__ as start; cli.run = lambda **_: 1 / 0; start.main()"
    done = python("-c", code)
    assert (done.returncode, b"ZeroDivisionError" in done.stderr) == (2, True)
