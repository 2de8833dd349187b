"""Which language a page is in."""

from __future__ import annotations

from collections.abc import Sequence
from heapq import nlargest

from pagecomb.nlp.html.lines import Line
from pagecomb.nlp.language import identify_language
from pagecomb.nlp.models import Models

_SAMPLE_LINES = 15
_SAMPLE_LINE_LENGTH = 100


def page_language(lines: Sequence[Line], declared: str | None, models: Models) -> str | None:
    """The language of the longest lines, which are the page's prose. What the page declares is only a hint."""
    longest = nlargest(_SAMPLE_LINES, (line.text for line in lines), key=len)
    sample = "\n".join(text[:_SAMPLE_LINE_LENGTH] for text in longest)
    return identify_language(sample, models, hint=(declared or "")[:2].lower() or None)
