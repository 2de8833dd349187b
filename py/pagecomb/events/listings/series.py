"""Series: the dates that one template prints, one for each record or group of records."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from pagecomb.events.days import is_struck
from pagecomb.events.listings.tree import Tree
from pagecomb.events.sheet import Sheet
from pagecomb.events.wording import trim
from pagecomb.nlp.dates import Mention, Parts
from pagecomb.nlp.dates.finding import month_named
from pagecomb.nlp.html.lines import Line

Series = list[Mention]

LEAST_DATES = 2
_MOST_SERIES = 5
_LONGEST_DATED_LINE = 160  # unless the date opens it
_LONGEST_LABEL = 12
_LONGEST_MONTH = 12
_LONGEST_MONTH_HEADING = 40
_MONTH_REACH = 60  # lines from a heading, or a day under it, to the next day
_LEADING_DAY = re.compile(r"(3[01]|[12]\d|0?[1-9])\.?(?= |$)")
_NEW_MONTH_DROP = 15  # from the 30th to the 1st
_ROUND_MINUTES = (*range(0, 60, 5), 59)


def find_series(sheet: Sheet, tree: Tree) -> list[Series]:
    """The longest series of the page, each in text order."""
    groups: dict[tuple[object, ...], Series] = defaultdict(list)
    previous = None
    for mention in _dates(sheet):
        line = sheet.line_of(mention)
        opens = mention.start - line.start <= _LONGEST_LABEL
        if line is not previous and (opens or len(line.text) <= _LONGEST_DATED_LINE) and not is_struck(sheet, mention):
            path = tree.path(line.element)
            groups[path, opens].append(mention)
            groups[path, opens, _first_class(line), sheet.element_at(mention.start).tag].append(mention)
            groups["anywhere", line.element.tag, _first_class(line), opens].append(mention)
            previous = line
    distinct = dict.fromkeys(tuple(_without_echoes(sheet, group)) for group in groups.values() if len(group) > 1)
    likely = [list(series) for series in distinct if len(series) >= LEAST_DATES and not _are_timestamps(series)]
    return sorted(likely, key=len, reverse=True)[:_MOST_SERIES]


def _first_class(line: Line) -> str:
    return line.element.get("class").strip().partition(" ")[0]


def _without_echoes(sheet: Sheet, group: Series) -> Iterator[Mention]:
    """A date straight after another is the same record's: its end, or a copy for narrow screens."""
    end = None
    for mention in group:
        if end is None or mention.start - end > _LONGEST_LABEL or trim(sheet.page.text[end : mention.start]):
            yield mention
        end = mention.end


def _are_timestamps(series: tuple[Mention, ...]) -> bool:
    """Comments and posts are written at any minute; events begin at round ones."""
    return 2 * sum(mention.has_time and mention.first.minute not in _ROUND_MINUTES for mention in series) > len(series)


def _dates(sheet: Sheet) -> list[Mention]:
    """The page's dates, with what a month heading adds to them, and the bare days under such a heading."""
    dates = {mention.start: mention for mention in sheet.mentions if mention.has_date}
    headings = list(_month_headings(sheet))
    for (index, month), (end, _) in zip(headings, [*headings[1:], (len(sheet.page.lines), Parts())], strict=False):
        dates |= {mention.start: mention for mention in _under_heading(sheet, month, sheet.page.lines[index + 1 : end])}
    return [dates[start] for start in sorted(dates)]


def _month_headings(sheet: Sheet) -> Iterator[tuple[int, Parts]]:
    months = {
        line.index: mention.first
        for mention in sheet.mentions
        if mention.first.month and not mention.first.day
        if len((line := sheet.line_of(mention)).text) <= _LONGEST_MONTH_HEADING
    }
    language = sheet.models.language(sheet.page.language)
    for line in sheet.page.lines:
        if line.index in months:
            yield line.index, months[line.index]
        elif len(line.text) <= _LONGEST_MONTH and (month := month_named(line.text, language)):
            if not sheet.mentions_in(line):
                yield line.index, Parts(month=month)


def _under_heading(sheet: Sheet, month: Parts, lines: list[Line]) -> Iterator[Mention]:
    days: list[Mention] = []
    idle = 0
    for line in lines:
        mentions = sheet.mentions_in(line)
        first = mentions[0] if mentions else None
        if first and first.has_date:
            if first.first.year is None and first.first.month == month.month and not (first.last and first.last.year):
                yield first._replace(first=first.first._replace(year=month.year))
        elif first and first.first.day:
            days += [first] if first.start >= line.start else []
        elif (day := _LEADING_DAY.match(line.text)) and not (first and first.start < line.start + day.end()):
            days.append(Mention(line.start, line.start + day.end(), Parts(day=int(day[1]))))
        else:
            idle += 1
            if idle > _MONTH_REACH:
                break
            continue
        idle = 0
    yield from _in_month(days, month)


def _in_month(days: list[Mention], month: Parts) -> Iterator[Mention]:
    """A calendar's grid begins with the last days of the month before, and ends with the first of the next."""
    numbers = [mention.first.day or 0 for mention in days]
    turns = [index for index in range(1, len(days)) if numbers[index - 1] - numbers[index] >= _NEW_MONTH_DROP]
    is_grid = len(days) >= 28
    step = -1 if is_grid and turns and turns[0] < 7 else 0
    for index, mention in enumerate(days):
        step += is_grid and index in turns[:2]
        years, number = divmod((month.month or 1) - 1 + step, 12)
        year = month.year and month.year + years
        yield mention._replace(first=mention.first._replace(year=year, month=number + 1))
