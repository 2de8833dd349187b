"""What harvests and crawls store. The samples were written by the first release, and are never made again."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from pagecomb.cli.main import main
from pagecomb.harvest.download import Download
from pagecomb.harvest.errors import RunError
from pagecomb.harvest.fetch import Fetcher
from pagecomb.harvest.funnel import read_funnels
from pagecomb.training.corpus import KINDS, examples
from tests.harvest import pages

SAMPLES = Path(__file__).with_name("samples")
HARVEST = ["harvest", "urls.txt.gz", "--out", "stopped", "--chunk-size", "1", "--workers", "0"]
EXTRACT = ["extract", "crawl.warc.gz", "--output", "found.jsonl"]


@pytest.fixture
def fetched(tmp_path, monkeypatch):
    """Moves into a copy of the samples, and lists the addresses that are then asked for."""
    for name in ("harvest-1", "crawl-1"):
        shutil.copytree(SAMPLES / name, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    urls = []

    def page(_, url):
        urls.append(url)
        return Download(url, "text/html", pages.recipe_page(2).encode())

    monkeypatch.setattr(Fetcher, "page", page)
    return urls


def corpus_in(folder):
    return {each.name: (each.label, each.page().text) for kind in KINDS for each in examples(Path(folder), kind)}


def test_a_stopped_harvest_resumes_to_the_saved_corpus(fetched):
    assert main(HARVEST) == 0
    assert fetched == ["http://c.example/pot"]
    assert len(corpus_in("finished")) == 3
    assert corpus_in("stopped") == corpus_in("finished")
    assert read_funnels([Path("stopped")]) == read_funnels([Path("finished")])
    assert read_funnels([Path("finished")])["pages"] == {"kept": 3, "HTTP 404": 1}


def test_a_stopped_crawl_resumes(fetched):
    saved = gzip.decompress(Path("found.jsonl.parts/results/00000000.jsonl.gz").read_bytes()).splitlines()[1]
    assert main(EXTRACT) == 0
    first, second = Path("found.jsonl").read_bytes().splitlines()
    assert (first, json.loads(second)["url"]) == (saved, "http://a.example/1")


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (HARVEST, "stopped/.harvest/plan.json"),
        (HARVEST, "stopped/.harvest/fetched/00000001.jsonl.gz"),
        (EXTRACT, "found.jsonl.parts/plan.json"),
        (EXTRACT, "found.jsonl.parts/results/00000000.jsonl.gz"),
    ],
)
@pytest.mark.parametrize(("data", "fault"), [(b'{"version": 2}\n', "has format 2"), (b"[1,", "is damaged")])
def test_a_newer_or_damaged_file_is_refused_by_name(fetched, capsys, command, name, data, fault):
    Path(name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    assert main(command) == 2
    assert f"{Path(name)} {fault}" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "fault"),
    [('{"version": 2}', "has format 2"), ('{"version": 1, "counts": 3}', "is damaged"), ("", "is damaged")],
)
def test_so_are_such_counts(tmp_path, text, fault):
    (tmp_path / "harvest.json").write_text(text)
    with pytest.raises(RunError, match=rf"harvest\.json {fault}"):
        read_funnels([tmp_path])
