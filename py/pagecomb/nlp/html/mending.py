"""Mends what would make an HTML parser swallow the rest of a page."""

from __future__ import annotations

import re

_RAW_TAGS = ("iframe", "noscript", "script", "style", "textarea", "title")
_OPENING = re.compile(rf"<(?:!--|({'|'.join(_RAW_TAGS)}|audio|canvas|object|select|video)(?:[\s/][^<>]*+)?>)", re.I)
_CLOSING = {tag: re.compile(f"</{tag}", re.I) for tag in _RAW_TAGS} | {"": re.compile("-->")}


def mend(html: str) -> str:
    """Close XHTML's `<script/>` and its like, and empty `noscript`, whose tags a browser with scripts never reads."""
    pieces = []
    copied = position = 0
    while opening := _OPENING.search(html, position):
        tag, position = (opening[1] or "").lower(), opening.end()
        if opening[0].endswith("/>"):
            pieces += [html[copied : position - 2], f"></{tag}>"]
            copied = position
        elif tag in _CLOSING:
            closing = _CLOSING[tag].search(html, position)
            if closing is None:
                break
            if tag == "noscript":
                pieces.append(html[copied:position])
                copied = closing.start()
            position = closing.end()
    return "".join([*pieces, html[copied:]])
