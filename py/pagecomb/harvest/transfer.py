"""One HTTP request, to an address that has been checked, within limits on time and size."""

from __future__ import annotations

import socket
import ssl
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from functools import cache
from http.client import HTTPException
from threading import Timer
from typing import NamedTuple
from urllib.parse import urlsplit

from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import ConnectTimeoutError, HTTPError, NewConnectionError, ReadTimeoutError

from pagecomb.harvest.addresses import DEFAULT_PORTS

_BLOCK = 1 << 16
_MOST_ADDRESSES = 3


class Response(NamedTuple):
    """The body is read only on success, and is cut just past the size limit."""

    status: int
    headers: Mapping[str, str]
    body: bytes


def host_and_port(url: str) -> tuple[str, int]:
    parts = urlsplit(url)
    return parts.hostname or "", parts.port or DEFAULT_PORTS[parts.scheme]


def request(url: str, addresses: list[str], user_agent: str, seconds: float, most_bytes: int) -> Response:
    """GET a normalised URL from one of its host's addresses. Raises `TimeoutError` or another `OSError`."""
    deadline = time.monotonic() + seconds
    try:
        with closing(_connect(url, addresses[:_MOST_ADDRESSES], seconds)) as connection:
            # A socket's own timeout starts again with every byte, so a server that drips would never meet it.
            watchdog = Timer(deadline - time.monotonic(), _cut_off, [connection.sock])
            watchdog.daemon = True
            watchdog.start()
            try:
                connection.timeout = seconds
                response = _exchange(connection, url, user_agent, most_bytes)
            finally:
                watchdog.cancel()
    except (HTTPError, HTTPException, OSError, ValueError) as error:
        timed_out = type(error) in (ConnectTimeoutError, ReadTimeoutError, TimeoutError) or time.monotonic() >= deadline
        raise (TimeoutError if timed_out else ConnectionError)(str(error)) from error
    if time.monotonic() >= deadline:
        raise TimeoutError
    return response


def _connect(url: str, addresses: list[str], seconds: float) -> HTTPConnection:
    host, port = host_and_port(url)
    timeout = seconds / len(addresses)
    for address in addresses:
        connection = (
            HTTPSConnection(address, port, timeout=timeout, server_hostname=host, ssl_context=_tls())
            if url.startswith("https:")
            else HTTPConnection(address, port, timeout=timeout)
        )
        try:
            connection.connect()
            break
        except (ConnectTimeoutError, NewConnectionError):
            if address == addresses[-1]:
                raise
    return connection


def _exchange(connection: HTTPConnection, url: str, user_agent: str, most_bytes: int) -> Response:
    parts = urlsplit(url)
    headers = {"Host": parts.netloc, "User-Agent": user_agent, "Accept": "*/*", "Accept-Encoding": "gzip, deflate"}
    connection.request(
        "GET", url.removeprefix(f"{parts.scheme}://{parts.netloc}"), headers=headers, preload_content=False
    )
    with closing(connection.getresponse()) as response:
        body = bytearray()
        while response.status // 100 == 2 and len(body) <= most_bytes and (block := response.read(_BLOCK)):
            body += block
        return Response(response.status, response.headers, bytes(body))


def _cut_off(sock: socket.socket) -> None:
    with suppress(OSError):
        socket.socket.shutdown(sock, socket.SHUT_RDWR)  # beneath TLS, whose state belongs to the reading thread


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
