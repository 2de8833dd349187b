"""Weights for choosing among candidates: a softmax over each problem's features, held close to prior beliefs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from pagecomb.events.ranking import Features

Vector = NDArray[np.float64]

_DECIMALS = 2
# Far finer than the rounding, so that machines whose arithmetic differs in the last bit write the same weights.
_CONVERGED = {"ftol": 1e-13, "gtol": 1e-6}


class Problem(NamedTuple):
    """Candidates, and whether each is a right answer. For yes or no, "no" is a candidate without features."""

    candidates: Sequence[Features]
    right: Sequence[bool]
    weight: float = 1.0


def fit(problems: Sequence[Problem], prior: Mapping[str, float], stiffness: float) -> dict[str, float]:
    """The weights that make the right answers likeliest. `stiffness` is the cost of leaving the prior."""
    problems = [problem for problem in problems if any(problem.right) and not all(problem.right)]
    if not problems:
        return dict(prior)
    rows = [features for problem in problems for features in problem.candidates]
    names = sorted(set(prior).union(*rows))
    matrix = _matrix(rows, names)
    transposed = matrix.T.tocsr()
    right = np.array([is_right for problem in problems for is_right in problem.right])
    sizes = [len(problem.right) for problem in problems]
    starts = np.cumsum([0, *sizes[:-1]])
    importance = np.array([problem.weight for problem in problems])
    believed = np.array([prior.get(name, 0.0) for name in names])

    def softmax(scores: Vector) -> tuple[Vector, Vector]:
        """The logarithm of each problem's total odds, and each candidate's share, times the problem's weight."""
        peaks = np.maximum.reduceat(scores, starts)
        odds = np.exp(scores - np.repeat(peaks, sizes))
        totals = np.add.reduceat(odds, starts)
        return peaks + np.log(totals), odds * np.repeat(importance / totals, sizes)

    def loss(weights: Vector) -> tuple[float, Vector]:
        scores = matrix @ weights
        (total, shares), (right_total, right_shares) = softmax(scores), softmax(np.where(right, scores, -np.inf))
        drift = weights - believed
        value = importance @ (total - right_total) + stiffness / 2 * drift @ drift
        return float(value), transposed @ (shares - right_shares) + stiffness * drift

    weights = minimize(loss, believed, jac=True, method="L-BFGS-B", options=_CONVERGED).x.round(_DECIMALS)
    return {name: float(weight) for name, weight in zip(names, weights, strict=True) if weight}


def _matrix(rows: list[Features], names: list[str]) -> csr_matrix:
    column = {name: index for index, name in enumerate(names)}
    values = np.array([value for features in rows for value in features.values()], dtype=float)
    columns = np.array([column[name] for features in rows for name in features], dtype=int)
    matrix = csr_matrix((values, columns, np.cumsum([0, *map(len, rows)])), shape=(len(rows), len(names)))
    matrix.eliminate_zeros()
    matrix.sort_indices()
    return matrix
