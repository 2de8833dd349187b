"""A listing's entries as events, each with the time, place, link and status in its own lines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from datetime import date
from itertools import groupby, islice, pairwise

from pagecomb.events.days import Dated, is_struck
from pagecomb.events.details import price_in, status_of, ticket_link
from pagecomb.events.event import Event
from pagecomb.events.listings.columns import Entry
from pagecomb.events.listings.tree import Tree
from pagecomb.events.names import PROSE_CHARACTERS
from pagecomb.events.outline import enclosing
from pagecomb.events.places import place_in
from pagecomb.events.sheet import Sheet
from pagecomb.events.times import time_cues
from pagecomb.nlp.dates import Mention, Period, resolve
from pagecomb.nlp.html.lines import Line
from pagecomb.nlp.html.nodes import Element

_MOST_LINES = 30  # of one event
_MOST_MENTIONS = 12
_MOST_RUNS = 12
_MOST_ELEMENTS = 100
_LINK_LEVELS = 8
_OTHER_LINKS = frozenset({"contact", "invite", "map", "street", "venue"})
_DESCRIPTION_CHARACTERS = 60
_NO_START = frozenset({"deadline", "end", "hours", "posted"})


def events_of(sheet: Sheet, tree: Tree, entries: list[Entry], confidence: float) -> list[Event]:
    """The events in the page's order, each once."""
    events: dict[tuple[object, ...], Event] = {}
    in_sequence = _is_ascending([entry.record.date for entry in entries])
    previous = None
    for entry, lines, shared in _own_lines(sheet, tree, entries):
        start, doors = _start_and_doors(sheet, entry, lines, shared, previous if in_sequence else None)
        if start:
            event = _event(sheet, entry, lines, start, doors, confidence)
            events.setdefault((event.name, event.start, event.location), event)
            previous = start.period.start.date
    return list(events.values())


def _is_ascending(dates: list[Mention]) -> bool:
    days = [(mention.first.month or 0, mention.first.day or 0) for mention in dates]
    return 4 * sum(later < earlier for earlier, later in pairwise(days)) <= len(days)


def _own_lines(sheet: Sheet, tree: Tree, entries: list[Entry]) -> Iterator[tuple[Entry, list[Line], bool]]:
    """Each entry with its share of its record's lines, and whether other entries have the same date above them."""
    for record, grouped in groupby(entries, lambda entry: entry.record):
        named = {entry.name.line.index: entry for entry in reversed(list(grouped))}
        anchors = sorted(named)
        spans = [record.lines]
        if len(anchors) > 1:
            # A time that stands above the first name stands above the others too.
            above = sheet.page.lines[anchors[0] - 1]
            lead = anchors[0] - 1 in record.lines and any(each.has_time for each in sheet.mentions_in(above))
            spans = tree.cut(anchors, int(lead))
        for anchor, span in zip(anchors, spans, strict=True):
            first = max(span.start, record.lines.start, anchor - _MOST_LINES // 2)
            stop = min(span.stop, record.lines.stop, first + _MOST_LINES)
            yield named[anchor], sheet.page.lines[first:stop], len(anchors) > 1


def _start_and_doors(
    sheet: Sheet, entry: Entry, lines: list[Line], shared: bool, previous: date | None
) -> tuple[Dated | None, Dated | None]:
    """The show's time beats the doors', and a line of its own beats a sentence."""
    day = entry.record.date
    period = _period(sheet, day, previous)
    if period is None:
        return None, None
    found = sheet.mentions_between(lines[0].start, lines[-1].end)[:_MOST_MENTIONS]
    shows, doors = [], []
    for mention in found if shared else sorted(found, key=lambda each: each.start != day.start):
        if not mention.has_time or is_struck(sheet, mention):
            continue
        cues = time_cues(sheet, mention)
        is_prose = len(sheet.page.line_at(mention.end - 1).text) >= PROSE_CHARACTERS and mention.start != day.start
        timed = _period(sheet, mention if mention.has_date else day.at(mention), previous)
        if timed and timed.start.date == period.start.date and ("start" in cues or cues.isdisjoint(_NO_START)):
            if "doors" in cues and "start" not in cues:
                doors.append(Dated(mention, timed))
            elif not is_prose or "start" in cues or mention.has_date:
                shows.append((is_prose, "start" not in cues, Dated(mention, timed)))
    start = min(shows, key=lambda show: show[:2])[2] if shows else doors[0] if doors else Dated(day, period)
    opens = next((each for each in doors if each.period.start.isoformat() <= start.period.start.isoformat()), None)
    return start, opens


def _period(sheet: Sheet, mention: Mention, previous: date | None) -> Period | None:
    """In a list that runs forward, a date without a year follows the one before it."""
    if previous is None or mention.first.year or mention.first.days_ahead is not None:
        return sheet.period(mention)
    return resolve(mention, sheet.context._replace(written=previous, dated=()))


def _event(
    sheet: Sheet, entry: Entry, lines: list[Line], start: Dated, doors: Dated | None, confidence: float
) -> Event:
    name = entry.name
    others = [line for line in lines if line is not name.line]
    place = place_in(sheet, others)
    status, status_lines = status_of(sheet, [line for line in lines if len(line.text) < PROSE_CHARACTERS])
    price, tickets = price_in(sheet, others), ticket_link(sheet, others)
    prose = [
        line
        for line in others
        if len(line.text) >= _DESCRIPTION_CHARACTERS and line.index not in place.lines and name.text != line.text
        if line is not sheet.line_of(entry.record.date)
    ]
    start_lines = tuple(sorted({*sheet.lines_of(entry.record.date), *sheet.lines_of(start.mention)}))
    sources = {
        "name": (name.line.index,),
        "start": start_lines,
        "end": start_lines if start.period.end else (),
        "location": place.lines if place.location else (),
        "description": tuple(line.index for line in prose),
        "doors": sheet.lines_of(doors.mention) if doors else (),
        "price": (price[1].index,) if price else (),
        "ticket_url": (tickets[1].index,) if tickets else (),
        "status": status_lines,
    }
    return Event(
        name=name.text,
        start=start.period.start.isoformat(),
        end=start.period.end.isoformat() if start.period.end else None,
        location=place.location,
        description="\n".join(line.text for line in prose) or None,
        url=_own_link(sheet, entry, lines, tickets[0] if tickets else None),
        doors=doors.period.start.isoformat() if doors else None,
        price=price[0] if price else None,
        ticket_url=tickets[0] if tickets else None,
        status=status,
        inferred=start.period.inferred,
        confidence=confidence,
        lines={field: indexes for field, indexes in sources.items() if indexes},
    )


def _own_link(sheet: Sheet, entry: Entry, lines: list[Line], ticket_url: str | None) -> str | None:
    """The link on or around the name; else the one that the record repeats most, as on a picture and a button."""
    holder = enclosing(entry.name.element, lines[0].start, lines[-1].end)
    around = islice(entry.name.element.lineage(), _LINK_LEVELS)
    if url := next(filter(None, (_address(sheet, element) for element in around)), None):
        return url
    if (holder.start, holder.end) == (lines[0].start, lines[-1].end):
        inside = list(islice(holder.descendants(), _MOST_ELEMENTS))  # links without text too
    else:
        inside = [run.element for line in lines for run in line.runs[:_MOST_RUNS]]
    links = (link for link in inside if link.tag == "a" and link.end - link.start < PROSE_CHARACTERS)
    named = (link for link in links if sheet.words.cues(sheet.page.text_of(link)).isdisjoint(_OTHER_LINKS))
    urls = Counter(url for link in named if (url := _address(sheet, link)) and url != ticket_url)
    return max(urls, key=urls.__getitem__, default=None)


def _address(sheet: Sheet, element: Element) -> str | None:
    href = element.get("href")
    return sheet.page.link(href) if element.tag == "a" and href and not href.startswith("#") else None
