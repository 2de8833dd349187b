"""Where a command's output goes: standard output, or a file that appears whole or not at all."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from pagecomb.cli.errors import CommandError
from pagecomb.nlp.files import atomic_file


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
