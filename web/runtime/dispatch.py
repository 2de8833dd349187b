"""The worker's way into Python: a call comes as JSON, and its value or its failure goes back as JSON."""

from __future__ import annotations

import json
import sys
import traceback
import zipimport
from collections.abc import Iterable, Sequence
from typing import Any

import bridge

from pagecomb.nlp.html.limits import TooLargeError, check_source
from pagecomb.nlp.html.mending import mend
from pagecomb.page import files
from pagecomb.page.errors import too_large
from pagecomb.page.plain import is_html

_MANY_TAGS = 20_000  # fewer can't hold up the browser's parser


class _LibraryNeeded(BaseException):
    """No `Exception`, so that code which falls back on a failed import can't quietly give another result."""


class _MissingModules:
    """The last of the import system's finders. It stops a call that asks for a module left out of the snapshot."""

    paths: frozenset[str] = frozenset()

    @classmethod
    def find_spec(cls, name: str, path: Sequence[str] | None = None, target: object = None) -> None:
        # Told by the folder, as a package may be loaded under another name than its own.
        folder = next(iter(path or ()), "").partition(".zip/")[2]
        if f"{folder}/{name.rpartition('.')[2]}".lstrip("/") in cls.paths:
            raise _LibraryNeeded(name)


def expect_library(modules: Iterable[str]) -> None:
    """Tell a snapshot which modules it can have by fetching the library."""
    _MissingModules.paths = frozenset(name.replace(".", "/") for name in modules if name not in sys.modules)
    sys.meta_path.append(_MissingModules)


def forget_zip_file() -> None:
    """Call this when another zip file takes the library's path.

    `importlib.invalidate_caches` won't do: it ends with an import of its own, which reads the file again.
    """
    zipimport._zip_directory_cache.clear()  # type: ignore[attr-defined]


def answer(name: str, arguments: str, buffer: Any = None) -> str | None:
    """The reply to a call, or None if it must be made again once the library is there."""
    try:
        if buffer is None:
            value = getattr(bridge, name)(**json.loads(arguments))
        else:
            value = _unpack(buffer.to_bytes(), **json.loads(arguments))
        return json.dumps({"value": value}, allow_nan=False)
    except _LibraryNeeded as needed:
        sys.stderr.write(f"pagecomb: the snapshot lacks {needed}, so the whole library is fetched\n")
        return None
    except Exception as error:
        if isinstance(code := getattr(error, "code", None), str):
            return json.dumps({"code": code, "message": str(error)})
        traceback.print_exc()
        return json.dumps({"code": "internal", "message": f"{type(error).__name__}: {error}"})


def _unpack(data: bytes, charset: str | None) -> dict[str, object]:
    """A file's text. HTML is made ready for the browser's parser as `read_page` makes it ready for its own."""
    text, url = files.unpack(data, charset)
    if not is_html(text):
        return {"text": text, "url": url or None, "isHtml": False}
    try:
        if text.count("<") > _MANY_TAGS:
            check_source(text)
    except TooLargeError as error:
        raise too_large(error) from error
    return {"text": mend(text.lstrip("\ufeff")), "url": url or files.saved_from(text), "isHtml": True}
