"""The YAML block at the head of a Markdown or Cooklang file."""

from __future__ import annotations

import json
import re
from datetime import date, datetime

from pagecomb.exports.contents import known

Value = str | int | date | list[str] | None

# Tandoor keeps the quotes, so they are left off where YAML can only read a string.
_PLAIN = re.compile(r"[^\W\d_][\w .,'’()/&!?%=~+–—-]*|https?://[\w./%?=&~+-]+|\d+h(\d+m)?|\d+m")
_KEYWORDS = frozenset({"y", "n", "yes", "no", "on", "off", "true", "false", "null"})


def front_matter(properties: dict[str, Value]) -> str:
    return "".join(["---\n", *(f"{key}: {_written(value)}\n" for key, value in known(properties).items()), "---"])


def _written(value: Value) -> str:
    if isinstance(value, datetime):
        return value.replace(tzinfo=None).isoformat(timespec="seconds")  # Obsidian has no form with an offset
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, str) and _PLAIN.fullmatch(value) and value.lower() not in _KEYWORDS:
        return value
    return json.dumps(value, ensure_ascii=False)
