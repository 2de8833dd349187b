"""From a page's candidate layouts to the events of its programme."""

from __future__ import annotations

from collections import defaultdict

from pagecomb.events.event import Event
from pagecomb.events.listings.candidates import Layout, Reader
from pagecomb.events.listings.entries import events_of
from pagecomb.events.listings.model import VERSION, Model
from pagecomb.events.listings.series import overlap
from pagecomb.events.sheet import Sheet
from pagecomb.events.wording import share, terms

_LEAST_PROBABILITY = 0.2
_LEAST_FOR_ANOTHER_LIST = 0.5
_MOST_LISTS = 3
_MOST_OF_A_DAY = 50
_SAME_NAME = 0.7


def find_listing(sheet: Sheet) -> list[Event]:
    """The events of the page's programme; none if it has none."""
    return read_listing(sheet, sheet.models.load("listings", VERSION, Model))


def read_listing(sheet: Sheet, model: Model) -> list[Event]:
    """The best layout's events, with those of any other programme on the page, such as "This week" before "Later"."""
    reader = Reader(sheet)
    if all(model.probability(cut.features) < _LEAST_PROBABILITY for cut in reader.cuts):
        return []  # most pages end here, before their columns are read
    waiting = sorted(reader.candidates(), key=lambda candidate: -model.layout.score(candidate.features))
    lists: list[tuple[Layout, float]] = []
    while waiting and len(lists) < _MOST_LISTS:
        best = waiting[0]
        waiting = [each for each in waiting if not overlap(each.value.cut.series, best.value.cut.series)]
        lists.append((best.value, model.probability(best.value.cut.features)))
    # The best layout may be that of the news beside the programme.
    probability = max((probability for _, probability in lists), default=0)
    if probability < _LEAST_PROBABILITY:
        return []
    least = min(probability, _LEAST_FOR_ANOTHER_LIST)
    found: list[Event] = []
    for layout, each in lists:
        found += _unseen(events_of(reader, layout, each), found) if each >= least else []
    return sorted(_without_copies(found), key=lambda event: event.lines["start"][-1])


def _unseen(events: list[Event], known: list[Event]) -> list[Event]:
    """Those that a better list hasn't given in much the same words, as a month's grid repeats the list below it."""
    names: dict[str, list[str | None]] = defaultdict(list)
    for event in known:
        names[event.start[5:10]].append(event.name)
    return [
        event
        for event in events
        if not any(
            max(share(event.name, name), share(name, event.name)) >= _SAME_NAME
            for name in names[event.start[5:10]][:_MOST_OF_A_DAY]
        )
    ]


def _without_copies(events: list[Event]) -> list[Event]:
    """A page may show an event twice, as when it is also featured; the copy may lack the time or the place."""
    timed = {(terms(event.name), event.start[:10]) for event in events if "T" in event.start}
    placed = {(terms(event.name), event.start) for event in events if event.location}
    kept: dict[tuple[object, ...], Event] = {}
    for event in events:
        key = (terms(event.name), event.start)
        if key not in timed and (event.location or key not in placed):
            kept.setdefault((*key, event.location), event)
    return list(kept.values())
