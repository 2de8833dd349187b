"""Bytes, text, a soup or a live page's capture, read into one `Page`."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from pagecomb.nlp import html
from pagecomb.nlp.html.nodes import Element
from pagecomb.nlp.models import BUNDLED, Models
from pagecomb.page import files
from pagecomb.page.capture import parse_capture
from pagecomb.page.errors import PageError, too_large
from pagecomb.page.page import Page
from pagecomb.page.plain import is_html, parse_plain

if TYPE_CHECKING:
    from bs4 import Tag

__all__ = ["Page", "PageError", "Source", "read_page"]

Source: TypeAlias = "bytes | str | Tag | Mapping[str, Any]"


def read_page(source: Source, *, base_url: str | None = None, models: Models | None = None) -> Page:
    """Read a file's bytes, HTML or plain text, a BeautifulSoup object, or a capture. Raises `PageError`."""
    try:
        elements, url = _read(source)
        return Page(elements, base_url or url, models or BUNDLED)
    except html.TooLargeError as error:
        raise too_large(error) from error


def _read(source: Source) -> tuple[list[Element], str | None]:
    """The nodes of a source, and the address that it says it came from."""
    if isinstance(source, bytes | bytearray | memoryview):
        return _read_text(*files.unpack(bytes(source)))
    if isinstance(source, str):
        return _read_text(source, None)
    if isinstance(source, Mapping):
        url = source.get("url")
        return parse_capture(source), url if isinstance(url, str) else None
    # Whoever holds a soup has imported bs4; nobody else should pay for that.
    if "bs4" in sys.modules and isinstance(source, sys.modules["bs4"].Tag):
        return html.parse(source), None
    raise TypeError(f"a page is bytes, text, a BeautifulSoup object or a capture, not {type(source).__name__}")


def _read_text(text: str, url: str | None) -> tuple[list[Element], str | None]:
    files.check_size(len(text))
    text = text.lstrip("\ufeff")
    if not text or text.isspace():
        raise PageError("empty", "the input is empty; save or copy the page again")
    if not is_html(text):
        return parse_plain(text), url
    return html.parse(text), url or files.saved_from(text)
