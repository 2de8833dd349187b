"""The words of dates and times, from the `dates` part of the language packs."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any, NamedTuple

from pagecomb.nlp.dates.mentions import Parts, Zone
from pagecomb.nlp.folding import fold
from pagecomb.nlp.models import Language

VERSION = 1
_LINGUA_FRANCA = "en"  # templates print its dates on pages of every language
_SHORTEST_FOREIGN_NAME = 4
_PHRASE_BREAK = re.compile("[ /-]")

# The pack's lists of plain words, and the symbol and meaning that each has in the grammar.
_PLAIN_WORDS = {
    "fillers": ("f", Parts()),
    "to": ("-", Parts()),
    "and": ("&", Parts()),
    "between": ("b", Parts()),
    "at": ("@", Parts()),
    "oclock": ("h", Parts()),
    "am": ("p", Parts(half="am")),
    "pm": ("p", Parts(half="pm")),
    "night": ("p", Parts(half="either")),
    "first": ("o", Parts(day=1)),
    "noon": ("K", Parts(hour=12, minute=0)),
    "midnight": ("K", Parts(hour=24, minute=0)),
    "yesterday": ("R", Parts(days_ahead=-1)),
    "today": ("R", Parts(days_ahead=0)),
    "tomorrow": ("R", Parts(days_ahead=1)),
    "overmorrow": ("R", Parts(days_ahead=2)),
    "idioms": ("x", Parts()),
}


class Word(NamedTuple):
    """A word's symbol in the grammar, and what it states."""

    symbol: str
    parts: Parts
    doubtful: bool = False  # also an everyday word, as "may" is


class Vocabulary:
    """One pack's words in lower case, with and without their accents. Abbreviations are also there with a dot."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.words: dict[str, Word] = {}
        self.ordinals = frozenset(data.get("ordinals", "").split())
        self.month_first_regions = frozenset(data.get("month_first_regions", "").split())
        self.has_pack = bool(data)
        self._doubtful = data.get("doubtful", "").split()
        if data and (len(data["months"]), len(data["weekdays"])) != (12, 7):
            raise ValueError("it needs 12 months and 7 weekdays")
        for name, (symbol, parts) in _PLAIN_WORDS.items():
            self._add(data.get(name, ""), symbol, parts)
        for zone, names in data.get("zones", {}).items():
            self._add(names, "z", Parts(zone=_read_zone(zone)))
        for weekday, names in enumerate(data.get("weekdays", ())):
            self._add(names, "W", Parts(weekday=weekday))
        for month, names in enumerate(data.get("months", ()), 1):
            self._add(names, "M", Parts(month=month))
        self.standalone = _standalone(self.words)
        self.other_months = {
            name: Word("M", Parts(month=month))
            for month, names in enumerate(data.get("other_months", ())[:12], 1)
            for name in names.split()
        }
        self.phrases = _phrases(self.words)

    def _add(self, names: str, symbol: str, parts: Parts) -> None:
        for name in (name.replace("_", " ") for name in names.split()):
            bare = name.rstrip(".")
            word = Word(symbol, parts, bare in self._doubtful)
            for spelling in {name, bare}:
                self.words[spelling] = _blend(self.words.get(spelling), word)
            # Without its accents a short word is often another: "út" and "ut", "às" and "as".
            if len(bare) > 2:
                self.words.setdefault(fold(name), word)
                self.words.setdefault(fold(bare), word)


def _read_zone(text: str) -> Zone:
    hours, _, summer = text.partition(" ")
    if summer not in ("", "us", "eu") or not abs(float(hours)) <= 14:
        raise ValueError(f"{text!r} is no time zone")
    return Zone(round(float(hours) * 60), "us" if summer == "us" else "eu" if summer else None)


def _blend(old: Word | None, new: Word) -> Word:
    """A word with two roles: Italian "mar" is a weekday or a month, and "alle" is "to" or "at"."""
    roles = (old.symbol if old else "") + new.symbol
    if old and roles == "WM":
        return Word("X", new.parts._replace(weekday=old.parts.weekday), new.doubtful)
    return new._replace(symbol=">") if roles == "-@" else new


def _standalone(words: dict[str, Word]) -> tuple[str, ...]:
    """The words that are a date or a time with no figure beside them."""
    return tuple(name for name, word in words.items() if word.symbol in "RKo")


def _phrases(words: dict[str, Word]) -> dict[str, list[str]]:
    """The entries of several words, by their last word and longest first."""
    phrases: dict[str, list[str]] = {}
    for name in sorted(filter(_PHRASE_BREAK.search, words), key=len, reverse=True):
        phrases.setdefault(_PHRASE_BREAK.split(name)[-1], []).append(name)
    return phrases


def _with_guests(own: Vocabulary, guests: dict[str, Word], ordinals: frozenset[str]) -> Vocabulary:
    joined = Vocabulary({})
    joined.words = guests | own.words
    joined.ordinals = ordinals | own.ordinals
    joined.standalone = own.standalone or _standalone(guests)
    joined.phrases = _phrases(joined.words)
    return joined


def pack_of(language: Language) -> Vocabulary:
    return language.load("dates", VERSION, Vocabulary)


def lingua_franca(language: Language) -> Language:
    return language.models.language(_LINGUA_FRANCA)


@lru_cache(maxsize=64)
def usual_words(language: Language) -> Vocabulary:
    """A language's own words, then the English ones."""
    english = pack_of(lingua_franca(language))
    # "Sa" and "We" are everyday words of other languages.
    guests = {name: word for name, word in english.words.items() if word.symbol != "W" or len(name.rstrip(".")) > 2}
    return _with_guests(pack_of(language), guests, english.ordinals)


@lru_cache(maxsize=64)
def all_words(language: Language) -> Vocabulary:
    """The usual words, then those of every other pack: for a text whose language is unknown or misjudged."""
    guests: dict[str, Word] = {}
    ordinals: frozenset[str] = frozenset()
    for code in language.models.languages:
        pack = pack_of(language.models.language(code))
        ordinals |= pack.ordinals
        for name, word in pack.words.items():
            if word.symbol not in "RKo":
                is_short_name = word.symbol in "MWX" and len(name.rstrip(".")) < _SHORTEST_FOREIGN_NAME
                guests.setdefault(name, word._replace(doubtful=word.doubtful or is_short_name))
    return _with_guests(usual_words(language), pack_of(lingua_franca(language)).other_months | guests, ordinals)
