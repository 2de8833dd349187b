"""Serves the built site on loopback."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from tooling.setup import SetupError

PORT = 8000  # a bookmarklet and the box belong to one address, so it should stay the same


class QuietHandler(SimpleHTTPRequestHandler):
    # The system's own table may be wrong about these, notably on Windows.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def log_message(self, format: str, *args: Any) -> None:
        pass


def serve(folder: Path, port: int | None) -> None:
    with _listen(folder, [PORT, 0] if port is None else [port]) as server, suppress(KeyboardInterrupt):
        print(f"pagecomb is at http://127.0.0.1:{server.server_port}/ (Ctrl-C stops it)", flush=True)
        server.serve_forever()


def _listen(folder: Path, ports: list[int]) -> ThreadingHTTPServer:
    for port in ports:
        with suppress(OSError, OverflowError):
            return ThreadingHTTPServer(("127.0.0.1", port), partial(QuietHandler, directory=str(folder)))
    raise SetupError(f"Port {ports[0]} can't be used; choose another with --port.")
