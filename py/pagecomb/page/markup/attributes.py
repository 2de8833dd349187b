"""Microdata and RDFa, which differ in little but the names of their attributes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pagecomb.nlp.html.nodes import Element
from pagecomb.page.markup.item import Item, Value, local_name


class Syntax(NamedTuple):
    name: Literal["microdata", "rdfa"]
    scope: str
    type: str
    property: str


MICRODATA = Syntax("microdata", "itemscope", "itemtype", "itemprop")
RDFA = Syntax("rdfa", "typeof", "typeof", "property")

_VALUE_ATTRIBUTES = {
    "audio": "src", "data": "value", "img": "src", "input": "value", "link": "href", "meter": "value",
    "source": "src", "time": "datetime", "video": "src",
}  # fmt: skip
# By the standard a link's value is always its address, but sites mean the text unless they name one of these.
_ADDRESS_PROPERTIES = frozenset({"contenturl", "eventstatus", "image", "photo", "sameas", "thumbnailurl", "url"})


def read_attributes(elements: Sequence[Element], syntax: Syntax) -> list[Item]:
    scope, kind, property_ = syntax.scope, syntax.type, syntax.property
    items = {
        element: Item(tuple(map(local_name, element.get(kind).split())), syntax.name, element)
        for element in elements
        if scope in element.attributes or kind in element.attributes
    }
    referrers = {target: item for element, item in items.items() for target in element.get("itemref").split()}
    owners: list[Item | None] = []  # for each element, the item that the properties inside it belong to
    for element in elements:
        owner = owners[element.parent.index] if element.parent else None
        if referrers:
            owner = referrers.get(element.get("id"), owner)
        item = items.get(element)
        if owner is not None and property_ in element.attributes:
            for name in map(local_name, element.get(property_).split()):
                owner.add(name, item or value_of(element, name))
        owners.append(item or owner)
    return list(items.values())


def value_of(element: Element, name: str) -> Value:
    """What an element says for the property `name`: an attribute where one holds the value, else its text."""
    written = element.get("content") or element.get(_VALUE_ATTRIBUTES.get(element.tag, "datetime"))
    if name.lower() in _ADDRESS_PROPERTIES:
        lazy = element.get("data-src")  # until a lazy image loads, its `src` is a placeholder
        written = lazy or written or element.get("href") or element.get("resource")
    return Value(written or None, element)
