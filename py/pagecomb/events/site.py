"""What a page calls itself and its site."""

from __future__ import annotations

import re

from pagecomb.events.wording import trim
from pagecomb.page import Page

_TITLE_SEPARATOR = re.compile(r" (?:[-–—|•·»«>›❘/~]|::?|//) |[|｜]")
_COPYRIGHT = re.compile(r"©(?: ?copyright)?[ \d,–-]{0,14}([^\n|.,©–•·]{3,60})", re.I)
_MOST_TITLE_CHARACTERS = 300


def titles(page: Page) -> list[str]:
    """The page's titles: the one for sharing, which seldom names the site, comes first."""
    return [title[:_MOST_TITLE_CHARACTERS] for title in (page.meta.get("og:title"), page.title) if title]


def title_parts(title: str | None) -> list[str]:
    parts = _TITLE_SEPARATOR.split((title or "")[:_MOST_TITLE_CHARACTERS])
    return [part.strip() for part in parts if part.strip()]


def copyright_holder(page: Page) -> str | None:
    notice = _COPYRIGHT.match(page.text, max(page.text.rfind("©"), 0))
    return trim(notice[1].rstrip("0123456789 ").partition(" - ")[0]) or None if notice else None
