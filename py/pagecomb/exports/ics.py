"""iCalendar (RFC 5545). Times in a known zone are written in UTC, so that the file needs no zone rules."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from collections.abc import Iterator

from pagecomb.events.event import Event
from pagecomb.exports.calendars import basic, details_of, place_of, span_of
from pagecomb.exports.contents import Contents, ExportedFile, Found, Options, known
from pagecomb.exports.files import collection_stem, shortened
from pagecomb.exports.labels import labels_for

_LINE_OCTETS = 75
_STATUSES = {"scheduled": "CONFIRMED", "rescheduled": "CONFIRMED", "postponed": "TENTATIVE", "cancelled": "CANCELLED"}


def write(contents: Contents, options: Options) -> ExportedFile:
    events = list(dict.fromkeys(contents.events))
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//pagecomb//pagecomb//EN"]
    for found, uid in zip(events, _uids(events), strict=True):
        lines += _event(found, uid, options)
    lines.append("END:VCALENDAR")
    name = f"{collection_stem(Contents([], events))}.ics"
    return ExportedFile(name, "text/calendar", "".join(map(_folded, lines)).encode())


def _uids(events: list[Found[Event]]) -> Iterator[str]:
    """The same for the same event in every export, so that importing it again updates it."""
    uses: Counter[str] = Counter()
    for event, page_url, _ in events:
        identity = f"{event.url or page_url}\n{event.name}\n{event.start}"
        uses[identity] += 1
        yield hashlib.sha256(f"{identity}\n{uses[identity]}".encode()).hexdigest()[:32] + "@pagecomb"


def _event(found: Found[Event], uid: str, options: Options) -> list[str]:
    event, page_url, language = found
    labels = labels_for(language, options.models)
    span = span_of(event, options.time_zone)
    kind = ";VALUE=DATE" if span.is_all_day else ""
    summary = _escaped(event.name or labels["event"])
    properties = {
        "UID": uid,
        "DTSTAMP": basic(options.stamp),
        f"DTSTART{kind}": basic(span.start),
        f"DTEND{kind}": span.end and basic(span.end),
        "SUMMARY": summary,
        "LOCATION": _escaped(place_of(event)),
        "DESCRIPTION": _escaped(details_of(event, page_url, labels)),
        "URL": event.url or page_url,
        "STATUS": _STATUSES[event.status],
    }
    lines = [f"{name}:{value}" for name, value in known(properties).items()]
    if options.reminder_minutes is not None and event.status != "cancelled":
        trigger = f"TRIGGER:-PT{options.reminder_minutes}M"
        lines += ["BEGIN:VALARM", "ACTION:DISPLAY", f"DESCRIPTION:{summary}", trigger, "END:VALARM"]
    return ["BEGIN:VEVENT", *lines, "END:VEVENT"]


def _escaped(text: str) -> str:
    return re.sub(r"[\\;,]", r"\\\g<0>", text).replace("\n", r"\n")


def _folded(line: str) -> str:
    pieces: list[str] = []
    position = 0
    while position < len(line):
        room = _LINE_OCTETS - bool(pieces)  # a continuation begins with a space
        pieces.append(shortened(line[position : position + room], room))
        position += len(pieces[-1])
    return "\r\n ".join(pieces) + "\r\n"
