"""The pages that the rankers learn from: each as it was published, stripped bare, and pasted as plain text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from random import Random
from typing import Literal

from pagecomb.events.sheet import Sheet
from pagecomb.events.wording import likeness
from pagecomb.nlp.models import Models
from pagecomb.page import Page, read_page
from pagecomb.page.plain import parse_plain
from pagecomb.training.corpus import CorpusError, Example, examples, site_fold
from pagecomb.training.events.drafts import KINDS, draft
from pagecomb.training.events.judging import Label

Verdict = Literal["nothing", "event", "listing"]

FOLDS = 5

_TODAY = date(2026, 1, 1)  # fixed, so that training is repeatable
_VERDICTS: dict[str, Verdict] = {"events": "event", "listings": "listing", "other": "nothing"}
_SHARES = {"as-is": 0.4, "bare": 0.4, "pasted": 0.2}
_START = re.compile(r"\d{4}-\d\d-\d\d")
_DRAFTS = 320
_DRAFT_WEIGHT = 0.25
_PASTED_LINES = 25
_SAME_NAME = 0.6


@dataclass(frozen=True, eq=False)
class Sample:
    """One view of a page. The views of all a site's pages weigh 1 together."""

    sheet: Sheet
    host: str
    view: str
    verdict: Verdict
    weight: float
    label: Label

    @property
    def fold(self) -> int:
        return site_fold(self.host, FOLDS)


def load_samples(corpus: Path, models: Models) -> Iterator[Sample]:
    """The views that have a date, since the others never reach a ranker."""
    for kind, verdict in _VERDICTS.items():
        found = [example for example in examples(corpus, kind) if verdict != "event" or example.label.get("events")]
        pages_of_site = Counter(example.host for example in found)
        for example in found:
            label = _event_label(example) if verdict == "event" else {}
            for view, page in _views(example, verdict, models):
                sheet = Sheet(page, _TODAY, models)
                if not any(mention.has_date for mention in sheet.mentions):
                    break
                yield Sample(sheet, example.host, view, verdict, _SHARES[view] / pages_of_site[example.host], label)


def drafted_samples(models: Models) -> Iterator[Sample]:
    for number in range(_DRAFTS):
        kind = KINDS[number % len(KINDS)]
        sheet = Sheet(read_page(draft(kind, Random(number)), models=models), _TODAY, models)
        yield Sample(sheet, f"draft-{number}", "drafted", "event" if kind.is_event else "nothing", _DRAFT_WEIGHT, {})


def _event_label(example: Example) -> Label:
    events = example.label["events"]
    label = events[0] if isinstance(events, list) else None
    if not isinstance(label, dict) or not isinstance(label.get("start"), str) or not _START.match(label["start"]):
        raise CorpusError(f'{example.path} gives its event no "start" of the form YYYY-MM-DD')
    if not all(isinstance(label.get(field), str | None) for field in ("name", "location", "description")):
        raise CorpusError(f"{example.path} gives a name, location or description that is no text")
    return label


def _views(example: Example, verdict: Verdict, models: Models) -> Iterator[tuple[str, Page]]:
    page = example.page("as-is", models)
    yield "as-is", page
    if not example.label.get("shown", True):
        return
    yield "bare", example.page("bare", models)
    if verdict == "event":
        name = example.label["events"][0].get("name")
        headlines = [line for line in page.lines if likeness(line.text, name) >= _SAME_NAME]
    else:
        headlines = [line for line in page.lines if line.element.tag == "h1" and verdict == "nothing"]
    if headlines:
        first = min(headlines, key=lambda line: (line.element.tag != "h1", not line.element.tag.startswith("h"))).index
        pasted = Page(
            parse_plain("\n".join(line.text for line in page.lines[first : first + _PASTED_LINES])), None, models
        )
        if verdict != "event" or str(int(example.label["events"][0]["start"][8:10])) in pasted.text:
            yield "pasted", pasted
