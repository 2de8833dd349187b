"""Run jobs on Dask, keeping each one's chunk as soon as it is done. Workers only read; this process writes."""

from __future__ import annotations

import gc
import logging
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from pagecomb.harvest import store
from pagecomb.harvest.errors import RunError

if TYPE_CHECKING:
    from distributed import Client

Job = TypeVar("Job")

_JOBS_PER_THREAD = 2  # one running and one at hand, so that no worker waits for this process
_RECOUNT_SECONDS = 5  # a batch system adds workers while we wait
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
    import dask.config
    from dask.system import CPU_COUNT
    from distributed import Client, LocalCluster

    is_local = scheduler is None
    with ExitStack() as stack:
        if is_local:
            stack.enter_context(dask.config.set(_LOCAL_SETTINGS))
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
            scheduler = stack.enter_context(local).scheduler_address
        try:
            client = stack.enter_context(Client(scheduler, set_as_default=False))
        except (OSError, ValueError) as error:
            raise RunError(f"no Dask scheduler answers at {scheduler} ({error}); check the address") from error
        if is_local:
            client.run(gc.set_threshold, *gc.get_threshold())
        yield Cluster(client)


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
    executor = client.get_executor(pure=False)
    unreported: deque[tuple[Job, Path]] = deque()
    running: dict[Future[bytes], Path] = {}
    upcoming = next(jobs, None)
    while upcoming or unreported:
        room = _JOBS_PER_THREAD * max(sum(client.nthreads().values()), 1)
        while upcoming and len(running) < room:
            job, path = upcoming
            unreported.append(upcoming)
            if not path.exists():
                running[executor.submit(make, job)] = path
            upcoming = next(jobs, None)
        while unreported and unreported[0][1].exists():
            yield unreported.popleft()
        for future in wait(running, _RECOUNT_SECONDS, FIRST_COMPLETED).done:
            path = running.pop(future)
            store.write(path, _outcome(future, path))


def _outcome(future: Future[bytes], path: Path) -> bytes:
    from distributed import KilledWorker

    if future.cancelled():
        raise RunError("the Dask scheduler has gone; start it and run the same command to resume")
    try:
        return future.result()
    except KilledWorker as error:
        raise RunError(
            f"every worker that tried {path} died; give the workers more memory and run the same command to resume"
        ) from error
