"""Timing and tables."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

# Linux only. The peak in rusage would include this process's, which a child inherits.
PEAK_BYTES = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) * 1024"

_FINALISTS = 3


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    began = time.perf_counter()
    answer = job()
    return time.perf_counter() - began, answer


def thousand(query: Callable[[], Any]) -> Callable[[], list[Any]]:
    """A job that asks 1,000 times, for a query too quick to time alone."""
    return lambda: [query() for _ in range(1000)]


def race(*jobs: Callable[[], Any], rounds: int = 7) -> list[tuple[float, Any]]:
    """Each job's least time, in seconds, and its answer.

    The jobs run by turns and equally often, so that a slow spell of the machine hits them alike.
    """
    least, answers = [float("inf")] * len(jobs), [None] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            answers[index] = None  # frees the last one outside the timing
            seconds, answers[index] = timed(job)
            least[index] = min(least[index], seconds)
    return list(zip(least, answers, strict=True))


def finalists(settings: Iterable[tuple[str, Callable[..., Any]]], queries: Sequence[Any]) -> tuple[Any, ...]:
    """The names and the searches of the peers' settings that are fastest in one trial."""

    def trial(setting: tuple[str, Callable[..., Any]]) -> float:
        return sum(timed(partial(setting[1], *query))[0] for query in queries)

    return tuple(zip(*sorted(settings, key=trial)[:_FINALISTS], strict=True))


def run_python(code: str, *words: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, "-c", code, *map(str, words)], capture_output=True, text=True, check=True)


def run_command(*words: object) -> tuple[str, int]:
    """What the command prints, and its peak memory in bytes."""
    report = f"import atexit, sys; atexit.register(lambda: print({PEAK_BYTES}, file=sys.stderr))\n"
    done = run_python(report + "from mazewalk.__main__ import main; main()", *words)
    return done.stdout, int(done.stderr.split()[-1])


def check(agrees: object, what: str) -> None:
    if not agrees:
        raise SystemExit(f"Wrong answer: {what}")


def ms(seconds: float) -> str:
    value = 1000 * seconds
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 10 else f"{ratio:.2f}×"


def mean(ratios: Iterable[float]) -> str:
    return times(statistics.geometric_mean(ratios))


def table(title: str, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Markdown, printed as the rows arrive."""
    print(f"\n## {title}\n\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
