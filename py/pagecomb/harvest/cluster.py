"""Run jobs on Dask, keeping each one's chunk as soon as it is done. Workers only read; this process writes."""

from __future__ import annotations

import gc
import logging
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, TypeVar

from pagecomb.harvest import store
from pagecomb.harvest.errors import RunError

if TYPE_CHECKING:
    from distributed import Client, Future

Job = TypeVar("Job")

_JOBS_PER_THREAD = 2  # one running and one at hand, so that no worker waits for this process
_RECOUNT_SECONDS = 5  # a batch system adds workers while we wait
_SCHEDULER_GONE = "the Dask scheduler has gone; start it and run the same command to resume"
# Dask's watch over itself would take from the cores that the workers need.
_LOCAL_SETTINGS = {
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "1s",
    "distributed.admin.system-monitor.interval": "10s",
}


class Cluster:
    """Where jobs run: on a Dask client's workers or, without one, in this process."""

    def __init__(self, client: Client | None) -> None:
        self.client = client

    def run(self, make: Callable[[Job], bytes], jobs: Iterable[Job], folder: Path) -> Iterator[tuple[Job, store.Chunk]]:
        """Each job with its chunk, in order. Only the chunks that `folder` lacks are made."""
        numbered = ((job, folder / f"{number:08}.jsonl.gz") for number, job in enumerate(jobs))
        finished = _run_on_dask(self.client, make, numbered) if self.client else _run_here(make, numbered)
        return ((job, store.Chunk(path)) for job, path in finished)


@contextmanager
def open_cluster(workers: int | None = None, scheduler: str | None = None) -> Iterator[Cluster]:
    """An existing scheduler, or a local cluster of `workers` processes: one a core by default, and none for 0."""
    if workers == 0 and scheduler is None:
        yield Cluster(None)
        return
    # Dask takes a second to import, which a run without workers shouldn't pay.
    from distributed import Client
    from distributed.comm.addressing import get_address_host_port

    for name in ("distributed", "distributed.client"):  # what ends a run is told by a RunError
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with ExitStack() as stack:
        address = _start_local(workers, stack) if scheduler is None else scheduler
        try:
            get_address_host_port(address)  # a client that is given a malformed address hangs as it closes
            client = stack.enter_context(Client(address, set_as_default=False))
        except (OSError, ValueError) as error:
            raise RunError(f"no Dask scheduler answers at {address} ({error}); check the address") from error
        if scheduler is None:
            client.run(gc.set_threshold, *gc.get_threshold())
        yield Cluster(client)


def _start_local(workers: int | None, stack: ExitStack) -> str:
    import dask.config
    from dask.system import CPU_COUNT
    from distributed import LocalCluster

    stack.enter_context(dask.config.set(_LOCAL_SETTINGS))
    with _interrupts_held():
        local = LocalCluster(
            n_workers=workers or CPU_COUNT,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            memory_limit=None,
            silence_logs=logging.CRITICAL,
            preload=[__name__],
        )
        return str(stack.enter_context(local).scheduler_address)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Processes started meanwhile inherit the hold, so Ctrl-C gets no traceback from one that is still importing."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # its start would lift the hold
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def dask_setup(worker: object) -> None:
    """Dask calls this as each worker of the local cluster starts."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C it is the main process that ends the workers
    gc.freeze()  # or every collection of a page's tree would also walk all of Dask


def _run_here(make: Callable[[Job], bytes], jobs: Iterator[tuple[Job, Path]]) -> Iterator[tuple[Job, Path]]:
    for job, path in jobs:
        if not path.exists():
            store.write(path, make(job))
        yield job, path


def _run_on_dask(
    client: Client, make: Callable[[Job], bytes], jobs: Iterator[tuple[Job, Path]]
) -> Iterator[tuple[Job, Path]]:
    """Keeps only a few jobs in flight, so memory doesn't grow with their number."""
    unreported: deque[tuple[Job, Path]] = deque()
    running: dict[Future[bytes], Path] = {}
    done: SimpleQueue[Future[bytes]] = SimpleQueue()
    upcoming = next(jobs, None)
    while upcoming or unreported:
        room = _JOBS_PER_THREAD * max(_count_threads(client), 1)
        while upcoming and len(running) < room:
            job, path = upcoming
            unreported.append(upcoming)
            if not path.exists():
                future = client.submit(make, job, pure=False)
                future.add_done_callback(done.put)
                running[future] = path
            upcoming = next(jobs, None)
        while unreported and unreported[0][1].exists():
            yield unreported.popleft()
        if running:
            with suppress(Empty):
                future = done.get(timeout=_RECOUNT_SECONDS)
                path = running.pop(future)
                store.write(path, _outcome(future, path))
                future.release()


def _count_threads(client: Client) -> int:
    try:
        return sum(client.nthreads().values())
    except Exception as error:  # its type depends on how far the client has got with closing
        raise RunError(_SCHEDULER_GONE) from error


def _outcome(future: Future[bytes], path: Path) -> bytes:
    from distributed import KilledWorker

    try:
        return future.result()
    except CancelledError as error:
        raise RunError(_SCHEDULER_GONE) from error
    except KilledWorker as error:
        raise RunError(
            f"every worker that tried {path} died; give the workers more memory and run the same command to resume"
        ) from error
    except (ImportError, OSError) as error:
        _count_threads(future.client)  # raises if it is the scheduler that failed
        raise RunError(
            f"a worker failed ({error}); each needs the same packages, and the inputs at the same paths"
        ) from error
