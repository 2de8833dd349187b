"""The learned part: for each decision, one weight a feature, and a softmax over the candidates."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import exp, isfinite, log1p
from operator import is_
from typing import Any, Generic, TypeVar

VERSION = 1
DECISIONS = ("name", "day", "time", "place", "description", "verdict", "listing", "trust")
EVEN = 0.5

T = TypeVar("T")
Features = dict[str, float]

_MOST_RIVALS = 12  # the rest hold next to no probability


@dataclass(frozen=True)
class Candidate(Generic[T]):
    value: T
    features: Features


@dataclass(frozen=True)
class Choice(Generic[T]):
    """The winning candidate, its score, and the probability that it or one that agrees with it is right."""

    value: T
    features: Features
    score: float
    probability: float


class Ranker:
    """Chooses among candidates."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self.weights = {name: float(weight) for name, weight in weights.items()}
        if not all(map(isfinite, self.weights.values())):
            raise ValueError("a weight is not a number")

    def score(self, features: Features) -> float:
        return sum([self.weights.get(name, 0.0) * value for name, value in features.items() if value])

    def choose(self, candidates: Sequence[Candidate[T]], agree: Callable[[T, T], bool] = is_) -> Choice[T]:
        """The best candidate of the answer that has most support, as a page often says the same thing twice."""
        scored = sorted(((self.score(each.features), each) for each in candidates), key=lambda pair: -pair[0])
        odds = [exp(score - scored[0][0]) for score, _ in scored]
        rivals = [candidate.value for _, candidate in scored[:_MOST_RIVALS]]
        support = [
            sum(share for share, other in zip(odds, rivals, strict=False) if other is value or agree(value, other))
            for value in rivals
        ]
        best = support.index(max(support))
        score, winner = scored[best]
        return Choice(winner.value, winner.features, score, support[best] / sum(odds))

    def chance(self, candidates: Sequence[Candidate[bool]]) -> float:
        """The probability that the answer to a question made by `yes_or_no` is yes."""
        choice = self.choose(candidates)
        return choice.probability if choice.value else 1 - choice.probability


Rankers = dict[str, Ranker]


def read_rankers(data: dict[str, Any]) -> Rankers:
    return {decision: Ranker(data[decision]) for decision in DECISIONS}


def yes_or_no(features: Features) -> list[Candidate[bool]]:
    return [Candidate(True, features), Candidate(False, {})]


def scale(count: float) -> float:
    """A count or distance as a feature: about 1 for six, 2 for fifty."""
    return log1p(max(count, 0)) / 2


def flags(prefix: str, names: frozenset[str] | set[str]) -> Features:
    return {f"{prefix}:{name}": 1.0 for name in sorted(names)}
