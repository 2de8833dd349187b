"""Real names and places set in layouts that a small corpus lacks, as programmes and as archives."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from html import escape
from itertools import groupby
from random import Random
from typing import Any, NamedTuple

_DATES = ("%a %d %b", "%A %d %B %Y", "%b %d", "%B %d, %Y", "%d.%m.%Y", "%d. %m.", "%a %d.%m.", "%Y-%m-%d")
_NAMES = ("<h3>{}</h3>", "<h3><a href='#'>{}</a></h3>", "<a href='#'>{}</a>", "<a href='#'>{}</a>", "<b>{}</b>", "{}")
_SEPARATORS = (" – ", " - ", " | ", ", ")
_HEADERS = {"date": "Date", "time": "Time", "name": "Event", "place": "Venue", "note": "Category", "button": "Tickets"}
_PROGRAMME_TITLES = ("Events", "What's on", "Programme", "Calendar", "Concerts")
_ARCHIVE_TITLES = ("News", "Blog", "Press releases", "History")
_NOTES = ("Drama, 104 min", "Comedy", "Jazz", "For children", "Rock", "Documentary, 91 min", "Folk", "Theatre")
_BUTTONS = ("Tickets", "More", "Buy", "Details")

Label = dict[str, Any]


class Material(NamedTuple):
    """Texts from real pages and their labels."""

    names: Sequence[str]
    places: Sequence[str]
    headlines: Sequence[str]
    prose: Sequence[str]


class _Item(NamedTuple):
    start: datetime
    name: str
    place: str


class Typesetter:
    """Sets one page, whose style it draws at random. An archive lists what was posted before `today`."""

    def __init__(self, material: Material, today: date, random: Random, *, is_archive: bool) -> None:
        self._material, self._today, self._random, self._is_archive = material, today, random, is_archive
        self._frame = random.choice(["card", "card", "table", "table", "spans", "line", "paragraph"])
        self._grouping = "none" if is_archive else random.choice(["none", "none", "day", "day", "name", "month"])
        self._date = random.choice([form for form in _DATES if not is_archive or "%Y" in form])
        self._name = "{}" if self._frame == "line" or self._sometimes(0.2) else random.choice(_NAMES)
        if self._frame != "card":
            self._name = self._name.replace("<h3>", "").replace("</h3>", "")
        self._separator, self._button = random.choice(_SEPARATORS), random.choice(_BUTTONS)
        self._is_timed = not is_archive and (self._grouping in ("day", "name") or self._sometimes(0.7))
        self._fields = self._choose_fields()

    def page(self) -> tuple[str, list[Label]]:
        """The page and its events."""
        random, items = self._random, self._items()
        site = escape(random.choice(self._material.places))
        title = random.choice(_ARCHIVE_TITLES if self._is_archive else _PROGRAMME_TITLES) * self._sometimes(0.6)
        intro, outro = (f"<p>{escape(random.choice(self._material.prose))}</p>" * self._sometimes(0.4) for _ in "ab")
        html = (
            f"<html lang='en'><title>{title or site}</title><h1>{title or site}</h1>{intro}{self._body(items)}{outro}"
        )
        form = "%Y-%m-%dT%H:%M" if self._is_timed else "%Y-%m-%d"
        return html, [] if self._is_archive else [
            {"name": item.name, "start": f"{item.start:{form}}"} for item in items
        ]

    def _sometimes(self, chance: float) -> bool:
        return self._random.random() < chance

    def _choose_fields(self) -> list[str]:
        when = ["date"] * (self._grouping != "day") + ["time"] * self._is_timed
        name = ["name"] * (self._grouping != "name")
        rest = ["place"] * (not self._is_archive and self._sometimes(0.6))
        if self._frame != "line":
            rest += [field for field in ("note", "button") if self._sometimes(0.35)]
        return [*name, *when, *rest] if self._grouping == "none" and self._sometimes(0.4) else [*when, *name, *rest]

    def _items(self) -> list[_Item]:
        random = self._random
        count = random.randint(3, 12) + 2 * (self._grouping != "none")
        names = random.sample(self._material.headlines if self._is_archive else self._material.names, count)
        if self._grouping == "name" or (self._grouping == "day" and self._sometimes(0.5)):
            names = random.choices(names[: count // 2 + 1], k=count)
        places = random.sample(self._material.places, random.choice([2, count]))
        is_past = self._is_archive or self._sometimes(0.5)
        day, items = self._today + timedelta(random.randint(-900, -500) if is_past else random.randint(1, 60)), []
        for name in names:
            day += timedelta(random.choice([0, 0, 1] if self._grouping == "day" else [1, 2, 3, 7, 12, 30]))
            start = datetime.combine(day, time(random.randint(13, 21), random.choice([0, 0, 30])))
            items.append(_Item(start, name, random.choice(places)))
        items.sort(key=lambda item: (item.name * (self._grouping == "name"), item.start))
        return items[::-1] if self._sometimes(0.8 if self._is_archive else 0.25 * (self._grouping == "none")) else items

    def _body(self, items: list[_Item]) -> str:
        if self._grouping == "none":
            return self._list(items)
        style = "<p>{}</p>" if self._frame == "line" and self._sometimes(0.5) else "<h2>{}</h2>"
        section = self._random.choice(["<div>{}</div>", "{}"])
        groups = groupby(items, self._heading)
        return "".join(section.format(style.format(heading) + self._list(list(group))) for heading, group in groups)

    def _heading(self, item: _Item) -> str:
        if self._grouping == "name":
            return escape(item.name)
        return f"{item.start:{self._date if self._grouping == 'day' else '%B %Y'}}"

    def _list(self, items: list[_Item]) -> str:
        rows = [[self._field(field, item) for field in self._fields] for item in items]
        if self._frame == "table":
            has_header = self._grouping == "none" and self._sometimes(0.5) and not self._is_archive
            header = "<tr>" + "".join(f"<th>{_HEADERS[field]}" for field in self._fields)
            return f"<table>{header * has_header}{''.join('<tr><td>' + '<td>'.join(row) for row in rows)}</table>"
        if self._frame == "line":
            return f"<p>{'<br>'.join(self._separator.join(row) for row in rows)}</p>"
        before, between, after = {
            "card": ("<div><div>", "</div><div>", "</div></div>"),
            "spans": ("<div><span>", "</span> <span>", "</span></div>"),
            "paragraph": ("<p>", "<br>", "</p>"),
        }[self._frame]
        return "".join(before + between.join(row) + after for row in rows)

    def _field(self, field: str, item: _Item) -> str:
        return {
            "date": f"{item.start:{'%a %d' if self._grouping == 'month' else self._date}}",
            "time": f"{item.start:%H:%M}",
            "name": self._name.format(escape(item.name)),
            "place": escape(item.place),
            "note": self._random.choice(_NOTES),
            "button": f"<a href='#'>{'More' if self._is_archive else self._button}</a>",
        }[field]
