"""Sentences, which end with their line at the latest."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pagecomb.nlp.folding import lookup_form
from pagecomb.nlp.lexicon import Lexicon, lexicon_of
from pagecomb.nlp.lines import line_spans
from pagecomb.nlp.models import BUNDLED, Language, Models
from pagecomb.nlp.numbers import is_ordinal_dot

if TYPE_CHECKING:
    from pagecomb.nlp.document import Corpus, Document

__all__ = ["annotate_sentences", "sentence_spans", "split_sentences"]

_CLOSERS = "\"'’”“»«)\\]」』"
_OPENERS = "\"'‘“„«»([¿¡"
# Chinese and Japanese put no space after a sentence.
_BREAK = re.compile(rf"(?<![.!?…])([.!?…।؟]++(?:\s»(?=\s))?[{_CLOSERS}]*+(?=\s)|[。！？]++[{_CLOSERS}]*+)\s*+(?=\S)")
_LONGEST_ABBREVIATION = 16
_MAX_LIST_DIGITS = 2


def sentence_spans(text: str, language: Language | str | None) -> Iterator[tuple[int, int]]:
    """Where the sentences are. An abbreviation, an initial, an ordinal or a list's number ends none."""
    lexicon = lexicon_of(language)
    for start, line_end in line_spans(text):
        for match in _BREAK.finditer(text, start, line_end):
            if _ends_sentence(text, start, match, lexicon):
                yield start, match.end(1)
                start = match.end()
        yield start, line_end


def split_sentences(text: str, language: Language | str | None) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text, language)]


def annotate_sentences(source: Document | Corpus, models: Models = BUNDLED) -> None:
    """Add `sentence` annotations."""
    for document in source.documents():
        for start, end in sentence_spans(document.text, models.language(document.language)):
            document.annotate("sentence", start, end)


def _ends_sentence(text: str, start: int, match: re.Match[str], lexicon: Lexicon) -> bool:
    following = text[match.end()]
    if following.islower():
        return False
    if match[1] != ".":
        return True
    dot = match.start()
    before = text[max(start, dot - _LONGEST_ABBREVIATION) : dot]
    if not before[-1:].strip():
        return bool(before)
    token = before.split()[-1].lstrip(_OPENERS)
    if token.isdecimal():
        numbers_a_list = dot - len(token) == start and len(token) <= _MAX_LIST_DIGITS
        return not (numbers_a_list or is_ordinal_dot(text, dot - len(token), dot, lexicon))
    word = lookup_form(token).lstrip("0123456789")
    if word in lexicon.closing_abbreviations:
        return following.isupper()
    return word not in lexicon.abbreviations and not _is_initial(token, before)


def _is_initial(token: str, before: str) -> bool:
    """Whether a token is the J of "J. Smith" or the U.S of "U.S. Army", but not the F of "350 F."."""
    after_number = before[: -len(token)].rstrip(" °")[-1:].isdecimal()
    return token.isupper() and not after_number and all(len(part) == 1 for part in token.split("."))
