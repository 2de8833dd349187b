"""Learning a forest, and writing it in the form that `Forest` reads."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import threadpool_limits

from pagecomb.recipes.reading.forest import LEAF_UNIT, Columns

_LEAVES = 14
_SURE = 8  # the logit of a forest that met only one answer


class Table(NamedTuple):
    """One page's rows: their features, their answers, and how much each counts. Rows of weight 0 are left out."""

    columns: Columns
    answers: Sequence[bool]
    weights: Sequence[float]


def fit_forest(tables: Sequence[Table], trees: int, rate: float) -> dict[str, Any]:
    answers = np.array([answer for table in tables for answer in table.answers], dtype=bool)
    weights = np.array([weight for table in tables for weight in table.weights])
    used = weights > 0
    if answers[used].all() or not answers[used].any():
        return {"splits": {}, "nodes": [_leaf(_SURE if answers[used].any() else -_SURE)]}
    names = sorted(tables[0].columns)
    joined = (b"".join([table.columns[name] for table in tables]) for name in names)
    matrix = np.column_stack([np.frombuffer(column, np.uint8)[used] for column in joined])
    learner = HistGradientBoostingClassifier(
        learning_rate=rate,
        max_iter=trees,
        max_leaf_nodes=_LEAVES,
        min_samples_leaf=30,
        l2_regularization=10,
        max_features=0.3,
        early_stopping=False,
        random_state=0,
    )
    with threadpool_limits(1):  # so that sums, and with them the trees, don't depend on the machine's cores
        learner.fit(matrix, answers[used], sample_weight=weights[used])
    return _export(learner, names)


def _export(learner: Any, names: Sequence[str]) -> dict[str, Any]:
    # scikit-learn has no public view of these trees; their nodes are stored in preorder.
    nodes = [node for (tree,) in learner._predictors for node in tree.nodes]
    cuts = [None if node["is_leaf"] else (names[node["feature_idx"]], int(node["num_threshold"])) for node in nodes]
    splits = sorted({cut for cut in cuts if cut})
    numbers = {cut: 2 * number + 1 for number, cut in enumerate(splits)}
    written = [numbers[cut] if cut else _leaf(node["value"]) for node, cut in zip(nodes, cuts, strict=True)]
    return {
        "splits": {name: [threshold for other, threshold in splits if other == name] for name in dict(splits)},
        "nodes": [_leaf(learner._baseline_prediction.item()), *written],
    }


def _leaf(logit: float) -> int:
    return 2 * round(float(logit) / LEAF_UNIT)
