"""Find a label's values in the text that a reader sees."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from pagecomb.nlp.dates import Mention, Moment, find_dates
from pagecomb.nlp.folding import fold
from pagecomb.nlp.html.lines import Line, text_within
from pagecomb.nlp.html.nodes import Element
from pagecomb.nlp.html.visibility import is_hidden
from pagecomb.nlp.models import BUNDLED
from pagecomb.page import Page

# Thai, Chinese and Japanese write no spaces, so each of their characters counts as a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u9fff"
_TOKEN = re.compile(rf"\d+|[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+")
_DAY_AND_YEAR = re.compile(
    r"(?<!\d)(?:(?P<day>\d\d?)[^\d\n]{2,20}(?P<year>\d{4})|(?P<early_year>\d{4})[^\d\n]{2,20}(?P<late_day>\d\d?))(?!\d)"
)
_ASIDE = re.compile(r"\([^()]{0,60}\)")
_MOST_PLACES = 50
_LEAST_PAIRS = 3  # of neighbouring words, for a value to be recognised by most of them
_LEAST_SHARED_PAIRS = 0.7
_THINNEST_BOX = 1  # pixels; text kept for screen readers sits in a box of this size
_NO_FONT = re.compile(r"(?<![\w-])font-size\s*:\s*0(?![\d.])", re.I)
_NO_EXTENT = re.compile(r"(?<![\w-])(?:max-)?(?:width|height)\s*:\s*0(?![\d.])", re.I)
_CLIPPED = re.compile(r"overflow\s*:\s*(?:hidden|clip)", re.I)
_NEARBY_LINES = 2


class Place(NamedTuple):
    """The numbers of the texts that hold a value, and the share of them that the value makes up."""

    numbers: list[int]
    share: float


class DatePlace(NamedTuple):
    """A line that shows a date, and whether it gives the year."""

    line: Line
    year_shown: bool


def tokens(text: str) -> list[str]:
    """Words and numbers, without the case, accents and punctuation in which markup and text often differ."""
    return _TOKEN.findall(fold(text if text.isascii() else unicodedata.normalize("NFKC", text.replace("\xad", ""))))


def hidden_texts(page: Page) -> Iterator[str]:
    """The text of each outermost hidden element."""
    hidden: set[Element] = set()
    for element in page.elements:
        if element.parent in hidden:
            hidden.add(element)
        elif is_hidden(element):
            hidden.add(element)
            yield text_within(element)


def has_size(line: Line) -> bool:
    """False where the line is drawn too small to read or off the page or, if not rendered, is styled to be."""
    return any(_is_legible(run.element) for run in line.runs)


def _is_legible(element: Element) -> bool:
    if box := element.layout:
        is_on_page = box.x + box.width > 0 and box.y + box.height > 0
        return is_on_page and min(box.width, box.height, box.font_size) > _THINNEST_BOX
    for ancestor in element.lineage():
        # A capture has no box for what takes no room, nor for a folded tab, which counts as shown.
        if ancestor.layout or "hidden" in ancestor.attributes:
            return not ancestor.layout
        if (style := ancestor.get("style")) and _NO_EXTENT.search(style) and _CLIPPED.search(style):
            return False
    return not _NO_FONT.search(element.get("style"))


class Wording:
    """Some texts as one run of words, so that a value is found however the page breaks it up."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = list(texts)
        worded = [(number, " ".join(words) + " ") for number, text in enumerate(self._texts) if (words := tokens(text))]
        self._numbers = [number for number, _ in worded]
        self._starts = list(accumulate((len(words) for _, words in worded), initial=1))
        self._text = " " + "".join(words for _, words in worded)

    def places(self, value: str) -> list[Place]:
        """Where the value stands word for word."""
        return list(islice(self._places(tokens(value)), _MOST_PLACES))

    def has(self, value: str) -> bool:
        """Whether the value is here, but for its numbers (0.5 for ½), brackets and small changes to a long text."""
        words = _without_asides(value) or [word for word in tokens(value) if not word.isdigit()]
        pairs = list(pairwise(words))
        if len(pairs) >= _LEAST_PAIRS:
            return sum(pair in self._pairs for pair in pairs) >= _LEAST_SHARED_PAIRS * len(pairs)
        if pairs:
            return self._pairs.issuperset(pairs)
        return words[0] in self._vocabulary if words else bool(self.places(value))

    def _places(self, words: list[str]) -> Iterator[Place]:
        wanted, start = f" {' '.join(words)} ", 0
        while words and (start := self._text.find(wanted, start) + 1):
            first = bisect_right(self._starts, start) - 1
            after = bisect_right(self._starts, start + len(wanted) - 2)
            yield Place(self._numbers[first:after], (len(wanted) - 1) / (self._starts[after] - self._starts[first]))

    @cached_property
    def _words(self) -> list[str]:
        return [word for word in self._text.split() if not word.isdigit()]

    @cached_property
    def _vocabulary(self) -> set[str]:
        return set(self._words)

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        shortened = (_without_asides(text) for text in self._texts if "(" in text)
        return set(pairwise(self._words)).union(*map(pairwise, shortened))


def _without_asides(text: str) -> list[str]:
    return [word for word in tokens(_ASIDE.sub(" ", text)) if not word.isdigit()]


class Dates:
    """The dates and times that a page shows."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._days: dict[tuple[int | None, int | None], list[tuple[Line, int | None]]] = {}
        self._times: set[tuple[int, int]] = set()
        self._timed_lines: set[int] = set()
        for mention in find_dates(page.text, BUNDLED.language(page.language)):
            if has_size(line := page.line_at(mention.start)):
                self._add(mention, line)

    def places(self, moment: Moment) -> list[DatePlace]:
        day = moment.date
        found = self._days.get((day.month, day.day), [])
        places = [DatePlace(line, year is not None) for line, year in found if year in (None, day.year)]
        if places or self._page.language in BUNDLED.languages:
            return places
        # A language without a pack has month names that we can't read, so the numbers around them must do.
        return [DatePlace(line, True) for line in self._numbers_around_word.get((day.day, day.year), [])]

    def has_time(self, moment: Moment) -> bool:
        return moment.time is not None and (moment.time.hour, moment.time.minute) in self._times

    def has_time_near(self, place: DatePlace) -> bool:
        return any(place.line.index + step in self._timed_lines for step in range(-_NEARBY_LINES, _NEARBY_LINES + 1))

    def _add(self, mention: Mention, line: Line) -> None:
        for parts in filter(None, (mention.first, mention.last)):
            self._days.setdefault((parts.month, parts.day), []).append((line, parts.year))
            if parts.order == "either":
                self._days.setdefault((parts.day, parts.month), []).append((line, parts.year))
            if parts.hour is not None:
                self._timed_lines.add(line.index)
                self._times.add((parts.hour, parts.minute or 0))
                if parts.half == "either":
                    self._times.add(((parts.hour + 12) % 24, parts.minute or 0))

    @cached_property
    def _numbers_around_word(self) -> dict[tuple[int, int], list[Line]]:
        found: dict[tuple[int, int], list[Line]] = {}
        for match in _DAY_AND_YEAR.finditer(self._page.text):
            day, year = int(match["day"] or match["late_day"]), int(match["year"] or match["early_year"])
            found.setdefault((day, year), []).append(self._page.line_at(match.start()))
        return found
