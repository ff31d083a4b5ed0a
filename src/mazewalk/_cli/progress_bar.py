"""Shows progress on a terminal, once a job has run long enough to need it."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from .._support.progress import listening
from .._support.wording import printable

_SECONDS_BEFORE_SHOWING = 0.5


class Tally:
    count = 0
    share: float | None = None  # of the whole job, if that is known


@contextmanager
def showing_progress(label: str, noun: str | None = None, *, is_wanted: bool = True) -> Iterator[Tally]:
    """With a noun, the caller counts those in the tally. Without, the library's count of cells is shown."""
    tally, finished = Tally(), threading.Event()
    display = threading.Thread(target=_display, args=(printable(label), noun or "cells", tally, finished), daemon=True)
    if not (is_wanted and sys.stderr.isatty() and _started(display)):
        yield tally
        return

    def hear(cells: int) -> None:
        tally.count = cells

    try:
        with nullcontext() if noun else listening(hear):
            yield tally
    finally:
        finished.set()
        display.join()


def _started(thread: threading.Thread) -> bool:
    try:
        thread.start()
    except RuntimeError:  # the system allows no more threads, and the job can do without
        return False
    return True


def _display(label: str, noun: str, tally: Tally, finished: threading.Event) -> None:
    began = time.monotonic()
    if finished.wait(_SECONDS_BEFORE_SHOWING):
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = (TextColumn("{task.description}", markup=False), BarColumn(24), TextColumn("{task.fields[count]}"))
    bar = Progress(*columns, console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False)
    with bar:
        task = bar.add_task(label, total=None, count="")
        while True:
            count = f"{tally.count:,} {noun}, " * (tally.count > 0) + f"{time.monotonic() - began:.0f} s"
            bar.update(task, total=None if tally.share is None else 1, completed=tally.share, count=count, refresh=True)
            if finished.wait(0.1):
                break
