import json
import subprocess
import sys
from collections import Counter

import pytest

from pagecomb.cli import crawl
from pagecomb.cli.main import main
from pagecomb.harvest import store
from pagecomb.harvest.errors import RunError
from tests.harvest import pages


@pytest.fixture
def extract(capsys):
    def run(*arguments):
        status = main(["extract", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def archive(tmp_path):
    item = pages.event(8)
    yearless = pages.page(pages.event_body(item), item | {"startDate": "9 March, 18:30"}).replace(" 2027", "")
    path = tmp_path / "nameless"
    path.write_bytes(
        pages.warc_record("http://a.example/event", yearless, day="2019-02-20")
        + pages.warc_record("http://a.example/gone", "", status="404 Not Found")
        + pages.warc_record("http://a.example/pdf", "%PDF-1.7")
    )
    return path


def test_a_line_a_page_with_the_record_and_its_date(extract, archive):
    status, out, err = extract(archive)
    event, pdf = map(json.loads, out.splitlines())
    assert (event["source"], event["url"], event["record_id"], event["today"]) == (
        str(archive), "http://a.example/event", "<urn:test:http://a.example/event>", "2019-02-20",
    )  # fmt: skip
    assert event["events"][0]["start"] == "2019-03-09T18:30"
    assert (status, pdf["url"]) == (1, "http://a.example/pdf")
    assert "PDF" in pdf["error"]
    assert "1  redirect or error response" in err


def test_archives_mix_with_pages_and_take_other_options(extract, archive, tmp_path):
    (tmp_path / "page.html").write_text(pages.recipe_page(1))
    _, out, _ = extract(tmp_path / "page.html", archive, "--format", "json", "--today", "2030-03-01")
    page, event, _ = json.loads(out)
    assert (len(page["recipes"]), event["events"][0]["start"]) == (1, "2030-03-09T18:30")


def test_workers_give_the_same_output_as_one_process(spawn, tmp_path):
    for number in range(60):
        (tmp_path / f"{number}.html").write_text((pages.recipe_page if number % 2 else pages.event_page)(number))
    outputs = []
    for options in ([], ["--workers", 2]):
        command = ["pagecomb", "extract", ".", "missing.html", "--format", "jsonl", *options]
        run = spawn(*command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        outputs.append((*run.communicate(), run.returncode))
    assert outputs[0] == outputs[1]
    assert len(outputs[0][0].splitlines()) == 61


def test_dask_starts_only_for_enough_work(tmp_path, monkeypatch):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0, 1}, raising=False)
    page = tmp_path / "page.html"
    page.write_text("x" * 250_000)
    assert not crawl.repays_dask([str(page)] * 400)
    assert crawl.repays_dask([str(page)] * 2000)
    assert not crawl.repays_dask([str(page)] * 2000 + ["http://a.example/"])


def test_a_missing_extra_is_named(extract, archive, monkeypatch):
    monkeypatch.delattr("pagecomb.cli.batch", raising=False)
    for name in ("pagecomb.cli.batch", "pagecomb.cli.progress"):
        monkeypatch.delitem(sys.modules, name, raising=False)
    monkeypatch.setitem(sys.modules, "tqdm", None)
    status, _, err = extract(archive)
    assert status == 2
    assert 'pip install ".[harvest]"' in err


def test_a_folder_serves_one_run_with_one_plan(tmp_path):
    with store.claim(tmp_path, {"--render": False}):
        store.write(tmp_path / "results" / "0.jsonl.gz", store.pack([], Counter()))
        with pytest.raises(RunError, match="another run"), store.claim(tmp_path, {"--render": False}):
            pass
    with pytest.raises(RunError, match="differs in: --render"), store.claim(tmp_path, {"--render": True}):
        pass


@pytest.mark.parametrize("data", [b"", b"plain", store.pack(range(999), Counter())[:-20]], ids=["empty", "text", "cut"])
def test_a_damaged_chunk_is_refused_by_name(tmp_path, data):
    (tmp_path / "7.jsonl.gz").write_bytes(data)
    with pytest.raises(RunError, match=r"7\.jsonl\.gz is damaged"):
        list(store.Chunk(tmp_path / "7.jsonl.gz").rows())
