"""The learned part of listings: which layout is right, and whether its records are a programme at all."""

from __future__ import annotations

from math import tanh
from typing import Any

from pagecomb.events.ranking import Features, Ranker

VERSION = 1

_NAME_SCORE_UNIT = 4


class Model:
    def __init__(self, data: dict[str, Any]) -> None:
        self.layout = Ranker(data["layout"])
        self.verdict = Ranker(data["verdict"])

    def probability(self, features: Features, names: Features) -> float:
        """That a layout is the page's programme. `names` are those of its features that describe its names."""
        return (1 + tanh(self.verdict.score(verdict_features(features, names, self.layout)) / 2)) / 2


def verdict_features(features: Features, names: Features, layout: Ranker) -> Features:
    """The verdict is about the records. Of their names it needs little more than how well they scored."""
    records = {name: value for name, value in features.items() if name not in names}
    return records | {"bias": 1.0, "names": layout.score(names) / _NAME_SCORE_UNIT, "name:kind": names["name:kind"]}
