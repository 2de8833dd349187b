"""Which language a page is in."""

from __future__ import annotations

from heapq import nlargest
from itertools import islice

from pagecomb.nlp.html import HtmlDocument
from pagecomb.nlp.language import identify_language
from pagecomb.nlp.models import Models

_SAMPLE_LINES = 12
_SAMPLE_LINE_LENGTH = 110
_OPENING_LINES = 30
_MIN_PROSE_LENGTH = 40


def page_language(page: HtmlDocument, declared: str | None, models: Models) -> str | None:
    """The language of the page's prose. What the page declares is only a hint."""
    # The longest lines of all are often a consent notice in another language, so those after the headline go first.
    headline = next((element for element in page.tagged("h1") if element.start < element.end), None)
    lines = page.lines[page.line_at(headline.start).index :] if headline else page.lines
    opening = list(islice((line.text for line in lines if len(line.text) >= _MIN_PROSE_LENGTH), _OPENING_LINES))
    texts = opening if len(opening) >= _SAMPLE_LINES else [line.text for line in page.lines]
    sample = nlargest(_SAMPLE_LINES, dict.fromkeys(texts), key=len)
    return identify_language("\n".join(text[:_SAMPLE_LINE_LENGTH] for text in sample), models, hint=declared)
