"""An event as any calendar wants it: a span with an exclusive end, a place and a description."""

from __future__ import annotations

from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import NamedTuple

from pagecomb.events.event import Event
from pagecomb.exports.contents import ExportError

_DAY = timedelta(days=1)


class Span(NamedTuple):
    """Two dates, two times in UTC, or two floating times. `end` is exclusive, later than `start`, or unknown."""

    start: date
    end: date | None

    @property
    def is_all_day(self) -> bool:
        return not isinstance(self.start, datetime)


def span_of(event: Event, time_zone: tzinfo | None) -> Span:
    start, end = moment(event, event.start), moment(event, event.end) if event.end else None
    try:
        if isinstance(start, datetime):
            return _timed(start, end, time_zone)
        last_day = end.date() if isinstance(end, datetime) else end or start
        return Span(start, max(start, last_day) + _DAY)
    except OverflowError:
        raise ExportError(f"{_named(event)} lies outside the years that a calendar has") from None


def moment(event: Event, text: str) -> date:
    try:
        return datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)
    except ValueError:
        raise ExportError(f"{_named(event)} has {text!r} for a date; write 2027-03-09 or 2027-03-09T18:30") from None


def _named(event: Event) -> str:
    return f"the event {event.name!r}" if event.name else "an event"


def _timed(start: datetime, end: date | None, time_zone: tzinfo | None) -> Span:
    # An offset on one end is the other's too: the page stated its zone once.
    zone = start.tzinfo or (end.tzinfo if isinstance(end, datetime) else None) or time_zone
    start = _with_offset(start, zone)
    if isinstance(end, datetime):
        stop = _with_offset(end, zone)
    elif end and end > start.date():
        stop = datetime.combine(end + _DAY, time(), start.tzinfo)
    else:
        stop = start
    if start.tzinfo:
        start, stop = start.astimezone(UTC), stop.astimezone(UTC)
    return Span(start, stop if stop > start else None)


def _with_offset(wall_clock: datetime, zone: tzinfo | None) -> datetime:
    offset = None if wall_clock.tzinfo or not zone else zone.utcoffset(wall_clock)
    return wall_clock if offset is None else wall_clock.replace(tzinfo=timezone(offset))


def extended(value: date) -> str:
    """2027-03-09, 2027-03-09T18:30:00 or 2027-03-09T17:30:00Z."""
    return value.isoformat(timespec="seconds").replace("+00:00", "Z") if isinstance(value, datetime) else str(value)


def basic(value: date) -> str:
    """20270309, 20270309T183000 or 20270309T173000Z."""
    return extended(value).replace("-", "").replace(":", "")


def place_of(event: Event) -> str:
    name, address = (event.location.name, event.location.address) if event.location else (None, None)
    return address if name and address and address.startswith(name) else ", ".join(filter(None, (name, address)))


def facts_of(event: Event, labels: dict[str, str]) -> list[str]:
    """What calendars have no field for, a line each."""
    doors = event.doors and event.doors.partition("T")[2][:5]
    facts = {"doors": doors, "price": event.price, "tickets": event.ticket_url}
    status = [] if event.status == "scheduled" else [labels[event.status]]
    return status + [f"{labels[name]}: {value}" for name, value in facts.items() if value]


def details_of(event: Event, page_url: str | None, labels: dict[str, str]) -> str:
    paragraphs = ("\n".join(facts_of(event, labels)), event.description, event.url or page_url)
    return "\n\n".join(filter(None, paragraphs))
