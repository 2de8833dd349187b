"""Edit distances between strings, or between any two sequences."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

__all__ = ["hamming", "levenshtein"]

T = TypeVar("T")


def hamming(first: Sequence[T], second: Sequence[T]) -> int:
    """In how many places two sequences of the same length differ."""
    if len(first) != len(second):
        raise ValueError(f"the Hamming distance needs equal lengths, not {len(first)} and {len(second)}")
    return sum(ours != theirs for ours, theirs in zip(first, second, strict=True))


def levenshtein(
    first: Sequence[T], second: Sequence[T], weights: tuple[float, float, float | Callable[[T, T], float]] = (1, 1, 1)
) -> float:
    """The least cost of turning `first` into `second`.

    `weights` are the costs of an insertion, a deletion and a substitution; the last may be a function of the two items.
    """
    insert, delete, substitute = weights
    row = [column * insert for column in range(len(second) + 1)]
    for ours in first:
        above, row = row, [row[0] + delete]
        for column, theirs in enumerate(second):
            cost = 0 if ours == theirs else substitute(ours, theirs) if callable(substitute) else substitute
            row.append(min(above[column] + cost, above[column + 1] + delete, row[column] + insert))
    return row[-1]
