"""The grammar as tools that annotate documents."""

from __future__ import annotations

import re
from bisect import bisect_right
from datetime import date, datetime
from typing import TYPE_CHECKING

from pagecomb.nlp.dates.context import read_context
from pagecomb.nlp.dates.durations import find_durations
from pagecomb.nlp.dates.finding import find_dates
from pagecomb.nlp.dates.mentions import Parts
from pagecomb.nlp.dates.resolving import resolve
from pagecomb.nlp.folding import composed
from pagecomb.nlp.models import BUNDLED, Models

if TYPE_CHECKING:
    from pagecomb.nlp.document import Corpus, Document

_LOOSE_ACCENTS = re.compile(r"(?s).[\u0300-\u036f\xad]+")


def annotate_dates(
    source: Document | Corpus, models: Models = BUNDLED, *, today: date, locale: str | None = None
) -> None:
    """Add `date` annotations (`value`, `until`, `inferred`) and, for times without a date, `time` ones.

    `locale`, such as "en-GB", is a hint at the order of day and month.
    """
    today = today.date() if isinstance(today, datetime) else today
    for document in source.documents():
        language, plain = models.language(document.language), _Composed(document.text)
        mentions = find_dates(plain.text, language)
        context = read_context(plain.text, mentions, language, today=today, locale=locale)
        for mention in mentions:
            if period := resolve(mention, context):
                value, until = period.start.isoformat(), period.end and period.end.isoformat()
                span = plain.span(mention.start, mention.end)
                document.annotate("date", *span, value=value, until=until, inferred=period.inferred)
            elif mention.has_time:
                span = plain.span(mention.time_position, mention.end)
                document.annotate("time", *span, value=_clock(mention.first), until=_clock(mention.last))


def annotate_durations(source: Document | Corpus, models: Models = BUNDLED) -> None:
    """Add `duration` annotations, with the features `value` (minutes) and `value_max`."""
    for document in source.documents():
        plain = _Composed(document.text)
        for found in find_durations(plain.text, models.language(document.language)):
            span = plain.span(found.start, found.end)
            document.annotate("duration", *span, value=found.minutes, value_max=found.minutes_max)


class _Composed:
    """A text with composed accents and no soft hyphens, as the packs are written, and the way back to its offsets."""

    def __init__(self, original: str) -> None:
        self._ends = [0]  # where each shortened stretch ends in the new text
        self._lost = [0]  # the characters lost up to there
        self.text = _LOOSE_ACCENTS.sub(self._compose, original)

    def span(self, start: int, end: int) -> tuple[int, int]:
        first, last = (position + self._lost[bisect_right(self._ends, position) - 1] for position in (start, end))
        return first, last

    def _compose(self, match: re.Match[str]) -> str:
        letter = composed(match[0])[:1]
        self._lost.append(self._lost[-1] + len(match[0]) - len(letter))
        self._ends.append(match.end() - self._lost[-1])
        return letter


def _clock(parts: Parts | None) -> str | None:
    return None if parts is None or parts.hour is None else f"{parts.hour:02}:{parts.minute:02}"
