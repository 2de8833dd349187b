"""How often a text uses each term, and which terms set it apart from other text."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator

from pagecomb.nlp.document import Corpus, Document
from pagecomb.nlp.folding import lookup_form
from pagecomb.nlp.words import split_words

__all__ = ["contrast", "frequencies"]

# Text, or terms that are ready to count, or their counts.
Terms = str | Document | Corpus | Iterable[str]


def frequencies(source: Terms) -> Counter[str]:
    """The count of each term. A text's terms are its words in lower case, or its stems once it is stemmed."""
    if isinstance(source, str):
        return Counter(split_words(lookup_form(source)))
    if isinstance(source, Document | Corpus):
        return Counter(term for document in source.documents() for term in _terms(document))
    return Counter(source)


def contrast(source: Terms, background: Terms) -> dict[str, float]:
    """Each term's log-likelihood ratio (Dunning's G²), the most typical of `source` first.

    A score is negative where the background uses the term more. Beyond ±10.83, chance is less likely than 1 in 1,000.
    """
    ours, theirs = frequencies(source), frequencies(background)
    totals = ours.total(), theirs.total()
    if not all(totals):
        raise ValueError("a contrast needs some words on both sides")
    scores = {term: _log_likelihood((ours[term], theirs[term]), totals) for term in ours | theirs}
    return dict(sorted(scores.items(), key=lambda scored: -scored[1]))


def _terms(document: Document) -> Iterator[str]:
    words = document.annotations.of_type("word")
    if not words:
        yield from split_words(lookup_form(document.text))
    for word in words:
        yield word.features.get("stem") or lookup_form(word.text)


def _log_likelihood(counts: tuple[int, int], totals: tuple[int, int]) -> float:
    rate = sum(counts) / sum(totals)
    ratio = 2 * sum(
        seen * math.log(seen / (total * chance))
        for count, total in zip(counts, totals, strict=True)
        for seen, chance in ((count, rate), (total - count, 1 - rate))
        if seen
    )
    return math.copysign(ratio, counts[0] / totals[0] - rate)
