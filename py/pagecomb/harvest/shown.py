"""Find a label's values in the text that a reader sees."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from pagecomb.nlp.dates import Mention, Moment, find_dates
from pagecomb.nlp.folding import fold
from pagecomb.nlp.html.lines import Line
from pagecomb.nlp.html.nodes import Element
from pagecomb.nlp.models import BUNDLED
from pagecomb.page import Page

# Thai, Chinese and Japanese write no spaces, so each of their characters counts as a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u9fff"
_TOKEN = re.compile(rf"\d+|[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+")
_DAY_AND_YEAR = re.compile(
    r"(?<!\d)(?:(?P<day>\d\d?)[^\d\n]{2,20}(?P<year>\d{4})|(?P<early_year>\d{4})[^\d\n]{2,20}(?P<late_day>\d\d?))(?!\d)"
)
_MOST_PLACES = 50
_LEAST_PAIRS = 3  # of neighbouring words, for a value to be recognised by most of them
_LEAST_SHARED_PAIRS = 0.7
_THINNEST_BOX = 1  # pixels; text kept for screen readers sits in a box of this size


class Place(NamedTuple):
    """Lines that show a value, and the share of their text that the value makes up."""

    lines: Sequence[Line]
    share: float


class DatePlace(NamedTuple):
    """A line that shows a date, and whether it gives the year."""

    line: Line
    year_shown: bool


def tokens(text: str) -> list[str]:
    """Words and numbers, without the case, accents and punctuation in which markup and text often differ."""
    return _TOKEN.findall(fold(text if text.isascii() else unicodedata.normalize("NFKC", text.replace("\xad", ""))))


def has_size(line: Line) -> bool:
    """False where a browser drew the line in a box too small to read."""
    return any(_is_legible(run.element) for run in line.runs)


def _is_legible(element: Element) -> bool:
    if box := element.layout:
        return min(box.width, box.height) > _THINNEST_BOX
    # A capture has no box for what takes no room, nor for a folded tab, which counts as shown.
    drawn = next(
        (ancestor for ancestor in element.lineage() if ancestor.layout or "hidden" in ancestor.attributes), None
    )
    return drawn is None or drawn.layout is None


class Wording:
    """Some lines as one run of words, so that a value is found however the page breaks it up."""

    def __init__(self, lines: Sequence[Line]) -> None:
        worded = [(line, " ".join(words) + " ") for line in lines if (words := tokens(line.text))]
        self._lines = [line for line, _ in worded]
        self._starts = list(accumulate((len(words) for _, words in worded), initial=1))
        self._text = " " + "".join(words for _, words in worded)

    def places(self, value: str) -> list[Place]:
        """Where the value stands word for word."""
        return list(islice(self._places(tokens(value)), _MOST_PLACES))

    def has(self, value: str) -> bool:
        """Whether the value is here, allowing for other numbers (0.5 for ½) and small changes to a long text."""
        words = [word for word in tokens(value) if not word.isdigit()]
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
            yield Place(self._lines[first:after], (len(wanted) - 1) / (self._starts[after] - self._starts[first]))

    @cached_property
    def _words(self) -> list[str]:
        return [word for word in self._text.split() if not word.isdigit()]

    @cached_property
    def _vocabulary(self) -> set[str]:
        return set(self._words)

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return set(pairwise(self._words))


class Dates:
    """The dates and times that a page shows."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._days: dict[tuple[int | None, int | None], list[tuple[Line, int | None]]] = {}
        self._times: set[tuple[int, int]] = set()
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

    def _add(self, mention: Mention, line: Line) -> None:
        for parts in filter(None, (mention.first, mention.last)):
            self._days.setdefault((parts.month, parts.day), []).append((line, parts.year))
            if parts.order == "either":
                self._days.setdefault((parts.day, parts.month), []).append((line, parts.year))
            if parts.hour is not None:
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
