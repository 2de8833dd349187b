"""Links that are safe to hand on: absolute, and http or https."""

from __future__ import annotations

import re
from urllib.parse import quote, urljoin, urlsplit

_UNSAFE = re.compile(r"""[\0- "<>`\x7f\ud800-\udfff]""")
_BREAKS = re.compile(r"[\t\r\n]")


def web_link(href: str | None, base: str | None = None) -> str | None:
    """`href` resolved against `base`, or None where that gives no web address."""
    href = _BREAKS.sub("", href or "").strip()
    if not href:
        return None
    try:
        link = urljoin(base or ("https:" if href.startswith("//") else ""), href)
        parts = urlsplit(link)
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not parts.hostname:
        return None
    return _UNSAFE.sub(lambda unsafe: quote(unsafe[0], errors="replace"), link)
