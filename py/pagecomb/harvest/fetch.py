"""Fetch politely: robots.txt, a turn for each request, retries, and limits."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from string import punctuation
from urllib.parse import quote, urljoin, urlsplit

from protego import Protego

from pagecomb.harvest import guard, transfer
from pagecomb.harvest.addresses import normalise
from pagecomb.harvest.download import Download, is_html
from pagecomb.harvest.errors import Dropped
from pagecomb.harvest.settings import Settings
from pagecomb.harvest.transfer import Response
from pagecomb.harvest.turns import find_turns

MOST_REDIRECTS = 5
LONGEST_WAIT = 120  # seconds; a host that asks for more is left alone

_ROBOTS_NAME = "pagecomb"
_ROBOTS_BYTES = 512_000  # the least that RFC 9309 asks a crawler to read
_REDIRECTS = frozenset({301, 302, 303, 307, 308})
_PASSING_FAULTS = frozenset({408, 429, 500, 502, 503, 504})
_HOLD_MARGIN = 5  # seconds that a turn outlasts the time limit


class Fetcher:
    """Fetches for one chunk, from any number of threads. Whatever fails raises `Dropped`."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._turns = find_turns()
        self._robots: dict[str, Protego | str] = {}  # each origin's rules, or the reason to drop all its pages

    def page(self, url: str) -> Download:
        download = self._download(url, lambda url: self._retry(url, self._permit(url), self._settings.max_bytes))
        if not is_html(download.content_type):
            raise Dropped("not HTML")
        return download

    def resource(self, url: str) -> Download:
        """A script, style sheet or data for a page that is being rendered: one try, and no waiting, as in a browser."""
        return self._download(url, self._try_once)

    def _download(self, url: str, get: Callable[[str], Response]) -> Download:
        url, response = _follow(url, get)
        if response.status // 100 != 2:
            raise Dropped(f"HTTP {response.status}")
        if len(response.body) > self._settings.max_bytes:
            raise Dropped("too large")
        return Download(url, response.headers.get("Content-Type", ""), response.body)

    def _permit(self, url: str) -> float:
        """The pause due after fetching an address, if robots.txt lets us fetch it."""
        origin = "{}://{}".format(*urlsplit(url))
        if origin not in self._robots:
            self._robots[origin] = self._read_robots(origin)
        rules = self._robots[origin]
        if isinstance(rules, str):
            raise Dropped(rules)
        if not rules.can_fetch(url, _ROBOTS_NAME):
            raise Dropped("forbidden by robots.txt")
        pause = max(self._settings.delay, rules.crawl_delay(_ROBOTS_NAME) or 0)
        if pause > max(LONGEST_WAIT, self._settings.delay):
            raise Dropped("asked to wait too long")
        return pause

    def _read_robots(self, origin: str) -> Protego | str:
        """As RFC 9309 has it: a missing file allows everything, and one that can't be reached allows nothing."""
        try:
            _, response = _follow(
                f"{origin}/robots.txt", lambda url: self._retry(url, self._settings.delay, _ROBOTS_BYTES)
            )
        except Dropped as reason:
            return str(reason)
        if response.status >= 500 or response.status in _PASSING_FAULTS:
            return "robots.txt unavailable"
        return Protego.parse(response.body.decode("utf-8-sig", "replace"))

    def _retry(self, url: str, pause: float, most_bytes: int) -> Response:
        for attempt in range(self._settings.retries):
            with suppress(OSError):
                response = self._in_turn(url, pause, pause * 2 ** (attempt + 1), most_bytes)
                if response.status not in _PASSING_FAULTS:
                    return response
        with _counting_faults():
            return self._in_turn(url, pause, pause, most_bytes)

    def _in_turn(self, url: str, pause: float, back_off: float, most_bytes: int) -> Response:
        """One request. After a fault the whole host rests, for every worker, as long as it asks or we back off."""
        host, port = transfer.host_and_port(url)
        addresses = guard.resolve(host, port, self._settings.allow)
        while wait := self._turns.take(host=host, seconds=self._settings.timeout + _HOLD_MARGIN):
            if wait > max(LONGEST_WAIT, pause):
                raise Dropped("asked to wait too long")
            time.sleep(wait)
        rest = max(min(back_off, LONGEST_WAIT), pause)
        try:
            response = transfer.request(url, addresses, self._settings.user_agent, self._settings.timeout, most_bytes)
            failed = response.status in _PASSING_FAULTS
            rest = max(rest, retry_after(response.headers.get("Retry-After", ""))) if failed else pause
            return response
        finally:
            self._turns.release(host=host, seconds=rest)

    def _try_once(self, url: str) -> Response:
        self._permit(url)
        settings = self._settings
        with _counting_faults():
            addresses = guard.resolve(*transfer.host_and_port(url), settings.allow)
            return transfer.request(url, addresses, settings.user_agent, settings.timeout, settings.max_bytes)


def retry_after(header: str) -> float:
    """The seconds that a Retry-After header asks for, as a number or as a date; 0 if it is neither."""
    if header.strip().isdecimal():
        return float(header)
    try:
        moment = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return 0
    return max((moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds(), 0)


def _follow(address: str, get: Callable[[str], Response]) -> tuple[str, Response]:
    """Follow redirects by hand, so that every hop meets every check."""
    for _ in range(MOST_REDIRECTS + 1):
        if not (url := normalise(address)):
            raise Dropped("bad redirect")
        response = get(url)
        if response.status not in _REDIRECTS or "Location" not in response.headers:
            return url, response
        try:
            # Headers arrive as Latin-1, but servers mean UTF-8.
            address = urljoin(url, quote(response.headers["Location"].encode("latin-1"), safe=punctuation))
        except ValueError as error:
            raise Dropped("bad redirect") from error
    raise Dropped("too many redirects")


@contextmanager
def _counting_faults() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Dropped("too slow" if isinstance(error, TimeoutError) else "connection failed") from error
