"""A stemmer made from a Hunspell spelling dictionary."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

from pagecomb.nlp.document import Corpus, Document
from pagecomb.nlp.folding import composed, lookup_form
from pagecomb.nlp.hunspell.files import read_files
from pagecomb.nlp.hunspell.rules import Affixes, Analysis, Rule
from pagecomb.nlp.models import ModelError
from pagecomb.nlp.stored import Stored, string
from pagecomb.nlp.words import split_words

__all__ = ["HunspellStemmer"]

_SHORTEST_UNCHECKED_STEM = 3
_RULE_FIELD_TYPES = [bool, str, str, str, str, bool, str]
# Text, or its words.
_Words = str | Document | Corpus | Iterable[str]


class HunspellStemmer(Stored):
    """Affix rules in order of preference and, where there is a dictionary, the words that their results must be."""

    def __init__(self, data: dict[str, Any]) -> None:
        if any([*map(type, fields)] != _RULE_FIELD_TYPES for fields in data["rules"]):
            raise ValueError("a rule has the wrong fields")
        self._ranks = {rule: rank for rank, rule in enumerate(dict.fromkeys(map(Rule._make, data["rules"])))}
        self._affixes = Affixes(list(self._ranks))
        self._marks = {name: string(flag) for name, flag in data["marks"].items()}
        self._conversions = {written: string(meant) for written, meant in data["conversions"].items()}
        self._words: dict[str, list[str]] | None = data["words"]
        # A spelling may have several entries, each with its own flags.
        self._entries: dict[str, list[str]] = {}
        for flags, words in (self._words or {}).items():
            for word in words:
                self._entries.setdefault(string(word), []).append(flags)

    @classmethod
    def from_files(cls, aff: str | os.PathLike[str], dic: str | os.PathLike[str] | None = None) -> Self:
        """Read an affix file and, to check stems against it, its dictionary."""
        try:
            return cls(read_files(Path(aff).read_bytes(), None if dic is None else Path(dic).read_bytes()))
        except OSError as error:
            raise ModelError(f"cannot read {error.filename}: {error.strerror}") from error
        except ValueError as error:
            raise ModelError(f"cannot make a stemmer from {aff}: {error}") from error

    def stem(self, word: str) -> str:
        """The likeliest stem, or the word in lower case if it has none."""
        return next(iter(self.stems(word)), lookup_form(word))

    def stems(self, word: str) -> list[str]:
        """Every stem: that with the fewest affixes first, then in the rules' order. Empty for an unknown word."""
        return list(dict.fromkeys(analysis.stem for analysis in self._analyses(word)))

    def by_strength(self) -> Self:
        """This stemmer, preferring the rules that remove the longest affixes."""
        return self._with(rules=sorted(self._ranks, key=lambda rule: rule.strength, reverse=True))

    def by_use(self, source: _Words) -> Self:
        """This stemmer, preferring the rules that most often lead to a stem among the words of a text that they fit."""
        fitted, right, _ = self._tally(source)
        return self._with(rules=sorted(self._ranks, key=lambda rule: -right[rule] / (fitted[rule] + 1)))

    def pruned(self, source: _Words) -> Self:
        """This stemmer with only the rules and words that it needs to stem a text's words as it does now."""
        seen = _distinct(source)
        used = [analyses[0] for word in seen if (analyses := self._analyses(word))]
        rules = sorted({rule for analysis in used for rule in analysis.rules}, key=self._ranks.__getitem__)
        if self._words is None:
            return self._with(rules=rules)
        meaningful = {rule.flag for rule in rules} | {*self._marks.values()}
        words: dict[str, list[str]] = {}
        for word in sorted({analysis.stem for analysis in used} | {*filter(self._is_forbidden, seen)}):
            for flags in self._entries[word]:
                words.setdefault("".join(sorted(meaningful.intersection(flags))), []).append(word)
        return self._with(rules=rules, words=words)

    def without_words(self, source: _Words | None = None) -> Self:
        """The rules alone. They are small and give unknown words a stem too, but nothing checks it.

        With a text, only those rules stay that are right about its words more often than leaving the word as it is.
        """
        if source is None:
            return self._with(words=None)
        _, right, needless = self._tally(source)
        return self._with(words=None, rules=[rule for rule in self._ranks if right[rule] > needless[rule]])

    def to_json(self) -> dict[str, Any]:
        return {
            "version": self.VERSION,
            "rules": [list(rule) for rule in self._ranks],
            "marks": self._marks,
            "conversions": self._conversions,
            "words": self._words,
        }

    def _with(self, **changes: object) -> Self:
        return type(self)(self.to_json() | changes)

    def _tally(self, source: _Words) -> tuple[Counter[Rule], Counter[Rule], Counter[Rule]]:
        """For each rule: how many known words it fits, how many it leads to a stem of, and how many are stems."""
        fitted, right, needless = Counter[Rule](), Counter[Rule](), Counter[Rule]()
        for word in _distinct(source):
            if analyses := self._analyses(word):
                stems = {analysis.stem for analysis in analyses}
                tried = analyses + [guess for guess in self._guesses(word) if len(guess.rules) == 1]
                fitted.update(rules := {rule for found in tried for rule in found.rules})
                right.update({rule for found in tried if found.stem in stems for rule in found.rules})
                needless.update(rules if word.lower() in stems else ())
        return fitted, right, needless

    def _analyses(self, word: str) -> list[Analysis]:
        word = composed(word)
        for written, meant in self._conversions.items():
            word = word.replace(written, meant)
        if self._words is None:
            return self._ranked(self._guesses(word))
        if self._is_forbidden(word):
            return []
        # A capital may only mark a sentence's start or a headline.
        spellings = dict.fromkeys([word.lower(), word, word.capitalize() if word.isupper() else word])
        reached = (self._affixes.analyses(form, self._entries.__contains__) for form in spellings)
        return [analysis for analyses in reached for analysis in self._ranked(filter(self._holds, analyses))]

    def _guesses(self, word: str) -> list[Analysis]:
        """Without a dictionary, only suffixes come off: too many words merely look as if they had a prefix."""
        found = self._affixes.unsuffixed(word.lower(), lambda stem: len(stem) >= _SHORTEST_UNCHECKED_STEM)
        return [Analysis(stem, None, suffixes) for stem, suffixes in found]

    def _ranked(self, analyses: Iterable[Analysis]) -> list[Analysis]:
        return sorted(analyses, key=lambda found: (len(found.rules), [self._ranks[rule] for rule in found.rules]))

    def _holds(self, analysis: Analysis) -> bool:
        """Whether the dictionary has the stem, and lets it take just these affixes."""
        entries = self._entries.get(analysis.stem)
        if not entries:
            return False
        prefix, suffixes = analysis.prefix, analysis.suffixes
        opened = prefix is not None and self._has("circumfix", prefix.grants)
        if opened != any(self._has("circumfix", rule.grants) for rule in suffixes):
            return False
        return any(
            analysis.allowed_by(flags)
            and not self._has("forbidden", flags)
            and not all(self._has("incomplete", last) for last in [rule.grants for rule in analysis.rules] or [flags])
            for flags in entries
        )

    def _is_forbidden(self, word: str) -> bool:
        return word in self._entries and all(self._has("forbidden", flags) for flags in self._entries[word])

    def _has(self, mark: str, flags: str) -> bool:
        return mark in self._marks and self._marks[mark] in flags


def _distinct(source: _Words) -> set[str]:
    if isinstance(source, Document | Corpus):
        return {word for document in source.documents() for word in split_words(document.text)}
    return set(split_words(source) if isinstance(source, str) else source)
