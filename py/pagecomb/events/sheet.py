"""What every part of event finding wants to know of a page, worked out once and only when asked for."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from datetime import date
from functools import cached_property
from itertools import islice

from pagecomb.events import site
from pagecomb.events.outline import CHROME, Outline, Setting, main_element
from pagecomb.events.vocabulary import NO_CUES, Cues, Hit, Vocabulary, vocabulary_of
from pagecomb.nlp.dates import Context, Mention, Period, find_dates, parse_iso, read_context, resolve
from pagecomb.nlp.dates.context import day_of
from pagecomb.nlp.html.lines import Line
from pagecomb.nlp.html.nodes import Element
from pagecomb.nlp.models import Models
from pagecomb.page import Page

LINE_CHARACTERS = 700  # of a longer line, only the beginning is searched for words

_LEAD_CHARACTERS = 45
_LABEL_LINE_CHARACTERS = 30
_MOST_DATING_MENTIONS = 30
_EDITION = re.compile(r"(\w+)\s(20\d\d)$")
_EDITION_YEARS = range(-15, 3)  # from this year
_TIME_LEVELS = 3
_HEADER_LINES = 3
_TELLING_CHARACTERS = 200
_MOVE_CHARACTERS = 20
_SENTENCE_END = re.compile(r"(?<=\w{4})[.!?] (?=\w)")


class Sheet:
    """A page with its dates, the words of its language, and the setting of its lines."""

    def __init__(self, page: Page, today: date, models: Models) -> None:
        self.page = page
        self.today = today
        self.models = models
        self.outline = Outline()
        self._hits: dict[int, list[Hit]] = {}
        self._settings: dict[int, Setting] = {}
        self._mentions: dict[str, list[Mention]] = {}
        self._periods: dict[Mention, Period | None] = {}

    @cached_property
    def words(self) -> Vocabulary:
        """Pages mix in English, and a text too short to tell may be in any language."""
        known = self.models.languages
        likely = (self.page.language, self.models.language(self.page.declared_language).code, "en")
        is_told = self.page.language and len(self.page.text) >= _TELLING_CHARACTERS
        codes = tuple(code for code in known if code in likely) if is_told else known
        return vocabulary_of(codes, self.models)

    @cached_property
    def mentions(self) -> list[Mention]:
        """The page's dates and times, in order."""
        found = find_dates(self.page.text, self.models.language(self.page.language))
        return [self._after_move(mention) for mention in found]

    def _after_move(self, mention: Mention) -> Mention:
        """The new date alone in "moved from 6 February to 13 March", which reads like a range."""
        if not (mention.last and mention.last.day and mention.has_date):
            return mention
        start = max(self.line_of(mention).start, mention.start - _MOVE_CHARACTERS)
        if "old" not in self.words.cues(self.page.text[start : mention.start + len("from")]):
            return mention
        return mention._replace(first=mention.last if mention.last.hour else mention.last.at(mention.first), last=None)

    def mentions_of(self, text: str) -> list[Mention]:
        """The dates and times in figures of a short text that is no line of the page, such as its title."""
        if text not in self._mentions:
            has_figures = any(map(str.isdigit, text))
            self._mentions[text] = find_dates(text, self.models.language(self.page.language)) if has_figures else []
        return self._mentions[text]

    @cached_property
    def site_names(self) -> list[str]:
        return site.names(self.page)

    @cached_property
    def context(self) -> Context:
        page = self.page
        language = self.models.language(page.language)
        return read_context(
            page.text, [mention for mention in self.mentions if not self._is_history(mention)], language,
            today=self.today, locale=page.declared_language, url=page.url, written=self.written,
        )  # fmt: skip

    def _is_history(self, mention: Mention) -> bool:
        """A premiere or a founding says nothing of the year that the other dates are in."""
        is_past = (mention.first.year or self.today.year) < self.today.year
        return is_past and len(self.mentions) <= _MOST_DATING_MENTIONS and "history" in self.lead(mention.start)

    @cached_property
    def written(self) -> date | None:
        """The day on which the page says it was published."""
        stated = [self.page.meta.get("article:published_time"), *(i.text("datePublished") for i in self.page.items)]
        if moment := next(filter(None, (parse_iso(value) for value in stated if value)), None):
            return moment.date
        for mention in self.mentions[:_MOST_DATING_MENTIONS]:
            day = day_of(mention.first, mention.first.year)
            is_ambiguous = mention.first.order == "either" and mention.first.separator != "."
            if day and not is_ambiguous and self.is_posting_date(mention):
                return day
        return None

    def period(self, mention: Mention) -> Period | None:
        """A mention with its year and the order of day and month settled."""
        if mention not in self._periods:
            self._periods[mention] = self._resolve(mention) if mention.has_date else None
        return self._periods[mention]

    def _resolve(self, mention: Mention) -> Period | None:
        period = resolve(mention, self.context)
        if period is None or not period.inferred:
            return period
        first = mention.first
        for stated in self._stated_days(mention):
            readings = (first, first.swapped()) if first.order == "either" else (first,)
            if any((each.month, each.day) == (stated.month, stated.day) for each in readings):
                order = "day" if stated.day == first.day else "month"
                context = self.context._replace(day_first=order == "day", order_is_known=True)
                return resolve(mention._replace(first=first._replace(year=first.year or stated.year)), context)
        year = self._edition if "year" in period.inferred else None
        meant = resolve(mention._replace(first=first._replace(year=year)), self.context) if year else None
        if meant and first.weekday in (None, meant.start.date.weekday()):
            return meant._replace(inferred=period.inferred)
        return period

    @cached_property
    def _edition(self) -> int | None:
        """The year that ends a title such as "Kite Festival 2027", on a page with no date of its own."""
        headings = [self.page.text[heading.start : heading.end] for heading in self.page.tagged("h1")[:2]]
        names = [*site.title_parts(self.page.title), *headings]
        editions = (edition for name in names if (edition := _EDITION.search(name[-_LEAD_CHARACTERS:])))
        years = {int(edition[2]) for edition in editions if "joiners" not in self.words.label(edition[1])}
        year = years.pop() if len(years) == 1 and not self.written else 0
        return year if year - self.today.year in _EDITION_YEARS else None

    def _stated_days(self, mention: Mention) -> Iterator[date]:
        """The days that the page gives in full out of sight: in a `time` element around a mention, or in its title."""
        for element in islice(self.element_at(mention.start).lineage(), _TIME_LEVELS):
            if moment := parse_iso(element.get("datetime")):
                yield moment.date
        for titled in self.mentions_of("\n".join(site.titles(self.page))):
            if (period := resolve(titled, self.context)) and not period.inferred and titled.first.year:
                yield period.start.date

    def mentions_between(self, start: int, end: int) -> list[Mention]:
        """The mentions that overlap `start:end` of the page's text."""
        first = bisect_left(self.mentions, start + 1, key=lambda mention: mention.end)
        return self.mentions[first : bisect_left(self.mentions, end, first, key=lambda mention: mention.start)]

    def mentions_in(self, line: Line) -> list[Mention]:
        return self.mentions_between(line.start, min(line.end, line.start + LINE_CHARACTERS))

    def line_of(self, mention: Mention) -> Line:
        return self.page.line_at(mention.start)

    def lines_of(self, mention: Mention) -> tuple[int, ...]:
        return tuple(range(self.line_of(mention).index, self.page.line_at(mention.end - 1).index + 1))

    def lines_around(self, index: int, before: int, after: int) -> list[Line]:
        return self.page.lines[max(index - before, 0) : index + after + 1]

    def element_at(self, position: int) -> Element:
        """The innermost element at a position in the page's text."""
        runs = self.page.line_at(position).runs
        return runs[min(bisect_left(runs, position + 1, key=lambda run: run.end), len(runs) - 1)].element

    def hits(self, line: Line) -> list[Hit]:
        if line.index not in self._hits:
            self._hits[line.index] = self.words.hits(line.text[:LINE_CHARACTERS], line.start)
        return self._hits[line.index]

    def cues(self, line: Line) -> Cues:
        return NO_CUES.union(*(hit.cues for hit in self.hits(line)))

    def setting(self, line: Line) -> Setting:
        if line.index not in self._settings:
            self._settings[line.index] = self.outline.setting(main_element(line))
        return self._settings[line.index]

    def is_chrome(self, line: Line) -> bool:
        """Whether a line belongs to a menu, a sidebar or the footer."""
        return not CHROME.isdisjoint(self.outline.zones(line.element))

    def lead(self, position: int) -> Cues:
        """The cues that lead up to a position: those since the last date in its sentence, or in a label above."""
        line, text = self.page.line_at(position), self.page.text
        start, end = max(line.start, position - _LEAD_CHARACTERS), position
        if position == line.start and line.index:
            above = self.page.lines[line.index - 1]
            if len(above.text) <= _LABEL_LINE_CHARACTERS and not self.mentions_in(above):
                start, end = above.start, above.end
        earlier = [mention for mention in self.mentions_between(start, end) if mention.end <= end]
        if earlier and text[earlier[-1].end : end].strip() == "/":  # "Created / changed: 4. 1. / 5. 1."
            return self.words.cues(text[start : earlier[-1].start]) & {"posted"}
        cues = self.words.cues(_SENTENCE_END.split(text[earlier[-1].end if earlier else start : end])[-1])
        # A "closing date" is no "date", and "upcoming dates" are the event's own.
        return cues - {"when" if cues & {"deadline", "old", "posted"} else "others"} if "when" in cues else cues

    def is_posting_date(self, mention: Mention) -> bool:
        hints = self.outline.setting(self.element_at(mention.start)).hints
        return "posted" in hints or "posted" in self.lead(mention.start) or self.dates_a_letter(mention)

    def dates_a_letter(self, mention: Mention) -> bool:
        """Whether this is the "Date:" beside the "Subject:" of a pasted e-mail that goes on to name another."""
        if self.page.title or mention is not self.mentions[0] or not mention.has_time or len(self.mentions) < 2:
            return False
        header = self.lines_around(self.line_of(mention).index, _HEADER_LINES, _HEADER_LINES)
        return any("subject" in self.words.label(line.text.partition(":")[0]) for line in header)
