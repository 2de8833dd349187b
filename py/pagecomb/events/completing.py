"""A marked event with what its markup left out, taken from the text."""

from __future__ import annotations

from dataclasses import replace

from pagecomb.events.descriptions import description_from, description_text
from pagecomb.events.event import Event, Location
from pagecomb.events.names import PROSE_CHARACTERS
from pagecomb.events.reading import Reading
from pagecomb.events.sheet import Sheet
from pagecomb.events.wording import fit, share
from pagecomb.nlp.html.lines import Line

_SAME_NAME = 0.7
_MOST_OF_IT = 0.8
_OPENING_CHARACTERS = 50


def completed(sheet: Sheet, event: Event, reading: Reading) -> Event:
    """An event with what the markup left out, and with the lines that show each field."""
    text = reading.event
    lines = {field: indexes for field, indexes in event.lines.items() if field in ("start", "end")}
    is_same_day = text.start[5:10] == event.start[5:10]
    description = _whole_description(sheet, event.description, reading)
    is_site_name = "site" in reading.place.features
    whole = replace(
        event,
        name=_better_name(event.name, reading),
        location=_better_location(event.location, text.location, is_site_name),
        description=description_text(description) if description else event.description,
        url=event.url or text.url,
        doors=event.doors or (event.start[:10] + text.doors[10:] if text.doors and is_same_day else None),
        price=text.price or event.price,
        ticket_url=event.ticket_url or text.ticket_url,
        status=event.status if text.status == "scheduled" else text.status,
    )
    for field in ("doors", "price", "ticket_url", "status"):
        if field in text.lines and getattr(whole, field) == getattr(text, field):
            lines[field] = text.lines[field]
    place = whole.location.name or whole.location.address if whole.location else None
    lines |= {
        "name": text.lines.get("name", ()) if fit(whole.name, text.name or "") else (),
        "location": text.lines.get("location", ()) if whole.location == text.location else _showing(reading, place),
        "description": tuple(line.index for line in description),
    }
    origin = event.origin if whole == event else "both"
    return replace(whole, origin=origin, lines={field: indexes for field, indexes in lines.items() if indexes})


def _showing(reading: Reading, text: str | None) -> tuple[int, ...]:
    holders = [line for line in reading.own_lines if text and share(text, line.text) == 1]
    return (min(holders, key=lambda line: len(line.text)).index,) if holders else ()


def _better_name(marked: str | None, reading: Reading) -> str | None:
    """The markup's name, unless the headline says the same and more."""
    shown = reading.event.name
    is_headline = "zone:h1" in reading.name.features and shown == reading.name.value.line.text
    return shown if not marked or (is_headline and share(marked, shown) == 1) else marked


def _better_location(marked: Location | None, shown: Location | None, is_site_name: bool) -> Location | None:
    if marked is None or shown is None or is_site_name:
        return marked or shown
    if not marked.address and shown.address and share(marked.name, shown.name) >= _SAME_NAME:
        return replace(marked, address=shown.address)
    if not marked.name and shown.name and share(shown.address, marked.address) >= _SAME_NAME:
        return replace(marked, name=shown.name)
    return marked


def _whole_description(sheet: Sheet, marked: str | None, reading: Reading) -> list[Line]:
    """The lines of the description. Markup often holds just its opening, or nothing."""
    if not marked:
        return reading.description
    opening = marked.partition("\n")[0][:_OPENING_CHARACTERS]
    first = next((line for line in reading.own_lines if line.text.startswith(opening)), None)
    lines = description_from(sheet, first) if first else []
    if len(marked) < PROSE_CHARACTERS and len(description_text(lines)) < PROSE_CHARACTERS and reading.description:
        return [line for line in lines if line.index < reading.description[0].index] + reading.description
    return lines if len(description_text(lines)) >= _MOST_OF_IT * len(marked) else []
