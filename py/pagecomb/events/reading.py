"""A page read as the announcement of one event. Each decision builds on those before it."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from pagecomb.events.addresses import Place
from pagecomb.events.days import Dated, day_candidates, is_struck, same_day
from pagecomb.events.descriptions import description_candidates, description_from, description_text
from pagecomb.events.details import price_in, status_of, ticket_link
from pagecomb.events.event import Event
from pagecomb.events.names import Name, name_candidates, same_name
from pagecomb.events.places import place_candidates, same_place
from pagecomb.events.ranking import Choice, Rankers
from pagecomb.events.sheet import Sheet
from pagecomb.events.times import doors_of, end_of, other_showings, same_time, time_candidates
from pagecomb.nlp.html.lines import Line

_ABOVE, _BELOW = 3, 50  # lines around the name that are the event's own, at most
_NOTICE_LINES = 8  # a notice of cancellation stands this close to the name or the date
_LEAST_PLACE_PROBABILITY = 0.15


class Reading:
    """The event that a page announces, if it is taken to announce one. Make one with `read_announcement`."""

    def __init__(self, sheet: Sheet, rankers: Rankers, name: Choice[Name], day: Choice[Dated]) -> None:
        self.sheet = sheet
        self.rankers = rankers
        self.name = name
        self.day = day

    @cached_property
    def start(self) -> Choice[Dated]:
        return self.rankers["time"].choose(time_candidates(self.sheet, self.name.value, self.day.value), same_time)

    @cached_property
    def place(self) -> Choice[Place]:
        return self.rankers["place"].choose(place_candidates(self.sheet, self.name.value, self.day.value), same_place)

    @cached_property
    def description(self) -> list[Line]:
        candidates = description_candidates(self.sheet, self.name.value, self.day.value, self.place.value)
        first = self.rankers["description"].choose(candidates, lambda one, other: False).value
        return description_from(self.sheet, first) if first else []

    @cached_property
    def own_lines(self) -> list[Line]:
        """The lines around the name, without menus and up to a heading such as "Related events"."""
        sheet, anchor = self.sheet, self.name.value.line.index
        last_fact = max(anchor, sheet.line_of(self.day.value.mention).index)
        lines = []
        for line in sheet.lines_around(anchor, _ABOVE, _BELOW):
            if line.index > last_fact and len(line.text) < 40 and "others" in sheet.cues(line):
                break
            if sheet.setting(line).zones.isdisjoint({"footer", "nav"}):
                lines.append(line)
        return lines

    def events(self) -> list[Event]:
        """The event, then its other showings."""
        event = self.event
        showings = [
            replace(
                event,
                start=period.start.isoformat(),
                end=period.end and period.end.isoformat(),
                doors=None,
                inferred=period.inferred,
                lines=_without(event, "doors", "end") | {"start": self.sheet.lines_of(mention)},
            )
            for mention, period in other_showings(self.sheet, self.day.value)
        ]
        return [event, *showings]

    @cached_property
    def event(self) -> Event:
        sheet, name, day, start = self.sheet, self.name.value, self.day.value, self.start.value
        end = end_of(sheet, day, start)
        doors = doors_of(sheet, day, start.period.start)
        place = self.place.value if self.place.probability >= _LEAST_PLACE_PROBABILITY else Place(None)
        price, tickets = price_in(sheet, self.own_lines), ticket_link(sheet, self.own_lines)
        anchors = (name.line.index, sheet.line_of(day.mention).index)
        notices = [line for line in self.own_lines if min(abs(line.index - at) for at in anchors) <= _NOTICE_LINES]
        status, status_lines = status_of(sheet, notices)
        if status in ("scheduled", "postponed") and (struck := self._old_date(notices)):
            status, status_lines = "rescheduled", status_lines or struck
        lines = {
            "name": (name.line.index,) if name.shown else (),
            "start": tuple(sorted({*sheet.lines_of(day.mention), *sheet.lines_of(start.mention)})),
            "end": sheet.lines_of(end[1]) if end else (),
            "location": place.lines,
            "description": tuple(line.index for line in self.description),
            "doors": sheet.lines_of(doors.mention) if doors else (),
            "price": (price[1].index,) if price else (),
            "ticket_url": (tickets[1].index,) if tickets else (),
            "status": status_lines,
        }
        return Event(
            name=name.text or None,
            start=start.period.start.isoformat(),
            end=end and end[0].isoformat(),
            location=place.location,
            description=description_text(self.description) or None,
            url=sheet.page.url,
            doors=doors and doors.period.start.isoformat(),
            price=price and price[0],
            ticket_url=tickets and tickets[0],
            status=status,
            inferred=start.period.inferred,
            lines={field: indexes for field, indexes in lines.items() if indexes},
        )

    def _old_date(self, lines: list[Line]) -> tuple[int, ...]:
        """The lines of a date that is struck out or called the original one."""
        sheet, chosen = self.sheet, self.day.value
        for mention in (mention for line in lines for mention in sheet.mentions_in(line)):
            period = sheet.period(mention)
            if period and not same_day(Dated(mention, period), chosen):
                if is_struck(sheet, mention) or (
                    "old" in sheet.lead(mention.start) and "new" in sheet.lead(chosen.mention.start)
                ):
                    return sheet.lines_of(mention)
        return ()


def read_announcement(sheet: Sheet, rankers: Rankers) -> Reading | None:
    """None where the text has no date."""
    if not any(mention.has_date for mention in sheet.mentions):
        return None
    name = rankers["name"].choose(name_candidates(sheet), same_name)
    days = day_candidates(sheet, name.value)
    return Reading(sheet, rankers, name, rankers["day"].choose(days, same_day)) if days else None


def _without(event: Event, *fields: str) -> dict[str, tuple[int, ...]]:
    return {field: lines for field, lines in event.lines.items() if field not in fields}
