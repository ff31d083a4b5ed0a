"""Spreads work over threads, and stops it when nobody waits for it any more."""

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from . import progress

if TYPE_CHECKING:
    from concurrent.futures import Future

_SECONDS_BETWEEN_LOOKS = 0.02

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class _Abandoned(Exception):
    pass


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _result_of(future: "Future[_Result]") -> _Result:
    while not future.done():  # on Windows, Ctrl-C does not end a wait
        with suppress(TimeoutError):
            future.exception(_SECONDS_BETWEEN_LOOKS)
    return future.result()


def map_on_threads(work: Callable[[_Item], _Result], items: Sequence[_Item], threads: int) -> list[_Result]:
    """If the system refuses to start a thread, the calling thread does all the work."""
    if threads == 1 or len(items) < 2:
        return list(map(work, items))

    from concurrent.futures import ThreadPoolExecutor

    abandoned = threading.Event()

    def stop_if_abandoned(_: int) -> None:
        if abandoned.is_set():
            raise _Abandoned

    def watched_work(item: _Item) -> _Result:
        with progress.listening(stop_if_abandoned):
            return work(item)

    pool = ThreadPoolExecutor(min(threads, len(items)))
    try:
        try:
            futures = [pool.submit(watched_work, item) for item in items]
        except RuntimeError:  # "can't start new thread"
            pass
        else:
            return list(map(_result_of, futures))
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)
    return list(map(work, items))
