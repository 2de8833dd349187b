"""What a page calls itself and its site."""

from __future__ import annotations

import re
from itertools import islice

from pagecomb.events.wording import trim
from pagecomb.nlp.html.lines import Line
from pagecomb.page import Page

_TITLE_SEPARATOR = re.compile(r" (?:[-–—|•·>›❘/~]|::?|//) |[|｜]")
_ARROW = re.compile(" [«»] ")
_COPYRIGHT = re.compile(r"©(?: ?copyright)?[ \d,–-]{0,14}([^\n|.,©–•·]{3,60})", re.I)
_HOME = re.compile(r"(?:(?:https?:)?//[^/?#]+|[./]{1,20})/?(?:[a-z]{2}/)?(?:index\.\w+)?|index\.\w+")
_ORIGIN = re.compile(r"https?://[^/]*")
_MOST_TITLE_CHARACTERS = 300
_LINK_LEVELS = 4


def titles(page: Page) -> list[str]:
    """The page's titles: the one for sharing, which seldom names the site, comes first."""
    return [title[:_MOST_TITLE_CHARACTERS] for title in (page.meta.get("og:title"), page.title) if title]


def title_parts(title: str | None) -> list[str]:
    title = (title or "")[:_MOST_TITLE_CHARACTERS]
    is_quoting = "«" in title and "»" in title
    parts = _TITLE_SEPARATOR.split(title if is_quoting else _ARROW.sub("|", title))
    return [part.strip() for part in parts if part.strip()]


def path_of(page: Page) -> str:
    return _ORIGIN.sub("", page.url or "", count=1)


def is_home_link(line: Line) -> bool:
    """Whether a line links to a front page, as a site's name or logo does."""
    around = islice(line.runs[0].element.lineage(), _LINK_LEVELS)
    return any(element.tag == "a" and _HOME.fullmatch(element.get("href")) for element in around)


def names(page: Page) -> list[str]:
    """What the site is called, by its own `meta`, its markup and its copyright notice."""
    marked = (item.text("name") for item in page.items_of(("WebSite",))[:1])
    return list(filter(None, (page.meta.get("og:site_name"), *marked, copyright_holder(page))))


def copyright_holder(page: Page) -> str | None:
    notice = _COPYRIGHT.match(page.text, max(page.text.rfind("©"), 0))
    return trim(notice[1].rstrip("0123456789 ").partition(" - ")[0]) or None if notice else None
