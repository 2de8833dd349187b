"""What a page says of itself in JSON-LD, microdata, RDFa and microformats."""

from __future__ import annotations

from pagecomb.nlp.html import HtmlDocument
from pagecomb.page.markup.attributes import MICRODATA, RDFA, read_attributes
from pagecomb.page.markup.item import Item, Value
from pagecomb.page.markup.json_ld import read_json_ld
from pagecomb.page.markup.microformats import read_microformats

__all__ = ["Item", "Value", "read_items"]


def read_items(document: HtmlDocument) -> list[Item]:
    used = set[str]().union(*[element.attributes for element in document.elements])
    syntaxes = [syntax for syntax in (MICRODATA, RDFA) if syntax.scope in used or syntax.type in used]
    return [
        *read_json_ld(document.tagged("script")),
        *(item for syntax in syntaxes for item in read_attributes(document.elements, syntax)),
        *read_microformats(document.elements),
    ]
