"""Candidates for the event's name. The winner's line is the anchor from which the other facts are sought."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pagecomb.events import site
from pagecomb.events.headlines import MOST_NAME_CHARACTERS, clean_name, clean_title, cuts, phrases
from pagecomb.events.labels import labelled_values, labels_in
from pagecomb.events.outline import CHROME, HEADINGS
from pagecomb.events.ranking import Candidate, Features, flags, scale
from pagecomb.events.sheet import Sheet
from pagecomb.events.wording import likeness, share, terms, trim
from pagecomb.nlp.html.lines import Line

PROSE_CHARACTERS = 90

_MOST_LINES = 3000
_MOST_OF_A_KIND = 20
_MOST_PROSE_LINES = 4
_OPENING_LINES = 3
_FOOTER_LINES = 12
_MENU_LINES = 6
_SAME_NAME = 0.8
_FAR = 200
_LINE_CUES = frozenset({"article", "contact", "invite", "kind", "lead_in", "others", "tickets", "venue"})
_ZONES = frozenset({"a", "article", "bold", "figure", "h1", "h2", "h3", "header", "li", "main"})


class Name(NamedTuple):
    """A name, and the line that shows it or else the one at which the page's content begins."""

    text: str
    line: Line
    shown: bool = True


Found = tuple[Name, Features]


def same_name(one: Name, other: Name) -> bool:
    return likeness(one.text, other.text) >= _SAME_NAME


def name_candidates(sheet: Sheet) -> list[Candidate[Name]]:
    """The names that a page with some text may give, and no name at all."""
    nameless = Candidate(Name("", sheet.page.lines[0], shown=False), {"none": 1.0})
    return [*_Names(sheet).candidates(), nameless]


class _Names:
    def __init__(self, sheet: Sheet) -> None:
        page, zones = sheet.page, sheet.outline.zones
        self.sheet = sheet
        self.lines = page.lines[:_MOST_LINES]
        self.titles = site.titles(page)
        self.parts = [clean_title(sheet, part) for part in site.title_parts(page.title)]
        self.counts = Counter(line.text.lower() for line in self.lines)
        dated = (sheet.line_of(mention) for mention in sheet.mentions[:_MOST_LINES] if mention.has_date)
        self.dated = sorted({line.index for line in dated if not sheet.is_chrome(line)})
        prose = (line for line in self.lines if len(line.text) >= PROSE_CHARACTERS and not sheet.is_chrome(line))
        self.prose = [line.index for line in prose]
        self.story = "\n".join(self.lines[index].text[:1000] for index in self.prose[:_MOST_OF_A_KIND]).lower()
        self.footer = "\n".join(line.text[:200] for line in page.lines[-_FOOTER_LINES:] if self.titles).lower()
        self.headings = {line.index: line for line in self.lines if not HEADINGS.isdisjoint(zones(line.element))}
        self.top_headings = [index for index, line in self.headings.items() if "h1" in zones(line.element)]
        self._settings: dict[int, Features] = {}

    def candidates(self) -> list[Candidate[Name]]:
        found = [each for line in self._likely_lines() for each in self._in_line(line)]
        shown = [name for name, _ in found]
        for part in dict.fromkeys(part for title in self.titles for part in site.title_parts(title)):
            text = clean_title(self.sheet, part)
            if not any(likeness(name.text, text) == 1 for name in shown):
                name = self._anchored(text, shown)
                found += [(name, {"source:title": 1.0, "unshown": not name.shown}), *self._cuts(name, "source:title")]
        for index in sorted({*self.prose[:_MOST_PROSE_LINES], *self.dated[:2], *self.top_headings[:2], 0}):
            line = self.sheet.page.lines[index]
            for text, source in phrases(self.sheet, line):
                found.append((Name(text, line), {f"source:{source}": 1.0, "phrase_of_heading": index in self.headings}))
        return [
            Candidate(name, features | self._of_text(name) | self._of_line(name.line))
            for name, features in found
            if len(name.text) <= MOST_NAME_CHARACTERS and any(map(str.isalpha, name.text))
        ]

    def _likely_lines(self) -> list[Line]:
        sheet = self.sheet
        title = " ".join(self.titles).lower()
        echoes = (line for line in self.lines if len(line.text) > 3 and line.text.lower()[:25] in title)
        lines = [
            *self.lines[:_OPENING_LINES],
            *(self.lines[index] for index in self.top_headings[:_MOST_OF_A_KIND]),
            *islice((line for line in self.headings.values() if not sheet.is_chrome(line)), _MOST_OF_A_KIND),
            *islice(echoes, _MOST_OF_A_KIND),
            *(line for index in self.dated[:3] for line in sheet.lines_around(index, 3, 2)),
        ]
        unique = {line.index: line for line in lines if len(line.text) <= MOST_NAME_CHARACTERS}
        return [unique[index] for index in sorted(unique)]

    def _in_line(self, line: Line) -> Iterator[Found]:
        sheet = self.sheet
        name = Name(clean_name(sheet, line), line)
        is_heading = line.index in self.headings
        features = {"source:line": 1.0, "dates": 1 - len(name.text) / len(line.text)}
        has_date = bool(sheet.mentions_in(line)) and not is_heading
        yield name, features | {"has_date": has_date, "has_label": any(labels_in(sheet, line))}
        for value in labelled_values(sheet, line):
            if "what" in value.cues:
                yield Name(trim(sheet.page.text[value.start : value.end]), value.line), {"source:labelled": 1.0}
        if is_heading or line.index == 0:
            yield from self._cuts(name, "source:line")
        # A name that is set in two lines, as the title tells.
        for below in sheet.lines_around(line.index, 0, int(is_heading))[1:]:
            rest = clean_name(sheet, below)
            is_titled = any(share(f"{name.text} {rest}", part) == 1 for part in self.parts)
            if share(rest, name.text) < 1 and terms(rest) and (is_titled or (rest.isdigit() and len(rest) == 4)):
                yield Name(f"{name.text} {rest}", line), {"source:line": 1.0, "joined": 1.0}

    def _cuts(self, name: Name, source: str) -> Iterator[Found]:
        words = self.sheet.words
        for kept, dropped, at_date in cuts(self.sheet, name.text):
            is_stock = bool(words.label(dropped))
            is_site = self._is_site_name(dropped) or (len(self.parts) > 1 and likeness(dropped, self.parts[-1]) == 1)
            is_call = not words.cues(dropped).isdisjoint({"invite", "tickets", "venue"})
            if not (is_stock or is_site or is_call or at_date):
                continue
            features: Features = {
                source: 1.0,
                "cut": 1.0,
                "cut_stock": is_stock,
                "cut_site": is_site,
                "cut_at_date": at_date,
                "cut_head": not name.text.startswith(kept),
                "cut_words": 0 if is_stock or is_site else scale(len(terms(dropped))),
                "cut_call": is_call,
            }
            yield name._replace(text=kept), features

    def _anchored(self, text: str, shown: list[Name]) -> Name:
        holders = [name.line for name in shown if share(text, name.text) >= _SAME_NAME]
        if holders:
            return Name(
                text, max(holders, key=lambda line: (line.index in self.top_headings, line.index in self.headings))
            )
        return Name(text, self.sheet.page.lines[min([*self.prose[:1], *self.dated[:1]], default=0)], shown=False)

    def _is_site_name(self, text: str) -> bool:
        return any(likeness(text, name) >= _SAME_NAME for name in self.sheet.site_names)

    def _of_text(self, name: Name) -> Features:
        words, text = self.sheet.words, name.text
        count, lowered = len(terms(text)), text.lower()
        matches = [likeness(text, part) for part in self.parts]
        label = words.label(text)
        return flags("cue", words.cues(text) & _LINE_CUES) | {
            "in_title": max((share(text, title) for title in self.titles), default=0),
            "is_part": max(matches, default=0),
            "first_part": matches[0] if len(matches) > 1 else 0,
            "last_part": len(matches) > 1 and matches[-1] >= _SAME_NAME,
            "longest_part": likeness(text, max(self.parts, key=len, default="")),
            "shared_title": likeness(text, self.sheet.page.meta.get("og:title")),
            "in_address": share(text, site.path_of(self.sheet.page)),
            "site_name": self._is_site_name(text),
            "in_footer": lowered in self.footer and name.line.index < len(self.lines) - _FOOTER_LINES,
            "in_story": not label and self.story.count(lowered) > (name.line.index in self.prose),
            "stock_phrase": bool(label - {"kind"}),
            "only_kind": "kind" in label,
            "one_word": count == 1,
            "words": scale(min(count, 8)),
            "long": scale(count - 14),
            "sentence": text.endswith((".", ":")),
            "question": text.endswith(("?", "!")),
            "opens_with_at": "at" in words.label(text.partition(" ")[0]),
            "lower_case": text[0].islower(),
            "holds_date": any(mention.has_date for mention in self.sheet.mentions_of(text)),
            "repeats": scale(self.counts[lowered] - 1),
        }

    def _of_line(self, line: Line) -> Features:
        if line.index in self._settings:
            return self._settings[line.index]
        sheet = self.sheet
        zones, hints = sheet.setting(line)
        to_date, from_date = _distances(self.dated, line.index)
        to_prose, _ = _distances(self.prose, line.index)
        below = sheet.lines_around(line.index, 0, _MENU_LINES)[1:]
        features = flags("zone", zones & _ZONES) | flags("hint", hints & {"brand", "event", "title"})
        self._settings[line.index] = features | {
            "heading": line.index in self.headings,
            "chrome": not CHROME.isdisjoint(zones),
            "first_h1": self.top_headings[:1] == [line.index],
            "h1_follows": 0 < _distances(self.top_headings, line.index + 1)[0] + 1 <= min(to_prose, to_date),
            "opens_text": line.index == 0 and not self.titles,
            "home_link": site.is_home_link(line),
            "menu_below": sum(not sheet.setting(each).zones.isdisjoint({"a", "nav"}) for each in below) / _MENU_LINES,
            "date_distance": scale(min(to_date, from_date)),
            "date_below": scale(to_date),
            "prose_below": scale(to_prose),
            "dates_above": scale(bisect_left(self.dated, line.index)),
            "prose_above": scale(bisect_left(self.prose, line.index)),
        }
        return self._settings[line.index]


def _distances(indexes: list[int], index: int) -> tuple[int, int]:
    """How many lines it is to the next of some lines, and from the previous one."""
    place = bisect_left(indexes, index)
    return indexes[place] - index if place < len(indexes) else _FAR + 1, index - indexes[place - 1] if place else _FAR
