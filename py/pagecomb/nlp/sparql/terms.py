"""Python values as RDF terms, and back."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from datetime import date, datetime
from typing import Any, NamedTuple

XSD = "http://www.w3.org/2001/XMLSchema#"
IRI_CHARACTER = r'[^<>"{}|^`\\\x00-\x20]'
_ABSOLUTE_IRI = re.compile(f"[A-Za-z][A-Za-z0-9+.-]*:{IRI_CHARACTER}*")
_LANGUAGE_TAG = re.compile(r"[A-Za-z]+(?:-[A-Za-z0-9]+)*")
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"})
_CODE_POINT_LOOKALIKE = re.compile(r"(?<=\\)[uU]")
_INTEGER_TYPES = ("integer", "int", "long", "short", "byte", "nonNegativeInteger", "positiveInteger")
_READERS: dict[str, Callable[[str], Value]] = {
    "string": str,
    "boolean": lambda text: {"true": True, "1": True, "false": False, "0": False}[text],
    "date": date.fromisoformat,
    "dateTime": datetime.fromisoformat,
    **dict.fromkeys(_INTEGER_TYPES, int),
    **dict.fromkeys(("decimal", "double", "float"), float),
}


class Iri(str):
    """The name of a resource, as against a text. A blank node's starts with `_:`."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Iri({str(self)!r})"


class Literal(NamedTuple):
    """A text with a language, or with a datatype that Python has no value for."""

    text: str
    language: str | None = None
    datatype: str | None = None

    def __str__(self) -> str:
        return self.text


Value = Iri | Literal | str | bool | int | float | date


def write_term(value: Value | Sequence[Value]) -> str:
    """A value in SPARQL's syntax, which nothing in the value can break out of. A list suits a VALUES block."""
    match value:
        case Iri():
            if not _ABSOLUTE_IRI.fullmatch(value):
                raise ValueError(f"{str(value)!r} is not an absolute IRI")
            return f"<{value}>"
        case Literal():
            return _write_literal(value)
        case str():
            return _quoted(value)
        case bool() | int():
            return str(value).lower() if isinstance(value, bool) else f"{value:d}"
        case float():
            text = "NaN" if math.isnan(value) else repr(float(value)).replace("inf", "INF")
            return _write_literal(Literal(text, datatype=f"{XSD}double"))
        case date():
            datatype = "dateTime" if isinstance(value, datetime) else "date"
            return _write_literal(Literal(value.isoformat(), datatype=XSD + datatype))
        case list() | tuple():
            return " ".join(map(write_term, value))
    raise TypeError(f"a {type(value).__name__} cannot be bound in a query")


def read_term(term: dict[str, Any]) -> Value:
    """The value of one term of a JSON result."""
    text, datatype = term["value"], term.get("datatype")
    if term["type"] in ("uri", "bnode"):
        return Iri(text if term["type"] == "uri" else f"_:{text}")
    if "xml:lang" in term:
        return Literal(text, term["xml:lang"])
    try:
        return _READERS[(datatype or "string").removeprefix(XSD)](text)
    except (KeyError, ValueError):
        return Literal(text, datatype=datatype)


def _write_literal(literal: Literal) -> str:
    if literal.language is None:
        return _quoted(literal.text) + (f"^^{write_term(Iri(literal.datatype))}" if literal.datatype else "")
    if literal.datatype or not _LANGUAGE_TAG.fullmatch(literal.language):
        raise ValueError(f"{literal!r} needs either a language tag such as en-GB or a datatype")
    return f"{_quoted(literal.text)}@{literal.language}"


def _quoted(text: str) -> str:
    # Some servers decode \uXXXX before they look for strings, even after an escaped backslash.
    return '"' + _CODE_POINT_LOOKALIKE.sub(lambda u: f"\\u{ord(u[0]):04X}", text.translate(_ESCAPES)) + '"'
