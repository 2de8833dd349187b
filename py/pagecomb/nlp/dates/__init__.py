"""Dates, times and durations in text. Finding tells what a text states; resolving fills in the rest."""

from pagecomb.nlp.dates.context import Context, read_context
from pagecomb.nlp.dates.durations import Duration, find_durations, parse_duration
from pagecomb.nlp.dates.finding import find_dates
from pagecomb.nlp.dates.mentions import Mention, Parts
from pagecomb.nlp.dates.moments import Moment, Period, parse_iso
from pagecomb.nlp.dates.resolving import resolve
from pagecomb.nlp.dates.tools import annotate_dates, annotate_durations

__all__ = [
    "Context", "Duration", "Mention", "Moment", "Parts", "Period", "annotate_dates", "annotate_durations", "find_dates",
    "find_durations", "parse_duration", "parse_iso", "read_context", "resolve",
]  # fmt: skip
