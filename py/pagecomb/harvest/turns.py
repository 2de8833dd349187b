"""One request at a time to each host, with a pause between, however many workers want it."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import Any, NamedTuple

from distributed import Client, Scheduler, SchedulerPlugin, Worker, get_worker
from distributed.utils import sync

from pagecomb.harvest.errors import RunError

_MOST_HOSTS = 10_000  # before those that are free again are forgotten
_ASK_AGAIN_SECONDS = 0.1


class Turns(NamedTuple):
    """`take(host, seconds)` holds a free host for at most that long and returns 0, or else returns how long to wait.

    `release(host, seconds)` frees it after a pause.
    """

    take: Callable[..., float]
    release: Callable[..., None]


class _Ledger:
    """When each host is next free. A hold runs out by itself, so a worker that dies blocks nobody for long."""

    def __init__(self) -> None:
        self._free_at: dict[str, float] = {}
        self._held: set[str] = set()
        self._lock = Lock()

    def take(self, host: str, seconds: float) -> float:
        with self._lock:
            now = time.monotonic()
            if (wait := self._free_at.get(host, now) - now) > 0:
                return _ASK_AGAIN_SECONDS if host in self._held else wait
            if len(self._free_at) > _MOST_HOSTS:
                self._free_at = {name: moment for name, moment in self._free_at.items() if moment > now}
            self._free_at[host] = now + seconds
            self._held.add(host)
            return 0

    def release(self, host: str, seconds: float) -> None:
        with self._lock:
            self._free_at[host] = time.monotonic() + seconds
            self._held.discard(host)


class _SharedTurns(SchedulerPlugin):
    """Keeps the ledger on the scheduler, the one process that every worker can reach."""

    name = "pagecomb-turns"
    idempotent = True

    async def start(self, scheduler: Scheduler) -> None:
        ledger = _Ledger()
        scheduler.handlers.update(pagecomb_take=ledger.take, pagecomb_release=ledger.release)


_OWN_LEDGER = _Ledger()


def share_turns(client: Client) -> None:
    try:
        client.register_plugin(_SharedTurns())
    except ImportError as error:
        raise RunError(f"the Dask scheduler lacks {error.name}; install pagecomb[harvest] there too") from error


def find_turns() -> Turns:
    """The scheduler's turns when called in a Dask task, and otherwise this process's own."""
    try:
        worker = get_worker()
    except ValueError:
        return Turns(_OWN_LEDGER.take, _OWN_LEDGER.release)
    return Turns(partial(_ask, worker, "pagecomb_take"), partial(_ask, worker, "pagecomb_release"))


def _ask(worker: Worker, handler: str, **arguments: Any) -> Any:
    try:
        return sync(worker.loop, getattr(worker.scheduler, handler), **arguments)
    except OSError as error:  # which would pass for a fault of the page's host
        raise RunError("a worker lost touch with the Dask scheduler; run the same command to resume") from error
