"""The events of a programme, a calendar or a tour, from the repeated records of a page's visible text."""

from __future__ import annotations

from pagecomb.events.event import Event
from pagecomb.events.listings.candidates import Reader
from pagecomb.events.listings.entries import events_of
from pagecomb.events.listings.model import VERSION, Model
from pagecomb.events.sheet import Sheet

__all__ = ["find_listing"]

_LEAST_PROBABILITY = 0.5


def find_listing(sheet: Sheet) -> list[Event]:
    """The events of the page's programme; none if it has none."""
    reader = Reader(sheet)
    candidates = reader.candidates()
    if not candidates:
        return []
    model = sheet.models.load("listings", VERSION, Model)
    best = max(candidates, key=lambda candidate: model.layout.score(candidate.features))
    probability = model.probability(best.features)
    if probability < _LEAST_PROBABILITY:
        return []
    return events_of(sheet, reader.tree, reader.entries(best.value), round(probability, 2))
