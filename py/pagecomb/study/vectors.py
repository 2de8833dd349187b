"""Rows of the table as numbers for a model."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer

from pagecomb.study.features import DOM, LAYOUT, TEXT, WORDS

SEED = 0

# The columns that become tf-idf, and how many SVD components each keeps.
_COMPONENTS = {"text": 20, "names": 10, "before": 5}
_MOST_TERMS = 20_000
_MOST_ROWS = 10_000  # to learn a vocabulary from
_CHARACTERS_READ = 300
_COMMONEST_TAGS = 12
_LONG_TAILED = ["length", "words", "siblings", "children", "like_lines"]


class Vectoriser:
    """Learns its vocabulary from the rows given, so that a fold's test rows stay unseen."""

    def __init__(self, rows: pd.DataFrame) -> None:
        self._tags = list(rows["tag"].value_counts().index[:_COMMONEST_TAGS])
        self._layout = [name for name in LAYOUT if rows[name].notna().any()]
        rows = rows.sample(min(len(rows), _MOST_ROWS), random_state=SEED)
        self._reducers = {column: _Reducer(rows[column], size) for column, size in _COMPONENTS.items()}

    def tfidf(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Columns named `text_svd_0` and so on."""
        parts = [
            pd.DataFrame(reducer.reduce(rows[column]), rows.index).add_prefix(f"{column}_svd_")
            for column, reducer in self._reducers.items()
        ]
        return pd.concat(parts, axis=1)

    def vectors(self, rows: pd.DataFrame) -> pd.DataFrame:
        numbers = rows[[*TEXT, *WORDS, *DOM, *self._layout]].astype(float).fillna(-1)
        numbers[_LONG_TAILED] = np.log1p(numbers[_LONG_TAILED])
        tags = pd.DataFrame({f"tag_{tag}": rows["tag"] == tag for tag in self._tags}, dtype=float)
        return pd.concat([numbers, tags, self.tfidf(rows)], axis=1)


class _Reducer:
    """Tf-idf of character n-grams, which need no language's word list, reduced by SVD."""

    def __init__(self, texts: pd.Series, size: int) -> None:
        self._tfidf = TfidfVectorizer(
            analyzer="char_wb", ngram_range=(2, 4), max_features=_MOST_TERMS, sublinear_tf=True
        )
        weights = self._tfidf.fit_transform(_shapes(texts))
        with np.errstate(invalid="ignore", divide="ignore"):  # a column may be the same in every row
            self._svd = TruncatedSVD(min(size, *weights.shape), random_state=SEED).fit(weights)

    def reduce(self, texts: pd.Series) -> NDArray[Any]:
        return np.asarray(self._svd.transform(self._tfidf.transform(_shapes(texts))))


def _shapes(texts: pd.Series) -> pd.Series:
    """Texts with every digit alike, and a mark so that none is empty."""
    return "^ " + texts.str[:_CHARACTERS_READ].str.replace(r"\d", "0", regex=True)
