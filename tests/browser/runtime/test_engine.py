"""Starting Python, by each method and when downloads or storage fail; and files as people have them."""

import gzip
import quopri
import re

import pytest
from playwright.sync_api import expect

from tooling.loopback import Loopback

MOST_FIRST_DOWNLOAD = 10_000_000


@pytest.fixture
def replace(server, site_folder):
    """Serves other bytes for one of the engine's files."""

    def serve(name, change):
        [path] = site_folder.glob(f"engine/{name}-*")
        server.publish(
            change(path.read_bytes()), path=f"{server.address.removeprefix(server.origin)}engine/{path.name}"
        )

    return serve


def upload(page, content):
    page.locator("input[type=file]").set_input_files({"name": "a page", "mimeType": "", "buffer": content})


def engine_downloads(server):
    return sorted(found[1] for request in server.requests if (found := re.search(r"/engine/(\w+)-", request)))


def test_the_first_download_is_small_shows_progress_and_happens_once(page, server, site_folder, pancakes):
    page.add_init_script("""window.shares = []; new MutationObserver(
        (changes) => shares.push(...changes.map(({target}) => target.value))
    ).observe(document, {subtree: true, attributeFilter: ["value"]})""")
    page.goto(f"{server.address}card.html")
    upload(page, pancakes.page().encode())
    pancakes.are_on(page)
    assert any(0 < share < 1 for share in page.evaluate("shares"))
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.goto(server.address)
    upload(page, pancakes.page().encode())
    pancakes.are_on(page)

    assert engine_downloads(server) == ["models", "snapshot", "wasm"]
    fetched = {site_folder / (request.partition("/pagecomb/")[2] or "index.html") for request in server.requests}
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in fetched) <= MOST_FIRST_DOWNLOAD


def test_a_snapshot_that_does_not_start_gives_way_to_the_library(page, server, replace, pancakes):
    replace("snapshot", lambda packed: gzip.compress(bytes(len(gzip.decompress(packed))), 1))
    page.goto(server.address)
    upload(page, pancakes.page().encode())
    pancakes.are_on(page)
    assert "library" in engine_downloads(server)


@pytest.mark.parametrize("name", ["wasm", "snapshot", "models"])
def test_a_failed_download_gets_a_message_and_another_try(name, page, server, replace, pancakes):
    replace(name, lambda packed: packed[: len(packed) // 2])
    page.goto(server.address)
    upload(page, pancakes.page().encode())
    expect(page.locator("#outcome [role=alert]")).to_contain_text("could not be downloaded")
    server.pages.clear()
    page.get_by_role("button", name="Try again").click()
    pancakes.are_on(page)


def test_a_start_that_hangs_is_given_up(page, server, pancakes):
    server.publish("", {"Content-Type": "text/javascript"}, path="/tools/pagecomb/worker.js")
    page.clock.install()
    page.goto(server.address)
    upload(page, pancakes.page().encode())
    expect(page.locator("body")).to_have_attribute("data-state", "loading")
    page.clock.run_for(100_000)
    expect(page.locator("#outcome [role=alert]")).to_be_visible()


def test_it_starts_where_storage_is_refused(page, server, site_folder, pancakes):
    refusal = "Object.defineProperty(self, 'caches', {get() { throw new DOMException('no', 'SecurityError') }});"
    worker = refusal.encode() + (site_folder / "worker.js").read_bytes()
    server.publish(worker, {"Content-Type": "text/javascript"}, path="/tools/pagecomb/worker.js")
    page.goto(server.address)
    upload(page, pancakes.page().encode())
    pancakes.are_on(page)


def test_files_as_people_have_them_need_no_further_download(page, server, pancakes):
    html = pancakes.page()
    mhtml = (
        b'MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary="b"\r\n\r\n--b\r\n'
        b"Content-Type: text/html; charset=iso-8859-2\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
        b"%s\r\n--b--\r\n"
    ) % quopri.encodestring(html.encode("iso-8859-2"))
    files = [
        gzip.compress(html.encode()),
        f'<meta charset="windows-1250">{html}'.encode("cp1250"),
        f'<meta charset="gb18030">{html}'.encode("gb18030"),
        html.encode("utf-16"),
        mhtml,
        pancakes.text.encode("utf-8-sig"),
    ]
    page.goto(server.address)
    for content in files:
        upload(page, b"%PDF-1.7")
        expect(page.locator("#outcome [role=alert]")).to_contain_text("PDF")
        upload(page, content)
        pancakes.are_on(page)
    assert "library" not in engine_downloads(server)
