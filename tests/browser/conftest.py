import os
import shutil
from contextlib import suppress
from threading import Thread

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from ..clients import Pages
from .network import Network

# Playwright's event loop shares the tests' thread, but never runs while they use the database.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def chromium():
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    path = os.environ.get("CHROMIUM") or next(filter(None, found), None)
    if not path:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Browser tests need Chromium: put it on PATH, or name it in CHROMIUM.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path,
            args=["--disable-background-networking"],
            # Back must work as it does on a phone.
            ignore_default_args=["--disable-back-forward-cache"],
        )
        yield browser
        browser.close()


@pytest.fixture
def network(live_server):
    with Network(live_server.url) as proxy:
        Thread(target=proxy.serve_forever, kwargs={"poll_interval": 0.02}).start()
        yield proxy
        proxy.shutdown()


def _leave(page):
    """Chromium can hang on closing a page that is reloading itself."""
    for _attempt in range(5):
        # The reload may interrupt this.
        with suppress(Error):
            page.goto("about:blank")
            return
        page.wait_for_timeout(200)


@pytest.fixture
def visit(chromium, live_server):
    """Opens a page in a browser of its own. The test fails on any console error that it did not expect."""
    contexts, errors = [], []

    def open_page(path="/", user=None, width=360, language="en", dark=False, expected=(), through=None):
        if through:
            expected = (*expected, "net::ERR")
        context = chromium.new_context(
            base_url=(through or live_server).url,
            viewport={"width": width, "height": 740},
            locale=language,
            color_scheme="dark" if dark else "light",
        )
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on(
            "console",
            lambda m: errors.append(m.text) if m.type == "error" and not any(e in m.text for e in expected) else None,
        )
        if user:
            cookie = Pages(user).cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": cookie, "url": live_server.url}])
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        for page in context.pages:
            _leave(page)
        context.close()
    assert errors == []
