"""Whole pages, each followed by a comment that lists its events as `start/end | name | location | link`."""

from datetime import date
from pathlib import Path

import pytest

import pagecomb

SITE = "https://example.org"
PAGES = sorted((Path(__file__).parent / "pages").iterdir())


def row(event):
    place = ", ".join(filter(None, (event.location.name, event.location.address))) if event.location else ""
    return ["/".join(filter(None, (event.start, event.end))), event.name, place, (event.url or "").removeprefix(SITE)]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_page(path):
    source, _, comment = path.read_text(encoding="utf-8").partition("<!-- events\n")
    expected = [[field.strip() for field in line.split("|")] for line in comment.splitlines()[:-1]]
    result = pagecomb.extract(source, base_url=SITE, today=date(2027, 1, 15), only="events")
    assert [row(event) for event in result.events] == expected
