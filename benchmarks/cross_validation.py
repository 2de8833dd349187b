"""Accuracy on the corpus's train split: each site is read by models that were trained without it."""

from __future__ import annotations

import argparse
import json
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from os import cpu_count
from pathlib import Path

import pagecomb
from benchmarks import accuracy
from benchmarks.accuracy import Measured, Row
from benchmarks.tables import print_table
from benchmarks.yardstick import PAGECOMB, Figures, Yardstick, extractor
from pagecomb.training.corpus import KINDS, examples, records, site_fold

FOLDS = 5
_CZECH = Row("recipes", "Czech and Slovak, bare", ["--condition", "bare", "--lang", "cs,sk"])
_ROWS = [_CZECH, *(row for row in accuracy.ROWS if row.kind != "recipes" or row.pages in ("unmarked", "bare"))]
_EDITS = ["ingredients_5_edits", "steps_15_edits"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds train, with the yardstick folder beside it")
    parser.add_argument("--only", choices=("recipes", "events", "listings"), help="train and measure just this model")
    parser.add_argument("--jobs", type=int, default=cpu_count(), help="folds at a time; each takes 3 GB of memory")
    arguments = parser.parse_args()
    with ThreadPoolExecutor(arguments.jobs) as pool:
        folds = list(pool.map(partial(score_fold, arguments.corpus.resolve(), arguments.only), range(FOLDS)))
    by_row: dict[tuple[str, str], list[Figures]] = {}
    for kind, pages, _, figures in (row for fold in folds for row in fold):
        by_row.setdefault((kind, pages), []).append(figures)
    accuracy.print_tables([(kind, pages, accuracy.OURS, pooled(rows)) for (kind, pages), rows in by_row.items()])
    if czech := by_row.get((_CZECH.kind, _CZECH.pages)):
        print_table(_CZECH.pages, _EDITS, [[f"{pooled(czech)[name]:.3f}" for name in _EDITS]])


def score_fold(corpus: Path, only: str | None, fold: int) -> list[Measured]:
    yardstick = Yardstick(corpus.parent / "yardstick")
    with tempfile.TemporaryDirectory() as folder:
        kept, held_out, models = (Path(folder, name) for name in ("kept", "held-out", "models"))
        split(corpus / "train", fold, kept, held_out)
        train = [*PAGECOMB, "train", str(kept), "--out", str(models), *(["--only", only] if only else [])]
        subprocess.run(train, check=True, stdout=subprocess.DEVNULL)
        command = extractor("--models", str(models))
        measured = [
            (row.kind, row.pages, accuracy.OURS, yardstick.score(held_out / row.kind, command, row.options))
            for row in _ROWS
            if only in (None, row.kind)
        ]
        if only in (None, "events"):
            measured.append(
                ("confidence", "events", accuracy.OURS, accuracy.confidence(held_out, pagecomb.Models(models)))
            )
        return measured


def split(train: Path, fold: int, kept: Path, held_out: Path) -> None:
    for site in (site for kind in KINDS for site in (train / kind).glob("*")):
        copy = (held_out if site_fold(site.name, FOLDS) == fold else kept) / site.relative_to(train)
        copy.mkdir(parents=True)
        for file in site.iterdir():
            (copy / file.name).symlink_to(file)
    (kept / "recipe-text").mkdir()
    for language, record in _recipe_text(train, held_out):
        with (kept / "recipe-text" / f"{language}.jsonl").open("a", encoding="utf-8") as lines:
            print(record, file=lines)


def _recipe_text(train: Path, held_out: Path) -> Iterator[tuple[str, str]]:
    """The recipes without pages, less those from the repository of a held-out site, which would give it away."""
    repositories = {example.label["source"]["repo"] for example in examples(held_out, "recipes")}
    for language, record in records(train, "recipe-text"):
        if record.get("repo") not in repositories:
            yield language, json.dumps(record)


def pooled(folds: list[Figures]) -> Figures:
    """The mean of the folds, each weighted by its sites, or by its pages where it counts no sites."""
    weights = [figures.get("sites", figures["pages"]) for figures in folds]
    shared = set.intersection(*map(set, folds))
    means = {name: sum(w * f[name] for w, f in zip(weights, folds, strict=True)) / sum(weights) for name in shared}
    return means | {"pages": sum(figures["pages"] for figures in folds)}


if __name__ == "__main__":
    main()
