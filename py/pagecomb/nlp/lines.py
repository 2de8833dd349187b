"""The lines of plain text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pagecomb.nlp.document import Corpus, Document

__all__ = ["annotate_lines", "line_spans"]

_LINE = re.compile(r"\S(?:[^\n\r\v\f\x85\u2028\u2029]*\S)?")


def line_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where the lines that hold something are, without the spaces around them."""
    return (match.span() for match in _LINE.finditer(text))


def annotate_lines(source: Document | Corpus) -> None:
    """Add `line` annotations. An HTML document is born with them."""
    for document in source.documents():
        if not document.annotations.of_type("line"):
            for start, end in line_spans(document.text):
                document.annotate("line", start, end)
