"""Where a line stands in the page's structure, and how it is set."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from pagecomb.nlp.html.lines import Line
from pagecomb.nlp.html.nodes import Element

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
CHROME = frozenset({"aside", "footer", "nav"})

_TAG_ZONES = {
    **dict.fromkeys(("b", "strong"), "bold"),
    **dict.fromkeys(("del", "s", "strike"), "struck"),
    **{tag: tag for tag in (*HEADINGS, *CHROME, "a", "address", "article", "figure", "form", "header", "li", "main")},
}
_ROLE_ZONES = {
    "complementary": "aside",
    "contentinfo": "footer",
    "dialog": "aside",
    "main": "main",
    "navigation": "nav",
}
# The names that authors give to classes and ids, in every language. These hold for all that is inside...
_ZONE_NAMES = re.compile(
    r"(?P<aside>^(?:sidebar|related|upcoming|cookie|comments?$|comment-?list))|(?P<footer>^(?:site-|page-)?footer)"
    r"|(?P<nav>^(?:nav|navbar|navigation|menu)$|breadcrumb)|(?P<struck>strike|line-through)"
)
# ...and these only close by.
_HINT_NAMES = re.compile(
    r"(?P<brand>logo|brand|site.?(?:title|name|descr))|(?P<event>event|veranstalt|akce|konzert|concert)"
    r"|(?P<title>title|headline)|(?P<date>date|time|when|start)|(?P<place>venue|locat|address|place|where)"
    r"|(?P<text>descr|content|body|summary|text)|(?P<posted>publish|posted|updated|byline|author|(?:post|entry).?(?:date|meta))"
)
_HINT_LEVELS = 3
_MOST_NAME_CHARACTERS = 200


class Setting(NamedTuple):
    """`zones` are what encloses most of a line (`nav`, `h2`, `a`, `bold`); `hints` come from nearby class names."""

    zones: frozenset[str]
    hints: frozenset[str]


class Outline:
    """Answers questions about one page's tree, visiting each element at most once."""

    def __init__(self) -> None:
        self._zones: dict[Element, frozenset[str]] = {}

    def zones(self, element: Element) -> frozenset[str]:
        unvisited = []
        zones: frozenset[str] = frozenset()
        for ancestor in element.lineage():
            if ancestor in self._zones:
                zones = self._zones[ancestor]
                break
            unvisited.append(ancestor)
        for ancestor in reversed(unvisited):
            own = _own_zones(ancestor)
            # Unclosed menus and page-wide wrappers enclose the content too.
            zones = self._zones[ancestor] = (zones - CHROME if "main" in own else zones) | own
        return zones

    def setting(self, element: Element) -> Setting:
        hints: frozenset[str] = frozenset()
        for _, ancestor in zip(range(_HINT_LEVELS), element.lineage(), strict=False):
            hints |= _read_names(ancestor.get("class"), ancestor.get("id")).hints
        return Setting(self.zones(element), hints)


def main_element(line: Line) -> Element:
    """The innermost element of a line's longest run."""
    return max(line.runs, key=lambda run: run.end - run.start).element


def enclosing(element: Element, start: int, end: int) -> Element:
    """The nearest ancestor, or the element itself, whose text covers `start:end`."""
    while element.parent and not (element.start <= start and end <= element.end):
        element = element.parent
    return element


def shape(element: Element) -> tuple[object, ...]:
    """What the elements that a template repeats have in common."""
    return element.depth, *(ancestor.tag for _, ancestor in zip(range(_HINT_LEVELS), element.lineage(), strict=False))


def _own_zones(element: Element) -> frozenset[str]:
    if element.tag in ("html", "body"):
        return frozenset()
    zones = _read_names(element.get("class"), element.get("id")).zones
    if "line-through" in element.get("style"):
        return zones | {"struck"}
    if zone := _TAG_ZONES.get(element.tag) or _ROLE_ZONES.get(element.get("role")):
        return zones | {zone}
    return zones


@lru_cache(maxsize=4096)
def _read_names(classes: str, identifier: str) -> Setting:
    names = f"{identifier} {classes}"[:_MOST_NAME_CHARACTERS].lower()
    zones = (match.lastgroup for name in names.split() if (match := _ZONE_NAMES.search(name)))
    hints = (match.lastgroup for match in _HINT_NAMES.finditer(names))
    return Setting(frozenset(filter(None, zones)), frozenset(filter(None, hints)))
