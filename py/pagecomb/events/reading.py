"""A page read as the announcement of one event. Each decision builds on those before it."""

from __future__ import annotations

from dataclasses import replace
from datetime import date
from functools import cached_property
from itertools import pairwise

from pagecomb.events.addresses import Place
from pagecomb.events.days import Dated, day_candidates, heads_others, is_struck, same_day
from pagecomb.events.descriptions import description_candidates, description_from, description_text, lead_of
from pagecomb.events.details import price_in, status_of, ticket_link
from pagecomb.events.event import Event
from pagecomb.events.names import Name, name_candidates
from pagecomb.events.places import place_candidates, same_place, with_site
from pagecomb.events.ranking import Choice, Rankers
from pagecomb.events.sheet import Sheet
from pagecomb.events.showings import showings_of
from pagecomb.events.times import doors_of, end_of, same_time, time_candidates
from pagecomb.nlp.dates import Mention, Moment, Parts, Period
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
        candidates = place_candidates(self.sheet, self.name.value, self.day.value)
        choice = self.rankers["place"].choose(candidates, same_place)
        return replace(choice, value=with_site(self.sheet, choice.value, candidates))

    @cached_property
    def description(self) -> list[Line]:
        candidates = description_candidates(self.sheet, self.name.value, self.day.value, self.place.value)
        first = self.rankers["description"].choose(candidates).value
        if first is None:
            return []
        facts = {self.name.value.line.index, *self.sheet.lines_of(self.start.value.mention), *self.place.value.lines}
        return [*lead_of(self.sheet, first, facts), *description_from(self.sheet, first)]

    @cached_property
    def own_lines(self) -> list[Line]:
        """The lines around the name, without menus and up to a heading such as "Related events"."""
        sheet, anchor = self.sheet, self.name.value.line.index
        last_fact = max(anchor, sheet.line_of(self.day.value.mention).index)
        lines = []
        for line in sheet.lines_around(anchor, _ABOVE, _BELOW):
            if line.index > last_fact and heads_others(sheet, line):
                break
            if sheet.setting(line).zones.isdisjoint({"footer", "nav"}):
                lines.append(line)
        return lines

    @cached_property
    def events(self) -> list[Event]:
        """The event, or each of its showings."""
        showings = showings_of(self.sheet, self.day.value, self.start.value)
        return [self._at(showing, showings) for showing in showings] if len(showings) > 1 else [self.event]

    def _at(self, showing: Dated, showings: list[Dated]) -> Event:
        """The event on one of its dates, with the status and tickets of that date's own lines."""
        sheet, event, (mention, period) = self.sheet, self.event, showing
        rows = sorted({sheet.line_of(each.mention).index for each in showings})
        first = sheet.line_of(mention).index
        height = min((below - above for above, below in pairwise(rows)), default=1)
        own = sheet.page.lines[first : next((row for row in rows if row > first), first + height)]
        table = range(rows[0], rows[-1] + height)
        status, status_lines = status_of(sheet, own + [line for line in self._notice_lines if line.index not in table])
        tickets = ticket_link(sheet, own + [line for line in self.own_lines if line.index not in table])
        is_read = period.start.isoformat() == event.start
        lines = {field: indexes for field, indexes in event.lines.items() if is_read or field != "doors"}
        lines |= {
            "start": sheet.lines_of(mention),
            "end": sheet.lines_of(mention) if period.end else (),
            "status": status_lines,
            "ticket_url": (tickets[1].index,) if tickets else (),
        }
        return replace(
            event,
            start=period.start.isoformat(),
            end=period.end and period.end.isoformat(),
            doors=event.doors if is_read else None,
            ticket_url=tickets and tickets[0],
            status=status,
            inferred=period.inferred,
            lines={field: indexes for field, indexes in lines.items() if indexes},
        )

    @cached_property
    def _notice_lines(self) -> list[Line]:
        anchors = (self.name.value.line.index, self.sheet.line_of(self.day.value.mention).index)
        return [line for line in self.own_lines if min(abs(line.index - at) for at in anchors) <= _NOTICE_LINES]

    @cached_property
    def event(self) -> Event:
        sheet, name, day, start = self.sheet, self.name.value, self.day.value, self.start.value
        end = end_of(sheet, day, start)
        doors = doors_of(sheet, day, start.period.start)
        place = self.place.value if self.place.probability >= _LEAST_PLACE_PROBABILITY else Place(None)
        price, tickets = price_in(sheet, self.own_lines), ticket_link(sheet, self.own_lines)
        status, status_lines = status_of(sheet, self._notice_lines)
        if status in ("scheduled", "postponed") and (struck := self._old_date()):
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

    def _old_date(self) -> tuple[int, ...]:
        """The lines of a date that is struck out or called the original one."""
        sheet, chosen = self.sheet, self.day.value
        is_new = "new" in sheet.lead(chosen.mention.start)
        for mention in (mention for line in self._notice_lines for mention in sheet.mentions_in(line)):
            period = sheet.period(mention)
            is_old = is_struck(sheet, mention) or (is_new and "old" in sheet.lead(mention.start))
            if is_old and period and not same_day(Dated(mention, period), chosen):
                return sheet.lines_of(mention)
        return ()


def read_announcement(sheet: Sheet, rankers: Rankers) -> Reading | None:
    """None where the text has no date."""
    if not any(mention.has_date for mention in sheet.mentions):
        return None
    name = rankers["name"].choose(name_candidates(sheet))
    days = day_candidates(sheet, name.value)
    return Reading(sheet, rankers, name, rankers["day"].choose(days, same_day)) if days else None


def read_undated(sheet: Sheet, rankers: Rankers, day: date) -> Reading:
    """A text that has lines but no date, read as if its headline gave the day that the markup does."""
    name = rankers["name"].choose(name_candidates(sheet))
    at = name.value.line.start
    dated = Dated(Mention(at, at + 1, Parts(day.year, day.month, day.day)), Period(Moment(day)))
    return Reading(sheet, rankers, name, Choice(dated, {}, 0, 0))
