"""The grammar as tools that annotate documents."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from pagecomb.nlp.dates.context import read_context
from pagecomb.nlp.dates.durations import find_durations
from pagecomb.nlp.dates.finding import find_dates
from pagecomb.nlp.dates.mentions import Parts
from pagecomb.nlp.dates.resolving import resolve
from pagecomb.nlp.models import BUNDLED, Models

if TYPE_CHECKING:
    from pagecomb.nlp.document import Corpus, Document


def annotate_dates(source: Document | Corpus, models: Models = BUNDLED, *, today: date) -> None:
    """Add `date` annotations (`value`, `until`, `inferred`) and, for times without a date, `time` ones."""
    for document in source.documents():
        language = models.language(document.language)
        mentions = find_dates(document.text, language)
        context = read_context(document.text, mentions, language, today=today)
        for mention in mentions:
            if period := resolve(mention, context):
                value, until = period.start.isoformat(), period.end and period.end.isoformat()
                document.annotate("date", *mention[:2], value=value, until=until, inferred=period.inferred)
            elif mention.has_time:
                start = mention.start if mention.time_start is None else mention.time_start
                document.annotate("time", start, mention.end, value=_clock(mention.first), until=_clock(mention.last))


def annotate_durations(source: Document | Corpus, models: Models = BUNDLED) -> None:
    """Add `duration` annotations, with the features `value` (minutes) and `value_max`."""
    for document in source.documents():
        for found in find_durations(document.text, models.language(document.language)):
            document.annotate("duration", found.start, found.end, value=found.minutes, value_max=found.minutes_max)


def _clock(parts: Parts | None) -> str | None:
    return None if parts is None or parts.hour is None else f"{parts.hour:02}:{parts.minute:02}"
