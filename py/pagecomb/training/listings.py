"""Learns which reading of a page's repeated records is the right one, and whether they are a programme at all."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from pagecomb.events.listings.candidates import Layout, Reader
from pagecomb.events.listings.model import VERSION, verdict_features
from pagecomb.events.ranking import Features, Ranker
from pagecomb.events.sheet import Sheet
from pagecomb.events.wording import likeness
from pagecomb.nlp.models import Models
from pagecomb.training.choices import Problem, fit
from pagecomb.training.corpus import KINDS, Condition, Example, examples, site_fold

FOLDS = 5
_TODAY = date(2026, 1, 1)  # no feature depends on it, and matching ignores the year
_LEAST_LISTINGS = 5
_MOST_RECIPE_PAGES = 300
_SAME_NAME = 0.65
_AS_GOOD = 0.03  # in F1, below the best layout of a page
_USABLE = 0.4
_LAYOUT_STIFFNESS = 1.0
_VERDICT_STIFFNESS = 0.5
_LISTING_WEIGHT = 2.0  # a corpus holds far fewer listings than a person would try

# What is plain without data. It decides the kinds of page that a small corpus happens to lack.
_LAYOUT_PRIOR = {
    "count": 2, "covered": 3, "distinct": 1, "heading": 1, "top_heading": 1, "link": 0.5, "bold": 0.5, "hint:title": 1,
    "in_address": 1, "own_time": 2, "per_date": 1, "neighbours": -1, "stock": -2, "long": -1, "sentence": -1,
    "name:booking": -1, "name:place": -1, "name:kind": 0.5, "position": -1, "second": -0.5, "chrome": -1,
}  # fmt: skip
_VERDICT_PRIOR = {
    "bias": -4, "count": 1, "ascending": 2, "descending": -2, "weekday": 1, "timed": 1.5, "odd_times": -2,
    "holds:booking": 1, "holds:place": 0.5, "holds:kind": 0.5, "holds:byline": -1, "hint:posted": -1, "lead:other": -2,
    "chrome": -1, "page_share": 1, "title:programme": 1, "heading:programme": 1, "heading:archive": -2,
    "heading:others": -0.5, "date_above": -0.5, "timed_date_above": -1, "prose_above": -0.5, "date_in_prose": -1,
}  # fmt: skip


class Sample(NamedTuple):
    """A page's candidate layouts, and how well each gives its events: zeros, unless the page is a listing."""

    host: str
    is_listing: bool
    candidates: list[Features]
    quality: list[float]


def train(corpus: Path, models: Models) -> dict[str, dict[str, Any]]:
    if len(examples(corpus, "listings")) < _LEAST_LISTINGS:
        return {}
    samples = []
    for kind in KINDS:
        pages = examples(corpus, kind)
        if kind == "recipes":
            pages = pages[:: len(pages) // _MOST_RECIPE_PAGES + 1]
        conditions: list[Condition] = ["as-is", "bare"] if kind in ("listings", "events") else ["as-is"]
        samples += [sample(page, kind == "listings", condition, models) for page in pages for condition in conditions]
    return {"listings": learn([each for each in samples if each.candidates])}


def sample(example: Example, is_listing: bool, condition: Condition, models: Models) -> Sample:
    reader = Reader(Sheet(example.page(condition, models), _TODAY, models))
    candidates = reader.candidates()
    wanted = example.label["events"] if is_listing else []
    quality = [_f1(reader, candidate.value, wanted) if wanted else 0.0 for candidate in candidates]
    return Sample(example.host, is_listing, [candidate.features for candidate in candidates], quality)


def _f1(reader: Reader, layout: Layout, wanted: list[dict[str, Any]]) -> float:
    entries = reader.entries(layout)
    left = Counter(
        (entry.name.text, period.start.isoformat()[5:10])
        for entry in entries
        if (period := reader.sheet.period(entry.record.date))
    )
    hits = 0.0
    for event in wanted:
        same_day = [key for key in +left if key[1] == event["start"][5:10]]
        best = max(same_day, key=lambda key: likeness(key[0], event["name"]), default=None)
        if best and likeness(best[0], event["name"]) >= _SAME_NAME:
            left[best] -= 1
            hits += 1
    return 2 * hits / (len(entries) + len(wanted))


def learn(samples: Sequence[Sample]) -> dict[str, Any]:
    """The verdict learns from layouts that were chosen without their own site, as they will be in use."""
    verdicts = []
    for fold in range(FOLDS):
        ranker = Ranker(_fit_layouts([each for each in samples if site_fold(each.host, FOLDS) != fold]))
        for each in samples:
            if site_fold(each.host, FOLDS) == fold:
                best = max(range(len(each.quality)), key=lambda index: ranker.score(each.candidates[index]))
                if each.quality[best] >= _USABLE or not each.is_listing:
                    features = verdict_features(each.candidates[best], ranker)
                    weight = _LISTING_WEIGHT if each.is_listing else 1
                    verdicts.append(Problem([features, {}], [each.is_listing, not each.is_listing], weight))
    verdict = fit(verdicts, _VERDICT_PRIOR, _VERDICT_STIFFNESS)
    return {"version": VERSION, "layout": _fit_layouts(samples), "verdict": verdict}


def _fit_layouts(samples: Sequence[Sample]) -> dict[str, float]:
    problems = [
        Problem(each.candidates, [quality >= max(each.quality) - _AS_GOOD for quality in each.quality])
        for each in samples
        if max(each.quality) >= _USABLE
    ]
    return fit(problems, _LAYOUT_PRIOR, _LAYOUT_STIFFNESS)
