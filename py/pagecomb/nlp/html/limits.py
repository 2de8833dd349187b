"""How large a document may be. Real pages stay far below; past these comes a quick refusal."""

from __future__ import annotations

import re
from collections import Counter

MAX_DEPTH = 2_000
MAX_ELEMENTS = 1_000_000
MAX_LINES = 500_000

_TAG = re.compile(r"<(/?)([a-z][a-z0-9-]*+)|<!--(?:.*?-->|.*)", re.I | re.S)
_RAW_TEXT_END = {tag: re.compile(f"</{tag}", re.I) for tag in ("script", "style", "textarea")}
# Void tags, and those that the next of their kind closes.
_FLAT_TAGS = frozenset({
    "a", "area", "base", "br", "circle", "col", "dd", "dt", "embed", "hr", "img", "input", "li", "line", "link", "meta",
    "option", "p", "param", "path", "polygon", "rect", "source", "stop", "td", "th", "tr", "track", "use", "wbr",
})  # fmt: skip
_ESTIMATE_SLACK = 5  # the count of open tags is rough, so only a page far past the limit is refused on it


class TooLargeError(ValueError):
    """A document is past one of the limits."""


def check_tree(depth: int, elements: int) -> None:
    if depth > MAX_DEPTH:
        raise TooLargeError(f"its elements are nested more than {MAX_DEPTH:,} deep")
    if elements > MAX_ELEMENTS:
        raise TooLargeError(f"it has more than {MAX_ELEMENTS:,} elements")


def check_source(html: str) -> None:
    """Refuse, before parsing, HTML whose tags show that its tree would be past a limit."""
    opened: list[str] = []
    open_counts: Counter[str] = Counter()
    elements = position = 0
    while match := _TAG.search(html, position):
        position, tag = match.end(), (match[2] or "").lower()
        if match[1]:
            while open_counts[tag]:
                innermost = opened.pop()
                open_counts[innermost] -= 1
                if innermost == tag:
                    break
        elif tag in _RAW_TEXT_END:
            end = _RAW_TEXT_END[tag].search(html, position)
            position = end.end() if end else len(html)
        elif tag:
            elements += 1
            if tag not in _FLAT_TAGS:
                opened.append(tag)
                open_counts[tag] += 1
            check_tree(len(opened) // _ESTIMATE_SLACK, elements)
