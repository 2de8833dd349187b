"""Candidates for the event's name. The winner's line is the anchor from which the other facts are sought."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pagecomb.events import site
from pagecomb.events.labels import labelled_values, labels_in
from pagecomb.events.outline import HEADINGS
from pagecomb.events.ranking import Candidate, Features, flags, scale
from pagecomb.events.sheet import LINE_CHARACTERS, Sheet
from pagecomb.events.vocabulary import Hit
from pagecomb.events.wording import likeness, share, terms, trim
from pagecomb.nlp.html.lines import Line

PROSE_CHARACTERS = 90

_MOST_NAME_CHARACTERS = 200
_MOST_LINES = 3000
_MOST_OF_A_KIND = 30
_MOST_PROSE_LINES = 4
_OPENING_LINES = 3
_SAME_NAME = 0.8
_FAR = 200
_STATUSES = frozenset({"cancelled", "postponed", "rescheduled"})
_LINE_CUES = frozenset({"article", "contact", "invite", "kind", "others", "tickets", "venue"})
_QUOTED = re.compile(r"[„“\"«»‘]([^„“”\"«»‘’]{4,90})[“”\"«»’]")
_CLAUSE_END = re.compile(r"[,!?:;(]|\.(?: |$)| [-–—] ")
_DATE_PREPOSITION = re.compile(r" [a-zà-ž]{1,3}$")
_PREFIX = re.compile(r"[\[(*]*([^:\])*!|–—-]{3,30})[:\])*!|–—-]+ ")
_SUFFIX = re.compile(r" [\[(*|–—-]+([^\[(*|–—-]{3,30})\**$")


class Name(NamedTuple):
    """A name, and the line that shows it or else the one at which the page's content begins."""

    text: str
    line: Line
    shown: bool = True


def same_name(one: Name, other: Name) -> bool:
    return likeness(one.text, other.text) >= _SAME_NAME


def clean_name(sheet: Sheet, line: Line) -> str:
    """A line's text without the dates and the notices of cancellation at its ends."""
    start, end = line.start, min(line.end, line.start + LINE_CHARACTERS)
    text = sheet.page.text
    mentions = [mention for mention in sheet.mentions_in(line) if mention.has_date or mention.has_time]
    for mention in mentions:
        if not trim(text[start : mention.start]):
            start = mention.end
    for mention in reversed(mentions):
        if mention.start > start and not trim(text[mention.end : end]).strip(".)"):
            end = start + len(_DATE_PREPOSITION.sub("", text[start : mention.start].rstrip()))
    return without_notices(sheet, text[start:end])


def without_notices(sheet: Sheet, name: str) -> str:
    """ "Spring Ball" from "CANCELLED: Spring Ball"."""
    name = name.strip()
    if (prefix := _PREFIX.match(name)) and sheet.words.label(prefix[1]) & (_STATUSES | {"generic", "what"}):
        name = name[prefix.end() :]
    if (suffix := _SUFFIX.search(name)) and sheet.words.label(suffix[1]) & _STATUSES:
        name = name[: suffix.start()]
    return trim(name)


def name_candidates(sheet: Sheet) -> list[Candidate[Name]]:
    """The names that a page with some text may give, and no name at all."""
    nameless = Candidate(Name("", sheet.page.lines[0], shown=False), {"none": 1.0})
    return [*_Names(sheet).candidates(), nameless]


class _Names:
    def __init__(self, sheet: Sheet) -> None:
        page = sheet.page
        self.sheet = sheet
        self.lines = page.lines[:_MOST_LINES]
        self.titles = site.titles(page)
        self.parts = site.title_parts(page.title)
        self.site_names = [page.meta.get("og:site_name"), site.copyright_holder(page)]
        self.counts = Counter(line.text.lower() for line in self.lines)
        dated = (sheet.line_of(mention) for mention in sheet.mentions[:_MOST_LINES] if mention.has_date)
        self.dated = sorted({line.index for line in dated if not sheet.is_chrome(line)})
        prose = (line for line in self.lines if len(line.text) >= PROSE_CHARACTERS and not sheet.is_chrome(line))
        self.prose = [line.index for line in prose]
        self.headings = [line for line in self.lines if not HEADINGS.isdisjoint(sheet.outline.zones(line.element))]
        self.top_headings = [line.index for line in self.headings if "h1" in sheet.outline.zones(line.element)]

    def candidates(self) -> list[Candidate[Name]]:
        sheet = self.sheet
        found = []
        for line in self._likely_lines():
            found.append((Name(clean_name(sheet, line), line), "line"))
            for value in labelled_values(sheet, line):
                if "what" in value.cues:
                    found.append((Name(trim(sheet.page.text[value.start : value.end]), value.line), "labelled"))
        shown = [name for name, _ in found]
        for part in dict.fromkeys(part for title in self.titles for part in site.title_parts(title)):
            if not any(likeness(name.text, part) == 1 for name in shown):
                found.append((self._anchored(without_notices(sheet, part), shown), "title"))
        for index in sorted({*self.prose[:_MOST_PROSE_LINES], *self.dated[:2], *self.top_headings[:2], 0}):
            found += _phrases(sheet, sheet.page.lines[index])
        return [
            Candidate(name, {f"source:{source}": 1.0} | self._of_text(name.text) | self._of_line(name.line, source))
            for name, source in found
            if len(name.text) <= _MOST_NAME_CHARACTERS and any(map(str.isalpha, name.text))
        ]

    def _likely_lines(self) -> list[Line]:
        sheet = self.sheet
        title = " ".join(self.titles).lower()
        echoes = (line for line in self.lines if len(line.text) > 3 and line.text.lower()[:25] in title)
        lines = [
            *self.lines[:_OPENING_LINES],
            *(self.lines[index] for index in self.top_headings[:_MOST_OF_A_KIND]),
            *islice((line for line in self.headings if not sheet.is_chrome(line)), _MOST_OF_A_KIND),
            *islice(echoes, _MOST_OF_A_KIND),
            *(line for index in self.dated[:4] for line in sheet.lines_around(index, 3, 2)),
        ]
        unique = {line.index: line for line in lines if len(line.text) <= _MOST_NAME_CHARACTERS}
        return [unique[index] for index in sorted(unique)]

    def _anchored(self, text: str, shown: list[Name]) -> Name:
        holders = [name.line for name in shown if share(text, name.text) >= _SAME_NAME]
        if holders:
            return Name(text, max(holders, key=lambda line: (line.index in self.top_headings, line in self.headings)))
        return Name(text, self.sheet.page.lines[min([*self.prose[:1], *self.dated[:1]], default=0)], shown=False)

    def _of_text(self, text: str) -> Features:
        words = self.sheet.words
        count = len(terms(text))
        matches = [likeness(text, part) for part in self.parts]
        return flags("cue", words.cues(text) & _LINE_CUES) | {
            "in_title": max((share(text, title) for title in self.titles), default=0),
            "covers_title": max((share(title, text) for title in self.titles), default=0),
            "first_part": matches[0] if matches else 0,
            "last_part": len(matches) > 1 and matches[-1] >= _SAME_NAME,
            "longest_part": likeness(text, max(self.parts, key=len, default="")),
            "site_name": any(likeness(text, name) >= _SAME_NAME for name in self.site_names),
            "stock_phrase": bool(words.label(text) - {"kind"}),
            "one_word": count == 1,
            "words": scale(count),
            "long": scale(count - 12),
            "sentence": text.endswith((".", ":")),
            "lower_case": text[0].islower(),
            "repeats": scale(self.counts[text.lower()] - 1),
        }

    def _of_line(self, line: Line, source: str) -> Features:
        setting = self.sheet.setting(line)
        to_date, from_date = _distances(self.dated, line.index)
        to_prose, _ = _distances(self.prose, line.index)
        features = flags("zone", setting.zones) | flags("hint", setting.hints & {"event", "title"})
        return features | {
            "first_h1": self.top_headings[:1] == [line.index],
            "only_h1": self.top_headings == [line.index],
            "opens_text": line.index == 0 and not self.titles,
            "date_distance": scale(min(to_date, from_date)),
            "date_below": scale(to_date),
            "prose_below": scale(to_prose),
            "dates_above": scale(bisect_left(self.dated, line.index)),
            "prose_above": scale(bisect_left(self.prose, line.index)),
            "has_date": source == "line" and bool(self.sheet.mentions_in(line)),
            "has_label": source == "line" and any(labels_in(self.sheet, line)),
        }


def _distances(indexes: list[int], index: int) -> tuple[int, int]:
    """How many lines it is to the next of some lines, and from the previous one."""
    place = bisect_left(indexes, index)
    return indexes[place] - index if place < len(indexes) else _FAR, index - indexes[place - 1] if place else _FAR


def _phrases(sheet: Sheet, line: Line) -> Iterator[tuple[Name, str]]:
    """The names inside sentences: in quotes, after "join us for", and before "takes place" or the date."""
    text = sheet.page.text
    for quoted in islice(_QUOTED.finditer(line.text[:LINE_CHARACTERS]), 2):
        yield Name(quoted[1].strip(" ,."), line), "quoted"
    hits = sheet.hits(line)
    for hit in islice((hit for hit in hits if "lead_in" in hit.cues), 2):
        yield Name(_clause(sheet, line, hit.end, hits), line), "invited"
    if sheet.mentions_in(line) and (subject := _clause(sheet, line, line.start, hits)) != trim(line.text):
        if "kind" in sheet.words.cues(subject) or text[line.start + len(subject) :][:2] in (", ", " -", " –", ": "):
            yield Name(subject, line), "subject"


def _clause(sheet: Sheet, line: Line, start: int, hits: list[Hit]) -> str:
    text = sheet.page.text
    limit = min(line.end, start + _MOST_NAME_CHARACTERS)
    ends = [mention.start for mention in sheet.mentions_between(start, limit) if mention.start >= start]
    ends += [hit.start for hit in hits if hit.start > start and hit.cues & {"invite", "lead_in"}]
    venues = {hit.start for hit in hits if "venue" in hit.cues}
    ends += [hit.start for hit in hits if hit.start > start and "at" in hit.cues and hit.end + 1 in venues]
    punctuation = _CLAUSE_END.search(text, start, limit)
    clause = text[start : min([*ends, punctuation.start() if punctuation else limit])].rstrip()
    while (shorter := _DATE_PREPOSITION.sub("", clause)) != clause:
        clause = shorter
    return trim(clause)
