"""The built site on loopback, other sites beside it, and a browser that can reach nothing else."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tooling.loopback import Loopback, bookmarklet_code, launch_options
from tooling.site import build_site

PATIENCE_MS = 90_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """A fresh build, or the one that PAGECOMB_SITE names."""
    if built := os.environ.get("PAGECOMB_SITE"):
        return Path(built).resolve()
    folder = tmp_path_factory.mktemp("site")
    build_site(folder, None)
    return folder


@pytest.fixture(scope="session")
def site_server(site_folder):
    with Loopback(site_folder) as server:
        yield server


@pytest.fixture(scope="session")
def site(site_server):
    """The site's address, under a sub-path and with a closing slash."""
    return site_server.address


@pytest.fixture
def host():
    """Publishes a page on another origin than the site's: `host(html, headers)` is its address."""
    with Loopback(name="localhost") as server:
        yield server.publish


@pytest.fixture(scope="module")
def playwright():
    """One for each module, as Playwright's event loop would be in the way of other tests that start their own."""
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="module")
def browser(playwright):
    with playwright.chromium.launch(**launch_options()) as chromium:
        yield chromium


@pytest.fixture
def new_context(browser):
    """Makes fresh browser profiles. An error that a page leaves uncaught fails the test."""
    contexts, errors = [], []

    def make(**options):
        context = browser.new_context(**options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: errors.append(event.error))
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def context(new_context):
    return new_context()


@pytest.fixture
def page(context):
    return context.new_page()


@pytest.fixture(scope="module")
def bookmarklet(browser, site):
    """The code of the link that the demo page offers."""
    with browser.new_context() as context:
        return bookmarklet_code(context.new_page(), site)


@pytest.fixture
def click_bookmarklet(bookmarklet):
    """Runs the bookmarklet in a page, and returns the window that it opens."""

    def click(page):
        with page.context.expect_page() as opened:
            page.evaluate(bookmarklet)
        return opened.value

    return click
