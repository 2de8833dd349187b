"""Typed spans of a document's text, and views of them."""

from __future__ import annotations

import sys
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from heapq import merge
from typing import Any, Protocol, cast

__all__ = ["Annotation", "Annotations"]


class Annotation:
    """The span `start:end` of a document's text, with a type and free-form features."""

    __slots__ = ("end", "features", "start", "text", "type")

    def __init__(self, type: str, start: int, end: int, text: str, features: dict[str, Any] | None = None) -> None:
        self.type = type
        self.start = start
        self.end = end
        self.text = text
        self.features = {} if features is None else features

    def __repr__(self) -> str:
        return f"<{self.type} {self.start}:{self.end} {self.text[:40]!r}>"


class _Spanned(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


# Anything with a start and an end, a (start, end) pair, or the position of one character.
Place = _Spanned | tuple[int, int] | int


def _span(place: Place) -> tuple[int, int]:
    if isinstance(place, int):
        return place, place + 1
    # A named tuple may have other fields first, so the names count before the order.
    spanned = cast("_Spanned", place)
    return (spanned.start, spanned.end) if hasattr(place, "end") else place


def _text_order(annotation: Annotation) -> tuple[int, int]:
    return annotation.start, -annotation.end


class _Index:
    """A sorted batch of annotations that never changes, so that what is derived from it can be kept."""

    def __init__(self, annotations: Iterable[Annotation]) -> None:
        self.sorted = sorted(annotations, key=_text_order)
        self.starts = [annotation.start for annotation in self.sorted]

    @cached_property
    def by_type(self) -> dict[str, _Index]:
        groups: dict[str, list[Annotation]] = {}
        for annotation in self.sorted:
            groups.setdefault(annotation.type, []).append(annotation)
        return {type: _Index(group) for type, group in groups.items()}

    @cached_property
    def _reach(self) -> list[list[int]]:
        """A binary tree by levels: the annotations' ends, then the greater of each pair, and so on up to the root."""
        levels = [[annotation.end for annotation in self.sorted]]
        while len(ends := levels[-1]) > 1:
            levels.append([max(ends[left : left + 2]) for left in range(0, len(ends), 2)])
        return levels

    def inside(self, start: int, end: int, step: int = 1) -> Iterator[Annotation]:
        places = range(bisect_left(self.starts, start), bisect_right(self.starts, end))[::step]
        return (self.sorted[place] for place in places if self.sorted[place].end <= end)

    def reaching(self, latest_start: int, earliest_end: int) -> list[Annotation]:
        count = bisect_right(self.starts, latest_start)
        nodes = [0]
        for height in reversed(range(len(self._reach))):
            nodes = [node for node in nodes if node << height < count and self._reach[height][node] >= earliest_end]
            if height:
                nodes = [2 * node + side for node in nodes for side in (0, 1)]
        return [self.sorted[node] for node in nodes]


class Annotations:
    """Annotations in text order, the longer first where two start together.

    A view never changes, and each query gives another view. Queries by type or position take logarithmic time.
    """

    def __init__(self, annotations: Iterable[Annotation] = ()) -> None:
        self._indexes = [_Index(annotations)]
        self._window = (0, sys.maxsize)

    def __iter__(self) -> Iterator[Annotation]:
        return iter(merge(*(index.inside(*self._window) for index in self._indexes), key=_text_order))

    def __len__(self) -> int:
        return len(self._listed)

    def __bool__(self) -> bool:
        return self.first is not None

    def __getitem__(self, index: int) -> Annotation:
        return self._listed[index]

    def __repr__(self) -> str:
        return f"Annotations({self._listed})"

    @property
    def first(self) -> Annotation | None:
        return next(iter(self), None)

    @property
    def last(self) -> Annotation | None:
        backwards = (index.inside(*self._window, step=-1) for index in reversed(self._indexes))
        return next(iter(merge(*backwards, key=_text_order, reverse=True)), None)

    @property
    def texts(self) -> list[str]:
        return [annotation.text for annotation in self]

    def of_type(self, *types: str) -> Annotations:
        wanted = dict.fromkeys(types)
        indexes = [index.by_type[type] for index in self._indexes for type in wanted if type in index.by_type]
        return self._view(indexes, self._window)

    def where(self, predicate: Callable[[Annotation], object] | None = None, /, **features: object) -> Annotations:
        """Those that satisfy the predicate and have these features."""
        featured = (annotation for annotation in self if features.items() <= annotation.features.items())
        return Annotations(filter(predicate, featured))

    def within(self, place: Place) -> Annotations:
        start, end = _span(place)
        return self._view(self._indexes, (max(start, self._window[0]), min(end, self._window[1])))

    def after(self, place: Place) -> Annotations:
        """Those that start at or after a position, or the end of a span."""
        return self.within((place if isinstance(place, int) else _span(place)[1], sys.maxsize))

    def before(self, place: Place) -> Annotations:
        """Those that end at or before a position, or the start of a span."""
        return self.within((0, _span(place)[0]))

    def overlapping(self, place: Place) -> Annotations:
        start, end = _span(place)
        return self._reaching(end - 1, start + 1)

    def containing(self, place: Place) -> Annotations:
        return self._reaching(*_span(place))

    def _reaching(self, latest_start: int, earliest_end: int) -> Annotations:
        found = (annotation for index in self._indexes for annotation in index.reaching(latest_start, earliest_end))
        return Annotations(found).within(self._window)

    def _extended(self, added: Iterable[Annotation]) -> Annotations:
        """This view and more. Only batches of like size are merged, so adding between queries stays cheap."""
        indexes, batch = list(self._indexes), list(added)
        while indexes and len(indexes[-1].sorted) <= 2 * len(batch):
            batch = indexes.pop().sorted + batch
        return self._view([*indexes, _Index(batch)], self._window)

    @cached_property
    def _listed(self) -> list[Annotation]:
        return list(iter(self))

    @staticmethod
    def _view(indexes: list[_Index], window: tuple[int, int]) -> Annotations:
        view = Annotations()
        view._indexes, view._window = indexes, window
        return view
