"""Small sites to put a test's content into, and a short way to compare what is found there."""

from __future__ import annotations

import json
from datetime import date
from typing import Any

import pagecomb

TODAY = date(2027, 2, 1)

_MENUS = {
    "en": ["Home", "About us", "Visit", "Support us", "Contact"],
    "cs": ["Úvod", "O nás", "Pro návštěvníky", "Fotogalerie", "Kontakt"],
}


def site(body: str, title: str = "", *, lang: str = "en", footer: str = "", markup: Any = None) -> str:
    """A page with a menu and a footer around `body`."""
    menu = "".join(f'<li><a href="/{index}">{item}</a></li>' for index, item in enumerate(_MENUS.get(lang[:2], [])))
    script = f'<script type="application/ld+json">{json.dumps(markup)}</script>' if markup else ""
    return (
        f'<!DOCTYPE html><html lang="{lang}"><head><title>{title}</title>{script}</head>'
        f"<body><nav><ul>{menu}</ul></nav><div>{body}</div><footer>{footer}</footer></body></html>"
    )


def events_in(source: str) -> tuple[pagecomb.Event, ...]:
    return pagecomb.extract(source, today=TODAY, only="events", base_url="https://example.org/page").events


def facts(event: pagecomb.Event, wanted: dict[str, Any]) -> dict[str, Any]:
    """The event's values for the keys of `wanted`, where `venue` and `address` are those of its location."""
    place = event.location
    values = vars(event) | {"venue": place and place.name, "address": place and place.address}
    return {key: values[key] for key in wanted}


def assert_one_event(source: str, **wanted: Any) -> None:
    found = [facts(event, wanted) for event in events_in(source)]
    assert found == [wanted], f"found {found}"
