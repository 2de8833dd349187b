"""The `recipes` part of a language pack: the headings and labels that recipes are written with."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal

from pagecomb.nlp.folding import fold
from pagecomb.nlp.models import Language
from pagecomb.nlp.words import split_words

VERSION = 1

Heading = Literal["ingredients", "steps", "asides", "controls"]
_HEADINGS: tuple[Heading, ...] = ("controls", "asides", "steps", "ingredients")
_FACTS = ("servings_labels", "servings_units", "prep", "cook", "total", "author")
_LISTS = (*_HEADINGS, "step", "group", "parts", *_FACTS)
_TEMPLATE_LANGUAGE = "en"  # site templates leave its labels on pages of every language
_MAX_HEADING_CHARS = 70
_MAX_HEADING_WORDS = 4


def phrase_lists(data: dict[str, Any]) -> dict[str, list[str]]:
    lists = {name: data.get(name, []) for name in _LISTS}
    for name, phrases in lists.items():
        if not isinstance(phrases, list) or not all(isinstance(phrase, str) and phrase for phrase in phrases):
            raise ValueError(f"{name} is not a list of phrases")
    return lists


def key(text: str) -> str:
    """Text as it is compared: folded words, without numbers or punctuation."""
    return " ".join(split_words(fold(text)))


class Wording:
    """The phrases of one or more packs. Patterns match folded text."""

    def __init__(self, packs: Iterable[dict[str, list[str]]]) -> None:
        self._lists: dict[str, list[str]] = {name: [] for name in _LISTS}
        for pack in packs:
            for name, phrases in pack.items():
                self._lists[name] += phrases
        self._headings = {key(phrase): kind for kind in _HEADINGS for phrase in self._lists[kind]}
        self._patterns: dict[str, re.Pattern[str]] = {}

    def heading(self, text: str) -> Heading | None:
        """What a text announces when it is nothing but a stock phrase."""
        return self._headings.get(key(text)) if len(text) <= _MAX_HEADING_CHARS else None

    def opening(self, text: str) -> Heading | None:
        """The same for a text that says a little more: "Ingredients for four", "Special tools:"."""
        if len(text) > _MAX_HEADING_CHARS:
            return None
        words = split_words(fold(text))
        if kind := self._headings.get(" ".join(words)):
            return kind
        for count in range(min(len(words), _MAX_HEADING_WORDS), 0, -1):
            if (kind := self._headings.get(" ".join(words[:count]))) and kind != "controls":
                return kind
        is_label = len(words) <= _MAX_HEADING_WORDS if text[-1:] == ":" else len(words) == 2 and text[-1].isalpha()
        kind = self._headings.get(words[-1]) if words and is_label else None
        return kind if kind != "controls" else None

    def pattern(self, template: str) -> re.Pattern[str]:
        """A regular expression in which `<name>` stands for any phrase of that list."""
        if template not in self._patterns:
            self._patterns[template] = re.compile(re.sub(r"(?<!P)<(\w+)>", lambda name: self._any(name[1]), template))
        return self._patterns[template]

    def _any(self, name: str) -> str:
        phrases = sorted({fold(phrase) for phrase in self._lists[name]}, key=lambda phrase: (-len(phrase), phrase))
        return f"(?:{'|'.join(map(re.escape, phrases)) or '(?!)'})"


@lru_cache(maxsize=64)
def wording_of(language: Language) -> Wording:
    """The wording for a page. A language without a pack gets that of every pack, and the headings of many more."""
    models = language.models
    if (own := _phrases(language))["ingredients"]:
        return Wording([own, _phrases(models.language(_TEMPLATE_LANGUAGE))])
    packs = [_phrases(models.language(code)) for code in models.languages]
    return Wording([*packs, models.load("recipe-headings", VERSION, phrase_lists)])


def _phrases(language: Language) -> dict[str, list[str]]:
    return language.load("recipes", VERSION, phrase_lists)
