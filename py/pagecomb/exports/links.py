"""Links that open a web calendar's form with an event filled in."""

from __future__ import annotations

from dataclasses import replace
from datetime import tzinfo
from html import escape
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
# Servers refuse long addresses, and an accented letter takes six characters in one.
_LONGEST_DESCRIPTION_BYTES = 1000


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
    # Both services show the description as HTML.
    details = escape(details_of(event, web_link(page_url), labels_for(language, BUNDLED)), quote=False)
    if service == "google":
        query = {"action": "TEMPLATE", "text": event.name, "dates": f"{basic(start)}/{basic(end)}", "details": details}
    else:
        query = {
            "path": "/calendar/action/compose",
            "rru": "addevent",
            "subject": event.name,
            "startdt": extended(start),
            "enddt": extended(end),
            "allday": "true" if span.is_all_day else None,
            "body": details.replace("\n", "<br>"),
        }
    return f"{_FORMS[service]}?{urlencode(known(query | {'location': place_of(event)}), quote_via=quote, safe='/:')}"


def _abridged(text: str) -> str:
    head = text.encode()[:_LONGEST_DESCRIPTION_BYTES].decode(errors="ignore")
    return text if head == text else f"{head.rsplit(maxsplit=1)[0]}…"
