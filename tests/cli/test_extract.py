import gzip
import json
import shutil
import socket

import pytest

from pagecomb.cli import inputs
from tooling.loopback import Loopback

JSONL = ("extract", "--format", "jsonl", "--today", "2027-01-10")
SOUP = "Bramboračka s houbami"
MARKED_EVENT = """<script type="application/ld+json">
{"@type": "Event", "name": "Barn dance", "startDate": "2027-03-09T19:00", "url": "/dances/barn"}
</script><h1>Barn dance</h1><p>9 March 2027, 19:00</p>"""


@pytest.fixture
def soup(samples):
    return samples / "bramboracka.html"


@pytest.fixture
def repair(samples):
    return samples / "repair-cafe.html"


def titles(result):
    return [recipe["title"] for recipe in result["recipes"]]


def test_each_file_gets_a_line_in_order(cli, soup, repair):
    run = cli(*JSONL, repair, soup)
    assert run.status == 0
    assert [(result["source"], result["language"], titles(result)) for result in run.results] == [
        (str(repair), "en", []),
        (str(soup), "cs", [SOUP]),
    ]


def test_json_is_one_array_of_the_same_results(cli, soup, repair):
    assert json.loads(cli(*JSONL, "--format", "json", soup, repair).out) == cli(*JSONL, soup, repair).results


@pytest.mark.parametrize("argument", [[], ["-"]])
def test_standard_input(cli, soup, argument):
    [result] = cli(*JSONL, *argument, stdin=soup.read_bytes()).results
    assert (result["source"], titles(result)) == ("-", [SOUP])


def test_a_folder_gives_its_pages_without_what_a_browser_saves_beside_them(cli, soup, tmp_path):
    for name in ("b/Babiččina polévka.HTML", "a.html", "a_files/frame.html", ".hidden.html", "label.json"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(soup, tmp_path / name)
    (tmp_path / "c.html.gz").write_bytes(gzip.compress(soup.read_bytes()))
    assert [(result["source"], titles(result)) for result in cli(*JSONL, tmp_path).results] == [
        (str(tmp_path / name), [SOUP]) for name in ("a.html", "b/Babiččina polévka.HTML", "c.html.gz")
    ]


def test_a_url_is_read_in_its_header_s_charset_and_is_the_base_of_its_links(cli):
    page = MARKED_EVENT.replace("Barn dance", "Χορός στον αχυρώνα").encode("iso-8859-7")
    with Loopback() as server:
        url = server.publish(page, {"Content-Type": "text/html; charset=iso-8859-7"})
        [result] = cli(*JSONL, url).results
    [event] = result["events"]
    assert (result["url"], event["name"], event["url"]) == (url, "Χορός στον αχυρώνα", f"{server.origin}/dances/barn")


def test_a_url_that_fails_points_to_the_bookmarklet(cli):
    with Loopback() as server, socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        run = cli(*JSONL, f"{server.origin}/gone", f"http://127.0.0.1:{unheard.getsockname()[1]}/")
    missing, refused = (result["error"] for result in run.results)
    assert run.status == 1
    assert "404" in missing and "bookmarklet" in missing and "bookmarklet" in refused


def test_base_url_resolves_a_saved_page_s_links(cli):
    def link(*options):
        return cli(*JSONL, *options, stdin=MARKED_EVENT.encode()).results[0]["events"][0]["url"]

    assert link() is None
    assert link("--base-url", "https://example.org/a") == "https://example.org/dances/barn"


def test_today_settles_a_missing_year(cli, repair):
    [event] = cli(*JSONL, "--today", "2031-02-01", repair).results[0]["events"]
    assert (event["start"], event["inferred"]) == ("2031-04-17T10:30", ["year"])


@pytest.mark.parametrize(("only", "counts"), [("recipes", [(1, 0), (0, 0)]), ("events", [(0, 0), (0, 1)])])
def test_only(cli, soup, repair, only, counts):
    results = cli(*JSONL, "--only", only, soup, repair).results
    assert [(len(result["recipes"]), len(result["events"])) for result in results] == counts


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "empty"),
        (b"%PDF-1.4", "PDF"),
        (b"\x89PNG\r\n", "image"),
        (b'<div id="root">Loading</div><script src="app.js"></script>', "until its scripts run"),
        (b"<div>" * 3000, "nested more than 2,000 deep"),
    ],
    ids=["missing", "empty", "pdf", "image", "shell", "deep"],
)
def test_a_page_that_fails_gets_its_own_error_and_the_rest_go_on(cli, soup, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "bad.html").write_bytes(content)
    run = cli(*JSONL, tmp_path / "bad.html", soup)
    bad, good = run.results
    assert run.status == 1
    assert cause in bad["error"]
    assert (good["error"], titles(good)) == (None, [SOUP])


def test_a_fault_of_ours_costs_only_its_page(cli, soup, monkeypatch):
    monkeypatch.setattr(inputs, "extract", lambda *_, **__: 1 / 0)
    assert ["ZeroDivisionError" in result["error"] for result in cli(*JSONL, soup, soup).results] == [True, True]


def test_an_empty_folder_is_named(cli, tmp_path):
    assert "folder holds no" in cli(*JSONL, tmp_path).results[0]["error"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--today", "9.3.2027"], "not a date such as"),
        (["--base-url", "example.org"], "begins with http"),
        (["--time-zone", "Prague"], "not a time zone"),
        (["--models", "nowhere"], "no models folder"),
    ],
)
def test_a_bad_option_is_named(cli, soup, options, words):
    run = cli("extract", *options, soup)
    assert (run.status, run.out) == (2, "")
    assert words in run.err


def test_the_text_card(cli, soup, repair):
    out = cli("extract", "--today", "2027-01-10", soup, repair, "-", stdin=b"Hello there").out
    for shown in (
        f"\n{SOUP}\n",
        "serves 4",
        "  • 2–3 stroužky česneku\n",
        "  1. Houby zalijeme",
        "  When     Saturday 17 April 2027, 10:30–14:00\n",
        "the year is inferred",
        "Nothing found.",
    ):
        assert shown in out
    assert "\x1b" not in out


def test_output_goes_to_a_file(cli, repair, tmp_path):
    run = cli("extract", "--format", "ics", "--today", "2027-01-10", "-o", tmp_path / "a.ics", repair)
    assert (run.status, run.out) == (0, "")
    assert "DTSTART:20270417T103000" in (tmp_path / "a.ics").read_text(encoding="utf-8")


def test_a_failed_export_leaves_the_old_file_and_no_other(cli, soup, tmp_path):
    (tmp_path / "a.ics").write_text("kept")
    run = cli("extract", "--format", "ics", "-o", tmp_path / "a.ics", soup)
    assert run.status == 2
    assert "event" in run.err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.ics", "kept")]


def test_an_output_that_cannot_be_written_is_named(cli, soup, tmp_path):
    run = cli(*JSONL, "-o", tmp_path / "no" / "a.jsonl", soup)
    assert run.status == 2
    assert f"cannot write {tmp_path / 'no' / 'a.jsonl'}" in run.err


def test_neither_a_page_nor_its_name_commands_the_terminal(cli, repair):
    page = repair.read_bytes().replace(b"Repair", b"&#27;[2J\x1b[2JRepair")
    out = cli("extract", "-", "\x1b[2Jmissing.html", stdin=page).out
    assert "Repair" in out
    assert "\x1b" not in out
