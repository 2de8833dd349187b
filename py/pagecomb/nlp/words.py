"""Words: runs of letters, with stop words marked rather than dropped."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pagecomb.nlp.folding import lookup_form
from pagecomb.nlp.lexicon import lexicon_of
from pagecomb.nlp.models import BUNDLED, Language, Models

if TYPE_CHECKING:
    from pagecomb.nlp.document import Corpus, Document

__all__ = ["annotate_words", "split_words", "stop_words", "word_spans"]

# To Python, fractions and superscripts are word characters, while accents and vowel signs are not.
_LETTER = r"[^\W\d_²³¹¼-¾⁰-₉⅐-⅟↉]"
_MARK = r"[\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0de3\u0e31-\u0e3a\u0e47-\u0e4e]"
WORD = re.compile(f"{_LETTER}+(?:{_MARK}{_LETTER}*|\xad{_LETTER}+)*")
_ASCII_WORD = re.compile("[A-Za-z]+")


def split_words(text: str) -> list[str]:
    """The runs of letters in a text, whatever its language."""
    return (_ASCII_WORD if text.isascii() else WORD).findall(text)


def word_spans(text: str, language: Language | str | None) -> Iterator[tuple[int, int]]:
    """Where the words are. An apostrophe ends a word (l'huile) unless one of the pack's contractions follows (it's)."""
    contractions = lexicon_of(language).contractions
    start = end = 0
    for match in WORD.finditer(text):
        if not (end and match.start() == end + 1 and text[end] in "'’" and match[0].lower() in contractions):
            if end:
                yield start, end
            start = match.start()
        end = match.end()
    if end:
        yield start, end


def stop_words(language: Language | str | None) -> frozenset[str]:
    """A language's function words, in lower case."""
    return lexicon_of(language).stop_words


def annotate_words(source: Document | Corpus, models: Models = BUNDLED) -> None:
    """Add `word` annotations, with the feature `stop`."""
    for document in source.documents():
        language = models.language(document.language)
        stops = stop_words(language)
        for start, end in word_spans(document.text, language):
            document.annotate("word", start, end, stop=lookup_form(document.text[start:end]) in stops)
