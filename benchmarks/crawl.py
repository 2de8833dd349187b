"""How `pagecomb extract` scales on a WARC of corpus pages: with workers, with input, and to a billion pages."""

from __future__ import annotations

import argparse
import gzip
import io
import os
import random
import subprocess
import sys
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

import psutil
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from benchmarks.tables import print_table
from pagecomb.page.links import web_link
from pagecomb.training.corpus import KINDS, examples

SAMPLE = 400  # pages in the small archive; the large one repeats them
GROWTH = 10
BILLION = 1_000_000_000
SAMPLING_SECONDS = 0.5
MOST_OTHER_LOAD = 0.1  # cores


class Run(NamedTuple):
    """A whole command, start-up included. CPU and memory are summed over all its processes."""

    pages: int
    workers: int
    seconds: float
    core_seconds: float
    coordinator_seconds: float
    megabytes: float
    other_load: float
    output: bytes


def make_archive(corpus: Path, pages: int) -> bytes:
    found = [example for kind in KINDS for example in examples(corpus, kind)]
    if not found:
        sys.exit(f"{corpus} holds no pages")
    file = io.BytesIO()
    writer = WARCWriter(file)
    random.Random(0).shuffle(found)
    for example in islice(cycle(found), pages):
        body = gzip.decompress(example.path.with_suffix(".html.gz").read_bytes())
        headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html; charset=utf-8")], "HTTP/1.1")
        url = web_link(example.label.get("url")) or f"https://{example.name}"
        writer.write_record(
            writer.create_warc_record(url, "response", io.BytesIO(body), len(body), http_headers=headers)
        )
    return file.getvalue()


def measure(archive: Path, workers: int) -> Run:
    output = archive.with_name("found.jsonl")
    command = [sys.executable, "-m", "pagecomb", "extract", str(archive), "--workers", str(workers), "-o", str(output)]
    used, busy, start = children_seconds(), machine_seconds(), time.perf_counter()
    peak, coordinator = 0, 0.0
    with TemporaryFile("w+") as messages, subprocess.Popen(command, stderr=messages) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                process = psutil.Process(run.pid)
                coordinator = sum(process.cpu_times()[:2])
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
            with suppress(subprocess.TimeoutExpired):
                run.wait(SAMPLING_SECONDS)
        if not output.exists():
            messages.seek(0)
            sys.exit(f"the run failed: {messages.read()}")
    seconds, used, found = time.perf_counter() - start, children_seconds() - used, output.read_bytes()
    output.unlink()
    other_load = (machine_seconds() - busy - used) / seconds
    return Run(found.count(b"\n"), workers, seconds, used, coordinator, peak / 1e6, other_load, found)


def children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def machine_seconds() -> float:
    times = psutil.cpu_times()
    return float(times.user + times.nice + times.system)


def report(small: Run, alone: Run, one: Run, two: Run, page_bytes: float, price: float) -> None:
    columns = ["Pages", "Workers", "Seconds", "Core-seconds", "Of them outside the workers", "Peak MB"]
    rows = [
        [f"{run.pages:,}", run.workers or "none", f"{run.seconds:.1f}", f"{run.core_seconds:.1f}",
         f"{run.coordinator_seconds:.1f}" if run.workers else "", f"{run.megabytes:.0f}"]
        for run in (small, alone, one, two)
    ]  # fmt: skip
    print_table("Runs on a WARC, start-up included", columns, rows)
    rate = two.pages / two.core_seconds
    hours = BILLION / rate / 3600
    figures = {
        "Speed of two workers against one": f"{one.seconds / two.seconds:.2f}×",
        "Speed of two workers against one process without Dask": f"{alone.seconds / two.seconds:.2f}×",
        f"Peak memory of two workers at {GROWTH} times the input": f"{two.megabytes / small.megabytes:.2f}×",
        f"Pages per core-second, of {page_bytes / 1000:.0f} kB each": f"{rate:.1f}",
        f"A billion pages, at ${price} a core-hour": f"{hours:,.0f} core-hours, ${hours * price:,.0f}",
    }
    print_table("Crawls", ["Figure", "Measured"], figures.items())
    if (load := max(run.other_load for run in (alone, one, two))) > MOST_OTHER_LOAD:
        print(f"\nOther programs kept up to {load:.1f} cores busy; the speeds hold only if two cores were left free.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--pages", type=int, default=SAMPLE, help="in the small archive")
    parser.add_argument("--price", type=float, default=0.04, help="of a core-hour, in dollars")
    arguments = parser.parse_args()
    records = make_archive(arguments.corpus, arguments.pages)
    with TemporaryDirectory() as folder:
        archive = Path(folder, "crawl.warc.gz")
        archive.write_bytes(records)
        small = measure(archive, 2)
        archive.write_bytes(records * GROWTH)
        alone, one, two = (measure(archive, workers) for workers in range(3))
    report(small, alone, one, two, len(gzip.decompress(records)) / arguments.pages, arguments.price)
    if small.pages != arguments.pages or any(run.output != small.output * GROWTH for run in (alone, one, two)):
        sys.exit("the runs lost pages or gave different output; did the code or the models change meanwhile?")


if __name__ == "__main__":
    main()
