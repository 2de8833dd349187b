"""The manual's links lead to files and headings that exist."""

import re
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def anchors_of(page):
    """As GitHub makes them from headings."""
    headings = (text.content for opening, text in pairwise(tokens_of(page)) if opening.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def is_broken(link, page):
    address = urlsplit(link)
    target = page.parent / unquote(address.path) if address.path else page
    if address.scheme:
        return False
    return not target.exists() or bool(address.fragment and unquote(address.fragment) not in anchors_of(target))


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    inline = (child for token in tokens_of(page) for child in token.children or ())
    links = filter(None, (token.attrGet("href") or token.attrGet("src") for token in inline))
    assert [link for link in links if is_broken(link, page)] == []
