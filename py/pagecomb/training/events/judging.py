"""Whether a candidate is the answer that a page's label gives."""

from __future__ import annotations

from typing import Any

from pagecomb.events.addresses import Place
from pagecomb.events.days import Dated
from pagecomb.events.names import Name
from pagecomb.events.vocabulary import Vocabulary
from pagecomb.events.wording import likeness, share, terms
from pagecomb.nlp.html.lines import Line

Label = dict[str, Any]

_SAME_TEXT = 0.6
_NEARLY_SAME_TEXT = 0.8
_MOST_EXTRA_WORDS = 8
_OPENING_CHARACTERS = 60


def is_name(name: Name, label: Label) -> bool:
    wanted = label.get("name")
    if not wanted:
        return not name.text
    is_part = max(share(name.text, wanted), share(wanted, name.text)) == 1
    return likeness(name.text, wanted) >= (_SAME_TEXT if is_part else _NEARLY_SAME_TEXT)


def is_day(dated: Dated, label: Label) -> bool:
    return _agrees(dated, label, len("2027-03-09"))


def is_start(dated: Dated, label: Label) -> bool:
    return _agrees(dated, label, len("2027-03-09T18:30"))


def is_place(place: Place, label: Label, words: Vocabulary) -> bool:
    """It holds the venue or the street, and little else."""
    wanted = label.get("location")
    if not wanted or not place.location:
        return not wanted and not place.location
    if len(terms(place.text) - terms(wanted)) > _MOST_EXTRA_WORDS:
        return False
    venue, *rest = wanted.split(",")
    is_online = "online" in words.cues(wanted) & words.cues(place.text)
    is_held = any(share(part, place.text) >= _SAME_TEXT for part in (venue, *rest[:-1][:1]))
    return (is_online or is_held) and (is_online or share(place.text.partition(",")[0], wanted) >= 1 - _SAME_TEXT)


def is_description(line: Line | None, label: Label) -> bool:
    wanted = label.get("description")
    if not wanted or line is None:
        return not wanted and line is None
    size = min(len(line.text), _OPENING_CHARACTERS)
    return likeness(line.text[:size], wanted[:size]) >= 0.75


def _agrees(dated: Dated, label: Label, length: int) -> bool:
    """A year that the page doesn't print is not asked for."""
    asked = slice(0 if label.get("year_shown", True) else len("2027"), length)
    return dated.period.start.isoformat()[asked] == str(label["start"])[asked]
