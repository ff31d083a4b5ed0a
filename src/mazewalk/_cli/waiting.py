"""Shows progress on a terminal, once a job has run long enough to need it."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from .._support.progress import listening
from .._support.wording import printable

_PATIENCE = 0.5


class Tally:
    done = 0


@contextmanager
def waiting(label: str, total: int | None = None) -> Iterator[Tally]:
    """With a total, the caller counts in the tally. Without, the library's count of cells is shown."""
    tally, finished = Tally(), threading.Event()
    if not sys.stderr.isatty():
        yield tally
        return

    def hear(cells: int) -> None:
        if total is None:
            tally.done = cells

    display = threading.Thread(target=_display, args=(printable(label), total, tally, finished), daemon=True)
    display.start()
    try:
        with listening(hear):
            yield tally
    finally:
        finished.set()
        display.join()


def _display(label: str, total: int | None, tally: Tally, finished: threading.Event) -> None:
    began = time.monotonic()
    if finished.wait(_PATIENCE):
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = (TextColumn("{task.description}", markup=False), BarColumn(24), TextColumn("{task.fields[count]}"))
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(label, total=total, count="")
        while True:
            count = f"{tally.done:,} of {total:,}, " if total else f"{tally.done:,} cells, " * (tally.done > 0)
            progress.update(task, completed=tally.done, count=f"{count}{time.monotonic() - began:.0f} s")
            if finished.wait(0.1):
                break
