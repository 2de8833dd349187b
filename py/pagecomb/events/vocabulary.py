"""The `events` part of a language pack: the words that label, announce or disqualify an event's facts."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any, NamedTuple

from pagecomb.events.declension import Declension
from pagecomb.nlp.folding import fold
from pagecomb.nlp.gazetteer import Gazetteer
from pagecomb.nlp.models import Models
from pagecomb.nlp.words import split_words

VERSION = 1

Cues = frozenset[str]
NO_CUES: Cues = frozenset()

_ONE_WORD_LINE = re.compile(r"\n([^\W\d]{6,14}) ?:?(?=\n)")
_NO_LETTER = re.compile(r"[^\w ]|[\d_]")  # a pack's phrases are written without signs: "a l affiche"
_MOST_LABEL_CHARACTERS = 40
_REMEMBERED_PHRASES = 20_000


class Hit(NamedTuple):
    """A word or phrase of the pack, found in a text."""

    start: int
    end: int
    cues: Cues


class Pack:
    """One language's file: for each cue its phrases, with commas between them."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.declension = Declension(data.get("declension", []))
        self.phrases = {
            cue: [" ".join(phrase.split()) for phrase in fold(phrases).split(",") if phrase.strip()]
            for cue, phrases in data.items()
            if cue not in ("version", "declension")
        }


class Vocabulary:
    """Finds the phrases of one or more packs, whatever their case and accents."""

    def __init__(self, packs: list[Pack]) -> None:
        self._declensions = [pack.declension for pack in packs]
        self._cues: dict[str, Cues] = {}
        for pack in packs:
            for cue, phrases in pack.phrases.items():
                for phrase in phrases:
                    self._cues[phrase] = self._cues.get(phrase, NO_CUES) | {cue}
        self._phrases = Gazetteer(list(self._cues), key=str, wildcards=True)
        self._of_phrase = lru_cache(_REMEMBERED_PHRASES)(self._look_up)

    def hits(self, text: str, offset: int = 0) -> list[Hit]:
        """Every phrase in a text that begins at `offset`, overlapping ones included, in the order of their starts."""
        found: dict[tuple[int, int], Cues] = {}
        for start, end, phrase, _ in self._phrases.find_all(_NO_LETTER.sub(" ", fold(text))):
            found[start, end] = found.get((start, end), NO_CUES) | self._cues[phrase]
        return [Hit(offset + start, offset + end, cues) for (start, end), cues in found.items()]

    def cues(self, text: str) -> Cues:
        """What the words in a text stand for."""
        return NO_CUES.union(*(hit.cues for hit in self.hits(text)))

    def label(self, text: str) -> Cues:
        """What a text stands for if the whole of it is one phrase, such as "Where:"."""
        if len(text) > _MOST_LABEL_CHARACTERS:
            return NO_CUES
        return self._of_phrase(" ".join(split_words(fold(text))))

    def base_form(self, phrase: str) -> str:
        """A phrase that followed a preposition, as it would stand alone."""
        forms = (declension.base_form(phrase) for declension in self._declensions)
        return next((form for form in forms if form != phrase), phrase)

    def has_heading(self, text: str, cue: str) -> bool:
        """Whether a line of a text is a single word that stands for a cue."""
        return any(cue in self._of_phrase(fold(word)) for word in _ONE_WORD_LINE.findall(text))

    def _look_up(self, phrase: str) -> Cues:
        return next((hit.cues for hit in self.hits(phrase) if hit[:2] == (0, len(phrase))), NO_CUES)


@lru_cache(maxsize=32)
def vocabulary_of(codes: tuple[str, ...], models: Models) -> Vocabulary:
    """The words of these languages together."""
    return Vocabulary([models.language(code).load("events", VERSION, Pack) for code in codes])
