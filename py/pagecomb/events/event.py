"""What an event is. Unknown is None; `lines` are indexes into the page's lines."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Location:
    """A venue and its address; at least one is known."""

    name: str | None = None
    address: str | None = None


@dataclass(frozen=True, kw_only=True)
class Event:
    """An event. `lines` maps the name of a field to the lines that it came from.

    `start`, `end` and `doors` are `YYYY-MM-DD` or `YYYY-MM-DDTHH:MM` on the event's own wall clock, with an offset
    only where the page states a zone. `end` is inclusive.
    """

    name: str | None = None
    start: str
    end: str | None = None
    location: Location | None = None
    description: str | None = None
    url: str | None = None
    doors: str | None = None
    price: str | None = None
    ticket_url: str | None = None
    status: Literal["scheduled", "cancelled", "postponed", "rescheduled"] = "scheduled"
    inferred: tuple[Literal["year", "day_order"], ...] = ()
    origin: Literal["markup", "text", "both"] = "text"
    confidence: float = 1.0
    lines: Mapping[str, tuple[int, ...]] = field(default_factory=dict, compare=False)
