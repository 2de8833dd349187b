"""Text to the tokens that the grammar reads. Only the surroundings of likely dates are looked at."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from pagecomb.nlp.dates.figures import FORM_COUNT, PATTERN, read_figures
from pagecomb.nlp.dates.mentions import Parts
from pagecomb.nlp.dates.vocabulary import Vocabulary

_REACH_BEFORE = 36  # characters around a likely date that may belong to it
_REACH_AFTER = 44
_LONGEST_ZONE_CODE = 4

_LETTER = r"[^\W\d_]"
_SEED = re.compile(
    rf"\d+(?:(?P<figures>[-./:：] ?\d|\n\d\d?\n|\.? [ivx]{{1,4}}\.? \d|[年月日時时点년월일시])|(?=\W{{0,3}}({_LETTER}+)(?: ({_LETTER}+))?)|)"
)
_TOKEN = re.compile(
    rf"(?=[\d+−'’-]|utc|gmt)(?:{PATTERN})"
    rf"|(?P<word>[ap]\. ?m\b\.?|{_LETTER}+(?:['’]{_LETTER}+)?\.?)|\d+(?:[.,:/]\d+)*|--|\S|\n"
)
_CJK_WEEKDAYS = {sign: day % 7 for day, sign in enumerate("月火水木金土日월화수목금토일")}
_MARKS = {
    **dict.fromkeys(",|·•/()[]:;（）›»∙⋅｜、", ","),
    **dict.fromkeys([*"-‐‑‒–—―−~～〜→", "--"], "-"),
    **dict.fromkeys("&+", "&"),
    **dict.fromkeys("$€£¥%#°", "$"),
    "@": "@",
    "\n": "\n",
}
_NOTHING = Parts()


class Token(NamedTuple):
    """A word, figure or mark: its symbol in the grammar, its span, and what it states."""

    symbol: str
    start: int
    end: int
    parts: Parts = _NOTHING


def lower(text: str) -> str:
    """Lower case with plain spaces, and every character where it was."""
    return text.replace("İ", "I").lower().replace("\xa0", " ").replace("\u202f", " ").replace("\u2009", " ")


def stretches(lowered: str, vocabulary: Vocabulary) -> Iterator[tuple[int, int]]:
    """The spans that may hold dates or times, in order and apart."""
    start = end = 0
    for seed in sorted([*_figure_seeds(lowered, vocabulary), *_word_seeds(lowered, vocabulary)]):
        if seed - _REACH_BEFORE > end:
            if end:
                yield start, end
            start = seed - _REACH_BEFORE
        end = min(seed + _REACH_AFTER, len(lowered))
    if end:
        yield start, end


def _figure_seeds(lowered: str, vocabulary: Vocabulary) -> Iterator[int]:
    words, ordinals = vocabulary.words, vocabulary.ordinals
    for match in _SEED.finditer(lowered):
        start = match.start()
        figures, after, later = match.groups()
        if figures or after in ordinals:
            yield start
            continue
        following = words.get(after)
        if following and following.symbol == "f":
            following = words.get(later)
        before = lowered[max(start - 16, 0) : start].rsplit(None, 1)
        preceding = words.get(before[-1].strip("(,:")) if before else None
        if (following and following.symbol in "MXWph") or (preceding and preceding.symbol in "MXWh"):
            yield start


def _word_seeds(lowered: str, vocabulary: Vocabulary) -> Iterator[int]:
    for word in vocabulary.standalone:
        position = lowered.find(word)
        while position >= 0:
            if not lowered[position - 1 : position].isalpha():
                yield position
            position = lowered.find(word, position + 1)


def tokenize(text: str, lowered: str, start: int, end: int, vocabulary: Vocabulary) -> list[Token]:
    """The tokens of one stretch. Unknown words are "x", as is the token that each edge may have cut."""
    tokens: list[Token] = []
    doubtful = []
    for match in _TOKEN.finditer(lowered, start, end):
        piece, (left, right) = match[0], match.span()
        if match.lastgroup:
            if _extends_number(piece, left, tokens, vocabulary):
                tokens[-1] = tokens[-1]._replace(symbol="o", end=right)
                continue
            if (
                lowered[left - 1 : left] in "-/"
                and tokens[1:]
                and lowered[tokens[-2].start : right] in vocabulary.words
            ):
                left = tokens[-2].start  # one word with a mark inside
                piece = lowered[left:right]
                del tokens[-2:]
            token, is_doubtful = _word(text, piece, left, vocabulary)
            if is_doubtful:
                doubtful.append(len(tokens))
            tokens.append(token)
            if token.end < right:
                tokens.append(Token("x", token.end, right))  # the full stop of a sentence
        elif (form := match.lastindex) and form <= FORM_COUNT and (reading := read_figures(form, piece)):
            tokens.append(Token(reading[0], left, right, reading[1]))
        else:
            tokens.append(Token(_MARKS.get(piece, "x"), left, right))
    for index in doubtful:
        if index + 1 < len(tokens) and tokens[index + 1].symbol == "x" and text[tokens[index + 1].start].isalpha():
            tokens[index] = tokens[index]._replace(symbol="x")
    for index, is_cut in ((0, start > 0), (-1, end < len(text))):
        if tokens and is_cut:
            tokens[index] = tokens[index]._replace(symbol="x")
    return tokens


def _extends_number(piece: str, start: int, tokens: list[Token], vocabulary: Vocabulary) -> bool:
    """Whether a word is the ending of an ordinal number."""
    follows_number = bool(tokens) and tokens[-1].symbol in "nd" and start - tokens[-1].end <= 1
    return follows_number and piece.rstrip(".") in vocabulary.ordinals


def _word(text: str, piece: str, start: int, vocabulary: Vocabulary) -> tuple[Token, bool]:
    """A word's token, and whether it is void before an unknown word."""
    end = start + len(piece)
    word = vocabulary.words.get(piece.replace(" ", "").replace("’", "'"))
    if word is None and piece[-1] == "." and (word := vocabulary.words.get(piece[:-1])):
        end -= 1
    if word is None:
        weekday = _CJK_WEEKDAYS.get(piece.removesuffix("曜日"))
        return Token("x", start, end) if weekday is None else Token("W", start, end, Parts(weekday=weekday)), False
    if word.symbol == "z" and not text[start:end].isupper():
        return Token("z" if end - start > _LONGEST_ZONE_CODE else "x", start, end, word.parts), True
    return Token(word.symbol, start, end, word.parts), word.doubtful and text[start].islower()
