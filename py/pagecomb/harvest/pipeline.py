"""A harvest from end to end: addresses or archives to chunks of labelled pages, and those into a corpus."""

from __future__ import annotations

import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from pagecomb.harvest import addresses, jobs, store, warc
from pagecomb.harvest.cluster import Cluster
from pagecomb.harvest.funnel import FILE_NAME, Funnel, dump_funnel
from pagecomb.harvest.settings import Settings
from pagecomb.harvest.turns import share_turns
from pagecomb.harvest.writer import CorpusWriter

# Makes a progress bar, a context with `update(amount)`, from a title, a total and a unit.
Progress = Callable[[str, int, str], Any]

_WORK_FOLDER = ".harvest"


def harvest(
    lists: Sequence[Path],
    warcs: Sequence[Path],
    out: Path,
    settings: Settings,
    connect: Callable[[], AbstractContextManager[Cluster]],
    progress: Progress,
) -> Funnel:
    """Write a corpus to `out`, going on from wherever an earlier run of the same harvest stopped."""
    work = out / _WORK_FOLDER
    plan = {
        "inputs": store.fingerprint(map(str, (*lists, *warcs))),
        "--per-site": settings.per_site,
        "--chunk-size": settings.chunk_size,
        "--render": settings.render,
        "--max-bytes": settings.max_bytes,
        "--allow": sorted(map(str, settings.allow)),
    }
    listed: Counter[str] = Counter()
    with store.claim(work, plan), closing(CorpusWriter(out, settings.per_site)) as writer, connect() as cluster:
        if cluster.client and lists:
            share_turns(cluster.client)
        found = _list_addresses(lists, cluster, work, progress, listed)
        with (
            addresses.cleaned(found, settings.per_site, listed) as (total, urls),
            progress("Fetching", total, "") as bar,
        ):
            listed["kept"] = total
            batches = iter(lambda: list(islice(urls, settings.chunk_size)), [])
            for batch, chunk in cluster.run(partial(jobs.from_web, settings=settings), batches, work / "fetched"):
                writer.add(chunk)
                bar.update(len(batch))
        spans = warc.cut_spans([str(path) for path in warcs], cluster, work / "spans")
        with progress("Reading archives", sum(path.stat().st_size for path in warcs), "B") as bar:
            for span, chunk in cluster.run(partial(jobs.from_warc, settings=settings), spans, work / "archived"):
                writer.add(chunk)
                bar.update(span.size)
        funnel = {"addresses": listed, "pages": writer.pages, "labels": writer.labels}
        store.write(out / FILE_NAME, dump_funnel(funnel))
    if not writer.pages["kept"]:
        shutil.rmtree(work)  # the cause may be the network or an option, so the next run tries everything again
    return funnel


def _list_addresses(
    lists: Sequence[Path], cluster: Cluster, work: Path, progress: Progress, counts: Counter[str]
) -> Iterator[str]:
    with progress("Listing addresses", sum(path.stat().st_size for path in lists), "B") as bar:
        for path, chunk in cluster.run(jobs.list_addresses, map(Path.absolute, lists), work / "addresses"):
            counts.update(chunk.counts)
            yield from chunk.rows()
            bar.update(path.stat().st_size)
