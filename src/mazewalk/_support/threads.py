"""Spreads work over threads, and stops it when nobody waits for it any more."""

import os
import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

from . import progress

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class _Abandoned(Exception):
    pass


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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
            results = pool.map(watched_work, items)
        except RuntimeError:  # "can't start new thread"
            pass
        else:
            return list(results)
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)
    return list(map(work, items))
