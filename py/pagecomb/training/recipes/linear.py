"""Learning the lexicons: sparse logistic regression over the traits of words and class names."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from pagecomb.recipes.reading.lexicon import WEIGHT_UNIT, traits_of
from pagecomb.training.corpus import site_fold

FOLDS = 3
_MIN_SITES = 2  # a trait that one site alone uses would teach that site, not the language

_traits_of = lru_cache(maxsize=1 << 18)(traits_of)


class Case(NamedTuple):
    site: str
    parts: tuple[str, ...]
    kind: str | None


def fit_lexicons(cases: Iterable[Case], kinds: Sequence[str], size: int, strength: float) -> list[dict[str, Any]]:
    """A model of at most `size` traits for each kind: one set without each fold's sites, then one from all of them."""
    distinct = [case for case in dict.fromkeys(cases) if case.parts]
    matrix, traits = _matrix(distinct)
    folds = np.array([site_fold(case.site, FOLDS) for case in distinct])
    targets = {kind: np.array([case.kind == kind for case in distinct]) for kind in kinds}
    return [
        {kind: _fit(matrix[folds != fold], targets[kind][folds != fold], traits, size, strength) for kind in kinds}
        for fold in range(FOLDS + 1)
    ]


def _matrix(cases: Sequence[Case]) -> tuple[Any, list[str]]:
    bags = [[trait for part in case.parts for trait in _traits_of(part)] for case in cases]
    by_site = defaultdict(set)
    for case, bag in zip(cases, bags, strict=True):
        by_site[case.site].update(bag)
    spread = Counter(trait for used in by_site.values() for trait in used)
    least = _MIN_SITES if len(by_site) > FOLDS else 1
    traits = sorted(trait for trait, sites in spread.items() if sites >= least)
    numbers = {trait: number for number, trait in enumerate(traits)}
    rows = [[numbers[trait] for trait in bag if trait in numbers] for bag in bags]
    lengths = [len(row) for row in rows]
    values = np.repeat([1 / sqrt(len(case.parts)) for case in cases], lengths)
    indices = np.array([number for row in rows for number in row], dtype=np.int32)
    matrix = csr_matrix((values, indices, np.cumsum([0, *lengths])), shape=(len(cases), len(traits)))
    matrix.sum_duplicates()
    return matrix, traits


def _fit(matrix: Any, target: Any, traits: Sequence[str], size: int, strength: float) -> dict[str, Any]:
    if not traits or len(set(target.tolist())) < 2:
        return {"bias": -1, "weights": {}}
    # Positives are rare, so they count for more: a score above zero then means "worth a look".
    learner = LogisticRegression(C=strength, solver="liblinear", tol=0.003, class_weight={0: 1, 1: 2}, random_state=0)
    weights = learner.fit(matrix, target).coef_[0]
    uses = np.bincount(matrix.indices, minlength=len(traits))
    kept = np.sort(np.argsort(-np.abs(weights) * uses**0.25, kind="stable")[:size])
    learner.fit(matrix[:, kept], target)
    listed = defaultdict(list)
    for number, weight in zip(kept, learner.coef_[0], strict=True):
        if units := round(weight / WEIGHT_UNIT):
            listed[units].append(traits[number])
    return {
        "bias": round(float(learner.intercept_[0]), 2),
        "weights": {str(units): " ".join(listed[units]) for units in sorted(listed)},
    }
