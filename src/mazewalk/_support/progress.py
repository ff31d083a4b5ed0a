"""Reports a long job's progress to its caller."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[int], None]

# Hears the number of cells done so far. It may raise, to stop the job.
listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(callback: Listener) -> Iterator[None]:
    token = listener.set(callback)
    try:
        yield
    finally:
        listener.reset(token)


def report(cells: int) -> None:
    if callback := listener.get():
        callback(cells)
