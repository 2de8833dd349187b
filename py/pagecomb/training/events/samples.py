"""The pages that the rankers learn from: each as it was published, stripped bare, and pasted as plain text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from pagecomb.events.sheet import Sheet
from pagecomb.events.verdict import Verdict
from pagecomb.events.wording import likeness
from pagecomb.nlp.models import Models
from pagecomb.page import Page
from pagecomb.page.plain import parse_plain
from pagecomb.training.corpus import Example, examples, site_fold
from pagecomb.training.events.judging import Label

FOLDS = 5

_TODAY = date(2026, 1, 1)  # fixed, so that training is repeatable
_VERDICTS: dict[str, Verdict] = {"events": "event", "listings": "listing", "other": "nothing"}
_SHARES = {"as-is": 0.4, "bare": 0.4, "pasted": 0.2}
_PASTED_LINES = 25
_SAME_NAME = 0.6


@dataclass(frozen=True, eq=False)
class Sample:
    """One view of a page. The views of all a site's pages weigh 1 together."""

    sheet: Sheet
    example: Example
    view: str
    verdict: Verdict
    weight: float

    @property
    def label(self) -> Label:
        return self.example.label["events"][0] if self.verdict == "event" else {}

    @property
    def fold(self) -> int:
        return site_fold(self.example.host, FOLDS)


def load_samples(corpus: Path, models: Models) -> Iterator[Sample]:
    """The views that have a date, since the others never reach a ranker."""
    for kind, verdict in _VERDICTS.items():
        found = [example for example in examples(corpus, kind) if verdict != "event" or example.label.get("events")]
        pages_of_site = Counter(example.host for example in found)
        for example in found:
            for view, page in _views(example, verdict, models):
                sheet = Sheet(page, _TODAY, models)
                if not any(mention.has_date for mention in sheet.mentions):
                    break
                yield Sample(sheet, example, view, verdict, _SHARES[view] / pages_of_site[example.host])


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
