"""Links that open a web calendar's form with an event filled in."""

from __future__ import annotations

from dataclasses import replace
from datetime import tzinfo
from html import escape
from itertools import accumulate
from typing import Literal
from urllib.parse import quote, urlencode

from pagecomb.events.event import Event
from pagecomb.exports.calendars import basic, details_of, extended, place_of, span_of
from pagecomb.exports.contents import ExportError, cleaned, known
from pagecomb.exports.labels import labels_for
from pagecomb.nlp.models import BUNDLED
from pagecomb.page.links import web_link

_FORMS = {
    "google": "https://calendar.google.com/calendar/render",
    "outlook": "https://outlook.live.com/calendar/deeplink/compose",
    "office": "https://outlook.office.com/calendar/deeplink/compose",
}
# Servers refuse long addresses. This counts characters as they stand in one, where an accented letter takes six.
_LONGEST_DESCRIPTION = 3000


def calendar_link(
    event: Event,
    service: Literal["google", "outlook", "office"],
    *,
    time_zone: tzinfo | None = None,
    page_url: str | None = None,
    language: str | None = None,
) -> str:
    """The address at which Google Calendar, Outlook.com or Outlook for work offers to add the event."""
    if service not in _FORMS:
        raise ExportError(f"there is no calendar service {service!r}; choose {', '.join(_FORMS)}")
    event = cleaned(event)
    event = replace(event, description=_abridged(event.description or ""))
    span = span_of(event, time_zone)
    start, end = span.start, span.end or span.start
    details = details_of(event, web_link(page_url), labels_for(language, BUNDLED))
    if service == "google":
        dates = f"{basic(start)}/{basic(end)}"
        query = {"action": "TEMPLATE", "text": event.name, "dates": dates, "details": escape(details, quote=False)}
    else:
        query = {
            "path": "/calendar/action/compose",
            "rru": "addevent",
            "subject": event.name,
            "startdt": extended(start),
            "enddt": extended(end),
            "allday": "true" if span.is_all_day else None,
            "body": _as_html(details),
        }
    return f"{_FORMS[service]}?{urlencode(known(query | {'location': place_of(event)}), quote_via=quote, safe='/:')}"


def _as_html(text: str) -> str:
    """Both services show a description as HTML, though Google keeps its line breaks."""
    return escape(text, quote=False).replace("\n", "<br>")


def _abridged(text: str) -> str:
    lengths = accumulate(len(quote(_as_html(character))) for character in text[:_LONGEST_DESCRIPTION])
    head = text[: sum(length <= _LONGEST_DESCRIPTION for length in lengths)]
    return text if head == text else f"{head.rsplit(maxsplit=1)[0]}…"
