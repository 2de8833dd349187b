"""Weights for choosing among candidates: a softmax over each problem's features, held close to prior beliefs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from pagecomb.events.ranking import Features

_DECIMALS = 2


class Problem(NamedTuple):
    """Candidates, and whether each is a right answer. For yes or no, "no" is a candidate without features."""

    candidates: Sequence[Features]
    right: Sequence[bool]
    weight: float = 1.0


def fit(problems: Sequence[Problem], prior: Mapping[str, float], stiffness: float) -> dict[str, float]:
    """The weights that make the right answers likeliest. Where the problems say nothing, they are the prior's."""
    problems = [problem for problem in problems if any(problem.right) and not all(problem.right)]
    if not problems:
        return dict(prior)
    rows = [features for problem in problems for features in problem.candidates]
    names = sorted({*prior, *(name for features in rows for name in features)})
    matrix = np.array([[features.get(name, 0) for name in names] for features in rows], dtype=float)
    right = np.array([is_right for problem in problems for is_right in problem.right])
    sizes = [len(problem.right) for problem in problems]
    starts = np.cumsum([0, *sizes[:-1]])
    importance = np.array([problem.weight for problem in problems])
    believed = np.array([prior.get(name, 0.0) for name in names])

    def log_total(scores: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(np.logaddexp.reduceat(scores, starts))

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = matrix @ weights
        right_scores = np.where(right, scores, -np.inf)
        total, right_total = log_total(scores), log_total(right_scores)
        excess = np.exp(scores - np.repeat(total, sizes)) - np.exp(right_scores - np.repeat(right_total, sizes))
        drift = weights - believed
        value = importance @ (total - right_total) + stiffness / 2 * drift @ drift
        return float(value), matrix.T @ (excess * np.repeat(importance, sizes)) + stiffness * drift

    weights = minimize(loss, believed, jac=True, method="L-BFGS-B").x.round(_DECIMALS)
    return {name: float(weight) for name, weight in zip(names, weights, strict=True) if weight}
