import gzip
import json

import pytest

LINES = "2–3 stroužky česneku, nadrobno\n\npůl lžičky soli\n"


def test_one_object_for_each_line(cli):
    garlic, blank, salt = cli("ingredients", "--lang", "cs", "--format", "jsonl", stdin=LINES.encode()).results
    assert garlic == {
        "text": "2–3 stroužky česneku, nadrobno",
        "quantity": 2,
        "quantity_max": 3,
        "unit": "clove",
        "name": "česneku",
        "note": "nadrobno",
        "group": None,
        "lines": [],
    }
    assert (blank["name"], salt["quantity"]) == (None, 0.5)


def test_a_table_in_the_language_that_the_lines_suggest(cli):
    assert cli("ingredients", stdin=LINES.encode()).out == "2–3  clove  česneku  nadrobno\n\n0.5  tsp    soli\n"


@pytest.mark.parametrize(
    "data",
    [
        LINES.encode("utf-8-sig"),
        LINES.encode("utf-16"),
        LINES.encode("cp1250"),
        LINES.replace("\n", "\r\n").encode(),
        LINES.replace("\n", "\r").encode(),
        LINES.rstrip().encode(),
        gzip.compress(LINES.encode(), mtime=0),
    ],
    ids=["bom", "utf-16", "windows-1250", "crlf", "cr", "no last newline", "gzip"],
)
def test_files_as_people_have_them(cli, tmp_path, data):
    (tmp_path / "můj seznam.txt").write_bytes(data)
    run = cli("ingredients", tmp_path / "můj seznam.txt", "--format", "json", "-o", tmp_path / "out.json")
    assert (run.status, run.out) == (0, "")
    expected = cli("ingredients", "--format", "jsonl", stdin=LINES.encode()).results
    assert json.loads((tmp_path / "out.json").read_bytes()) == expected


def test_no_lines_give_no_objects(cli):
    assert cli("ingredients", "--format", "json", stdin=b"") == (0, b"[]\n", "")


def test_a_line_cannot_command_the_terminal(cli):
    assert "\x1b" not in cli("ingredients", stdin=b"2 cups of plain white flour\x1b[2J for the dough").out


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["--lang", "xx"], b"2 eggs", "no language pack for 'xx'; choose cs, de"),
        (["missing.txt"], b"", "missing.txt: cannot read the file"),
        ([], b"%PDF-1.7\n", "PDF"),
    ],
)
def test_a_failure_names_its_cause(cli, arguments, stdin, message):
    run = cli("ingredients", *arguments, stdin=stdin)
    assert (run.status, run.out, message in run.err) == (2, "", True)
