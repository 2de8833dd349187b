"""Whether a page announces one event, lists several or does neither; and how far the start can be trusted."""

from __future__ import annotations

from collections import Counter
from math import log
from typing import Literal

from pagecomb.events import site
from pagecomb.events.event import Event
from pagecomb.events.ranking import Candidate, Features, flags, scale
from pagecomb.events.reading import Reading
from pagecomb.events.wording import share

Verdict = Literal["nothing", "event", "listing"]

_DAY_FEATURES = (
    "round_time", "odd_time", "time_range", "day_range", "weekday", "year", "relative", "below", "above", "chrome",
    "link", "prose", "in_title", "posting_day", "before_posting", "like_others", "repeats", "time_around",
    "place_around", "byline_around", "lead:when", "lead:posted", "lead:deadline", "lead:hours", "near:invite",
    "near:kind", "near:past", "near:venue", "hint:event",
)  # fmt: skip
_PAGE_CUES = ("article", "doors", "invite", "kind", "past", "tickets", "venue", "where")
_ARTICLE_TYPES = ("Article", "BlogPosting", "NewsArticle", "Product")
_OWN_LINES = 30
_LEAST_PROBABILITY = 0.01


def verdict_candidates(reading: Reading, listing: list[Event]) -> list[Candidate[Verdict]]:
    candidates: list[Candidate[Verdict]] = [Candidate("nothing", {}), Candidate("event", _of_event(reading))]
    if listing:
        candidates.append(Candidate("listing", _of_listing(reading, listing)))
    return candidates


def trust_candidates(reading: Reading, probability: float) -> list[Candidate[bool]]:
    """Whether the start is right, given the probability that the page announces an event."""
    start = reading.start.value.period
    features = {
        "bias": 1.0,
        "event": _log(probability),
        "day": _log(reading.day.probability),
        "time": _log(reading.start.probability),
        "name": _log(reading.name.probability),
        "day_score": reading.day.score / 4,
        "timed": start.start.time is not None,
        "time_with_date": reading.start.value.mention.has_date and start.start.time is not None,
        "prose": reading.day.features["prose"],
    }
    return [Candidate(True, features | flags("inferred", set(start.inferred))), Candidate(False, {})]


def _of_event(reading: Reading) -> Features:
    sheet, name, day, place = reading.sheet, reading.name.value, reading.day, reading.place
    page = sheet.page
    counts = Counter(cue for line in reading.own_lines[:_OWN_LINES] for cue in sheet.cues(line))
    start = reading.start.value.period.start
    features = {f"day:{feature}": day.features.get(feature, 0.0) for feature in _DAY_FEATURES}
    features |= {f"count:{cue}": scale(counts[cue]) for cue in _PAGE_CUES}
    return features | {
        "bias": 1.0,
        "day_score": day.score / 4,
        "day_probability": day.probability,
        "timed": start.time is not None and start.time.minute % 5 == 0,
        "quarter_hour": start.time is not None and start.time.minute % 15 == 0,
        "place_score": place.score / 4 if place.value.location else 0,
        "place_labelled": place.features.get("labelled", 0),
        "place_of_site": place.features.get("site", 0),
        "no_place": place.value.location is None,
        "kind_in_name": "kind" in sheet.words.cues(" ".join([name.text, *site.titles(page)])),
        "question": name.text.endswith("?"),
        "text_length": scale(sum(len(line.text) for line in reading.own_lines) / 200),
        "article_markup": bool(page.items_of(_ARTICLE_TYPES)),
        "event_address": "event" in (page.url or "").lower(),
    }


def _of_listing(reading: Reading, listing: list[Event]) -> Features:
    sheet, name = reading.sheet, reading.name.value
    indexes = [index for event in listing for lines in event.lines.values() for index in lines]
    first, last = min(indexes, default=0), max(indexes, default=0)
    confidence = min(listing[0].confidence, 1 - _LEAST_PROBABILITY)
    day_line = sheet.line_of(reading.day.value.mention).index
    features = {
        "bias": 1.0,
        "odds": (_log(confidence) - _log(1 - confidence)) / 2,
        "size": scale(len(listing)),
        "timed": sum("T" in event.start for event in listing) / len(listing),
        "holds_day": first <= day_line <= last,
        "holds_name": first <= name.line.index <= last,
        "generic_name": bool(sheet.words.cues(name.text) & {"generic", "others"}),
        "one_name": sum(share(event.name, name.text) == 1 for event in listing) / len(listing),
        "share_of_lines": (last - first + 1) / len(sheet.page.lines),
    }
    return {f"listing:{feature}": value for feature, value in features.items()}


def _log(probability: float) -> float:
    return log(max(probability, _LEAST_PROBABILITY))
