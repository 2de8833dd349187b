"""The examples that naive Bayes and AdaBoost learn from."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from pagecomb.nlp.document import Document
from pagecomb.nlp.frequencies import Terms, frequencies

# Text or terms, whose features are the terms' counts, or named numbers. A feature that is left out is 0.
Example = Terms | Mapping[str, float]
# The examples of each class. A corpus is one example for each of its documents.
Classes = Mapping[str, Iterable[Example]]


def features_of(example: Example) -> Mapping[str, float]:
    return example if isinstance(example, Mapping) else frequencies(example)


def labelled_features(classes: Classes) -> list[tuple[str, Mapping[str, float]]]:
    """The label and the features of every example."""
    labelled = [
        (label, features_of(example))
        for label, examples in classes.items()
        for example in ([examples] if isinstance(examples, str | Document) else examples)
    ]
    if len(classes) < 2:
        raise ValueError("training needs at least two classes")
    if not all(isinstance(label, str) for label in classes):
        raise ValueError("each class's name must be a string")
    if empty := classes.keys() - {label for label, _ in labelled}:
        raise ValueError(f"the class {min(empty)!r} has no examples")
    return labelled


def best_first(scores: Mapping[str, float]) -> dict[str, float]:
    """Scores as shares of their sum, the greatest first."""
    total = sum(scores.values())
    return {label: scores[label] / total for label in sorted(scores, key=lambda label: -scores[label])}
