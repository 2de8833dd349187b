"""Whole runs of the commands, on a real scheduler with two workers and on the local cluster."""

import gzip
import json
import os
import signal
import subprocess
import threading
from itertools import pairwise
from types import SimpleNamespace

import psutil
import pytest

from pagecomb.cli.main import main
from pagecomb.training.corpus import examples
from tests.harvest import pages
from tests.harvest.conftest import PATIENCE

QUICKLY = ["--allow", "127.0.0.1", "--delay", "0.05"]


def harvested(corpus, kind="recipes"):
    return sorted(example.label["url"] for example in examples(corpus, kind))


def counts_of(corpus):
    return json.loads((corpus / "harvest.json").read_text())["counts"]


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_from_quads_to_a_model_that_reads_an_unmarked_page(serve, dask_cluster, spawn, tmp_path, capsys):
    def busy_once(request):
        first = len(request.server.times("/busy")) == 1
        request.reply(429, Retry_After=1) if first else request.reply(200, pages.recipe_page(101))

    sites = [serve({f"/{n}": pages.recipe_page(n) for n in range(first, first + 5)}) for first in range(0, 30, 5)]
    awkward = serve({
        "/robots.txt": "User-agent: *\nDisallow: /forbidden",
        "/forbidden": pages.recipe_page(100),
        "/slow": lambda request: request.server.closing.wait(),
        "/huge": "<p>" + "x" * 300_000,
        "/moved": lambda request: request.reply(301, Location=f"{sites[0].url}/new"),
        "/busy": busy_once,
        "/broken": lambda request: request.reply(500),
        "/copy": pages.recipe_page(0),
        "/unmarked": pages.page(pages.recipe_body(pages.recipe(102))),
        "/event": pages.event_page(1),
    })  # fmt: skip
    good = [f"{site.url}{path}" for site in sites for path in site.routes]
    odd = [f"{awkward.url}{path}" for path in [*awkward.routes, "/gone"] if path != "/robots.txt"]
    sites[0].routes["/new"] = pages.recipe_page(103)
    quads = "".join(map(pages.quads, [*good, *odd, f"{good[0]}#again"])) + "half a <line\n"
    (tmp_path / "part.nq.gz").write_bytes(gzip.compress(quads.encode()))

    corpus, models = tmp_path / "corpus", tmp_path / "models"
    options = ["--timeout", 8, "--retries", 1, "--max-bytes", 100_000, "--chunk-size", 4, *QUICKLY]
    run = spawn(
        "pagecomb", "harvest", tmp_path / "part.nq.gz", "--out", corpus, "--scheduler", dask_cluster.address, *options
    )
    assert run.wait(PATIENCE) == 0

    counts = counts_of(corpus)
    assert counts["addresses"] == {"bad line": 1, "duplicate address": 1, "kept": 40}
    reasons = [
        "forbidden by robots.txt",
        "too slow",
        "too large",
        "HTTP 500",
        "HTTP 404",
        "duplicate page",
        "no markup",
    ]
    assert counts["pages"] == {"kept": 33, **dict.fromkeys(reasons, 1)}
    assert {f"{sites[0].url}/new", f"{awkward.url}/busy", *good[1:]} < set(harvested(corpus))
    assert harvested(corpus, "events") == [f"{awkward.url}/event"]
    assert not awkward.times("/forbidden")
    # All these servers are one host, which both workers were fetching from.
    times = sorted(request.time for site in [*sites, awkward] for request in site.requests)
    assert min(later - earlier for earlier, later in pairwise(times)) >= 0.05
    assert times[times.index(awkward.times("/busy")[0]) + 1] - awkward.times("/busy")[0] >= 1

    assert main(["train", str(corpus), "--out", str(models), "--only", "recipes"]) == 0
    assert (models / "recipes.json").exists()
    unseen = pages.recipe(999)
    (tmp_path / "unmarked.html").write_text(pages.page(pages.recipe_body(unseen)))
    capsys.readouterr()
    assert main(["extract", str(tmp_path / "unmarked.html"), "--models", str(models), "--format", "jsonl"]) == 0
    (recipe,) = json.loads(capsys.readouterr().out)["recipes"]
    assert [ingredient["text"] for ingredient in recipe["ingredients"]] == unseen["recipeIngredient"]
    assert [step["text"] for step in recipe["steps"]] == unseen["recipeInstructions"]


@pytest.fixture
def gated(serve, tmp_path):
    """A harvest of 20 pages whose thirteenth request for a page stays unanswered until `gate` is set."""
    reached, gate = threading.Event(), threading.Event()

    def route(request):
        if sum(seen.path != "/robots.txt" for seen in request.server.requests) == 13:
            reached.set()
            gate.wait()
        request.reply(200, pages.recipe_page(int(request.path[1:])))

    site = serve({f"/{n}": route for n in range(20)})
    urls = sorted(site.url + path for path in site.routes)
    (tmp_path / "urls.txt").write_text("\n".join(urls))
    corpus = tmp_path / "corpus"
    options = ["--chunk-size", 2, "--timeout", 8, *QUICKLY]
    command = ["pagecomb", "harvest", tmp_path / "urls.txt", "--out", corpus, *options]
    yield SimpleNamespace(site=site, urls=urls, corpus=corpus, command=command, reached=reached, gate=gate)
    gate.set()


def assert_whole(harvest):
    assert harvested(harvest.corpus) == harvest.urls
    assert counts_of(harvest.corpus)["pages"] == {"kept": 20}


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "out of time"])
def test_killing_a_worker_loses_and_repeats_no_page(gated, dask_cluster, spawn, wait_until, blow):
    run = spawn(*gated.command, "--scheduler", dask_cluster.address)
    wait_until(gated.reached.is_set)
    dask_cluster.workers[0].send_signal(blow)
    gated.gate.set()
    assert run.wait(PATIENCE) == 0
    assert_whole(gated)


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGINT], ids=["killed", "Ctrl-C"])
def test_a_stopped_harvest_resumes_and_leaves_no_process(gated, spawn, wait_until, blow):
    run = spawn(*gated.command, "--workers", 2, stderr=subprocess.PIPE)
    wait_until(lambda: gated.reached.is_set() and any(gated.corpus.glob(".harvest/fetched/*.gz")))
    children = psutil.Process(run.pid).children(recursive=True)
    if blow == signal.SIGINT:
        os.killpg(run.pid, blow)
        assert (run.communicate(timeout=PATIENCE)[1], run.returncode) == (b"", 130)
    else:
        run.kill()
    wait_until(lambda: not any(map(is_running, children)))
    gated.gate.set()
    finished = len(list(gated.corpus.glob(".harvest/fetched/*.gz")))

    assert spawn(*gated.command, "--workers", 0, "--user-agent", "rerun").wait(PATIENCE) == 0
    assert_whole(gated)
    again = {request.path for request in gated.site.requests if request.headers["User-Agent"] == "rerun"}
    assert len(again - {"/robots.txt"}) == 20 - 2 * finished


def test_a_lost_scheduler_is_named_and_the_harvest_resumes_without_it(gated, dask_cluster, spawn, wait_until):
    run = spawn(*gated.command, "--scheduler", dask_cluster.address, stderr=subprocess.PIPE, text=True)
    wait_until(gated.reached.is_set)
    dask_cluster.scheduler.kill()
    message = run.communicate(timeout=PATIENCE)[1]
    assert (run.returncode, "Traceback" in message) == (2, False), message
    assert "scheduler has gone" in message
    gated.gate.set()
    assert spawn(*gated.command, "--workers", 0).wait(PATIENCE) == 0
    assert_whole(gated)


def test_a_crawl_survives_a_killed_run_and_a_killed_worker(dask_cluster, spawn, wait_until, tmp_path):
    urls = [f"http://a.example/{n}" for n in range(1500)]
    crawl, output = tmp_path / "crawl.warc.gz", tmp_path / "found.jsonl"
    crawl.write_bytes(b"".join(pages.warc_record(url, pages.recipe_page(n)) for n, url in enumerate(urls)))
    command = ["pagecomb", "extract", crawl, "--output", output, "--scheduler", dask_cluster.address]

    def finished():
        return len(list(tmp_path.glob("found.jsonl.parts/results/*.gz")))

    run = spawn(*command)
    wait_until(lambda: finished() >= 2)
    run.kill()
    run.wait()
    before = finished()
    assert not output.exists()

    run = spawn(*command)
    wait_until(lambda: finished() > before)
    dask_cluster.workers[0].kill()
    assert run.wait(PATIENCE) == 0
    lines = [json.loads(line) for line in output.read_text().splitlines()]
    assert [(line["url"], len(line["recipes"])) for line in lines] == [(url, 1) for url in urls]
    assert not (tmp_path / "found.jsonl.parts").exists()
