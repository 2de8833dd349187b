"""How `pagecomb extract` scales on a WARC of corpus pages: with workers, with input, and to a billion pages.

python benchmarks/crawl.py CORPUS/dev
"""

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
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from pagecomb.training.corpus import KINDS, examples

SAMPLE = 250  # pages in the small archive; the large one repeats them
GROWTH = 10
BILLION = 1_000_000_000
SAMPLING_SECONDS = 0.5


class Run(NamedTuple):
    """A whole command, start-up included. CPU and memory are summed over all its processes."""

    seconds: float
    core_seconds: float
    megabytes: float
    output: bytes


def write_archive(corpus: Path, pages: int) -> bytes:
    found = [example for kind in KINDS for example in examples(corpus, kind)]
    if not found:
        sys.exit(f"{corpus} holds no pages")
    file = io.BytesIO()
    writer = WARCWriter(file)
    random.Random(0).shuffle(found)
    for example in islice(cycle(found), pages):
        body = gzip.decompress(example.path.with_suffix(".html.gz").read_bytes())
        headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html; charset=utf-8")], "HTTP/1.1")
        url = example.label.get("url") or f"https://{example.name}"
        writer.write_record(
            writer.create_warc_record(url, "response", io.BytesIO(body), len(body), http_headers=headers)
        )
    return file.getvalue()


def measure(archive: Path, workers: int) -> Run:
    output = archive.with_name("found.jsonl")
    command = [sys.executable, "-m", "pagecomb", "extract", str(archive), "--workers", str(workers), "-o", str(output)]
    used, start, peak = children_seconds(), time.perf_counter(), 0
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(child.memory_info().rss for child in psutil.Process().children(recursive=True)))
            with suppress(subprocess.TimeoutExpired):
                messages = run.communicate(timeout=SAMPLING_SECONDS)[1]
    if not output.exists():
        sys.exit(f"the run failed: {messages}")
    result = Run(time.perf_counter() - start, children_seconds() - used, peak / 1e6, output.read_bytes())
    output.unlink()
    return result


def children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--pages", type=int, default=SAMPLE, help="in the small archive")
    parser.add_argument("--price", type=float, default=0.04, help="of a core-hour, in dollars")
    arguments = parser.parse_args()
    records, pages = write_archive(arguments.corpus, arguments.pages), GROWTH * arguments.pages
    with TemporaryDirectory() as folder:
        archive = Path(folder, "crawl.warc.gz")
        archive.write_bytes(records)
        small = measure(archive, 2)
        archive.write_bytes(records * GROWTH)
        one, two = measure(archive, 1), measure(archive, 2)
    if one.output != two.output or two.output != small.output * GROWTH or two.output.count(b"\n") != pages:
        sys.exit("the runs gave different output")

    print(f"{'pages':>6} {'workers':>8} {'seconds':>8} {'core-seconds':>13} {'peak MB':>8}")
    for count, workers, run in ((arguments.pages, 2, small), (pages, 1, one), (pages, 2, two)):
        print(f"{count:>6} {workers:>8} {run.seconds:>8.1f} {run.core_seconds:>13.1f} {run.megabytes:>8.0f}")
    rate = pages / two.core_seconds
    hours = BILLION / rate / 3600
    print(f"two workers against one: {one.seconds / two.seconds:.2f} times the speed")
    print(f"{GROWTH} times the input: {two.megabytes / small.megabytes:.2f} times the memory")
    print(f"{rate:.1f} pages a core-second, of {len(gzip.decompress(records)) / arguments.pages / 1000:.0f} kB each")
    print(f"a billion pages: {hours:,.0f} core-hours, ${hours * arguments.price:,.0f} at ${arguments.price} each")


if __name__ == "__main__":
    main()
