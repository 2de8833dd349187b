"""Which language pack a caller means."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from pagecomb.nlp.folding import fold
from pagecomb.nlp.models import BUNDLED, Json, Language, Models
from pagecomb.nlp.words import split_words
from pagecomb.recipes.ingredients.vocabulary import VERSION, vocabulary_of

_LINES_TO_GUESS_FROM = 50
_CHARACTERS_TO_GUESS_FROM = 200
_ON_A_TIE = "en"


def pack_for(language: str | Language | None, models: Models | None, lines: Iterable[str] = ()) -> Language:
    """The pack for "cs" or "en-GB". For None, the one that knows most of the words in these ingredient lines."""
    if isinstance(language, Language):
        return language
    models = models or BUNDLED
    if language:
        return models.language(language)
    # A line or two is too short for the n-gram identifier, while kitchen words tell at once.
    text = " ".join(line[:_CHARACTERS_TO_GUESS_FROM] for line in islice(lines, _LINES_TO_GUESS_FROM))
    words = split_words(text.lower())
    packs = map(models.language, models.languages)
    return max(packs, key=lambda pack: (_familiarity(words, pack), pack.code == _ON_A_TIE))


def _familiarity(words: list[str], pack: Language) -> int:
    """The letters in the words that a pack knows. They count twice where the accents are the pack's too."""
    meanings, spelled = vocabulary_of(pack).meanings, pack.load("ingredients", VERSION, _words_in)
    return sum(len(word) * ((word in spelled) + (word in spelled or fold(word) in meanings)) for word in words)


def _words_in(pack: Json) -> frozenset[str]:
    texts = (text for value in pack.values() for text in (value.values() if isinstance(value, dict) else [value]))
    return frozenset(word for text in texts if isinstance(text, str) for word in split_words(text.lower()))
