"""JSON-LD: graphs, nesting, and `@id` references across all of a page's scripts."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from pagecomb.nlp.html.nodes import Element
from pagecomb.page.markup.item import Item, Value, local_name
from pagecomb.page.markup.loose_json import parse_loosely

_WRAPPERS = ("@value", "@list", "@set")


def read_json_ld(scripts: Iterable[Element]) -> list[Item]:
    documents = [parse_loosely(text) for script in scripts for text in script.children if isinstance(text, str)]
    items: list[Item] = []
    by_id: dict[str, Item] = {}
    references: list[tuple[list[Value | Item], int, str]] = []
    waiting: list[tuple[Any, list[Value | Item]]] = [(documents, [])]  # a JSON value, and the property that gets it
    while waiting:
        node, values = waiting.pop()
        if isinstance(node, str):
            values.append(Value(node))
        elif isinstance(node, list):
            waiting += [(member, values) for member in reversed(node)]
        elif not isinstance(node, dict):
            continue
        elif wrapped := [node[key] for key in _WRAPPERS if key in node]:
            waiting.append((wrapped, values))
        else:
            item, identifier = _new_item(node, waiting), node.get("@id")
            if isinstance(identifier, str) and item.properties:
                by_id.setdefault(identifier, item)
            elif isinstance(identifier, str):
                references.append((values, len(values), identifier))
            values.append(item)
            items.append(item)
    for values, position, identifier in references:
        values[position] = by_id.get(identifier) or values[position]
    return [item for item in items if item.properties]


def _new_item(node: dict[str, Any], waiting: list[tuple[Any, list[Value | Item]]]) -> Item:
    """An item with empty properties, whose values are left waiting."""
    declared = node.get("@type") or node.get("type")
    names = declared if isinstance(declared, list) else [declared]
    item = Item(tuple(local_name(name) for name in names if isinstance(name, str)), "json-ld")
    waiting += [
        (member, item.properties.setdefault((key if key.isalpha() else local_name(key)).lower(), []))
        for key, member in node.items()
        if key not in ("@context", "@id", "@type")
    ][::-1]
    return item
