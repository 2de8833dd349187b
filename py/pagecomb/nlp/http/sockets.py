"""Requests under CPython, through urllib."""

from __future__ import annotations

import threading
import time
import urllib.request
import zlib
from concurrent.futures import Future
from http.client import HTTPException, HTTPResponse
from urllib.parse import urljoin, urlsplit

from pagecomb.nlp.http.messages import HttpError, Request, Response, checked_url

_DEFAULT_HEADERS = {"user-agent": "Mozilla/5.0 (compatible; pagecomb)", "accept": "*/*", "accept-encoding": "gzip"}
_PRIVATE_HEADERS = ("authorization", "cookie")
_REDIRECTS = (301, 302, 303, 307, 308)
_REDIRECTS_WITH_BODY = (307, 308)
_MAX_REDIRECTS = 10
_CHUNK_BYTES = 1 << 16
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32


def send(request: Request) -> Response:
    # A socket's timeout covers one read, but neither a name look-up nor a server that drips. Waiting on a thread does.
    outcome: Future[Response] = Future()
    threading.Thread(target=_settle, args=(outcome, request), daemon=True).start()
    try:
        return outcome.result(request.timeout)
    except HttpError:
        raise
    except (OSError, HTTPException, ValueError, zlib.error) as error:
        cause = getattr(error, "reason", error)
        if isinstance(cause, TimeoutError):
            raise request.too_slow() from error
        raise HttpError(f"the request failed ({getattr(cause, 'strerror', None) or cause})") from error


def _settle(outcome: Future[Response], request: Request) -> None:
    try:
        outcome.set_result(_follow(request, time.monotonic() + request.timeout))
    except Exception as error:
        outcome.set_exception(error)


def _follow(request: Request, deadline: float) -> Response:
    # Without the stock handlers, nothing reads a file or follows a redirect behind our back.
    opener = urllib.request.OpenerDirector()
    for handler in ("ProxyHandler", "HTTPCookieProcessor", "HTTPHandler", "HTTPSHandler", "UnknownHandler"):
        opener.add_handler(getattr(urllib.request, handler)())
    for _ in range(_MAX_REDIRECTS + 1):
        message = urllib.request.Request(request.url, request.data, _DEFAULT_HEADERS | request.headers)
        with opener.open(message, timeout=_time_left(deadline)) as answer:
            headers = {name.lower(): ", ".join(answer.headers.get_all(name)) for name in answer.headers}
            if answer.status not in _REDIRECTS or "location" not in headers:
                return Response(request.url, answer.status, headers, _read(answer, request, deadline))
            request = _redirected(request, answer.status, answer.headers["location"])
    raise HttpError(f"the server redirected more than {_MAX_REDIRECTS} times")


def _redirected(request: Request, status: int, location: str) -> Request:
    # http.client read the header's bytes as Latin-1.
    url = checked_url(urljoin(request.url, location.encode("latin-1").decode(errors="surrogateescape")))
    same_origin = urlsplit(url)[:2] == urlsplit(request.url)[:2]
    headers = {name: value for name, value in request.headers.items() if same_origin or name not in _PRIVATE_HEADERS}
    return request._replace(url=url, headers=headers, data=request.data if status in _REDIRECTS_WITH_BODY else None)


def _read(answer: HTTPResponse, request: Request, deadline: float) -> bytes:
    packed = answer.headers.get("content-encoding", "").lower() in ("gzip", "x-gzip", "deflate")
    unpacker = zlib.decompressobj(_GZIP_OR_ZLIB)
    body = bytearray()
    while _time_left(deadline) and (chunk := answer.read1(_CHUNK_BYTES)):
        body += unpacker.decompress(chunk, request.max_bytes + 1 - len(body)) if packed else chunk
        if len(body) + len(unpacker.unused_data) > request.max_bytes:
            raise request.too_large()
    if answer.length or (packed and body and not unpacker.eof):
        raise HttpError("the connection closed before the answer was complete")
    return bytes(body)


def _time_left(deadline: float) -> float:
    left = deadline - time.monotonic()
    if left <= 0:
        raise TimeoutError
    return left
