"""Render pages in headless Chromium, which has no network of its own: whatever a page asks for, we fetch."""

from __future__ import annotations

import asyncio
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from playwright.async_api import Browser, Error, Playwright, Route, async_playwright

from pagecomb.harvest.download import Download
from pagecomb.harvest.errors import Dropped, RunError
from pagecomb.harvest.settings import Settings

BROWSER_VARIABLE = "PAGECOMB_CHROMIUM"

_BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
# No name or address resolves, and WebRTC may not go around that, so sockets and beacons have nowhere to connect.
_NO_NETWORK = ["--host-resolver-rules=MAP * ~NOTFOUND", "--webrtc-ip-handling-policy=disable_non_proxied_udp"]
_WIDTH, _HEIGHT = 1280, 800
_FETCHED_TYPES = frozenset({"fetch", "script", "stylesheet", "xhr"})
_MOST_RESOURCES = 100  # for one page
_REMEMBERED_RESOURCES = 64
_SETTLING_SHARE = 0.5  # of the time limit; a page that is still loading by then is taken as it stands
_CLOSING_SECONDS = 5


class Rendering(NamedTuple):
    """A page after its scripts have run."""

    html: str
    capture: dict[str, Any]


class Renderer:
    """One browser for a chunk's pages. Without `fetch`, a page gets none of its resources."""

    def __init__(self, settings: Settings, fetch: Callable[[str], Download] | None) -> None:
        self._settings = settings
        self._fetch = lru_cache(_REMEMBERED_RESOURCES)(fetch) if fetch else None
        self._runner = asyncio.Runner()
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None

    def render(self, url: str, html: str) -> Rendering:
        return self._runner.run(self._render(url, html))

    def close(self) -> None:
        with self._runner:
            if self._playwright:
                self._runner.run(self._playwright.stop())

    async def _render(self, url: str, html: str) -> Rendering:
        browser = await self._open_browser()
        try:
            return await asyncio.wait_for(self._visit(browser, url, html), self._settings.timeout)
        except TimeoutError as error:
            raise Dropped("too slow to render") from error
        except Error as error:
            raise Dropped("rendering failed") from error
        finally:
            await self._close_pages(browser)

    async def _close_pages(self, browser: Browser) -> None:
        try:
            for context in browser.contexts:
                await asyncio.wait_for(context.close(), _CLOSING_SECONDS)
        except (TimeoutError, Error):  # a page that won't close takes its browser along, and the next gets a new one
            self._browser = None
            with suppress(TimeoutError, Error):
                await asyncio.wait_for(browser.close(), _CLOSING_SECONDS)

    async def _open_browser(self) -> Browser:
        self._playwright = self._playwright or await async_playwright().start()
        if self._browser is None or not self._browser.is_connected():
            path = os.environ.get(BROWSER_VARIABLE) or next(filter(None, map(shutil.which, _BROWSER_NAMES)), None)
            as_root = hasattr(os, "geteuid") and os.geteuid() == 0  # where Chromium's sandbox won't start
            try:
                self._browser = await self._playwright.chromium.launch(
                    executable_path=path, args=_NO_NETWORK, chromium_sandbox=not as_root, handle_sigint=False
                )
            except Error as error:
                raise RunError(
                    f"Chromium didn't start ({error.message.splitlines()[0]}); install it, "
                    f"or give its path in {BROWSER_VARIABLE}"
                ) from error
        return self._browser

    async def _visit(self, browser: Browser, url: str, html: str) -> Rendering:
        context = await browser.new_context(
            viewport={"width": _WIDTH, "height": _HEIGHT},
            user_agent=self._settings.user_agent,
            service_workers="block",
            accept_downloads=False,
        )
        await context.route("**/*", _Requests(html, self._fetch).answer)
        tab = await context.new_page()
        await tab.goto(url, wait_until="commit", timeout=0)
        with suppress(Error):
            await tab.wait_for_load_state("networkidle", timeout=1000 * _SETTLING_SHARE * self._settings.timeout)
        rendering = Rendering(await tab.content(), await tab.evaluate(_capture_script()))
        if len(rendering.html) > self._settings.max_bytes:
            raise Dropped("too large")
        return rendering


class _Requests:
    """Answers one page's requests: first the page itself, then its resources, one at a time."""

    def __init__(self, html: str, fetch: Callable[[str], Download] | None) -> None:
        self._html: str | None = html
        self._fetch = fetch
        self._left = _MOST_RESOURCES
        self._turn = asyncio.Lock()

    async def answer(self, route: Route) -> None:
        with suppress(Error):  # the page may be closed meanwhile
            if self._html is not None:
                html, self._html = self._html, None
                await route.fulfill(body=html.encode(errors="replace"), content_type="text/html; charset=utf-8")
            elif found := await self._resource(route):
                await route.fulfill(body=found.body, content_type=found.content_type)
            else:
                await route.abort("aborted")  # unlike other errors, this leaves a page that tries to navigate in place

    async def _resource(self, route: Route) -> Download | None:
        request = route.request
        if not (self._fetch and self._left and request.method == "GET" and request.resource_type in _FETCHED_TYPES):
            return None
        self._left -= 1
        async with self._turn:
            with suppress(Dropped):
                return None if request.frame.page.is_closed() else await asyncio.to_thread(self._fetch, request.url)
        return None


@cache
def _capture_script() -> str:
    """The bookmarklet's own capture, which a wheel holds beside this file and a checkout in its own folder."""
    here = Path(__file__).parent
    path = here / "capture.js" if (here / "capture.js").exists() else here.parents[2] / "bookmarklet" / "capture.js"
    source = path.read_text(encoding="utf-8").replace("export function", "function")
    return f"() => {{ {source}; return capture(document).capture }}"
