"""The part of a page that may hold a recipe, with what its words say and how its rows belong together."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from itertools import compress
from math import exp

from pagecomb.nlp.folding import fold
from pagecomb.nlp.html.nodes import Element
from pagecomb.nlp.words import split_words
from pagecomb.page import Page
from pagecomb.recipes.reading.lexicon import MAX_LABEL_CHARS, Lexicon, words_of
from pagecomb.recipes.reading.rows import Row
from pagecomb.recipes.wording import Wording

WORD_MODELS = ("ingredient", "step", "ingredients_heading", "steps_heading", "closing_heading")
CLASS_MODELS = ("ingredient", "step")

_PROMISING = 0.0  # a row whose words score above this is read with its surroundings
_ROWS_BEFORE, _ROWS_AFTER = 10, 6
_TITLE_LEVELS = (1, 2)
MAX_TITLE_CHARS = 150
_STOCK_PHRASE = {"ingredients": 2, "steps": 3, "asides": 4}  # the word model that a pack's phrase settles
_SURE, _NEVER = 4.0, -8.0
_STEM_CHARS = 4


def chance(logit: float) -> float:
    return 1 / (1 + exp(min(-logit, 50)))


def stems(text: str) -> set[str]:
    """The beginnings of a text's longer words: enough to see that two rows speak of the same thing."""
    return {word[:_STEM_CHARS] for word in split_words(fold(text[:600])) if len(word) >= _STEM_CHARS - 1}


class Sheet:
    """Rows in reading order, without the stretches where no word hints at a recipe."""

    def __init__(self, page: Page, rows: Sequence[Row], words: Lexicon, wording: Wording) -> None:
        self.page = page
        self.wording = wording
        scores = [words.scores(words_of(row.text)) for row in rows]
        kept = self._near_promising(rows, scores)
        self.rows = list(compress(rows, kept))
        self.stock = [wording.opening(row.text) for row in self.rows]
        settled = map(self._settle, self.rows, self.stock, compress(scores, kept))
        columns = list(zip(*settled, strict=True)) or [()] * len(WORD_MODELS)
        self.word_scores: dict[str, Sequence[float]] = dict(zip(WORD_MODELS, columns, strict=True))

    def _near_promising(self, rows: Sequence[Row], scores: Sequence[Sequence[float]]) -> bytearray:
        kept = bytearray(len(rows) + _ROWS_AFTER)
        title = (self.page.title or "")[: 2 * MAX_TITLE_CHARS].lower()
        for index, (row, (ingredient, step, *_)) in enumerate(zip(rows, scores, strict=True)):
            if max(ingredient, step) > _PROMISING and (row.text[0].isnumeric() or not self._is_link(row)):
                first = max(index - _ROWS_BEFORE, 0)
                kept[first : index + _ROWS_AFTER] = b"\1" * (index + _ROWS_AFTER - first)
            elif row.level in _TITLE_LEVELS or (4 * len(row.text) > len(title) and row.text.lower() in title):
                kept[index] = 1
            elif row.level and self.wording.heading(row.text) in ("ingredients", "steps"):
                kept[index : index + _ROWS_AFTER] = b"\1" * _ROWS_AFTER
        return kept

    def _is_link(self, row: Row) -> bool:
        return self.share(row, self.links) > 0.9

    @staticmethod
    def _settle(row: Row, stock: str | None, scores: list[float]) -> list[float]:
        if len(row.text) > MAX_LABEL_CHARS:
            scores = [*scores[:2], _NEVER, _NEVER, _NEVER]
        if stock in _STOCK_PHRASE:
            scores[_STOCK_PHRASE[stock]] = max(scores[_STOCK_PHRASE[stock]] + _SURE, 1)
        return scores

    def covered_by(self, *tags: str) -> bytearray:
        """A 1 for each character of the page that lies in one of these tags."""
        mask = bytearray(len(self.page.text))
        for tag in tags:
            reached = 0
            for element in self.page.tagged(tag):
                if element.end > reached:
                    mask[element.start : element.end] = b"\1" * (element.end - element.start)
                    reached = element.end
        return mask

    @staticmethod
    def share(row: Row, mask: bytearray) -> float:
        start, end = row.lines[0].start, row.lines[-1].end
        return mask.count(1, start, end) / (end - start)

    @cached_property
    def links(self) -> bytearray:
        return self.covered_by("a")

    @cached_property
    def bold(self) -> list[float]:
        mask = self.covered_by("b", "strong", "u", "th", "summary", "legend")
        return [self.share(row, mask) for row in self.rows]

    @cached_property
    def headings(self) -> list[bool]:
        """Whether each row looks like a heading."""
        return [
            bool(row.level) or (len(row.text) <= MAX_LABEL_CHARS and (bold > 0.9 or row.text[-1] == ":"))
            for row, bold in zip(self.rows, self.bold, strict=True)
        ]

    @cached_property
    def stems(self) -> list[set[str]]:
        return [stems(row.text) for row in self.rows]

    @cached_property
    def holders(self) -> list[Element]:
        """For each row, the smallest element that holds more than that row."""
        return [_beyond(row.element, row.lines[0].start, row.lines[-1].end) for row in self.rows]

    @cached_property
    def paths(self) -> list[int]:
        """The same number for rows that a template made alike."""
        return _numbered(_path(row.element) for row in self.rows)

    @cached_property
    def groupings(self) -> dict[str, list[int]]:
        """Ways in which rows belong together, each as a group number for every row."""
        outer = {holder: _beyond(holder, holder.start, holder.end) for holder in dict.fromkeys(self.holders)}
        section = run = 0
        sections, runs = [], []
        for index, heading in enumerate(self.headings):
            section += heading or self.stock[index] is not None
            run += (
                heading
                or self.paths[index] != self.paths[index - 1]
                or self.holders[index] is not self.holders[index - 1]
            )
            sections.append(section)
            runs.append(run)
        return {
            "siblings": _numbered(zip(self.holders, self.headings, strict=True)),
            "cousins": _numbered(zip(map(outer.get, self.holders), self.paths, strict=True)),
            "path": self.paths,
            "run": _numbered(runs),
            "section": _numbered(sections),
        }


def _beyond(element: Element, start: int, end: int) -> Element:
    while element.start >= start and element.end <= end and element.parent:
        element = element.parent
    return element


def _path(element: Element) -> Hashable:
    parent = element.parent or element
    return element.depth, element.tag, parent.tag, (parent.parent or parent).tag


def _numbered(keys: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]
