"""Stems, by the Snowball algorithm that a language pack names."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from typing import TYPE_CHECKING

from pagecomb.nlp.folding import lookup_form
from pagecomb.nlp.lexicon import lexicon_of
from pagecomb.nlp.models import BUNDLED, Language, ModelError, Models
from pagecomb.nlp.words import annotate_words

if TYPE_CHECKING:
    from pagecomb.nlp.document import Corpus, Document

__all__ = ["annotate_stems", "snowball", "stemmer"]

_REMEMBERED_WORDS = 50_000
_LONGEST_WORD = 100
_ALIAS = "_pagecomb_snowball"


def stemmer(language: Language | str | None) -> Callable[[str], str]:
    """A function from a word to its stem in lower case. Where the pack names no stemmer, it only lowers the case."""
    name = lexicon_of(language).stemmer
    return snowball(name) if name else lookup_form


@cache
def snowball(algorithm: str) -> Callable[[str], str]:
    """The Snowball stemmer with this name, such as "finnish"."""
    stemmer_class = _load(algorithm)

    @lru_cache(_REMEMBERED_WORDS)
    def stem(word: str) -> str:
        word = lookup_form(word)
        # An instance holds the word that it works on, so threads cannot share one.
        return word if len(word) > _LONGEST_WORD else str(stemmer_class().stemWord(word))

    return stem


def annotate_stems(
    source: Document | Corpus, models: Models = BUNDLED, *, stem: Callable[[str], str] | None = None
) -> None:
    """Give every `word` the feature `stem`, by `stem` or else by its language's stemmer. Finds the words if need be."""
    for document in source.documents():
        if not document.annotations.of_type("word"):
            annotate_words(document, models)
        stem_word = stem or stemmer(models.language(document.language))
        for word in document.annotations.of_type("word"):
            word.features["stem"] = stem_word(word.text)


def _load(algorithm: str) -> type:
    """One stemmer's class. Importing snowballstemmer would load all of them, so its folder gets a second name."""
    if _ALIAS not in sys.modules:
        installed = find_spec("snowballstemmer")
        if installed is None:
            raise ModuleNotFoundError("stemming needs the package snowballstemmer", name="snowballstemmer")
        alias = ModuleSpec(_ALIAS, None, is_package=True)
        alias.submodule_search_locations = installed.submodule_search_locations
        sys.modules[_ALIAS] = module_from_spec(alias)
    try:
        module = import_module(f"{_ALIAS}.{algorithm}_stemmer")
    except ModuleNotFoundError as error:
        raise ModelError(f"Snowball has no stemmer named {algorithm!r}") from error
    stemmer_class: type = getattr(module, f"{algorithm.title().replace('_', '')}Stemmer")
    return stemmer_class
