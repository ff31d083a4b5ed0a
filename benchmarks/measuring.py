"""Timing and tables."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any


def best_time(job: Callable[[], Any], budget: float = 0.5) -> tuple[float, Any]:
    """The least of 2 to 50 runs, in seconds, and the job's answer. A job slower than 3 s runs once."""
    times: list[float] = []
    while not times or (sum(times) < (3 if len(times) < 2 else budget) and len(times) < 50):
        answer = None  # frees the last one outside the timing
        began = time.perf_counter()
        answer = job()
        times.append(time.perf_counter() - began)
    return min(times), answer


def race(*jobs: Callable[[], Any], rounds: int = 8) -> list[tuple[float, Any]]:
    """`best_time` for each job, run by turns, so that a slow spell of the machine hits them alike."""
    laps = [[best_time(job, 0) for job in jobs] for _ in range(rounds)]
    return [min(results, key=lambda result: result[0]) for results in zip(*laps, strict=True)]


def check(agrees: object, what: str) -> None:
    if not agrees:
        raise SystemExit(f"Wrong answer: {what}")


def ms(seconds: float) -> str:
    value = 1000 * seconds
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 10 else f"{ratio:.2f}×"


def mean(ratios: Iterable[float]) -> str:
    return f"Geometric mean: {times(statistics.geometric_mean(ratios))}"


def table(title: str, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Markdown, printed as the rows arrive."""
    print(f"\n## {title}\n\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
