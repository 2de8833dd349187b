"""Multinomial naive Bayes with additive smoothing."""

from __future__ import annotations

import math
from typing import Any, Self

from pagecomb.nlp.classifiers.examples import Classes, Example, best_first, features_of, labelled_features
from pagecomb.nlp.stored import Stored, finite

__all__ = ["NaiveBayes"]


class NaiveBayes(Stored):
    """Each class's counts of examples and of terms. Terms that no class has seen are ignored."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._smoothing = finite(data["smoothing"])
        self._examples = {label: finite(counts["examples"]) for label, counts in data["classes"].items()}
        self._terms: dict[str, dict[str, float]] = {label: counts["terms"] for label, counts in data["classes"].items()}
        if self._smoothing <= 0 or min(self._examples.values()) <= 0:
            raise ValueError("the smoothing and each class's number of examples must be positive")
        if any(finite(count) < 0 for terms in self._terms.values() for count in terms.values()):
            raise ValueError("a term's count cannot be negative")
        self._vocabulary = frozenset[str]().union(*self._terms.values())
        added = self._smoothing * len(self._vocabulary)
        self._totals = {label: sum(terms.values()) + added for label, terms in self._terms.items()}

    @classmethod
    def train(cls, classes: Classes, *, smoothing: float = 1.0) -> Self:
        """Count each class's terms. `smoothing` is added to every count, so that an unseen term rules nothing out."""
        counted: dict[str, Any] = {label: {"examples": 0, "terms": {}} for label in classes}
        for label, features in labelled_features(classes):
            counted[label]["examples"] += 1
            terms = counted[label]["terms"]
            for term, count in features.items():
                terms[term] = terms.get(term, 0) + count
        return cls({"smoothing": smoothing, "classes": counted})

    def scores(self, example: Example) -> dict[str, float]:
        """Each class's probability, the greatest first."""
        counts = {term: count for term, count in features_of(example).items() if term in self._vocabulary}
        logs = {label: self._log_likelihood(label, counts) for label in self._terms}
        peak = max(logs.values())
        return best_first({label: math.exp(log - peak) for label, log in logs.items()})

    def classify(self, example: Example) -> str:
        return next(iter(self.scores(example)))

    def to_json(self) -> dict[str, Any]:
        classes = {label: {"examples": self._examples[label], "terms": terms} for label, terms in self._terms.items()}
        return {"version": self.VERSION, "smoothing": self._smoothing, "classes": classes}

    def _log_likelihood(self, label: str, counts: dict[str, float]) -> float:
        seen, total = self._terms[label], self._totals[label]
        evidence = (count * math.log((seen.get(term, 0) + self._smoothing) / total) for term, count in counts.items())
        return math.log(self._examples[label]) + sum(evidence)
