"""The worker's way into Python: a call comes as JSON, and its value or its failure goes back as JSON."""

from __future__ import annotations

import json
import traceback
from typing import Any

import bridge

from pagecomb.page import files
from pagecomb.page.plain import is_html


def answer(name: str, arguments: str, buffer: Any = None, has_library: bool = False) -> str | None:
    """The reply to a call, or None if it needs a module that the snapshot was made without."""
    try:
        if buffer is None:
            value = getattr(bridge, name)(**json.loads(arguments))
        else:
            value = unpack(buffer.to_bytes(), **json.loads(arguments))
        return json.dumps({"value": value}, allow_nan=False)
    except Exception as error:
        if isinstance(error, ImportError) and not has_library:
            return None
        if isinstance(code := getattr(error, "code", None), str):
            return json.dumps({"code": code, "message": str(error)})
        traceback.print_exc()
        return json.dumps({"code": "internal", "message": f"{type(error).__name__}: {error}"})


def unpack(data: bytes, charset: str | None) -> dict[str, object]:
    """A file's text, for the browser to parse if it is HTML."""
    text, url = files.unpack(data, charset)
    return {"text": text, "url": url or None, "isHtml": is_html(text)}
