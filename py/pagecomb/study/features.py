"""What is measured of an element. An element is the smallest one around a line of text, labelled or not."""

from __future__ import annotations

import math
import re
import unicodedata
from collections import Counter
from itertools import islice

from pagecomb.harvest.shown import tokens
from pagecomb.nlp.html.lines import Line
from pagecomb.nlp.html.nodes import Element, Layout
from pagecomb.page import Page

TEXT = ("length", "words", "digits", "capitals", "capitalised_words", "punctuation", "ends_sentence", "in_title")
DOM = ("depth", "siblings", "children", "like_lines", "heading", "link", "in_margin", "position", "after_headline")
LAYOUT = ("x", "y", "width", "height", "font_size", "font_weight", "red", "green", "blue", "centred")

_HEADINGS = {f"h{level}": 7 - level for level in range(1, 7)}
_MARGINS = frozenset({"aside", "footer", "nav"})
_NAMED_ANCESTORS = 3
_CONTEXT_CHARACTERS = 40
_RGB = re.compile(r"rgba?\((\d+),? (\d+),? (\d+)")


class Measurer:
    """Measures the elements of one page."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._title = set(tokens(page.title or ""))
        self._shapes = Counter(map(_shape, page.lines))
        headlines = [line for heading in page.tagged("h1") for line in page.lines_of(heading)]
        self._headline = max(headlines, key=lambda line: len(line.text)).index if headlines else 0

    def measure(self, line: Line) -> dict[str, float | str | None]:
        element = _around(line)
        return {**self._text(line), **self._dom(line, element), **_layout(element.layout)}

    def _text(self, line: Line) -> dict[str, float | str]:
        text, words, folded = line.text, line.text.split(), set(tokens(line.text))
        return {
            "text": text,
            "before": self._page.lines[line.index - 1].text[-_CONTEXT_CHARACTERS:] if line.index else "",
            "length": len(text),
            "words": len(words),
            "digits": sum(map(str.isdigit, text)) / len(text),
            "capitals": sum(map(str.isupper, text)) / len(text),
            "capitalised_words": sum(word[0].isupper() for word in words) / len(words),
            "punctuation": sum(unicodedata.category(character)[0] == "P" for character in text) / len(text),
            "ends_sentence": float(text[-1] in ".!?。"),
            "in_title": len(folded & self._title) / max(len(folded | self._title), 1),
        }

    def _dom(self, line: Line, element: Element) -> dict[str, float | str]:
        lineage = list(element.lineage())
        distance = line.index - self._headline
        return {
            "tag": element.tag,
            "names": " ".join(f"{e.tag} {e.get('class')} {e.get('id')}" for e in islice(lineage, _NAMED_ANCESTORS)),
            "depth": element.depth,
            "siblings": len(element.parent.child_elements()) - 1 if element.parent else 0,
            "children": len(element.child_elements()),
            "like_lines": self._shapes[_shape(line)],
            "heading": max(_HEADINGS.get(ancestor.tag, 0) for ancestor in lineage),
            "link": float(any(ancestor.tag == "a" for ancestor in lineage)),
            "in_margin": float(any(ancestor.tag in _MARGINS for ancestor in lineage)),
            "position": line.index / len(self._page.lines),
            "after_headline": math.copysign(math.log1p(abs(distance)), distance),
        }


def _around(line: Line) -> Element:
    lineage = line.runs[0].element.lineage()
    return next(
        (element for element in lineage if element.start <= line.start and element.end >= line.end), line.element
    )


def _shape(line: Line) -> tuple[str, int, str]:
    return line.element.tag, line.element.depth, line.element.get("class")


def _layout(box: Layout | None) -> dict[str, float | str | None]:
    if box is None:
        return {**dict.fromkeys(LAYOUT, math.nan), "align": None}
    colour = _RGB.match(box.color)
    channels = map(float, colour.groups()) if colour else [math.nan] * 3
    numbers = (box.x, box.y, box.width, box.height, box.font_size, box.font_weight, *channels, "center" in box.align)
    return {**dict(zip(LAYOUT, map(float, numbers), strict=True)), "align": box.align}
