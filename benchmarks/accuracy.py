"""Accuracy on the corpus's dev split, beside the peers. With --check, a figure below its floor is a failure."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from os import cpu_count
from pathlib import Path
from typing import NamedTuple

import pagecomb
from benchmarks.tables import print_table
from benchmarks.yardstick import TODAY, Figures, Yardstick, extractor
from pagecomb.training.corpus import examples

FLOORS = Path(__file__).with_name("floors.json")
OURS = "pagecomb"
CONFIDENT = 0.9


class Row(NamedTuple):
    kind: str
    pages: str
    options: list[str]
    peers: tuple[str, ...] = ()


METRICS = {
    "recipes": ["found", "alone", "title", "ingredient_f1", "step_f1", "whole", "language"],
    "events": ["found", "alone", "name", "start", "end", "location", "description", "calendar_ready"],
    "listings": ["event_f1", "timed_f1"],
    "other": ["no_recipe", "no_event", "language"],
    "ingredient lines": ["quantity", "unit", "name", "whole"],
    "confidence": ["confident", "right_start"],
    "cases": ["right"],
}
_RECIPE_PEERS = ("recipe-scrapers", "RecipeClipper")
ROWS = [
    Row("recipes", "as-is", [], _RECIPE_PEERS),
    Row("recipes", "unmarked", ["--unmarked"], _RECIPE_PEERS),
    Row("recipes", "no-markup", ["--condition", "no-markup"], _RECIPE_PEERS),
    Row("recipes", "bare", ["--condition", "bare"], (*_RECIPE_PEERS, "classic method")),
    Row("recipes", "ten languages", ["--lang", "cs,sk,en,de,fr,es,it,nl,pt,pl"]),
    Row("events", "as-is", [], ("extruct",)),
    Row("events", "bare", ["--condition", "bare"], ("extruct",)),
    Row("listings", "as-is", [], ("extruct",)),
    Row("other", "as-is", [], ("recipe-scrapers", "extruct")),
]

Measured = tuple[str, str, str, Figures]  # kind, pages, tool, figures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds dev, with the yardstick folder beside it")
    parser.add_argument("--check", action="store_true", help=f"skip the peers, and compare with {FLOORS.name}")
    arguments = parser.parse_args()
    measured = list(measure(arguments.corpus, with_peers=not arguments.check))
    print_tables(measured)
    faults = below_floors(measured, json.loads(FLOORS.read_text(encoding="utf-8"))) if arguments.check else []
    print(*faults, sep="\n", file=sys.stderr)
    return 1 if faults else 0


def measure(corpus: Path, *, with_peers: bool) -> Iterator[Measured]:
    dev, yardstick = corpus / "dev", Yardstick(corpus.parent / "yardstick")
    runs = [(row, OURS, extractor()) for row in ROWS]
    runs += [(row, peer, yardstick.peer(peer, corpus)) for row in ROWS for peer in row.peers if with_peers]
    with ThreadPoolExecutor(cpu_count()) as pool:
        scores = [pool.submit(yardstick.score, dev / row.kind, command, row.options) for row, _, command in runs]
        for (row, tool, _), score in zip(runs, scores, strict=True):
            yield row.kind, row.pages, tool, score.result()
    for lines in sorted((dev / "ingredient-lines").glob("*.jsonl")):
        yield "ingredient lines", lines.stem, OURS, yardstick.score_ingredients(lines)
    yield "confidence", "events", OURS, confidence(dev)
    if (cases := corpus.parent / "cases.jsonl").exists():
        yield "cases", "small pages", OURS, yardstick.score_cases(cases)


def confidence(corpus: Path, models: pagecomb.Models | None = None) -> Figures:
    """The share of event pages whose event is confident, and the share of those whose start is right."""
    pages, verdicts = examples(corpus, "events"), []
    for example in pages:
        events = pagecomb.extract(example.page(), today=date.fromisoformat(TODAY), models=models).events
        if events and events[0].confidence >= CONFIDENT:
            wanted = example.label["events"][0]
            skipped = 0 if wanted["year_shown"] else len("YYYY")
            verdicts.append(events[0].start[skipped:].startswith(wanted["start"][skipped : len("YYYY-MM-DDTHH:MM")]))
    right = sum(verdicts) / len(verdicts) if verdicts else 0
    return {"pages": len(pages), "confident": len(verdicts) / len(pages), "right_start": right}


def print_tables(measured: list[Measured]) -> None:
    order = list(dict.fromkeys((kind, pages) for kind, pages, *_ in measured))
    measured = sorted(measured, key=lambda row: order.index(row[:2]))
    for kind, metrics in METRICS.items():
        rows = [
            [pages, figures.get("pages", figures.get("lines")), tool, *(_cell(tool, figures, name) for name in metrics)]
            for of_kind, pages, tool, figures in measured
            if of_kind == kind
        ]
        if rows:
            print_table(kind.capitalize(), ["Set", "Size", "Tool", *metrics], rows)


def _cell(tool: str, figures: Figures, metric: str) -> str:
    """The peers don't try to tell a page's language."""
    return "–" if metric == "language" and tool != OURS else f"{figures[metric]:.3f}"


def below_floors(measured: list[Measured], floors: dict[str, Figures]) -> list[str]:
    ours = {f"{kind}, {pages}": figures for kind, pages, tool, figures in measured if tool == OURS}
    faults = [
        f"{row}: {figures['errors']} pages gave an error" for row, figures in ours.items() if figures.get("errors")
    ]
    return faults + [
        f"{row}: {metric} is {figure}, below its floor of {floor}"
        for row, row_floors in floors.items()
        for metric, floor in row_floors.items()
        if (figure := ours.get(row, {}).get(metric, 0)) < floor
    ]


if __name__ == "__main__":
    sys.exit(main())
