"""Finding known terms in text: names, units, places, whatever is on a list."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from pagecomb.nlp.distance import levenshtein
from pagecomb.nlp.folding import composed, fold, strip_accents
from pagecomb.nlp.words import WORD

if TYPE_CHECKING:
    from pagecomb.nlp.document import Corpus, Document

__all__ = ["Gazetteer", "Match"]

# Spaces and hyphens only part tokens. Any other sign is a token, so a term crosses no comma or line that it lacks.
_TOKEN = re.compile(rf"{WORD.pattern}|\d+|[^\s\-‐‑]|\n")
_LETTERS_PER_EDIT = 4


class Match(NamedTuple):
    start: int
    end: int
    term: str
    distance: int


def _folded(token: str) -> str:
    return fold(strip_accents(composed(token)))


class Gazetteer:
    """Terms of one or more words, each with the features that its matches get.

    Words are equal if `key` makes them so. By default it ignores case and accents; `str` is exact, a stemmer matches
    by stem. A match may be `distance` edits away from its term, with at most one edit for every four letters of a word.
    """

    def __init__(
        self,
        terms: Iterable[str] | Mapping[str, Mapping[str, Any]],
        *,
        key: Callable[[str], str] = _folded,
        distance: int = 0,
    ) -> None:
        if isinstance(terms, str):
            raise TypeError("a gazetteer takes a collection of terms, not one string")
        if distance < 0:
            raise ValueError("a distance cannot be negative")
        self._features = terms if isinstance(terms, Mapping) else {}
        if not all(isinstance(features, Mapping) for features in self._features.values()):
            raise TypeError('each term maps to its features, as in {"kg": {"grams": 1000}}')
        self._key = key
        self._distance = distance
        # A flat trie: every beginning of a term is a key, and the whole term's key has the term for its value.
        self._paths: dict[tuple[str, ...], str | None] = {}
        for term in terms:
            path = tuple(map(key, _TOKEN.findall(term.strip())))
            if not path:
                raise ValueError(f"the term {term!r} has nothing to match")
            for length in range(1, len(path)):
                self._paths.setdefault(path[:length])
            self._paths[path] = self._paths.get(path) or term
        self._spellings = _Spellings((path[-1] for path in self._paths) if distance else (), distance)

    def find(self, text: str) -> Iterator[Match]:
        """The matches from left to right, without overlaps. The longest wins, and then the closest."""
        tokens = list(_TOKEN.finditer(text))
        read = cache(lambda token: self._spellings.near(self._key(token)))
        readings = [read(token[0]) for token in tokens]
        first = 0
        while first < len(tokens):
            last, distance, term = max(self._starting_at(first, readings), key=_merit, default=(first, 0, ""))
            if term:
                yield Match(tokens[first].start(), tokens[last].end(), term, distance)
            first = last + 1

    def annotate(self, source: Document | Corpus, type: str) -> None:
        """Annotate the matches with their terms' features, `term` and `distance`.

        With the type `word`, a word that is a term gains these features.
        """
        for document in source.documents():
            for start, end, term, distance in self.find(document.text):
                features = {"term": term, "distance": distance, **self._features.get(term, {})}
                document.annotate(type, start, end, **features)

    def _starting_at(self, first: int, readings: list[dict[str, int]]) -> Iterator[tuple[int, int, str]]:
        """The last token, the distance and the term of each match that starts with one token."""
        reached: dict[tuple[str, ...], int] = {(): 0}
        for last in range(first, len(readings)):
            reached = {
                longer: edits + more
                for path, edits in reached.items()
                for word, more in readings[last].items()
                if edits + more <= self._distance and (longer := (*path, word)) in self._paths
            }
            if not reached:
                return
            yield from ((last, edits, term) for path, edits in reached.items() if (term := self._paths[path]))


def _merit(found: tuple[int, int, str]) -> tuple[int, int]:
    last, distance, _ = found
    return last, -distance


class _Spellings:
    """Words by their pieces. Cut a word into one more piece than it allows edits, and one piece survives them all."""

    def __init__(self, words: Iterable[str], distance: int) -> None:
        self._distance = distance
        self._words: dict[tuple[int, int, str], list[str]] = defaultdict(list)
        for word in dict.fromkeys(filter(str.isalpha, words)):
            for start, end in self._pieces(len(word)):
                self._words[len(word), start, word[start:end]].append(word)

    def near(self, word: str) -> dict[str, int]:
        """The word itself, and the known words that it may be a misspelling of, with their distances."""
        found = {word: 0}
        letters = set(word)
        for known in dict.fromkeys(self._sharing_a_piece(word) if self._words else ()):
            allowed = self._allowed(len(known))
            # An edit brings one letter and removes another at most, which rules out most words cheaply.
            if (
                len(letters.symmetric_difference(known)) <= 2 * allowed
                and (edits := levenshtein(word, known)) <= allowed
            ):
                found[known] = int(edits)
        return found

    def _sharing_a_piece(self, word: str) -> Iterator[str]:
        for length in range(len(word) - self._distance, len(word) + self._distance + 1):
            allowed = self._allowed(length)
            for number, (start, end) in enumerate(self._pieces(length)):
                # The first piece that survives has no more edits before it than pieces, and the rest after it.
                for shift in range(max(-number, -start), number + 1):
                    if abs(len(word) - length - shift) <= allowed - number:
                        yield from self._words.get((length, start, word[start + shift : end + shift]), ())

    def _allowed(self, length: int) -> int:
        return min(self._distance, length // _LETTERS_PER_EDIT)

    def _pieces(self, length: int) -> list[tuple[int, int]]:
        count = self._allowed(length) + 1
        return [(length * piece // count, length * (piece + 1) // count) for piece in range(count) if count > 1]
