"""How often the Hunspell stemmer agrees with `hunspell -s`, and its size before and after pruning.

    python -m benchmarks.hunspell CORPUS en /usr/share/hunspell/en_US

Rules are ordered and pruned on the pages of CORPUS/train, and measured on those of CORPUS/dev.
"""

from __future__ import annotations

import argparse
import gzip
import os
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from benchmarks.tables import print_table
from pagecomb.nlp.hunspell import HunspellStemmer
from pagecomb.nlp.words import split_words
from pagecomb.training.corpus import KINDS, examples


def reference_stems(words: Iterable[str], dictionary: Path) -> dict[str, set[str]]:
    """The stems that the hunspell program gives, for the words that it knows."""
    command = ["hunspell", "-s", "-i", "utf-8", "-d", str(dictionary)]
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    printed = subprocess.check_output(command, input="\n".join(words), encoding="utf-8", env=environment)
    stems: dict[str, set[str]] = {}
    for line in printed.splitlines():
        word, _, stem = line.partition(" ")
        if stem:
            stems.setdefault(word, set()).add(stem)
    return stems


def corpus_words(corpus: Path, language: str) -> Counter[str]:
    pages = (example for kind in KINDS for example in examples(corpus, kind) if example.label.get("lang") == language)
    return Counter(word for example in pages for word in split_words(example.page().text))


def sizes(stemmer: HunspellStemmer) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        stemmer.save(path := Path(folder, "stemmer.json"))
        saved = path.read_bytes()
    data = stemmer.to_json()
    counts = len(data["rules"]), sum(map(len, (data["words"] or {}).values()))
    return [
        *(f"{count:,}" for count in counts),
        *(f"{len(form) / 1000:,.1f}" for form in (saved, gzip.compress(saved))),
    ]


def agreement(stemmer: HunspellStemmer, known: Counter[str], reference: dict[str, set[str]]) -> list[str]:
    """The shares of running words and of different words whose stem is among Hunspell's."""
    agreed = [count for word, count in known.items() if stemmer.stem(word) in reference[word]]
    return [f"{sum(agreed) / known.total():.4f}", f"{len(agreed) / len(known):.4f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, help="a folder that holds train and dev")
    parser.add_argument("language", help="the code of the pages to read")
    parser.add_argument("dictionary", type=Path, help="the .aff and .dic files, without the ending")
    arguments = parser.parse_args()
    train, dev = (corpus_words(arguments.corpus / split, arguments.language) for split in ("train", "dev"))
    if not (train and dev):
        parser.error(f"{arguments.corpus} needs pages in {arguments.language} under both train and dev")
    whole = HunspellStemmer.from_files(f"{arguments.dictionary}.aff", f"{arguments.dictionary}.dic")
    by_use = whole.by_use(train)
    stemmers = {
        "whole": whole,
        "pruned": by_use.pruned(train),
        "rules alone, by strength": whole.by_strength().without_words(),
        "rules alone, by use": by_use.without_words(),
        "rules alone, by use, pruned": by_use.without_words(train),
    }
    reference = reference_stems(dev, arguments.dictionary)
    known = Counter({word: count for word, count in dev.items() if word in reference})
    print_table(
        f"{arguments.dictionary.name}: {known.total():,} known words, {len(known):,} of them different",
        ["Stemmer", "Rules", "Words", "kB", "kB gzipped", "Agreement", "On different words"],
        ([name, *sizes(stemmer), *agreement(stemmer, known, reference)] for name, stemmer in stemmers.items()),
    )


if __name__ == "__main__":
    main()
