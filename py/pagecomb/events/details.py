"""The facts that need no choice among candidates: status, price and the link to tickets."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal

from pagecomb.events.labels import labelled_values
from pagecomb.events.names import PROSE_CHARACTERS
from pagecomb.events.sheet import LINE_CHARACTERS, Sheet
from pagecomb.events.wording import trim
from pagecomb.nlp.html.lines import Line

Status = Literal["scheduled", "cancelled", "postponed", "rescheduled"]

_STATUSES: tuple[Status, ...] = ("cancelled", "rescheduled", "postponed")
_SENTENCE = re.compile(r"[^!?]+?(?:[!?]|(?<=\w\w\w)\. |$)")
_CURRENCY = r"(?:[$€£¥￥円]|Kč|zł|kr\b|R\$|(?i:euros?|eur|czk|usd|gbp|chf|pln)\b)"
_AMOUNT = r"\d{1,6}(?:[ .,]\d{3})?(?:[.,](?:\d\d?|[-–]))?"
_MONEY = re.compile(
    rf"{_CURRENCY} ?{_AMOUNT}(?: ?[-–/] ?{_CURRENCY}? ?{_AMOUNT})?"
    rf"|(?<![\d.,])(?:{_AMOUNT} ?[-–/] ?)?{_AMOUNT} ?{_CURRENCY}"
)
_MOST_PRICE_CHARACTERS = 60
_MOST_BUTTON_CHARACTERS = 50
_FREE_REACH = 15  # characters between "admission" and "free"


def status_of(sheet: Sheet, lines: list[Line]) -> tuple[Status, tuple[int, ...]]:
    """What notices among these lines say, and where."""
    found: dict[Status, int] = {}
    for line in lines:
        if not sheet.cues(line).isdisjoint(_STATUSES):
            found = dict.fromkeys(_notices(sheet, line), line.index) | found
    return next(((status, (found[status],)) for status in _STATUSES if status in found), ("scheduled", ()))


def _notices(sheet: Sheet, line: Line) -> Iterator[Status]:
    """Neither "If it is cancelled…" nor a story of last year is a notice, and a new date has to be named."""
    has_date = any(mention.has_date for mention in sheet.mentions_in(line))
    is_pending = "postponed" in sheet.cues(line) and not has_date
    for sentence in _SENTENCE.findall(line.text[:LINE_CHARACTERS]):
        cues = sheet.words.cues(sentence)
        if "unless" in cues or (len(sentence) >= PROSE_CHARACTERS and "kind" not in cues):
            continue
        if "cancelled" in cues and "old" not in cues:
            yield "cancelled"
        elif "rescheduled" in cues or ("postponed" in cues and cues & {"new", "old"}):
            yield "postponed" if is_pending else "rescheduled"
        elif "postponed" in cues:
            yield "postponed"


def price_in(sheet: Sheet, lines: list[Line]) -> tuple[str, Line] | None:
    """The price as written: a labelled one, else an amount beside a word for tickets or alone on its line."""
    for line in lines:
        for value in labelled_values(sheet, line):
            text = trim(sheet.page.text[value.start : value.end]).removesuffix(".")
            is_price = _MONEY.search(text[:LINE_CHARACTERS]) or "free" in sheet.words.cues(
                text[:_MOST_PRICE_CHARACTERS]
            )
            if "price" in value.cues and is_price and len(text) <= _MOST_PRICE_CHARACTERS:
                return text, value.line
    for line in lines:
        money = _MONEY.search(line.text[:LINE_CHARACTERS])
        if money and (sheet.cues(line) & {"price", "tickets"} or 3 * len(money[0]) >= len(line.text)):
            return money[0], line
        hits = sheet.hits(line)
        for free in (hit for hit in hits if "free" in hit.cues):
            is_about_price = any("price" in hit.cues and abs(hit.start - free.start) <= 2 * _FREE_REACH for hit in hits)
            if is_about_price or free.end - free.start == len(line.text):
                return sheet.page.text[free.start : free.end], line
    return None


def ticket_link(sheet: Sheet, lines: list[Line]) -> tuple[str, Line] | None:
    """The first link that a word for tickets or booking names."""
    for line in lines:
        if "tickets" not in sheet.cues(line):
            continue
        around = (next((each for each in run.element.lineage() if each.tag == "a"), None) for run in line.runs[:20])
        links = [link for link in around if link and link.end - link.start <= _MOST_BUTTON_CHARACTERS]
        named = [link for link in links if "tickets" in sheet.words.cues(sheet.page.text_of(link))]
        for link in named or (links if len(line.text) <= _MOST_BUTTON_CHARACTERS else []):
            if not link.get("href").startswith("#") and (url := sheet.page.link(link.get("href"))):
                return url, line
    return None
