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
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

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


def report(name: str, stemmer: HunspellStemmer, counts: Counter[str], reference: dict[str, set[str]]) -> None:
    known = [word for word in counts if word in reference]
    started = time.process_time()
    agreed = [word for word in known if stemmer.stem(word) in reference[word]]
    speed = len(known) / (time.process_time() - started)
    running = sum(counts[word] for word in agreed) / sum(counts[word] for word in known)
    with tempfile.TemporaryDirectory() as folder:
        stemmer.save(path := Path(folder, "stemmer.json"))
        saved = path.read_bytes()
    data = stemmer.to_json()
    words = sum(map(len, (data["words"] or {}).values()))
    sizes = f"{len(data['rules']):,} | {words:,} | {len(saved) / 1000:,.1f} | {len(gzip.compress(saved)) / 1000:,.1f}"
    print(f"| {name} | {sizes} | {running:.4f} | {len(agreed) / len(known):.4f} | {speed:,.0f} |")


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
    pruned = whole.by_use(train).pruned(train)
    stemmers = {
        "whole": whole,
        "pruned": pruned,
        "rules alone, as in the file": whole.without_words(),
        "rules alone, by strength": whole.by_strength().without_words(),
        "rules alone, by use": whole.by_use(train).without_words(),
        "rules alone, pruned, by strength": pruned.by_strength().without_words(),
    }
    reference = reference_stems(dev, arguments.dictionary)
    print(f"{sum(dev[word] for word in reference):,} known running words, {len(dev.keys() & reference):,} different\n")
    print("| Stemmer | Rules | Words | kB | kB gzipped | Running words | Different words | Words a second |")
    print("| --- " * 8 + "|")
    for name, stemmer in stemmers.items():
        report(name, stemmer, dev, reference)


if __name__ == "__main__":
    main()
