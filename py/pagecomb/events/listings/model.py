"""The learned part of listings: which layout is right, and whether its records are a programme at all."""

from __future__ import annotations

from math import tanh
from typing import Any

from pagecomb.events.ranking import Features, Ranker

VERSION = 1


class Model:
    def __init__(self, data: dict[str, Any]) -> None:
        self.layout = Ranker(data["layout"])
        self.verdict = Ranker(data["verdict"])

    def probability(self, records: Features) -> float:
        """That records with these features are the page's programme."""
        return (1 + tanh(self.verdict.score(records) / 2)) / 2
