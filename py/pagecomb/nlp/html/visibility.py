"""What a reader would see of a page whose styles and scripts we can't run."""

from __future__ import annotations

import re

from pagecomb.nlp.html.nodes import OPAQUE_TAGS, Element

_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_OVERLAY = re.compile(r"cookie|consent|dialog|menu|modal|nav|overlay|popup|privacy", re.I)


def is_hidden(element: Element) -> bool:
    """Whether the page hides an element. A tab or a folded section is one click away, so it counts as shown."""
    attributes = element.attributes
    style = attributes.get("style")
    if "hidden" not in attributes and not (style and _HIDING_STYLE.search(style)):
        return False
    reachable = attributes.get("role") in ("tabpanel", "region") or attributes.get("hidden") == "until-found"
    return not reachable and element.tag not in ("html", "body")


def reveal_content(elements: list[Element], hidden: list[Element]) -> bool:
    """Show what a saved page hides until its scripts run: a block with more text than all that is shown.

    `hidden` is what making the lines passed over. Says whether it changed anything.
    """
    shown_length = elements[0].end
    content = [block for block in hidden if _text_length(block) > shown_length and not _is_overlay(block)]
    if not content or any(element.layout for element in elements):  # a live page knows what it shows
        return False
    for block in content:
        block.attributes = {name: value for name, value in block.attributes.items() if name not in ("hidden", "style")}
    return True


def _text_length(block: Element) -> int:
    holders = (element for element in (block, *block.descendants()) if element.tag not in OPAQUE_TAGS)
    return sum(len(child.strip()) for holder in holders for child in holder.children if isinstance(child, str))


def _is_overlay(block: Element) -> bool:
    wrappers = (near for near in (block.parent, block, *block.child_elements()[:1]) if near and near.tag != "body")
    return any(_OVERLAY.search(" ".join([near.tag, *map(near.get, ("role", "id", "class"))])) for near in wrappers)
