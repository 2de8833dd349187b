"""Requests under Pyodide, through the host's own `fetch` or `XMLHttpRequest`."""

from __future__ import annotations

from typing import Any

import js
from pyodide.ffi import JsException, can_run_sync, run_sync, to_js

from pagecomb.nlp.http.messages import HttpError, Request, Response


def send(request: Request) -> Response:
    try:
        return _streamed(request) if can_run_sync() else _blocking(request)
    except JsException as error:
        if error.name in ("TimeoutError", "AbortError"):
            raise request.too_slow() from error
        raise HttpError("the request failed (the server is out of reach, or does not allow it by CORS)") from error


def _streamed(request: Request) -> Response:
    """Where Python can be suspended, the download stops as soon as it passes a limit."""
    signal = js.AbortSignal.timeout(_milliseconds(request))
    options = {"method": request.method, "headers": request.headers, "body": request.data, "signal": signal}
    answer = run_sync(js.fetch(request.url, to_js(options, dict_converter=js.Object.fromEntries)))
    body = bytearray()
    reader = answer.body and answer.body.getReader()
    while reader and not (chunk := run_sync(reader.read())).done:
        body += chunk.value.to_bytes()
        if len(body) > request.max_bytes:
            run_sync(reader.cancel())
            raise request.too_large()
    return Response(answer.url, answer.status, dict(map(tuple, answer.headers.entries())), bytes(body))


def _blocking(request: Request) -> Response:
    """Elsewhere only a worker may wait with a time limit, and it learns the size once the answer is there."""
    if not hasattr(js, "WorkerGlobalScope"):
        raise HttpError("Python cannot wait for an answer here; run it in a worker, or with runPythonAsync")
    exchange: Any = js.XMLHttpRequest.new()
    exchange.open(request.method, request.url, False)
    exchange.responseType = "arraybuffer"
    exchange.timeout = _milliseconds(request)
    for name, value in request.headers.items():
        exchange.setRequestHeader(name, value)
    exchange.send(to_js(request.data))
    if exchange.response.byteLength > request.max_bytes:
        raise request.too_large()
    fields = (line.partition(": ") for line in exchange.getAllResponseHeaders().splitlines())
    headers = {name: value for name, _, value in fields}
    return Response(exchange.responseURL, exchange.status, headers, exchange.response.to_bytes())


def _milliseconds(request: Request) -> int:
    return max(round(request.timeout * 1000), 1)
