"""The clock on the chosen day: candidates for the start, and the end, doors and other showings that go with it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from datetime import time
from heapq import nsmallest

from pagecomb.events.days import Dated, is_struck, position_features, same_day
from pagecomb.events.names import PROSE_CHARACTERS, Name
from pagecomb.events.outline import shape
from pagecomb.events.ranking import Candidate, flags, scale
from pagecomb.events.sheet import Sheet
from pagecomb.nlp.dates import Mention, Moment, Period
from pagecomb.nlp.html.lines import Line

_MOST_MENTIONS = 60
_LEAD_CUES = frozenset({"deadline", "doors", "end", "hours", "posted", "start", "tickets", "when"})
_NOT_SHOWINGS = frozenset({"deadline", "doors", "end", "hours", "old", "others", "posted"})
_WORD_CHARACTERS = 14
_ROUND_MINUTES = 5
_EARLIEST_HOUR = 7
_END_REACH = 6  # lines
_SHOWING_GAP = 5  # lines
_MOST_SHOWINGS = 100
_MOST_SHOWING_WORDS = 25  # characters beside the date


def same_time(one: Dated, other: Dated) -> bool:
    return one.period.start.time == other.period.start.time


def time_candidates(sheet: Sheet, name: Name, day: Dated) -> list[Candidate[Dated]]:
    """The times that may belong to a day, each put on that day; and the day with no time at all."""
    timed = list(times_on(sheet, day))
    counts = Counter(each.period.start.time for each in timed)
    day_lines = [sheet.line_of(each.mention).index for each in _dates_near(sheet, day) if same_day(each, day)]
    following = [each for each in timed if each.mention.end > day.mention.start]
    end = day.period.end
    untimed = Period(
        Moment(day.period.start.date, None, None), end and Moment(end.date, None, None), day.period.inferred
    )
    days_long = (end.date - day.period.start.date).days if end else 0
    candidates = [Candidate(Dated(day.mention, untimed), {"none": 1.0, "none_for_days": scale(days_long)})]
    for each in timed:
        mention, clock = each.mention, each.period.start.time or time()
        index = sheet.line_of(mention).index
        features = position_features(sheet, mention, name) | flags("lead", time_cues(sheet, mention) & _LEAD_CUES)
        features |= {
            "chosen_day": mention == day.mention,
            "dated": mention.has_date,
            "day_distance": scale(min(abs(index - line) for line in day_lines)),
            "chosen_distance": scale(abs(index - sheet.line_of(day.mention).index)),
            "first_after_day": following[:1] == [each],
            "rank": scale(following.index(each)) if each in following else 0,
            "other_day_between": not mention.has_date and _belongs_to_other_day(sheet, mention, day),
            "range": each.period.end is not None and each.period.end.time is not None,
            "repeats": scale(counts[clock] - 1),
            "odd": clock.minute % _ROUND_MINUTES != 0,
            "midnight": clock == time(),
            "small_hours": clock.hour < _EARLIEST_HOUR,
            "said_to_start": any(same_time(each, o) and "start" in time_cues(sheet, o.mention) for o in following[:6]),
            "said_to_be_doors": any(same_time(each, o) and is_doors(sheet, o.mention) for o in following[:6]),
        }
        candidates.append(Candidate(each, features))
    return candidates


def times_on(sheet: Sheet, day: Dated) -> Iterator[Dated]:
    """The times near a date that are on its day or name no day."""
    for mention in _mentions_near(sheet, day.mention):
        if mention.has_time and not is_struck(sheet, mention):
            period = sheet.period(mention if mention.has_date else day.mention.at(mention))
            if period and period.start.date == day.period.start.date:
                yield Dated(mention, period)


def time_cues(sheet: Sheet, mention: Mention) -> frozenset[str]:
    """What a time is said to be: by the words before it, or else by the one after it ("7 pm doors")."""
    position = mention.start if mention.time_start is None else mention.time_start
    cues = (
        sheet.lead(position)
        if position == mention.start
        else sheet.words.cues(sheet.page.text[mention.start : position])
    )
    line = sheet.page.line_at(mention.end - 1)
    if not cues & {"doors", "end", "start"} and mention.end < line.end:
        after = sheet.page.text[mention.end : min(line.end, mention.end + _WORD_CHARACTERS)]
        beyond = sheet.mentions_between(mention.end, min(line.end, mention.end + 2 * _WORD_CHARACTERS))
        if not beyond or not sheet.words.label(sheet.page.text[mention.end : beyond[0].start].lstrip(" ,|/")):
            cues |= sheet.words.cues(after) & {"doors", "start"}
        elif sheet.page.text[beyond[0].start - 2] in ",|/":
            cues |= sheet.words.cues(after) & {"doors", "start"}
    return cues


def is_doors(sheet: Sheet, mention: Mention) -> bool:
    return time_cues(sheet, mention) & {"doors", "start"} == {"doors"}


def doors_of(sheet: Sheet, day: Dated, start: Moment) -> Dated | None:
    """When the doors open, if the page says so and that is not after the start."""
    for each in times_on(sheet, day):
        opens = each.period.start.time
        if is_doors(sheet, each.mention) and opens and start.time and 0 <= start.time.hour - opens.hour <= 3:
            return each if opens <= start.time else None
    return None


def end_of(sheet: Sheet, day: Dated, start: Dated) -> tuple[Moment, Mention] | None:
    """The end: in a range that begins as the event does, or labelled as such just below the start."""
    begins = start.period.start
    ranges = [start, day, *_dates_near(sheet, day), *times_on(sheet, day)]
    ends = [
        (period.end, mention)
        for mention, period in ranges
        if period.end and period.start.date == begins.date and period.start.time in (None, begins.time)
    ]
    ends += _labelled_ends(sheet, day, start)
    if begins.time is None:
        ends = [(Moment(end.date, None, None), mention) for end, mention in ends]
    ends = [(end, mention) for end, mention in ends if is_after(end, begins)]
    if not ends:
        return None
    last_day = next((end.date for end, _ in ends if end.date > begins.date), begins.date)
    if ends[0][0].time and ends[0][1] == day.mention:
        last_day = ends[0][0].date
    return max((pair for pair in ends if pair[0].date == last_day), key=lambda pair: pair[0].time is not None)


def other_showings(sheet: Sheet, day: Dated) -> list[Dated]:
    """The timed dates that follow the chosen one in a list of nothing but dates."""
    showings: list[Dated] = []
    previous = sheet.line_of(day.mention)
    if not day.mention.has_time or not _is_schedule_line(sheet, previous):
        return showings
    seen = {day.period.start}
    for mention in sheet.mentions_between(day.mention.end, len(sheet.page.text))[:_MOST_SHOWINGS]:
        line, period = sheet.line_of(mention), sheet.period(mention)
        between = sheet.page.lines[previous.index + 1 : min(line.index, previous.index + _SHOWING_GAP + 1)]
        if not (period and mention.has_time and len(between) < _SHOWING_GAP and _is_schedule_line(sheet, line)):
            break
        if shape(line.element) != shape(previous.element) or sheet.lead(mention.start) & _NOT_SHOWINGS:
            break
        if not all(_is_showing_detail(sheet, each) for each in between):
            break
        if period.start not in seen and not is_struck(sheet, mention):
            showings.append(Dated(mention, period))
            seen.add(period.start)
        previous = sheet.page.line_at(mention.end - 1)
    return showings


def _is_schedule_line(sheet: Sheet, line: Line) -> bool:
    dates = sum(mention.end - mention.start for mention in sheet.mentions_in(line))
    return (
        len(line.text) - dates <= _MOST_SHOWING_WORDS or len(sheet.mentions_in(line)) > 1 and dates > len(line.text) / 2
    )


def _is_showing_detail(sheet: Sheet, line: Line) -> bool:
    details = {"cancelled", "price", "tickets", "venue", "where"}
    return len(line.text) < PROSE_CHARACTERS and (bool(sheet.cues(line) & details) or line.text[0].isdigit())


def _mentions_near(sheet: Sheet, mention: Mention) -> list[Mention]:
    nearest = nsmallest(_MOST_MENTIONS, sheet.mentions, key=lambda other: abs(other.start - mention.start))
    return sorted(nearest, key=lambda other: other.start)


def _dates_near(sheet: Sheet, day: Dated) -> list[Dated]:
    near = _mentions_near(sheet, day.mention)
    return [Dated(each, period) for each in near if (period := sheet.period(each)) and not is_struck(sheet, each)]


def _belongs_to_other_day(sheet: Sheet, mention: Mention, day: Dated) -> bool:
    start, end = sorted((mention.start, day.mention.start))
    periods = [
        period for other in sheet.mentions_between(start, end)[-_MOST_MENTIONS:] if (period := sheet.period(other))
    ]
    return bool(periods) and periods[-1 if start < mention.start else 0].start.date != day.period.start.date


def _labelled_ends(sheet: Sheet, day: Dated, start: Dated) -> Iterator[tuple[Moment, Mention]]:
    starts = [each.mention for each in (start, day, *_dates_near(sheet, day)) if same_day(each, day)]
    for first in dict.fromkeys(starts):
        reach = sheet.lines_around(sheet.line_of(first).index, 0, _END_REACH)[-1].end
        for mention in sheet.mentions_between(first.end, reach)[:3]:
            cues = sheet.lead(mention.start)
            if "end" in cues and not cues & {"deadline", "tickets"} and mention.last is None:
                whole = mention if mention.has_date or not mention.has_time else day.mention.at(mention)
                if period := sheet.period(whole):
                    yield period.start, mention


def is_after(end: Moment, start: Moment) -> bool:
    return end.date > start.date or bool(end.date == start.date and end.time and start.time and end.time > start.time)
