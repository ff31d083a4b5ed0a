"""Spreads work over a Dask cluster.

All that is sent is pickled here, and the code that receives it travels by value. So a scheduler needs no mazewalk,
and a worker that lacks it can say so.
"""

from __future__ import annotations

import pickle
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from importlib import import_module
from typing import Any, TypeVar

from .errors import MazeError, warn
from .extras import from_extra

_Result = TypeVar("_Result")

_TASKS_A_THREAD = 4  # sent ahead; the scheduler holds the arguments of each
_SECONDS_TO_CONNECT, _SECONDS_BETWEEN_LOOKS = 10, 2


def _dask() -> Any:
    return from_extra("distributed", "A cluster", "dask")


class Cluster:
    """A client, and the values that it has sent to the workers. Close it to take them back."""

    def __init__(self, client: Any) -> None:
        if not isinstance(client, _dask().Client) or client.asynchronous:
            raise MazeError(f"cluster is {client!r:.60}. Give a dask.distributed.Client that is not asynchronous.")
        if client.status != "running":
            raise MazeError(f"The cluster's client is {client.status}. Connect a new one.")
        self._client, self._has_warned = client, False
        self._sent: dict[int, tuple[str, object]] = {}
        self.threads = max(1, sum(client.nthreads().values()))

    def map(self, work: Callable[[Any, Any], _Result], common: object, items: Iterable[object]) -> Iterator[_Result]:
        """`work(common, item)` for each item, in order. `common` goes to each worker once."""
        name, task, waiting = self._send(common), _task(), deque[Any]()
        try:
            for item in items:
                waiting.append(self._client.submit(task, name, pickle.dumps((work, item)), pure=False))
                if len(waiting) > _TASKS_A_THREAD * self.threads:
                    yield self._result_of(waiting.popleft())
            while waiting:
                yield self._result_of(waiting.popleft())
        except _dask().KilledWorker:
            raise MazeError("Several workers died on the same queries. Give the workers more memory.") from None
        except _dask().CancelledError as error:
            raise MazeError(f"The cluster gave up the work ({error}). Check its scheduler.") from None
        except ImportError as error:
            raise MazeError(
                f"A worker cannot run this ({error}). Install mazewalk {_release()} on every worker."
            ) from None
        finally:
            for future in waiting:
                future.release()

    def _result_of(self, future: Any) -> Any:
        while True:
            with suppress(TimeoutError):
                return pickle.loads(future.result(_SECONDS_BETWEEN_LOOKS))
            if not self._has_warned and not self._client.nthreads():
                self._has_warned = True
                warn("The cluster has no workers, so the queries wait. Start one with: dask worker ADDRESS")

    def _send(self, value: object) -> str:
        # Unlike scattered data, a plugin also reaches a worker that joins or restarts later.
        if id(value) not in self._sent:
            name = f"mazewalk-{uuid.uuid4()}"
            self._sent[id(value)] = name, value
            for plugin in _plugins(name, self._client.id, pickle.dumps(value)):
                self._client.register_plugin(plugin, name=name)
        return self._sent[id(value)][0]

    def close(self) -> None:
        while self._sent and self._client.status == "running":
            name = self._sent.popitem()[1][0]
            for unregister in (self._client.unregister_worker_plugin, self._client.unregister_scheduler_plugin):
                with suppress(OSError, ValueError, KeyError):  # it never arrived, or the scheduler has gone
                    unregister(name)


def _release() -> str:
    release: str = import_module("mazewalk").__version__
    return release


def _plugins(name: str, owner: str, data: bytes) -> tuple[object, object]:
    """One that takes the data back if the client is killed, and one that holds it on each worker."""

    class Janitor(_dask().SchedulerPlugin):  # type: ignore[misc]
        def remove_client(self, scheduler: Any, client: str) -> None:
            if client == owner:
                scheduler.remove_plugin(name)
                if name in scheduler.worker_plugins:
                    scheduler.loop.add_callback(scheduler.unregister_worker_plugin, None, name)

    class Holder(_dask().WorkerPlugin):  # type: ignore[misc]
        pass

    holder = Holder()
    holder.data = data
    return Janitor(), holder


def _task() -> Callable[[str, bytes], bytes]:
    release = _release()

    def task(name: str, parcel: bytes) -> bytes:
        from distributed import get_worker

        if (installed := import_module("mazewalk").__version__) != release:
            raise ImportError(f"it has mazewalk {installed}")
        holder: Any = get_worker().plugins[name]
        if not hasattr(holder, "value"):
            holder.value = pickle.loads(holder.data)
        work, item = pickle.loads(parcel)
        return pickle.dumps(work(holder.value, item))

    return task


@contextmanager
def connected_to(address: str) -> Iterator[Cluster]:
    try:
        client = _dask().Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except MazeError:
        raise
    except (OSError, ValueError) as error:
        raise MazeError(
            f"No Dask scheduler answers at {address!r}: {error}. Give its address, such as tcp://host:8786."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, _SECONDS_TO_CONNECT)
        except TimeoutError:
            raise MazeError(
                f"The scheduler at {address!r} has no workers. Start one with: dask worker ADDRESS"
            ) from None
        with closing(Cluster(client)) as cluster:
            yield cluster
