"""Spreads work over a Dask cluster."""

from __future__ import annotations

import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from .errors import MazeError
from .extras import from_extra

_Result = TypeVar("_Result")

_TASKS_A_THREAD = 4  # sent ahead; the scheduler holds the arguments of each
_SECONDS_TO_CONNECT = 10


def _dask() -> Any:
    return from_extra("distributed", "A cluster", "dask")


class Cluster:
    """A client, and the values that it has sent to the workers. Close it to take them back."""

    def __init__(self, client: Any) -> None:
        if not isinstance(client, _dask().Client) or client.asynchronous:
            raise MazeError(f"cluster is {client!r:.60}. Give a dask.distributed.Client that is not asynchronous.")
        if client.status != "running":
            raise MazeError(f"The cluster's client is {client.status}. Connect a new one.")
        self._client = client
        self._sent: dict[int, tuple[str, object]] = {}
        self.threads = max(1, sum(client.nthreads().values()))

    def map(self, work: Callable[[Any, Any], _Result], common: object, items: Iterable[object]) -> Iterator[_Result]:
        """`work(common, item)` for each item, in order. `common` goes to each worker once."""
        name, waiting = self._send(common), deque[Any]()
        try:
            for item in items:
                waiting.append(self._client.submit(_run, work, name, _Parcel(item), pure=False))
                if len(waiting) > _TASKS_A_THREAD * self.threads:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except _dask().KilledWorker:
            raise MazeError("Several workers died on the same queries. Give the workers more memory.") from None
        except _dask().client.FutureCancelledError as error:
            raise MazeError(f"The cluster gave up the work ({error.reason}). Check its scheduler.") from None
        finally:
            for task in waiting:
                task.release()

    def _send(self, value: object) -> str:
        # Unlike scattered data, a plugin also reaches a worker that joins or restarts later.
        if id(value) not in self._sent:

            class Holder(_dask().WorkerPlugin):  # type: ignore[misc]
                pass

            holder, name = Holder(), f"mazewalk-{uuid.uuid4()}"
            holder.value = value
            self._sent[id(value)] = name, value
            self._client.register_plugin(holder, name=name)
        return self._sent[id(value)][0]

    def close(self) -> None:
        while self._sent and self._client.status == "running":
            with suppress(OSError, ValueError, KeyError):  # it never arrived, or the scheduler has gone
                self._client.unregister_worker_plugin(self._sent.popitem()[1][0])


class _Parcel:
    """Dask would search a bare list or tuple for tasks, item by item."""

    def __init__(self, item: object) -> None:
        self.item = item


def _run(work: Callable[[Any, Any], _Result], name: str, parcel: _Parcel) -> _Result:
    return work(_dask().get_worker().plugins[name].value, parcel.item)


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
        cluster = Cluster(client)
        try:
            yield cluster
        finally:
            cluster.close()
