"""The `text` part of a language pack: what the tokenizers and the stemmer know of one language."""

from __future__ import annotations

from typing import Any

from pagecomb.nlp.folding import lookup_form
from pagecomb.nlp.models import Language, as_language

VERSION = 1


class Lexicon:
    """Word lists are strings with spaces between the words. Every key is optional."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.stemmer = _text(data, "stemmer")
        self.stop_words = _words(data, "stop_words")
        self.own_letters = frozenset(_text(data, "own_letters"))
        self.contractions = _words(data, "contractions")
        self.abbreviations = _words(data, "abbreviations")
        self.closing_abbreviations = _words(data, "closing_abbreviations")
        self.thousands_marks = frozenset(_text(data, "thousands_marks"))
        self.ordinal_suffixes = _words(data, "ordinal_suffixes")
        self.number_joiners = _words(data, "number_joiners")
        self.glued_numbers = bool(data.get("glued_numbers"))
        self.numbers = _values(data, "numbers")
        self.ordinals = _values(data, "ordinals")
        if self.stemmer and not (self.stemmer.isascii() and self.stemmer.isidentifier()):
            raise ValueError(f"{self.stemmer!r} is not the name of a Snowball stemmer")


def lexicon_of(language: Language | str | None) -> Lexicon:
    return as_language(language).load("text", VERSION, Lexicon)


def _text(data: dict[str, Any], key: str) -> str:
    text = data.get(key) or ""
    if not isinstance(text, str):
        raise ValueError(f"{key!r} must be one string")
    return text


def _words(data: dict[str, Any], key: str) -> frozenset[str]:
    return frozenset(lookup_form(_text(data, key)).split())


def _values(data: dict[str, Any], key: str) -> dict[str, float]:
    table = data.get(key, {})
    return {word: _value(written) for written in table for word in _words(table, written)}


def _value(written: str) -> float:
    above, slash, below = written.partition("/")
    if not above.isdecimal() or (slash and int(below) <= 0):
        raise ValueError(f"{written!r} is neither a whole number nor a fraction such as 1/2")
    return int(above) / int(below) if slash else int(above)
