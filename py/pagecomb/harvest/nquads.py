"""The addresses in Web Data Commons N-Quads and in plain lists, read a line at a time."""

from __future__ import annotations

import gzip
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from pagecomb.events.markup import EVENT_TYPES

_LONGEST_LINE = 1 << 20
_IRI = rb"<[^<>\s]*+>"
_LITERAL = rb'"(?:[^"\\]++|\\.)*+"(?:@[\w-]++|\^\^' + _IRI + rb")?"
_QUAD = re.compile(
    rb"\s*+(?:%b|_:\S++)\s*+(%b)\s*+(%b|_:\S++|%b)\s*+<([^<>\s]++)>\s*+\.\s*+" % (_IRI, _IRI, _IRI, _LITERAL)
)
_TYPE = b"<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"
_WANTED = re.compile(
    rb"<https?://(?:www\.)?schema\.org/(?:%b)/?>" % "|".join(["Recipe", *sorted(EVENT_TYPES)]).encode(), re.I
)
_ESCAPE = re.compile(r"\\u([0-9A-Fa-f]{4})|\\U(000[0-9A-Fa-f]{5})")


def read_lines(path: Path, counts: Counter[str]) -> Iterator[bytes]:
    """The lines of a file, gzipped or not, up to any damage."""
    with path.open("rb") as file:
        stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        try:
            while line := stream.readline(_LONGEST_LINE):
                yield line.removeprefix(b"\xef\xbb\xbf")
                while len(line) == _LONGEST_LINE and not line.endswith(b"\n"):
                    line = stream.readline(_LONGEST_LINE)
        except (EOFError, gzip.BadGzipFile, zlib.error):
            counts["file cut short"] += 1


def find_addresses(lines: Iterable[bytes], counts: Counter[str]) -> Iterator[str]:
    """The pages that quads call a Recipe or an Event, and every address that stands alone on its line."""
    previous = b""
    for line in lines:
        if quad := _QUAD.fullmatch(line):
            # A page's quads are adjacent, so this makes a listing one address, not forty duplicates.
            if quad[1] == _TYPE and quad[3] != previous and _WANTED.fullmatch(quad[2]):
                previous = quad[3]
                yield _ESCAPE.sub(lambda code: chr(int(code[1] or code[2], 16)), previous.decode(errors="replace"))
        elif (line := line.strip())[:8].lower().startswith((b"http://", b"https://")):
            yield line.decode(errors="replace")
        elif line and not line.startswith(b"#"):
            counts["bad line"] += 1
