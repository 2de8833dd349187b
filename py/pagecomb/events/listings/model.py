"""The learned part of listings: which layout is right, and whether its records are a programme at all."""

from __future__ import annotations

from math import tanh
from typing import Any

from pagecomb.events.ranking import Features, Ranker

VERSION = 1

# The verdict is about the records. Of their names it needs only these, and how well the layout scored.
_NAME_FEATURES = frozenset({
    "covered", "distinct", "constant", "several", "per_date", "neighbours", "own_time", "second", "mixed", "heading",
    "top_heading", "link", "bold", "hint:title", "hint:other", "in_address", "part", "field", "runs", "stock",
    "one_word", "long", "length", "sentence", "commas", "figures", "lower_case", "distance", "position", "led",
    "name:booking", "name:place",
})  # fmt: skip


class Model:
    def __init__(self, data: dict[str, Any]) -> None:
        self.layout = Ranker(data["layout"])
        self.verdict = Ranker(data["verdict"])

    def probability(self, features: Features) -> float:
        """That the layout with these features is the page's programme."""
        return (1 + tanh(self.verdict.score(verdict_features(features, self.layout)) / 2)) / 2


def verdict_features(features: Features, layout: Ranker) -> Features:
    names = {name: value for name, value in features.items() if name in _NAME_FEATURES}
    records = {name: value for name, value in features.items() if name not in _NAME_FEATURES}
    return records | {"bias": 1.0, "names": layout.score(names) / 4}
