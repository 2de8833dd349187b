"""Runs the Python examples of the README and of every page under docs/.

A `python` block is executed and a `pycon` block is a doctest. A page's blocks share their variables and a temporary
folder that holds the sample pages. A comment on the line before a block changes that:

    <!-- file: NAME -->        the block, in any language, is first written to that file
    <!-- not run: REASON -->   the block is left out
"""

import doctest
import re
import shutil
import socket
from pathlib import Path
from typing import NamedTuple

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
DIRECTIVE = re.compile(r"<!-- (file|not run): (.+) -->")
# Examples name Oxigraph's usual address, and get the server that the tests start instead.
USUAL_ENDPOINT = "http://localhost:7878/query"


class Block(NamedTuple):
    language: str
    code: str
    line: int
    file: str | None


def blocks_of(markdown):
    lines = ["", *markdown.split("\n")]
    for token in MarkdownIt().parse(markdown):
        if token.type == "fence":
            directive = dict(DIRECTIVE.findall(lines[token.map[0]]))
            language = token.info.strip().partition(" ")[0]
            language = "pycon" if token.content.startswith(">>>") else {"py": "python"}.get(language, language)
            if "not run" not in directive and (directive or language in ("python", "pycon")):
                yield Block(language, token.content, token.map[0] + 1, directive.get("file"))


def run(markdown, name):
    variables = {"__name__": "__main__"}
    for block in blocks_of(markdown):
        if block.file:
            Path(block.file).parent.mkdir(parents=True, exist_ok=True)
            Path(block.file).write_text(block.code, encoding="utf-8")
        if block.language == "python":
            exec(compile("\n" * block.line + block.code, name, "exec", dont_inherit=True), variables)
        elif block.language == "pycon":
            run_doctest(block, variables, name)


def run_doctest(block, variables, name):
    test = doctest.DocTestParser().get_doctest(block.code, {}, Path(name).name, name, block.line)
    test.globs = variables
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    if runner.run(test, out=report.append, clear_globs=False).failed:
        pytest.fail("".join(report), pytrace=False)


@pytest.fixture(autouse=True)
def reader_folder(tmp_path, monkeypatch, samples):
    for folder in (tmp_path, tmp_path / "web" / "samples"):
        shutil.copytree(samples, folder, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    look_up = socket.getaddrinfo

    def guarded(host, *arguments, **options):
        assert host in ("127.0.0.1", None), f"an example tried to reach {host}"
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    monkeypatch.setenv("no_proxy", "*")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(blocks_of(page.read_text("utf-8")))], ids=lambda page: page.stem
)
def test_a_page_does_what_it_shows(page, request):
    markdown = page.read_text("utf-8")
    if USUAL_ENDPOINT in markdown:
        markdown = markdown.replace(USUAL_ENDPOINT, request.getfixturevalue("oxigraph"))
    run(markdown, str(page))


@pytest.mark.parametrize(
    ("markdown", "error"),
    [
        ("```python\nimport pagecomb\npagecomb.missing\n```", AttributeError),
        ("```python\nx = 1\n```\n\n- item\n\n  ```pycon\n  >>> x\n  2\n  ```", pytest.fail.Exception),
    ],
)
def test_a_wrong_example_fails(markdown, error):
    with pytest.raises(error):
        run(markdown, "page.md")


def test_comments_write_a_block_or_leave_it_out():
    run("<!-- file: a/b.txt -->\n```text\nhello\n```\n<!-- not run: broken -->\n```python\n1 / 0\n```", "page.md")
    assert Path("a/b.txt").read_text("utf-8") == "hello\n"
