"""Pages as samples: their candidate layouts, and how well each gives the labelled events."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from random import Random
from typing import NamedTuple

from pagecomb.events.listings.candidates import Layout, Reader
from pagecomb.events.listings.showings import find_showings
from pagecomb.events.ranking import Features
from pagecomb.events.sheet import Sheet
from pagecomb.events.site import title_parts
from pagecomb.events.wording import likeness
from pagecomb.nlp.models import Models
from pagecomb.page import Page, read_page
from pagecomb.training.corpus import KINDS, Condition, examples
from pagecomb.training.listings.programmes import Label, Material, Typesetter

# Later than any page of a corpus, whose age would otherwise pass for a sign of its kind.
_TODAY = date(2060, 1, 1)
_MOST_RECIPE_PAGES = 300
_SET_PAGES = 400
_EVERY_ARCHIVE = 3
_LEAST_MATERIAL = 20
_LONGEST_TEXT = 60
_SAME_NAME = 0.65


class Sample(NamedTuple):
    """For each candidate: its features, those of its records alone, and its F1 if the page is a listing."""

    host: str
    is_real: bool
    is_listing: bool
    candidates: list[Features]
    records: list[Features]
    quality: list[float]


def real_samples(corpus: Path, kind: str, models: Models) -> Iterator[Sample]:
    pages = examples(corpus, kind)
    if kind == "recipes":
        pages = pages[:: len(pages) // _MOST_RECIPE_PAGES + 1]
    conditions: list[Condition] = ["as-is", "bare"] if kind in ("listings", "events") else ["as-is"]
    for example in pages:
        wanted = example.label["events"] if kind == "listings" else []
        for condition in conditions:
            yield _sample(example.host, True, example.page(condition, models), wanted, models)


def set_samples(corpus: Path, models: Models) -> Iterator[Sample]:
    """Samples from pages that are set from the corpus's texts; none if it has too few."""
    material = _material(corpus, models)
    for number in range(_SET_PAGES if min(map(len, material)) >= _LEAST_MATERIAL else 0):
        html, wanted = Typesetter(material, _TODAY, Random(number), is_archive=number % _EVERY_ARCHIVE == 0).page()
        yield _sample(f"set-{number}", False, read_page(html, models=models), wanted, models)


def _material(corpus: Path, models: Models) -> Material:
    events = [
        event for kind in KINDS for example in examples(corpus, kind) for event in example.label.get("events", ())
    ]
    titles = (example.page("as-is", models).title for example in examples(corpus, "other")[: 5 * _LEAST_MATERIAL])
    names = (event["name"] for event in events if not any(map(str.isdigit, event["name"])))
    places = ((event.get("location") or "").partition(",")[0] for event in events)
    headlines = (part for title in titles for part in title_parts(title)[:1])
    short = [sorted({text for text in texts if 0 < len(text) <= _LONGEST_TEXT}) for texts in (names, places, headlines)]
    prose = sorted({event["description"] for event in events if event.get("description")})
    return Material(short[0], short[1], short[2], [text for text in prose if not any(map(str.isdigit, text))])


def _sample(host: str, is_real: bool, page: Page, wanted: list[Label], models: Models) -> Sample:
    reader = Reader(Sheet(page, _TODAY, models))
    found = reader.candidates()
    quality = [_f1(reader, candidate.value, wanted) if wanted else 0.0 for candidate in found]
    return Sample(
        host,
        is_real,
        bool(wanted),
        [each.features for each in found],
        [each.value.cut.features for each in found],
        quality,
    )


def _f1(reader: Reader, layout: Layout, wanted: list[Label]) -> float:
    """A right name and day earn half a hit, and the right time the other half. The year doesn't count."""
    entries = reader.entries(layout)
    if not any(likeness(entry.cell.text, event["name"]) >= _SAME_NAME for event in wanted for entry in entries):
        return 0.0
    showings = find_showings(reader.sheet, reader.tree, entries)
    left = Counter((each.name.text, each.start.period.start.isoformat()[5:]) for each in showings)
    hits = 0.0
    for event in wanted:
        start = event["start"][5:16]
        scores = {
            (name, found): like * (1 + found.startswith(start)) / 2
            for name, found in +left
            if found[:5] == start[:5] and (like := likeness(name, event["name"])) >= _SAME_NAME
        }
        if scores:
            best = max(scores, key=scores.__getitem__)
            left[best] -= 1
            hits += scores[best]
    return 2 * hits / (len(showings) + len(wanted))
