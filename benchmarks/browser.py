"""In Chromium: the first download, click to finished card beside a stock Pyodide's start, and extraction time."""

from __future__ import annotations

import argparse
import gzip
import tempfile
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import BrowserContext, Page, sync_playwright

from benchmarks.tables import print_table
from pagecomb.page import files
from tooling.engine import PYODIDE
from tooling.loopback import SUB_PATH, Loopback, bookmarklet_code, launch_options
from tooling.setup import ROOT
from tooling.site import build_site

_ROUNDS = 7
_SETTLE_MS = 1_000
_NOW = "performance.timeOrigin + performance.now()"
_STOCK = """async () => {
    const {loadPyodide} = await import("./pyodide.mjs");
    const start = performance.now();
    await loadPyodide();
    return performance.now() - start;
}"""
# Notes when a card has been drawn, and how long the worker took over each extraction, messages included.
_STOPWATCH = f"""
    window.finished = new Promise((resolve) => new MutationObserver(() => {{
        if (document.body?.dataset.state === "done") requestAnimationFrame(() => resolve({_NOW}));
    }}).observe(document, {{subtree: true, attributeFilter: ["data-state"]}}));
    window.extractions = [];
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (call) {{
        const start = performance.now();
        const stop = () => extractions.push(performance.now() - start);
        if (call.name === "extract") this.addEventListener("message", stop, {{once: true, capture: true}});
        post.call(this, call);
    }};
"""
_UPLOAD = """(html) => new Promise((resolve) => {
    const input = document.querySelector("input[type=file]");
    const transfer = new DataTransfer();
    transfer.items.add(new File([html], "page.html"));
    input.files = transfer.files;
    input.dispatchEvent(new Event("change", {bubbles: true}));
    const watcher = new MutationObserver(() => {
        if (document.body.dataset.state === "loading") return;
        watcher.disconnect();
        resolve(document.body.dataset.state);
    });
    watcher.observe(document.body, {attributeFilter: ["data-state"]});
})"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a corpus folder")
    parser.add_argument("--pages", type=int, default=150, help="how many to extract, evenly spread (default: 150)")
    arguments = parser.parse_args()
    saved = sorted(arguments.corpus.glob("*/*/*.html.gz"))
    if not saved or arguments.pages < 2:
        parser.error(f"two pages or more are needed, and {arguments.corpus} has {len(saved)}")
    chosen = sorted({saved[number * len(saved) // arguments.pages] for number in range(arguments.pages)})
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder = Path(temporary, "site")
        build_site(folder, None)
        # A profile on disk, as people have: one in memory keeps no compiled code.
        profile = playwright.chromium.launch_persistent_context(Path(temporary, "profile"), **launch_options())
        with profile, Loopback(folder) as site:
            profile.add_init_script(_STOPWATCH)
            _report(profile, site, folder, chosen)


def _report(profile: BrowserContext, site: Loopback, folder: Path, pages: list[Path]) -> None:
    page = profile.pages[0]
    bookmarklet = bookmarklet_code(page, site.address)
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    fetched = {folder / (request.partition(SUB_PATH)[2] or "index.html") for request in site.requests}
    download = sum(len(gzip.compress(path.read_bytes(), 6)) for path in fetched)
    stock, clicks = _starts(page, bookmarklet)
    extractions, refused = _extractions(page, site.address, pages)
    rows = [
        ("first download, gzipped", f"{download / 1e6:.2f} MB"),
        (f"stock `loadPyodide()`, warm cache, median of {_ROUNDS}", f"{stock:.0f} ms"),
        (f"click to finished card, warm cache, median of {_ROUNDS}", f"{clicks:.0f} ms"),
        ("their ratio", f"{clicks / stock:.2f}"),
        (f"extraction, median of {len(extractions)} pages", f"{median(extractions):.0f} ms"),
        ("extraction, 90th percentile", f"{quantiles(extractions, n=10)[-1]:.0f} ms"),
        ("pages refused", refused),
    ]
    print_table(f"Chromium {profile.browser.version if profile.browser else ''}", ["Measure", "Result"], rows)


def _starts(page: Page, bookmarklet: str) -> tuple[float, float]:
    """The medians of a stock start and of a click, taken in turns after one round that warms the caches."""
    stock, clicks = [], []
    with Loopback(PYODIDE) as pyodide, Loopback(name="localhost") as host:
        recipe = host.publish((ROOT / "web" / "samples" / "lemon-cake.html").read_bytes())
        for _ in range(1 + _ROUNDS):
            page.goto(pyodide.address)
            page.wait_for_timeout(_SETTLE_MS)
            stock.append(page.evaluate(_STOCK))
            page.goto(recipe)
            page.wait_for_timeout(_SETTLE_MS)
            with page.expect_popup() as opened:
                clicked = page.evaluate(f"() => {{ const now = {_NOW}; {bookmarklet}; return now }}")
            clicks.append(opened.value.evaluate("finished") - clicked)
            opened.value.close()
    return median(stock[1:]), median(clicks[1:])


def _extractions(page: Page, site: str, pages: list[Path]) -> tuple[list[float], int]:
    """The time of each page's extraction, and how many pages ended in a message instead."""
    page.goto(f"{site}card.html")
    # The corpus is UTF-8 whatever its pages claim, and a byte order mark says so.
    states = [page.evaluate(_UPLOAD, "\ufeff" + files.decode(path.read_bytes(), "utf-8")) for path in pages]
    return page.evaluate("extractions"), states.count("failed")


if __name__ == "__main__":
    main()
