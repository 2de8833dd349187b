"""Every JSON object that a run stores begins with the version of its format."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from pagecomb.harvest.errors import RunError


def read_versioned(data: bytes, path: Path, newest: int, remedy: str) -> dict[str, Any]:
    """The object in `data`, which came from `path`. `remedy` says what to do if it is damaged."""
    try:
        stored = json.loads(data)
    except ValueError:
        stored = None
    if not isinstance(stored, dict) or type(version := stored.get("version")) is not int:
        raise RunError(f"{path} is damaged; {remedy}")
    if version > newest:
        raise RunError(f"{path} has format {version}, newer than {newest}; upgrade pagecomb")
    return stored
