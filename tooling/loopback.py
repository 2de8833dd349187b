"""For browser tests and benchmarks: servers on loopback, and a Chromium that can reach only those."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from contextlib import suppress
from http.server import ThreadingHTTPServer
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self
from urllib.parse import unquote, urlsplit

from tooling.browsers import find_chromium
from tooling.server import QuietHandler

if TYPE_CHECKING:
    from playwright.sync_api import Page

SUB_PATH = "/tools/pagecomb/"


def launch_options(*arguments: str) -> dict[str, Any]:
    """What Playwright launches Chromium with. No name or address resolves but loopback's."""
    rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
    return {"executable_path": find_chromium(), "args": [rules, "--no-proxy-server", *arguments]}


def bookmarklet_code(page: Page, site: str) -> str:
    """The code of the bookmarklet that the site's demo page offers."""
    page.goto(site)
    link = page.locator("a[href^='javascript:']").first.get_attribute("href") or ""
    return unquote(link.removeprefix("javascript:"))


class Loopback(ThreadingHTTPServer):
    """Serves a folder under a sub-path, and the pages given to `publish`. `requests` lists the paths asked for."""

    def __init__(self, folder: Path | None = None, name: str = "127.0.0.1") -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.origin = f"http://{name}:{self.server_port}"
        self.address = self.origin + SUB_PATH
        self.pages: dict[str, tuple[bytes, Mapping[str, str]]] = {}
        self.requests: list[str] = []

    def publish(self, content: str | bytes, headers: Mapping[str, str] | None = None, path: str | None = None) -> str:
        """Serve a page, and return its address."""
        path = path or f"/page-{len(self.pages)}.html"
        body = content.encode() if isinstance(content, str) else content
        self.pages[path] = body, {"Content-Type": "text/html; charset=utf-8", **(headers or {})}
        return self.origin + path

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class _Handler(QuietHandler):
    server: Loopback

    def handle(self) -> None:
        with suppress(ConnectionError):  # a page was closed in mid-download
            super().handle()

    def log_request(self, *_: Any, **__: Any) -> None:
        self.server.requests.append(f"{self.command} {self.path}")

    def do_GET(self) -> None:
        path = urlsplit(self.path).path
        if path in self.server.pages:
            body, headers = self.server.pages[path]
            self.send_response(200)
            for name, value in {**headers, "Content-Length": str(len(body))}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)
        elif self.server.folder and path.startswith(SUB_PATH):
            self.directory = str(self.server.folder)
            super().do_GET()
        else:
            self.send_error(404)

    def translate_path(self, path: str) -> str:
        return super().translate_path(path.replace(SUB_PATH, "/", 1))
