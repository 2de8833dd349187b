"""Learns `events.json` from the corpus's events, listings and other pages."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from pagecomb.events.ranking import VERSION
from pagecomb.nlp.models import Models
from pagecomb.training.events.lessons import Lessons
from pagecomb.training.events.samples import load_samples


def train(corpus: Path, models: Models) -> dict[str, dict[str, Any]]:
    samples = list(load_samples(corpus, models))
    if not any(sample.verdict == "event" for sample in samples):
        return {}
    rankers = Lessons(samples).learn()
    return {"events": {"version": VERSION} | {name: ranker.weights for name, ranker in rankers.items()}}
