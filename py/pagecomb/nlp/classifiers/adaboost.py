"""AdaBoost over decision stumps, for any number of classes (the SAMME algorithm)."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple, Self

from pagecomb.nlp.classifiers.examples import Classes, Example, best_first, features_of, labelled_features
from pagecomb.nlp.stored import Stored, finite, string

__all__ = ["AdaBoost"]

# The weight of each class among some examples.
_Weights = list[float]
# For each value of a feature in rising order, the examples that have it. Those with 0 are not listed.
_Column = list[tuple[float, list[int]]]
_ROUNDING = 1e-12


class _Stump(NamedTuple):
    feature: str
    threshold: float
    below: str  # the vote where the feature is at most the threshold
    above: str
    weight: float = 1.0

    def vote(self, features: Mapping[str, float]) -> str:
        return self.above if features.get(self.feature, 0) > self.threshold else self.below


class AdaBoost(Stored):
    """A weighted vote of one-question rules, each fitted to what those before it got wrong."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._labels: list[str] = list(data["labels"])
        self._stumps = [
            _Stump(string(feature), finite(threshold), below, above, finite(weight))
            for feature, threshold, below, above, weight in data["stumps"]
        ]
        if not self._stumps:
            raise ValueError("no feature tells the classes apart")
        if not all(stump.weight > 0 and {stump.below, stump.above} <= {*self._labels} for stump in self._stumps):
            raise ValueError("every stump needs a positive weight and known classes")

    @classmethod
    def train(cls, classes: Classes, *, rounds: int = 50) -> Self:
        """Fit up to `rounds` stumps. It ends early once a stump is perfect, or no better than chance."""
        if rounds < 1:
            raise ValueError("training needs at least one round")
        examples = labelled_features(classes)
        learner = _StumpLearner(list(classes), examples)
        weights = [1 / len(examples)] * len(examples)
        stumps = []
        for _ in range(rounds):
            stump = learner.fit(weights)
            if stump is None:
                break
            wrong = [stump.vote(features) != label for label, features in examples]
            error = sum(weight for weight, missed in zip(weights, wrong, strict=True) if missed) / sum(weights)
            if error == 0:
                stumps.append(stump)
            if not 0 < error < 1 - 1 / len(classes) - _ROUNDING:
                break
            boost = (1 - error) / error * (len(classes) - 1)
            stumps.append(stump._replace(weight=math.log(boost)))
            total = sum(weights) * (1 - error + error * boost)
            weights = [weight * (boost if missed else 1) / total for weight, missed in zip(weights, wrong, strict=True)]
        return cls({"labels": list(classes), "stumps": stumps})

    def scores(self, example: Example) -> dict[str, float]:
        """Each class's share of the vote, the greatest first."""
        features = features_of(example)
        votes = dict.fromkeys(self._labels, 0.0)
        for stump in self._stumps:
            votes[stump.vote(features)] += stump.weight
        return best_first(votes)

    def classify(self, example: Example) -> str:
        return next(iter(self.scores(example)))

    def to_json(self) -> dict[str, Any]:
        return {"version": self.VERSION, "labels": self._labels, "stumps": [list(stump) for stump in self._stumps]}


class _StumpLearner:
    """Finds the split with the least Gini impurity. A round's time grows with the features that are not 0."""

    def __init__(self, labels: list[str], examples: list[tuple[str, Mapping[str, float]]]) -> None:
        self._labels = labels
        self._classes = [labels.index(label) for label, _ in examples]
        places: dict[str, dict[float, list[int]]] = defaultdict(lambda: defaultdict(list))
        for number, (_, features) in enumerate(examples):
            for feature, value in features.items():
                if finite(value):
                    places[feature][value].append(number)
        for by_value in places.values():
            if sum(map(len, by_value.values())) < len(examples):
                by_value[0] = []
        self._columns: dict[str, _Column] = {feature: sorted(places[feature].items()) for feature in sorted(places)}

    def fit(self, weights: list[float]) -> _Stump | None:
        total = self._weigh(list(range(len(weights))), weights)
        best, best_purity = None, 0.0
        for feature, column in self._columns.items():
            for threshold, below in self._splits(column, weights, total):
                above = _less(total, below)
                if (purity := _purity(below) + _purity(above)) > best_purity + _ROUNDING:
                    best, best_purity = _Stump(feature, threshold, self._heaviest(below), self._heaviest(above)), purity
        return best

    def _splits(self, column: _Column, weights: list[float], total: _Weights) -> Iterator[tuple[float, _Weights]]:
        at_zero = _less(total, self._weigh([number for _, numbers in column for number in numbers], weights))
        below = [0.0] * len(total)
        for (value, numbers), (next_value, _) in pairwise(column):
            added = self._weigh(numbers, weights) if value else at_zero
            below = [sum(pair) for pair in zip(below, added, strict=True)]
            yield (value + next_value) / 2, below

    def _weigh(self, numbers: list[int], weights: list[float]) -> _Weights:
        by_class = [0.0] * len(self._labels)
        for number in numbers:
            by_class[self._classes[number]] += weights[number]
        return by_class

    def _heaviest(self, weights: _Weights) -> str:
        return self._labels[weights.index(max(weights))]


def _less(total: _Weights, part: _Weights) -> _Weights:
    return [max(whole - some, 0.0) for whole, some in zip(total, part, strict=True)]


def _purity(weights: _Weights) -> float:
    return sum(weight * weight for weight in weights) / (sum(weights) or 1)
