"""Plain text to nodes: paragraphs of lines, with Markdown's headings understood."""

from __future__ import annotations

import re

from pagecomb.nlp.html.nodes import Element, add

_TAG = re.compile(
    r"<(?:!doctype\s|/[a-z][a-z0-9]*\s*>|(?:html|head|body|meta|script|div|p|br|h[1-6]|ul|ol|li|table|span)[\s/>])",
    re.I,
)
_HEADING = re.compile(r"\s{0,3}(#{1,6})\s+(\S.*)")


def is_html(text: str) -> bool:
    return _TAG.search(text) is not None


def parse_plain(text: str) -> list[Element]:
    elements: list[Element] = []
    body = add(elements, "body", {}, add(elements, "html", {}, None))
    paragraph = None
    for row in text.splitlines():
        if heading := _HEADING.match(row):
            add(elements, f"h{len(heading[1])}", {}, body).children.append(heading[2])
            paragraph = None
        elif not row.strip():
            paragraph = None
        else:
            if paragraph is None:
                paragraph = add(elements, "p", {}, body)
            else:
                add(elements, "br", {}, paragraph)
            paragraph.children.append(row)
    return elements
