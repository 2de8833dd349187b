"""Where a command's output goes: standard output, or a file that appears whole or not at all."""

from __future__ import annotations

import codecs
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from pagecomb.cli.errors import CommandError
from pagecomb.nlp.files import atomic_file
from pagecomb.nlp.folding import strip_accents

_PLAIN_SIGNS = str.maketrans(
    {"–": "-", "—": "-", "─": "-", "•": "*", "·": "-", "‘": "'", "’": "'", "„": '"', "“": '"', "”": '"', "×": "x"}
    | {"…": "...", "½": " 1/2", "⅓": " 1/3", "⅔": " 2/3", "¼": " 1/4", "¾": " 3/4", "⅛": " 1/8"}
)


@contextmanager
def open_output(path: Path | None) -> Iterator[BinaryIO]:
    if path is None:
        yield sys.stdout.buffer
        return
    try:
        with atomic_file(path) as file:
            yield file
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}") from error


def json_bytes(value: object, indent: int | None = None) -> bytes:
    """JSON in UTF-8, ending in a newline. The stray bytes of a file's name become escapes."""
    return (json.dumps(value, ensure_ascii=False, indent=indent) + "\n").encode(errors="backslashreplace")


def text_bytes(text: str, output: BinaryIO) -> bytes:
    """Text in UTF-8, or for a terminal in its own charset, with the nearest it has to what it lacks."""
    if not output.isatty():
        return text.encode(errors="replace")
    codecs.register_error("nearest", _nearest)
    return text.encode(sys.stdout.encoding, "nearest")


def printable(text: str) -> str:
    """One line, without the control characters by which a page could command a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def _nearest(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    plain = strip_accents(error.object[error.start : error.end].translate(_PLAIN_SIGNS))
    return plain.encode("ascii", "replace"), error.end
