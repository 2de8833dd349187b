"""What tells a programme from an archive, and the column of names from the others."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from pagecomb.events.listings.columns import EVERY, Column, Entry, Record
from pagecomb.events.names import PROSE_CHARACTERS
from pagecomb.events.outline import CHROME, HEADINGS
from pagecomb.events.ranking import Features, scale
from pagecomb.events.sheet import Sheet
from pagecomb.events.wording import share, terms

_SAMPLE = 8  # records or names whose words are read
_RECORD_LINES = 12
_HEADING_REACH = 15
_RECORD_CUES = {
    "booking": {"tickets", "price", "doors", "start"},
    "place": {"venue", "where", "street", "online"},
    "kind": {"kind"},
    "byline": {"article", "posted"},
}
_NAME_CUES = {
    "booking": {"tickets", "price", "doors", "start", "free", "map"},
    "place": {"venue", "where", "street", "online"},
    "kind": {"kind"},
}


def _mean(values: Iterable[float]) -> float:
    listed = list(values)
    return sum(listed) / len(listed) if listed else 0.0


def date_features(sheet: Sheet, dates: list[Record], count: int) -> Features:
    """How the dates are written and ordered. `dates` are the first of `count`."""
    firsts = [record.date.first for record in dates]
    days = [period.start.date for record in dates if (period := sheet.period(record.date))]
    steps = [(later - earlier).days for earlier, later in pairwise(days)]
    lines = [sheet.line_of(record.date) for record in dates[:_SAMPLE]]
    settings = [sheet.outline.setting(sheet.element_at(record.date.start)) for record in dates[:_SAMPLE]]
    return {
        "count": scale(min(count, 30)),
        "pair": count == 2,
        "days": scale(len(set(days))),
        "ascending": sum(step > 0 or step < -300 for step in steps) / (len(steps) + 1),
        "descending": sum(-300 <= step < 0 for step in steps) / (len(steps) + 1),
        "far_apart": _mean(abs(step) > 100 for step in steps),
        "weekday": _mean(parts.weekday is not None for parts in firsts),
        "year": _mean(parts.year is not None for parts in firsts),
        "relative": _mean(parts.days_ahead is not None for parts in firsts),
        "range": _mean(record.date.last is not None for record in dates),
        "date_in_prose": _mean(len(line.text) >= PROSE_CHARACTERS for line in lines),
        "chrome": _mean(not CHROME.isdisjoint(setting.zones) for setting in settings),
        "hint:event": _mean("event" in setting.hints for setting in settings),
        "hint:posted": _mean("posted" in setting.hints for setting in settings),
        "lead:other": _mean(bool(sheet.lead(each.date.start) & {"posted", "deadline"}) for each in dates[:_SAMPLE]),
    }


def record_features(sheet: Sheet, records: list[Record], end: int) -> Features:
    """What the records hold, and what else is on the page. The last record of all ends at `end` of its text."""
    lines = sheet.page.lines
    sample = [[lines[index] for index in record.lines[:_RECORD_LINES]] for record in records[:_SAMPLE]]
    short = [[line for line in record if len(line.text) < PROSE_CHARACTERS] for record in sample]
    cues = [frozenset().union(*map(sheet.cues, record)) for record in short]
    times = [[each.first for line in record for each in sheet.mentions_in(line) if each.has_time] for record in short]
    features = {
        f"holds:{name}": _mean(not found.isdisjoint(some) for found in cues) for name, some in _RECORD_CUES.items()
    }
    sizes = [len(record.lines) for record in records]
    return (
        features
        | _page_features(sheet, records[0].lines.start, end)
        | {
            "timed": _mean(any((parts.minute or 0) % 5 == 0 for parts in found) for found in times),
            "odd_times": _mean(any((parts.minute or 0) % 5 for parts in found) for found in times),
            "uneven": scale(max(sizes) / sorted(sizes)[len(sizes) // 2] - 1),
            "one_line": _mean(size == 1 for size in sizes),
        }
    )


def _page_features(sheet: Sheet, first: int, end: int) -> Features:
    lines = sheet.page.lines
    last = sheet.page.line_at(end).index
    inside = end - lines[first].start
    above, below = (
        sum(len(line.text) for line in some if len(line.text) >= PROSE_CHARACTERS)
        for some in (lines[:first], lines[last + 1 :])
    )
    headings = [line for line in lines[max(first - _HEADING_REACH, 0) : first] if line.element.tag in HEADINGS]
    title = sheet.words.cues(sheet.page.title or "")
    heading = sheet.cues(headings[-1]) if headings else frozenset()
    dates_above = [
        mention
        for mention in sheet.mentions_between(0, lines[first].start)[:_RECORD_LINES]
        if mention.has_date and not sheet.is_chrome(sheet.line_of(mention))
    ]
    return {
        "page_share": inside / len(sheet.page.text),
        "prose_above": scale(above / 200),
        "prose_below": scale(below / 200),
        "date_above": bool(dates_above),
        "timed_date_above": any(mention.has_time for mention in dates_above),
        "title:programme": "programme" in title,
        "heading:programme": "programme" in heading,
        "heading:archive": "archive" in heading | title,
        "heading:others": "others" in heading,
    }


def name_features(sheet: Sheet, column: Column, entries: list[Entry], record_count: int) -> Features:
    """How much a column's texts look like the names of events."""
    sample = entries[:_SAMPLE]
    texts = [entry.name.text for entry in sample]
    settings = [sheet.outline.setting(entry.name.element) for entry in sample]
    cues = [sheet.words.cues(text) for text in texts]
    covered = len({entry.record.lines.start for entry in entries})
    counts = Counter(entry.name.text for entry in entries)
    offsets = [entry.name.line.index - sheet.line_of(entry.record.date).index for entry in sample]
    features = {
        f"name:{name}": _mean(not found.isdisjoint(some) for found in cues) for name, some in _NAME_CUES.items()
    }
    return features | {
        "covered": covered / record_count,
        "distinct": len(counts) / len(entries),
        "constant": len(counts) == 1,
        "several": len(entries) > covered,
        "per_date": scale(len(entries) / covered - 1),
        "neighbours": _mean(
            b.name.line.index - a.name.line.index <= 1 for a, b in pairwise(sample) if a.record == b.record
        ),
        "own_time": column.nth == EVERY and len(entries) > covered and _has_time_each(sheet, entries),
        "second": column.nth == 1,
        "mixed": 1 - max(Counter(entry.name.line.element.tag for entry in entries).values()) / len(entries),
        "heading": _mean(not HEADINGS.isdisjoint(setting.zones) for setting in settings),
        "top_heading": _mean(_is_top_heading(sheet, entry) for entry in sample),
        "link": _mean("a" in setting.zones for setting in settings),
        "bold": _mean("bold" in setting.zones for setting in settings),
        "hint:title": _mean("title" in setting.hints for setting in settings),
        "hint:other": _mean(bool(setting.hints & {"place", "date"}) for setting in settings),
        "in_address": _mean(map(_in_address, sample)),
        "part": _mean(len(entry.name.text) < 0.8 * len(entry.name.line.text) for entry in sample),
        "field": sample[0].name.kind == "field",
        "runs": _mean(entry.name.kind == "line" and len(entry.name.line.runs) > 2 for entry in sample),
        "stock": _mean(bool(sheet.words.label(text) - {"kind"}) for text in texts),
        "one_word": _mean(len(terms(text)) == 1 for text in texts),
        "long": _mean(len(text) >= PROSE_CHARACTERS for text in texts),
        "length": _mean(scale(min(len(text), 40)) for text in texts),
        "sentence": _mean(text.endswith((".", "…")) for text in texts),
        "commas": _mean("," in text for text in texts),
        "figures": _mean(sum(map(str.isdigit, text)) / len(text) for text in texts),
        "lower_case": _mean(text[0].islower() for text in texts),
        "distance": _mean(scale(abs(offset)) for offset in offsets),
        "position": _mean(scale(entry.name.line.index - entry.record.lines.start) for entry in sample),
    }


def _is_top_heading(sheet: Sheet, entry: Entry) -> bool:
    lines = sheet.page.lines
    others = (lines[index] for index in entry.record.lines[:_RECORD_LINES])
    tags = [line.element.tag for line in others if line.element.tag in HEADINGS and not sheet.mentions_in(line)]
    return entry.name.line.element.tag in HEADINGS and entry.name.line.element.tag <= min(tags, default="h6")


def _has_time_each(sheet: Sheet, entries: list[Entry]) -> bool:
    lines = sheet.page.lines
    spans = {entry.record.lines for entry in entries}
    mentions = (sheet.mentions_between(lines[span[0]].start, lines[span[-1]].end) for span in spans)
    return sum(mention.has_time for found in mentions for mention in found) >= 0.8 * len(entries)


def _in_address(entry: Entry) -> float:
    """How much of a name is repeated in the address of its link."""
    link = next((element for element in entry.name.element.lineage() if element.tag == "a"), None)
    return share(entry.name.text, link.get("href")) if link else 0.0
