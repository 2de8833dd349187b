"""Which language a page is in."""

from __future__ import annotations

from heapq import nlargest
from itertools import chain

from pagecomb.nlp.html import HtmlDocument
from pagecomb.nlp.language import identify_language
from pagecomb.nlp.models import Models

_SAMPLE_LENGTH = 1000
_SAMPLE_LINE_LENGTH = 110
_MIN_PROSE_LENGTH = 20
_SHORT_PAGE_LINES = 12


def page_language(page: HtmlDocument, declared: str | None, models: Models) -> str | None:
    """The language of the page's prose. What the page declares is only a hint."""
    return identify_language("\n".join(_sample(page)), models, hint=declared)


def _sample(page: HtmlDocument) -> list[str]:
    # The longest lines of all are often a consent notice in another language, so those after the headline go first.
    headline = next((element for element in page.tagged("h1") if element.start < element.end), None)
    first = page.line_at(headline.start).index if headline else 0
    sample: list[str] = []
    length = 0
    for line in chain(page.lines[first:], page.lines[:first]):
        if len(line.text) >= _MIN_PROSE_LENGTH and (text := line.text[:_SAMPLE_LINE_LENGTH]) not in sample:
            sample.append(text)
            if (length := length + len(text)) > _SAMPLE_LENGTH:
                return sample
    return nlargest(_SHORT_PAGE_LINES, dict.fromkeys(line.text[:_SAMPLE_LINE_LENGTH] for line in page.lines), key=len)
