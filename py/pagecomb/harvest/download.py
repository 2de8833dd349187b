"""A page as it came from a server or an archive."""

from __future__ import annotations

import re
from typing import NamedTuple

from pagecomb.page import files

_CHARSET = re.compile(r"charset\s*=\s*[\"']?([\w:.-]+)", re.I)


class Download(NamedTuple):
    """A body, with the address that it came from after any redirects."""

    url: str
    content_type: str
    body: bytes

    def text(self) -> str:
        """The body, decoded. Raises `PageError` if it is no page."""
        charset = _CHARSET.search(self.content_type)
        return files.decode(self.body, charset[1] if charset else None)


def is_html(content_type: str) -> bool:
    """Whether a Content-Type may be a page's; old servers send none."""
    return content_type.partition(";")[0].strip().lower() in ("text/html", "application/xhtml+xml", "")
