"""`pagecomb harvest` in this process: its sources, its options and its refusals."""

import codecs
import json
import shutil
import socket

import pytest

from pagecomb.cli.main import main
from pagecomb.training.corpus import KINDS, examples
from tests.harvest import pages


@pytest.fixture
def harvest(tmp_path, capsys):
    def run(*arguments, out=tmp_path / "corpus"):
        try:
            status = main(["harvest", "--out", str(out), "--workers", "0", "--delay", "0", *map(str, arguments)])
        except SystemExit as refusal:
            status = refusal.code
        return status, capsys.readouterr().err

    return run


@pytest.fixture
def archive(tmp_path):
    items = [pages.event(number) for number in range(3)]
    bodies = {
        **{f"http://big.example/{number}": pages.recipe_page(number) for number in range(3)},
        "https://www.big.example/0/": pages.recipe_page(7),
        "http://mirror.example/": pages.recipe_page(0),
        "http://club.example/talk": pages.event_page(9),
        "http://club.example/all": pages.page("".join(map(pages.event_body, items)), *items),
        "http://club.example/plain": "<p>Hello",
        "http://club.example/pdf": "%PDF-1.7",
    }
    path = tmp_path / "crawl.warc.gz"
    path.write_bytes(b"".join(pages.warc_record(url, body) for url, body in bodies.items()))
    return path


def contents(corpus):
    return {path.relative_to(corpus): path.read_bytes() for path in corpus.glob("[!.]*/*/*")}


def test_an_archive_is_harvested_without_a_network(harvest, archive, tmp_path, monkeypatch):
    for name in ("getaddrinfo", "socket"):
        monkeypatch.setattr(socket, name, lambda *_, **__: pytest.fail("the network was used"))
    status, err = harvest(archive, "--per-site", 2)
    corpus = tmp_path / "corpus"
    assert (status, [len(examples(corpus, kind)) for kind in KINDS]) == (0, [2, 1, 1, 0])
    assert json.loads((corpus / "harvest.json").read_text())["counts"]["pages"] == {
        "kept": 4, "duplicate page": 2, "over the site's cap": 1, "no markup": 1, "unreadable page": 1,
    }  # fmt: skip
    assert "2  duplicate page" in err
    (listing,) = examples(corpus, "listings")
    assert (listing.host, len(listing.label["events"])) == ("club.example", 3)
    assert listing.label["events"][0]["name"] in listing.page("bare").text


def test_a_rerun_changes_nothing_even_in_another_place(harvest, archive, tmp_path):
    first = harvest(archive), contents(tmp_path / "corpus")
    moved = shutil.copytree(tmp_path / "corpus", tmp_path / "moved")
    assert (harvest(shutil.copy(archive, moved), out=moved), contents(moved)) == first


@pytest.mark.parametrize("option", ["--per-site=1", "--chunk-size=1", "--max-bytes=9", "--allow=127.0.0.1"])
def test_a_harvest_with_other_options_is_not_mixed_in(harvest, archive, option):
    harvest(archive)
    status, err = harvest(archive, option)
    assert (status, f"differs in: {option.partition('=')[0]};" in err) == (2, True)


def test_nor_is_one_of_other_inputs(harvest, archive):
    harvest(archive)
    archive.write_bytes(pages.warc_record("http://a.example/", pages.recipe_page(8)))
    status, err = harvest(archive)
    assert (status, "differs in: inputs" in err) == (2, True)


def test_a_harvest_that_kept_nothing_is_tried_afresh(harvest, serve, tmp_path):
    site = serve({"/": pages.recipe_page(1)})
    (tmp_path / "urls.txt").write_text(site.url)
    status, err = harvest(tmp_path / "urls.txt")
    assert (status, "--allow" in err, site.connections) == (1, True, 0)
    assert harvest(tmp_path / "urls.txt", "--allow", "127.0.0.0/8")[0] == 0


@pytest.mark.parametrize(
    "save",
    [
        lambda urls: "\r\n".join(urls).encode("utf-8-sig"),
        lambda urls: "\r\n".join(urls).encode("utf-16"),
        lambda urls: codecs.BOM_UTF16_BE + "\n".join(urls).encode("utf-16-be"),
        lambda urls: "\r".join(urls).encode(),
        lambda urls: "".join(f'# a note\n\n "{url}"\t\n' for url in urls).encode(),
        lambda urls: "".join(f"{url}\tA title\n" for url in urls).encode(),
    ],
    ids=["BOM and CRLF", "UTF-16", "UTF-16 BE", "CR", "quoted", "more columns"],
)
def test_a_list_is_read_as_people_save_it(harvest, serve, tmp_path, save):
    site = serve({"/%C4%8Daj": pages.recipe_page(1), "/b": pages.recipe_page(2)})
    (tmp_path / "urls.txt").write_bytes(save([f"{site.url}/čaj", f"{site.url}/b"]))
    status, err = harvest(tmp_path / "urls.txt", "--allow", "127.0.0.1")
    assert (status, len(examples(tmp_path / "corpus", "recipes")), "bad" in err) == (0, 2, False)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.nq"], "missing.nq is not a file"),
        (["--delay", "nan"], "not a number of seconds"),
        (["--timeout", "0"], "would drop every page"),
        (["--per-site", "0"], "not a number above 0"),
        (["--allow", "intranet"], "not an address or a network"),
        (["--user-agent", "a\r\nHost: b"], "not one line"),
    ],
)
def test_bad_arguments_are_named(harvest, archive, arguments, message):
    status, err = harvest(archive, *arguments)
    assert (status, message in err) == (2, True)
