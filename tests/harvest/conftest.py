"""Loopback servers, and real processes that never outlive their test."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest

PATIENCE = 240  # seconds; reached only by a failing test


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(SimpleNamespace(path=self.path, time=time.monotonic(), headers=self.headers))
        route = self.server.routes.get(self.path)
        with suppress(OSError):
            if route is None:
                self.reply(404)
            elif callable(route):
                route(self)
            else:
                self.reply(200, route)

    def reply(self, status, body=b"", **headers):
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in ({"Content_Type": "text/html", "Content_Length": len(body)} | headers).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    """`routes` maps a path to a body, or to a function of the request's handler."""

    def __init__(self, host, routes):
        super().__init__((host, 0), Handler)
        self.routes, self.requests, self.connections = routes, [], 0
        self.closing = threading.Event()
        self.url = f"http://{host}:{self.server_port}"

    def server_bind(self):
        TCPServer.server_bind(self)  # HTTPServer's own would ask the resolver for this address's name
        self.server_port = self.server_address[1]

    def verify_request(self, *_):
        self.connections += 1
        return True

    def times(self, path):
        return [request.time for request in self.requests if request.path == path]


@pytest.fixture
def serve():
    sites = []

    def start(routes, host="127.0.0.1", tls=None):
        try:
            site = Site(host, routes)
        except OSError:
            pytest.skip(f"{host} is not a loopback address here")
        if tls:
            site.socket = tls.wrap_socket(site.socket, server_side=True)
        threading.Thread(target=site.serve_forever, args=[0.02], daemon=True).start()
        sites.append(site)
        return site

    yield start
    for site in sites:
        site.closing.set()
        site.shutdown()
        site.server_close()


@pytest.fixture
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    return wait


@pytest.fixture
def scratch():
    """For the temporary files of processes that get killed. Its path is short, as Chromium puts a socket there."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder)


@pytest.fixture
def spawn(scratch):
    """Starts `python -m ...` in a process group of its own."""
    processes = []
    # A shell's background job ignores Ctrl-C, and its children would too.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)

    def start(*arguments, **options):
        command = [sys.executable, "-m", *map(str, arguments)]
        environment = os.environ | {"TMPDIR": str(scratch)}
        processes.append(subprocess.Popen(command, start_new_session=True, env=environment, **options))
        return processes[-1]

    yield start
    signal.signal(signal.SIGINT, handler)
    for process in processes:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


@pytest.fixture
def dask_cluster(spawn, wait_until, tmp_path):
    """A real scheduler and two workers, each a process."""
    from distributed import Client

    contact = tmp_path / "scheduler.json"
    options = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    options += ["--scheduler-file", contact]
    # The timeouts end these processes even where the test run itself is killed.
    scheduler = spawn("distributed.cli.dask_scheduler", "--port", 0, "--idle-timeout", PATIENCE, *options)
    worker = ["distributed.cli.dask_worker", "--no-nanny", "--nthreads", 1, "--death-timeout", PATIENCE, *options]
    workers = [spawn(*worker) for _ in range(2)]
    wait_until(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
    address = json.loads(contact.read_text())["address"]
    with Client(address, timeout=PATIENCE, set_as_default=False) as client:
        client.wait_for_workers(2, PATIENCE)
    return SimpleNamespace(address=address, scheduler=scheduler, workers=workers)
