import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.learner import LAPTOP, WATCH_SOCKETS, Learner
from tests.serving import Server, find_browser, launch

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    if not find_browser():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium, Chrome or Edge was found.")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server(browser):
    with Server() as running:
        yield running
        assert "Traceback" not in running.output(), running.output()


@pytest.fixture(scope="session")
def forgetful(browser):
    """A server that ends a session one second after its connection."""
    with Server(env={"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}) as running:
        yield running
        assert "Traceback" not in running.output(), running.output()


@pytest.fixture
def visit(browser, server):
    """Open the app as a new learner. No page may throw, or ask any other host for anything."""
    contexts, faults = [], []

    def local_only(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
            faults.append(request.url)

    def open_page(path="", locale="zh-CN", viewport=LAPTOP, url=None, beside=None, first="", **settings):
        """`beside` is a learner in whose browser to open another tab, and `first` a script to run before the page."""
        contexts.append(
            beside.page.context
            if beside
            else browser.new_context(locale=locale, viewport=viewport, **settings)
        )
        page = contexts[-1].new_page()
        page.add_init_script(f"{WATCH_SOCKETS};{first}")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", local_only)
        page.goto((url or server.url) + path)
        learner = Learner(page)
        learner.settle()
        return learner

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
