"""Fitting a ranker: the weights that give the right candidates most probability, drawn towards a prior."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from pagecomb.events.ranking import Features, Ranker

_DECIMALS = 2


class Question(NamedTuple):
    """The candidates for one decision on one page, which of them are right, and how much the page counts."""

    features: list[Features]
    right: list[bool]
    weight: float


def fit_ranker(questions: Sequence[Question], prior: Mapping[str, float], stiffness: float) -> Ranker:
    """`stiffness` is the cost of leaving the prior. A question that has no right or no wrong answer teaches nothing."""
    questions = [question for question in questions if any(question.right) and not all(question.right)]
    if not questions:
        return Ranker(prior)
    rows = [features for question in questions for features in question.features]
    names = sorted({name for features in rows for name, value in features.items() if value} | set(prior))
    matrix = _matrix(rows, names)
    sizes = [len(question.right) for question in questions]
    starts = np.cumsum([0, *sizes[:-1]])
    right = np.array([flag for question in questions for flag in question.right])
    weights = np.array([question.weight for question in questions])
    centre = np.array([prior.get(name, 0.0) for name in names])

    def loss(point: Any) -> tuple[float, Any]:
        scores = matrix @ point
        odds = np.exp(np.maximum(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes), -50))
        total, good = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        slope = odds * (np.repeat(weights / total, sizes) - right * np.repeat(weights / good, sizes))
        drift = point - centre
        return weights @ np.log(total / good) + stiffness * drift @ drift / 2, matrix.T @ slope + stiffness * drift

    best = minimize(loss, centre, jac=True, method="L-BFGS-B").x
    rounded = {name: round(float(weight), _DECIMALS) for name, weight in zip(names, best, strict=True)}
    return Ranker({name: weight for name, weight in rounded.items() if weight})


def _matrix(rows: list[Features], names: list[str]) -> Any:
    column = {name: index for index, name in enumerate(names)}
    cells = [
        (value, row, column[name]) for row, features in enumerate(rows) for name, value in features.items() if value
    ]
    values, row_indexes, column_indexes = zip(*cells, strict=True)
    return csr_matrix((np.array(values, float), (row_indexes, column_indexes)), shape=(len(rows), len(names)))
