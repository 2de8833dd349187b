"""`pagecomb extract` on crawls and other big inputs: in chunks, on Dask, in order, and resumable."""

from __future__ import annotations

import argparse
import gc
import hashlib
import shutil
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from pagecomb.cli import crawl, inputs
from pagecomb.cli.errors import CommandError
from pagecomb.cli.output import open_output
from pagecomb.cli.progress import print_counts, progress_bar
from pagecomb.cli.results import write_results
from pagecomb.harvest import store, warc
from pagecomb.harvest.cluster import Cluster, open_cluster
from pagecomb.harvest.errors import RunError
from pagecomb.page import PageError, files
from pagecomb.result import Result

_FILES_PER_JOB = 25
_READ, _FAILED = "pages read", "pages with an error"


class _Files(NamedTuple):
    """Ordinary inputs as the user named them, and the folder that those names start from."""

    names: list[str]
    folder: Path


def run(arguments: argparse.Namespace) -> int:
    has_warc = any(map(crawl.is_warc, arguments.sources))
    arguments.format = arguments.format or ("jsonl" if has_warc else "text")
    counts: Counter[str] = Counter()
    output = arguments.output
    is_stream = output is None or output.is_char_device() or output.is_fifo()
    try:
        status = (_to_stream if is_stream else _to_file)(arguments, counts)
    except RunError as error:
        raise CommandError(str(error)) from error
    if has_warc:
        print_counts("Records", counts)
    return status


def _to_file(arguments: argparse.Namespace, counts: Counter[str]) -> int:
    """Keeps the chunks beside the output until it is whole, so that a rerun finds them."""
    if arguments.output.is_dir() or not arguments.output.parent.is_dir():
        raise CommandError(f"cannot write {arguments.output}: name a file in a folder that exists")
    folder = arguments.output.with_name(f"{arguments.output.name}.parts")
    plan = {
        "inputs": store.fingerprint(arguments.sources),
        "the inputs' paths": hashlib.sha256(store.json_line(arguments.sources)).hexdigest(),  # each line has its own
        "--models": arguments.models and store.fingerprint(sorted(map(str, arguments.models.rglob("*.json")))),
        "--today": arguments.today and arguments.today.isoformat(),
        "--base-url": arguments.base_url,
        "--only": arguments.only,
    }
    with store.claim(folder, plan):
        paths = [chunk.path for chunk in _extract(arguments, folder, counts)]
        status = _write(map(store.Chunk, paths), arguments, counts)
    shutil.rmtree(folder)
    return status


def _to_stream(arguments: argparse.Namespace, counts: Counter[str]) -> int:
    with (
        TemporaryDirectory(prefix="pagecomb-") as folder,
        closing(_extract(arguments, Path(folder), counts)) as chunks,
    ):
        return _write(_deleting(chunks), arguments, counts)


def _deleting(chunks: Iterable[store.Chunk]) -> Iterator[store.Chunk]:
    for chunk in chunks:
        yield chunk
        chunk.path.unlink()


def _write(chunks: Iterable[store.Chunk], arguments: argparse.Namespace, counts: Counter[str]) -> int:
    if arguments.format != "jsonl":
        return write_results((Result.from_dict(row) for chunk in chunks for row in chunk.rows()), arguments)
    with open_output(arguments.output) as output:
        for chunk in chunks:
            output.writelines(chunk.lines())
            output.flush()
    return 1 if counts[_FAILED] else 0


def _extract(arguments: argparse.Namespace, folder: Path, counts: Counter[str]) -> Generator[store.Chunk]:
    sources, workers = arguments.sources, arguments.workers
    if inputs.STDIN in sources and (workers or arguments.scheduler):
        raise CommandError("workers can't read standard input; name files, or leave out --workers and --scheduler")
    if workers is None and not crawl.repays_dask(sources):
        workers = 0
    models = arguments.models and arguments.models.absolute()
    make = partial(_make_chunk, options=inputs.Options(arguments.today, arguments.base_url, arguments.only, models))
    with (
        open_cluster(workers, arguments.scheduler) as cluster,
        progress_bar("Extracting", sum(map(crawl.size_of, sources)), "B") as bar,
    ):
        for job, chunk in cluster.run(make, _jobs(sources, cluster, folder), folder / "results"):
            counts.update(chunk.counts)
            bar.set_postfix_str(f"{counts[_READ]:,} pages", refresh=False)
            bar.update(job.size if isinstance(job, warc.Span) else sum(map(crawl.size_of, job.names)))
            yield chunk


def _jobs(sources: list[str], cluster: Cluster, folder: Path) -> Iterator[warc.Span | _Files]:
    for number, (are_warcs, group) in enumerate(groupby(sources, crawl.is_warc)):
        names = list(group)
        if are_warcs:
            yield from warc.cut_spans(names, cluster, folder / f"spans-{number}")
        else:
            starts = range(0, len(names), _FILES_PER_JOB)
            yield from (_Files(names[start : start + _FILES_PER_JOB], Path.cwd()) for start in starts)


def _make_chunk(job: warc.Span | _Files, options: inputs.Options) -> bytes:
    gc.collect(1)  # the last job's pages, or memory would depend on how many jobs went before
    counts: Counter[str] = Counter()
    if isinstance(job, warc.Span):
        rows = (_record_row(job.name, record, options) for record in warc.read_span(job, counts))
    else:
        rows = (_file_row(name, job.folder, options) for name in job.names)
    return store.pack(_counted(rows, counts), counts)


def _counted(rows: Iterable[dict[str, Any]], counts: Counter[str]) -> Iterator[dict[str, Any]]:
    for row in rows:
        counts[_FAILED if row["error"] else _READ] += 1
        yield row


def _file_row(name: str, folder: Path, options: inputs.Options) -> dict[str, Any]:
    source = name if name == inputs.STDIN or inputs.is_url(name) else str(folder / name)
    return replace(inputs.extract_source(source, options), source=name).to_dict()


def _record_row(name: str, record: warc.Record, options: inputs.Options) -> dict[str, Any]:
    today = options.today or record.day or date.today()
    result = Result(source=name, error=record.error)
    if record.download:
        try:
            content = files.Unpacked(record.download.text(), record.url)
            result = inputs.extract_content(name, content, replace(options, today=today, base_url=None))
        except PageError as error:
            result = replace(result, error=str(error))
    return result.to_dict() | {"url": record.url, "record_id": record.id, "today": today.isoformat()}
