"""Markup checked against the text. Markup has the better wording; what the reader sees wins on facts."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime, time, timedelta

from pagecomb.events import site
from pagecomb.events.completing import completed
from pagecomb.events.days import Dated, is_struck
from pagecomb.events.details import status_of
from pagecomb.events.event import Event
from pagecomb.events.markup import Marked
from pagecomb.events.outline import CHROME
from pagecomb.events.ranking import Rankers
from pagecomb.events.reading import Reading, read_undated
from pagecomb.events.sheet import Sheet
from pagecomb.events.times import is_doors, times_on
from pagecomb.events.wording import fit, share, terms
from pagecomb.nlp.dates import Moment
from pagecomb.nlp.html.lines import Line

CONFIRMED = 0.99  # markup and text agree on the start
UNCHECKED = 0.92  # the text says nothing of it
DISPUTED = 0.75  # they differ, or the markup is in UTC and the local clock unknown

_SAME_NAME = 0.7
_SURE_OF_TEXT = 0.7
_WIDEST_SHIFT = timedelta(hours=14)
_MOST_LINES = 5000
_UNRELATED = 0.2
_MOST_HEADLINES = 2  # the site's and the page's
_RECORD_LINES = 20
_MOST_SHOWINGS = 50


def own_events(sheet: Sheet, marked: list[Marked], reading: Reading | None) -> list[Marked]:
    """The showings of the marked event that the page is about, as its headline or title tells; else none."""
    names = list(dict.fromkeys(each.event.name for each in marked))
    titles = [part for title in site.titles(sheet.page) for part in (title, *site.title_parts(title)[:1])]
    features = reading.name.features if reading else {}
    is_headline = features.get("zone:h1") and (len(names) == 1 or len(sheet.page.tagged("h1")) <= _MOST_HEADLINES)
    headline = reading.name.value.text if reading and (is_headline or features.get("covers_part") == 1) else None
    # A programme's title is often the venue's name, which its events' names may hold too.
    fits = {
        name: max(
            fit(name, text) if len(names) == 1 or text is headline else _is_titled(name, text)
            for text in [headline, *titles]
        )
        for name in names
    }
    best = max(names, key=fits.__getitem__)
    if len(names) > 1 and fits[best] < _SAME_NAME:
        return []
    if best and reading and fits[best] < _UNRELATED and not _shows(reading, marked[0].period.start):
        return []
    return [
        each for each in marked if each.event.name == best and (fits[best] >= _SAME_NAME or not is_aside(sheet, each))
    ]


def _is_titled(name: str | None, title: str | None) -> float:
    return fit(name, title) if share(name, title) >= _SAME_NAME else 0


def _shows(reading: Reading, start: Moment) -> bool:
    """Whether the date that the text gives is about the marked one, whatever its year and zone."""
    shown = reading.start.value.period.start
    return (shown.date.month, shown.date.day) == (start.date.month, start.date.day) or _is_shifted(start, shown)


def is_aside(sheet: Sheet, marked: Marked) -> bool:
    element = marked.item.element
    return element is not None and not CHROME.isdisjoint(sheet.outline.zones(element))


def checked(sheet: Sheet, showings: list[Marked], reading: Reading) -> list[Event]:
    """One event's showings, completed and corrected from the text. The one that the text shows comes first."""
    shown = reading.start.value.period.start
    main = min(showings, key=lambda each: (each.period.start[:2] != shown[:2], each.period.start.date != shown.date))
    if main.period.start.date != shown.date and not _is_shifted(main.period.start, shown):
        main = showings[0]
    event = completed(sheet, _with_checked_start(sheet, main, reading), reading)
    others = [each.event for each in showings if each is not main and each.event.start[:16] != event.start[:16]]
    return _as_showings(event, others)


def _as_showings(event: Event, others: list[Event]) -> list[Event]:
    lines = {field: event.lines[field] for field in ("name", "location", "description") if field in event.lines}
    return [event] + [
        replace(
            other,
            name=event.name,
            location=other.location or event.location,
            description=other.description or event.description,
            confidence=UNCHECKED if event.confidence > DISPUTED else DISPUTED,
            lines=lines,
        )
        for other in others
    ]


def undated(sheet: Sheet, showings: list[Marked], rankers: Rankers) -> list[Event]:
    """One event's showings where the text has no date to check them by."""
    events = listed(sheet, showings)
    if not sheet.page.lines:
        return events
    reading = read_undated(sheet, rankers, showings[0].period.start.date)
    return _as_showings(completed(sheet, events[0], reading), events[1:])


def listed(sheet: Sheet, marked: list[Marked], read: list[Event] | None = None) -> list[Event]:
    """A list of marked events, each with what its record in the text shows."""
    records: dict[frozenset[str], list[Event]] = {}
    for event in read or []:
        records.setdefault(_key(event), []).append(event)
    by_text: dict[frozenset[str], list[Line]] = {}
    for line in reversed(sheet.page.lines[:_MOST_LINES]):
        by_text.setdefault(terms(line.text), []).append(line)
    events = []
    for event, period, item, _ in marked:
        waiting = by_text.get(terms(event.name), [])
        lines = sheet.page.lines_of(item.element) if item.element else waiting[-1:]
        named = [line for line in lines[:_RECORD_LINES] if share(event.name, line.text) == 1][:1]
        if len(waiting) > 1:
            waiting.pop()
        status, status_lines = status_of(sheet, lines[:_RECORD_LINES])
        event = replace(
            event,
            status=status if status_lines else event.status,
            confidence=DISPUTED if period.start.offset == 0 else UNCHECKED,
            lines={"name": (named[0].index,)} if named else {},
        )
        record = next(
            (each for each in records.get(_key(event), [])[:_MOST_SHOWINGS] if _is_same_showing(event, each)),
            None,
        )
        events.append(_with_record(event, record) if record else event)
    return events


def _key(event: Event) -> frozenset[str]:
    """The words of a name without its subtitle, which a record may set apart."""
    return terms(next(iter(site.title_parts(event.name)), None))


def _is_same_showing(marked: Event, record: Event) -> bool:
    if "T" not in marked.start or "T" not in record.start:
        return marked.start[5:10] == record.start[5:10]
    gap = datetime.fromisoformat(marked.start[:16]) - datetime.fromisoformat(record.start[:16])
    return not gap or (marked.start.endswith("+00:00") and abs(gap) <= _WIDEST_SHIFT)


def _with_record(event: Event, record: Event) -> Event:
    if "T" in record.start and record.start[10:16] != event.start[10:16]:
        start = record.start if "T" in event.start else event.start + record.start[10:]
        event = replace(event, start=start, end=record.end if start == record.start else None, doors=None)
    status = event.status if record.status == "scheduled" else record.status
    location, url = event.location or record.location, event.url or record.url
    name = record.name if share(record.name, event.name) == 1 else event.name
    return replace(
        event,
        name=name,
        location=location,
        url=url,
        status=status,
        origin="both",
        confidence=UNCHECKED,
        lines=record.lines,
    )


def _with_checked_start(sheet: Sheet, marked: Marked, reading: Reading) -> Event:
    event, start, text = marked.event, marked.period.start, reading.event
    shown = reading.start.value.period.start
    if "year" in text.inferred and (shown.date.month, shown.date.day) == (start.date.month, start.date.day):
        text = _in_year(text, start.date.year - shown.date.year)
        shown = shown._replace(date=start.date)
    witness = _witness(sheet, start, reading)
    is_same_day = shown.date == start.date
    from_text = replace(event, start=text.start, end=text.end, origin="both", confidence=DISPUTED, lines=text.lines)
    if shown.time and start.time and shown[:2] != start[:2] and not witness and _is_shifted(start, shown):
        # A wrong zone moves the end as far as the start.
        is_zone_error = start.offset == 0 or start.time.minute == shown.time.minute
        end = text.end or (_moved_end(marked, shown) if start.offset == 0 else None)
        return replace(from_text, end=end, doors=None, confidence=UNCHECKED if is_zone_error else DISPUTED)
    if is_same_day and shown.time and not start.time:
        last_day = marked.period.end.date.isoformat() if marked.period.end else ""
        end = event.end if last_day > (text.end or text.start)[:10] else text.end
        return replace(from_text, end=end, confidence=reading.start.probability)
    is_plain = reading.day.features["round_time"] or text.status == "rescheduled"
    if not is_same_day and is_plain and reading.day.probability >= _SURE_OF_TEXT and not _shows_day(sheet, start):
        return replace(from_text, doors=None, inferred=text.inferred)
    if is_same_day and (shown.time == start.time or shown.time is None):
        end = text.end if text.end and (shown.time or not start.time) and _outranks(text.end, event.end) else event.end
        # Sites put "Z" after the local time, too.
        is_local = shown.offset is not None or (start.offset == 0 and shown.time is not None)
        chosen = text.start if is_local else event.start
        end = end[:16] + chosen[16:] if end and "T" in end and (is_local or not end[16:]) else end
        confidence = DISPUTED if start.offset == 0 and shown.time is None else CONFIRMED
        return replace(from_text, start=chosen, end=end, confidence=confidence)
    lines = {"start": sheet.lines_of(witness.mention)} if witness else {}
    return replace(event, confidence=UNCHECKED if witness else DISPUTED, lines=lines)


def _outranks(shown: str, marked: str | None) -> bool:
    """Whether the end in the text says more than the markup's, or contradicts it."""
    return marked is None or ("T" in shown and shown[:16] != marked[:16]) or shown[:10] > marked[:10]


def _in_year(event: Event, years: int) -> Event:
    def moved(moment: str | None) -> str | None:
        is_movable = moment and (not years or moment[5:10] != "02-29")
        return f"{int(moment[:4]) + years:04}{moment[4:]}" if moment and is_movable else None

    return replace(
        event, start=moved(event.start) or event.start, end=moved(event.end), doors=moved(event.doors), inferred=()
    )


def _witness(sheet: Sheet, start: Moment, reading: Reading) -> Dated | None:
    """A place where the text gives the markup's time, and not for the doors."""
    times = times_on(sheet, reading.day.value)
    return next(
        (each for each in times if each.period.start[:2] == start[:2] and not is_doors(sheet, each.mention)), None
    )


def _shows_day(sheet: Sheet, start: Moment) -> bool:
    day = {start.date.month, start.date.day}
    return any(
        {mention.first.month, mention.first.day} == day
        and not is_struck(sheet, mention)
        and "old" not in sheet.lead(mention.start)
        for mention in sheet.mentions
    )


def _on_clock(moment: Moment) -> datetime:
    return datetime.combine(moment.date, moment.time or time())


def _is_shifted(marked: Moment, shown: Moment) -> bool:
    return bool(marked.time and shown.time) and abs(_on_clock(marked) - _on_clock(shown)) <= _WIDEST_SHIFT


def _moved_end(marked: Marked, shown: Moment) -> str | None:
    start, end, _ = marked.period
    if end is None or end.time is None or end.date.year == datetime.max.year:
        return None
    moved = _on_clock(end) + (_on_clock(shown) - _on_clock(start))
    return Moment(moved.date(), moved.time(), shown.offset).isoformat()
