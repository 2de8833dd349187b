"""Five classifiers, each telling one field from the rest, on folds that respect sites and on folds that don't."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.ensemble import ExtraTreesClassifier, HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import GroupKFold, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC

from pagecomb.study.vectors import SEED, Vectoriser

FOLDS = 5
BY_SITE, AT_RANDOM = "by site", "at random"
MODELS: dict[str, Callable[[], Any]] = {
    "logistic regression": lambda: make_pipeline(StandardScaler(), LogisticRegression(C=0.1, max_iter=1000)),
    "SVM": lambda: make_pipeline(MinMaxScaler(), SVC()),
    "random forest": lambda: RandomForestClassifier(random_state=SEED),
    "extra trees": lambda: ExtraTreesClassifier(random_state=SEED),
    "boosted trees": lambda: HistGradientBoostingClassifier(
        max_depth=4, min_samples_leaf=5, max_features=0.3, max_bins=63, random_state=SEED
    ),
}

_MOST_POSITIVES = 1000  # an SVM's time grows with the square of its rows


class Comparison(NamedTuple):
    """`scores` has a row for each field, model and split; `importance` a column for each field."""

    scores: pd.DataFrame
    importance: pd.DataFrame


def balanced(rows: pd.DataFrame, field: str) -> pd.Series:
    """Whether each is the field, for its elements and as many of the rest: other fields and negatives alike."""
    own = rows["field"] == field
    same_line = own.groupby([rows["page"], rows["line"]]).transform("any")
    size = min(own.sum(), (~same_line).sum(), _MOST_POSITIVES)
    return pd.concat([own[side].sample(size, random_state=SEED) for side in (own, ~same_line)])


def compare(rows: pd.DataFrame, fields: tuple[str, ...]) -> Comparison | None:
    """None where no field is on enough sites to fill the folds."""
    tasks = {field: balanced(rows, field) for field in fields}
    tasks = {field: truth for field, truth in tasks.items() if rows["site"][truth.index[truth]].nunique() >= FOLDS}
    if not tasks:
        return None
    rows = rows.loc[sorted({index for truth in tasks.values() for index in truth.index})]
    guesses = pd.concat(_guess(rows, tasks), ignore_index=True).groupby(["field", "model", "split"], sort=False)
    scores = pd.DataFrame(
        {"field": field, "model": model, "split": split, "f1": f1_score(part.truth, part.guess), "rows": len(part)}
        for (field, model, split), part in guesses
    )
    vectors = Vectoriser(rows).vectors(rows)
    return Comparison(scores, pd.DataFrame({field: _importance(vectors, truth) for field, truth in tasks.items()}))


def _guess(rows: pd.DataFrame, tasks: dict[str, pd.Series]) -> Iterator[pd.DataFrame]:
    """Every model's guesses for the rows that it didn't train on."""
    splits = {
        BY_SITE: GroupKFold(FOLDS, shuffle=True, random_state=SEED).split(rows, groups=rows["site"]),
        AT_RANDOM: KFold(FOLDS, shuffle=True, random_state=SEED).split(rows),
    }
    for split, folds in splits.items():
        for training, _ in folds:
            vectors = Vectoriser(rows.iloc[training]).vectors(rows)
            for field, truth in tasks.items():
                seen = truth.index.isin(rows.index[training])
                known, unknown = truth[seen], truth[~seen]
                if known.nunique() < 2 or unknown.empty:
                    continue
                for model, make in MODELS.items():
                    fitted = make().fit(vectors.loc[known.index].to_numpy(), known)
                    guess = fitted.predict(vectors.loc[unknown.index].to_numpy())
                    yield pd.DataFrame(
                        {"field": field, "model": model, "split": split, "truth": unknown, "guess": guess}
                    )


def _importance(vectors: pd.DataFrame, truth: pd.Series) -> pd.Series:
    """A random forest's importances, with the components of each tf-idf, and the tags, summed."""
    forest = MODELS["random forest"]().fit(vectors.loc[truth.index], truth)
    groups = vectors.columns.str.replace(r"_svd_\d+$", " (tf-idf)", regex=True).str.replace(
        r"^tag_.*", "tag", regex=True
    )
    return pd.Series(forest.feature_importances_).groupby(np.asarray(groups)).sum()
