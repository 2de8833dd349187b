"""Learn the n-gram profiles that tell languages apart."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import nlargest
from pathlib import Path
from typing import Any

from pagecomb.nlp.classifiers.ngrams import NgramClassifier
from pagecomb.nlp.models import Models
from pagecomb.nlp.words import split_words, stop_words
from pagecomb.training.corpus import KINDS, examples, records

_PROFILE_BYTES = 700
_UNKNOWN_BELOW = 0.7
# Each site gives about as much text, so that a large one does not speak for its language.
_SITE_LINES = 60
_LINE_LENGTH = 300
_SITE_LENGTH = 6_000
_MIN_TEXT_LENGTH = 3_000
# Pages in every language carry notices in English, known by their share of its longer stop words.
_BOILERPLATE_LANGUAGE = "en"
_BOILERPLATE_SHARE = 0.12
_SHORTEST_TELLING_WORD = 3


def train(corpus: Path, models: Models) -> dict[str, dict[str, Any]]:
    lines: dict[tuple[str, str], list[str]] = defaultdict(list)
    for language, site, texts in _sources(corpus, models):
        own = [text for text in texts if language == _BOILERPLATE_LANGUAGE or not _is_boilerplate(text, models)]
        lines[language, site] = nlargest(_SITE_LINES, dict.fromkeys(lines[language, site] + own), key=len)
    samples: dict[str, str] = defaultdict(str)
    for (language, _), longest in sorted(lines.items()):
        samples[language] += "\n".join(line[:_LINE_LENGTH] for line in longest)[:_SITE_LENGTH] + "\n"
    enough = {language: text for language, text in samples.items() if len(text) >= _MIN_TEXT_LENGTH}
    if not enough:
        return {}
    model = NgramClassifier.train(enough, size=_PROFILE_BYTES, threshold=_UNKNOWN_BELOW).to_json()
    # A corpus in one language must not make every page look like that language, so the others keep their profiles.
    earlier = models.load("language", NgramClassifier.VERSION, NgramClassifier).to_json()
    return {"language": model | {"profiles": dict(sorted((earlier["profiles"] | model["profiles"]).items()))}}


def _is_boilerplate(text: str, models: Models) -> bool:
    words = split_words(text.lower())
    stops = stop_words(models.language(_BOILERPLATE_LANGUAGE))
    telling = sum(len(word) >= _SHORTEST_TELLING_WORD and word in stops for word in words)
    return telling > _BOILERPLATE_SHARE * len(words)


def _sources(corpus: Path, models: Models) -> Iterator[tuple[str, str, Iterable[str]]]:
    """The language, site and lines of every labelled page and recipe text."""
    for kind in KINDS:
        for example in examples(corpus, kind):
            if language := example.label.get("lang"):
                yield language, example.host, [line.text for line in example.page(models=models).lines]
    for language, recipe in records(corpus, "recipe-text"):
        yield language, recipe.get("repo", ""), recipe.get("steps", [])
