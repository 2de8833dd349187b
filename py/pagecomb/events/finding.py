"""From a page to its events: markup first, checked against the text; else the text alone."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

from pagecomb.events.checking import checked, is_aside, listed, own_events, undated
from pagecomb.events.event import Event
from pagecomb.events.listings import find_listing
from pagecomb.events.markup import marked_events
from pagecomb.events.ranking import EVEN, VERSION, Rankers, read_rankers
from pagecomb.events.reading import Reading, read_announcement
from pagecomb.events.sheet import Sheet
from pagecomb.events.verdict import event_candidates, is_generic, listing_candidates, trust_candidates
from pagecomb.nlp.models import Models
from pagecomb.page import Page

_SURE_OF_EVENT = 0.8
_QUARTER_HOURS = (0, 15, 30, 45)


def find_events(page: Page, today: date, models: Models) -> list[Event]:
    """The page's event with its other showings, or the events of its programme, or none."""
    return events_of(Sheet(page, today, models), models.load("events", VERSION, read_rankers))


def events_of(sheet: Sheet, rankers: Rankers) -> list[Event]:
    marked = marked_events(sheet)
    if not marked and _is_recipe(sheet):
        return []
    reading = read_announcement(sheet, rankers)
    if marked and (own := own_events(sheet, marked, reading)):
        return checked(sheet, own, reading) if reading else undated(sheet, own, rankers)
    marked = [each for each in marked if not is_aside(sheet, each)]
    listing = find_listing(sheet)
    if reading is None:
        return listed(sheet, marked, listing) if marked or not _is_likely(listing) else listing
    chance = rankers["verdict"].chance(event_candidates(reading))
    is_listing = bool(listing) and not _repeats_showings(listing, reading)
    is_listing = is_listing and rankers["listing"].chance(listing_candidates(reading, listing, chance)) >= EVEN
    # Some sites mark up only the teasers beside the page's own event.
    is_unmarked = all(each.period.start.date != reading.day.value.period.start.date for each in marked)
    if marked and (is_listing or chance < _SURE_OF_EVENT or not is_unmarked):
        return listed(sheet, marked, listing)
    if is_listing:
        return listing
    if chance < EVEN:
        return []
    confidence = round(rankers["trust"].chance(trust_candidates(reading, chance)), 2)
    return [replace(event, confidence=confidence) for event in reading.events]


def _is_likely(listing: list[Event]) -> bool:
    return any(event.confidence >= EVEN for event in listing)


def _repeats_showings(listing: list[Event], reading: Reading) -> bool:
    """Whether a listing is only the table of one event's dates, with its halls or buttons taken for names."""
    if is_generic(reading) or len({event.name for event in listing}) > max(len(listing) / 2, 1):
        return False
    return {event.start[5:] for event in listing} <= {event.start[5:] for event in reading.events}


def _is_recipe(sheet: Sheet) -> bool:
    """Whether the page is plainly a recipe's, which spares reading its dates as an event's.

    A cookery class lists ingredients too, but has a time.
    """
    if sheet.page.items_of(("Recipe",)):
        return True
    if not sheet.words.has_heading(sheet.page.text, "ingredients"):
        return False
    return not any(mention.first.minute in _QUARTER_HOURS and mention.has_date for mention in sheet.mentions)
