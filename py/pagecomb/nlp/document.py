"""One immutable text with annotations over it, and collections of such texts."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pagecomb.nlp.annotations import Annotation, Annotations

__all__ = ["Corpus", "Document"]

_SPACES = " \t\xa0\u2009\u202f"
_GAP = re.compile(f"[{_SPACES}]*")


class Document:
    """A text, its language code where known, and the annotations that tools have added."""

    def __init__(self, text: str, language: str | None = None) -> None:
        if not isinstance(text, str):
            raise TypeError(f"a document's text is a str, not {type(text).__name__}")
        self._text = text
        self.language = language
        self._added: dict[tuple[str, int, int], Annotation] = {}
        self._unindexed: list[Annotation] = []
        self._indexed: Annotations | None = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._text[:40]!r}>"

    @property
    def text(self) -> str:
        return self._text

    @property
    def annotations(self) -> Annotations:
        """A view of the annotations as they are now."""
        if self._indexed is None:
            self._indexed = Annotations(self._structure())
        if self._unindexed:
            self._indexed, self._unindexed = self._indexed._extended(self._unindexed), []
        return self._indexed

    def annotate(self, type: str, start: int, end: int, /, **features: Any) -> Annotation:
        """Add an annotation. If one was added with this type and span before, it gains the features instead."""
        if not 0 <= start <= end <= len(self._text):
            raise ValueError(f"{start}:{end} is not a span of a text of {len(self._text)} characters")
        annotation = self._added.get((type, start, end))
        if annotation is None:
            annotation = self._added[type, start, end] = Annotation(type, start, end, self._text[start:end])
            self._unindexed.append(annotation)
        annotation.features.update(features)
        return annotation

    def following(self, annotation: Annotation, type: str, /, **features: object) -> Annotation | None:
        """The longest annotation of a type that comes next on the same line, with only spaces between."""
        gap = _GAP.match(self._text, annotation.end)
        start = gap.end() if gap else annotation.end
        neighbours = self.annotations.of_type(type).containing(start).after(annotation)
        return neighbours.where(**features).first

    def preceding(self, annotation: Annotation, type: str, /, **features: object) -> Annotation | None:
        """The longest annotation of a type that comes just before on the same line, with only spaces between."""
        end = annotation.start
        while end and self._text[end - 1] in _SPACES:
            end -= 1
        neighbours = self.annotations.of_type(type).containing(end - 1).before(annotation)
        return neighbours.where(**features).first

    def documents(self) -> Iterator[Document]:
        """Just this document, so that a tool need not tell it from a corpus."""
        yield self

    def _structure(self) -> Iterable[Annotation]:
        """The annotations that a kind of document is born with. Asked for only when annotations are."""
        return ()


class Corpus:
    """Documents, or corpora of them. Every tool takes a corpus in place of a document."""

    def __init__(self, members: Iterable[Document | Corpus] = ()) -> None:
        self.members = tuple(members)
        for member in self.members:
            if not isinstance(member, Document | Corpus):
                raise TypeError(f"a corpus holds documents and corpora, not {type(member).__name__}")

    def __iter__(self) -> Iterator[Document]:
        return self.documents()

    def __len__(self) -> int:
        return sum(1 for _ in self.documents())

    def __repr__(self) -> str:
        return f"<Corpus of {len(self)} documents>"

    def documents(self) -> Iterator[Document]:
        """Every document, those of the inner corpora included, in order."""
        for member in self.members:
            yield from member.documents()
